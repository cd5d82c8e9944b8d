"""Prints seeded games, with what the engine makes of each position, for `dead_ends.test.js`."""

import json
import random

from pyramid_engine.blind.view import View
from pyramid_engine.counting import find_shortage
from pyramid_engine.layout import Layout
from pyramid_engine.moves import Action
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.variants import VARIANTS

GAMES_A_VARIANT = 40


def careless_game(variant, seed):
    """It passes over some pairs, and now and then goes back with more of the stock seen."""
    chance = random.Random(seed)
    layout = Layout.from_seed(variant, str(seed))
    game, steps = Playthrough(layout), []
    while legal := game.position.legal_moves():
        move = legal[0] if chance.random() < 0.9 else chance.choice(legal)
        if len(game.history) > 1 and chance.random() < 0.05:
            move = Action.REWIND if chance.random() < 0.05 else Action.UNDO
        game.play(move)
        shortage = find_shortage(game.position)
        steps.append(
            {
                "move": str(move),
                "seen": game.seen,
                "deadEnd": View.of(game.position, game.seen).is_dead_end,
                "shortage": shortage
                and [shortage.places, shortage.partners, shortage.has_useless_partners],
            }
        )
    return {"variant": variant.key, "seed": seed, "deck": layout.names(), "steps": steps}


if __name__ == "__main__":
    seeds = range(GAMES_A_VARIANT)
    print(json.dumps([careless_game(each, seed) for each in VARIANTS.values() for seed in seeds]))
