"""Placing nodes about as far apart as they are in their graph, by least stress."""

from itertools import combinations
from math import isqrt

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.spatial.distance import cdist

from analysis.survey.numbering import links_among, moves_from
from graphs.common.containers import Array
from graphs.digraph.numbered import distinct_edges

_PIVOTS = 80
_TANGLED, _FEW_STATES, _SOURCES = 0.145, 100, 40
"""Hairballs such as pancakes have a stress of 0.15 or more, and Klotski or Hanoi 0.13 or less."""

_STRAINED, _MATTED, _EDGES_SAMPLED = 0.065, 0.15, 120
"""Two pieces on a board have a stress of only 0.07 to 0.11, but crossings of 0.19 or more. Rush
Hour has as many crossings, within clusters that stand well apart, at a stress below 0.05."""
_TRIAL_ROUNDS = 10
"""The best trial then gets four times as many."""
_MANY_STATES = 10_000
"""Past this, an edge is a pixel or two, and half the rounds give the same picture."""
MAX_EXACT = 400
"""Up to here every pair of states is weighed."""
_NEAREST = 0.5
"""A state that is nearer than this to a pivot counts as this near, above any rounding error."""
_BLOCK = 1_024
"""States moved at once: few enough for their distances to stay in the processor's cache."""


def by_distance(count: int, edges: Array, dim: int = 2, lengths: Array | None = None) -> Array:
    """Place nodes about as far apart as they are in the graph, the same on every run.

    The long axis is horizontal, and the first node on the left. The edges of a small graph may
    have ``lengths``.
    """
    if count == 1:
        return np.zeros((1, dim))
    links = _connected_links(count, edges)
    pivots, distances = _far_flung(links)
    axes = _projected(distances, dim + 1)
    # The main axes may fold two mirror halves onto each other, where a lesser one parts them.
    trials = [axes[:, chosen] for chosen in combinations(range(dim + 1), dim) if 0 in chosen]
    if count <= MAX_EXACT:
        if lengths is not None:
            links[edges[:, 0], edges[:, 1]] = links[edges[:, 1], edges[:, 0]] = lengths
        apart = dijkstra(links)
        trials = [_relaxed(points, apart) for points in trials]
        points = min(trials, key=lambda points: _stress(points, np.arange(count), apart))
    else:
        relax = _SparseStress(links, pivots, distances).relaxed
        rounds = _TRIAL_ROUNDS if count <= _MANY_STATES else _TRIAL_ROUNDS // 2
        trials = [relax(points, rounds) for points in trials]
        best = min(trials, key=lambda points: _stress(points, pivots, distances))
        points = _parted(relax(best, 4 * rounds))
    points -= points.mean(axis=0)
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    return np.asarray(points * np.where(points[0] > 0, -1, 1))


def is_tangled(points: Array, edges: Array, *, is_of_a_board: bool = False) -> bool:
    """Say whether a distance layout keeps the distances too badly to show anything.

    Pieces on a board make a mesh that keeps them well, and is still a mat if many edges cross.
    """
    if len(points) <= _FEW_STATES:
        return False
    sources = np.random.default_rng(0).choice(len(points), _SOURCES, replace=False)
    links = _connected_links(len(points), edges)
    distances = np.column_stack([moves_from(links, source) for source in sources])
    stress = _stress(points, sources, distances)
    if is_of_a_board and _STRAINED < stress <= _TANGLED:
        return _crossings(points, edges) > _MATTED
    return stress > _TANGLED


def _crossings(points: Array, edges: Array) -> float:
    """Estimate how many edges an edge crosses, over the square root of their number."""
    links = edges[edges[:, 0] != edges[:, 1]]
    links = distinct_edges(np.sort(links, axis=1), len(points))
    ends = (points @ (1, 1j))[links.T]
    some = ends[:, np.linspace(0, len(links) - 1, _EDGES_SAMPLED).astype(int)]

    def parts(line: Array, pair: Array) -> Array:
        sides = ((line[1] - line[0]).conj() * (pair - line[0])).imag
        return np.asarray(sides[0] * sides[1] < 0)

    counts = [(parts(one[:, None], ends) & parts(ends, one[:, None])).sum() for one in some.T]
    return float(np.mean(counts) / np.sqrt(len(links)))


