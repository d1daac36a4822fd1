"""The built-in puzzles, one module each. Import them from ``graphs``."""

import lazy_loader

NAMES = {
    "monocycle": "Monocycle",
    "traveling-cube": "TravelingCube",
    "robot": "Robot",
    "bloxorz": "Bloxorz",
    "sliding-tiles": "SlidingTiles",
    "rush-hour": "RushHour",
    "sokoban": "Sokoban",
}
"""The command's name for each class. Listing them imports none."""

__getattr__, __dir__, _ = lazy_loader.attach(__name__, [name.replace("-", "_") for name in NAMES])
