"""The node-link picture of the states, with its labels and its small boards."""

from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from itertools import pairwise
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
    is_like_paper,
    layered_axes,
    new_axes,
    new_figure,
    quiet_color,
    text_color,
)
from analysis.plot.insets import MAX_INSETS, Board, Insets
from analysis.plot.labels import EdgeLabels, Labels, explain_words, words_for
from analysis.plot.lettering import (
    Edge,
    Lettering,
    draw_lettered_edges,
    lettering_on,
    spread_out,
    stage_for_words,
)
from analysis.plot.marks import DENSE, arrowheads, draw_edges, lines
from analysis.questions.aspects import lasting_aspect
from analysis.questions.layout import Diagram, Layout, default_layout
from analysis.questions.parts import own_state, require_in
from analysis.questions.phrases import answer_in_words, scope_note
from analysis.questions.routes import optimal_subgraph
from analysis.questions.survey import Measure, Subject, Survey, measured, require_board, survey_of
from graphs.display.theme import DEAD, FAINT, ROUTE, STAR
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.naming import state_in_words
from graphs.model.places import look_in, pieces_of
from graphs.model.protocols import name_of
from graphs.model.wording import counted
from graphs.search.solution import Solution

_MAX_LABELED = 30
_WAYPOINTS = 6

_MAX_MARKED = 12
"""More goals than this are a region, and not a star each."""

_MAX_CROSSED = 40
"""More dead states than this are a quiet gray, and not a cross each."""
_HIGHLIGHT = "#ff7f0e"
_BAND: Style = {"color": _HIGHLIGHT, "lw": 5}


def state_graph(
    G: Subject,
    layout: Layout | None = None,
    *,
    color: Measure | None = None,
    labels: Labels | None = None,
    edge_labels: EdgeLabels | None = None,
    highlight: Iterable[State] | Solution = (),
    thumbnails: bool | Iterable[State] = False,
    around: State = None,
    radius: int = 2,
    optimal: bool = False,
    dim: int = 2,
    ax: Axes | None = None,
) -> Axes:
    """Draw every state and edge, with a solution, the goals and the dead states marked.

    Up to 30 states are a diagram, with their labels and their moves' names. A larger graph is drawn
    on its board if it is of one piece with at most 20 states a cell, and otherwise by distance.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    layout
        ``"board"``, ``"layers"``, ``"distance"`` or ``"tree"``, as in ``analysis.positions``; or a
        ``pos`` dict. A tree has only the edges by which its states are found.
    color
        A field of the states; one of ``"distance"``, ``"distance_to_goal"``, ``"slack"`` and
        ``"out_degree"``; a dict by state; or a function of one. By default, a field that never
        goes back to an old value, if there is one, and otherwise the distance.
    labels, edge_labels
        Your own text for up to 300 states, and as many edges: dicts as in networkx, a function of a
        state, and one of ``(state, next_state, edge)``. What has None or no entry is left blank.
    highlight
        States to mark. In a list or a ``Solution``, the move from each to the next is marked too.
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

    Examples
    --------
    >>> ax = plot.state_graph(graphs.SlidingTiles("1 2/0 3"), thumbnails=True)
    """
    survey, legend = survey_of(G), Legend()
    around = None if around is None else own_state(survey.graph, around)
    diagram, title = _part(survey, optimal, around, radius)
    boards = _boards(survey, diagram, thumbnails)
    is_small = len(diagram.states) <= _MAX_LABELED
    dim = 3 if ax is not None and ax.name == "3d" else dim
    layout = layout or default_layout(survey, labeled=is_small or bool(boards), dim=dim)
    points, extent = diagram.place(survey, layout, dim), _extent(diagram)
    if points.shape[1] > 2 and (boards or labels or edge_labels):
        raise ValueError("labels and thumbnails need a flat picture, with dim=2")
    caption, value_of = _coloring(survey, diagram, color)
    if layout == "tree":
        diagram.edges = diagram.tree_edges(survey)
    route = _steps(diagram, survey.path)
    is_diagram = is_small and points.shape[1] == 2 and not boards and len(points) > 0
    words = words_for(survey, diagram, route, labels, edge_labels, by_default=is_diagram)

    is_own_figure = ax is None
    if is_diagram and layout != "board":
        points = spread_out(words, points, diagram.edges) if layout == "distance" else points
        ax, size = stage_for_words(ax, survey, layout, points, diagram.edges, words), 10.0
    else:
        ax, size = _stage(ax, survey, layout, points, legend)
    insets = Insets(ax, points, boards) if boards else None
    points = insets.nodes if insets else points
    if insets and is_own_figure and ax.get_aspect() == 1:  # the boards have changed its shape
        cast(Figure, ax.figure).set_size_inches(11, min(9.6 * ax.get_data_ratio(), 10) + 1.5)

    # By default the dead are left gray, unless they are all that there is to see.
    gray = set(survey.dead_states) if color is None and survey.live_states else set()
    values = [None if state in gray else value_of(state) for state in diagram.states]
    is_field = caption != measured(survey, "distance")[0] if color is None else color == caption
    colors = colors_for(ax, values, caption, legend, as_kinds=is_field)
    notes = [scope_note(survey).strip() if survey.path else answer_in_words(survey)]
    notes += ["Only the moves that first find a state are drawn"] * (layout == "tree")
    if boards and "pictures" in survey.graph.graph:
        notes.append("Each is pictured as the first of the states that it merges")
    add_title(ax, f"{title}: {extent}", ". ".join(filter(None, notes)))

    lettering = lettering_on(ax, words, points) if is_diagram or any(words) else None
    marks = insets.marks if insets else lettering.corners if lettering else points
    _draw_states(ax, survey, diagram, points, marks, size, values, colors, color, legend)
    one_way = "move" if optimal or layout == "tree" else "one-way move"
    if lettering and is_diagram:
        draw_lettered_edges(lettering, diagram.edges, one_way, legend)
    else:
        boldness = 0.6 if layout == "board" else 1
        draw_edges(ax, points, diagram.edges, legend, one_way, colors, boldness)
    best = f"a {'cheapest' if survey.has_costs else 'shortest'} solution"
    chosen, own_route = _highlighted(survey, diagram, highlight)
    arrows = lettering if is_diagram else None
    if route:
        line: Style = {"color": ROUTE, "lw": 1.8 if size > 2 else 1.3}
        _draw_route(ax, points, route, arrows, insets, line | {"gid": "solution"})
        legend.mark(best, color=ROUTE, lw=2)
    if own_route:
        _draw_route(ax, points, own_route, arrows, insets, _BAND | {"gid": "highlight"})
        legend.mark("highlighted route", **_BAND)
    _mark_states(ax, survey, diagram, marks, size, around, chosen, legend)
    if insets:
        insets.draw(colors, legend)
    if lettering:
        lettering.draw_states(colors)
        lettering.draw_moves()
        explain_words(survey, words, labels, edge_labels, legend)
    legend.draw(ax, drop=32 if layout == "layers" else 8)
    return ax


