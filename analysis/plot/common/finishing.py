"""Finishing a picture: its title and its legend, and making all its words fit.

The data gets the room. As that runs out, the subtitle goes, then a board's tick labels, then the
legend entries that the picture labels itself, and at last the type shrinks.
"""

import warnings
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.quiver import Quiver
from matplotlib.text import Text
from matplotlib.transforms import Bbox, ScaledTranslation, Transform

from analysis.plot.common.figures import AnyFigure, LaidOutFigure, Style
from analysis.plot.common.legend import Entry, Legend
from analysis.plot.common.marks import legible_texts
from analysis.plot.common.typography import literal, size_of, type_scale, width_of, wrapped
from graphs.common.wording import printable

Target: TypeAlias = Axes | AnyFigure

_MOST_FURNITURE = 0.3
"""The share of the height that a title and a legend may take, unless the picture is flat."""
_LEAST_DATA = 0.42
"""The share of the area that the Axes must keep."""
_SMALLEST_TYPE, _SHRINKING = 4.5, 0.86
_LINE, _LEGEND_LINE = 1.25, 1.55
_HANDLE, _HANDLE_GAP, _COLUMN_GAP = 1.6, 0.6, 1.3
"""These and the heights of lines are in multiples of the type's size."""
_USUAL_TITLE_LINES, _USUAL_LEGEND_ROWS = 2, 4
_MARGIN, _USUAL_SIDE, _SMALLEST_NUMBERED = 3, 330, 90


class _Austerity(NamedTuple):
    """What a picture does without."""

    has_note: bool = True
    has_ticks: bool = True
    has_lettered_entries: bool = True
    zoom: float = 1


def _austerities() -> Iterator[_Austerity]:
    yield from (_Austerity(), _Austerity(False), _Austerity(False, False))
    zoom = 1.0
    while zoom == 1 or zoom * size_of("legend") >= _SMALLEST_TYPE:
        yield _Austerity(False, False, False, zoom)
        zoom *= _SHRINKING


def finish(
    target: Target, legend: Legend, title: str | None, heading: str = "", note: str = ""
) -> None:
    """Add a picture's ``heading`` and ``note``, or the user's ``title``, and its legend."""
    if title is not None:
        heading, note = str(title), ""
    page = _Page(target, legend, heading, note)
    if page.is_ours:
        page.dress(_Austerity())
        page.grow()
        return
    page.scale_marks()
    faults: dict[_Austerity, int] = {}
    *milder, last = _austerities()
    for austerity in (*milder, last):
        page.dress(austerity)
        if austerity is last or page.furniture_height <= page.spare_height:
            faults[austerity] = page.faults()
            if not faults[austerity]:
                return
    page.dress(min(faults, key=faults.__getitem__))
    page.faults()


def reserve_title(ax: Axes, lines: int) -> None:
    """Take the room that a title will need, before labels are fitted to the Axes."""
    ax.set_title("\n".join("l" * lines), **literal("title"))


