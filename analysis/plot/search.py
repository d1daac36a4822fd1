"""What a search expanded, and when."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from math import ceil
from sys import float_info
from typing import Any, cast

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure

from analysis.layout.positions import on_board
from analysis.layout.stress import by_distance
from analysis.plot.common.figures import (
    GOAL,
    MAX_PANELS,
    START,
    Fig,
    Style,
    board_panels,
    columns_to_fill,
    figure_to_fill,
    fit_to_points,
    panels,
    room_in,
    settle,
)
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import NODE_RAMP, Cmap, Legend, shade_of, style_of
from analysis.plot.common.marks import DENSE, draw_edges
from analysis.plot.common.typography import literal, type_scale
from analysis.plot.on_board.view import BoardView
from analysis.plot.on_graph.drawing import Drawing
from analysis.plot.on_graph.labels import explain_words
from analysis.plot.state_graph import MAX_LABELED, PLAIN, Plan, labeled_plan, steps_along
from analysis.survey.survey import survey_of
from graphs.common.aliases import State
from graphs.common.containers import Array, Graph
from graphs.common.errors import TooManyStates
from graphs.common.wording import amount, brief, printable
from graphs.compile.linking import link
from graphs.compile.state_graph import state_graph
from graphs.digraph.attributes import puzzle_of, start_of, weight_of
from graphs.digraph.numbered import NumberedGraph
from graphs.display.motion import route_of
from graphs.display.naming import as_grid, own_name, state_label
from graphs.display.theme import DEAD, FAINT, INK, ROUTE
from graphs.model.edge_costs import EdgeCosts
from graphs.model.moves import same_cost, weighted_moves_of
from graphs.model.places import cell_of, is_located, look_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import label, short_label
from graphs.search.methods import METHODS
from graphs.search.on_graphs import solution_along
from graphs.search.solve import solve
from graphs.search.trace import Trace
from graphs.solution import Solution, play_along, size_in_words

FRONTIER: Style = {"marker": "o", "ls": "none", "mfc": DEAD, "mew": 0}
_WAITING, _CUT_OFF = "#f6c9a4", "#a9adb4"
_WIDEST_ROW = 15
_MOST_TURNS = 3
_MOST_COMPARED = 200_000
"""The most states to search for a best route, with which to compare the one that was found."""


class Scene:
    """Places for all the states that some searches of one puzzle met."""

    def __init__(self, traces: Sequence[Trace]) -> None:
        problem = traces[0].problem
        met = _met_by(traces)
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
        diagram = NumberedGraph.of(G)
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


def _met_by(traces: Sequence[Trace]) -> dict[State, None]:
    met = dict.fromkeys(state for trace in traces for found in trace.found for state in found)
    met |= dict.fromkeys(cut.state for trace in traces for cut in trace.cut_offs)
    return met | dict.fromkeys(s for t in traces if t.solution for s in t.solution.states)


def _graph_among(puzzle: Puzzle, states: Collection[State]) -> Graph:
    """Link some of a puzzle's states by the moves between them."""
    numbers, moves = {state: k for k, state in enumerate(states)}, weighted_moves_of(puzzle)
    edges = [
        (number, numbers[after], name, cost)
        for state, number in numbers.items()
        for name, after, cost in moves(state)
        if after in numbers
    ]
    G = link(list(states), edges, has_costs=any(cost != 1 for *_, cost in edges))
    G.graph.update(puzzle=puzzle, start=puzzle.start, goals=tuple(filter(puzzle.is_goal, states)))
    return G


def tally(trace: Trace, title: str | None = None) -> str:
    """Say how much a search expanded, and how good its route is."""
    found, outcome = trace.solution, "no solution"
    if found is not None and (best := _best_cost(trace, found)) is not None:
        outcome = size_in_words(replace(found, is_shortest=True))
        if best < found.cost and not same_cost(best, found.cost):
            outcome += f", not the best, which is {amount(best)}"
    elif found is not None:
        outcome = size_in_words(found)
    return f"{title or method_name(trace)}: {len(trace.expanded):,} expanded, {outcome}"


