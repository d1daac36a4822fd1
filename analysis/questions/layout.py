"""Where to draw each state."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import pi, sqrt
from typing import Literal, TypeAlias

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from analysis.questions.alterations import board_of, require_board
from analysis.questions.survey import Survey
from graphs.model.aliases import Cell, State
from graphs.model.graph import Array, Graph
from graphs.model.places import cell_of, is_located
from graphs.model.states import label
from graphs.model.wording import brief

Layout: TypeAlias = Literal["board", "layers", "distance"]

_MAX_ON_BOARD = 5_000
_PIVOTS = 24
_MAX_RELAXED = 400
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
        graph. The default is the board where states have a cell (layers past 5,000 states), and
        otherwise distance.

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


def default_layout(survey: Survey, *, labeled: bool = False, beside_board: bool = False) -> Layout:
    """The layout that suits a graph, given whether it is ``labeled`` or ``beside_board``."""
    if labeled or not is_located(survey.start):
        return "distance"
    if beside_board:
        return "layers"
    if board_of(survey) is None:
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
        if layout not in ("board", "layers", "distance"):
            raise ValueError(f'layout is "board", "layers" or "distance", not {brief(layout)}')
        if not self.states:
            return np.zeros((0, 2))
        if layout == "board":
            return _on_board(survey.puzzle, require_board(survey).offset, self.states)
        if layout == "distance":
            return _by_distance(len(self.states), self.edges)
        beyond = max(survey.distances.values(), default=-2) + 2
        return in_layers(
            np.array([survey.distances.get(s, beyond) for s in self.states]), self.edges
        )


def _on_board(puzzle: object, offset: float, states: Sequence[State]) -> Array:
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


def _by_distance(count: int, edges: Array) -> Array:
    """Pivot MDS: project the distances to a few far-flung states onto their two main axes."""
    links = csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), (count, count))
    # Chain the pieces of an edited graph together, or their distances would be infinite.
    _, firsts = np.unique(connected_components(links, directed=False)[1], return_index=True)
    links = links + csr_array((np.ones(len(firsts) - 1), (firsts[:-1], firsts[1:])), (count, count))
    links = (links + links.T).tocsr()

    columns, nearest = [], np.full(count, np.inf)
    for _ in range(min(count, _PIVOTS)):
        columns.append(dijkstra(links, indices=[int(nearest.argmax())], unweighted=True)[0])
        nearest = np.minimum(nearest, columns[-1])
    squares = np.column_stack(columns) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    strengths, axes = np.linalg.eigh(squares.T @ squares)
    points = np.zeros((count, 2))
    for axis in range(min(2, count - 1)):
        points[:, axis] = squares @ axes[:, -1 - axis] / max(strengths[-1 - axis], 1e-9) ** 0.25
    points *= np.max(columns) / max(np.ptp(points), 1e-9)
    # States that are equally far from every pivot would hide each other.
    points += np.random.default_rng(0).uniform(-0.15, 0.15, points.shape)
    return (
        _relaxed(points, dijkstra(links, unweighted=True)) if 1 < count <= _MAX_RELAXED else points
    )


def _relaxed(points: Array, distances: Array) -> Array:
    """Stress majorization, which evens out the edges of a small graph."""
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(80):
        apart = np.hypot(*(axis[:, None] - axis for axis in points.T))
        pulls = weights * distances / np.maximum(apart, 1e-9)
        points = inverse @ (pulls.sum(axis=1, keepdims=True) * points - pulls @ points)
    return points
