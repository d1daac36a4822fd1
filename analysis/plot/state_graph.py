"""The node-link picture of the states: which to show, where, and in what colors."""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from analysis.layout import Layout
from analysis.layout.coordinates import natural_coordinates, numbers_of, other_fields, share_points
from analysis.layout.positions import as_snake, default_layout, layout_with, place, search_tree
from analysis.layout.stress import is_tangled
from analysis.plot.common.figures import settle
from analysis.plot.common.finishing import finish, reserve_title
from analysis.plot.common.legend import Cmap, Legend
from analysis.plot.on_board.frames import spaced_out
from analysis.plot.on_graph.canvas import (
    Canvas,
    canvas_for_coordinates,
    canvas_for_dots,
    canvas_for_words,
)
from analysis.plot.on_graph.cells import is_too_dense, one_for_each, places_of
from analysis.plot.on_graph.drawing import Coloring, Drawing
from analysis.plot.on_graph.insets import MAX_INSETS, Inset
from analysis.plot.on_graph.labels import (
    EdgeLabels,
    Labels,
    explain_cells,
    explain_words,
    words_for,
)
from analysis.plot.on_graph.lettering import Edge, Words
from analysis.plot.on_graph.sheet_stack import SheetStack
from analysis.plot.on_graph.solution_layers import MOST_PICTURED, SolutionLayers
from analysis.routes.optimal import optimal_subgraph
from analysis.survey.aspects import By, lasting_aspect, steadiest_aspect
from analysis.survey.measures import Measure, measured
from analysis.survey.phrases import answer_in_words, scope_note, states_in_words
from analysis.survey.survey import (
    Subject,
    Survey,
    board_of,
    numbered_graph,
    require_board,
    survey_of,
)
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.common.wording import counted
from graphs.digraph.attributes import read_node, read_nodes
from graphs.digraph.numbered import NumberedGraph
from graphs.digraph.quantities import by_state
from graphs.display.naming import has_own_labels, own_name, state_in_words, titled
from graphs.display.portraits import portrait_of
from graphs.display.theme import FAINT, LIVE
from graphs.model.places import is_one_piece, look_in, look_of, pieces_of
from graphs.model.states import label
from graphs.rules.record import has_no_goal
from graphs.solution import Solution

MAX_LABELED = 30
_FEW_NAMED = 40
"""Between coordinates edges cross, so with more than this only a solution's are named."""
_WAYPOINTS, _MOST_BARE, _LEAST_INCHES_PICTURED = 6, 120, 3.5
PLAIN = "#eef0f3"


