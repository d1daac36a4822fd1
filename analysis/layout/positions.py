"""Where to draw each state: on its board, in layers, or by its distances in the graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil, pi, sqrt

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

from analysis.layout import LAYOUTS, Layout
from analysis.layout.coordinates import at_coordinates
from analysis.layout.sheets import Sheets, suits_sheets
from analysis.layout.stress import by_distance
from analysis.survey.aspects import By
from analysis.survey.survey import (
    Subject,
    Survey,
    board_of,
    numbered_graph,
    require_board,
    survey_of,
)
from graphs.common.aliases import Cell, State
from graphs.common.containers import Array
from graphs.common.wording import brief
from graphs.digraph.numbered import NumberedGraph
from graphs.display.lattice import Lattice
from graphs.model.look import Look
from graphs.model.moves import same_cost
from graphs.model.places import cell_of, is_one_piece, modes_of
from graphs.model.puzzle import Puzzle

_MAX_MODES = 20
"""With more, the edges between two cells no longer run parallel, and tangle."""
_LONGEST_ROW = 7
_GOLDEN_ANGLE = pi * (3 - sqrt(5))


def positions(
    G: Subject, layout: Layout | None = None, *, by: By | None = None, dim: int = 2
) -> dict[State, tuple[float, ...]]:
    """Place the states of a graph, for networkx's drawing functions.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    layout
        ``"board"`` puts each state in its cell, at about ``(col, -row)``. ``"sheets"`` does so on
        a slanted copy of the board for each value of ``by``. ``"layers"`` makes x the distance
        from the start. ``"distance"`` keeps states about as far apart as they are in the graph.
        ``"tree"`` is the tree of a breadth-first search, with the start at the top.
        ``"solutions"`` is the layers, with the states of the shortest solutions above the others.
        Two fields, by name or position, are x and y. By default, one piece gets sheets if it has
        one other field, which few moves change, and else the board if it has at most 20 states a
        cell. Anything else is placed by distance.
    by
        For sheets, a field of the states or a function of one. By default, the field that changes
        least.
    dim
        2, or 3 for the distance layout in space.

    Returns
    -------
    dict
        A ``pos``: the ``(x, y)`` or ``(x, y, z)`` of each state.

    Examples
    --------
    >>> doubling = graphs.from_successors(1, {1: [2, 3], 2: [4, 5]}, 5)
    >>> analysis.positions(doubling, "tree")
    {1: (1.25, 0.0), 2: (0.5, -1.0), 3: (2.0, -1.0), 4: (0.0, -2.0), 5: (1.0, -2.0)}
    """
    survey = survey_of(G)
    layout = layout_with(layout, by) or default_layout(survey, dim=dim)
    diagram = numbered_graph(survey)
    points = place(diagram, survey, layout, dim, by) * ((1, -1) if layout == "board" else 1)
    return dict(zip(diagram.states, map(tuple, points.tolist())))


def layout_with(layout: Layout | None, by: By | None) -> Layout | None:
    """Return the layout that was asked for, which is sheets if ``by`` is given."""
    if by is not None and layout not in (None, "sheets"):
        raise ValueError(f'by is for the layout "sheets", and not for {brief(layout)}')
    return layout if by is None else "sheets"


def default_layout(survey: Survey, *, dim: int = 2) -> Layout:
    """Return sheets or the board where a graph suits them, and otherwise the distance layout."""
    if survey.is_keyed or dim != 2:
        return "distance"
    if board_of(survey) is None or not is_one_piece(survey.puzzle, survey.start):
        return "distance"
    if suits_sheets(survey):
        return "sheets"
    modes = set(modes_of(survey.puzzle, list(survey.graph)))
    return "board" if len(modes) <= _MAX_MODES else "distance"


def place(
    diagram: NumberedGraph, survey: Survey, layout: Layout, dim: int = 2, by: By | None = None
) -> Array:
    """Return a point for each state. Positions that are given keep their own dimension."""
    if isinstance(layout, Mapping):
        for state in diagram.states:
            if state not in layout:
                raise ValueError(f"the layout has no position for {brief(state)}")
        points = np.array([layout[state] for state in diagram.states], float)
        return points if len(points) else np.zeros((0, dim))
    if isinstance(layout, tuple | list):
        if dim != 2:
            raise ValueError(f"two fields make a flat layout, so dim is 2, and not {dim}")
        return (
            at_coordinates(diagram.states, layout, _spots) if diagram.states else np.zeros((0, 2))
        )
    if layout not in LAYOUTS:
        known = ", ".join(f'"{name}"' for name in LAYOUTS)
        raise ValueError(
            f"layout is {known}, two fields or a dict of positions, not {brief(layout)}"
        )
    if dim != 2 and (dim, layout) != (3, "distance"):
        raise ValueError(f'dim is 2, or 3 for the layout "distance", not {dim} for "{layout}"')
    if not diagram.states:
        return np.zeros((0, dim))
    if layout == "board":
        return on_board(survey.puzzle, require_board(survey), diagram.states)
    if layout == "sheets":
        return on_sheets(survey.puzzle, Sheets(survey, diagram, by), diagram.states)
    if layout == "distance":
        return by_distance(len(diagram.states), diagram.edges, dim)
    if layout == "tree":
        return as_tree(len(diagram.states), search_tree(diagram, survey))
    beyond = max(survey.reached.values(), default=-2) + 2
    layers = np.array([survey.reached.get(state, beyond) for state in diagram.states], float)
    if layout == "layers":
        return in_layers(layers, diagram.edges)
    is_optimal = np.array([state in survey.optimal_moves for state in diagram.states])
    return _optimal_above(layers, diagram.edges, is_optimal)


def _optimal_above(layers: Array, edges: Array, is_optimal: Array) -> Array:
    """Place some states in layers, and the others in the same layers, below them."""
    points, floor = np.column_stack([layers, np.zeros(len(layers))]), None
    for is_chosen in filter(np.any, (is_optimal, ~is_optimal)):
        numbers = np.cumsum(is_chosen) - 1
        heights = in_layers(layers[is_chosen], numbers[edges[is_chosen[edges].all(axis=1)]])[:, 1]
        points[is_chosen, 1] = heights if floor is None else heights - heights.max() + floor - 2
        floor = heights.min()
    return points


def search_tree(diagram: NumberedGraph, survey: Survey) -> Array:
    """Keep the edge by which a search, nearest state first, settles each state."""
    starts, distances, parents = set(survey.starts), survey.reached, dict[int, int]()
    for tail, state in enumerate(diagram.states):
        if state not in distances:
            continue
        for _, after, cost in survey.moves(state):
            head = diagram.index.get(after, -1)
            if (
                head > tail
                and after not in starts
                and same_cost(distances[state] + cost, distances[after])
            ):
                parents.setdefault(head, tail)
    return np.array([(tail, head) for head, tail in parents.items()], int).reshape(-1, 2)


def as_snake(count: int, edges: Array) -> Array | None:
    """Fold a graph that is one long path into rows, which run to the right and back in turn."""
    if not _LONGEST_ROW < count <= len(edges) + 1 <= 3 * count:
        return None
    links: nx.Graph[int] = nx.Graph(edges[edges[:, 0] != edges[:, 1]].tolist())
    ends = sorted(node for node, degree in links.degree if degree != 2)
    if len(ends) != 2 or links.number_of_edges() != count - 1:
        return None
    order = list(nx.dfs_preorder_nodes(links, ends[0]))
    if len(order) != count or links.degree[ends[0]] != 1:
        return None
    across = ceil(sqrt(1.7 * count))
    rows, cols = np.divmod(np.argsort(order), across)
    return np.column_stack([np.where(rows % 2, across - 1 - cols, cols), -rows]).astype(float)


def as_tree(count: int, edges: Array) -> Array:
    """Place a forest with its leaves evenly spaced, and each parent above its children."""
    children: list[list[int]] = [[] for _ in range(count)]
    points = np.zeros((count, 2))
    for parent, child in edges.tolist():
        children[parent].append(child)
        points[child, 1] = points[parent, 1] - 1
    waiting, leaves = sorted(set(range(count)) - set(edges[:, 1].tolist()), reverse=True), 0
    while waiting:
        node = waiting.pop()
        waiting += reversed(children[node])
        if not children[node]:
            points[node, 0], leaves = leaves, leaves + 1
    for node in reversed(range(count)):  # a child always comes after its parent
        if children[node]:
            points[node, 0] = (points[children[node][0], 0] + points[children[node][-1], 0]) / 2
    return points


def on_board(puzzle: Puzzle | None, look: Look, states: Sequence[State]) -> Array:
    """Place states as a ring or a disc in each cell.

    The modes keep one order, so that like edges run parallel.
    """
    ranks: dict[object, int] = {}
    cells: defaultdict[Cell, list[tuple[int, int]]] = defaultdict(list)
    for number, (state, mode) in enumerate(zip(states, modes_of(puzzle, states))):
        cells[cell_of(puzzle, state)].append((ranks.setdefault(mode, len(ranks)), number))
    points = np.zeros((len(states), 2))
    lattice = Lattice(look)
    for (row, col), members in cells.items():
        center = lattice.at((row + look.offset, col + look.offset))
        points[[number for _, number in sorted(members)]] = _spots(len(members)) + center
    return points


def on_sheets(puzzle: Puzzle | None, sheets: Sheets, states: Sequence[State]) -> Array:
    points = np.zeros((len(states), 2))
    order = np.argsort(sheets.sheet_of, kind="stable")
    for numbers in np.split(order, np.flatnonzero(np.diff(sheets.sheet_of[order])) + 1):
        points[numbers] = on_board(puzzle, sheets.look, [states[k] for k in numbers.tolist()])
    return sheets.lifted(points, sheets.sheet_of)


@lru_cache(maxsize=256)
def _spots(count: int) -> Array:
    turns = np.arange(count)
    if count <= 24:
        spots = (0.33 if count > 1 else 0) * np.exp(1j * (2 * pi * turns / count + 0.5))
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
