"""What the results page says about a finished race."""

from typing import Any

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.progress_chart import Runner, progress_chart
from players.models import Player
from pyramid_web.durations import format_duration
from races.boards import SeriesBoard
from races.models import Race, Racer

_WINNERS_NAMED = 3


def results_of(race: Race, viewer: Player | None) -> dict[str, Any]:
    racers = list(race.racers.select_related("player", "game").order_by("place", "pk"))
    own = next((each for each in racers if each.player == viewer and not each.second_seat), None)
    runners = [
        Runner(each.player.shown_name, each.game, each is own) for each in racers if each.game
    ]
    return {
        "race": race,
        "racers": racers,
        "own": own,
        "headline": _headline(race, [racer for racer in racers if racer.earned_place == 1]),
        "chart": progress_chart(runners),
        "score": SeriesBoard(race).places,
        "next_race": Race.objects.filter(previous=race).first(),
        "seed": race.deal.public_seed,
    }


def _headline(race: Race, winners: list[Racer]) -> str:
    count = len(winners)
    if not count:
        return _("Nobody won this race")
    if count > _WINNERS_NAMED:
        text = ngettext(
            "%(count)d racer shares first place", "%(count)d racers share first place", count
        )
        return text % {"count": count}
    names = get_text_list([winner.player.shown_name for winner in winners], _("and"))
    if count > 1:
        return _("%(names)s share first place") % {"names": names}
    game = winners[0].game
    assert game is not None, "Every racer of a race that began has a game."
    if game.time_ms is not None:
        return _("%(name)s wins in %(time)s") % {
            "name": names,
            "time": format_duration(game.time_ms, 1),
        }
    size = race.rules.pyramid_size
    text = ngettext(
        "%(name)s wins with %(cleared)d of %(size)d card",
        "%(name)s wins with %(cleared)d of %(size)d cards",
        size,
    )
    return text % {"name": names, "cleared": game.cleared, "size": size}
