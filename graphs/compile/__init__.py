"""From a puzzle to its transition table, and from there to a DiGraph.

The other layers import these names from here, and nothing from the modules inside.
"""

from graphs.compile.compiler import compile_table, state_graph, to_digraph, why_not_spread
from graphs.compile.decision_trees import SharedTrees
from graphs.compile.limits import (
    MAX_GRAPH_STATES,
    LimitChecker,
    Limits,
    collector_paused,
    refusing_when_memory_ends,
)
from graphs.compile.screening import EditScreen
from graphs.compile.symmetry import OnePerKey
from graphs.compile.table import Play, Scope, Table, path_to, play_along

__all__ = [
    "MAX_GRAPH_STATES",
    "EditScreen",
    "LimitChecker",
    "Limits",
    "OnePerKey",
    "Play",
    "Scope",
    "SharedTrees",
    "Table",
    "collector_paused",
    "compile_table",
    "path_to",
    "play_along",
    "refusing_when_memory_ends",
    "state_graph",
    "to_digraph",
    "why_not_spread",
]
