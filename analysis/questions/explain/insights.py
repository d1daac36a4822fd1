"""What is worth saying of a puzzle that has a solution, ranked by how much it tells."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, groupby
from math import inf
from typing import NamedTuple, cast

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import dijkstra

from analysis.questions.aspects import Aspect, lasting_aspect
from analysis.questions.diagram import Diagram, codes_of, links_among
from analysis.questions.difficulty import choices_along
from analysis.questions.distinct import count_distinct
from analysis.questions.explain.arrivals import by_then, first_arrival, goal_cells, mode_in_words
from analysis.questions.explain.shapes import shape_of
from analysis.questions.phrases import count_in_words, distance_in_words, states_in_words
from analysis.questions.rooms import Rooms
from analysis.questions.survey import Survey, board_of, in_playing_order, optimal_starts
from analysis.questions.symmetries import Symmetries, symmetries_in_passing
from graphs.model.aliases import Cell, State
from graphs.model.errors import TooManyStates
from graphs.model.moves import same_cost
from graphs.model.naming import state_in_words
from graphs.model.places import cell_of, is_located, is_one_piece
from graphs.model.protocols import Remarks
from graphs.model.states import label, short_label
from graphs.model.wording import amount, counted, listed
from graphs.search.solution import Solution

_MOST_TOLD = 5
_FILLER = 3
_FEW_MOVES, _FEW_LETTERS = 12, 130
_SHORTEST_STRETCH, _SHORTEST_STORY = 5, 10
_SELDOM = 0.25
"""The share of a solution's moves up to which it is worth saying that only they change a thing."""
_MOST_TIMES = 8


class Insight(NamedTuple):
    """A sentence about a puzzle, with how much it tells, from 0 to 10."""

    worth: int
    text: str


