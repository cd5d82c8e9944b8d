"""What is missing, stale or broken in a catalogue."""

import re
from collections import Counter

from babel.messages.catalog import Message

from translating.catalogues import Catalogue, forms_of, template

_PLACEHOLDER = re.compile(r"%\(\w+\)[-#\d.]*[a-z]|\{\w+\}")
_TAG = re.compile(r"</?\w[^>]*>")


def faults_in(catalogue: Catalogue) -> list[str]:
    entries, wanted = catalogue.read(), template(catalogue.domain)
    faults = [
        _fault("missing", message)
        for message in wanted
        if message.id and not _same(entries.get(message.id, message.context), message)
    ]
    faults += [_fault("stale", message) for message in entries.obsolete.values()]
    for message in (each for each in entries if each.id):
        if not _same(wanted.get(message.id, message.context), message):
            faults.append(_fault("stale", message))
        elif why := _flaw(message, entries.num_plurals):
            faults.append(_fault(why, message))
    if not catalogue.mo.exists() or catalogue.mo.read_bytes() != catalogue.compiled():
        faults.append("not compiled: run `make translations`")
    return [f"{catalogue.language}/{catalogue.po.name}: {fault}" for fault in faults]


def _same(found: Message | None, message: Message) -> bool:
    """Babel finds a message by its singular alone."""
    return found is not None and _english(found) == _english(message)


def _english(message: Message) -> list[str]:
    return [message.id] if isinstance(message.id, str) else list(message.id)


def _fault(why: str, message: Message) -> str:
    return f"{why}: {_english(message)[0]!r}"


def _flaw(message: Message, plurals: int) -> str | None:
    forms, english = forms_of(message), _english(message)
    if message.fuzzy or not all(forms) or len(forms) != (plurals if message.pluralizable else 1):
        return "missing"
    offered = set(_PLACEHOLDER.findall(" ".join(english)))
    used = [set(_PLACEHOLDER.findall(form)) for form in forms]
    # A singular may spell its number out.
    if set(_PLACEHOLDER.findall(english[-1])) - used[-1] or any(each - offered for each in used):
        return "other placeholders"
    is_formatted = any("%(" in text or "%%" in text for text in english)
    for form in forms:
        if is_formatted and "%" in _PLACEHOLDER.sub("", form.replace("%%", "")):
            return "a lone %"
        if Counter(_TAG.findall(form)) != Counter(_TAG.findall(english[-1])):
            return "other markup"
        # Templates do not escape a translation, and may put it in an attribute.
        if any(mark in _TAG.sub("", form) and mark not in english[-1] for mark in '"<'):
            return "a straight quotation mark or a <"
    return None
