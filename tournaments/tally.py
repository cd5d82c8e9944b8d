"""What is stored of each entrant's results. It is always worked out whole, from the games."""

from collections import defaultdict
from itertools import groupby

from django.db.models import QuerySet

from races.models import Racer
from tournaments.boards import TournamentBoard, entrants_of, score_round
from tournaments.models import Entrant, Tournament


def seats_in(tournament: Tournament) -> QuerySet[Racer]:
    return Racer.objects.filter(race__round__tournament=tournament)


def store(tournament: Tournament) -> None:
    """For a tournament whose row is held."""
    stored = {row[0]: row[1:] for row in tournament.entrants.values_list("pk", "scores", "place")}
    wanted = worked_out(tournament)
    changed = [each for each in wanted if stored.get(each.pk) != (each.scores, each.place)]
    Entrant.objects.bulk_update(changed, ["scores", "place"])


def worked_out(tournament: Tournament) -> list[Entrant]:
    """Its entrants as they should be, unsaved."""
    entrants, scores = entrants_of(tournament), _scores_by_player(tournament)
    for entrant in entrants:
        entrant.scores, entrant.place = scores[entrant.player_id], None
    if tournament.finished_at:
        for place in TournamentBoard(tournament, entrants=entrants).places:
            place.entry.entrant.place = place.rank
    return entrants


def _scores_by_player(tournament: Tournament) -> dict[int, list[list[int | None] | None]]:
    placed = seats_in(tournament).filter(race__finished_at__isnull=False).select_related("game")
    scores: dict[int, list[list[int | None] | None]] = defaultdict(list)
    by_round = groupby(placed.order_by("race__number", "pk"), lambda seat: seat.race_id)
    for earlier_rounds, (_race, field) in enumerate(by_round):
        for award in score_round(field):
            seat = award.entry
            # A second seat stays in the field, as the others' points rest on it, but earns nothing.
            if seat.game and not seat.second_seat:
                own = scores[seat.player_id]
                own += [None] * (earlier_rounds - len(own))
                own.append([award.points, seat.game.time_ms if seat.earned_place else None])
    return scores