class Insights:
    """What there is to say of a graph that has a solution.

    Each finder stands alone. It notes its facts in ``data``, which is only for the caller.
    """

    def __init__(self, survey: Survey, remarks: Remarks) -> None:
        self._survey, self._remarks = survey, remarks
        self._best = "cheapest" if survey.has_costs else "shortest"
        self._is_whole = survey.horizon is None and not survey.is_keyed
        self.data: dict[str, object] = {
            "optimal_solutions": survey.optimal_solutions,
            "dead_states": len(survey.dead_states),
        }

    def sentences(self, *, in_brief: bool) -> list[str]:
        """Give the answer, and then the insights that tell most. Those ``in_brief`` are quick."""
        survey = self._survey
        opening = [*self._answer(in_brief), *self._starts()]
        if survey.edit:
            opening.append(f"That is in this graph, which has been edited: {survey.edit}.")
        if not survey.length:
            return opening
        finders = [self._moves, self._own_remarks, self._early_arrival, self._risk]
        if not in_brief:
            finders.append(self._symmetry)
        if not in_brief and self._is_whole:
            self.data |= _turning_points(survey)
            finders += [self._size, self._haste, self._ignored_field, self._forced, self._doors]
        ranked = sorted(chain(*(find() for find in finders)), key=lambda insight: -insight.worth)
        # What tells little is said only where there is little else.
        told = [each for k, each in enumerate(ranked) if each.worth > _FILLER or k < 2]
        return opening + [each.text for each in told[: _MOST_TOLD - len(opening)]]

    @cached_property
    def _diagram(self) -> Diagram:
        return Diagram(self._survey.graph, list(self._survey.reached))

    @cached_property
    def _symmetries(self) -> Symmetries | None:
        """Those that keep the goals."""
        return symmetries_in_passing(self._survey, keep_start=False)

    @cached_property
    def _symmetries_of_play(self) -> Symmetries | None:
        """Those that keep the start too."""
        found, starts = self._symmetries, set(self._survey.starts)
        if found is None or all(set(map(image, starts)) == starts for image in found.generators):
            return found
        return symmetries_in_passing(self._survey, keep_start=True)

    @cached_property
    def _shape(self) -> str | None:
        has_one_start = len(self._survey.starts) == 1
        return shape_of(len(self._diagram.states), self._diagram.edges) if has_one_start else None

    @cached_property
    def _stages(self) -> Aspect | None:
        """A field that never goes back, where moves have no costs."""
        return None if self._survey.has_costs else lasting_aspect(self._survey, self._diagram)

    @cached_property
    def _arrival(self) -> State:
        """The nearest state in which a lone piece is on a goal cell, if there is one."""
        survey = self._survey
        if survey.edit or survey.is_keyed:
            return None
        return first_arrival(survey, goal_cells(survey) or _winning_cell(survey))

    @property
    def _arrives_early(self) -> bool:
        made, cost = self._survey.reached, cast(float, self._survey.cost)
        return self._arrival is not None and made[self._arrival] < cost

    @property
    def _can_be_lost(self) -> bool:
        survey = self._survey
        return bool(survey.fatal_moves) or not set(survey.starts).isdisjoint(survey.dead_states)

    def _answer(self, in_brief: bool) -> list[str]:
        survey = self._survey
        if not survey.length:
            which = "The" if len(survey.starts) == 1 else "A"
            return [f"{which} start is a goal, so the answer is 0."]
        count, is_exact = survey.optimal_solutions, survey.is_count_exact
        moves = counted(survey.length, "move")
        short, size = "short", f"takes {moves}"
        if survey.has_costs:
            short, size = "cheap", f"costs {amount(cast(float, survey.cost))}, in {moves}"
        answer = f"The {self._best} solution {size}"
        if count > 1:
            answer += f", and {count_in_words(count, is_exact)} are that {short}"
        elif is_exact:
            answer += f", and no other is as {short}"
        for state, successors in survey.optimal_moves.items() if not survey.is_keyed else ():
            if any(len(survey.move_names(state, after)) > 1 for after in successors):
                answer += ", if moves that join the same two states count as one"
                break
        classes, distinct = count, count
        if is_exact and 1 < count < inf and not in_brief and self._symmetries_of_play:
            with suppress(TooManyStates):
                classes, distinct = count_distinct(survey, self._symmetries_of_play)
                self.data["distinct_solutions"] = distinct
        if distinct == count:
            return [f"{answer}."]
        ways = listed(
            ["in details"] * (classes < count) + ["by symmetry"] * (distinct < classes), "or"
        )
        if distinct == 1:
            return [f"{answer}, but they differ only {ways}."]
        return [
            f"{answer}.",
            f"There are really just {distinct:,}, as the rest differ only {ways}.",
        ]

    def _starts(self) -> list[str]:
        survey, data = self._survey, self.data
        if len(survey.starts) == 1:
            return []
        data["winning_starts"] = winners = sum(s in survey.live_states for s in survey.starts)
        starts = f"{len(survey.starts):,} starts" + " with different keys" * survey.is_keyed
        if survey.horizon is not None:
            return [f"That is from the nearest of {starts}, of which at least {winners:,} can win."]
        left = survey.distances_to_goal
        data["hardest_start"] = hardest = max(
            filter(left.__contains__, survey.starts), key=left.__getitem__
        )
        return [
            f"That is from the nearest of {starts}, of which {winners:,} can win.",
            f"The hardest of them takes {distance_in_words(survey, left[hardest])}: "
            f"{state_in_words(survey.puzzle, hardest, 120)}.",
        ]

    def _own_remarks(self) -> Iterator[Insight]:
        if self._remarks.sentences:
            yield Insight(10, " ".join(self._remarks.sentences))

    def _moves(self) -> Iterator[Insight]:
        solution = cast(Solution, self._survey.solution)
        names = ", ".join(map(label, solution.moves[: _FEW_MOVES + 1]))
        if solution.length <= _FEW_MOVES and len(names) <= _FEW_LETTERS:
            # After a sentence on the starts or on an edit, a pronoun would point at that.
            if len(self._survey.starts) > 1 or self._survey.edit:
                which = f"{'The' if self._is_alone else 'One'} {self._best} solution"
            elif self._survey.optimal_solutions > 1:
                which = "One of them"
            else:
                which = "It" if self._is_alone else "One"
            yield Insight(10, f"{which} goes: {names}.")

    @property
    def _is_alone(self) -> bool:
        return self._survey.optimal_solutions == 1 and self._survey.is_count_exact

    def _symmetry(self) -> Iterator[Insight]:
        for found, worth, subject in (
            (self._symmetries_of_play, 8, "The puzzle"),
            (self._symmetries, 4, "Apart from its start, the puzzle"),
        ):
            if found and found.order > 1:
                self.data["symmetries"] = found.order
                worth = _FILLER if found.description.startswith("a renaming") else worth
                yield Insight(worth, f"{subject} is symmetric: {found.description}.")
                return

    def _size(self) -> Iterator[Insight]:
        survey, edges = self._survey, self._diagram.edges
        worth, text = 1, f"There are {counted(len(survey.reached), 'state')}"
        if shape := self._shape:
            self.data["shape"] = shape
            worth = 7 if shape == "a tree" else 9  # any game that only adds things is a tree
            text = f"The {len(survey.reached):,} states form {shape}"
            arrows = links_among(len(survey.reached), edges)
            if shape != "a tree" and (arrows - arrows.T).count_nonzero():
                text += " with one-way moves"
        cost = cast(float, survey.cost)
        as_far = [made for made in survey.reached.values() if made > cost or same_cost(made, cost)]
        if len(as_far) == 1 < len(survey.reached) - 2:
            worth, text = max(worth, 6), f"{text}, and the goal is the farthest of them"
        elif same_cost(as_far[-1], cost) and len(survey.path) > _FEW_MOVES:
            worth, text = max(worth, 4), f"{text}, and none is farther than the goal"
        if worth > 1 or not self._can_be_lost:  # whose sentence gives the size too
            yield Insight(worth, f"{text}.")

    def _early_arrival(self) -> Iterator[Insight]:
        """Say so if the piece gets to a goal cell before it can win there."""
        if self._arrival is not None:
            self.data["first_arrival"] = distance = self._survey.reached[self._arrival]
        if self._arrives_early and not self._remarks.sentences:
            reached = f"{by_then(self._survey, distance)}{mode_in_words(self._arrival)}"
            yield Insight(9, f"A goal cell can be reached {reached}, but that does not win.")

    def _haste(self) -> Iterator[Insight]:
        """Play greedily, always making for the soonest change of a field that never goes back."""
        survey, aspect = self._survey, self._stages
        if aspect is None:
            return
        soonest, length = _greedy_play(survey, aspect)
        self.data["greedy_length"] = length
        if length == survey.length:
            return
        names, times = self._remarks.names, dict[Hashable, int]()
        for time, state in enumerate(survey.path):
            times.setdefault(aspect.of(state), time)
        late = {value: time for value, time in times.items() if time > soonest.get(value, inf)}
        called = {
            v: names.get((aspect.name, v), f"{aspect.name} {short_label(v, 20)}") for v in late
        }
        later = [f"{called[value]} at {time}" for value, time in late.items()]
        result = "leads to a dead end" if length is None else f"takes {counted(length, 'move')}"
        text = f"Making each change of {aspect.name} as soon as possible {result}"
        if 0 < len(later) <= _MOST_TIMES // 2:
            which = "the" if self._is_alone else "one"
            text += f"; {which} shortest solution is slower at first, with {listed(later)}"
        yield Insight(9, f"{text}.")

    def _ignored_field(self) -> Iterator[Insight]:
        """Find the field without which the puzzle is easiest, as a quotient would."""
        survey, states = self._survey, self._diagram.states
        names = getattr(survey.start, "_fields", ())
        if survey.has_costs or not 1 < len(names) <= _MOST_TIMES or len({*map(type, states)}) > 1:
            return
        if self._arrives_early or self._remarks.names:
            return  # the early arrival, or the stages, say it better
        columns = np.array([codes_of(column) for column in zip(*states)])
        starts, goals = (
            [self._diagram.index[s] for s in marked if s in survey.reached]
            for marked in (survey.starts, survey.goals)
        )
        lengths = {}
        for place, name in enumerate(names):
            if name not in ("row", "col"):
                merged = np.zeros(len(states), int)
                for column in np.delete(columns, place, axis=0):
                    merged = np.unique(merged * len(states) + column, return_inverse=True)[1]
                links = links_among(int(merged.max()) + 1, merged[self._diagram.edges])
                apart = dijkstra(links, indices=merged[starts], min_only=True, unweighted=True)
                lengths[name] = int(apart[merged[goals]].min())
        # A field without which nothing is left to do is the whole puzzle, and not its difficulty.
        easiest = min(
            (name for name in lengths if lengths[name] > 1), key=lengths.__getitem__, default=None
        )
        if easiest and 3 * lengths[easiest] <= 2 * cast(int, survey.length):
            moves = counted(lengths[easiest], "move")
            worth = 5 if is_located(survey.puzzle, survey.start) else _FILLER
            yield Insight(worth, f"With the field {easiest} ignored, {moves} would do.")

    def _forced(self) -> Iterator[Insight]:
        """Find the longest stretch on which every best solution has no choice but to step back."""
        survey, path = self._survey, self._survey.path
        if self._shape in ("a path", "a cycle") or survey.has_costs:
            return
        crowds = Counter(survey.reached[state] for state in survey.optimal_moves)
        is_forced = [
            len(choices) == 1 == crowds[time] == crowds[max(time - 1, 0)]
            for time, choices in enumerate(choices_along(survey.graph, path))
        ]
        runs = [
            list(run) for on, run in groupby(range(len(is_forced)), is_forced.__getitem__) if on
        ]
        run = max(runs, key=len, default=[])
        if len(run) >= max(_SHORTEST_STRETCH, len(is_forced) / 3):
            moves = f"moves {run[0] + 1} to {run[-1] + 1}"
            yield Insight(6, f"On a shortest solution, {moves} are forced, short of stepping back.")

    def _doors(self) -> Iterator[Insight]:
        """Tell of a thing that the best solutions seldom change, and of a narrow way past it."""
        survey, length = self._survey, cast(int, self._survey.length)
        if length < _SHORTEST_STORY or survey.optimal_solutions == inf or self._remarks.sentences:
            return
        if self._stages:  # they tell this story, and rooms take long to find
            return
        rooms = Rooms(survey, None)
        name, value_of, verb = rooms.aspect
        fewest, most = _changes_on_best_ways(survey, value_of)
        if not 0 < fewest <= most <= length * _SELDOM:
            return
        often = {1: "once", 2: "twice"}.get(most, f"{most} times")
        often = f"{fewest} to {most} times" if fewest < most else often
        name = f"the field {name}" if name.isidentifier() else name
        which = "the" if self._is_alone else "every"
        worth = _FILLER if name.endswith(" item") else 4
        yield Insight(worth, f"In {which} {self._best} solution, {name} {verb} only {often}.")
        doors = list(chain(*rooms.doors(rooms.narrowest)))
        is_opening = any(survey.reached[state] < length * _SELDOM / 2 for state, _, _ in doors)
        if 1 < len(doors) <= _MOST_TIMES and not is_opening:
            self.data["bottleneck"] = len(doors)
            narrow = f"must make one of {len(doors)} particular moves"
            yield Insight(5, f"Every solution, however long, {narrow}.")

    def _risk(self) -> Iterator[Insight]:
        survey = self._survey
        if not self._can_be_lost:
            return
        known = "at least " if survey.horizon is not None else ""
        states = states_in_words(survey, len(survey.reached))
        text = f"The game can be lost: from {known}{len(survey.dead_states):,} of its {states} "
        text += "no goal can be reached"
        if survey.fatal_moves and survey.horizon is None:
            self.data["first_fatal_move"] = state, move, _ = survey.fatal_moves[0]
            number = survey.moves_before_winning[state] + 1
            text += f", and the soonest way to lose is move {number}, “{short_label(move, 30)}”"
            if number > 1 or len(survey.starts) > 1:
                text += f" from {state_in_words(survey.puzzle, state, 120)}"
                text += " or its like" * survey.is_keyed
        yield Insight(8, f"{text}.")


