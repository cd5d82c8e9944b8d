"""A language's `.po` and `.mo` files, and what they should hold."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from translating.sources import DOMAINS, ROOT, messages_in, source_files

LOCALE = ROOT / "pyramid_web" / "locale"
_HEADER = """\
# Pyramid Arena in %(language)s. The translations are model-made: docs/languages.md says how to
# correct one."""


@cache
def template(domain: str) -> Catalog:
    """Every message of the source. Line numbers are left out: each edit would change them."""
    catalogue = Catalog()
    for path in source_files(*DOMAINS[domain]):
        where = [(path.relative_to(ROOT).as_posix(), 0)]
        for found in messages_in(path):
            catalogue.add(
                found.id, locations=where, auto_comments=found.notes, context=found.context
            )
    return catalogue


@dataclass(frozen=True)
class Catalogue:
    language: str
    domain: str
    folder: Path = LOCALE

    @property
    def po(self) -> Path:
        return self.folder / self.language / "LC_MESSAGES" / f"{self.domain}.po"

    @property
    def mo(self) -> Path:
        return self.po.with_suffix(".mo")

    def read(self) -> Catalog:
        with self.po.open("rb") as file:
            return read_po(file, locale=self.language, abort_invalid=True)

    def update(self) -> None:
        """Add the source's new messages, empty. One that has left it stays as `#~`, to reuse."""
        catalogue = self.read() if self.po.exists() else self._new()
        catalogue.update(template(self.domain), no_fuzzy_matching=True, update_creation_date=False)
        for key, message in list(catalogue.obsolete.items()):
            if not any(forms_of(message)):
                del catalogue.obsolete[key]
        self.write(catalogue)

    def write(self, catalogue: Catalog) -> None:
        self.po.parent.mkdir(parents=True, exist_ok=True)
        with self.po.open("wb") as file:
            write_po(file, catalogue, width=0, include_lineno=False)
        self.mo.write_bytes(self.compiled())

    def compiled(self) -> bytes:
        compiled = BytesIO()
        write_mo(compiled, self.read())
        return compiled.getvalue()

    def _new(self) -> Catalog:
        catalogue = Catalog(self.language, project="Pyramid Arena", version="1", fuzzy=False)
        name = catalogue.locale.english_name if catalogue.locale else self.language
        catalogue.header_comment = _HEADER % {"language": name}
        catalogue.revision_date = catalogue.creation_date
        catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = "none"
        return catalogue


def catalogues_of(language: str) -> list[Catalogue]:
    return [Catalogue(language, domain) for domain in DOMAINS]


def languages() -> list[str]:
    return sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir())


def forms_of(message: Message) -> list[str]:
    """The translation, or each of its plural forms."""
    forms = message.string or ""
    return [forms] if isinstance(forms, str) else list(forms)
