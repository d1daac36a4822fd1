"""The node-link picture of the states, with its labels and its small boards."""

from collections.abc import Iterable
from itertools import pairwise
from textwrap import fill
from typing import Any, Literal, cast

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from analysis.plot.boards import BoardView
from analysis.plot.canvas import (
    GOAL,
    START,
    Legend,
    Style,
    add_title,
    board_inches,
    colors_for,
    fit_to_points,
    layered_axes,
    new_axes,
    new_figure,
    quiet_color,
    text_color,
)
from analysis.plot.insets import MAX_INSETS, Insets
from analysis.plot.marks import DENSE, Callouts, arrowheads, draw_edges, lines
from analysis.questions.layout import Diagram, Layout, default_layout
from analysis.questions.parts import own_state
from analysis.questions.phrases import answer_in_words, scope_note
from analysis.questions.routes import optimal_subgraph
from analysis.questions.survey import Measure, Subject, Survey, measured, require_board, survey_of
from graphs.display.theme import DEAD, FAINT, ROUTE, STAR
from graphs.model.aliases import State
from graphs.model.graph import Array, Graph
from graphs.model.naming import state_in_words
from graphs.model.places import look_in
from graphs.model.protocols import name_of
from graphs.model.states import fields, label
from graphs.model.wording import counted
from graphs.search.graph_attributes import each_move, move_of

_MAX_LABELED = 30
_WAYPOINTS = 6

_MAX_MARKED = 12
"""More goals than this are a region, and not a star each."""

_MAX_NAMED = 45
"""With more edges than this, only a solution's moves are named."""
_MAX_CROSSED = 40
"""More dead states than this are a quiet gray, and not a cross each."""


def state_graph(
    G: Subject,
    layout: Layout | None = None,
    *,
    color: Measure | None = None,
    thumbnails: bool | Iterable[State] = False,
    around: State = None,
    radius: int = 2,
    optimal: bool = False,
    dim: int = 2,
    ax: Axes | None = None,
) -> Axes:
    """Draw every state and edge, with a solution, the goals and the dead states marked.

    Up to 30 states are labeled, and their moves too.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    layout
        ``"board"``, ``"layers"`` or ``"distance"``, as in ``positions``; or a ``pos`` dict.
    color
        A field of the states; one of ``"distance"``, ``"distance_to_goal"``, ``"slack"`` and
        ``"out_degree"``; a dict by state; or a function of one. By default, the distance of the
        states that can win.
    thumbnails
        The states beside which to draw the board. ``True`` is all of up to 60, and otherwise a few
        along a solution.
    around, radius
        Draw only what lies within ``radius`` moves after a state, and the states just before it.
    optimal
        Draw only the optimal solutions.
    dim
        3 draws the distance layout on 3-D axes, with no labels or thumbnails. So does a ``pos``
        with three coordinates, or an ``ax`` that is 3-D.
    ax
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.
    """
    survey, legend = survey_of(G), Legend()
    G = survey.graph
    part, title = (
        (optimal_subgraph(survey), "Optimal solutions") if optimal else (G, name_of(survey.puzzle))
    )
    if around is not None:
        around = own_state(G, around)
        near = [*nx.single_source_shortest_path_length(G, around, radius), *G.pred[around]]
        part, title = part.subgraph(near), f"Around {state_in_words(survey.puzzle, around)}"
    diagram, path = Diagram.of(survey, part), survey.path
    pictured = _pictured(survey, diagram, thumbnails, path)
    is_small = len(diagram.states) <= _MAX_LABELED
    dim = 3 if ax is not None and ax.name == "3d" else dim
    layout = layout or default_layout(survey, labeled=is_small or bool(pictured), dim=dim)
    points = diagram.place(survey, layout, dim)
    is_flat = points.shape[1] == 2
    if pictured and not is_flat:
        raise ValueError("thumbnails need a flat picture, with dim=2")
    is_own_figure = ax is None
    ax, size = _stage(
        ax, survey, layout, points, legend, 0.14 if is_small and not pictured else 0.03
    )

    insets, marks = None, points
    if pictured:
        insets = Insets(ax, require_board(survey), points, [diagram.index[s] for s in pictured])
        points, marks = insets.nodes, insets.marks
        if is_own_figure and ax.get_aspect() == 1:  # the boards have changed the picture's shape
            cast(Figure, ax.figure).set_size_inches(11, min(9.6 * ax.get_data_ratio(), 10) + 1.5)
    colors = _draw_states(ax, survey, diagram, points, size, color, legend)
    draw_edges(
        ax, points, diagram.edges, legend, colors=colors, boldness=0.4 if layout == "board" else 1
    )
    steps = [[diagram.index[s] for s in step] for step in pairwise(path) if part.has_edge(*step)]
    if steps:
        tails, heads = points[np.array(steps).T]
        level = 2.5 if is_small else 4
        if insets and insets.are_nodes:
            (tails, heads), level = insets.between_boards(tails, heads), 6.5
        width = 1.8 if size > 2 else 1.3
        lines(ax, tails, heads, color=ROUTE, lw=width, zorder=level, gid="solution")
        if len(steps) <= 40:
            arrowheads(ax, tails, heads, 9 if is_small else 7, color=ROUTE, zorder=max(level, 4))
        legend.mark(
            f"a {'cheapest' if survey.has_costs else 'shortest'} solution", color=ROUTE, lw=2
        )
    _mark_states(ax, survey, diagram, marks, size, around, legend)
    if insets:
        insets.draw(survey.puzzle, diagram.states, colors, legend)
    elif is_small and is_flat:
        _label_states(ax, G, diagram, points, path)
        names = list(fields(survey.start))
        if len(names) > 1 and "0" not in names:
            legend.mark(f"labels: {', '.join(names)}", ls="none")
    counts = f"{counted(len(diagram.states), 'state')}, {counted(len(diagram.edges), 'edge')}"
    note = scope_note(survey).strip() if path else answer_in_words(survey)
    add_title(ax, f"{'State graph' if title == 'Puzzle' else title}: {counts}", note)
    legend.draw(ax, drop=32 if layout == "layers" else 8)
    return ax


