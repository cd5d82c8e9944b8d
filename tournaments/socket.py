"""The tournament socket: its phase and standings out, for players and big screens alike."""

from races.event_socket import EventSocket
from tournaments import hub
from tournaments.limits import UNKNOWN_TOURNAMENTS
from tournaments.lookup import NoTournamentError, takes_part


class TournamentSocket(EventSocket):
    kind = "tournament"
    wrong_codes = UNKNOWN_TOURNAMENTS

    def watch(self) -> None:
        hub.add(self)

    def takes_part(self) -> bool:
        return takes_part(self.code, self.player_id)

    def no_such_code(self) -> NoTournamentError:
        return NoTournamentError()

    def closed(self) -> None:
        hub.discard(self)
