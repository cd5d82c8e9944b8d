"""The solver's short cuts must change nothing: compare it with a search that has none."""

import random
from collections import Counter

import pytest

from pyramid_engine.cards import KING
from pyramid_engine.layout import Layout
from pyramid_engine.moves import parse_move
from pyramid_engine.position import Position
from pyramid_engine.solver import search, tasks
from pyramid_engine.solver.verdicts import Goal, Status
from pyramid_engine.variants import VARIANTS

POSITIONS = 150


def fewest_moves(start):
    """Breadth first, through every legal move of the engine."""
    layer, seen, depth = [start], {start[1:]}, 0
    while layer:
        if any(position.won for position in layer):
            return depth
        following = []
        for position in layer:
            for move in position.legal_moves():
                after = position.play(move)
                if after[1:] not in seen:
                    seen.add(after[1:])
                    following.append(after)
        layer, depth = following, depth + 1
    return None


def small_position(variant, seed):
    """A few cards at the apex, and a talon of most of their partners, Kings and other cards."""
    chance = random.Random(seed)
    size = variant.pyramid_size
    position = Position.dealt(Layout.from_seed(variant, str(seed)))
    for _ in range(size - chance.randint(3, 8)):
        free = [place for place in range(size) if position.free_index(place) is not None]
        place = max(chance.choice(free), chance.choice(free))
        position = position._replace(pyramid=position.pyramid ^ 1 << place)

    deck = position.layout.deck
    places = [place for place in range(size) if position.pyramid >> place & 1]
    low = chance.randint(1, 6)
    wanted = Counter(KING - deck[place].value for place in places if chance.random() < 0.95)
    wanted.update([KING] * chance.randint(0, 3) + [low, KING - low] * chance.randint(0, 1))
    talon, gone = [], []
    for index, card in enumerate(deck):
        if index not in places:
            (talon if wanted[card.value] > 0 else gone).append(card)
            wanted[card.value] -= 1
    chance.shuffle(talon)
    pyramid = [deck[place] if place in places else gone.pop() for place in range(size)]
    return Position(
        Layout(variant, (*pyramid, *talon, *gone)),
        position.pyramid,
        talon=tuple(range(size, size + len(talon))),
        drawn=chance.randint(0, len(talon)),
        pass_number=chance.randint(1, variant.passes),
    )


def wins(position, moves):
    for move in moves:
        position = position.play(parse_move(move))
    return position.won


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_verdicts_and_shortest_lengths_are_those_of_exhaustive_search(variant):
    verdicts = Counter()
    for seed in range(POSITIONS):
        position = small_position(variant, seed)
        fewest = fewest_moves(position)
        shortest = tasks.solve(position, Goal.SHORTEST, 60)
        first = tasks.solve(position, Goal.ANY, 60)
        verdicts[shortest.status] += 1
        if fewest is None:
            assert shortest.status is first.status is Status.UNWINNABLE, seed
            continue
        assert (len(shortest.moves), shortest.optimal) == (fewest, True), seed
        assert wins(position, shortest.moves), seed
        assert wins(position, first.moves), seed
    assert min(verdicts[Status.WINNABLE], verdicts[Status.UNWINNABLE]) >= POSITIONS // 10


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_easing_a_position_proves_only_true_losses(variant):
    positions = [small_position(variant, seed) for seed in range(POSITIONS // 3)]
    lost = [each for each in positions if search._lost_even_when_eased(each, float("inf"))]
    assert lost
    assert [fewest_moves(position) for position in lost] == [None] * len(lost)
