"""The built-in puzzles, one module each. Import them from ``graphs``."""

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
