"""From a puzzle and the options of a call to the rules that it plays by."""

from dataclasses import replace
from typing import Any

from graphs.common.aliases import Key, Weight
from graphs.model.puzzle import Puzzle, require_puzzle, require_state
from graphs.rules.given import read_goal, read_state
from graphs.rules.record import Rules, as_rules, rerouted, with_key, with_moves
from graphs.rules.weights import reweighted_moves


def rules_for(
    puzzle: Puzzle,
    start: Any = None,
    goal: Any = None,
    weight: Weight | None = None,
    key: Key | None = None,
) -> Rules:
    """Read a puzzle and a user's ``start=``, ``goal=``, ``weight=`` and ``key=``, or refuse."""
    require_puzzle(puzzle)
    if start is not None:
        start = read_state(puzzle, start, "the start")
    if goal is not None:
        goal = read_goal(puzzle, goal)
    rules = as_rules(rerouted(puzzle, start, goal))
    require_state(rules.start)
    if weight is not None:
        rules = replace(with_moves(rules, reweighted_moves(rules, weight)), given_weight=weight)
    if key is not None:
        rules = with_key(rules, key)
    return rules
