"""What is said about a finished race: on its page, on the big screen and in a group chat."""

from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.field_points import score_field
from games.boards.standings import Standings, StandingsRow
from games.models import Game
from games.progress_chart import Runner, progress_chart
from players.models import Player
from pyramid_web.durations import decimals_to_tell_apart, format_duration
from pyramid_web.words import variant_name
from races.models import Race, Racer

_WINNERS_NAMED = 3
_FIGURES = ("time_ms", "cleared", "move_count")
_LEADERS_CHARTED = 6
"""As many as a chart has colours."""


class Results:
    def __init__(self, race: Race, viewer: Player | None = None) -> None:
        self.race = race
        self.racers = list(race.racers.select_related("player", "game").order_by("place", "pk"))
        own = (each for each in self.racers if each.player == viewer and not each.second_seat)
        self.own = next(own, None)
        self.decimals = decimals_to_tell_apart(_game_of(each).time_ms for each in self.racers)

    @cached_property
    def headline(self) -> str:
        winners = [racer for racer in self.racers if racer.earned_place == 1]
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
        game = _game_of(winners[0])
        if game.time_ms is not None:
            return _("%(name)s wins in %(time)s") % {
                "name": names,
                "time": self.figure_of(winners[0]),
            }
        size = self.race.rules.pyramid_size
        text = ngettext(
            "%(name)s wins with %(cleared)d of %(size)d card",
            "%(name)s wins with %(cleared)d of %(size)d cards",
            size,
        )
        return text % {"name": names, "cleared": game.cleared, "size": size}

    @cached_property
    def chart(self) -> SafeString:
        charted = [
            racer
            for index, racer in enumerate(self.racers)
            if index < _LEADERS_CHARTED or racer is self.own
        ]
        return progress_chart(
            [Runner(each.player.shown_name, _game_of(each), each is self.own) for each in charted]
        )

    def figure_of(self, racer: Racer) -> str:
        """The time of their clear, or else their cards cleared."""
        game = _game_of(racer)
        if game.time_ms is not None:
            return format_duration(game.time_ms, self.decimals)
        return f"{game.cleared}/{self.race.rules.pyramid_size}"

    def standings(self, link: str) -> Standings:
        """With the points that a round would give, so that races can be added up."""
        awards = score_field(
            self.racers, lambda racer: (place,) if (place := racer.earned_place) else None
        )
        rows = [
            StandingsRow(
                award.rank,
                award.entry.player.shown_name,
                award.points,
                {name: getattr(award.entry.game, name) for name in _FIGURES},
                self.figure_of(award.entry),
            )
            for award in awards
        ]
        title = _("%(variant)s race") % {"variant": variant_name(self.race.rules)}
        return Standings([title, self.headline], rows, _FIGURES, [link])


def _game_of(racer: Racer) -> Game:
    assert racer.game is not None, "Every racer of a race that began has a game."
    return racer.game