def _part(survey: Survey, optimal: bool, around: State, radius: int) -> tuple[Diagram, str]:
    """Choose the states and edges to draw, and give them a title."""
    G, name = survey.graph, name_of(survey.puzzle)
    part, title = G, "State graph" if name == "Puzzle" else name
    if optimal:
        part, title = optimal_subgraph(survey), "Optimal solutions"
    if around is not None:
        near = [*nx.single_source_shortest_path_length(G, around, radius), *G.pred[around]]
        part, title = part.subgraph(near), f"Around {state_in_words(survey.puzzle, around)}"
    return Diagram.of(survey, part), title


def _extent(diagram: Diagram) -> str:
    return f"{counted(len(diagram.states), 'state')}, {counted(len(diagram.edges), 'edge')}"


def _coloring(
    survey: Survey, diagram: Diagram, color: Measure | None
) -> tuple[str, Callable[[State], Any]]:
    if color is None and (aspect := lasting_aspect(diagram.states, diagram.edges)):
        return aspect.name, aspect.of
    return measured(survey, "distance" if color is None else color)


def _steps(diagram: Diagram, states: Sequence[State]) -> list[Edge]:
    """List the diagram's edges that lead from each of these states to the next."""
    numbers = [diagram.index.get(state, -1) for state in states]
    leaving = diagram.edges[np.isin(diagram.edges[:, 0], numbers)]
    edges = set(map(tuple, leaving.tolist()))
    return [step for step in pairwise(numbers) if step in edges and step[0] != step[1]]


def _highlighted(
    survey: Survey, diagram: Diagram, highlight: Iterable[State] | Solution
) -> tuple[list[State], list[Edge]]:
    """Return the states to mark, and the edges of a route through them."""
    if isinstance(highlight, Solution):
        highlight = highlight.states
    elif isinstance(highlight, Hashable) and highlight in survey.graph:
        highlight = [highlight]
    states = list(highlight)
    if key := survey.graph.graph.get("key") if states else None:
        kept = {key(state): state for state in survey.graph}
        states = [kept.get(key(state), state) for state in states]
    for state in states:
        require_in(survey.graph, state)
    steps = [] if isinstance(highlight, Set) else _steps(diagram, states)
    on_route = {diagram.states[number] for step in steps for number in step}
    return [state for state in dict.fromkeys(states) if state not in on_route], steps


