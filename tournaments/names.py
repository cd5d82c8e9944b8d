"""What a tournament may be called. Unlike a player's name, it need not differ from any other."""

import unicodedata

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.names import BadNameError
from tournaments.models import MAX_NAME_LENGTH

_WITHOUT_JOINERS = str.maketrans("", "", "\u200c\u200d")


def clean_title(text: str) -> str:
    """The name as it is stored, on one line; or a refusal that says what is wrong."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME_LENGTH:
        reason = ngettext(
            "A name can have up to %(count)s character.",
            "A name can have up to %(count)s characters.",
            MAX_NAME_LENGTH,
        )
        raise BadNameError(reason % {"count": MAX_NAME_LENGTH})
    if not name.translate(_WITHOUT_JOINERS).isprintable():
        raise BadNameError(_("A name cannot hold invisible or control characters."))
    if not any(character.isalnum() for character in name):
        raise BadNameError(_("A name needs at least one letter or digit."))
    return name
