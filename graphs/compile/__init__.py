"""From a puzzle to its transition table, and from there to a DiGraph.

The other layers import these names from here, and nothing from the modules inside.
"""

from graphs.compile.compiler import (
    compile_table,
    is_as_compiled,
    state_graph,
    to_digraph,
    why_not_spread,
)
from graphs.compile.decision_trees import CannotSpread, SharedTrees
from graphs.compile.limits import (
    MAX_GRAPH_STATES,
    LimitChecker,
    Limits,
    collector_paused,
    over,
    refusing_when_memory_ends,
)
from graphs.compile.screening import EditScreen
from graphs.compile.spread import spread_table
from graphs.compile.symmetry import OnePerKey, verifying_key
from graphs.compile.table import Play, Scope, Table, path_to, play_along

__all__ = [
    "MAX_GRAPH_STATES",
    "CannotSpread",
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
    "is_as_compiled",
    "over",
    "path_to",
    "play_along",
    "refusing_when_memory_ends",
    "spread_table",
    "state_graph",
    "to_digraph",
    "verifying_key",
    "why_not_spread",
]
