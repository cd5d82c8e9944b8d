"""Names that nobody may choose, for a player, a club or an event. Those stored already stay."""

from django.utils.translation import gettext as _

from players.names import BadNameError
from players.screening.addresses import holds_address
from players.screening.blocklist import is_blocked
from players.screening.reserved import is_reserved


def screen(name: str, *, is_person: bool) -> None:
    if is_reserved(name, is_person=is_person):
        raise BadNameError(_("That name is kept for the site and those who run it."))
    if holds_address(name):
        raise BadNameError(_("A name cannot hold a web or email address."))
    if is_blocked(name):
        raise BadNameError(_("This site does not allow that name. Please choose another."))
