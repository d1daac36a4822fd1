"""The colors of everything that is drawn: by matplotlib, as a thumbnail or in the browser."""

from PIL.ImageColor import getrgb

COLORS = {
    "red": "#d7301f",
    "green": "#1a9850",
    "blue": "#2166ac",
    "cyan": "#6fd3e8",
    "magenta": "#d863c0",
    "yellow": "#f7dc3b",
    "black": "#1c1c1c",
    "white": "#ffffff",
}
"""Print-friendly shades of the colors that the rules name."""


RAMP = ("#f0e542", "#5ec962", "#21918c", "#3b5faa", "#7846b4")
"""For numbers on nodes, low to high. Both ends show on light and on dark."""

INK = "#1c1c1c"
PAPER = "#ffffff"
FAINT = "#8a9099"
ROUTE = "#c2187f"
STAR = "#ffd23f"
LIVE = "#0072b2"
DEAD = "#d55e00"


def ink_on(color: str) -> str:
    """Choose black or white, whichever reads better on the color."""
    red, green, blue = getrgb(color)[:3]
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else PAPER
