"""The condensation: each strongly connected component as one node."""

from collections.abc import Callable

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from analysis.layout.positions import in_layers
from analysis.plot.common.figures import GOAL, START, Style, layered_axes, new_axes
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import Callouts, draw_edges
from analysis.plot.common.typography import type_scale
from analysis.survey.phrases import scope_note
from analysis.survey.subgraphs import only
from analysis.survey.survey import Subject, Survey, survey_of
from graphs.common.aliases import State
from graphs.common.wording import counted
from graphs.display.theme import DEAD, FAINT, LIVE
from graphs.model.states import field_getter, fields, label, one_of_each_shape

_MAX_LABELS = 60


def components(
    G: Subject, *, title: str | None = None, legend: bool = True, ax: Axes | None = None
) -> Axes:
    """Draw the strongly connected components, by size, with the dead ones marked.

    Within one, every move can be undone. An arrow between two is a move that cannot.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.
    ax
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.

    Examples
    --------
    >>> cube = graphs.TravelingCube.examples()[0]
    >>> ax = plot.components(cube)
    """
    survey, key = survey_of(G), Legend(legend)
    order = {state: number for number, state in enumerate(survey.reached)}
    groups = sorted(survey.components, key=lambda members: min(map(order.__getitem__, members)))
    C = nx.condensation(only(survey.graph, survey.reached), groups)
    depths = np.zeros(len(groups), dtype=int)
    for depth, generation in enumerate(nx.topological_generations(C)):
        depths[generation] = depth
    edges = np.array(sorted(C.edges), dtype=int).reshape(-1, 2)
    points = in_layers(depths, edges) if groups else np.zeros((0, 2))

    sizes = np.array([len(members) for members in groups], dtype=int)
    firsts, dead = [next(iter(members)) for members in groups], set(survey.dead_states)
    is_live = np.array([state in survey.live_states for state in firsts], dtype=bool)
    is_dead = np.array([state in dead for state in firsts], dtype=bool)
    crowding = float(np.clip(9 / np.bincount(depths, minlength=1).max(initial=1), 0.25, 1))
    diameters = crowding * (8 + 22 * np.sqrt(sizes / sizes.max(initial=1)))
    ax = new_axes(ax, *((10, 6) if len(groups) > 3 else (6, 3.5)))
    draw_edges(ax, points, edges, key, "move that cannot be undone")
    for name, chosen, marker, color in (
        ("can win", is_live, "o", LIVE),
        ("dead", is_dead, "X", DEAD),
        ("unknown", ~is_live & ~is_dead, "s", FAINT),
    ):
        if chosen.any():
            style: Style = {"marker": marker, "color": color}
            x, y = points[chosen].T
            ax.scatter(x, y, diameters[chosen] ** 2, lw=0, zorder=3, gid=name, **style)
            key.mark(name, ls="none", mew=0, **style)
    owner = C.graph["mapping"]
    for name, states, style in (("goal", survey.goals, GOAL), ("start", survey.starts, START)):
        if numbers := sorted({owner[state] for state in states if state in owner}):
            # Side by side, as the start and a goal often share a component.
            beside = offset_copy(
                ax.transData, ax.get_figure(root=True), 5 if style is GOAL else -5, units="points"
            )
            size = 12 if style is GOAL else 7
            ax.plot(*points[numbers].T, ms=size, zorder=4, gid=name, transform=beside, **style)
            key.mark(name, **style)

    describe = _shared_field(survey, groups)
    largest = np.argsort(-sizes, kind="stable")[: _MAX_LABELS if len(groups) <= 200 else 8]
    callouts = Callouts(ax, points[largest], radius=4)
    for number in largest:
        text = f"{sizes[number]:,}{describe(next(iter(groups[number])))}"
        callouts.add(
            points[number], text, gap=diameters[number] / 2 + 1, fontsize=7.5 * type_scale()
        )
    ax.margins(0.07, 0.18)
    layered_axes(ax, "moves that cannot be undone, along the longest way")
    note = f"{int(is_dead.sum()):,} dead; labels and sizes count states{scope_note(survey)}"
    finish(ax, key, title, counted(len(groups), "strongly connected component"), note)
    return ax


def _shared_field(survey: Survey, groups: list[set[State]]) -> Callable[[State], str]:
    """Describe components by a field that is fixed within each and differs between them."""
    shapes = one_of_each_shape(survey.reached)
    if len(shapes) != 1:
        return lambda state: ""
    for name in fields(survey.start):
        get = field_getter(shapes, name)
        firsts = [get(next(iter(members))) for members in groups]
        is_telling = 1 < len(set(firsts)) < len(groups) and all(len(label(v)) <= 10 for v in firsts)
        if is_telling and all(get(s) == v for members, v in zip(groups, firsts) for s in members):
            return lambda state: f"\n{name} {label(get(state))}"
    return lambda state: ""
