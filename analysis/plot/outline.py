"""The outline as a map: rooms by size, the route through them, and the board at each door."""

from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import cdist

from analysis.layout.stress import by_distance
from analysis.plot.common.figures import GOAL, START, Fig, Style
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Cmap, Legend
from analysis.plot.common.marks import arrowheads, cell_text, merged_edges
from analysis.plot.on_board.frames import (
    FIGURE_WIDTH,
    Strip,
    figure_with_strip,
    frames_of_moves,
    spaced_out,
)
from analysis.structure.outline import Rooms
from analysis.survey.aspects import NOTHING, By
from analysis.survey.measures import measured
from analysis.survey.numbering import codes_of, links_among
from analysis.survey.phrases import outcome, scope_note
from analysis.survey.survey import Subject, board_of, real_survey
from graphs.common.containers import Array
from graphs.common.wording import counted, listed
from graphs.digraph.numbered import distinct_edges
from graphs.display.naming import titled
from graphs.display.theme import DEAD, FAINT, INK, ROUTE, ink_on

_MOST_ROOMS = 90
_MOST_DOORS = 0.25
"""The share of a graph's edges that can be doors, if its rooms are to mean anything."""
_LONGEST_ROUTE = 300
_MOST_FRAMES = 24
_SMALLEST, _USUAL, _LARGEST = 0.45, 0.65, 1.7
"""Radii of rooms. The smallest still holds a number."""
_GAP = 0.45
_BENDS = np.array([0, 0.08, -0.08, 0.16, -0.16, 0.25, -0.25, 0.35, -0.35])
_CUT: Style = {"color": DEAD, "lw": 7, "alpha": 0.55}


def outline(
    G: Subject,
    by: By | None = None,
    *,
    title: str | None = None,
    legend: bool = True,
    cmap: Cmap = None,
    vmin: float | None = None,
    vmax: float | None = None,
    colorbar: bool = True,
    fig: Fig | None = None,
) -> Fig:
    """Draw a map of the rooms that matter, and the board at each door of a shortest solution.

    Cul-de-sacs and lost rooms are left out. So are the rooms farthest from the route, past 90.
    If over a quarter of the moves would be doors, only a move that cannot be undone is one.

    Parameters
    ----------
    G
        A whole state graph, a puzzle or a ``Survey``.
    by
        What the states of a room agree on, as in ``analysis.outline``.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.
    cmap, vmin, vmax, colorbar
        The colors of the quantity and its limits, as in matplotlib; and False for no color bar.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.

    Examples
    --------
    >>> cube = graphs.TravelingCube.examples()[0]
    >>> fig = plot.outline(cube)
    """
    survey, key = real_survey(G), Legend(legend, cmap, vmin, vmax, colorbar)
    rooms = Rooms(survey, by)
    # Where most moves are doors, any map of a part would show walls that are not there.
    is_open = len(rooms.crossings) > _MOST_DOORS * rooms.edge_count
    if is_open and by is None:
        rooms = Rooms(survey, NOTHING)
    if len(rooms.route) > _LONGEST_ROUTE:
        raise ValueError(
            f"going by {rooms.aspect.name}, a solution crosses {len(rooms.route):,} rooms, and a "
            f"map holds {_LONGEST_ROUTE}: pass a `by` that changes less often"
        )
    links = distinct_edges(rooms.room_of[rooms.crossings], rooms.count)
    shown, left_out = _rooms_to_show(rooms, links)
    place_of = np.full(rooms.count, -1)
    place_of[shown] = np.arange(len(shown))
    links = _among(place_of, links)
    route = place_of[np.array([room for room, _ in rooms.route], int)]

    sizes = np.bincount(rooms.room_of, minlength=rooms.count)[shown]
    radii = np.sqrt(sizes)
    radii = np.maximum(radii * min(_LARGEST / radii.max(), _USUAL / radii.mean()), _SMALLEST)
    points = _placed(radii, links)
    low, high = (points - radii[:, None]).min(axis=0) - 1, (points + radii[:, None]).max(axis=0) + 1
    width, height = np.maximum(high - low, (14, 0))
    fig, ax = figure_with_strip(
        fig, min(9.5 * height / width, 7, 0.55 * height), _doors(rooms), key
    )
    middle = (low[0] + high[0]) / 2
    ax.set(xlim=(middle - width / 2, middle + width / 2), ylim=(low[1], high[1]), aspect="equal")
    ax.set_axis_off()

    _draw_links(ax, points, radii, links, key)
    cut = np.unique(_among(place_of, rooms.room_of[rooms.narrowest]), axis=0)
    if len(cut):
        _stroke(ax, _curves(points, radii, cut), zorder=1.5, gid="bottleneck", **_CUT)
        doors = sum(map(len, rooms.doors(rooms.narrowest)))
        which = "one door" if doors == 1 else f"any of {doors:,} doors"
        key.mark(f"the bottleneck: {which}", solid_capstyle="butt", **_CUT)
    if len(route) > 1:
        way = _curves(points, radii, np.column_stack([route[:-1], route[1:]]))
        _stroke(ax, way, color=ROUTE, lw=2.2, zorder=2.5, gid="solution")
        arrowheads(ax, way[:, 11], way[:, 13], 9, color=ROUTE, zorder=2.5)
        key.mark("a solution, with its rooms numbered", color=ROUTE, lw=2)
    _draw_rooms(ax, rooms, shown, points, radii, key)

    heading = f"{counted(len(rooms.states), 'state')} in {counted(rooms.count, 'room')}"
    note = f"A door is a move that {rooms.aspect.verb} {rooms.aspect.name}"
    if rooms.count == 1 and by is None:
        note = "There are no doors: no state is left for good, and no part of one seldom changes"
    elif rooms.aspect is NOTHING:
        note = "No part of a state seldom changes, so a door is a move that cannot be undone"
    elif _has_one_way_doors(rooms):
        note += ", or that cannot be undone without doing so"
    note += f". Not drawn: {listed(left_out)}." if left_out else "."
    finish(
        fig,
        key,
        title,
        titled(survey.puzzle, f"{heading}, {outcome(survey)}{scope_note(survey)}"),
        note,
    )
    return fig