class _Page:
    """A picture's place in its figure, and the words around its data. Lengths are in points."""

    def __init__(self, target: Target, legend: Legend, heading: str, note: str) -> None:
        self._target, self._entries = target, legend.entries()
        self._heading, self._note = printable(heading), printable(note)
        self._parent = target.figure if isinstance(target, Axes) else target
        self._root = cast(Figure, target.get_figure(root=True))
        self._bars, self._pixel = legend.bars, self._root.dpi / 72
        axes = [target] if isinstance(target, Axes) else target.axes
        self._panels = [ax for ax in axes if ax not in self._bars]
        self.is_ours = False
        if isinstance(self._root, LaidOutFigure):
            self.is_ours, self._root.is_finished = not self._root.is_finished, True
        self._room = self._free_room()
        self.width, self.height = self._room.width / self._pixel, self._room.height / self._pixel
        self._data_height = min(self.height, self._height_at_full_width())
        self.spare_height = max(_MOST_FURNITURE * self.height, self.height - self._data_height)
        self._places = {ax: ax.get_position(original=True) for ax in self._panels + self._bars}
        self._labels = [
            (ax, text, text.get_text(), float(text.get_fontsize()))
            for ax in self._places
            for text in (ax.title, ax.xaxis.label, ax.yaxis.label)
            if text.get_text() and not (ax is target and text is ax.title)
        ]
        self._ticks = {
            axis: float(axis.get_major_ticks(1)[0].label1.get_fontsize())
            for ax in self._places
            for axis in (ax.xaxis, ax.yaxis)
            if ax.axison and not self.is_ours
        }
        self._title: Text | None = None
        self._legend: Any = None
        self._austerity, self._legend_drop = _Austerity(), 0.0
        self._legible = {entry.letter for entry in self._entries} - {""}
        """The letters that stand for their entries, until a layout finds them too small."""
        self._title_lines = self._legend_rows = 0
        self.furniture_height = 0.0

    def _slot(self, ax: Axes) -> Bbox:
        return ax.get_position(original=True).transformed(ax.figure.transSubfigure)

    def _height_at_full_width(self) -> float:
        """Find the most height that the picture can use, if it is one panel of a fixed shape."""
        if len(self._panels) != 1 or (ax := self._panels[0]).get_aspect() != 1:
            return self.height
        return float(self.width * (1 - 0.25 * len(self._bars)) * ax.get_data_ratio())

    def _free_room(self) -> Bbox:
        """Find the pixels of a figure, or those around an Axes up to halfway to its neighbors."""
        (left, bottom), (right, top) = self._parent.bbox.get_points()
        if isinstance(self._target, Axes):
            own = Bbox.union([self._slot(ax) for ax in self._panels + self._bars])
            for other in map(self._slot, self._parent.axes):
                if other.y0 < own.y1 and own.y0 < other.y1:
                    left = max(left, (other.x1 + own.x0) / 2) if other.x1 <= own.x0 else left
                    right = min(right, (other.x0 + own.x1) / 2) if other.x0 >= own.x1 else right
                if other.x0 < own.x1 and own.x0 < other.x1:
                    bottom = max(bottom, (other.y1 + own.y0) / 2) if other.y1 <= own.y0 else bottom
                    top = min(top, (other.y0 + own.y1) / 2) if other.y0 >= own.y1 else top
        return Bbox([(left, bottom), (right, top)])

    def scale_marks(self) -> None:
        """Shrink the dots and the marks of a small picture. A board's follow its cells already."""
        for ax in self._panels:
            side = np.sqrt(np.prod(self._slot(ax).size)) / self._pixel
            scale = float(np.clip(side / _USUAL_SIDE, 0.5, 1)) if ax.get_gid() != "board" else 1
            for line in ax.lines:
                line.set(ms=scale * line.get_markersize(), lw=scale**0.5 * line.get_linewidth())
            for marks in ax.collections:
                if isinstance(marks, PathCollection) and len(marks.get_sizes()):
                    marks.set_sizes(scale**2 * marks.get_sizes())
                elif isinstance(marks, Quiver):
                    marks.scale = cast(float, marks.scale) / scale**0.75
                    marks.width *= scale**0.75

    def dress(self, austerity: _Austerity) -> None:
        self._austerity, zoom = austerity, austerity.zoom
        width = self.width - 2 * _MARGIN
        if isinstance(self._target, Axes):  # the words are centered on it, and not on its room
            width -= (3.6 * zoom * size_of("label") + 0.04 * width) * len(self._bars)
            width -= 2.5 * zoom * size_of("tick") * self._target.axison * (not self.is_ours)
        self._set_title(self._note if austerity.has_note else "", zoom, width)
        entries = self._entries
        if not austerity.has_lettered_entries:
            entries = [entry for entry in entries if entry.letter not in self._legible]
        self._set_legend(entries, zoom, width)
        for ax, text, words, size in self._labels:
            length = self._length_for(ax, is_upright=text is ax.yaxis.label)
            size *= zoom
            squeezed = size * length / width_of(words, size)
            if max(0.8 * size, _SMALLEST_TYPE) <= squeezed < size:  # which saves a line
                size = 0.999 * squeezed
            text.set(text=wrapped(words, size, length), fontsize=size)
        for axis, size in self._ticks.items():
            axis.set_tick_params(labelsize=zoom * size)
            if axis.axes.get_gid() == "board":
                sides: Style = {
                    "labeltop" if axis is axis.axes.xaxis else "labelleft": austerity.has_ticks
                }
                axis.set_tick_params(**sides)

    def _length_for(self, ax: Axes, *, is_upright: bool) -> float:
        """Estimate how long a panel's title or an axis's label may be."""
        spec, is_alone = ax.get_subplotspec(), isinstance(self._target, Axes)
        if is_upright:
            height = self._slot(ax).height / self._pixel / (0.7 if ax in self._bars else 1)
            return float(max(height, 0.3 * self.height))
        share = 1 if is_alone or not spec else len(spec.colspan) / spec.get_gridspec().ncols
        bars = 4.5 * size_of("label") * len(self._bars)
        return float(share * max(self.width - bars, 0.7 * self.width) - 2 * _MARGIN)

    def _set_title(self, note: str, zoom: float, width: float) -> None:
        target = self._target
        size = zoom * size_of("title" if isinstance(target, Axes) else "heading")
        text = wrapped("\n".join(filter(None, [self._heading, note])), size, width)
        self._title_lines = len(text.splitlines())
        self.furniture_height = _LINE * size * self._title_lines
        if isinstance(target, Axes):
            self._title = target.set_title(text, fontsize=size, **literal())
        elif text or self._title:
            self._title = target.suptitle(text, fontsize=size, **literal())

    def _set_legend(self, entries: list[Entry], zoom: float, width: float) -> None:
        if self._legend is not None:
            self._legend.remove()
        self._legend = None
        if not entries:
            return
        size = zoom * size_of("legend")
        beside = (_HANDLE + _HANDLE_GAP) * size
        names = [wrapped(printable(entry.name), size, width - beside - size) for entry in entries]
        widths = np.array([width_of(name, size) + beside + _COLUMN_GAP * size for name in names])

        def fits(rows: int) -> bool:
            columns = np.array_split(widths, -(-len(names) // rows))
            return bool(sum(map(max, columns)) - _COLUMN_GAP * size / 2 <= width)

        self._legend_rows = next(filter(fits, range(1, len(names))), len(names))
        self.furniture_height += _LEGEND_LINE * size * (self._legend_rows + 0.5)
        style: Style = {"loc": "outside lower center"}
        if isinstance(ax := self._target, Axes):
            drop = 2 + zoom * (
                0.6 * size_of("tick") + 2.6 * size_of("label") * bool(ax.get_xlabel())
            )
            drop += zoom * size_of("label") * _LINE * (width_of(ax.get_xlabel(), size) > width)
            self._legend_drop, below = drop, self._below(ax, drop)
            style = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        self._legend = self._target.legend(
            [entry.handle for entry in entries], names, ncols=-(-len(names) // self._legend_rows),
            fontsize=size, markerscale=min(1, size / 8.5) * max(1, zoom * type_scale()),
            frameon=False, handlelength=_HANDLE, handletextpad=_HANDLE_GAP,
            columnspacing=_COLUMN_GAP, **style,
        )  # fmt: skip
        for text in self._legend.get_texts():
            text.set(**literal())

    def _below(self, ax: Axes, drop: float) -> Transform:
        return ax.transAxes + ScaledTranslation(0, -drop / 72, self._root.dpi_scale_trans)

    def _restore_entries(self) -> None:
        """Give back their entries to the letters that turn out too small to read."""
        legible = self._legible & set().union(*map(legible_texts, self._panels))
        if not self._austerity.has_lettered_entries and legible != self._legible:
            self._legible = legible
            self.dress(self._austerity)
            self._lay_out()

    def _clear_color_bar(self) -> None:
        """Lower the legend of a flat picture, whose color bar reaches down beside it."""
        if self._legend is None or not isinstance(self._target, Axes):
            return
        box = self._legend.get_window_extent()
        for bar in (ax.get_tightbbox() or ax.bbox for ax in self._bars):
            if box.overlaps(bar):
                drop = self._legend_drop + (box.y1 - bar.y0) / self._pixel + 1
                self._legend.set_bbox_to_anchor((0.5, 0), self._below(self._target, drop))
                self._lay_out()

    def grow(self) -> None:
        """Heighten a figure of our own for more words than usual, lest they crowd its picture."""
        lines = max(0, self._title_lines - _USUAL_TITLE_LINES)
        lines += max(0, self._legend_rows - _USUAL_LEGEND_ROWS)
        if lines:
            self._root.set_figheight(self._root.get_figheight() + lines * 0.19 * type_scale())

    def faults(self) -> int:
        """Lay the figure out, and count the words that are cut or collide, and a lack of room."""
        self._lay_out()
        self._restore_entries()
        self._clear_color_bar()
        for axis in self._ticks:
            _thin_out(axis)
        frame = self._parent.bbox.padded(0.5)
        boxes = [box.padded(-0.5) for box in self._boxes()]
        faults = sum(frame.count_contains(box.corners()) < 4 for box in boxes)
        faults += sum(first.overlaps(second) for first, second in combinations(boxes, 2))
        faults += sum(box.overlaps(ax.bbox) for box in boxes for ax in self._places)
        boards = (ax for ax in self._panels if ax.get_gid() == "board")
        numbered = (ax for ax in boards if _shown_labels(ax.xaxis))
        faults += any(max(ax.bbox.size) < _SMALLEST_NUMBERED * self._pixel for ax in numbered)
        usable = np.array([self.width, self._data_height]) * self._pixel
        area = sum(np.prod(np.minimum(self._slot(ax).size, usable)) for ax in self._panels)
        return int(faults + 2 * (area < _LEAST_DATA * np.prod(usable)))

    def _boxes(self) -> list[Bbox]:
        texts = [text for _, text, *_ in self._labels] + ([self._title] if self._title else [])
        texts += [label for axis in self._ticks for label in _shown_labels(axis)]
        boxes = [text.get_window_extent() for text in texts if text.get_text()]
        return boxes + ([self._legend.get_window_extent()] if self._legend else [])

    def _lay_out(self) -> None:
        engine = self._root.get_layout_engine()
        is_managed = all(ax.get_subplotspec() and ax.get_in_layout() for ax in self._panels)
        with warnings.catch_warnings(action="ignore"):  # a layout may fail, and is then not kept
            if is_managed and isinstance(engine, ConstrainedLayoutEngine | TightLayoutEngine):
                for ax, place in self._places.items():
                    _move(ax, place)
                engine.execute(self._root)
                engine.execute(self._root)
            else:
                self._shrink_to_room()
                for ax, place in self._places.items():
                    if not np.allclose(ax.get_position(original=True), place):
                        _keep_place(ax)
        for ax in self._places:
            ax.get_tightbbox()  # which applies its aspect, and places its title and its labels

    def _shrink_to_room(self) -> None:
        """Shrink an Axes with its color bar until their words fit, where no layout does that."""
        for ax, place in self._places.items():
            _move(ax, place)
        room = self._room.padded(-_MARGIN * self._pixel).get_points()
        for _ in range(4):
            whole = Bbox.union([ax.get_tightbbox() or ax.bbox for ax in self._places])
            excess = np.maximum((room - whole.get_points()) * [[1], [-1]], 0)
            if excess.max() < 1:
                return
            old = Bbox.union([ax.bbox for ax in self._places])
            slots = Bbox.union(list(map(self._slot, self._places)))
            new = np.where(excess > 0, old.get_points() + excess * [[1], [-1]], slots.get_points())
            scale = (new[1] - new[0]) / slots.size
            if scale.min() < 0.2:
                return
            for ax in self._places:
                pixels = Bbox(new[0] + (self._slot(ax).get_points() - slots.p0) * scale)
                _move(ax, pixels.transformed(ax.figure.transSubfigure.inverted()))


def _move(ax: Axes, place: Bbox) -> None:
    is_in_layout = ax.get_in_layout()
    ax.set_position(place)
    ax.set_in_layout(is_in_layout)


def _keep_place(ax: Axes) -> None:
    """Write a subplot's margins into its grid, so that a later ``tight_layout`` keeps them."""
    if spec := ax.get_subplotspec():
        whole, own = spec.get_topmost_subplotspec(), ax.get_position(original=True)
        cell = whole.get_position(cast(Figure, ax.figure))
        widths = np.diff([cell.x0, own.x0, own.x1, cell.x1]).clip(1e-6)
        heights = np.diff([cell.y0, own.y0, own.y1, cell.y1]).clip(1e-6)[::-1]
        grid = whole.subgridspec(
            3, 3, width_ratios=widths, height_ratios=heights, wspace=0, hspace=0
        )
        ax.set_subplotspec(grid[1, 1])


def _shown_labels(axis: Axis) -> list[Text]:
    low, high = sorted(axis.get_view_interval())
    places = axis.get_majorticklocs()
    axis.get_majorticklabels()  # which writes them
    ticks = zip(axis.get_major_ticks(len(places)), places)
    labels = (
        text for tick, at in ticks if low <= at <= high for text in (tick.label1, tick.label2)
    )
    return [label for label in labels if label.get_visible() and label.get_text()]


def _thin_out(axis: Axis) -> None:
    """Drop every other tick until their labels are apart."""
    while len(labels := _shown_labels(axis)) > 1:
        boxes = [label.get_window_extent().padded(1) for label in labels]
        if not any(first.overlaps(second) for first, second in pairwise(boxes)):
            return
        kept = labels[::2]
        along = axis is axis.axes.yaxis
        axis.set_ticks([t.get_position()[along] for t in kept], [t.get_text() for t in kept])
