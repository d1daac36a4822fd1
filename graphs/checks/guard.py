"""The one place where the checks are put around a search of a puzzle."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import cast

from graphs.checks.claims import (
    Claims,
    false_claim,
    one_way_move,
    search_by_rules,
    solution_lost_by_key,
)
from graphs.checks.goals import misread_goal, unnamed_goal_tile
from graphs.checks.keys import false_ending, false_merge, known_false_merge
from graphs.checks.misreadings import (
    compares_by_identity,
    doubtful_moves,
    misread_moves,
    states_by_identity,
)
from graphs.checks.side_effects import SideEffects, new_move, replays_as_before
from graphs.checks.witness import Witness, refuse
from graphs.common.aliases import State
from graphs.common.containers import Graph
from graphs.common.meter import OverBudget, within_limits
from graphs.model.moves import first_states
from graphs.model.protocols import goal_states_of
from graphs.rules.record import Rules, as_posed, without_key
from graphs.solution import Solution, play_along

_FIRST_STATES = 20
_FEWEST_ASKED, _MOST_ASKED = 200, 5_000
"""The rules are asked again about a tenth of the states that were met, within these bounds."""


@contextmanager
def guarded(
    rules: Rules, *, advice: Sequence[str] = (), seeks_goal: bool = True
) -> Iterator["Guard"]:
    """Run a search within limits, and name the true cause if it fails. See ``within_limits``."""
    refuse(known_false_merge(rules))
    if rules.representatives is None and compares_by_identity(rules.start):
        refuse(states_by_identity(as_posed(rules)))
    guard = Guard(rules)
    with within_limits(advice):
        try:
            yield guard
        except MemoryError:
            raise
        except Exception as error:
            if isinstance(error, OverBudget):
                refuse(_cause_of_excess(rules, error.met, seeks_goal))
            refuse(misread_moves(as_posed(rules)))
            raise
        if not seeks_goal:  # so no missing goal would show that the moves were misread
            refuse(misread_moves(as_posed(rules)))


def _cause_of_excess(rules: Rules, met: Collection[State], seeks_goal: bool) -> Witness | None:
    puzzle = as_posed(rules)
    witness = false_merge(rules) if rules.representatives else states_by_identity(puzzle)
    if witness is None and seeks_goal:
        return misread_goal(puzzle, met)
    return witness


class Guard:
    """Examines the result of a search, and refuses one that cannot be trusted.

    ``met`` is always the states that the search holds. It is empty after the fast path, which
    checks its own answers.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, self._side_effects = rules, SideEffects(rules.original)

    def accept_states(self, met: Collection[State], path: Sequence[State] = ()) -> None:
        """Refuse rules whose answers changed while they were searched."""
        if not met:
            return

        def is_harmless(undo: Callable[[], None]) -> bool:
            states = list(islice(met, 0, None, len(met) // _MOST_ASKED + 1))
            return replays_as_before(as_posed(self._rules), path, states, undo)

        refuse(self._side_effects.harmful_change(is_harmless))

    def accept_no_goal(self, met: Collection[State], *, is_whole: bool) -> None:
        """Refuse "no goal" if it is untrue. ``is_whole`` says that every state was expanded."""
        rules, puzzle = self._rules, as_posed(self._rules)
        refuse(misread_goal(puzzle, met))
        refuse(unnamed_goal_tile(puzzle))
        refuse(misread_moves(puzzle))
        refuse(doubtful_moves(puzzle, met))
        if rules.representatives is not None:
            return
        if by_identity := states_by_identity(puzzle):
            if goal_states_of(puzzle):
                refuse(by_identity)
        elif is_whole:
            refuse(new_move(rules, _sample(met), met))

    def accept_graph(self, G: Graph, met: Collection[State], starts: Sequence[State]) -> None:
        """Refuse a graph that was grown from these starts, if it cannot be trusted."""
        rules, is_whole = self._rules, not G.graph.get("frontier")
        self.accept_states(met)
        if rules.representatives is not None:
            refuse(false_merge(rules, every_pair=is_whole and not G.graph["goals"]))
            refuse(solution_lost_by_key(rules, G, starts))
        if not G.graph["goals"]:
            self.accept_no_goal(met, is_whole=is_whole)

    def accept_solution(
        self, found: Solution | None, met: Collection[State], claims: Claims
    ) -> Solution | None:
        """Return a search's answer as far as it holds, in real states, or refuse it."""
        rules = self._rules
        self.accept_states(met, found.states if found else ())
        if rules.representatives or claims.heuristic or claims.both_ends:
            found = self._despite_claims(found, met, claims)
        if found is None:
            if not claims.is_exhaustive:  # it may have skipped or forgotten the telling state
                puzzle = as_posed(rules)
                refuse(misread_goal(puzzle, dict.fromkeys(first_states(puzzle, _MOST_ASKED))))
            self.accept_no_goal(met, is_whole=claims.is_exhaustive)
            return None
        if rules.representatives is None:
            return found
        path = [rules.start, *found.states[1:]]
        real = play_along(without_key(rules), path, rules.representatives.key)
        refuse(false_ending(rules, found, real))
        return replace(real, is_shortest=found.is_shortest)

    def _despite_claims(
        self, found: Solution | None, met: Collection[State], claims: Claims
    ) -> Solution | None:
        """Look for a better answer with no claims or, if that takes long, test them on a sample."""
        rules = self._rules
        if found is None or found.is_shortest or claims.both_ends:
            plain = search_by_rules(without_key(rules), [rules.start], found)
            if plain.better_path:
                refuse(false_claim(rules, claims, found, plain.better_path))
                return replace(cast(Solution, found), is_shortest=False)
            if plain.is_conclusive:
                return found
        if claims.both_ends:
            refuse(one_way_move(rules, islice(_sample(met), _FIRST_STATES if found else None)))
        refuse(false_merge(rules, every_pair=found is None and claims.is_exhaustive))
        return found


def _sample(met: Collection[State]) -> Iterator[State]:
    wanted = min(max(len(met) // 10, _FEWEST_ASKED), _MOST_ASKED)
    return islice(met, 0, None, len(met) // wanted + 1)
