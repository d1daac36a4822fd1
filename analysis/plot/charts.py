"""Charts of numbers: a graph's statistics, and a design's history."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, StrMethodFormatter

from analysis.levels.design import Design
from analysis.plot.canvas import (
    GOAL,
    START,
    AnyFigure,
    Legend,
    Style,
    add_title,
    figure_to_fill,
    new_axes,
    whole_ticks,
)
from analysis.questions.census import Census
from analysis.questions.phrases import count_in_words, distance_in_words, outcome, scope_note
from analysis.questions.summary import Stats, summarize
from analysis.questions.survey import Subject, Survey, measured, survey_of
from graphs.display.theme import DEAD, FAINT, LIVE
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.wording import counted

_FATES: dict[str, Style] = {
    "live": {"facecolor": LIVE, "linewidth": 0},
    "dead": {"facecolor": DEAD, "edgecolor": "white", "hatch": "////", "linewidth": 0},
    "unknown": {"facecolor": FAINT, "linewidth": 0},
}
_LOG_SPREAD = 30
_MAX_COMPONENTS = 20
_MAX_BARS = 80
_MAX_NUMBERED = 12
_MAX_BINS = 100_000


def stats(G: "Subject | Census", *, fig: AnyFigure | None = None) -> AnyFigure:
    """Draw a dashboard of layer sizes, distances to a goal, out-degrees and component sizes.

    A panel that would have only one bar is left out.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``; or a ``Census``, which has only the layers.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.
    """
    if isinstance(G, Census):
        return _census(G, figure_to_fill(fig, 7, 4.2))
    survey, legend = survey_of(G), Legend()
    summary = summarize(survey)
    live = [state for state in survey.reached if state in survey.live_states]
    fates = {"live": live, "dead": survey.dead_states}
    if survey.horizon is not None:
        fates["unknown"] = survey.unknown_states
    fig, axes = _panels(fig, survey, summary)
    for measure, title, groups in (
        ("distance", "Layers", fates),
        ("distance_to_goal", "Distance to a goal", {"live": live}),
        ("out_degree", "Out-degrees", fates),
    ):
        if measure in axes:
            caption, value_of = measured(survey, measure)
            _histogram(axes[measure], groups, value_of)
            _dress(axes[measure], title, caption)
    if "components" in axes:
        _component_sizes(axes["components"], survey, fates)

    marks: list[tuple[Axes, float, str, Style]] = [(axes["distance"], 0, "start", START)]
    if survey.cost is not None:
        marks.append((axes["distance"], survey.cost, "nearest goal", GOAL))
    if survey.cost is not None and (remaining := axes.get("distance_to_goal")):
        marks += [(remaining, 0, "nearest goal", GOAL), (remaining, survey.cost, "start", START)]
    for ax, x, name, style in marks:
        size = 13 if style is GOAL else 8
        ax.plot(float(x), 0, ms=size, clip_on=False, zorder=5, gid=name, **style)
        legend.mark(name, **style)
    for fate in filter(fates.get, fates):
        legend.patch("can win" if fate == "live" else fate, **_FATES[fate])
    answer = outcome(survey)
    if survey.cost is not None:
        many = count_in_words(survey.optimal_solutions, survey.is_count_exact)
        solutions = "solution" if survey.optimal_solutions == 1 else "solutions"
        link = "at" if survey.has_costs else "of"
        answer = f"{many} optimal {solutions} {link} {distance_in_words(survey, survey.cost)}"
    extent = f"{counted(summary.states, 'state')}, {counted(summary.edges, 'edge')}"
    add_title(fig, f"{extent}, {answer}{scope_note(survey)}")
    legend.draw(fig)
    return fig


def _panels(
    fig: AnyFigure | None, survey: Survey, summary: Stats
) -> tuple[AnyFigure, dict[str, Axes]]:
    """Make the Axes for the layers, and for each other chart that has more than one bar."""
    to_goal = survey.distances_to_goal
    bars = {
        "distance_to_goal": len({to_goal[s] for s in survey.reached if s in to_goal}),
        "out_degree": sum(map(bool, summary.out_degrees)),
        "components": len(summary.components),
    }
    names = ["distance", *(name for name, count in bars.items() if count > 1)]
    rows, cols = (2, 2) if len(names) == 4 else (1, len(names))
    fig = figure_to_fill(fig, (7, 10, 12)[cols - 1], 3 * rows + 0.9)
    return fig, dict(zip(names, fig.subplots(rows, cols, squeeze=False).flat))


def _census(counts: Census, fig: AnyFigure) -> AnyFigure:
    ax = fig.add_subplot()
    _stack(ax, {"live": np.array(counts.layers)}, 0)
    _dress(ax, "", "moves from the start")
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    for moves, size in enumerate(counts.layers if len(counts.layers) <= _MAX_NUMBERED else ()):
        ax.annotate(
            f"{size:,}", (moves, size), (0, 2), textcoords="offset points", ha="center", size=7
        )
    within = counted(counts.depth, "move")
    add_title(fig, f"{counts.name}: {counted(counts.states, 'state')}, within {within}")
    return fig


def _component_sizes(ax: Axes, survey: Survey, fates: Mapping[str, list[State]]) -> None:
    fate_of = {state: fate for fate, states in fates.items() for state in states}
    ranked = sorted(
        ((len(members), fate_of[next(iter(members))]) for members in survey.components),
        reverse=True,
    )
    shown = ranked[:_MAX_COMPONENTS]
    sizes = {fate: np.array([size * (own == fate) for size, own in shown], int) for fate in fates}
    _stack(ax, sizes, first=1)
    which = "all" if shown == ranked else f"the largest {len(shown)} of {len(ranked):,}"
    _dress(ax, "Strongly connected components", f"{which}, by size")
    if shown and shown[0][0] > _LOG_SPREAD * shown[-1][0]:
        ax.set_yscale("log")
        ax.set(ylim=(0.7, None), ylabel="states (log scale)")
        ax.yaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_locator=NullLocator())


def _histogram(
    ax: Axes, fates: Mapping[str, list[State]], measure: Callable[[State], float | None]
) -> None:
    """Stack the states by a measure, leaving out those for which it is unknown."""
    values = {
        fate: np.array([value for value in map(measure, states) if value is not None], float)
        for fate, states in fates.items()
    }
    known = np.concatenate(list(values.values()))
    most = known.max(initial=0)
    # Costs may be fractions, or too large for a bar each.
    width = 1 if most <= _MAX_BINS and not (known % 1).any() else most / _MAX_BARS
    bins = {fate: (part / width).round().astype(int) for fate, part in values.items()}
    size = round(most / width) + 1
    _stack(ax, {fate: np.bincount(part, minlength=size) for fate, part in bins.items()}, 0, width)


def _stack(ax: Axes, counts: Mapping[str, Array], first: int, width: float = 1) -> None:
    below = np.zeros(len(counts["live"]), int)
    places = first + width * np.arange(len(below))
    for fate, heights in counts.items():
        if len(places) <= _MAX_BARS:
            ax.bar(places, heights, 0.85 * width, bottom=below, gid=fate, **_FATES[fate])
        else:
            ax.fill_between(places, below, below + heights, step="mid", gid=fate, **_FATES[fate])
        below = below + heights
    margin = 0.6 + len(places) / 50
    ax.set_xlim(first - width * margin, first + width * (max(len(places), 1) - 1 + margin))
    ax.set_ylim(0, max(1, below.max(initial=0)) * 1.05)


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
    if not isinstance(design, Design):
        raise TypeError(
            f"history draws what analysis.design returns, not a {type(design).__name__}"
        )
    ax, legend = new_axes(ax, 6.5, 4), Legend()
    steps, scores = zip(*design.history, (design.steps, design.score))
    ax.step(steps, scores, where="post", color=LIVE, gid="best")
    legend.mark("best so far", color=LIVE)
    first = " (the first board that qualified)" if steps[0] else ""
    _dress(ax, "", "boards tried", "score")
    before, after = round(scores[0], 2), round(design.score, 2)
    add_title(ax, f"From {before:g}{first} to {after:g} in {counted(design.steps, 'step')}")
    legend.draw(ax, drop=36)
    return ax
