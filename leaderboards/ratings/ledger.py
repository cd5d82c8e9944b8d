"""Rates races in the order in which they finished, whatever the order in which they are heard of.

Rating one race and rebuilding everything are the same replay from different starting points, which
is why they give the same numbers.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import groupby
from operator import itemgetter

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce

from leaderboards.ratings.models import Ladder, Rating, RatingChange
from leaderboards.ratings.skill import Skill, after_race
from races.models import MIN_RACERS, PEOPLE, Race, Racer

_BATCH = 1000


@transaction.atomic
def rate(race: Race) -> None:
    """Rate a finished race, unless it is unrated or that has been done."""
    if not _rated(Race.objects.filter(pk=race.pk)).exists():
        return
    lock(race.variant)
    if race.rating_changes.exists():
        return
    # Usually just this race, but one that finished a moment later may have reached the lock first.
    _replay_from(race)


@transaction.atomic
def rate_again(race: Race) -> None:
    """For when a finished race's places, or who is rated in it, have changed."""
    lock(race.variant)
    were_rated = list(race.rating_changes.values_list("player", flat=True))
    _replay_from(race, were_rated)
    Rating.objects.filter(variant=race.variant, player__in=were_rated, races=0).delete()


@transaction.atomic
def rebuild() -> int:
    """Work out every rating again from the stored races, and say how many races that was."""
    variants = rated_variants()
    # All the locks first, and in one order.
    for variant in variants:
        lock(variant)
    RatingChange.objects.filter(variant__in=variants).delete()
    Rating.objects.filter(variant__in=variants).delete()
    for variant in variants:
        _store(*worked_out(variant))
    return _rated(Race.objects.all()).count()


def rated_variants() -> list[str]:
    sources = (_rated(Race.objects.all()), Rating.objects, RatingChange.objects)
    return sorted(
        {key for rows in sources for key in rows.values_list("variant", flat=True).distinct()}
    )


def worked_out(variant: str) -> tuple[list[RatingChange], list[Rating]]:
    """What the stored races give, unsaved."""
    return _replay(variant, Race.objects.filter(variant=variant), {})


def _replay_from(race: Race, also: Iterable[int] = ()) -> None:
    """Rate this race and all later ones anew. `also` are players who may have left them."""
    from_here = Race.objects.filter(
        Q(finished_at__gt=race.finished_at) | Q(finished_at=race.finished_at, pk__gte=race.pk),
        variant=race.variant,
    )
    RatingChange.objects.filter(race__in=from_here).delete()
    players = {*also, *_seats(from_here).values_list("player", flat=True)}
    skills = {each: _latest(each, race.variant) for each in players}
    _store(*_replay(race.variant, from_here, skills))


def lock(variant: str) -> None:
    Ladder.objects.select_for_update().get_or_create(variant=variant)


def _rated(races: QuerySet[Race]) -> QuerySet[Race]:
    """Who is rated was stored at the finish, so nothing that a player does later changes it."""
    enough = races.filter(racers__rated=True).alias(field=Count("racers"))
    return enough.filter(field__gte=MIN_RACERS)


def _seats(races: QuerySet[Race]) -> QuerySet[Racer]:
    return Racer.objects.filter(race__in=_rated(races), rated=True)


def _latest(player_id: int, variant: str) -> Skill:
    change = RatingChange.objects.filter(player=player_id, variant=variant).order_by("races").last()
    return change.skill if change else Skill()


def _replay(
    variant: str, races: QuerySet[Race], skills: dict[int, Skill]
) -> tuple[list[RatingChange], list[Rating]]:
    """What these races do to the skills that their racers had before them."""
    changes: list[RatingChange] = []
    for race_id, players, places, has_winner in _results(races):
        before = [skills.get(player, Skill()) for player in players]
        after = after_race(before, places, has_winner=has_winner)
        for player, old, new in zip(players, before, after, strict=True):
            skills[player] = new
            columns = _columns(player, variant, new)
            changes.append(RatingChange(race_id=race_id, gain=new.points - old.points, **columns))
    return changes, [Rating(**_columns(player, variant, skill)) for player, skill in skills.items()]


def _store(changes: list[RatingChange], ratings: list[Rating]) -> None:
    RatingChange.objects.bulk_create(changes, batch_size=_BATCH)
    Rating.objects.bulk_create(
        ratings,
        batch_size=_BATCH,
        update_conflicts=True,
        unique_fields=["player", "variant"],
        update_fields=[*asdict(Skill()), "points"],
    )


def _results(races: QuerySet[Race]) -> Iterator[tuple[int, tuple[int, ...], tuple[int, ...], bool]]:
    """Each race, its rated players and their places, and whether any of them cleared a card."""
    # Tied racers need a fixed order too: floating-point sums depend on it.
    seats = _seats(races).order_by("race__finished_at", "race", "place", "pk")
    rows = seats.values_list("race", "player", _place_among_people(), "game__taken").iterator()
    for race_id, field in groupby(rows, itemgetter(0)):
        _, players, places, taken = zip(*field, strict=True)
        yield race_id, players, places, any(taken)


def _place_among_people() -> Combinable:
    """A computer rival that comes first takes nobody's win."""
    ahead = Racer.objects.filter(~PEOPLE, race=OuterRef("race"), place__lt=OuterRef("place"))
    count = Subquery(ahead.values("race").annotate(count=Count("pk")).values("count"))
    return F("place") - Coalesce(count, 0)


def _columns(player_id: int, variant: str, skill: Skill) -> dict[str, object]:
    return {"player_id": player_id, "variant": variant, "points": skill.points, **asdict(skill)}
