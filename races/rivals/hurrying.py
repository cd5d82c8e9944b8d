"""Nobody has to wait for a computer. Its moves and their times are the same, only sooner known."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game
from players.models import Player
from pyramid_web import bus
from pyramid_web.refusals import ConflictError
from races import lobby
from races.models import PEOPLE, Phase, Race

HURRIED = "rivals-hurried"
"""A bus topic, with no payload. It only saves the wait for the driver's next look."""


def hurry(race: Race, player: Player | None) -> None:
    lobby.refuse_if_round(race)
    with lobby.holding(race):
        if player is None or player.pk != race.host_id:
            lobby.require_seat(race, player)
        playing = race.racers.filter(game__status=Game.Status.ACTIVE)
        if race.phase is Phase.LOBBY or playing.filter(PEOPLE).exists():
            raise ConflictError("not_finished", _("Computer rivals keep pace while anyone races."))
        if playing.exists():
            race.hurried = True
            race.save(update_fields=["hurried"])
            transaction.on_commit(lambda: bus.publish(HURRIED, None))
