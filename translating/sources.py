"""The product's source files, and the messages that an extractor finds in them."""

import tomllib
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]
DOMAINS = {"django": (".py", ".html", ".txt"), "djangojs": (".js",)}
KEYWORDS = dict(DEFAULT_KEYWORDS) | {
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}
_NOTE = "Translators:"


class Found(NamedTuple):
    id: str | tuple[str, ...]
    """The English, or its singular and plural."""
    context: str | None
    notes: list[str]


def source_files(*suffixes: str) -> list[Path]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    folders = [*project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"], "templates"]
    paths = (path for folder in folders for path in sorted((ROOT / folder).rglob("*")))
    return [path for path in paths if path.suffix in suffixes and "migrations" not in path.parts]


def messages_in(path: Path) -> list[Found]:
    text = path.read_text("utf-8")
    if "gettext" not in text and "translate" not in text and "_(" not in text:
        return []
    if path.suffix in (".html", ".txt"):
        text = "\n".join(line.lstrip() for line in templatize(text).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    found = extract(
        method,
        BytesIO(text.encode()),
        KEYWORDS,
        comment_tags=[_NOTE],
        options={"jsx": False, "parse_template_string": True},
        strip_comment_tags=True,
    )
    return [Found(message, context, notes) for _, message, notes, context in found]