def state_graph(
    G: Subject,
    layout: Layout | None = None,
    *,
    by: By | None = None,
    color: Measure | None = None,
    labels: Labels | None = None,
    edge_labels: EdgeLabels | None = None,
    highlight: Iterable[State] | Solution = (),
    thumbnails: bool | Iterable[State] | None = None,
    around: State = None,
    radius: int = 2,
    optimal: bool = False,
    dim: int = 2,
    title: str | None = None,
    legend: bool = True,
    cmap: Cmap = None,
    vmin: float | None = None,
    vmax: float | None = None,
    colorbar: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw every state and edge, with a solution, the goals and the dead states marked.

    By default, one piece is drawn on sheets if it has one other field, which few moves change, and
    else on its board if it has at most 20 states a cell. A few states that are fixed by two numbers
    stand at those. Up to 30 others are a diagram, with their labels and their moves' names. A
    larger graph is drawn by distance or, if that would be a tangle, as its shortest solutions.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    layout
        ``"board"``, ``"sheets"``, ``"layers"``, ``"distance"``, ``"tree"`` or two fields, as in
        ``analysis.positions``; or a ``pos`` dict. A tree has one edge into each state, on a
        shortest way to it. ``"solutions"`` has only the states of the shortest solutions, above
        bars that count all the states at each distance.
    by
        For sheets, a field of the states or a function of one. By default, the field that changes
        least. Past eight sheets, those off the shortest solutions are left out.
    color
        A field of the states; one of ``"distance"``, ``"distance_to_goal"``, ``"slack"`` and
        ``"out_degree"``; a node attribute; a dict or a Series by state; a column of
        ``analysis.to_frame``; or a function of a state. By default, a field that never
        goes back to an old value, if the graph is whole and has one, and otherwise the distance.
    labels, edge_labels
        Your own text for up to 300 states, and as many edges: dicts as in networkx, a function of a
        state, and one of ``(state, next_state, edge)``. What has None or no entry is left blank.
        True is the puzzle's own, and False none.
    highlight
        States or cells to mark. In a list of states or a ``Solution``, the move from each to the
        next is marked too.
    thumbnails
        The states beside which to draw their pictures. ``True`` is all of up to 60, and otherwise
        a few along a solution. Up to 120 states, placed by distance, have those by default.
    around, radius
        Draw only what lies within ``radius`` moves after a state, and the states just before it.
    optimal
        Draw only the optimal solutions.
    dim
        3 draws the distance layout on 3-D axes, with no labels or thumbnails. So does a ``pos``
        with three coordinates, or an ``ax`` that is 3-D.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.
    cmap, vmin, vmax, colorbar
        The colors of the quantity and its limits, as in matplotlib; and False for no color bar.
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
    survey, key = survey_of(G), Legend(legend, cmap, vmin, vmax, colorbar)
    labels = by_state(labels, survey.graph)
    around = None if around is None else read_node(survey.graph, around, "around")
    whole, dim = numbered_graph(survey), 3 if ax is not None and ax.name == "3d" else dim
    diagram, heading = _part(survey, whole, optimal, around, radius)
    has_own_marks = bool(thumbnails not in (False, None) or labels or edge_labels)
    layout, points = layout_with(layout, by), None
    if layout is None:
        layout = _default_layout(survey, diagram, diagram is whole, has_own_marks, dim)
        is_plain = diagram is whole and color is None and not has_own_marks and highlight == ()
        if layout == "distance" and dim == 2:
            points = place(diagram, survey, layout)
            may_change, has_board = (
                is_plain and _shows_its_solutions(survey),
                bool(board_of(survey)),
            )
            if may_change and is_tangled(points, diagram.edges, is_of_a_board=has_board):
                layout = "solutions"
    layers, stack, boards, notes = None, None, {}, []
    if layout == "solutions":
        diagram, heading = _solutions_part(survey, around, dim)
    elif layout == "sheets" and diagram.states and dim == 2:
        stack = SheetStack(survey, diagram, by, ax, may_merge=not has_own_marks)
        diagram, points, notes = stack.diagram, stack.points, stack.notes
    elif layout == "board" and color is None and not has_own_marks:
        require_board(survey)
        if is_too_dense(survey, diagram):
            diagram, *notes = one_for_each(survey, diagram, places_of(survey, diagram))
    route = steps_along(diagram, survey.path)
    is_small = 0 < len(diagram.states) <= MAX_LABELED

    if layout == "solutions":
        has_room = len(diagram.states) <= MOST_PICTURED
        words = words_for(
            survey, diagram, route, labels, edge_labels, by_default=has_room, most_named=0
        )
        pictures = _pictures(survey, diagram, diagram.states) if has_room and not labels else {}
        layers = SolutionLayers(survey, diagram, words, pictures or {})
        canvas, is_lettered = layers.canvas(ax, key), layers.are_boxes
        words = Words(words.states if layers.has_labels else {}, words.moves if is_lettered else {})
    else:
        points = place(diagram, survey, layout, dim) if points is None else points
        if thumbnails is None:
            is_bare = layout == "distance" and points.shape[1] == 2 and not has_own_marks
            boards = _landmarks(survey, diagram, ax) if is_bare else {}
        else:
            boards = _boards(survey, diagram, thumbnails)
        if points.shape[1] != 2 and has_own_marks:
            raise ValueError("labels and thumbnails need a flat picture, with dim=2")
        if layout == "tree":
            diagram = diagram.with_edges(search_tree(diagram, survey))
        is_on_board = layout in ("board", "sheets")
        is_lettered = is_small and points.shape[1] == 2 and not boards and not is_on_board
        words = _words(survey, diagram, layout, route, labels, edge_labels, is_lettered)
        plan = Plan(survey, diagram, layout, points, words, is_lettered)
        canvas = stack.canvas(key) if stack else plan.canvas(ax, key)

    drawing = Drawing(canvas, survey, stack.flat_diagram if stack else diagram, key)
    if boards:
        drawing.make_room_for(boards, may_resize=ax is None)
    coloring = _coloring(survey, None if stack else whole, diagram, color)
    if layers and color is None:  # its place tells a state's distance
        colors = np.full(len(diagram.states), PLAIN if is_lettered else LIVE)
        if not is_lettered:
            key.mark("state", marker="o", ms=4, ls="none", color=LIVE)
    else:
        colors = key.colors_for(
            canvas.ax, coloring.values, coloring.caption, as_kinds=coloring.is_field
        )
    note = ". ".join(filter(None, [_subtitle(survey, layout, boards), *notes]))
    reserve_title(canvas.ax, 1 + bool(note))
    if is_lettered or any(words):
        picture = layers.picture if layers else None
        drawing.place_words(words, joins_boxes=is_lettered, in_layers=bool(layers), picture=picture)
    chosen, own_route = _highlighted(survey, diagram, highlight)
    if not stack:
        drawing.bend_edges([*route, *own_route], layout == "board")

    drawing.draw_states(coloring, colors)
    # Where edges are left out, one that lacks its reverse may yet be undone.
    has_all_edges = not (optimal or layers or layout == "tree" or survey.edit)
    edge_colors = None if layers and color is None else colors
    is_faint = layout in ("board", "solutions")
    drawing.draw_edges("one-way move" if has_all_edges else "move", edge_colors, is_faint)
    if stack:
        route = stack.draw_crossings(canvas.ax, route, key)
    drawing.draw_routes(route, own_route)
    drawing.mark_states(around, chosen)
    drawing.fill_in(colors)
    if layers:
        layers.draw_pictures(canvas, np.full(len(colors), FAINT) if color is None else colors, key)
    if boards or (layers and layers.picture is not None):
        explain_cells(survey, key)
    explain_words(survey, words, labels, edge_labels, key, layout)
    finish(canvas.ax, key, title, heading, note)
    if is_lettered:
        settle(canvas.ax)
    return canvas.ax


class Plan(NamedTuple):
    """Where a diagram's states stand, and what is written on it."""

    survey: Survey
    diagram: NumberedGraph
    layout: Layout
    points: Array
    words: Words
    is_lettered: bool

    def words_along(self, route: list[Edge], labels: Labels | None) -> Words:
        """Collect the labels. Where moves are too many to name, this route's are named."""
        return _words(self.survey, self.diagram, self.layout, route, labels, None, True)

    def canvas(self, ax: Axes | None, legend: Legend) -> Canvas:
        survey, diagram, layout, points, words, is_lettered = self
        if isinstance(layout, tuple | list) and diagram.states:
            return canvas_for_coordinates(ax, diagram.states, layout, points)
        is_free = layout == "distance" and points.shape[1] == 2
        snake = as_snake(len(points), diagram.edges) if is_free else None
        points, is_folded = points if snake is None else snake, snake is not None
        if not is_lettered:
            return canvas_for_dots(ax, survey, layout, points, legend)
        return canvas_for_words(
            ax, survey, layout, points, diagram.edges, words, is_folded=is_folded
        )


def labeled_plan(survey: Survey) -> Plan | None:
    """Plan a graph's default picture, if that is a diagram with labels."""
    if not 0 < len(survey.graph) <= MAX_LABELED:
        return None
    diagram = numbered_graph(survey)
    layout = _default_layout(survey, diagram, True, False, 2)
    if layout in ("board", "sheets"):
        return None
    words = _words(survey, diagram, layout, steps_along(diagram, survey.path), None, None, True)
    return Plan(survey, diagram, layout, place(diagram, survey, layout), words, True)


def _default_layout(
    survey: Survey, diagram: NumberedGraph, is_whole: bool, has_own_marks: bool, dim: int
) -> Layout:
    """Choose the board, two fields, or the distance layout."""
    is_small_part = len(diagram.states) <= MAX_LABELED and not (is_whole and not survey.frontier)
    if dim != 2 or is_small_part or (has_own_marks and len(diagram.states) <= MAX_INSETS):
        return "distance"
    if (layout := default_layout(survey)) != "distance":
        return layout
    is_named = has_own_labels(survey.puzzle) or survey.is_keyed or board_of(survey) is not None
    return (None if is_named or not is_whole else natural_coordinates(diagram.states)) or "distance"


def _shows_its_solutions(survey: Survey) -> bool:
    return bool(survey.length) and survey.horizon is None


def _solutions_part(survey: Survey, around: State, dim: int) -> tuple[NumberedGraph, str]:
    if around is not None or dim != 2:
        raise ValueError('the layout "solutions" is flat and whole, so it takes no around or dim')
    diagram = numbered_graph(survey, optimal_subgraph(survey))
    if not diagram.states:
        raise ValueError('there is no solution to lay out: use the layout "layers"')
    shown = f"{len(diagram.states):,} of {states_in_words(survey, len(survey.reached))}"
    best = "cheapest" if survey.has_costs else "shortest"
    return diagram, titled(survey.puzzle, f"the {best} solutions pass {shown}")


def _words(
    survey: Survey,
    diagram: NumberedGraph,
    layout: Layout,
    route: list[Edge],
    labels: Labels | None,
    edge_labels: EdgeLabels | None,
    is_lettered: bool,
) -> Words:
    """Collect the labels. Where the axes give two fields, a state is called by any others."""
    if not isinstance(layout, tuple | list):
        return words_for(survey, diagram, route, labels, edge_labels, by_default=is_lettered)
    if labels is None and is_lettered and share_points(numbers_of(diagram.states, layout)):
        labels = {
            state: ", ".join(map(label, other_fields(state, layout))) for state in diagram.states
        }
    return words_for(
        survey, diagram, route, labels, edge_labels, by_default=is_lettered, most_named=_FEW_NAMED
    )


def _part(
    survey: Survey, whole: NumberedGraph, optimal: bool, around: State, radius: int
) -> tuple[NumberedGraph, str]:
    """Choose the states and edges to draw, and give them a title."""
    G = survey.graph
    part, title = G, own_name(survey.puzzle) or "State graph"
    if optimal:
        part, title = optimal_subgraph(survey), "Optimal solutions"
    if around is not None:
        near = [*nx.single_source_shortest_path_length(G, around, radius), *G.pred[around]]
        part, title = part.subgraph(near), f"Around {state_in_words(survey.puzzle, around)}"
    diagram = whole if part is G else numbered_graph(survey, part)
    states, edges = counted(len(diagram.states), "state"), counted(len(diagram.edges), "edge")
    return diagram, f"{title}: {states}, {edges}"


def _subtitle(survey: Survey, layout: Layout, boards: dict[int, Inset]) -> str:
    says_outcome = not (survey.path or has_no_goal(survey.puzzle))
    notes = [answer_in_words(survey) if says_outcome else scope_note(survey).strip()]
    if layout == "tree":
        best = "cheapest" if survey.has_costs else "shortest"
        notes.append(f"Only the last move of one {best} way to each state is drawn")
    if boards and "pictures" in survey.graph.graph:
        notes.append("Each is pictured as the first of the states that it merges")
    return ". ".join(filter(None, notes))


def _coloring(
    survey: Survey, whole: NumberedGraph | None, part: NumberedGraph, color: Measure | None
) -> Coloring:
    """Choose what colors the states. With the ``whole`` graph, that may be one of its stages."""
    if color is not None:
        caption, value_of = measured(survey, color)
        is_field = isinstance(color, str) and color == caption
        return Coloring(caption, list(map(value_of, part.states)), is_field, "no value")
    aspect = whole and lasting_aspect(survey, whole)
    if aspect and len(set(map(aspect.of, part.states))) == 1:
        aspect = None
    caption, value_of = (aspect.name, aspect.of) if aspect else measured(survey, "distance")
    # The dead stand apart, unless they are all that the starts lead to.
    can_win = any(start in survey.live_states for start in survey.starts)
    dead = set(survey.dead_states) if can_win else set()
    values = [None if state in dead else value_of(state) for state in part.states]
    blank = "cut off from the start" if survey.horizon is None else "distance unknown"
    return Coloring(caption, values, aspect is not None, blank, crosses_dead=bool(dead))


def steps_along(diagram: NumberedGraph, states: Sequence[State]) -> list[Edge]:
    """List the diagram's edges that lead from each of these states to the next."""
    numbers = [diagram.index.get(state, -1) for state in states]
    leaving = diagram.edges[np.isin(diagram.edges[:, 0], numbers)]
    edges = set(map(tuple, leaving.tolist()))
    return [step for step in pairwise(numbers) if step in edges and step[0] != step[1]]


def _highlighted(
    survey: Survey, diagram: NumberedGraph, highlight: Iterable[State] | Solution
) -> tuple[list[State], list[Edge]]:
    """Return the states to mark, and the edges of a route through them."""
    G, given = survey.graph, highlight.states if isinstance(highlight, Solution) else highlight
    if given is None or (isinstance(given, tuple) and not given):
        return [], []
    goal, on_cells = read_nodes(G, given, "the highlight")
    if goal.states is None:
        return on_cells, []
    states = goal.states
    if key := G.graph.get("key"):
        kept = {key(state): state for state in G}
        states = [kept.get(key(state), state) for state in states]
    states = [read_node(G, state, "the highlight") for state in states]
    steps = [] if isinstance(highlight, Set) else steps_along(diagram, states)
    on_route = {diagram.states[number] for step in steps for number in step}
    return [state for state in dict.fromkeys(states) if state not in on_route], steps


def _boards(
    survey: Survey, diagram: NumberedGraph, thumbnails: bool | Iterable[State]
) -> dict[int, Inset]:
    """Give a small board to each state that is to have one, by its number."""
    if thumbnails is False:
        return {}
    if thumbnails is not True:
        states = [read_node(survey.graph, state, "the thumbnail") for state in thumbnails]
    elif len(diagram.states) <= MAX_INSETS:
        states = list(diagram.states)
    else:
        states = _turning_points(survey, diagram)
    pictures = _pictures(survey, diagram, [state for state in states if state in diagram.index])
    if pictures is None:
        require_board(survey)
    return pictures or {}


def _landmarks(survey: Survey, diagram: NumberedGraph, ax: Axes | None) -> dict[int, Inset]:
    """Picture a few states of a graph that is too large for labels, unless they are one piece."""
    has_room = ax is None or min(ax.bbox.size) >= _LEAST_INCHES_PICTURED * ax.figure.dpi
    if not (has_room and MAX_LABELED < len(diagram.states) <= _MOST_BARE):
        return {}
    if board_of(survey) and is_one_piece(survey.puzzle, survey.start):
        return {}
    states = [state for state in _turning_points(survey, diagram) if state in diagram.index]
    return _pictures(survey, diagram, states) or {}


def _turning_points(survey: Survey, diagram: NumberedGraph) -> list[State]:
    """Choose a solution's ends, and where its steadiest part changes, or else even steps."""
    way = survey.path or survey.starts[:_WAYPOINTS]
    aspect = steadiest_aspect(survey.puzzle, diagram.states, diagram.edges)
    values = [aspect.of(state) if state in diagram.index else None for state in way]
    turns = [time for time in range(1, len(way) - 1) if values[time] != values[time - 1]]
    times = [0, *turns, len(way) - 1] if len(turns) >= 2 else range(len(way))
    return [way[time] for time in spaced_out(times, _WAYPOINTS)]


def _pictures(
    survey: Survey, diagram: NumberedGraph, states: Sequence[State]
) -> dict[int, Inset] | None:
    """Picture these states, by their numbers, unless they can only be written."""
    index, puzzle = diagram.index, survey.puzzle
    if pictures := survey.graph.graph.get("pictures"):  # those of a quotient
        return {index[state]: pictures[state] for state in states if state in pictures}
    if look := board_of(survey):
        return {index[s]: (look_in(puzzle, look, [s]), pieces_of(puzzle, s)) for s in states}
    if look_of(puzzle) is None and (portrait := portrait_of(puzzle, states, with_names=False)):
        return {index[state]: (portrait.look, portrait.values(state)) for state in states}
    return None
