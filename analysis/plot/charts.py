"""Charts of numbers: a graph's statistics, and a design's history."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, StrMethodFormatter

from analysis.levels.designing import Design
from analysis.plot.canvas import (
    GOAL,
    START,
    AnyFigure,
    Legend,
    Style,
    add_title,
    new_axes,
    new_figure,
    whole_ticks,
)
from analysis.questions.summary import summarize
from analysis.questions.survey import Survey
from graphs.display.theme import DEAD, LIVE
from graphs.model.graph import Graph
from graphs.model.wording import counted

_LIVE: Style = {"facecolor": LIVE, "linewidth": 0}
_DEAD: Style = {"facecolor": DEAD, "edgecolor": "white", "hatch": "////", "linewidth": 0}
_MAX_COMPONENTS = 20
_MAX_BARS = 80


def stats(G: Graph, *, fig: AnyFigure | None = None) -> AnyFigure:
    """Draw a dashboard of layer sizes, distances to a goal, out-degrees and component sizes.

    Parameters
    ----------
    G
        A state graph.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.
    """
    survey, legend = Survey(G), Legend()
    summary, to_goal = summarize(survey), survey.distances_to_goal
    live = [state for state in survey.distances if state in to_goal]
    fig = new_figure(10, 6.8) if fig is None else fig
    layers, remaining, degrees, components = fig.subplots(2, 2).flat

    _histogram(
        layers, *([survey.distances[s] for s in part] for part in (live, survey.dead_states))
    )
    _dress(layers, "Layers", "moves from the start")
    _histogram(remaining, [to_goal[state] for state in live], [])
    _dress(remaining, "Distance to a goal", "moves to the nearest goal")
    _histogram(degrees, *([len(G[state]) for state in part] for part in (live, survey.dead_states)))
    _dress(degrees, "Out-degrees", "moves out of a state")

    ranked = sorted(
        (-len(members), next(iter(members)) not in to_goal) for members in survey.components
    )
    sizes = np.array(
        [[0, -size] if dead else [-size, 0] for size, dead in ranked[:_MAX_COMPONENTS]]
    )
    _stack(components, sizes.reshape(-1, 2).T, first=1)
    shown = (
        f"the largest {_MAX_COMPONENTS} of {len(ranked):,}"
        if len(ranked) > _MAX_COMPONENTS
        else "all"
    )
    _dress(components, "Strongly connected components", f"{shown}, by size")
    if len(ranked) > 1 and ranked[0][0] < 30 * ranked[:_MAX_COMPONENTS][-1][0]:
        components.set_yscale("log")
        components.set(ylim=(0.7, None), ylabel="states (log scale)")
        components.yaxis.set(
            major_formatter=StrMethodFormatter("{x:,.0f}"), minor_locator=NullLocator()
        )

    marks = [(layers, 0, "start", START)]
    if summary.length is None:
        remaining.text(
            0.5, 0.5, "no goal can be reached", ha="center", transform=remaining.transAxes
        )
        remaining.set(xticks=[], yticks=[])
    else:
        marks += [
            (layers, summary.length, "nearest goal", GOAL),
            (remaining, 0, "nearest goal", GOAL),
        ]
        marks += [(remaining, summary.length, "start", START)]
    for ax, x, name, style in marks:
        size = 13 if style is GOAL else 8
        ax.plot(x, 0, ms=size, clip_on=False, zorder=5, gid=name, **style)
        legend.mark(name, **style)
    legend.patch("can win", **_LIVE)
    legend.patch("dead", **_DEAD)
    answer = "no solution"
    if summary.length is not None:
        optimal = counted(summary.optimal_solutions, "optimal solution")
        answer = f"{optimal} of {counted(summary.length, 'move')}"
    add_title(
        fig, f"{counted(summary.states, 'state')}, {counted(summary.edges, 'edge')}, {answer}"
    )
    legend.draw(fig)
    return fig


def _histogram(ax: Axes, live: Sequence[int], dead: Sequence[int]) -> None:
    bins = max([*live, *dead], default=0) + 1
    _stack(ax, [np.bincount(np.array(part, dtype=int), minlength=bins) for part in (live, dead)])


def _stack(ax: Axes, counts: Iterable[np.ndarray], first: int = 0) -> None:
    live, dead = counts
    places = np.arange(len(live)) + first
    if len(places) <= _MAX_BARS:
        ax.bar(places, live, 0.85, gid="live", **_LIVE)
        ax.bar(places, dead, 0.85, bottom=live, gid="dead", **_DEAD)
    else:
        ax.fill_between(places, 0, live, step="mid", gid="live", **_LIVE)
        ax.fill_between(places, live, live + dead, step="mid", gid="dead", **_DEAD)
    margin = 0.6 + len(places) / 50
    ax.set_xlim(first - margin, first + max(len(places), 1) - 1 + margin)
    ax.set_ylim(0, max(1, (live + dead).max(initial=0)) * 1.05)


def _dress(ax: Axes, title: str, xlabel: str, ylabel: str = "states") -> None:
    ax.set_title(title, fontsize=10)
    ax.set_xlabel(xlabel, fontsize=9)
    ax.set_ylabel(ylabel, fontsize=9)
    ax.tick_params(labelsize=8, pad=6)
    ax.spines[["right", "top"]].set_visible(False)
    ax.xaxis.set_major_locator(whole_ticks())
    ax.yaxis.set_major_locator(whole_ticks())


def history(design: Design, *, ax: Axes | None = None) -> Axes:
    """Draw how the best score of ``analysis.design`` rose.

    Parameters
    ----------
    design
        What ``analysis.design`` returned.
    ax
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.
    """
    ax, legend = new_axes(ax, 6.5, 4), Legend()
    steps, scores = zip(*design.history, (design.steps, design.score))
    ax.step(steps, scores, where="post", color=LIVE, gid="best")
    legend.mark("best so far", color=LIVE)
    _dress(ax, "", "boards tried", "score")
    add_title(ax, f"From {scores[0]:g} to {design.score:g} in {counted(design.steps, 'step')}")
    legend.draw(ax, drop=36)
    return ax
