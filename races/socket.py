"""The race socket: standings out, for racers and spectators alike."""

from pyramid_web import limits
from races.event_socket import EventSocket
from races.hub import hub
from races.lookup import NoRaceError, has_seat


class RaceSocket(EventSocket):
    kind = "race"
    wrong_codes = limits.UNKNOWN_ROOMS
    wants_changes = False

    def watch(self) -> None:
        self.wants_changes = "changes" in self.query
        hub.add(self)

    def takes_part(self) -> bool:
        return has_seat(self.code, self.player_id)

    def no_such_code(self) -> NoRaceError:
        return NoRaceError()

    def closed(self) -> None:
        hub.discard(self)
