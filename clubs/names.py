"""What a club may be called. Unlike a player's name, it need not be unlike any other."""

import unicodedata

from django.utils.translation import gettext as _

from clubs.models import MAX_NAME_LENGTH
from players.names import BadNameError
from players.screening import screen

_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))
"""They print nothing, but some scripts and emoji need them."""


def clean_title(text: str, kept: str = "") -> str:
    """One line of visible text, with its spaces tidied; or a refusal that says what is wrong.

    `kept` is the name that it has already, which no later rule takes away.
    """
    title = " ".join(unicodedata.normalize("NFC", text).split())
    if len(title) > MAX_NAME_LENGTH:
        message = _("That name is too long. The most characters that it can have is %(limit)s.")
        raise BadNameError(message % {"limit": MAX_NAME_LENGTH})
    if not title.translate(_JOINERS).isprintable():
        raise BadNameError(_("A name cannot hold control characters or invisible ones."))
    if not any(character.isalnum() for character in title):
        raise BadNameError(_("A name needs at least one letter or digit."))
    if title != kept:
        screen(title, is_person=False)
    return title
