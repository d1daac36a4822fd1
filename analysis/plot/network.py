"""The node-link picture of the states."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from textwrap import fill, shorten
from typing import Literal

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from analysis.plot.boards import BoardView
from analysis.plot.canvas import (
    GOAL,
    START,
    Legend,
    Style,
    add_colorbar,
    add_title,
    board_inches,
    new_axes,
    new_figure,
    scale_of,
    whole_ticks,
)
from analysis.plot.marks import Callouts, arrowheads, lines
from analysis.questions.alterations import require_board
from analysis.questions.layout import Diagram, Layout, default_layout
from analysis.questions.parts import own_state
from analysis.questions.routes import optimal_subgraph
from analysis.questions.survey import Survey, outcome, part_note
from graphs.display.theme import DEAD, FAINT, RAMP, ROUTE
from graphs.model.aliases import State
from graphs.model.graph import Array, Graph
from graphs.model.states import label
from graphs.model.wording import counted
from graphs.search.reading import move_of

_MAX_LABELED = 30
_MAX_ARROWS = 3_000
_MAX_EDGES = 20_000
_NODE_COLORS = LinearSegmentedColormap.from_list("nodes", RAMP)


def state_graph(
    G: Graph,
    layout: Layout | None = None,
    *,
    around: State = None,
    radius: int = 2,
    optimal: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw states and moves, with a solution, the goals and the dead states marked.

    Up to 30 states are labeled, and their moves too. Past 20,000 edges, a sample is drawn.

    Parameters
    ----------
    G
        A state graph.
    layout
        ``"board"``, ``"layers"`` or ``"distance"``, as in ``analysis.positions``.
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
    part, title = (optimal_subgraph(G), "Optimal solutions") if optimal else (G, "State graph")
    if around is not None:
        around = own_state(G, around)
        near = [*nx.single_source_shortest_path_length(G, around, radius), *G.pred[around]]
        part, title = part.subgraph(near), f"Around {shorten(label(around), 40)}"
    diagram = Diagram.of(survey, part)
    is_small = len(diagram.states) <= _MAX_LABELED
    layout = layout or default_layout(survey, labeled=is_small)
    points = diagram.place(survey, layout)
    ax, size = _stage(ax, survey, layout, points, legend)

    draw_edges(ax, points, diagram.edges, legend, boldness=12 if layout == "board" else 20)
    _draw_states(ax, survey, diagram.states, points, size, legend)
    found = survey.solution
    steps = [step for step in pairwise(found.states if found else ()) if part.has_edge(*step)]
    if steps:
        tails, heads = points[np.array([[diagram.index[s] for s in step] for step in steps]).T]
        lines(ax, tails, heads, color=ROUTE, lw=1.8, zorder=2.5 if is_small else 4, gid="solution")
        if len(steps) <= 80:
            arrowheads(ax, tails, heads, 9 if is_small else 7, color=ROUTE, zorder=4)
        legend.mark("a shortest solution", color=ROUTE, lw=2)
    for name, states, style, largest in (
        (
            "chosen state",
            [around],
            {"marker": "o", "mfc": "none", "mec": "black", "ls": "none"},
            20,
        ),
        ("goal", survey.goals, GOAL, 16),
        ("start", survey.starts, START, 8),
    ):
        if numbers := [diagram.index[state] for state in states if state in diagram.index]:
            scale = 1 if len(numbers) <= 8 else 0.55
            ax.plot(*points[numbers].T, ms=largest * scale, zorder=7, gid=name, **style)
            legend.mark(name, **style)
    if is_small:
        _label(ax, G, diagram, points)
    counts = f"{counted(len(diagram.states), 'state')}, {counted(len(diagram.edges), 'move')}"
    add_title(
        ax,
        f"{title}: {counts}",
        part_note(survey).strip() if found else outcome(survey).capitalize(),
    )
    legend.draw(ax, drop=32 if layout == "layers" else 8)
    return ax


def _stage(
    ax: Axes | None, survey: Survey, layout: Layout, points: Array, legend: Legend
) -> tuple[Axes, float]:
    """Set up the Axes for a layout. Also return a diameter for nodes, in points."""
    size = float(np.clip(130 / max(len(points), 1) ** 0.5, 0.9, 10))
    if layout == "board":
        look = require_board(survey)
        width, height = board_inches(look.shape, 7.5, largest_cell=1.4)
        if ax is None:
            # A compressed layout would squash the color bar to the height of a flat board.
            engine: Literal["constrained", "compressed"] = (
                "constrained" if height < 2 else "compressed"
            )
            ax = new_figure(max(width + 1.6, 6), max(height, 2) + 1.7, engine).add_subplot()
        view = BoardView(ax, look, legend)
        view.tiles(covered=True, plain=True)
        if not survey.goals:
            view.goals(look.goals, "goal cell, not won here", hollow=True)
        view.frame()
        return ax, min(size, max(view.cell_points / 8, 0.9))
    ax = new_axes(ax, 10 if layout == "layers" else 8.5, 6.5 if layout == "layers" else 7.5)
    ax.margins(0.12 if len(points) <= _MAX_LABELED else 0.03)
    if layout == "layers":
        layered_axes(ax, "moves from the start")
    else:
        ax.set_aspect("equal", adjustable="datalim")
        ax.set_axis_off()
    return ax, size


def layered_axes(ax: Axes, label: str) -> None:
    ax.set_yticks([])
    ax.set_xlabel(label, fontsize=9)
    ax.tick_params(labelsize=8)
    ax.xaxis.set_major_locator(whole_ticks())
    ax.spines[["left", "right", "top"]].set_visible(False)


def draw_edges(
    ax: Axes, points: Array, edges: Array, legend: Legend, name: str = "move", boldness: float = 20
) -> None:
    if not len(edges):
        return
    stride = ceil(len(edges) / _MAX_EDGES)
    shown = np.random.default_rng(0).permutation(edges)[::stride] if stride > 1 else edges
    tails, heads = points[shown.T]
    weight = float(np.clip(boldness / len(shown) ** 0.5, 0.2, 1))
    lines(ax, tails, heads, color=FAINT, lw=weight, alpha=0.4 + weight / 2, zorder=2, gid="edges")
    if len(edges) <= _MAX_ARROWS:
        arrowheads(ax, tails, heads, 1.5 + 6.5 * weight, color=FAINT, zorder=2)
        loops = tails[shown[:, 0] == shown[:, 1]]
        if len(loops):
            ring: Style = {"marker": "o", "mfc": "none", "mec": FAINT, "ls": "none"}
            ax.plot(*loops.T, ms=4 + 12 * weight, zorder=2, **ring)
            legend.mark("move that changes nothing", **ring)
    legend.mark(f"{name} (1 in {stride} drawn)" if stride > 1 else name, color=FAINT, lw=1)


def _draw_states(
    ax: Axes, survey: Survey, states: Sequence[State], points: Array, size: float, legend: Legend
) -> None:
    distance = np.array([survey.distances.get(state, -1) for state in states], dtype=int)
    can_win = np.array([state in survey.live_states for state in states], dtype=bool)
    dead = set(survey.dead_states)
    is_dead = np.array([state in dead for state in states], dtype=bool)
    live = can_win & (distance >= 0)
    if live.any():
        scale = scale_of(distance[live].tolist())
        ax.scatter(
            points[live, 0],
            points[live, 1],
            size**2,
            distance[live],
            cmap=_NODE_COLORS,
            norm=scale,
            lw=0,
            zorder=3,
            gid="live",
            rasterized=len(states) > _MAX_EDGES,
        )
        add_colorbar([ax], scale, "moves from the start", _NODE_COLORS)
    for name, chosen, style in (
        (
            "unknown",
            ~can_win & ~is_dead & (distance >= 0),
            {"marker": "o", "mfc": "none", "mec": FAINT},
        ),
        ("dead state", is_dead, {"marker": "X", "mfc": DEAD, "mew": 0}),
        ("cut off from the start", distance < 0, {"marker": "s", "mfc": FAINT, "mew": 0}),
    ):
        if chosen.any():
            ax.plot(*points[chosen].T, ms=size, ls="none", zorder=2.9, gid=name, **style)
            legend.mark(name, ls="none", **style)


def _label(ax: Axes, G: Graph, diagram: Diagram, points: Array) -> None:
    callouts = Callouts(ax, points, radius=5)
    steps = points[diagram.edges[:, 1]] - points[diagram.edges[:, 0]]
    outward = np.zeros_like(points)
    np.add.at(outward, diagram.edges[:, 0], -steps)
    np.add.at(outward, diagram.edges[:, 1], steps)
    for state, point, away in zip(diagram.states, points, outward):
        callouts.add(
            point, fill(label(state), 34, max_lines=2, placeholder="…"), 7, away, gid="state"
        )
    for (u, v), step in zip(diagram.edges.tolist(), steps):
        move = str(move_of(G[diagram.states[u]][diagram.states[v]]))
        at, right = points[u] + 0.62 * step, step[::-1] * (1, -1)
        callouts.add(
            at, move[:20], 3, right, fontsize=6.5, color="#555b64", style="italic", gid="move"
        )
