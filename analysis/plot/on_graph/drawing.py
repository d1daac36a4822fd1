"""Drawing a diagram's states, edges, routes and marks, as dots, labeled boxes or small boards."""

from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from analysis.plot.common.curves import MOST_EDGES, MOST_STATES, Curves
from analysis.plot.common.figures import GOAL, START, Style, is_like_paper, quiet_color, text_color
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import DENSE, HALO, draw_edges, edge_arrows, edge_lines
from analysis.plot.common.typography import type_scale
from analysis.plot.on_graph.canvas import Canvas
from analysis.plot.on_graph.insets import Inset, Insets
from analysis.plot.on_graph.lettering import Edge, Lettering, Words, draw_lettered_edges
from analysis.survey.survey import Survey
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.digraph.numbered import NumberedGraph
from graphs.display.theme import DEAD, FAINT, PAPER, ROUTE, STAR

_MAX_MARKED = 12
"""More goals than this are a region, and not a star each."""
_MAX_CROSSED = 40
"""More dead states than this are a quiet gray, and not a cross each."""
_MAX_ARROWS, _FEW_EDGES = 40, 300
_MOST_LOOPED = 60
"""With more states, a move that changes nothing is not drawn."""
_CROWD = 300
"""Among more states, a route needs a halo to be seen in gray."""
_STAR_RADIUS = 5.5
_HIGHLIGHT = "#ff7f0e"
_BAND: Style = {"color": _HIGHLIGHT, "lw": 5}


class Coloring(NamedTuple):
    """The value that each state is colored by, and what the legend says of those with None."""

    caption: str
    values: list[Any]
    is_field: bool
    blank: str
    crosses_dead: bool = False


