"""Recognizing a graph whose shape has a name."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from analysis.survey.numbering import links_among
from graphs.common.containers import Array

_FEWEST_STATES = 4


def shape_of(count: int, edges: Array) -> str | None:
    """Name the shape of a connected graph, with directions and loops ignored."""
    if count < _FEWEST_STATES:
        return None
    arrows = links_among(count, edges[edges[:, 0] != edges[:, 1]])
    links = csr_array((arrows + arrows.T).astype(bool))
    degrees, pairs = np.diff(links.indptr), np.column_stack(links.nonzero())
    if links.nnz == 2 * (count - 1):
        return "a path" if degrees.max() == 2 else "a tree"
    if (degrees == 2).all():
        return "a cycle"
    if (degrees == degrees[0]).all() and count == 2 ** int(degrees[0]):
        return _hypercube(links, pairs)
    return _grid(links, pairs, np.flatnonzero(degrees == 2)) if degrees.max() <= 4 else None


def _is_lattice(points: Array, pairs: Array) -> bool:
    """Say whether no two nodes share a point, and every edge is one step along one axis."""
    steps = np.abs(points[pairs[:, 0]] - points[pairs[:, 1]]).sum(axis=1)
    return bool((steps == 1).all()) and len(np.unique(points, axis=0)) == len(points)


def _hypercube(links: csr_array, pairs: Array) -> str | None:
    """Give each node a bit for each neighbor of the first: whether it is nearer that one."""
    first, *others = shortest_path(links, unweighted=True, indices=[0, *links[[0]].indices])
    bits = np.transpose(others < first).astype(np.int8)
    name = "a cube" if len(others) == 3 else f"a hypercube of {len(others)} dimensions"
    return name if _is_lattice(bits, pairs) else None


def _grid(links: csr_array, pairs: Array, corners: Array) -> str | None:
    """Give each node a row and a column, by its distances to two corners that share a side."""
    if len(corners) != 4:
        return None
    apart = shortest_path(links, unweighted=True, indices=corners).astype(int)
    beside = 1 + apart[0, corners[1:]].argmin()
    side = apart[0, corners[beside]]
    along = (apart[0] - apart[beside] + side) // 2
    points = np.column_stack([along, apart[0] - along])
    rows, cols = points.max(axis=0) + 1
    is_full = len(points) == rows * cols and len(pairs) == 2 * (2 * rows * cols - rows - cols)
    return f"a grid of {rows} by {cols}" if is_full and _is_lattice(points, pairs) else None
