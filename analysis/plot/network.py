"""The node-link picture of the states: which to show, where, and in what colors."""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from analysis.layout import Layout
from analysis.layout.placing import default_layout, place, search_tree
from analysis.plot.canvas import canvas_for_dots, canvas_for_words
from analysis.plot.drawing import Coloring, Drawing
from analysis.plot.figures import (
    Legend,
    add_title,
    colors_for,
    settle,
)
from analysis.plot.insets import MAX_INSETS, Board
from analysis.plot.labels import EdgeLabels, Labels, explain_words, words_for
from analysis.plot.lettering import Edge
from analysis.questions.aspects import lasting_aspect
from analysis.questions.diagram import Diagram
from analysis.questions.phrases import answer_in_words, scope_note
from analysis.questions.routes import optimal_subgraph
from analysis.questions.survey import Measure, Subject, Survey, measured, require_board, survey_of
from graphs.model.aliases import State
from graphs.model.naming import state_in_words
from graphs.model.places import look_in, pieces_of
from graphs.model.protocols import name_of
from graphs.model.wording import counted
from graphs.search.graph_attributes import read_node, read_nodes
from graphs.search.solution import Solution

_MAX_LABELED = 30
_WAYPOINTS = 6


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
        goes back to an old value, if the graph is whole and has one, and otherwise the distance.
    labels, edge_labels
        Your own text for up to 300 states, and as many edges: dicts as in networkx, a function of a
        state, and one of ``(state, next_state, edge)``. What has None or no entry is left blank.
        True is the puzzle's own, and False none.
    highlight
        States or cells to mark. In a list of states or a ``Solution``, the move from each to the
        next is marked too.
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
    around = None if around is None else read_node(survey.graph, around, "around")
    whole = Diagram.of(survey)
    diagram, title = _part(survey, whole, optimal, around, radius)
    boards = _boards(survey, diagram, thumbnails)
    coloring = _coloring(survey, whole, diagram, color)

    is_small = 0 < len(diagram.states) <= _MAX_LABELED
    dim = 3 if ax is not None and ax.name == "3d" else dim
    layout = layout or default_layout(survey, labeled=is_small or bool(boards), dim=dim)
    points = place(diagram, survey, layout, dim)
    is_flat = points.shape[1] == 2
    if not is_flat and (boards or labels or edge_labels):
        raise ValueError("labels and thumbnails need a flat picture, with dim=2")
    if layout == "tree":
        diagram.edges = search_tree(diagram, survey)
    route, is_lettered = _steps(diagram, survey.path), is_small and is_flat and not boards
    words = words_for(survey, diagram, route, labels, edge_labels, by_default=is_lettered)

    if is_lettered and layout != "board":
        canvas = canvas_for_words(ax, survey, layout, points, diagram.edges, words)
    else:
        canvas = canvas_for_dots(ax, survey, layout, points, legend)
    drawing = Drawing(canvas, survey, diagram, legend)
    if boards:
        drawing.make_room_for(boards, may_resize=ax is None)
    colors = colors_for(
        canvas.ax, coloring.values, coloring.caption, legend, as_kinds=coloring.is_field
    )
    add_title(canvas.ax, title, _subtitle(survey, layout, boards))
    if is_lettered or any(words):
        drawing.place_words(words, joins_boxes=is_lettered)

    drawing.draw_states(coloring, colors)
    # Where edges are left out, one that lacks its reverse may yet be undone.
    has_all_edges = not (optimal or layout == "tree" or survey.edit)
    drawing.draw_edges("one-way move" if has_all_edges else "move", colors, layout == "board")
    chosen, own_route = _highlighted(survey, diagram, highlight)
    drawing.draw_routes(route, own_route)
    drawing.mark_states(around, chosen)
    drawing.fill_in(colors)
    explain_words(survey, words, labels, edge_labels, legend)
    legend.draw(canvas.ax, drop=32 if layout == "layers" else 8)
    if is_lettered:
        settle(canvas.ax)
    return canvas.ax


def _part(
    survey: Survey, whole: Diagram, optimal: bool, around: State, radius: int
) -> tuple[Diagram, str]:
    """Choose the states and edges to draw, and give them a title."""
    G, name = survey.graph, name_of(survey.puzzle)
    part, title = G, "State graph" if name == "Puzzle" else name
    if optimal:
        part, title = optimal_subgraph(survey), "Optimal solutions"
    if around is not None:
        near = [*nx.single_source_shortest_path_length(G, around, radius), *G.pred[around]]
        part, title = part.subgraph(near), f"Around {state_in_words(survey.puzzle, around)}"
    diagram = whole if part is G else Diagram.of(survey, part)
    states, edges = counted(len(diagram.states), "state"), counted(len(diagram.edges), "edge")
    return diagram, f"{title}: {states}, {edges}"


def _subtitle(survey: Survey, layout: Layout, boards: dict[int, Board]) -> str:
    notes = [scope_note(survey).strip() if survey.path else answer_in_words(survey)]
    if layout == "tree":
        notes.append("Only the moves that first find a state are drawn")
    if boards and "pictures" in survey.graph.graph:
        notes.append("Each is pictured as the first of the states that it merges")
    return ". ".join(filter(None, notes))


def _coloring(survey: Survey, whole: Diagram, part: Diagram, color: Measure | None) -> Coloring:
    if color is not None:
        caption, value_of = measured(survey, color)
        return Coloring(caption, list(map(value_of, part.states)), color == caption, "no value")
    aspect = lasting_aspect(survey, whole)
    if aspect and len(set(map(aspect.of, part.states))) == 1:
        aspect = None
    caption, value_of = (aspect.name, aspect.of) if aspect else measured(survey, "distance")
    # The dead stand apart, unless they are all that the starts lead to.
    can_win = any(start in survey.live_states for start in survey.starts)
    dead = set(survey.dead_states) if can_win else set()
    values = [None if state in dead else value_of(state) for state in part.states]
    blank = "cut off from the start" if survey.horizon is None else "distance unknown"
    return Coloring(caption, values, aspect is not None, blank, crosses_dead=bool(dead))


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
    G, given = survey.graph, highlight.states if isinstance(highlight, Solution) else highlight
    if isinstance(given, tuple) and not given and given not in G:
        return [], []
    goal, on_cells = read_nodes(G, given, "the highlight")
    if goal.states is None:
        return on_cells, []
    states = goal.states
    if key := G.graph.get("key"):
        kept = {key(state): state for state in G}
        states = [kept.get(key(state), state) for state in states]
    states = [read_node(G, state, "the highlight") for state in states]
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
        states = [read_node(survey.graph, state, "the thumbnail") for state in thumbnails]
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
