"""Where to draw each state."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import pi, sqrt
from typing import Literal, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from analysis.questions.alterations import board_of, require_board
from analysis.questions.stress import by_distance
from analysis.questions.survey import Survey
from graphs.model.aliases import Cell, State
from graphs.model.graph import Array, Graph
from graphs.model.places import cell_of, is_one_piece
from graphs.model.states import label
from graphs.model.wording import brief

Layout: TypeAlias = Literal["board", "layers", "distance"] | Mapping[State, Sequence[float]]

_MAX_ON_BOARD = 5_000
_GOLDEN_ANGLE = pi * (3 - sqrt(5))


def positions(G: Graph, layout: Layout | None = None) -> dict[State, tuple[float, float]]:
    """Place the states of a graph, for networkx's drawing functions.

    Parameters
    ----------
    G
        A state graph.
    layout
        ``"board"`` puts each state in its cell, at about ``(col, -row)``. ``"layers"`` makes x the
        distance from the start. ``"distance"`` keeps states about as far apart as they are in the
        graph. The default is the board where a state is one piece on a cell (layers past 5,000
        states), and otherwise distance.

    Returns
    -------
    dict
        A ``pos``: the ``(x, y)`` of each state.
    """
    survey = Survey(G)
    layout = layout or default_layout(survey)
    diagram = Diagram.of(survey)
    points = diagram.place(survey, layout) * ((1, -1) if layout == "board" else 1)
    return dict(zip(diagram.states, map(tuple, points.tolist())))


def default_layout(survey: Survey, *, labeled: bool = False) -> Layout:
    """The layout that suits a graph. One with a label on each state needs room around them."""
    if labeled or board_of(survey) is None or not is_one_piece(survey.puzzle, survey.start):
        return "distance"
    return "board" if len(survey.graph) <= _MAX_ON_BOARD else "layers"


class Diagram:
    """Some states of a graph and the edges among them, as pairs of positions in ``states``."""

    def __init__(self, G: Graph, states: Sequence[State]) -> None:
        self.states = states
        self.index = {state: number for number, state in enumerate(states)}
        successors, find = dict(G.adjacency()), self.index.get
        sources = np.repeat(np.arange(len(states)), [len(successors[state]) for state in states])
        targets = np.array([find(v, -1) for u in states for v in successors[u]], dtype=int)
        self.edges = np.column_stack([sources, targets])[targets >= 0]

    @classmethod
    def of(cls, survey: Survey, G: Graph | None = None) -> "Diagram":
        """All of ``G``, a part of the surveyed graph or the whole, in breadth-first order."""
        G = survey.graph if G is None else G
        reached = [state for state in survey.distances if state in G]
        cut_off = (state for state in G if state not in survey.distances)
        return cls(G, reached + sorted(cut_off, key=label) if len(reached) < len(G) else reached)

    def place(self, survey: Survey, layout: Layout) -> Array:
        if isinstance(layout, Mapping):
            for state in (state for state in self.states if state not in layout):
                raise ValueError(f"the layout has no position for {brief(state)}")
            return np.array([layout[state] for state in self.states], float).reshape(-1, 2)
        if layout not in ("board", "layers", "distance"):
            known = '"board", "layers", "distance" or a dict of positions'
            raise ValueError(f"layout is {known}, not {brief(layout)}")
        if not self.states:
            return np.zeros((0, 2))
        if layout == "board":
            return on_board(survey.puzzle, require_board(survey).offset, self.states)
        if layout == "distance":
            return by_distance(len(self.states), self.edges)
        beyond = max(survey.distances.values(), default=-2) + 2
        return in_layers(
            np.array([survey.distances.get(s, beyond) for s in self.states]), self.edges
        )


def on_board(puzzle: object, offset: float, states: Sequence[State]) -> Array:
    """A ring or a disc in each cell, in one order of memories so that like edges run parallel."""
    ranks: dict[object, int] = {}
    cells: defaultdict[Cell, list[tuple[int, int]]] = defaultdict(list)
    for number, state in enumerate(states):
        memory = state[2:] if isinstance(state, tuple) else None
        cells[cell_of(puzzle, state)].append((ranks.setdefault(memory, len(ranks)), number))
    points = np.zeros((len(states), 2))
    for (row, col), members in cells.items():
        points[[number for _, number in sorted(members)]] = _spots(len(members)) + np.array(
            [col, row]
        )
    return points + offset


@lru_cache(maxsize=256)
def _spots(count: int) -> Array:
    turns = np.arange(count)
    if count <= 24:
        spots = 0.33 * (count > 1) * np.exp(1j * (2 * pi * turns / count + 0.5))
    else:
        spots = 0.42 * np.sqrt((turns + 0.5) / count) * np.exp(1j * turns * _GOLDEN_ANGLE)
    return np.column_stack([spots.real, spots.imag])


def in_layers(layers: Array, edges: Array) -> Array:
    """Columns, each sorted by the mean height of its parents so that few edges cross."""
    heights = np.zeros(len(layers))
    forward = edges[layers[edges[:, 0]] < layers[edges[:, 1]]]
    parents = csr_array((np.ones(len(forward)), (forward[:, 1], forward[:, 0])), (len(layers),) * 2)
    counts = np.maximum(parents.sum(axis=1), 1)
    order = np.argsort(layers, kind="stable")
    for members in np.split(order, np.flatnonzero(np.diff(layers[order])) + 1):
        pull = parents[members] @ heights / counts[members]
        ranked = members[np.argsort(pull, kind="stable")]
        heights[ranked] = np.arange(len(members)) - (len(members) - 1) / 2
    return np.column_stack([layers, heights])
