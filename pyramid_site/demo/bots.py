"""How a bot plays: along the deal's winning line, with wrong turns that it then takes back."""

from dataclasses import dataclass
from itertools import accumulate, count
from random import Random
from typing import NamedTuple

from games.models import Deal
from players.models import Player
from pyramid_engine.moves import Action, Move, parse_move
from pyramid_engine.playthrough import Playthrough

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
    skill: float
    """From 0 to 1."""
    keenness: float
    """The chance that it plays a given daily."""

    def plan(self, deal: Deal, dice: Random) -> Plan:
        """A whole game. One that does not end in a win is to be given up."""
        playthrough = Playthrough(deal.layout)
        if dice.random() < 0.65 + 0.33 * self.skill:
            self._follow_line(playthrough, deal.line.split(), dice)
        else:
            _play_greedily(playthrough, dice)
        pace_ms = (2300 - 1400 * self.skill) * dice.uniform(0.8, 1.25)
        pauses = (round(pace_ms * dice.lognormvariate(-0.15, 0.55)) for _ in playthrough.log)
        return Plan([str(move) for move in playthrough.log], list(accumulate(pauses)))

    def _follow_line(self, playthrough: Playthrough, line: list[str], dice: Random) -> None:
        carelessness = dice.uniform(0.01, 0.22 - 0.14 * self.skill)
        for move in line:
            if dice.random() < carelessness:
                _wander_and_return(playthrough, dice)
            playthrough.play(parse_move(move))


def gather(wanted: int) -> list[Bot]:
    """The site's bots, with new ones if there are too few. None of them can sign in."""
    players = list(
        Player.objects.filter(is_bot=True, is_rival=False, is_active=True).order_by("pk")[:wanted]
    )
    names = (f"Bot {name} {turn}".removesuffix(" 1") for turn in count(1) for name in _NAMES)
    while len(players) < wanted:
        if not Player.objects.named_like(name := next(names)).exists():
            players.append(Player.objects.create_user(name, is_bot=True))
    return [_with_character(player) for player in players]


def _with_character(player: Player) -> Bot:
    dice = Random(player.name)
    return Bot(player, skill=dice.random(), keenness=dice.uniform(0.55, 1))


def _wander_and_return(playthrough: Playthrough, dice: Random) -> None:
    depth = len(playthrough.history)
    for _ in range(dice.randint(1, 4)):
        position = playthrough.position
        if moves := [move for move in position.legal_moves() if not position.play(move).won]:
            playthrough.play(dice.choice(moves))
    while len(playthrough.history) > depth:
        playthrough.play(Action.UNDO)


def _play_greedily(playthrough: Playthrough, dice: Random) -> None:
    while moves := playthrough.position.legal_moves():
        takes: list[Move] = [move for move in moves if not isinstance(move, Action)]
        playthrough.play(dice.choice(takes or moves))
