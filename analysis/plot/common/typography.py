"""The sizes and fonts of text, which follow rcParams, and fitting text to a width."""

import re
import textwrap
import warnings
from functools import lru_cache
from typing import Any, Literal

import matplotlib as mpl
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

_USUAL_SIZE = 10
_ROLES: dict[str, tuple[Any, float]] = {
    "heading": ("figure.titlesize", 11),
    "title": ("axes.titlesize", 11),
    "panel": ("axes.titlesize", 9.5),
    "legend": ("legend.fontsize", 8.5),
    "label": ("axes.labelsize", 9),
    "tick": ("xtick.labelsize", 8),
    "cell number": ("xtick.labelsize", 7),
}
"""For each kind of text, its setting, and its size if that is left alone and the font is 10."""
Role = Literal["heading", "title", "panel", "legend", "label", "tick", "cell number"]
_FALLBACK = "DejaVu Sans"
"""It comes with matplotlib, and has the glyphs that we use, such as ✓."""
_HINTING = 1.07
"""On a screen, text may be so much wider than its outline."""


def type_scale() -> float:
    """Return how many times the usual size the user's font is."""
    return float(mpl.rcParams["font.size"]) / _USUAL_SIZE


def size_of(role: Role) -> float:
    setting, usual = _ROLES[role]
    if mpl.rcParams[setting] == mpl.rcParamsDefault[setting]:
        return usual * type_scale()
    return FontProperties(size=mpl.rcParams[setting]).get_size_in_points()


def font_family(*, is_fixed: bool = False) -> list[str]:
    """Return the user's fonts, and then one for the glyphs that they lack."""
    fonts = [*mpl.rcParams["font.family"], _FALLBACK]
    return ["monospace", *fonts] if is_fixed else fonts


def literal(role: Role | None = None) -> dict[str, Any]:
    """Style text that may hold a user's words, which must not be read as mathematics or LaTeX."""
    style = {"parse_math": False, "usetex": False, "family": font_family()}
    return style if role is None else style | {"fontsize": size_of(role)}


def width_of(text: str, size: float) -> float:
    """Measure the widest line of a text, in points."""
    return size * _HINTING * max(_ems(line, tuple(font_family())) for line in text.split("\n"))


@lru_cache(maxsize=4096)
def _ems(line: str, fonts: tuple[str, ...]) -> float:
    font = FontProperties(family=list(fonts), size=_USUAL_SIZE)
    with warnings.catch_warnings(action="ignore"):  # of a missing glyph, drawing will tell
        return text_to_path.get_text_width_height_descent(line, font, False)[0] / _USUAL_SIZE


def wrapped(text: str, size: float, width: float) -> str:
    """Break the lines of a text at spaces, so that they fit a width in points if they can."""
    return "\n".join(_wrapped_line(line, size, width) for line in text.split("\n"))


def _wrapped_line(line: str, size: float, width: float) -> str:
    whole = width_of(line, size)
    if whole <= width:
        return line
    for pause in (": ", "; ", ", "):
        first, _, rest = line.partition(pause)
        halves = f"{first}{pause.strip()}\n{rest}"
        if rest and "(" not in first and width_of(halves, size) <= width:
            return halves
    joined = re.sub(r"(?<=\d), (?=\d+\))", ",\0", line)  # a cell stays on one line
    letters = max(1, int(len(line) * width / whole))
    while True:
        text = textwrap.fill(joined, letters, break_long_words=letters > 24).replace("\0", " ")
        if letters <= 1 or width_of(text, size) <= width:
            return text
        letters = int(0.9 * letters)
