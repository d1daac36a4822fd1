"""Pictures of puzzles and their state graphs, drawn with matplotlib.

A picture with one panel takes ``ax=`` and returns the Axes. One that can have several takes
``fig=``, a Figure or a SubFigure, and returns it. None shows, saves or changes rcParams.

Each takes ``title=`` and ``legend=``. One that shades a quantity also takes ``cmap=``, ``vmin=``,
``vmax=`` and ``colorbar=``.
"""

from analysis.plot.animate import Animation, animate
from analysis.plot.board import board
from analysis.plot.boards import boards
from analysis.plot.compare import compare
from analysis.plot.components import components
from analysis.plot.distinct_solutions import distinct_solutions
from analysis.plot.history import history
from analysis.plot.outline import outline
from analysis.plot.reachability import reachability
from analysis.plot.search import search
from analysis.plot.solution import solution
from analysis.plot.state_graph import state_graph
from analysis.plot.stats import stats
from analysis.plot.traps import traps
from analysis.plot.what_if import what_if

__all__ = [
    "Animation",
    "animate",
    "board",
    "boards",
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
