"""The key to a picture: what its marks and colors mean, collected as they are drawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import (
    Colormap,
    LinearSegmentedColormap,
    ListedColormap,
    PowerNorm,
    is_color_like,
    to_hex,
)
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from analysis.plot.common.figures import Style, paint, quiet_color, whole_ticks
from analysis.plot.common.typography import literal, size_of
from analysis.survey.aspects import MOST_STAGES
from graphs.common.containers import Array
from graphs.display.theme import COLORS, FAINT, INK, KINDS, RAMP
from graphs.model.states import natural_order, short_label

Cmap: TypeAlias = str | Colormap | None

# Trimmed so that its ends differ from a white floor and a dark wall, even in gray.
SCALE = ListedColormap(mpl.colormaps["YlGnBu"](np.linspace(0.17, 0.64, 256)))
NODE_RAMP = LinearSegmentedColormap.from_list("nodes", RAMP)

UNNAMED = ("value", "the value", "state")
"""Captions that would add nothing to a value."""

_SHADES, _LONGEST_BAR = 48, 5
_MOST_CATEGORIES = 20
_MARKERS = {"circle": ("o", 8), "dot": ("o", 4.5)}


class Entry(NamedTuple):
    name: str
    handle: Artist
    letter: str = ""
    """What the picture itself writes on such a thing, where there is room."""


@dataclass
class Legend:
    """Collects what a picture's marks mean, and holds the user's choices about its colors."""

    is_shown: bool = True
    cmap: Cmap = None
    vmin: float | None = None
    vmax: float | None = None
    has_colorbar: bool = True
    bars: list[Axes] = field(default_factory=list, init=False)
    _handles: dict[str, Artist] = field(default_factory=dict, init=False)
    _colors: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict, init=False)

    def color(self, name: str, color: str, letter: str = "", shape: str = "cell") -> None:
        if name not in ("tile", "piece") or not (letter or name == "piece"):  # those say nothing
            self._colors.setdefault((paint(color), letter), {})[name] = shape

    def mark(self, name: str, **style: Any) -> None:
        self._handles[name] = Line2D([], [], **{"ms": 8, **style})

    def patch(self, name: str, **style: Any) -> None:
        self._handles[name] = Patch(**style)

    def entries(self) -> list[Entry]:
        entries = {name: Entry(name, handle) for name, handle in self._handles.items()}
        for (color, letter), shapes in self._colors.items():
            name = (f"{letter}: " if letter else "") + _shortest_name(list(shapes))
            handle: Artist = Patch(facecolor=color, edgecolor=FAINT, linewidth=0.6)
            if len(kinds := set(shapes.values())) == 1 and (look := _MARKERS.get(kinds.pop())):
                dot: Style = {"marker": look[0], "ms": look[1], "ls": "none", "mew": 0.6}
                handle = Line2D([], [], mfc=color, mec=INK, **dot)
            entries[name] = Entry(name, handle, letter)
        return list(entries.values()) if self.is_shown else []

    def shading(
        self, values: Iterable[float], usual: Colormap = SCALE, power: float = 1
    ) -> ScalarMappable:
        """Make the scale of a quantity, with whatever the user has chosen of it."""
        numbers = list(map(float, values)) or [0]
        low = min(numbers) if self.vmin is None else self.vmin
        high = max(numbers) if self.vmax is None else self.vmax
        if self.vmin is not None and self.vmax is not None and low >= high:
            raise ValueError(f"vmin must be less than vmax, and they are {low:g} and {high:g}")
        if high <= low:
            low, high = (low, low + 1) if self.vmax is None else (high - 1, high)
        cmap = usual if self.cmap is None else mpl.colormaps.get_cmap(self.cmap)
        shading = ScalarMappable(PowerNorm(power, low, high), cmap)
        shading.set_array(np.unique(numbers))
        return shading

    def add_colorbar(self, axes: list[Axes], shading: ScalarMappable, label: str) -> None:
        if not self.has_colorbar:
            return
        numbers, (low, high) = np.asarray(shading.get_array()), shading.get_clim()
        ends = ("neither", "min", "max", "both")[(numbers.min() < low) + 2 * (numbers.max() > high)]
        ticks = None if (numbers % 1).any() else whole_ticks()
        beside = (
            axes if len(axes) > 1 else axes[0]
        )  # only a lone Axes keeps `tight_layout` possible
        shrink = min(0.7, _LONGEST_BAR * axes[0].figure.dpi / axes[0].figure.bbox.height)
        anchors = [ax.get_anchor() for ax in axes]
        bar: Any = axes[0].figure.colorbar(
            shading, ax=beside, shrink=shrink, aspect=30, pad=0.02, ticks=ticks, extend=ends
        )
        for ax, anchor in zip(axes, anchors):
            if anchor != "C":
                ax.set_anchor(anchor)
        bar.set_label(label, **literal("label"))
        bar.solids.set(rasterized=False, edgecolor="face", linewidth=0.2)
        bar.outline.set_visible(False)
        bar.ax.tick_params(labelsize=size_of("tick"))
        self.bars.append(bar.ax)

    def colors_for(
        self, ax: Axes, values: Sequence[Any], caption: str, *, as_kinds: bool = False
    ) -> Array:
        """Return a color for each value, with its key on the Axes or in the legend.

        Numbers get a color bar, unless a few are wanted ``as_kinds``. None is a quiet gray.
        """
        distinct = [value for value in dict.fromkeys(values) if value is not None]
        has_limits = self.vmin is not None or self.vmax is not None
        is_few = as_kinds and len(distinct) <= MOST_STAGES and not has_limits
        if _are_numbers(distinct) and not is_few:
            numbers = [value for value in distinct if isfinite(value)]
            shading = self.shading(numbers, NODE_RAMP)
            self.add_colorbar([ax], shading, caption)
            shades = [to_hex(shading.cmap(step / _SHADES)) for step in range(_SHADES + 1)]
            shares = np.asarray(shading.norm(np.array(numbers, float))).clip(0, 1)
            steps = (shares * _SHADES).round().astype(int)
            chosen = {value: shades[step] for value, step in zip(numbers, steps)}
        else:
            chosen = self.colors_of_kinds(distinct, caption)
            for value, color in chosen.items():
                dot: Style = {"marker": "o", "ls": "none", "mfc": color, "mec": FAINT, "mew": 0.5}
                self.mark(kind_in_words(caption, value), **dot)
        quiet = quiet_color()
        return np.array([chosen.get(value, quiet) for value in values], dtype=str)

    def colors_of_kinds(self, categories: list[Any], caption: str) -> dict[Any, str]:
        """Give each of a few values a color, in their order. Numbers go along the ramp."""
        categories = sorted(categories, key=natural_order)
        if len(categories) > _MOST_CATEGORIES:
            raise ValueError(
                f"{caption} has {len(categories):,} values, and colors can tell "
                f"{_MOST_CATEGORIES} apart: use a function that groups them"
            )
        if self.cmap is not None or _are_numbers(categories):
            ramp = self.shading([], NODE_RAMP).cmap
            return dict(zip(categories, map(to_hex, ramp(np.linspace(0, 1, len(categories))))))
        if all(
            isinstance(name, str) and len(name) > 2 and is_color_like(name) for name in categories
        ):
            return {category: COLORS.get(category) or to_hex(category) for category in categories}
        palette = KINDS if len(categories) <= len(KINDS) else mpl.color_sequences["tab20"]
        return {category: to_hex(color) for category, color in zip(categories, palette)}


def shade_of(shading: ScalarMappable, number: float) -> str:
    return to_hex(tuple(shading.to_rgba(np.array([number]))[0]))


def style_of(shading: ScalarMappable) -> Style:
    """Give the options with which an artist follows a scale."""
    return {"cmap": shading.cmap, "norm": shading.norm}


def _are_numbers(values: Sequence[Any]) -> bool:
    return bool(values) and all(
        isinstance(value, Real | Decimal) and not isinstance(value, bool) for value in values
    )


def kind_in_words(caption: str, value: object) -> str:
    text = "empty" if isinstance(value, str) and not value.strip() else short_label(value, 24)
    if caption in UNNAMED:
        return text
    return f"{caption} is {text}" if caption.startswith("the ") else f"{caption} {text}"


def _shortest_name(names: list[str]) -> str:
    """Find the words that names share: `red tile`, `red on top` and `red side` are just `red`."""
    shared = [word for word in names[0].split() if all(word in name.split() for name in names)]
    return " ".join(shared) or ", ".join(names)
