"""Charts of a graph's statistics, or of a census."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import StrMethodFormatter

from analysis.counting.census import Census
from analysis.counting.stats import Stats, summarize
from analysis.plot.common.figures import (
    GOAL,
    START,
    Fig,
    Style,
    bin_width,
    dress_chart,
    figure_to_fill,
    is_like_paper,
)
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Cmap, Legend, kind_in_words, style_of
from analysis.plot.common.marks import Callouts
from analysis.plot.common.typography import literal, size_of
from analysis.survey.aspects import By, aspect_named, lasting_aspect
from analysis.survey.measures import measured
from analysis.survey.phrases import count_in_words, distance_in_words, outcome, scope_note
from analysis.survey.survey import Subject, Survey, reached_part, survey_of
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.common.wording import counted, listed
from graphs.display.theme import DEAD, FAINT, LIVE

_FATES: dict[str, Style] = {
    "live": {"facecolor": LIVE, "linewidth": 0},
    "dead": {"facecolor": DEAD, "edgecolor": "white", "hatch": "////", "linewidth": 0},
    "unknown": {"facecolor": FAINT, "linewidth": 0},
}
_SIZES_TOLD = 3
_MAX_SQUARES = 300
_MAX_BARS = 80
_MAX_NUMBERED = 12


def stats(
    G: "Subject | Census",
    by: By | None = None,
    *,
    title: str | None = None,
    legend: bool = True,
    cmap: Cmap = None,
    vmin: float | None = None,
    vmax: float | None = None,
    colorbar: bool = True,
    fig: Fig | None = None,
) -> Fig:
    """Chart the states at each distance from the start, and how far off a best solution they lie.

    The second chart is left out unless it varies. Out-degrees and components are a line of text.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``; or a ``Census``, which has only the layers.
    by
        A field of the states, the name of a piece, or a function of a state, by whose values the
        layers are stacked. By default, a field that never goes back to an old value, if any.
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
    >>> cube = graphs.TravelingCube.examples()[0]
    >>> fig = plot.stats(cube)
    """
    if isinstance(G, Census):
        if by is not None:
            raise ValueError("a census keeps no states to split by: pass the puzzle or its graph")
        return _census(G, figure_to_fill(fig, 7, 4.2), title)
    survey, key = survey_of(G), Legend(legend, cmap, vmin, vmax, colorbar)
    summary, groups = summarize(survey), _groups(survey, by, key)
    caption, slack_of = measured(survey, "slack")
    slacks = {s: slack for s in survey.distances if (slack := slack_of(s)) is not None}
    rows = 2 if any(slacks.values()) else 1
    fig = figure_to_fill(fig, 9, 2.7 * rows + 1.9)
    layers, *below = fig.subplots(rows, squeeze=False, sharex=True).flat
    _layers(layers, survey, groups)
    dress_chart(layers, "States at each distance", "")
    for ax in below:
        _slack(ax, survey, slacks, key)
        best = "cheapest" if survey.has_costs else "shortest"
        dress_chart(ax, f"How far the states that can win lie off a {best} solution", "", caption)
        ax.locator_params("y", prune="lower")  # the lowest row reaches below 0, and no slack does
    [layers, *below][-1].set_xlabel(measured(survey, "distance")[0], **literal("label"))

    for name, x, style, size in (("start", 0, START, 8), ("nearest goal", survey.cost, GOAL, 13)):
        if x is not None:
            layers.plot(float(x), 0, ms=size, clip_on=False, zorder=5, gid=name, **style)
            key.mark(name, **style)
    for name, (states, style) in groups.items():
        if states:
            key.patch("can win" if name == "live" else name, **style)
    answer = outcome(survey)
    if survey.cost is not None:
        many = count_in_words(survey.optimal_solutions, survey.is_count_exact)
        solutions = "solution" if survey.optimal_solutions == 1 else "solutions"
        link = "at" if survey.has_costs else "of"
        answer = f"{many} optimal {solutions} {link} {distance_in_words(survey, survey.cost)}"
    extent = f"{counted(summary.states, 'state')}, {counted(summary.edges, 'edge')}"
    finish(fig, key, title, f"{extent}, {answer}{scope_note(survey)}", _the_rest(summary))
    return fig


def _groups(survey: Survey, by: By | None, legend: Legend) -> dict[str, tuple[list[State], Style]]:
    """Split the states for stacking. The dead stand apart, unless a ``by`` is asked for."""
    states = list(survey.reached)
    live = [state for state in states if state in survey.live_states]
    fates = {"live": live, "dead": survey.dead_states, "unknown": survey.unknown_states}
    groups = {fate: (members, _FATES[fate]) for fate, members in fates.items()}
    if by is None:
        aspect = lasting_aspect(survey, reached_part(survey))
    else:
        aspect = aspect_named(survey.puzzle, states, by, survey.graph)
    if aspect is None:
        return groups
    apart = {name: groups[name] for name in ("dead", "unknown")} if by is None and live else {}
    kinds = defaultdict(list)
    for state in live if apart else states:
        kinds[aspect.of(state)].append(state)
    stacked = {}
    for value, color in legend.colors_of_kinds(list(kinds), aspect.name).items():
        style = {"facecolor": color, "edgecolor": FAINT, "linewidth": 0.4 * is_like_paper(color)}
        stacked[kind_in_words(aspect.name, value)] = kinds[value], style
    return stacked | apart


def _the_rest(summary: Stats) -> str:
    """Give the out-degrees and the components in words, with equal components together."""
    degrees = [degree for degree, count in enumerate(summary.out_degrees) if count]
    if not degrees:
        return ""
    span = f"{degrees[0]} to {degrees[-1]}" if len(degrees) > 1 else degrees[0]
    text = f"Out-degree {span}. {counted(len(summary.components), 'strongly connected component')}"
    if len(summary.components) == 1:
        return f"{text}."
    sizes = list(Counter(summary.components).items())
    if len(sizes) == 1:
        return f"{text}, each of {counted(summary.components[0], 'state')}."
    parts = [f"{count:,} of {counted(size, 'state')}" for size, count in sizes[:_SIZES_TOLD]]
    smaller = sum(count for _, count in sizes[_SIZES_TOLD:])
    if smaller:
        parts.append(f"{smaller:,} smaller")
    return f"{text}: {listed(parts)}."


def _layers(ax: Axes, survey: Survey, groups: Mapping[str, tuple[list[State], Style]]) -> None:
    distances = survey.distances
    everything = np.array(list(distances.values()), float)
    width = bin_width(everything, _MAX_BARS)
    size, stacks = round(everything.max(initial=0) / width) + 1, {}
    for name, (states, style) in groups.items():
        values = np.array([distances[state] for state in states if state in distances], float)
        stacks[name] = np.bincount((values / width).round().astype(int), minlength=size), style
    _stack(ax, stacks, width)


def _slack(ax: Axes, survey: Survey, slacks: Mapping[State, float], legend: Legend) -> None:
    """Shade each pair of a distance and a slack by its number of states."""
    values = np.array([(survey.distances[s], slack) for s, slack in slacks.items()], float).T
    borders = []
    for axis in values:
        width = bin_width(axis, _MAX_BARS // 2)
        if width == 1:  # a slack is often always even, and would be drawn in stripes
            width = max(1, np.gcd.reduce(axis.astype(int)))
            width *= 1 + axis.max() // width // _MAX_SQUARES
        borders.append(width * (np.arange(round(axis.max() / width) + 2) - 0.5))
    counts = np.histogram2d(values[0], values[1], borders)[0].T
    shading, limits = legend.shading([0, counts.max()], power=0.5), ax.get_xlim()
    ax.pcolormesh(
        *borders,
        np.ma.masked_equal(counts, 0),
        **style_of(shading),
        gid="slack",
        rasterized=True,
    )
    ax.set_xlim(limits)
    legend.add_colorbar([ax], shading, "states")


def _census(counts: Census, fig: Fig, title: str | None) -> Fig:
    ax = fig.add_subplot()
    _stack(ax, {"live": (np.array(counts.layers), _FATES["live"])})
    dress_chart(ax, "", "moves from the start")
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    if len(counts.layers) <= _MAX_NUMBERED:
        numbers = Callouts(ax)
        ax.set_ylim(top=1.08 * ax.get_ylim()[1])
        for moves, size in enumerate(counts.layers):
            numbers.add((moves, size), f"{size:,}", 1, (0, 1), fontsize=size_of("cell number"))
    within = counted(counts.depth, "move")
    finish(
        fig, Legend(), title, f"{counts.name}: {counted(counts.states, 'state')}, within {within}"
    )
    return fig


def _stack(ax: Axes, stacks: Mapping[str, tuple[Array, Style]], width: float = 1) -> None:
    below = np.zeros(max(len(heights) for heights, _ in stacks.values()), int)
    places = width * np.arange(len(below))
    for name, (heights, style) in stacks.items():
        if len(places) <= _MAX_BARS:
            ax.bar(places, heights, 0.85 * width, bottom=below, gid=name, **style)
        else:
            ax.fill_between(places, below, below + heights, step="mid", gid=name, **style)
        below = below + heights
    margin = 0.6 + len(places) / 50
    ax.set_xlim(-width * margin, width * (max(len(places), 1) - 1 + margin))
    ax.set_ylim(0, max(1, below.max(initial=0)) * 1.05)
