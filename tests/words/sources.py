"""The product's source files, and the messages that an extractor finds in them."""

from io import BytesIO
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}


def source_files(*suffixes):
    apps = {app.split(".")[0] for app in settings.PYRAMID_APPS}
    folders = sorted({*apps, "pyramid_engine", "pyramid_site", "pyramid_web", "templates"})
    paths = (path for folder in folders for path in sorted((ROOT / folder).rglob("*")))
    return [path for path in paths if path.suffix in suffixes and "migrations" not in path.parts]


def messages_in(path):
    """Each message's id, or pair of ids, with its context."""
    text = path.read_text()
    if "gettext" not in text and "translate" not in text and "_(" not in text:
        return []
    if path.suffix in (".html", ".txt"):
        text = "\n".join(line.lstrip() for line in templatize(text).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"jsx": False, "parse_template_string": True}
    found = extract(method, BytesIO(text.encode()), KEYWORDS, options=options)
    return [(message, context) for _, message, _, context in found]