def _boards(
    survey: Survey, diagram: Diagram, thumbnails: bool | Iterable[State]
) -> dict[int, Board]:
    """Give a small board to each state that is to have one, by its number."""
    if thumbnails is False:
        return {}
    if thumbnails is not True:
        states = [own_state(survey.graph, state) for state in thumbnails]
    elif len(diagram.states) <= MAX_INSETS:
        states = list(diagram.states)
    else:
        way = survey.path or survey.starts
        states = [way[k * (len(way) - 1) // (_WAYPOINTS - 1)] for k in range(_WAYPOINTS) if way]
    numbers = {state: diagram.index[state] for state in states if state in diagram.index}
    if pictures := survey.graph.graph.get("pictures"):  # those of a quotient
        return {number: pictures[state] for state, number in numbers.items() if state in pictures}
    puzzle, look = survey.puzzle, require_board(survey)
    return {k: (look_in(puzzle, look, [s]), pieces_of(puzzle, s)) for s, k in numbers.items()}


def _draw_route(
    ax: Axes,
    points: Array,
    steps: list[Edge],
    lettering: Lettering | None,
    insets: Insets | None,
    style: Style,
) -> None:
    is_band = style["gid"] == "highlight"  # it lies under a solution that shares its moves
    if lettering:
        lettering.draw_edges(steps, has_heads=not is_band, zorder=1.8 if is_band else 2.5, **style)
        return
    (tails, heads), level = points[np.array(steps).T], 3.9 if is_band else 4
    if insets and insets.are_nodes:
        (tails, heads), level = insets.between_boards(tails, heads), level + 2.5
    lines(ax, tails, heads, zorder=level, **style)
    if len(steps) <= 40 and not is_band:
        arrowheads(ax, tails, heads, 7, color=style["color"], zorder=level)


def _stage(
    ax: Axes | None, survey: Survey, layout: Layout, points: Array, legend: Legend
) -> tuple[Axes, float]:
    """Set up the Axes for a layout. Also return a diameter for nodes, in points."""
    size = float(np.clip(110 / max(len(points), 1) ** 0.5, 0.4, 10))
    if points.shape[1] == 3:
        return _axes_in_space(ax, points), size
    if layout == "board":
        look = require_board(survey)
        width, height = board_inches(look.shape, 7.5 if len(points) < 5_000 else 9.5, 1.4)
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
        return ax, float(np.clip(size, view.cell_points / 14, max(view.cell_points / 8, 0.9)))
    if layout in ("layers", "tree"):
        ax = new_axes(ax, 10, 6.5)
        ax.update_datalim(points)
        ax.margins(0.03)
        ax.autoscale_view()
        if layout == "layers":
            layered_axes(ax, measured(survey, "distance")[0])
        else:
            ax.set_axis_off()
        return ax, size
    width, height = (np.ptp(points, axis=0) if len(points) else np.zeros(2)) + 1e-9
    tallness = float(np.clip((height + 0.06 * width) / (1.06 * width), 0.4, 1.1))
    ax = ax or new_figure(10, 9 * tallness + 1.4, "compressed").add_subplot()
    fit_to_points(ax, points, 0.03)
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
    marks: Array,
    size: float,
    values: list[Any],
    colors: Array,
    color: Measure | None,
    legend: Legend,
) -> None:
    states, dead = diagram.states, set(survey.dead_states)
    is_gray = color is None and bool(survey.live_states)
    has_value = np.array([value is not None for value in values], bool)
    is_dead = np.array([state in dead for state in states], bool)
    is_dense = len(states) >= DENSE
    shades, shade_of = np.unique(colors[has_value], return_inverse=True)
    is_outlined = size > 4 or any(map(is_like_paper, shades))
    dots: Style = {"s": size**2, "c": to_rgba_array(shades)[shade_of]}
    dots |= {"lw": min(0.4, size / 8) * is_outlined, "edgecolors": FAINT, "zorder": 3}
    dots |= {"depthshade": False} if ax.name == "3d" else {}
    ax.scatter(*points[has_value].T, gid="live", rasterized=is_dense, **dots)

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
                *marks[chosen].T,
                ms=ms,
                ls="none",
                zorder=1.9 if marks is points else 6.8,
                gid=name,
                rasterized=is_dense,
                **style,
            )
            legend.mark(name, **style | {"ls": "none", "mew": 0.8 * (chosen is is_unknown)})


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
    highlighted: list[State],
    legend: Legend,
) -> None:
    ring: Style = {"marker": "o", "mfc": "none", "mec": text_color(), "ls": "none"}
    for name, states, style, largest, region in (
        ("chosen state", [around], ring, 20, ""),
        ("highlighted state", highlighted, ring | {"mec": _HIGHLIGHT, "mew": 2.5}, 15, _HIGHLIGHT),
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