def _best_cost(trace: Trace, found: Solution) -> float | None:
    """Find what a best route costs, if that is soon done, and the search had no other weights."""
    problem = trace.problem
    with suppress(TooManyStates, ValueError):
        if isinstance(problem, nx.Graph):
            paid = solution_along(problem, found.states, EdgeCosts(problem, weight_of(problem)))
            best = solve(problem)
        else:
            paid = play_along(problem, found.states)
            best = solve(problem, engine="scipy", max_states=_MOST_COMPARED)
        return best.cost if best and same_cost(paid.cost, found.cost) else None
    return None


def method_name(trace: Trace) -> str:
    return METHODS[trace.method].title


def search(
    *traces: Trace | Mapping[Any, Trace],
    title: str | None = None,
    legend: bool = True,
    cmap: Cmap = None,
    vmin: float | None = None,
    vmax: float | None = None,
    colorbar: bool = True,
    fig: Fig | None = None,
) -> Fig:
    """Compare searches: a panel for each, with the states colored by when they were expanded.

    A graph of up to 30 states is the labeled diagram of ``state_graph``, with each state's turn.
    Otherwise each state that was met is a dot. A title says if the route found is not the best.

    Parameters
    ----------
    *traces
        What ``graphs.trace`` returned, for one puzzle. Or a dict of those, by their titles.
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
    >>> ride = graphs.Monocycle.examples()[1]
    >>> fig = plot.search(graphs.trace(ride, "bfs"), graphs.trace(ride, "dfs"))
    """
    titled: list[tuple[str | None, Trace]] = []
    for given in traces:
        if isinstance(given, Mapping):
            titled += [(short_label(label(name), 40), trace) for name, trace in given.items()]
        else:
            titled.append((None, given))
    searches = [trace for _, trace in titled]
    if not searches or not all(isinstance(trace, Trace) for trace in searches):
        raise TypeError(
            "search draws what graphs.trace returns: search(first, second), search(*all), or a "
            "dict of them by title"
        )
    scene, key = Scene(searches), Legend(legend, cmap, vmin, vmax, colorbar)
    shading = key.shading([1, *(len(trace.expanded) for trace in searches)], NODE_RAMP)
    plan = _plan_for(searches)
    if plan:
        fig, axes = _panels_for(plan, len(searches), fig)
    else:
        fig, axes = board_panels(fig, scene.shape, len(searches), margin=1.2)
    key.add_colorbar(axes, shading, "when the state was expanded")
    for ax, (name, trace) in zip(axes, titled):
        ax.set_title(printable(tally(trace, name)), **literal("panel"))
        if plan:
            _draw_labeled(ax, plan, trace, shading, key)
        else:
            _draw_dots(ax, scene, trace, shading, key)
    finish(fig, key, title, own_name(scene.puzzle))
    if plan:
        for ax in axes:
            settle(ax)
    return fig


def _draw_dots(
    ax: Axes, scene: Scene, trace: Trace, shading: ScalarMappable, legend: Legend
) -> None:
    size, steps = scene.draw(ax, legend), np.arange(1, len(trace.expanded) + 1)
    x, y = scene.at(trace.expanded).T
    ax.scatter(
        x, y, s=size**2, c=steps, **style_of(shading), lw=0,
        zorder=3, gid="expanded", rasterized=len(steps) > DENSE,
    )  # fmt: skip
    if waiting := trace.frontier(len(steps)):
        ax.plot(*scene.at(waiting).T, ms=size, zorder=3, gid="frontier", **FRONTIER)
        legend.mark("the frontier at the end", **FRONTIER)
    scene.draw_route(ax, trace, legend)