class Drawing:
    """A diagram on its canvas. Give it any boards and words first, as they move the marks."""

    def __init__(
        self, canvas: Canvas, survey: Survey, diagram: NumberedGraph, legend: Legend
    ) -> None:
        self._ax, self._points, self._dot = canvas
        self._survey, self._diagram, self._legend = survey, diagram, legend
        self._marks = self._points
        """Where each state's marks go, so that nothing covers them."""
        self._insets: Insets | None = None
        self._lettering: Lettering | None = None
        self._joins_boxes = False
        self._curves: Curves | None = None

    def make_room_for(self, boards: dict[int, Inset], *, may_resize: bool) -> None:
        self._insets = Insets(self._ax, self._points, boards)
        self._points, self._marks = self._insets.nodes, self._insets.marks
        if may_resize and self._ax.get_aspect() == 1:  # the boards have changed its shape
            height = min(9.6 * self._ax.get_data_ratio(), 10) + 1.5
            cast(Figure, self._ax.figure).set_size_inches(
                max(1, type_scale()) * np.array([11, height])
            )

    def place_words(
        self,
        words: Words,
        *,
        joins_boxes: bool,
        in_layers: bool = False,
        picture: Array | None = None,
    ) -> None:
        """Find the labels their places. If it ``joins_boxes``, an edge ends at a label's box."""
        self._lettering = Lettering(self._ax, words, self._points, picture)
        self._joins_boxes = joins_boxes
        if joins_boxes:
            self._lettering.route(self._diagram.edges, joins_sides=in_layers)
        if not self._insets:
            self._marks = self._lettering.corners

    def draw_states(self, coloring: Coloring, colors: Array) -> None:
        states, size = self._diagram.states, self._dot
        has_value = np.array([value is not None for value in coloring.values], bool)
        shades, shade_of = np.unique(colors[has_value], return_inverse=True)
        is_outlined = size > 4 or any(map(is_like_paper, shades))
        dots: Style = {"s": size**2, "c": to_rgba_array(shades)[shade_of], "zorder": 3}
        dots |= {"lw": min(0.4, size / 8) * is_outlined, "edgecolors": FAINT}
        dots |= {"depthshade": False} if self._ax.name == "3d" else {}
        self._ax.scatter(
            *self._points[has_value].T, gid="live", rasterized=len(states) >= DENSE, **dots
        )

        is_dead = self._is_among(self._survey.dead_states)
        dead: Style = {"marker": "o", "mfc": quiet_color(), "mec": FAINT}
        if coloring.crosses_dead and is_dead.sum() <= _MAX_CROSSED:
            dead = {"marker": "X", "mfc": DEAD}
        self._tag("dead state", is_dead & ~has_value, **dead)
        self._tag(coloring.blank, ~is_dead & ~has_value, marker="s", mfc=quiet_color())
        is_unknown = self._is_among(self._survey.unknown_states)
        if not is_unknown.all():  # or else the title says it
            self._tag("unknown if it can win", is_unknown, marker="s", mfc="none", mec=FAINT)

    def _is_among(self, states: list[State]) -> Array:
        return np.fromiter(map(set(states).__contains__, self._diagram.states), bool)

    def _tag(self, name: str, is_chosen: Array, **style: Any) -> None:
        if not is_chosen.any():
            return
        is_hollow, is_on_dot = style["mfc"] == "none", self._marks is self._points
        size = self._dot * (1.5 if is_hollow and is_on_dot else 1)
        rim = self._dot / 8 if is_hollow else 0.4 * ("mec" in style and size > 3)
        self._ax.plot(
            *self._marks[is_chosen].T, ms=size, mew=rim, ls="none", gid=name,
            zorder=1.9 if is_on_dot else 6.8, rasterized=len(is_chosen) >= DENSE, **style,
        )  # fmt: skip
        self._legend.mark(name, ls="none", mew=0.8 * is_hollow, **style)

    def bend_edges(self, routes: list[Edge], is_on_board: bool) -> None:
        """Keep the edges clear of other states or, in a large graph, the routes clear of goals."""
        points, edges = self._points, self._diagram.edges
        if self._joins_boxes or points.shape[1] != 2 or not len(edges):
            return
        self._curves = curves = Curves.on(self._ax, points)
        if is_on_board:  # where a bend of over half a cell would lead through a wall
            if not (np.diff(points, axis=0) % 1).any():
                curves.bend_jumps(edges)
            return
        halves = np.full(points.shape, 0.45 * self._dot + 1)
        if self._insets and self._insets.are_nodes:
            halves[:] = self._insets.half_size(self._ax)
        goals = [self._diagram.index[g] for g in self._survey.goals if g in self._diagram.index]
        stars = goals if len(goals) <= _MAX_MARKED else []
        halves[stars] = np.maximum(halves[stars], _STAR_RADIUS)
        if len(points) <= MOST_STATES and len(edges) <= MOST_EDGES:
            curves.bend_around(edges, halves, unless_crowded=True)
        if routes and stars and not curves.is_any_bent:
            curves.bend_around(np.array(routes), halves, among=stars)

    def draw_edges(self, name: str, colors: Array | None, is_faint: bool) -> None:
        """Draw the edges. The legend gives this ``name`` to one that lacks its reverse."""
        edges, legend = self._diagram.edges, self._legend
        if self._lettering and self._joins_boxes:
            draw_lettered_edges(self._lettering, edges, name, legend)
        else:
            if len(self._points) > _MOST_LOOPED:
                edges = edges[edges[:, 0] != edges[:, 1]]
            boldness = 0.6 if is_faint and len(edges) > _FEW_EDGES else 1
            draw_edges(self._ax, self._points, edges, legend, name, colors, boldness, self._curves)

    def draw_routes(self, solution: list[Edge], highlighted: list[Edge]) -> None:
        if solution:
            width = 1.8 if self._dot > 2 else 1.3
            self._draw_route(solution, is_band=False, color=ROUTE, lw=width, gid="solution")
            best = "cheapest" if self._survey.has_costs else "shortest"
            self._legend.mark(f"a {best} solution", color=ROUTE, lw=2)
        if highlighted:
            self._draw_route(highlighted, is_band=True, gid="highlight", **_BAND)
            self._legend.mark("highlighted route", **_BAND)

    def draw_found_route(self, steps: list[Edge]) -> None:
        if steps:
            self._draw_route(steps, is_band=False, color=ROUTE, lw=1.8, gid="route")
            self._legend.mark("the route found", color=ROUTE, lw=2)

    def _draw_route(self, steps: list[Edge], *, is_band: bool, **style: Any) -> None:
        """Draw arrows, or else a band, which lies under any arrows that share its moves."""
        if self._lettering and self._joins_boxes:
            level = 1.8 if is_band else 2.5
            self._lettering.draw_edges(steps, has_heads=not is_band, zorder=level, **style)
            return
        edges, level = np.array(steps), 3.9 if is_band else 4
        if not is_band and len(self._points) > _CROWD:
            # A line of its own, so that it lies under a band as well.
            halo: Style = {"color": PAPER, "lw": style["lw"] + HALO, "zorder": 3.8, "gid": "halo"}
            edge_lines(self._ax, self._points, edges, self._curves, **halo)
        edge_lines(self._ax, self._points, edges, self._curves, zorder=level, **style)
        if len(steps) <= _MAX_ARROWS and not is_band:
            arrow: Style = {"color": style["color"], "zorder": level}
            edge_arrows(self._ax, self._points, edges, self._curves, 7, **arrow)

    def mark_states(self, around: State, highlighted: list[State]) -> None:
        ring: Style = {"marker": "o", "mfc": "none", "mec": text_color(), "ls": "none"}
        self._mark("chosen state", [around], ring, 20, "")
        bright = ring | {"mec": _HIGHLIGHT, "mew": 2.5}
        self._mark("highlighted state", highlighted, bright, 15, _HIGHLIGHT)
        self._mark("goal", self._survey.goals, GOAL, 16, STAR)
        self._mark("start", self._survey.starts, START, 8, "#b8a9e0")

    def _mark(self, name: str, states: list[State], style: Style, size: float, tint: str) -> None:
        """Mark a few states each by itself, or many as one region of a ``tint``."""
        index = self._diagram.index
        places = self._marks[list(dict.fromkeys(index[s] for s in states if s in index))]
        if len(places) > _MAX_MARKED:
            blot: Style = {"marker": "o", "mfc": tint, "mew": 0, "ls": "none", "gid": name}
            is_dense = len(places) > DENSE // 10
            self._ax.plot(*places.T, ms=1.6 * self._dot + 6, zorder=1, rasterized=is_dense, **blot)
            self._legend.mark(f"{len(places):,} {name}s", ms=11, **blot)
        elif len(places):
            size *= 1 if len(places) <= 4 else 0.7
            self._ax.plot(*places.T, ms=size, zorder=7, gid=name, **style)
            self._legend.mark(name, **style)

    def number_states(self, texts: dict[int, str]) -> None:
        """Put a badge on some labels, before the moves' names are placed around them."""
        if self._lettering:
            self._lettering.draw_badges(texts)

    def fill_in(self, colors: Array) -> None:
        """Draw the small boards and write the labels."""
        if self._insets:
            self._insets.draw(colors, self._legend)
        if self._lettering:
            self._lettering.draw_states(colors)
            self._lettering.draw_moves()