def _pictured(
    survey: Survey, diagram: Diagram, thumbnails: bool | Iterable[State], path: list[State]
) -> list[State]:
    if thumbnails is False:
        return []
    require_board(survey)
    if thumbnails is not True:
        states = [own_state(survey.graph, state) for state in thumbnails]
    elif len(diagram.states) <= MAX_INSETS:
        states = list(diagram.states)
    else:
        way = path or survey.starts
        states = [way[k * (len(way) - 1) // (_WAYPOINTS - 1)] for k in range(_WAYPOINTS) if way]
    return [state for state in dict.fromkeys(states) if state in diagram.index]


def _stage(
    ax: Axes | None, survey: Survey, layout: Layout, points: Array, legend: Legend, margin: float
) -> tuple[Axes, float]:
    """Set up the Axes for a layout. Also return a diameter for nodes, in points."""
    size = float(np.clip(110 / max(len(points), 1) ** 0.5, 0.4, 10))
    if points.shape[1] == 3:
        return _axes_in_space(ax, points), size
    if layout == "board":
        look = require_board(survey)
        width, height = board_inches(look.shape, 7.5, largest_cell=1.4)
        if ax is None:
            # A compressed layout would squash the color bar to the height of a flat board.
            engine: Literal["constrained", "compressed"] = (
                "constrained" if height < 2 else "compressed"
            )
            ax = new_figure(max(width + 1.6, 6), max(height, 2) + 1.7, engine).add_subplot()
        view = BoardView(ax, look_in(survey.puzzle, look, survey.starts), legend)
        view.tiles(covered=True, plain=True)
        if not survey.goals:
            view.goals(look.goals, "goal cell, not won here", hollow=True)
        view.frame()
        return ax, min(size, max(view.cell_points / 8, 0.9))
    if layout == "layers":
        ax = new_axes(ax, 10, 6.5)
        ax.update_datalim(points)
        ax.margins(max(margin, 0.03))
        ax.autoscale_view()
        layered_axes(ax, measured(survey, "distance")[0])
        return ax, size
    width, height = (np.ptp(points, axis=0) if len(points) else np.zeros(2)) + 1e-9
    tallness = float(
        np.clip((height + 2 * margin * width) / (width + 2 * margin * width), 0.4, 1.1)
    )
    inches = 10 if len(points) > _MAX_LABELED else 8
    ax = new_figure(inches, (inches - 1) * tallness + 1.4).add_subplot() if ax is None else ax
    fit_to_points(ax, points, margin)
    return ax, size


def _axes_in_space(ax: Axes | None, points: Array) -> Axes:
    space: Any = ax or new_figure(10, 7).add_subplot(projection="3d", elev=48, azim=-72)
    if space.name != "3d":
        raise ValueError('a picture in space needs an ax made with projection="3d"')
    low, high = (points.min(axis=0), points.max(axis=0)) if len(points) else np.zeros((2, 3))
    half = np.maximum(high - low, 0.2 * max((high - low).max(), 1e-9)) / 2
    x, y, z = np.transpose([(low + high) / 2 - half, (low + high) / 2 + half])
    space.set(xlim=x, ylim=y, zlim=z, xticks=[], yticks=[], zticks=[])
    space.set_box_aspect(half, zoom=1.12)
    for axis in (space.xaxis, space.yaxis, space.zaxis):
        axis.line.set_color(quiet_color())
    space.computed_zorder = False
    return cast(Axes, space)


def _draw_states(
    ax: Axes,
    survey: Survey,
    diagram: Diagram,
    points: Array,
    size: float,
    color: Measure | None,
    legend: Legend,
) -> Array:
    """Return each state's color."""
    states, dead = diagram.states, set(survey.dead_states)
    caption, value_of = measured(survey, "distance" if color is None else color)
    # By default the dead are left gray, unless they are all that there is to see.
    is_gray = color is None and bool(survey.live_states)
    values = [None if is_gray and state in dead else value_of(state) for state in states]
    colors = colors_for(ax, values, caption, legend)
    has_value = np.array([value is not None for value in values], bool)
    is_dead = np.array([state in dead for state in states], bool)
    is_dense = len(states) >= DENSE
    shades, shade_of = np.unique(colors[has_value], return_inverse=True)
    dots: Style = {"s": size**2, "c": to_rgba_array(shades)[shade_of], "lw": 0.4 * (size > 4)}
    dots |= {"edgecolors": FAINT, "zorder": 3, "gid": "live", "rasterized": is_dense}
    dots |= {"depthshade": False} if ax.name == "3d" else {}
    ax.scatter(*points[has_value].T, **dots)

    quiet: Style = {"marker": "o", "mfc": quiet_color(), "mew": 0}
    cross: Style = {"marker": "X", "mfc": DEAD, "mew": 0}
    is_crossed = is_gray and is_dead.sum() <= _MAX_CROSSED
    unknown = set(survey.unknown_states)
    is_unknown = np.array([state in unknown for state in states], bool)
    for name, chosen, style in (
        ("dead state", is_dead & ~has_value, cross if is_crossed else quiet),
        (
            _why_blank(survey, color),
            ~is_dead & ~has_value,
            quiet | {"marker": "s"},
        ),
        (
            "unknown if it can win",
            is_unknown,
            {"marker": "o", "mfc": "none", "mec": FAINT, "mew": size / 8},
        ),
    ):
        if chosen.any():
            ms = size * (1.7 if chosen is is_unknown else 1)
            ax.plot(
                *points[chosen].T,
                ms=ms,
                ls="none",
                zorder=1.9,
                gid=name,
                rasterized=is_dense,
                **style,
            )
            legend.mark(name, **style | {"ls": "none", "mew": 0.8 * (chosen is is_unknown)})
    return colors


def _why_blank(survey: Survey, color: Measure | None) -> str:
    if color is not None:
        return "no value"
    return "cut off from the start" if survey.horizon is None else "distance unknown"


def _mark_states(
    ax: Axes,
    survey: Survey,
    diagram: Diagram,
    points: Array,
    size: float,
    around: State,
    legend: Legend,
) -> None:
    ring: Style = {"marker": "o", "mfc": "none", "mec": text_color(), "ls": "none"}
    for name, states, style, largest, region in (
        ("chosen state", [around], ring, 20, ""),
        ("goal", survey.goals, GOAL, 16, STAR),
        ("start", survey.starts, START, 8, "#b8a9e0"),
    ):
        places = points[[diagram.index[state] for state in states if state in diagram.index]]
        if len(places) > _MAX_MARKED:
            blot: Style = {"marker": "o", "mfc": region, "mew": 0, "ls": "none"}
            ax.plot(
                *places.T,
                ms=1.6 * size + 6,
                zorder=1,
                gid=name,
                rasterized=len(places) > DENSE // 10,
                **blot,
            )
            legend.mark(f"{len(places):,} {name}s", ms=11, **blot)
        elif len(places):
            ax.plot(
                *places.T,
                ms=largest * (1 if len(places) <= 4 else 0.7),
                zorder=7,
                gid=name,
                **style,
            )
            legend.mark(name, **style)


def _label_states(ax: Axes, G: Graph, diagram: Diagram, points: Array, path: list[State]) -> None:
    route = set(pairwise(path))
    tails, heads = points[diagram.edges.T]
    steps = heads - tails
    callouts = Callouts(ax, points, radius=5, lines=np.linspace(tails, heads, 24).reshape(-1, 2))
    outward = np.zeros_like(points)
    np.add.at(outward, diagram.edges[:, 0], -steps)
    np.add.at(outward, diagram.edges[:, 1], steps)
    for state, point, away in zip(diagram.states, points, outward):
        callouts.add(
            point, fill(label(state), 34, max_lines=2, placeholder="…"), 7, away, gid="state"
        )
    for (u, v), step in zip(diagram.edges.tolist(), steps):
        if u == v or (
            len(diagram.edges) > _MAX_NAMED and (diagram.states[u], diagram.states[v]) not in route
        ):
            continue
        edge = G[diagram.states[u]][diagram.states[v]]
        move = ", ".join(str(move_of(single)) for single in each_move(edge))
        at, right = points[u] + 0.66 * step, step[::-1] * (1, -1)
        callouts.add(
            at, move[:20], 3, right, fontsize=6.5, color="#555b64", style="italic", gid="move"
        )
