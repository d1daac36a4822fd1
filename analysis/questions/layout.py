"""Where to draw each state: on its board, in layers, or by its distances in the graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import isqrt, pi, sqrt
from typing import Literal, TypeAlias

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from analysis.questions.survey import Survey, board_of, require_board
from graphs.model.aliases import Cell, State
from graphs.model.graph import Array, Graph
from graphs.model.places import cell_of, is_one_piece
from graphs.model.puzzle import Puzzle
from graphs.model.states import label
from graphs.model.wording import brief

Layout: TypeAlias = Literal["board", "layers", "distance"] | Mapping[State, Sequence[float]]

_MAX_ON_BOARD = 5_000
_GOLDEN_ANGLE = pi * (3 - sqrt(5))

_PIVOTS = 80
_ROUNDS = 60
_MAX_EXACT = 400
"""Up to here every pair of states is weighed."""
_BLOCK = 2_048
"""States moved at once: few enough for their distances to stay in the processor's cache."""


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
    """Return the layout that suits a graph.

    One with a label on each state needs room around them.
    """
    if labeled or survey.is_keyed:
        return "distance"
    if board_of(survey) is None or not is_one_piece(survey.puzzle, survey.start):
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
        """Take all of ``G``, a part of the surveyed graph or the whole, in breadth-first order."""
        G = survey.graph if G is None else G
        reached = [state for state in survey.reached if state in G]
        cut_off = (state for state in G if state not in survey.reached)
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
        beyond = max(survey.reached.values(), default=-2) + 2
        layers = np.array([survey.reached.get(state, beyond) for state in self.states], float)
        return in_layers(layers, self.edges)


def on_board(puzzle: Puzzle | None, offset: float, states: Sequence[State]) -> Array:
    """Place states as a ring or a disc in each cell.

    The memories keep one order, so that like edges run parallel.
    """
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
    """Place states in columns, each sorted by its parents' mean height so that few edges cross."""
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


def by_distance(count: int, edges: Array) -> Array:
    """Place states about as far apart as they are in the graph, the same on every run.

    The long axis is horizontal, and the first state on the left.
    """
    if count == 1:
        return np.zeros((1, 2))
    links = _connected_links(count, edges)
    pivots, distances = _far_flung(links)
    points = _projected(distances)
    if count <= _MAX_EXACT:
        points = _relaxed(points, dijkstra(links, unweighted=True))
    else:
        points = _parted(_relaxed_sparsely(points, links, pivots, distances))
    points -= points.mean(axis=0)
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    return np.asarray(points * np.where(points[0] > 0, -1, 1))


def _connected_links(count: int, edges: Array) -> csr_array:
    """Link the states both ways, and separate parts in a grid, so that no distance is infinite."""
    edges = edges[edges[:, 0] != edges[:, 1]]
    links = csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), (count, count))
    _, firsts = np.unique(connected_components(links, directed=False)[1], return_index=True)
    side, order = isqrt(len(firsts) - 1) + 1, np.arange(len(firsts))
    beside = order[:-1][(order[1:] % side) > 0]
    tails, heads = np.r_[beside, order[:-side]], np.r_[beside + 1, order[side:]]
    links = links + csr_array((np.ones(len(tails)), (firsts[tails], firsts[heads])), (count, count))
    return csr_array((links + links.T).astype(bool).astype(float))


def _far_flung(links: csr_array) -> tuple[Array, Array]:
    """Choose pivots, each as far as can be from those before, and measure the distances to each."""
    count = links.shape[0]
    pivots, columns, nearest = [], [], np.full(count, np.inf, np.float32)
    for _ in range(min(count, _PIVOTS)):
        pivots.append(int(nearest.argmax()))
        columns.append(dijkstra(links, indices=pivots[-1:], unweighted=True)[0].astype(np.float32))
        nearest = np.minimum(nearest, columns[-1])
    return np.array(pivots), np.column_stack(columns)


def _projected(distances: Array) -> Array:
    """Project the states on the two main axes of their distances to the pivots: pivot MDS."""
    squares = distances.astype(float) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    strengths, axes = np.linalg.eigh(squares.T @ squares)
    points = squares @ axes[:, [-1, -2]] / np.maximum(strengths[[-1, -2]], 1e-9) ** 0.25
    points *= distances.max() / max(np.ptp(points), 1e-9)
    # States that are equally far from every pivot would hide each other.
    return np.asarray(points + np.random.default_rng(0).uniform(-0.15, 0.15, points.shape))


def _relaxed(points: Array, distances: Array) -> Array:
    """Even out the edges of a small graph, by stress majorization."""
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(80):
        apart = np.hypot(*(axis[:, None] - axis for axis in points.T))
        pulls = weights * distances / np.maximum(apart, 1e-9)
        points = inverse @ (pulls.sum(axis=1, keepdims=True) * points - pulls @ points)
    return points


def _relaxed_sparsely(points: Array, links: csr_array, pivots: Array, distances: Array) -> Array:
    weights = _pivot_weights(distances)
    pulls, totals = weights * distances, weights.sum(axis=1) + links.sum(axis=1)
    tails, heads = links.nonzero()
    x, y = points.T.astype(np.float32)
    for _ in range(_ROUNDS):
        # Each neighbor and pivot votes for the place at the right distance from itself.
        dx, dy = x[tails] - x[heads], y[tails] - y[heads]
        apart = np.maximum(np.sqrt(dx * dx + dy * dy), 1e-6)
        votes_x = np.bincount(tails, x[heads] + dx / apart, len(x))
        votes_y = np.bincount(tails, y[heads] + dy / apart, len(x))
        ends = np.column_stack([x[pivots], y[pivots]])
        for first in range(0, len(x), _BLOCK):
            block = slice(first, first + _BLOCK)
            dx, dy = x[block, None] - ends[:, 0], y[block, None] - ends[:, 1]
            shares = pulls[block] / np.maximum(np.sqrt(dx * dx + dy * dy), 1e-6)
            anchors, outward = (weights[block] - shares) @ ends, shares.sum(axis=1)
            votes_x[block] += anchors[:, 0] + outward * x[block]
            votes_y[block] += anchors[:, 1] + outward * y[block]
        x, y = (votes_x / totals).astype(np.float32), (votes_y / totals).astype(np.float32)
    return np.column_stack([x, y]).astype(float)


def _parted(points: Array) -> Array:
    """Nudge apart the states that have the same neighbors, and so settle on one spot."""
    spots = np.round(points * 100) @ (1, 1j)
    _, spot_of, counts = np.unique(spots, return_inverse=True, return_counts=True)
    nudges = np.random.default_rng(0).uniform(-0.3, 0.3, points.shape)
    return np.asarray(points + nudges * (counts[spot_of, None] > 1))


def _pivot_weights(distances: Array) -> Array:
    """Weigh each pivot by the states of its region that are nearer to it than half the way."""
    regions, weights = distances.argmin(axis=1), np.zeros_like(distances)
    for pivot, column in enumerate(distances.T):
        members = np.sort(column[regions == pivot]).searchsorted(column / 2, side="right")
        weights[:, pivot] = np.where(column > 1, members / np.maximum(column, 1) ** 2, 0)
    return weights
