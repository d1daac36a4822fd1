"""Questions to ask of a state graph. The pictures are in ``analysis.plot``."""

from analysis._design import Design, design
from analysis._explain import Explanation, explain
from analysis._explore import Explorer, explore
from analysis._falsify import Counterexample, falsify
from analysis._keys import KeyCheck, check_key, quotient
from analysis._layout import positions
from analysis._repairs import repairs
from analysis._routes import (
    best_moves,
    distances,
    distances_to_goal,
    farthest_states,
    optimal_solutions,
    optimal_subgraph,
)
from analysis._stats import Stats, stats, to_frame
from analysis._traps import dead_states, fatal_moves, required_states

__all__ = [
    "Counterexample",
    "Design",
    "Explanation",
    "Explorer",
    "KeyCheck",
    "Stats",
    "best_moves",
    "check_key",
    "dead_states",
    "design",
    "distances",
    "distances_to_goal",
    "explain",
    "explore",
    "falsify",
    "farthest_states",
    "fatal_moves",
    "optimal_solutions",
    "optimal_subgraph",
    "positions",
    "quotient",
    "repairs",
    "required_states",
    "stats",
    "to_frame",
]
