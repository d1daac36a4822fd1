"""What a search expanded, and when."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from analysis.layout.placing import on_board
from analysis.layout.stress import by_distance
from analysis.plot.boards import BoardView
from analysis.plot.figures import (
    GOAL,
    NODE_RAMP,
    START,
    Fig,
    Legend,
    Style,
    add_colorbar,
    add_title,
    board_panels,
    fit_to_points,
    scale_of,
)
from analysis.plot.marks import DENSE, draw_edges
from analysis.questions.diagram import Diagram
from graphs.display.motion import route_of
from graphs.display.theme import DEAD, ROUTE
from graphs.model.aliases import State
from graphs.model.graph import Array, Graph
from graphs.model.moves import moves_of
from graphs.model.naming import own_name
from graphs.model.places import cell_of, is_located, look_of
from graphs.model.puzzle import Puzzle
from graphs.model.wording import brief
from graphs.search.graph_attributes import puzzle_of, start_of
from graphs.search.methods import METHODS
from graphs.search.solution import size_in_words
from graphs.search.tracing import Trace

FRONTIER: Style = {"marker": "o", "ls": "none", "mfc": DEAD, "mew": 0}


class Scene:
    """Places for all the states that some searches of one puzzle met."""

    def __init__(self, traces: Sequence[Trace]) -> None:
        problem = traces[0].problem
        met = dict.fromkeys(state for trace in traces for found in trace.found for state in found)
        met |= dict.fromkeys(s for trace in traces if trace.solution for s in trace.solution.states)
        self.puzzle = puzzle_of(problem) if isinstance(problem, nx.Graph) else problem
        self.start = start_of(problem) if isinstance(problem, nx.Graph) else problem.start
        look = look_of(self.puzzle)
        self.look = look if look and all(is_located(self.puzzle, state) for state in met) else None
        if self.look:
            self.index = {state: number for number, state in enumerate(met)}
            self.points = on_board(self.puzzle, self.look, list(met))
            self.crowding = max(Counter(cell_of(self.puzzle, s) for s in met).values(), default=1)
            self.edges = np.zeros((0, 2), int)
            return
        G = problem if isinstance(problem, nx.Graph) else _graph_among(problem, met)
        if strays := [state for state in met if state not in G]:
            stray = brief(strays[0])
            raise ValueError(f"the traces are of different graphs: the first has no {stray}")
        diagram = Diagram(G, list(G))
        self.index, self.edges = diagram.index, diagram.edges
        self.points = by_distance(len(G), diagram.edges)

    @property
    def shape(self) -> tuple[int, int]:
        """Of a panel."""
        if self.look:
            return self.look.shape
        width, height = np.ptp(self.points, axis=0) + 1e-9
        return round(12 * float(np.clip(height / width, 0.4, 1))), 12

    def at(self, states: Iterable[State]) -> Array:
        return self.points[[self.index[state] for state in states]]

    def draw(self, ax: Axes, legend: Legend) -> float:
        """Draw what no search changes, and return a diameter for states, in points."""
        if self.look is None:
            draw_edges(ax, self.points, self.edges, Legend(), boldness=0.5)
            fit_to_points(ax, self.points, 0.04)
            ax.plot(*self.at([self.start]).T, ms=7, zorder=7, **START)
            legend.mark("start", **START)
            return float(np.clip(75 / len(self.points) ** 0.5, 1, 9))
        view = BoardView(ax, self.look, legend)
        view.start(cell_of(self.puzzle, self.start))
        view.goals(self.look.goals)
        view.tiles(covered=True, plain=True)
        view.frame()
        return max(0.8, view.cell_points * 0.62 / self.crowding**0.5)

    def draw_route(self, ax: Axes, trace: Trace, legend: Legend) -> None:
        if trace.solution is None:
            return
        points = self.at(trace.solution.states)
        if self.look:
            cells = route_of(self.puzzle, self.look, trace.solution.states, trace.solution.moves)
            points = np.array(list(map(BoardView(ax, self.look, legend).at, cells)))
        else:
            ax.plot(*points[-1], ms=13, zorder=7, **GOAL)
            legend.mark("goal", **GOAL)
        ax.plot(*points.T, color=ROUTE, lw=1.6, zorder=5, gid="route")
        legend.mark("the route found", color=ROUTE, lw=2)


def _graph_among(puzzle: Puzzle, states: Collection[State]) -> Graph:
    G: Graph = nx.DiGraph()
    G.add_nodes_from(states)
    moves = moves_of(puzzle)
    G.add_edges_from((s, after) for s in states for _, after in moves(s) if after in states)
    return G


def tally(trace: Trace) -> str:
    found = "no solution" if trace.solution is None else size_in_words(trace.solution)
    return f"{method_name(trace)}: {len(trace.expanded):,} expanded, {found}"


def method_name(trace: Trace) -> str:
    return METHODS[trace.method].title


def search(*traces: Trace, fig: Fig | None = None) -> Fig:
    """Compare searches: a panel for each, with a dot for each state, on one color scale.

    Parameters
    ----------
    *traces
        What ``graphs.trace`` returned, for one puzzle.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.

    Examples
    --------
    >>> ride = graphs.Monocycle.examples()[1]
    >>> fig = plot.search(graphs.trace(ride, "bfs"), graphs.trace(ride, "dfs"))
    """
    if not traces or not all(isinstance(trace, Trace) for trace in traces):
        raise TypeError(
            "search draws what graphs.trace returns: search(first, second) or search(*all)"
        )
    scene, legend = Scene(traces), Legend()
    fig, axes = board_panels(fig, scene.shape, len(traces), margin=1.2)
    scale = scale_of([1, *(len(trace.expanded) for trace in traces)])
    for ax, trace in zip(axes, traces):
        size, steps = scene.draw(ax, legend), np.arange(1, len(trace.expanded) + 1)
        x, y = scene.at(trace.expanded).T
        ax.scatter(
            x, y, s=size**2, c=steps, cmap=NODE_RAMP, norm=scale, lw=0,
            zorder=3, gid="expanded", rasterized=len(steps) > DENSE,
        )  # fmt: skip
        if waiting := trace.frontier(len(steps)):
            ax.plot(*scene.at(waiting).T, ms=size, zorder=3, gid="frontier", **FRONTIER)
            legend.mark("the frontier at the end", **FRONTIER)
        scene.draw_route(ax, trace, legend)
        ax.set_title(tally(trace), fontsize=9.5)
    add_colorbar(axes, scale, "when the state was expanded", NODE_RAMP)
    add_title(fig, own_name(scene.puzzle))
    legend.draw(fig)
    return fig
