"""The colors of everything that is drawn: by matplotlib, as a thumbnail or in the browser."""

COLORS = {
    "red": "#d7301f",
    "green": "#35ab62",
    "blue": "#1c509e",
    "cyan": "#7fdbee",
    "magenta": "#e58fd6",
    "yellow": "#fce649",
    "black": "#1c1c1c",
    "white": "#ffffff",
}
"""Shades of the colors that the rules name, which differ in lightness too."""

KINDS = ("#0072b2", "#e69f00", "#4b2b7f", "#f0e442", "#009e73", "#a8d0ee", "#9c2f1f", "#1c1c1c")
"""For a few values that have no order. They can be told apart in gray."""


RAMP = ("#f0e542", "#5ec962", "#21918c", "#3b5faa", "#5c2a96")
"""For numbers on nodes, low to high. Both ends show on light and on dark."""

INK = "#1c1c1c"
PAPER = "#ffffff"
FAINT = "#8a9099"
PALE_WALL = "#c3c7cd"
ROUTE = "#c2187f"
STAR = "#ffd23f"
LIVE = "#0072b2"
DEAD = "#d55e00"


def ink_on(color: str) -> str:
    """Choose black or white, whichever reads better on the color."""
    from PIL.ImageColor import getrgb

    red, green, blue = getrgb(color)[:3]
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else PAPER
