"""Pictures of puzzles and their state graphs, drawn with matplotlib.

A picture with one panel takes ``ax=`` and returns the Axes. One that can have several takes
``fig=``, a Figure or a SubFigure, and returns it. None shows, saves or changes rcParams.
"""

from analysis.plot._animation import Animation, animate
from analysis.plot._board import board
from analysis.plot._charts import history, stats
from analysis.plot._components import components
from analysis.plot._maps import reachability, traps
from analysis.plot._network import state_graph
from analysis.plot._solution import solution

__all__ = [
    "Animation",
    "animate",
    "board",
    "components",
    "history",
    "reachability",
    "solution",
    "state_graph",
    "stats",
    "traps",
]