def _has_one_way_doors(rooms: Rooms) -> bool:
    tails, heads = codes_of(rooms.values)[rooms.crossings].T
    return bool(np.any(tails == heads))


def _among(place_of: Array, links: Array) -> Array:
    """Keep the links between rooms that are shown, as pairs of their places."""
    places = place_of[links]
    return np.asarray(places[(places >= 0).all(axis=1)])


def _rooms_to_show(rooms: Rooms, links: Array) -> tuple[Array, list[str]]:
    """Choose the rooms to draw, and count in words those that are left out."""
    if not rooms.count:
        raise ValueError("the graph has no start, so there are no rooms to draw")
    survey, matrix = rooms.survey, links_among(rooms.count, links)
    route = [room for room, _ in rooms.route]
    is_kept, left_out = np.ones(rooms.count, bool), {}
    if route:
        to_goal = dijkstra(matrix.T, indices=rooms.rooms_of(survey.goals), min_only=True)
        is_kept = np.isfinite(to_goal)
        left_out["lost room"] = rooms.count - int(is_kept.sum())
        ends = [*route, *rooms.rooms_of([*survey.starts, *survey.goals])]
        is_through = _without_cul_de_sacs(matrix, is_kept, ends)
        left_out["cul-de-sac"] = int(is_kept.sum() - is_through.sum())
        is_kept = is_through
    cut = rooms.room_of[rooms.narrowest].ravel()
    apart = dijkstra(matrix, directed=False, indices=route or [0], min_only=True)
    apart[cut] = np.minimum(apart[cut], 1)
    ranked = np.argsort(apart, kind="stable")
    shown = np.sort(ranked[is_kept[ranked]][: max(_MOST_ROOMS, len(route) + _MOST_ROOMS // 3)])
    left_out["farther room"] = int(is_kept.sum()) - len(shown)
    return shown, [counted(number, noun) for noun, number in left_out.items() if number]


def _without_cul_de_sacs(matrix: csr_array, is_kept: Array, spared: list[int]) -> Array:
    """Drop each room that has only one neighbor, again and again."""
    neighbors, is_kept = csr_array((matrix + matrix.T).astype(bool).astype(int)), is_kept.copy()
    degrees = neighbors @ is_kept.astype(int)
    degrees[spared] = len(is_kept) + 2
    ends = np.flatnonzero(is_kept & (degrees <= 1)).tolist()
    for room in ends:
        is_kept[room] = False
        for other in neighbors.indices[neighbors.indptr[room] : neighbors.indptr[room + 1]]:
            degrees[other] -= 1
            if degrees[other] == 1 and is_kept[other]:
                ends.append(other)
    return is_kept


def _placed(radii: Array, links: Array) -> Array:
    """Place discs near their neighbors, so that none overlaps another."""
    points = by_distance(len(radii), links, lengths=radii[links].sum(axis=1) + 1.4)
    needed = radii[:, None] + radii + _GAP
    np.fill_diagonal(needed, 0)
    points += np.random.default_rng(0).uniform(-0.05, 0.05, points.shape)
    for _ in range(60):
        offsets, apart = points[:, None] - points, np.maximum(cdist(points, points), 1e-9)
        overlaps = np.maximum(1.05 * needed - apart, 0)
        points += ((overlaps / apart)[..., None] * offsets).sum(axis=1) / 2
    return np.asarray(points * max(1, (needed / np.maximum(cdist(points, points), 1e-9)).max()))


def _curves(points: Array, radii: Array, links: Array) -> Array:
    """Return points along each link, which bends as much as it must to pass the other discs."""
    along = np.linspace(0, 1, 25)
    discs, curves = points @ (1, 1j), np.zeros((len(links), len(along)), complex)
    for number, link in enumerate(links):
        low, high = np.sort(link)  # so that a link and its reverse bend alike
        way = discs[high] - discs[low]
        tail = discs[low] + way / abs(way) * radii[low]
        way -= way / abs(way) * (radii[low] + radii[high])
        options = tail + way * (along + 4j * along * (1 - along) * _BENDS[:, None])
        depths = np.maximum(radii + _GAP / 2 - np.abs(options[..., None] - discs), 0)
        depths[..., link] = 0
        best = options[(depths.sum(axis=(1, 2)) + np.abs(_BENDS)).argmin()]
        curves[number] = best if link[0] == low else best[::-1]
    return np.stack([curves.real, curves.imag], axis=2)


def _stroke(ax: Axes, curves: Array, **style: Any) -> None:
    gaps = np.full((len(curves), 1, 2), np.nan)
    ax.plot(*np.hstack([curves, gaps]).reshape(-1, 2).T, solid_capstyle="round", **style)


def _draw_links(ax: Axes, points: Array, radii: Array, links: Array, legend: Legend) -> None:
    links, is_one_way = merged_edges(links)
    curves = _curves(points, radii, links)
    _stroke(ax, curves, color=FAINT, lw=0.8, zorder=2, gid="edges")
    arrowheads(ax, curves[is_one_way, 11], curves[is_one_way, 13], 6, color=FAINT, zorder=2)
    if not is_one_way.all():
        legend.mark("doors both ways", color=FAINT, lw=1)
    if is_one_way.any():
        legend.mark("doors one way", color=FAINT, lw=1, marker=">", ms=4)


def _draw_rooms(
    ax: Axes, rooms: Rooms, shown: Array, points: Array, radii: Array, legend: Legend
) -> None:
    survey = rooms.survey
    _, firsts = np.unique(rooms.room_of, return_index=True)
    distances = [survey.reached[rooms.states[first]] for first in firsts[shown]]
    colors = legend.colors_for(ax, distances, f"{measured(survey, 'distance')[0]} to the room")
    discs = EllipseCollection(
        2 * radii, 2 * radii, 0, units="xy", offsets=points, offset_transform=ax.transData,
        fc=colors, ec=INK, lw=0.6, zorder=3, gid="rooms",
    )  # fmt: skip
    ax.add_collection(discs, autolim=False)
    legend.mark("room, larger for more states", marker="o", ls="none", mfc="none", mec=FAINT, ms=10)
    visits = defaultdict(list)
    for number, (room, _) in enumerate(rooms.route, 1):
        visits[int(np.searchsorted(shown, room))].append(str(number))
    for place, numbers in visits.items():
        height, ink = min(0.9, 1.2 * radii[place]), ink_on(colors[place])
        cell_text(ax, points[place], ",".join(numbers), height, ink, gid="number")
    for name, states, style, size, side in (
        ("start", survey.starts, START, 7, -1),
        ("holds a goal", survey.goals, GOAL, 13, 1),
    ):
        if (chosen := np.isin(shown, rooms.rooms_of(states))).any():
            spots = points[chosen] + (0.7 * radii[chosen, None] + 0.08) * (side, 1)
            ax.plot(*spots.T, ms=size, zorder=7, gid=name, **style)
            legend.mark(name, **style)


def _doors(rooms: Rooms) -> Strip | None:
    """Make a frame for each door on the route, or for some if they are many."""
    survey, play = rooms.survey, rooms.survey.solution
    if play is None or len(rooms.route) < 2:
        return None
    captions = {}
    for number in spaced_out(range(1, len(rooms.route)), _MOST_FRAMES - 1):
        _, made = rooms.route[number]
        captions[made - 1] = f"room {number} to {number + 1}\nmove {made}"
    look = board_of(survey)
    frames = frames_of_moves(survey.puzzle, look, play, captions, "solved")
    return Strip(survey.puzzle, look, frames, most_across=8, widest=FIGURE_WIDTH - 0.4)
