"""A layout in which states are about as far apart as they are in the graph.

It is sparse stress majorization (Ortmann, Klimenta and Brandes): each state keeps its distance from
its neighbors and from a few far-flung pivots, each of which stands for the states around it.
"""

from math import isqrt

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from graphs.model.graph import Array

_PIVOTS = 80
_ROUNDS = 60
_MAX_EXACT = 400
"""Up to here every pair of states is weighed."""
_BLOCK = 2_048
"""States moved at once: few enough for their distances to stay in the processor's cache."""


def by_distance(count: int, edges: Array) -> Array:
    """The same on every run. The long axis is horizontal, and the first state on the left."""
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
    """Both ways. Separate parts are linked in a grid, or their distances would be infinite."""
    edges = edges[edges[:, 0] != edges[:, 1]]
    links = csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), (count, count))
    _, firsts = np.unique(connected_components(links, directed=False)[1], return_index=True)
    side, order = isqrt(len(firsts) - 1) + 1, np.arange(len(firsts))
    beside = order[:-1][(order[1:] % side) > 0]
    tails, heads = np.r_[beside, order[:-side]], np.r_[beside + 1, order[side:]]
    links = links + csr_array((np.ones(len(tails)), (firsts[tails], firsts[heads])), (count, count))
    return csr_array((links + links.T).astype(bool).astype(float))


def _far_flung(links: csr_array) -> tuple[Array, Array]:
    """Pivots, each as far as can be from those before, and every state's distance to each."""
    count = links.shape[0]
    pivots, columns, nearest = [], [], np.full(count, np.inf, np.float32)
    for _ in range(min(count, _PIVOTS)):
        pivots.append(int(nearest.argmax()))
        columns.append(dijkstra(links, indices=pivots[-1:], unweighted=True)[0].astype(np.float32))
        nearest = np.minimum(nearest, columns[-1])
    return np.array(pivots), np.column_stack(columns)


def _projected(distances: Array) -> Array:
    """Pivot MDS: the two main axes of the distances to the pivots."""
    squares = distances.astype(float) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    strengths, axes = np.linalg.eigh(squares.T @ squares)
    points = squares @ axes[:, [-1, -2]] / np.maximum(strengths[[-1, -2]], 1e-9) ** 0.25
    points *= distances.max() / max(np.ptp(points), 1e-9)
    # States that are equally far from every pivot would hide each other.
    return np.asarray(points + np.random.default_rng(0).uniform(-0.15, 0.15, points.shape))


def _relaxed(points: Array, distances: Array) -> Array:
    """Stress majorization, which evens out the edges of a small graph."""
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
    """States with the same neighbors settle on one spot, where they would hide each other."""
    spots = np.round(points * 100) @ (1, 1j)
    _, spot_of, counts = np.unique(spots, return_inverse=True, return_counts=True)
    nudges = np.random.default_rng(0).uniform(-0.3, 0.3, points.shape)
    return np.asarray(points + nudges * (counts[spot_of, None] > 1))


def _pivot_weights(distances: Array) -> Array:
    """A pivot stands for the states of its region that are nearer to it than half the way."""
    regions, weights = distances.argmin(axis=1), np.zeros_like(distances)
    for pivot, column in enumerate(distances.T):
        members = np.sort(column[regions == pivot]).searchsorted(column / 2, side="right")
        weights[:, pivot] = np.where(column > 1, members / np.maximum(column, 1) ** 2, 0)
    return weights
