"""What a player may be called, and when two names count as one."""

import re
import unicodedata
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from players.lookalikes import skeleton
from pyramid_engine.blind.levels import Level
from pyramid_web.refusals import RefusalError

MAX_NAME_LENGTH = 30
MAX_STACKED_MARKS = 5
DELETED_NAME = "Deleted player"
NAME_TAKEN = gettext_lazy("That name, or one that looks just like it, is taken.")

_DIRECTION = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Letters, marks and symbols by category, which nevertheless draw nothing.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159]")
_JOINERS = "\u200c\u200d"
# Persian, Sinhala and emoji need joiners. Beside ASCII, or at either end, they only hide.
_IDLE_JOINER = re.compile(f"(^|[ -~{_JOINERS}])[{_JOINERS}]|[{_JOINERS}]([ -~]|$)")
_SHAPING = re.compile(f"[{_JOINERS}\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_DOT_ON_DOTTED = re.compile("(?<=[ijl])\N{COMBINING DOT ABOVE}+")


class BadNameError(RefusalError):
    def __init__(self, reason: str) -> None:
        super().__init__("bad_name", reason)


def clean_name(text: str) -> str:
    """The name as it is stored, with its spaces tidied; or a refusal that says what is wrong."""
    for character in text.strip():
        _check_character(character)
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME_LENGTH:
        reason = ngettext(
            "A name can have up to %(count)s character.",
            "A name can have up to %(count)s characters.",
            MAX_NAME_LENGTH,
        )
        raise BadNameError(reason % {"count": MAX_NAME_LENGTH})
    if _IDLE_JOINER.search(name):
        raise BadNameError(_("A name cannot hold an invisible joiner that joins nothing."))
    if not any(character.isalnum() for character in name):
        raise BadNameError(_("A name needs at least one letter or digit."))
    if _is_mark(name[0]) or any(
        are_marks and len(list(run)) > MAX_STACKED_MARKS
        for are_marks, run in groupby(name, _is_mark)
    ):
        raise BadNameError(_("A name cannot have accents that are piled up or have no letter."))
    if look_key(name).startswith(look_key(DELETED_NAME)):
        raise BadNameError(_("That name is kept for players who have left."))
    if any(f"{look_key(name)} ".startswith(f"{look_key(rival_name(each))} ") for each in Level):
        raise BadNameError(_("That name is kept for computer rivals."))
    return name


def rival_name(level: Level, number: int = 1) -> str:
    """A computer rival's name says what it is, so it is labelled wherever it is shown or read."""
    return f"{level.title()} Bot {number}".removesuffix(" 1")


def name_key(name: str) -> str:
    """The name whatever its case and spacing. Signing in goes by this."""
    return unicodedata.normalize("NFKC", _plain(name).casefold())


def look_key(name: str) -> str:
    """The name as it looks.

    One key cannot do both jobs: I is both i and l, and Greek nu both N and v, so it would make
    Ali the same as All.
    """
    looks = skeleton(_plain(skeleton(name)))
    return _DOT_ON_DOTTED.sub("", skeleton(looks.casefold()))


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", _SHAPING.sub("", name)).split())


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _check_character(character: str) -> None:
    category = unicodedata.category(character)
    if _DIRECTION.match(character):
        reason = _("A name cannot hold characters that change the direction of text (%(code)s).")
    elif category in ("Cc", "Zl", "Zp"):
        reason = _(
            "A name cannot hold control characters, such as a tab or a line break (%(code)s)."
        )
    elif _BLANK.match(character) or (category == "Cf" and character not in _JOINERS):
        reason = _("A name cannot hold invisible characters (%(code)s).")
    elif category in ("Cn", "Co", "Cs"):
        reason = _(
            "A name cannot hold characters that other devices may be unable to show (%(code)s)."
        )
    else:
        return
    raise BadNameError(reason % {"code": f"U+{ord(character):04X}"})
