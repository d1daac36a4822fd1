"""A puzzle's symmetries, found from its graph alone."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from analysis.structure.symmetries.automorphisms import Group, Search, twins_of
from analysis.structure.symmetries.facts import Fact, facts_of
from analysis.structure.symmetries.words import Description, motion_of
from analysis.survey.numbering import codes_of, links_among
from analysis.survey.survey import (
    Subject,
    Survey,
    board_of,
    reached_part,
    real_survey,
    require_whole,
)
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.common.errors import TooManyStates
from graphs.common.memory import collector_paused
from graphs.common.wording import brief, figure
from graphs.digraph.numbered import NumberedGraph

MAX_STEPS = 2_000_000_000
PASSING_STEPS = 300_000_000
"""The limit where symmetries are only a part of what was asked."""


@dataclass(frozen=True, eq=False, repr=False)
class _Lookup:
    """A function of a state that is a table. A state that the table lacks is its own image."""

    numbers: Mapping[State, int]
    states: list[State]
    images: Array
    is_total: bool

    def __call__(self, state: State) -> State:
        if state in self.numbers:
            return self.states[self.images[self.numbers[state]]]
        if not self.is_total:
            raise ValueError(f"{brief(state)} is not a state of the graph that has this symmetry")
        return state

    def merged_pairs(self) -> Iterator[tuple[State, State]]:
        """Yield each image with the state that it is of, where the two differ."""
        for number, image in enumerate(self.images.tolist()):
            if image != number:
                yield self.states[image], self.states[number]


@dataclass(frozen=True, repr=False)
class Symmetries:
    """The group of a graph's symmetries.

    Attributes
    ----------
    order
        How many there are, counting the one that changes nothing.
    generators
        Some of which all the others are made, each a function from a state to its image.
    key
        A function from a state to the nearest of all its images, for ``graphs.state_graph`` and
        ``graphs.solve``. It merges no state that the graph lacks.
    description
        What they do, in the puzzle's own terms. It is empty if the order is 1.
    """

    order: int
    generators: tuple[Callable[[Any], Any], ...] = field(compare=False)
    key: Callable[[Any], Any] = field(compare=False)
    description: str

    def __str__(self) -> str:
        if self.order == 1:
            return "No symmetry was found."
        return f"There are {figure(self.order)} symmetries: {self.description}."

    def __repr__(self) -> str:
        return str(self)


def symmetries(
    G: Subject, keep_goals: bool = True, *, keep_start: bool = False, max_steps: int = MAX_STEPS
) -> Symmetries:
    """Find the ways to rename the parts and values of states that map moves to moves.

    A state is read as facts: that a field, an item or a letter has a value, or that a set or a
    sorted tuple holds one. A symmetry is a permutation of those facts, and each is checked against
    every edge and its cost. The moves' names do not count. A symmetry that must compute, as one
    that adds two fields, is not found, and nor is one that the way of writing states hides, as
    Sokoban by pushes does when it names the player's region by its first cell.

    Parameters
    ----------
    G
        A whole state graph, a puzzle or a ``Survey``.
    keep_goals
        Whether goals must map to goals. Only then is the result's ``key`` fit for solving.
    keep_start
        Whether the start must map to itself, or the starts to each other.
    max_steps
        The limit on the search, whose default allows five to ten seconds.

    Returns
    -------
    Symmetries
        The group's order, its generators, a key that folds the graph, and a description.

    Raises
    ------
    TooManyStates
        If the search reaches its limit, or the graph is only a part.

    Examples
    --------
    >>> ring = graphs.from_successors(0, lambda n: [(n + 1) % 12, (n - 1) % 12], 6)
    >>> found = analysis.symmetries(ring)
    >>> found.order, found.generators[0](1), len(graphs.state_graph(ring, key=found.key))
    (2, 11, 7)
    """
    survey = require_whole(real_survey(G), "which renamings are symmetries")
    return symmetries_in(survey, keep_goals, keep_start, max_steps)


@collector_paused()
def symmetries_in(
    survey: Survey, keep_goals: bool, keep_start: bool, steps: int, *, by_example: bool = True
) -> Symmetries:
    diagram = reached_part(survey)
    states = list(diagram.states)
    group, twins, facts = Group(1, [], []), [], list[Fact]()
    if len(states) > 1:
        facts, holds = facts_of(states)
        classes = twins_of(holds)
        twins = [[facts[number] for number in members] for members in classes]
        kept = [
            np.array([diagram.index[state] for state in marked if state in diagram.index], int)
            for marked, is_kept in ((survey.goals, keep_goals), (survey.starts, keep_start))
            if is_kept
        ]
        holds = csr_array(holds[:, [members[0] for members in classes]])
        group = Search(holds, diagram.edges, _kinds(survey, diagram), kept, steps).group()

    words, look = Description(survey.puzzle, facts, twins), board_of(survey)
    for images, renaming in zip(group.of_states, group.of_facts):
        if motion := look and motion_of(survey.puzzle, look, states, images):
            words.motions.append(motion)
        else:
            first = int(np.argmax(images != np.arange(len(states))))
            words.add(renaming, states[first], states[images[first]])
    generators = (_Lookup(diagram.index, states, images, False) for images in group.of_states)
    key = _Lookup(diagram.index, states, _nearest_images(len(states), group), True)
    return Symmetries(group.order, tuple(generators), key, words.text(by_example=by_example))


def _kinds(survey: Survey, diagram: NumberedGraph) -> Array:
    """Give the edges numbers that are equal just where their costs are."""
    if not survey.has_costs:
        return np.zeros(len(diagram.edges), int)
    costs: list[float] = []
    for state in diagram.states:
        least = dict.fromkeys(survey.graph[state], inf)
        for _, after, cost in survey.moves(state):
            least[after] = min(least[after], cost)
        costs += least.values()
    return codes_of(costs)


def _nearest_images(count: int, group: Group) -> Array:
    pairs = [np.column_stack([np.arange(count), images]) for images in group.of_states]
    if not pairs:
        return np.arange(count)
    _, orbits = connected_components(links_among(count, np.vstack(pairs)), directed=False)
    return np.asarray(np.unique(orbits, return_index=True)[1][orbits])


def symmetries_in_passing(survey: Survey, *, keep_start: bool) -> Symmetries | None:
    """Find the symmetries that keep the goals, if the graph is whole and that is soon done."""
    try:
        whole = require_whole(real_survey(survey), "")
        return symmetries_in(whole, True, keep_start, PASSING_STEPS, by_example=False)
    except TooManyStates:
        return None
