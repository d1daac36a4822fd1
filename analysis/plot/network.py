"""The node-link picture of the states."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Literal

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from analysis.plot.boards import BoardView
from analysis.plot.canvas import (
    Legend,
    add_title,
    board_inches,
    fit_to_points,
    layered_axes,
    new_axes,
    new_figure,
)
from analysis.plot.insets import MAX_INSETS, Insets
from analysis.plot.links import draw_edges
from analysis.plot.marks import arrowheads, lines
from analysis.plot.nodes import draw_states, label_states, mark_states
from analysis.questions.alterations import require_board
from analysis.questions.layout import Diagram, Layout, default_layout
from analysis.questions.measures import Measure
from analysis.questions.parts import own_state
from analysis.questions.routes import optimal_subgraph
from analysis.questions.survey import Survey, outcome, part_note
from graphs.display.theme import ROUTE
from graphs.model.aliases import State
from graphs.model.graph import Array, Graph
from graphs.model.places import look_in
from graphs.model.protocols import name_of
from graphs.model.states import short_label
from graphs.model.wording import counted

_MAX_LABELED = 30
_WAYPOINTS = 6


def state_graph(
    G: Graph,
    layout: Layout | None = None,
    *,
    color: Measure | None = None,
    thumbnails: bool | Iterable[State] = False,
    around: State = None,
    radius: int = 2,
    optimal: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw every state and edge, with a solution, the goals and the dead states marked.

    Up to 30 states are labeled, and their moves too.

    Parameters
    ----------
    G
        A state graph.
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
    ax
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.
    """
    survey, legend = Survey(G), Legend()
    part, title = (
        (optimal_subgraph(G), "Optimal solutions") if optimal else (G, name_of(survey.puzzle))
    )
    if around is not None:
        around = own_state(G, around)
        near = [*nx.single_source_shortest_path_length(G, around, radius), *G.pred[around]]
        part, title = part.subgraph(near), f"Around {short_label(around, 40)}"
    diagram, path = Diagram.of(survey, part), survey.path
    pictured = _pictured(survey, diagram, thumbnails, path)
    is_small = len(diagram.states) <= _MAX_LABELED
    layout = layout or default_layout(survey, labeled=is_small or bool(pictured))
    points = diagram.place(survey, layout)
    ax, size = _stage(
        ax, survey, layout, points, legend, margin=0.14 if pictured or is_small else 0.02
    )

    insets, marks = None, points
    if pictured:
        insets = Insets(ax, require_board(survey), points, [diagram.index[s] for s in pictured])
        points, marks = insets.node_places()
    colors = draw_states(ax, survey, diagram, points, size, color, legend)
    draw_edges(
        ax, points, diagram.edges, legend, colors=colors, boldness=0.4 if layout == "board" else 1
    )
    steps = [[diagram.index[s] for s in step] for step in pairwise(path) if part.has_edge(*step)]
    if steps:
        tails, heads = points[np.array(steps).T]
        lines(
            ax,
            tails,
            heads,
            color=ROUTE,
            lw=1.8 if size > 2 else 1.1,
            zorder=2.5 if is_small else 4,
            gid="solution",
        )
        if len(steps) <= 40:
            arrowheads(ax, tails, heads, 9 if is_small else 7, color=ROUTE, zorder=4)
        legend.mark("a shortest solution", color=ROUTE, lw=2)
    mark_states(ax, survey, diagram, marks, size, around, legend)
    if insets:
        insets.draw(survey.puzzle, diagram.states, colors, legend)
    elif is_small:
        label_states(ax, G, diagram, points, path)
    counts = f"{counted(len(diagram.states), 'state')}, {counted(len(diagram.edges), 'edge')}"
    note = part_note(survey).strip() if path else outcome(survey).capitalize()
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
        layered_axes(ax, "moves from the start")
        return ax, size
    width, height = (np.ptp(points, axis=0) if len(points) else np.zeros(2)) + 1e-9
    tallness = float(
        np.clip((height + 2 * margin * width) / (width + 2 * margin * width), 0.4, 1.1)
    )
    inches = 10 if len(points) > _MAX_LABELED else 8
    ax = new_figure(inches, (inches - 1) * tallness + 1.4).add_subplot() if ax is None else ax
    fit_to_points(ax, points, margin)
    return ax, size