def _stress(points: Array, pivots: Array, distances: Array) -> float:
    """Measure how badly the distances to the pivots are drawn, at the best scale."""
    sample = slice(None, None, len(points) // _BLOCK + 1)
    true = distances[sample]
    ratios = cdist(points[sample], points[pivots])[true > 0] / true[true > 0]
    return float(1 - ratios.mean() ** 2 / (ratios**2).mean())


def _connected_links(count: int, edges: Array) -> csr_array:
    """Link the states both ways, and separate parts in a grid, so that no distance is infinite."""
    edges = edges[edges[:, 0] != edges[:, 1]]
    links = links_among(count, edges)
    _, firsts = np.unique(connected_components(links, directed=False)[1], return_index=True)
    side, order = isqrt(len(firsts) - 1) + 1, np.arange(len(firsts))
    beside = order[:-1][(order[1:] % side) > 0]
    tails, heads = np.r_[beside, order[:-side]], np.r_[beside + 1, order[side:]]
    links = links + links_among(count, np.column_stack([firsts[tails], firsts[heads]]))
    return csr_array((links + links.T).astype(bool).astype(float))


def _far_flung(links: csr_array) -> tuple[Array, Array]:
    """Choose pivots, each as far as can be from those before, and measure the distances to each."""
    count = links.shape[0]
    pivots, columns, nearest = [], [], np.full(count, np.inf, np.float32)
    for _ in range(min(count, _PIVOTS)):
        pivots.append(int(nearest.argmax()))
        columns.append(moves_from(links, pivots[-1]))
        nearest = np.minimum(nearest, columns[-1])
    return np.array(pivots), np.column_stack(columns)


def _projected(distances: Array, count: int) -> Array:
    """Project the states on the main axes of their distances to the pivots: pivot MDS."""
    squares = distances.astype(float) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    strengths, axes = np.linalg.eigh(squares.T @ squares)
    main = np.arange(-1, -1 - count, -1) % len(strengths)
    points = squares @ axes[:, main] / np.maximum(strengths[main], 1e-9) ** 0.25
    points *= distances.max() / max(np.ptp(points), 1e-9)
    # States that are equally far from every pivot would hide each other.
    return np.asarray(points + np.random.default_rng(0).uniform(-0.15, 0.15, points.shape))


def _relaxed(points: Array, distances: Array) -> Array:
    """Even out the edges of a small graph, by stress majorization."""
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(80):
        apart = cdist(points, points)
        pulls = weights * distances / np.maximum(apart, 1e-9)
        points = inverse @ (pulls.sum(axis=1, keepdims=True) * points - pulls @ points)
    return points


class _SparseStress:
    """The stress of a large graph, counting only each node's neighbors and the pivots."""

    def __init__(self, links: csr_array, pivots: Array, distances: Array) -> None:
        self._pivots, self._weights = pivots, _pivot_weights(distances)
        self._pulls = self._weights * distances
        self._totals = self._weights.sum(axis=1) + links.sum(axis=1)
        self._tails, self._heads = links.nonzero()
        self._ones = np.ones(len(pivots), np.float32)

    def relaxed(self, points: Array, rounds: int) -> Array:
        axes = np.ascontiguousarray((points - points.mean(axis=0)).T, np.float32)
        for _ in range(rounds):
            axes = (self._votes(axes) / self._totals).astype(np.float32)
        return axes.T.astype(float)

    def _votes(self, axes: Array) -> Array:
        """Let each neighbor and pivot vote for the place at the right distance from itself."""
        tails, count = self._tails, axes.shape[1]
        heads = axes.take(self._heads, axis=1)
        steps = axes.take(tails, axis=1) - heads
        wanted = heads + steps / np.maximum(np.sqrt((steps * steps).sum(axis=0)), 1e-6)
        votes = np.array([np.bincount(tails, axis, count) for axis in wanted])
        ends = axes[:, self._pivots]
        votes += ends @ self._weights.T
        for first in range(0, count, _BLOCK):
            block = slice(first, first + _BLOCK)
            # This is most of a layout's time, so it works in place and by matrix products.
            shares = (-2 * axes[:, block]).T @ ends
            shares += (ends**2).sum(axis=0)
            shares += (axes[:, block] ** 2).sum(axis=0)[:, None]
            np.sqrt(np.maximum(shares, _NEAREST**2, out=shares), out=shares)
            np.divide(self._pulls[block], shares, out=shares)
            votes[:, block] += shares @ self._ones * axes[:, block] - ends @ shares.T
        return votes


def _parted(points: Array) -> Array:
    """Nudge apart the states that have the same neighbors, and so settle on one spot."""
    spots = np.round(points[:, :2] * 100) @ (1, 1j)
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
