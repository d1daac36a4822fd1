"""A puzzle as a search problem, under any other start, goal, weight and key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import Any

from graphs.compile import plain
from graphs.compile.budget import Budget
from graphs.compile.keys import OnePerKey
from graphs.model.aliases import State
from graphs.model.defined import define
from graphs.model.graph import Graph
from graphs.model.moves import has_costs, weighted_moves_of
from graphs.model.protocols import (
    HasGoalStates,
    can_rely_on,
    goal_states_of,
    is_built_in,
    is_reversible,
)
from graphs.model.puzzle import Puzzle, as_state, require_puzzle, require_state
from graphs.model.rerouted import with_ends
from graphs.model.successors import table_of
from graphs.model.wording import brief
from graphs.search.claims import (
    FALSE_KEY,
    HOPELESS_HEURISTIC,
    PlainSearch,
    refutation,
    rests_on_users_heuristic,
    search_by_rules,
)
from graphs.search.diagnosis import Diagnosis, diagnose_no_goal, require_reversible
from graphs.search.edge_costs import is_own_weight, reweighted
from graphs.search.methods import BOTH_ENDS, METHODS
from graphs.search.options import Options
from graphs.search.problem import NO_COSTS_BOTH_WAYS, Neighbors, Problem
from graphs.search.solution import Solution, play_along, played_for_real


class PuzzleProblem(Problem):
    """``puzzle`` has the options' start and goal. ``rules`` have their weight and key as well."""

    puzzle: Puzzle

    def __init__(self, puzzle: Puzzle, options: Options, budget: Budget) -> None:
        require_puzzle(puzzle)
        self.puzzle = self.rules = puzzle = with_ends(puzzle, options.start, options.goal)
        require_state(puzzle.start)
        if options.weight is not None:
            self.rules = reweighted(puzzle, options.weight)
        self._unkeyed = self.rules
        if options.key is not None:
            goals = None if options.goal is None else goal_states_of(puzzle)
            self.rules = OnePerKey(self.rules, options.key, goals or ())
        self._options, self._needs = options, METHODS[options.method].needs
        self.is_goal = puzzle.is_goal
        super().__init__([self._kept(puzzle.start)], weighted_moves_of(self.rules), budget)

    @cached_property
    def has_costs(self) -> bool:  # type: ignore[override]
        return has_costs(self.rules)

    def _kept(self, state: State) -> State:
        return self.rules.kept(state) if isinstance(self.rules, OnePerKey) else state

    def goals(self) -> list[State] | None:
        if not can_rely_on(self.puzzle, HasGoalStates):
            return None
        listed = [as_state(self.puzzle, goal) for goal in goal_states_of(self.puzzle) or ()]
        for goal in listed:
            if not self.is_goal(goal):
                raise ValueError(f"goal_states holds {brief(goal)}, which is_goal rejects")
        return list(map(self._kept, listed))

    def both_ways(self) -> tuple[Sequence[State], Neighbors, Neighbors]:
        goals = self.goals()
        if goals is None or not is_reversible(self.puzzle):
            raise ValueError(
                "a bidirectional search needs a graph, or a puzzle that is declared reversible "
                "and whose goals are listed, as in goal_states. A subclass that changes the "
                "rules inherits neither claim"
            )
        if self._options.weight is None and (table := table_of(self.puzzle)) and table.has_costs():
            raise ValueError(NO_COSTS_BOTH_WAYS)
        return goals, self._neighbors, self._neighbors

    def _neighbors(self, state: State) -> Iterator[State]:
        for _, after, cost in self.moves(state):
            if cost != 1:
                raise ValueError(NO_COSTS_BOTH_WAYS)
            yield after

    def is_own_heuristic_admissible(self) -> bool:
        return self._options.weight is None or is_own_weight(self.puzzle, self._options.weight)

    def solution_along(self, path: list[State]) -> Solution:
        return replace(play_along(self.rules, path), puzzle=self.puzzle)

    def graph_among(self, states: set[State]) -> Graph:
        """Compile the moves that join these states, up to the goals."""
        all_moves, met = weighted_moves_of(self.rules), self.budget.met

        def moves(state: State) -> list[Any]:
            onward = () if self.is_goal(state) else all_moves(state)
            return [move for move in onward if move[1] in states]

        part = define(lambda: self.rules.start, moves, self.is_goal)
        G = plain.compile_graph(part, [part.start], self.budget)
        self.budget.watch(met)
        return G

    def solved_by(self, search: Callable[[], Solution | None]) -> Solution | None:
        puzzle, rules, needs = self.puzzle, self.rules, self._needs
        with self.budget as budget:
            with Diagnosis(puzzle, rules, budget) as diagnosis:
                found = search()
                diagnosis.states = found.states if found else []
            plain = self._plain_search(found)
            if plain.better_path:
                found = self._overruled(found, plain.better_path)
            if self._trusts_users_ends() and not plain.is_conclusive:
                require_reversible(rules, budget.met, is_failure=found is None)
            if isinstance(rules, OnePerKey) and not plain.is_conclusive:
                rules.verify(every_pair=found is None and needs is None)
            if found is None:
                diagnose_no_goal(puzzle, rules, budget.met, is_whole=needs is None)
                return None
        return played_for_real(found, rules) if isinstance(rules, OnePerKey) else found

    def _trusts_users_ends(self) -> bool:
        """Say whether a search from both ends relies on moves or goals that are the user's."""
        if self._needs != BOTH_ENDS:
            return False
        is_ours = is_built_in(self.puzzle, "reversible") and is_built_in(self.puzzle, "goal_states")
        return not is_ours or self._options.weight is not None

    def _plain_search(self, found: Solution | None) -> PlainSearch:
        """Look for a better answer without the user's claims, if this one rests on any."""
        is_keyed = self.rules is not self._unkeyed and (found is None or found.is_shortest)
        is_guided = rests_on_users_heuristic(self, self._options, found)
        if not (is_keyed or is_guided or self._trusts_users_ends()):
            return PlainSearch(None, is_conclusive=False)
        return search_by_rules(self._unkeyed, [self.puzzle.start], found.cost if found else inf)

    def _overruled(self, found: Solution | None, better_path: list[State]) -> Solution:
        """Refuse the claim that lost a better path or, if it is a heuristic, mark its solution."""
        better, key = play_along(self._unkeyed, better_path), self._options.key
        if key is not None:
            keyed = OnePerKey(self._unkeyed, key)
            kept = search_by_rules(keyed, [keyed.start], found.cost if found else inf).better_path
            if kept is None or self._needs is None:
                raise refutation(FALSE_KEY, better)
        if self._needs == BOTH_ENDS:
            if better.cost != better.length:
                raise ValueError(NO_COSTS_BOTH_WAYS)
            raise refutation(
                "the puzzle is wrongly declared reversible, or lists too few goals", better
            )
        if found is None:
            raise refutation(HOPELESS_HEURISTIC, better)
        return replace(found, is_shortest=False)