def _greedy_play(survey: Survey, aspect: Aspect) -> tuple[dict[Hashable, int], int | None]:
    """Go to the nearest goals or changes, again and again, keeping every state that ties.

    Return when each value is reached, and the length, which is None for a dead end.
    """
    G, goals, times, made = survey.graph, set(survey.goals), dict[Hashable, int](), 0
    layer = list(survey.starts)
    seen = set(layer)
    while layer and goals.isdisjoint(layer):
        made += 1
        steps = [(state, after) for state in layer for after in G[state] if after not in seen]
        changes = [after for state, after in steps if aspect.of(state) != aspect.of(after)]
        wins = [after for _, after in steps if after in goals]
        layer = list(dict.fromkeys(wins or changes or [after for _, after in steps]))
        times |= {aspect.of(state): made for state in changes}
        seen = set(layer) if changes else seen
        seen.update(layer)
    return times, made if layer else None


def _changes_on_best_ways(survey: Survey, value_of: Callable[[State], Hashable]) -> tuple[int, int]:
    """Count the fewest and the most changes of a value that any optimal solution makes."""
    values = {state: value_of(state) for state in survey.optimal_moves}
    fewest, most = dict[State, int](), dict[State, int]()
    for state in reversed(in_playing_order(survey)):
        steps = [(after, values[after] != values[state]) for after in survey.optimal_moves[state]]
        fewest[state] = min((fewest[after] + change for after, change in steps), default=0)
        most[state] = max((most[after] + change for after, change in steps), default=0)
    starts = optimal_starts(survey)
    return min(map(fewest.__getitem__, starts)), max(map(most.__getitem__, starts))


def _winning_cell(survey: Survey) -> list[Cell]:
    """Return the cell on which a lone piece wins, if there is just one."""
    if not (board_of(survey) and is_one_piece(survey.puzzle, survey.start)):
        return []
    cells = {cell_of(survey.puzzle, goal) for goal in survey.goals}
    return list(cells) if len(cells) == 1 else []


def _turning_points(survey: Survey) -> dict[str, object]:
    """Find a solution's first move that cannot be undone, and its longest run with no choice."""
    G, path = survey.graph, survey.path
    can_return = {path[0], *nx.ancestors(G, path[0])}
    runs = groupby(choices_along(G, path), lambda choices: len(choices) == 1)
    return {
        "point_of_no_return": next((k for k, s in enumerate(path) if s not in can_return), None),
        "longest_forced_stretch": max((len(list(r)) for forced, r in runs if forced), default=0),
    }
