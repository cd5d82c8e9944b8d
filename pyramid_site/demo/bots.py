"""The demo's bots. They choose and pause as computer rivals do, and may rewind for another try."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count
from random import Random
from typing import NamedTuple

from games.models import Deal
from players.models import Player
from pyramid_engine.blind.autoplay import choose
from pyramid_engine.blind.levels import Level
from pyramid_engine.blind.view import View
from pyramid_engine.moves import Action, Move
from pyramid_engine.playthrough import Playthrough
from races.rivals import pace

CHEATS = ("Bot Scout", "Bot Hasty")
"""They play only to fill the moderators' queue."""

_REWIND_CHANCE = 0.7
_NAMES = (
    "Amun Anubis Apis Aten Atum Bastet Bennu Bes Geb Hapi Hathor Heka Horus Khepri Khnum Khonsu "
    "Maat Menhit Montu Mut Neith Nut Osiris Ptah Ra Sekhmet Serket Seshat Shu Sobek Tefnut Thoth"
).split()


class Plan(NamedTuple):
    moves: list[str]
    times_ms: list[int]


@dataclass(frozen=True)
class Bot:
    player: Player
    level: Level
    pace_ms: int
    keenness: float
    """The chance that it plays a given daily."""

    def plan(self, deal: Deal, dice: Random) -> Plan:
        """A whole game. One that does not end in a win is to be given up."""
        game, pauses = Playthrough(deal.layout), []
        pace_ms = round(self.pace_ms * dice.uniform(0.85, 1.15))

        def play(*moves: Move) -> None:
            for move in moves:
                pauses.append(pace.pause_ms(game, move, pace_ms, dice))
                game.play(move)

        levels = list(Level)
        for level in levels[levels.index(self.level) :]:  # Each try is more thoughtful.
            if game.log:
                play(Action.REWIND)
            while not (game.position.won or pace.is_lost(game)):
                play(*_choose(View.of(game.position, game.seen), level))
            if game.position.won or dice.random() > _REWIND_CHANCE:
                break
        return Plan([str(move) for move in game.log], list(accumulate(pauses)))


# Bots of one level play a deal alike, and the expert's choices are slow.
_choose = lru_cache(maxsize=4096)(choose)


def gather(wanted: int) -> list[Bot]:
    """The site's bots, with new ones if there are too few. None of them can sign in."""
    players = list(
        Player.objects.filter(is_bot=True, is_rival=False, is_active=True)
        .exclude(name__in=CHEATS)
        .order_by("pk")[:wanted]
    )
    names = (f"Bot {name} {turn}".removesuffix(" 1") for turn in count(1) for name in _NAMES)
    while len(players) < wanted:
        if not Player.objects.named_like(name := next(names)).exists():
            players.append(Player.objects.create_user(name, is_bot=True))
    return [_with_character(player) for player in players]


def _with_character(player: Player) -> Bot:
    dice = Random(player.name)
    level = dice.choice(list(Level))
    pace_ms = round(pace.USUAL_PACE_MS[level] * dice.uniform(0.6, 1.2))
    return Bot(player, level, pace_ms, keenness=dice.uniform(0.55, 1))
