"""A puzzle's rules as a problem for the textbook methods."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from graphs.checks.claims import NO_COSTS_BOTH_WAYS
from graphs.checks.goals import rejected_goal
from graphs.checks.witness import refuse
from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.model.moves import has_costs, weighted_moves_of
from graphs.model.protocols import HasGoalStates, can_rely_on, goal_states_of, is_reversible
from graphs.model.puzzle import Puzzle, as_state
from graphs.rules.record import Rules, as_posed, kept_for, table_of
from graphs.rules.weights import is_own_weight
from graphs.search.algorithms.problem import Neighbors, Problem
from graphs.solution import Solution, play_along


class PuzzleProblem(Problem):
    puzzle: Puzzle

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self._rules, self.budget, self.puzzle = rules, budget, as_posed(rules)
        self.starts = kept_for(rules, [rules.start])
        self.moves, self.is_goal = weighted_moves_of(rules), rules.is_goal

    @cached_property
    def has_costs(self) -> bool:  # type: ignore[override]
        return has_costs(self._rules)

    def goals(self) -> list[State] | None:
        if not can_rely_on(self.puzzle, HasGoalStates):
            return None
        listed = [as_state(self.puzzle, goal) for goal in goal_states_of(self.puzzle) or ()]
        refuse(rejected_goal(self.puzzle, listed))
        return kept_for(self._rules, listed)

    def both_ways(self) -> tuple[Sequence[State], Neighbors, Neighbors]:
        goals = self.goals()
        if goals is None or not is_reversible(self.puzzle):
            raise ValueError(
                "a bidirectional search needs a graph, or a puzzle that is declared reversible "
                "and whose goals are listed, as in goal_states. A subclass that changes the "
                "rules inherits neither claim"
            )
        table = table_of(self.puzzle)
        if self._rules.given_weight is None and table is not None and table.has_costs():
            raise ValueError(NO_COSTS_BOTH_WAYS)
        return goals, self._neighbors, self._neighbors

    def _neighbors(self, state: State) -> Iterator[State]:
        for _, after, cost in self.moves(state):
            if cost != 1:
                raise ValueError(NO_COSTS_BOTH_WAYS)
            yield after

    def is_own_heuristic_admissible(self) -> bool:
        weight = self._rules.given_weight
        return weight is None or is_own_weight(self.puzzle, weight)

    def solution_along(self, path: list[State]) -> Solution:
        return play_along(self._rules, path)
