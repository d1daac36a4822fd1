"""The shortest solutions that really differ, and where they part."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from graphlib import CycleError

from scipy.cluster.hierarchy import DisjointSet

from analysis.structure.symmetries import Symmetries, symmetries_in_passing
from analysis.survey.survey import (
    Subject,
    Survey,
    in_playing_order,
    optimal_starts,
    real_optimal,
    require_all_optimal,
    survey_of,
)
from graphs.common.aliases import State
from graphs.common.errors import TooManyStates
from graphs.common.memory import collector_paused
from graphs.digraph.attributes import weight_of
from graphs.model.edge_costs import EdgeCosts
from graphs.search.on_graphs import solution_along
from graphs.solution import Solution

MAX_SOLUTIONS = 1_000
_SPARE_CLASSES = 100
"""For each solution allowed, how many classes the states may have besides their first."""


@dataclass(eq=False, slots=True)
class _Way:
    """A class of the optimal ways to a state: those that continue any of the ways ``before``."""

    state: State
    before: list["_Way"]

    def path(self) -> list[State]:
        ways = [self]
        while ways[-1].before:
            ways.append(ways[-1].before[0])
        return [way.state for way in reversed(ways)]


def distinct_solutions(G: Subject, *, max_solutions: int = MAX_SOLUTIONS) -> list[Solution]:
    """List the shortest solutions that really differ.

    Two solutions are of one class if a chain of small changes joins them. A small change replaces
    two moves in a row by two others between the same states, as when two moves that have nothing
    to do with each other are swapped. So are a solution and its image under a symmetry that keeps
    the start and the goals. A graph that was cut short shows no symmetry, and nor does one whose
    symmetries take over a second or two to find.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    max_solutions
        The most classes to list. The search also stops at any state that has more classes of ways
        to it, and once all the states together have a hundred times as many to spare.

    Returns
    -------
    list of Solution
        One for each class, beginning with the one that ``graphs.solve`` gives.

    Raises
    ------
    TooManyStates
        If there are too many classes, as on a large open floor.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle.examples()[1])
    >>> len(list(analysis.optimal_solutions(G))), len(analysis.distinct_solutions(G))
    (6, 3)
    """
    return distinct_in(survey_of(G), max_solutions)


def distinct_in(survey: Survey, max_solutions: int) -> list[Solution]:
    first = require_all_optimal(survey).solution
    if first is None:
        return []
    whole, survey = survey, real_optimal(survey)
    classes = _Classes(_winning_ways(survey, max_solutions))
    if len(classes.ways) > 1:
        classes.merge_images(symmetries_in_passing(whole, keep_start=True))
    edge_costs = EdgeCosts(survey.graph, weight_of(survey.graph))
    others = classes.one_of_each(but=first.states)
    return [first, *(solution_along(survey.graph, way.path(), edge_costs) for way in others)]


def count_distinct(survey: Survey, symmetries: Symmetries) -> tuple[int, int]:
    """Count the classes without these symmetries and with them. Give up early, as for a remark."""
    classes = _Classes(_winning_ways(real_optimal(survey), MAX_SOLUTIONS // 4))
    classes.merge_images(symmetries)
    return len(classes.ways), len(classes.one_of_each(but=[]))


class _Classes:
    """The classes of the winning ways, of which symmetries may make several one."""

    def __init__(self, ways: list[_Way]) -> None:
        self.ways, self._merged = ways, DisjointSet(ways)
        self._onward: dict[tuple[_Way | None, State], _Way] = {}
        seen = set(ways)
        for way in (queue := list(ways)):
            for earlier in way.before:
                self._onward[earlier, way.state] = way
                if earlier not in seen:
                    seen.add(earlier)
                    queue.append(earlier)
            if not way.before:
                self._onward[None, way.state] = way

    def _class_of(self, path: Iterable[State]) -> _Way:
        first, *rest = path
        way = self._onward[None, first]
        for state in rest:
            way = self._onward[way, state]
        return way

    def merge_images(self, symmetries: Symmetries | None) -> None:
        if not symmetries:
            return
        for symmetry in symmetries.generators:
            for way in self.ways:
                self._merged.merge(way, self._class_of(map(symmetry, way.path())))

    def one_of_each(self, but: Sequence[State]) -> list[_Way]:
        """Pick the first way of each class, except that of the path ``but``."""
        firsts: dict[_Way, _Way] = {}
        for way in self.ways:
            firsts.setdefault(self._merged[way], way)
        if but:
            del firsts[self._merged[self._class_of(but)]]
        return list(firsts.values())


@collector_paused()
def _winning_ways(survey: Survey, most: int) -> list[_Way]:
    try:
        order = in_playing_order(survey)
    except CycleError:
        raise ValueError(
            "solutions fall into endless classes where moves that cost nothing go in a circle"
        ) from None
    starts, spare = set(optimal_starts(survey)), _SPARE_CLASSES * most
    arriving: defaultdict[State, list[_Way]] = defaultdict(list)
    winning: list[_Way] = []
    for state in order:
        ways = [_Way(state, group) for group in _joined(arriving.pop(state, []))]
        if state in starts:
            ways.append(_Way(state, []))
        for after in survey.optimal_moves[state]:
            arriving[after] += ways
        if not survey.optimal_moves[state]:
            winning += ways
        spare -= len(ways) - 1
        if spare < 0 or max(len(ways), len(winning)) > most:
            raise TooManyStates(
                f"the shortest solutions part in too many ways for max_solutions={most:,}: raise "
                "it, or see them all in analysis.optimal_subgraph(G)"
            )
    return winning


def _joined(ways: list[_Way]) -> list[list[_Way]]:
    """Group the ways that arrive at a state. Two are joined if they were one a move earlier."""
    if len(ways) == 1:
        return [ways]
    groups, continued_by = DisjointSet(ways), dict[_Way, _Way]()
    for way in ways:
        for earlier in way.before:
            groups.merge(continued_by.setdefault(earlier, way), way)
    members = defaultdict(list)
    for way in ways:
        members[groups[way]].append(way)
    return list(members.values())
