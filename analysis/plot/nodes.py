"""The states of a graph as dots, marks and labels."""

from itertools import pairwise
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from analysis.plot.canvas import GOAL, START, Legend, Style, quiet_color, text_color
from analysis.plot.coloring import colors_for
from analysis.plot.links import DENSE
from analysis.plot.marks import Callouts
from analysis.questions.layout import Diagram
from analysis.questions.measures import Measure, measured
from analysis.questions.survey import Survey
from graphs.display.theme import DEAD, FAINT, STAR
from graphs.model.aliases import State
from graphs.model.graph import Array, Graph
from graphs.model.states import label
from graphs.search.reading import move_of

_MAX_MARKED = 12
"""More goals than this are a region, and not a star each."""

_MAX_NAMED = 45
"""With more edges than this, only a solution's moves are named."""
_MAX_CROSSED = 40
"""More dead states than this are a quiet gray, and not a cross each."""


def draw_states(
    ax: Axes,
    survey: Survey,
    diagram: Diagram,
    points: Array,
    size: float,
    color: Measure | None,
    legend: Legend,
) -> Array:
    """Return each state's color."""
    states, dead = diagram.states, set(survey.dead_states)
    caption, value_of = measured(survey, "distance" if color is None else color)
    # By default the dead are left gray, unless they are all that there is to see.
    is_gray = color is None and bool(survey.live_states)
    values = [None if is_gray and state in dead else value_of(state) for state in states]
    colors = colors_for(ax, values, caption, legend)
    has_value = np.array([value is not None for value in values], bool)
    is_dead = np.array([state in dead for state in states], bool)
    is_dense = len(states) >= DENSE
    shades, shade_of = np.unique(colors[has_value], return_inverse=True)
    x, y = points[has_value].T
    ax.scatter(
        x, y, s=size**2, c=to_rgba_array(shades)[shade_of], lw=0.4 if size > 4 else 0,
        edgecolors=FAINT, zorder=3, gid="live", rasterized=is_dense,
    )  # fmt: skip

    quiet: Style = {"marker": "o", "mfc": quiet_color(), "mew": 0}
    cross: Style = {"marker": "X", "mfc": DEAD, "mew": 0}
    is_crossed = is_gray and is_dead.sum() <= _MAX_CROSSED
    unknown = set(survey.unknown_states)
    is_unknown = np.array([state in unknown for state in states], bool)
    for name, chosen, style in (
        ("dead state", is_dead & ~has_value, cross if is_crossed else quiet),
        (
            "no value" if color is not None else "cut off from the start",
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
                *points[chosen].T,
                ms=ms,
                ls="none",
                zorder=1.9,
                gid=name,
                rasterized=is_dense,
                **style,
            )
            legend.mark(name, **style | {"ls": "none", "mew": 0.8 * (chosen is is_unknown)})
    return colors


def mark_states(
    ax: Axes,
    survey: Survey,
    diagram: Diagram,
    points: Array,
    size: float,
    around: State,
    legend: Legend,
) -> None:
    ring: Style = {"marker": "o", "mfc": "none", "mec": text_color(), "ls": "none"}
    for name, states, style, largest, region in (
        ("chosen state", [around], ring, 20, ""),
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


def label_states(ax: Axes, G: Graph, diagram: Diagram, points: Array, path: list[State]) -> None:
    route = set(pairwise(path))
    tails, heads = points[diagram.edges.T]
    steps = heads - tails
    callouts = Callouts(ax, points, radius=5, lines=np.linspace(tails, heads, 24).reshape(-1, 2))
    outward = np.zeros_like(points)
    np.add.at(outward, diagram.edges[:, 0], -steps)
    np.add.at(outward, diagram.edges[:, 1], steps)
    for state, point, away in zip(diagram.states, points, outward):
        callouts.add(
            point, fill(label(state), 34, max_lines=2, placeholder="…"), 7, away, gid="state"
        )
    for (u, v), step in zip(diagram.edges.tolist(), steps):
        if u == v or (
            len(diagram.edges) > _MAX_NAMED and (diagram.states[u], diagram.states[v]) not in route
        ):
            continue
        move = str(move_of(G[diagram.states[u]][diagram.states[v]]))
        at, right = points[u] + 0.66 * step, step[::-1] * (1, -1)
        callouts.add(
            at, move[:20], 3, right, fontsize=6.5, color="#555b64", style="italic", gid="move"
        )
