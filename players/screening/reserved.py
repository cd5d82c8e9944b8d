"""Names that would pass for the site's own voice."""

from collections.abc import Iterable

from about import details
from about.models import USUAL_NAME
from players.screening.spelling import readings, reduced

_TITLES = "admin admins administrator moderator moderators superuser sysadmin webmaster".split()
_ROLES = "mod mods official root staff support system".split()
"""Ordinary words too, so they are kept only when a name says nothing else."""
_FILLERS = "arena customer help of pyramid site team the".split()
_PUBLIC_TOURNAMENT = "arena open"


def is_reserved(name: str, *, is_person: bool) -> bool:
    """A club or an event may share the name that a host gave the site: it may be the host's."""
    site = reduced(details.current().name)
    roles = [reduced(each) for each in (*_TITLES, *_ROLES)]
    for words in readings(name):
        whole = "".join(words)
        if any(reduced(each) in whole for each in (USUAL_NAME, _PUBLIC_TOURNAMENT)):
            return True
        if {*map(reduced, _TITLES)} & {*words, whole}:
            return True
        has_role = any(role in whole.replace(site, "", 1) for role in roles)
        if has_role and not _without(whole, [site, *roles, *map(reduced, _FILLERS)]):
            return True
        if is_person and site and whole == site:
            return True
    return False


def _without(text: str, words: Iterable[str]) -> str:
    """With these words taken off either end, as often as they stand there."""
    longest_first = sorted(words, key=len, reverse=True)
    for word in filter(None, longest_first):
        if text.startswith(word):
            return _without(text.removeprefix(word), longest_first)
        if text.endswith(word):
            return _without(text.removesuffix(word), longest_first)
    return text
