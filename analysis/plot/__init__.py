"""Pictures of puzzles and their state graphs, drawn with matplotlib.

A picture with one panel takes ``ax=`` and returns the Axes. One that can have several takes
``fig=``, a Figure or a SubFigure, and returns it. None shows, saves or changes rcParams.
"""

from analysis.plot.animation import Animation, animate
from analysis.plot.boards import board
from analysis.plot.branches import distinct_solutions
from analysis.plot.charts import history, stats
from analysis.plot.comparison import compare
from analysis.plot.condensation import components
from analysis.plot.maps import reachability, traps, what_if
from analysis.plot.network import state_graph
from analysis.plot.rooms import outline
from analysis.plot.searches import search
from analysis.plot.solutions import solution

__all__ = [
    "Animation",
    "animate",
    "board",
    "compare",
    "components",
    "distinct_solutions",
    "history",
    "outline",
    "reachability",
    "search",
    "solution",
    "state_graph",
    "stats",
    "traps",
    "what_if",
]
