"""Beam search that widens until it has dropped nothing, and so has proved its answer."""

import time

import numpy as np

from pyramid_engine.cards import KING
from pyramid_engine.position import Position
from pyramid_engine.solver import nodes
from pyramid_engine.solver.expand import expand
from pyramid_engine.solver.lines import Step, kings_among, play_out
from pyramid_engine.solver.shapes import shapes_of
from pyramid_engine.solver.survey import FACTS, survey
from pyramid_engine.solver.verdicts import Goal, Solution, Status

WIDEST = 1 << 19
STATS = [0]


class Search:
    def __init__(self, position: Position, deadline: float) -> None:
        self.position, self.deadline = position, deadline
        variant = position.layout.variant
        self.shapes = shapes = shapes_of(variant)
        self.values = np.array([card.value for card in position.layout.deck], np.int64)
        self.settled = np.zeros(len(shapes.masks), np.int16)
        self.facts = np.zeros((len(shapes.masks), FACTS), np.uint8)
        root = shapes.number(position.pyramid)
        survey(*shapes, self.values, root, self.settled, self.facts)
        self.root = int(self.settled[root])
        self.by_value = np.zeros(KING + 1, np.int64)
        for bit, card in enumerate(position.talon):
            self.by_value[self.values[card]] |= 1 << bit
        self.kings = kings_among(
            position, [p for p in range(variant.pyramid_size) if position.pyramid >> p & 1]
        )
        self.scratch = np.zeros((256, 2), np.int64)

    def sweep(self, width, limit, timed):
        position = self.position
        variant = position.layout.variant
        talon = (1 << len(position.talon)) - 1
        kings = int(self.by_value[KING])
        lazy = kings >> position.drawn << position.drawn
        if not timed:
            talon ^= kings
        layer = np.array([[talon, self.root | position.drawn << nodes.CURSOR_SHIFT]], np.int64)
        layers, best, complete = [], None, True
        while len(layer):
            layers.append(layer)
            won = np.flatnonzero(layer[:, 1] & nodes.SHAPE_MASK == 0)
            if len(won):
                costs = layer[won, 1] >> nodes.COST_SHIFT & nodes.COST_MASK
                limit = int(costs.min())
                best = len(layers), int(won[costs.argmin()])
                if not timed:
                    break
            room = 1 << (len(layer) * 4 + 512).bit_length()
            STATS[0] += len(layer)
            while True:
                children = np.empty((room, 2), np.int64)
                scores = np.empty(room, np.int32)
                table = np.zeros(room * 2, np.int32)
                count = 0
                for start in range(0, len(layer), 8192):
                    if time.monotonic() > self.deadline:
                        raise TimeoutError
                    count = expand(
                        layer,
                        start,
                        min(len(layer), start + 8192),
                        children,
                        scores,
                        count,
                        table,
                        self.shapes.free,
                        self.shapes.without,
                        self.values,
                        self.settled,
                        self.facts,
                        self.by_value,
                        lazy,
                        int(variant.open_stock),
                        variant.passes - position.pass_number,
                        limit,
                        int(timed),
                        self.scratch,
                    )
                    if count < 0:
                        break
                if count >= 0:
                    break
                room *= 2
            if count > width:
                complete = False
                layer = children[np.sort(scores[:count].argpartition(width)[:width])]
            else:
                layer = children[:count].copy()
        if best is None:
            return None, complete
        depth, index = best
        path = []
        for layer in reversed(layers[:depth]):
            path.append(layer[index].tolist())
            index = path[-1][1] >> nodes.PARENT_SHIFT
        path.reverse()
        steps = []
        for (t0, f0), (t1, f1) in zip(path, path[1:]):
            gone = int(
                self.shapes.masks[f0 & nodes.SHAPE_MASK] ^ self.shapes.masks[f1 & nodes.SHAPE_MASK]
            )
            cards = [
                p for p in range(variant.pyramid_size) if gone >> p & 1 and p not in self.kings
            ]
            cards += [c for b, c in enumerate(position.talon) if ((t0 ^ t1) & ~lazy) >> b & 1]
            steps.append(Step(tuple(cards), position.pass_number + (f1 >> nodes.LAP_SHIFT & 3)))
        melted = (lazy if timed else kings) & ~path[-1][0]
        return play_out(
            position,
            steps,
            self.kings + [c for b, c in enumerate(position.talon) if melted >> b & 1],
        ), complete


def solve(position: Position, goal: Goal, budget_s: float) -> Solution:
    shapes_of(position.layout.variant)
    search = Search(position, time.monotonic() + budget_s)
    line = None
    try:
        width = 64
        while line is None:
            line, complete = search.sweep(width, nodes.NEVER, False)
            if line is None and complete:
                return Solution(Status.UNWINNABLE)
            if line is None and width >= WIDEST:
                raise TimeoutError
            width = min(width * 8, WIDEST)
        width = 128
        while goal is Goal.SHORTEST:
            shorter, complete = search.sweep(width, len(line) - len(search.kings), True)
            line = shorter or line
            if complete:
                return Solution(Status.WINNABLE, line, True)
            if width >= WIDEST:
                break
            width = min(width * 8, WIDEST)
    except TimeoutError:
        pass
    return Solution(Status.UNKNOWN) if line is None else Solution(Status.WINNABLE, line)