def _plan_for(traces: Sequence[Trace]) -> Plan | None:
    """Plan the labeled diagram of the whole graph if that is small, or else of what was met."""
    problem, met = traces[0].problem, _met_by(traces)
    if len(met) > MAX_LABELED:
        return None
    if isinstance(problem, nx.Graph):
        G = problem if len(problem) <= MAX_LABELED else problem.subgraph(met)
    else:
        try:
            G = state_graph(problem, max_states=MAX_LABELED)
        except TooManyStates:
            G = _graph_among(problem, met)
    plan = labeled_plan(survey_of(G)) if all(state in G for state in met) else None
    if plan is None:
        return None
    roomiest = max(traces, key=lambda trace: len(_estimates(trace)))
    route = steps_along(plan.diagram, plan.survey.path)
    return plan._replace(words=plan.words_along(route, _labels(plan, roomiest)))


def _estimates(trace: Trace) -> dict[State, float]:
    known = dict(trace.estimates or {}) | {cut.state: cut.h for cut in trace.cut_offs}
    return known | dict(zip(chain.from_iterable(trace.found), trace.h))


def _labels(plan: Plan, trace: Trace) -> dict[State, str] | None:
    """Write each state, as a board if it is a small one, above its h. None is the usual labels."""
    puzzle, estimates, labels = plan.survey.puzzle, _estimates(trace), {}
    grids = {state: as_grid(puzzle, state) for state in plan.diagram.states}
    if not (estimates or any(grids.values())):
        return None
    for state in plan.diagram.states:
        labels[state] = grids[state] or state_label(puzzle, state)
        if state in estimates:
            h = estimates[state]
            labels[state] += f"\nh = {amount(h) if h < float_info.max else '∞'}"
    return labels


def _panels_for(plan: Plan, count: int, fig: Fig | None) -> tuple[Fig, list[Axes]]:
    """Give each search as much room as the diagram takes by itself."""
    if count > MAX_PANELS:
        raise ValueError(f"that would be {count:,} panels, and the most is {MAX_PANELS}")
    alone = cast(Figure, plan.canvas(None, Legend()).ax.figure)
    width, height = alone.get_size_inches() / max(1, type_scale()) - (0.8, 0.5)
    plt.close(alone)
    rows = ceil(count / max(1, int(_WIDEST_ROW / width)))
    cols = (
        ceil(count / rows) if fig is None else columns_to_fill(room_in(fig), (width, height), count)
    )
    rows = ceil(count / cols)
    fig = figure_to_fill(fig, cols * width + 1, rows * height + 0.9)
    return fig, panels(fig, rows, cols, count)


def _draw_labeled(
    ax: Axes, plan: Plan, trace: Trace, shading: ScalarMappable, legend: Legend
) -> None:
    diagram, turns = plan.diagram, defaultdict[int, list[int]](list)
    for turn, state in enumerate(trace.expanded, 1):
        turns[diagram.index[state]].append(turn)
    colors = np.full(len(diagram.states), PLAIN)
    colors[[diagram.index[cut.state] for cut in trace.cut_offs]] = _CUT_OFF
    colors[[diagram.index[state] for state in trace.frontier(len(trace.expanded))]] = _WAITING
    for number, (first, *_) in turns.items():
        colors[number] = shade_of(shading, first)
    fates = {"the frontier at the end": _WAITING, "cut off by the limit": _CUT_OFF}
    for name, color in (fates | {"never found": PLAIN}).items():
        if color in colors:
            legend.patch(name, facecolor=color, edgecolor=FAINT, linewidth=0.6)

    drawing = Drawing(plan.canvas(ax, legend), plan.survey, diagram, legend)
    route = steps_along(diagram, trace.solution.states if trace.solution else [])
    drawing.place_words(plan.words_along(route, labels := _labels(plan, trace)), joins_boxes=True)
    drawing.draw_edges("one-way move", None, False)
    drawing.draw_found_route(route)
    drawing.mark_states(None, [])
    drawing.number_states({number: _turns_in_brief(each) for number, each in turns.items()})
    drawing.fill_in(colors)
    legend.mark("its turn to be expanded", marker="o", ls="none", ms=9, color=INK)
    explain_words(plan.survey, plan.words, labels, None, legend, plan.layout)


def _turns_in_brief(turns: list[int]) -> str:
    return ", ".join(map(str, turns[:_MOST_TURNS])) + ("…" if len(turns) > _MOST_TURNS else "")
