"""Serves each ES module and style sheet together with all that it imports.

A table is fifty modules, and Daphne's HTTP/1.1 fetches six at a time. A site is installed without
Node, so no bundler is at hand: this one knows only the forms that the project writes, and refuses
any other.
"""

import posixpath
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

SHARED = "site/js/site.js"
"""Every page loads it first, so the other bundles leave out what it holds."""

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}|\* as \w+) from )?"(\.[^"]+)";\n', re.M)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) ([\w$]+))", re.M)
_ANY_LINK = re.compile(r"^(?:import|export) .*", re.M)
_STYLE_IMPORT = re.compile(r'^@import "([\w-]+\.css)";\n', re.M)
_REGISTRY = "globalThis.pyramidModules"


def bundled(texts: Mapping[str, str]) -> dict[str, str]:
    """What to serve in place of the modules and style sheets among these files, by name."""
    modules = _Modules(texts)
    sheets = {name: _sheet(name, texts) for name in texts if name.endswith(".css")}
    return sheets | {name: modules.bundle(name) for name in modules.imports}


def _sheet(name: str, texts: Mapping[str, str]) -> str:
    """Only a sheet of the same folder is taken in, so that its `url()`s still hold."""
    return _STYLE_IMPORT.sub(lambda found: _sheet(_beside(name, found[1]), texts), texts[name])


class _Modules:
    """Each module becomes a function that runs once a page, whichever bundles hold it."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = {
            name: text
            for name, text in texts.items()
            if name.endswith(".js") and _ANY_LINK.search(text)
        }
        self.imports = {
            name: [_beside(name, path) for _, path in _IMPORT.findall(text)]
            for name, text in self._texts.items()
        }
        for name, imported in self.imports.items():
            if strays := set(imported) - self._texts.keys():
                raise ValueError(f"{name} cannot be bundled: {min(strays)} is no module")
        TopologicalSorter(self.imports).prepare()  # Refuses a cycle.
        self._wrapped = {name: self._wrap(name) for name in self._texts}
        self._shared = self._in_order(SHARED, {})

    def bundle(self, name: str) -> str:
        if name == SHARED:
            opening, names = f"{_REGISTRY} = {{}};\n", list(self._shared)
        else:
            opening = f'import "./{posixpath.relpath(SHARED, posixpath.dirname(name))}";\n'
            names = [each for each in self._in_order(name, {}) if each not in self._shared]
        exports = f"export const {{ {self._exports(name)} }} = {_entry(name)};\n"
        return "".join([opening, *(self._wrapped[each] for each in names), exports])

    def _in_order(self, name: str, found: dict[str, None]) -> dict[str, None]:
        """A module after what it imports, as a browser would run them."""
        if name not in found:
            for imported in self.imports[name]:
                self._in_order(imported, found)
            found[name] = None
        return found

    def _exports(self, name: str) -> str:
        return ", ".join(_EXPORT.findall(self._texts[name]))

    def _wrap(self, name: str) -> str:
        def take(found: re.Match[str]) -> str:
            names = (found[1] or "").removeprefix("* as ").replace(" as ", ": ")
            return f"const {names} = {_entry(_beside(name, found[2]))};\n" if names else ""

        body = _EXPORT.sub("", _IMPORT.sub(take, self._texts[name]))
        if unknown := _ANY_LINK.search(body):
            raise ValueError(f"{name} cannot be bundled: {unknown[0]}")
        return f"{_entry(name)} ??= (() => {{\n{body}return {{ {self._exports(name)} }};\n}})();\n"


def _entry(name: str) -> str:
    return f'{_REGISTRY}["{name}"]'


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
