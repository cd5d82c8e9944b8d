"""What is stored of each entrant's results. All of it follows from the rounds' games."""

from collections import defaultdict

from django.db.models import F, QuerySet

from races.models import Racer
from tournaments.boards import TournamentBoard, entrants_of, score_round
from tournaments.models import Entrant, Tournament


def seats_in(tournament: Tournament) -> QuerySet[Racer]:
    return Racer.objects.filter(race__round__tournament=tournament)


def store(tournament: Tournament, *, rounds_kept: int = 0) -> None:
    """For a tournament whose row is held."""
    stored = {row[0]: row[1:] for row in tournament.entrants.values_list("pk", "scores", "place")}
    wanted = worked_out(tournament, rounds_kept)
    changed = [each for each in wanted if stored.get(each.pk) != (each.scores, each.place)]
    Entrant.objects.bulk_update(changed, ["scores", "place"])


def worked_out(tournament: Tournament, rounds_kept: int = 0) -> list[Entrant]:
    """Its entrants as they should be, unsaved. The scores of the first rounds may be trusted."""
    entrants = {entrant.player_id: entrant for entrant in entrants_of(tournament)}
    for each in entrants.values():
        each.scores, each.place = each.scores[:rounds_kept], None
    for number, field in _fields_after(tournament, rounds_kept).items():
        for award in score_round(field):
            seat = award.entry
            # A second seat stays in the field, as the others' points rest on it, but earns nothing.
            if seat.game and not seat.second_seat and (entrant := entrants.get(seat.player_id)):
                clear_ms = seat.game.time_ms if seat.earned_place else None
                missed = [None] * (number - 1 - len(entrant.scores))
                entrant.scores += [*missed, [award.points, clear_ms]]
    if tournament.finished_at:
        for place in TournamentBoard(tournament, entrants=list(entrants.values())).places:
            place.entry.entrant.place = place.rank
    return list(entrants.values())


def _fields_after(tournament: Tournament, number: int) -> dict[int, list[Racer]]:
    """Of the finished rounds, by number and in order."""
    seats = seats_in(tournament).filter(race__finished_at__isnull=False, race__number__gt=number)
    fields: dict[int, list[Racer]] = defaultdict(list)
    for seat in seats.select_related("game").annotate(number=F("race__number")).order_by("number"):
        fields[seat.number].append(seat)
    return fields
