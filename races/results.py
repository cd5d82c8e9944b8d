"""What the results page says about a finished race."""

from typing import Any

from django.utils.text import get_text_list

from games.progress_chart import Runner, progress_chart
from players.models import Player
from pyramid_web.durations import format_duration
from races.boards import SeriesBoard
from races.models import Race, Racer

_WINNERS_NAMED = 3


def results_of(race: Race, viewer: Player | None) -> dict[str, Any]:
    racers = list(race.racers.select_related("player", "game").order_by("place", "pk"))
    own = next((each for each in racers if each.player == viewer and not each.second_seat), None)
    runners = [Runner(each.player.name, each.game, each is own) for each in racers if each.game]
    return {
        "race": race,
        "racers": racers,
        "own": own,
        "headline": _headline(race, [racer for racer in racers if racer.place == 1]),
        "chart": progress_chart(runners),
        "score": SeriesBoard(race).places,
        "next_race": Race.objects.filter(previous=race).first(),
        "seed": race.deal.public_seed,
    }


def _headline(race: Race, winners: list[Racer]) -> str:
    if len(winners) > _WINNERS_NAMED:
        return f"{len(winners)} racers share first place"
    names = get_text_list([winner.player.name for winner in winners], "and")
    if len(winners) > 1:
        return f"{names} share first place"
    game = winners[0].game
    assert game is not None, "Every racer of a race that began has a game."
    if game.time_ms is None:
        return f"{names} wins with {game.cleared} of {race.rules.pyramid_size} cards"
    return f"{names} wins in {format_duration(game.time_ms, 1)}"
