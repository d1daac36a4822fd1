"""Colors for states, by number or by kind."""

from collections.abc import Sequence
from math import isfinite
from numbers import Real
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, is_color_like, to_hex

from analysis.plot.canvas import Legend, add_colorbar, quiet_color, scale_of
from graphs.display.theme import COLORS, FAINT, RAMP
from graphs.model.graph import Array
from graphs.model.look import PALETTE
from graphs.model.states import label, short_label

NODE_RAMP = LinearSegmentedColormap.from_list("nodes", RAMP)

_SHADES = 48
_MOST_KINDS = 20


def colors_for(ax: Axes, values: Sequence[Any], caption: str, legend: Legend) -> Array:
    """A color for each value, with its key on the Axes or in the legend. None is a quiet gray."""
    distinct = [value for value in dict.fromkeys(values) if value is not None]
    if distinct and all(isinstance(v, Real) and not isinstance(v, bool) for v in distinct):
        scale = scale_of(filter(isfinite, distinct))
        add_colorbar([ax], scale, caption, NODE_RAMP)
        shades = [to_hex(NODE_RAMP(step / _SHADES)) for step in range(_SHADES + 1)]
        numbers = [value for value in distinct if isfinite(value)]
        steps = (np.asarray(scale(np.array(numbers, float))) * _SHADES).round().astype(int)
        chosen = {value: shades[step] for value, step in zip(numbers, steps)}
    else:
        chosen = _by_kind(sorted(distinct, key=label), caption)
        for value, color in chosen.items():
            legend.mark(
                short_label(value, 24), marker="o", ls="none", mfc=color, mec=FAINT, mew=0.5
            )
    quiet = quiet_color()
    return np.array([chosen.get(value, quiet) for value in values], dtype=str)


def _by_kind(kinds: list[Any], caption: str) -> dict[Any, str]:
    if len(kinds) > _MOST_KINDS:
        raise ValueError(
            f"{caption} has {len(kinds):,} values that are not numbers, and colors can tell "
            f"{_MOST_KINDS} apart: color by a function that groups them"
        )
    if all(isinstance(kind, str) and len(kind) > 2 and is_color_like(kind) for kind in kinds):
        return {kind: COLORS.get(kind) or to_hex(kind) for kind in kinds}
    palette = PALETTE if len(kinds) <= len(PALETTE) else mpl.color_sequences["tab20"]
    return {kind: to_hex(color) for kind, color in zip(kinds, palette)}
