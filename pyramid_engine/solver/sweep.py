"""One sweep of the search: breadth first, a layer for each take, within a width and a limit."""

import time
from dataclasses import dataclass

import numpy as np

from pyramid_engine.solver.beam import most_promising
from pyramid_engine.solver.expand import expand
from pyramid_engine.solver.nodes import FIELDS, NEVER, Nodes, cost_of, parent_of, shape_of
from pyramid_engine.solver.successors import MOST_SUCCESSORS
from pyramid_engine.solver.survey import TAKES, Survey

Node = tuple[int, int]
Path = list[Node]

MOST_CHILDREN = 1 << 22
MOST_KEPT = 1 << 23
"""Nodes in the layer being made, and in all those before. Together they bound the memory."""
WIDEST = 1 << 21

_PARENTS_BETWEEN_CLOCK_CHECKS = 4096
_NARROWEST = 16
_TOO_FEW_TO_TIME = 256


@dataclass
class Sweep:
    """Looks for the shortest win if `cost_matters`, or else for any."""

    survey: Survey
    width: int
    deadline: float
    cost_matters: bool

    exhaustive: bool = True
    """No node was dropped for want of width, memory or time, so there is no better answer."""
    hurried: bool = False
    """The beam was narrowed to meet the deadline."""
    expanded: int = 0

    def run(self, root: Node, limit: int) -> Path | None:
        """The nodes from the root to the best win found that costs less than `limit`."""
        started = time.monotonic()
        layers: list[Nodes] = []
        layer = np.array([root], np.int64)
        path = None
        growth = 8.0
        while len(layer):
            layers.append(layer)
            if (winner := self._cheapest_win(layer)) is not None:
                path = _trace(layers, winner)
                limit = cost_of(path[-1][FIELDS])
                if not self.cost_matters:
                    break
            children = self._next_layer(layer, limit, growth)
            growth = len(children) / len(layer)
            width = self._affordable_width(children, time.monotonic() - started)
            if len(children) > width:
                self.exhaustive = False
                layer = most_promising(self.survey, children, width)
            else:
                layer = children.copy()
        return path

    @staticmethod
    def _cheapest_win(layer: Nodes) -> int | None:
        shapes = shape_of(layer[:, FIELDS])
        if shapes[shapes.argmin()]:
            return None
        return int(np.where(shapes, NEVER, cost_of(layer[:, FIELDS])).argmin())

    def _next_layer(self, parents: Nodes, limit: int, growth: float) -> Nodes:
        scratch = np.empty((MOST_SUCCESSORS, 2), np.int64)
        room = 1 << int(len(parents) * (growth * 1.25 + 0.5) + 2 * MOST_SUCCESSORS).bit_length()
        while True:
            room = min(room, MOST_CHILDREN)
            children = np.empty((room, 2), np.int64)
            table = np.zeros(room * 2, np.int32)
            done = stop = count = 0
            while done == stop < len(parents):
                if time.monotonic() > self.deadline:
                    self.exhaustive = False
                    return children[:0]
                stop = min(done + _PARENTS_BETWEEN_CLOCK_CHECKS, len(parents))
                done, count = expand(
                    self.survey,
                    parents,
                    done,
                    stop,
                    children,
                    count,
                    table,
                    limit,
                    self.cost_matters,
                    scratch,
                )
            if done == len(parents) or room == MOST_CHILDREN:
                self.exhaustive &= done == len(parents)
                self.expanded += done
                return children[:count]
            room *= 4

    def _affordable_width(self, children: Nodes, elapsed: float) -> int:
        """Narrow the beam as time or memory runs short, so that the sweep reaches its end."""
        if len(children) <= _TOO_FEW_TO_TIME:
            return self.width
        layers_left = int(self.survey.needs[shape_of(children[0, FIELDS]), TAKES]) + 2
        in_time = (self.deadline - time.monotonic()) * self.expanded / max(elapsed, 1e-6)
        # Layers swell and then shrink, so a proof needs more than an even share for the widest.
        share = (3 if self.exhaustive and layers_left > 3 else 1) / layers_left
        self.hurried |= share * in_time < min(len(children), self.width)
        nodes_left = min(MOST_KEPT - self.expanded, in_time)
        return min(self.width, max(_NARROWEST, int(share * nodes_left)))


def _trace(layers: list[Nodes], index: int) -> Path:
    path = []
    for layer in reversed(layers):
        talon, fields = layer[index].tolist()
        path.append((talon, fields))
        index = parent_of(fields)
    return path[::-1]
