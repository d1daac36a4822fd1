"""Finding the usual mistakes in a puzzle: in its rules, its search aids, its board and its look."""

import copy
import difflib
import inspect
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TypeAlias, cast

import networkx as nx

from graphs.bases.grid import BoardPuzzle, GridPuzzle, repainted
from graphs.checks.claims import one_way_move
from graphs.checks.goals import misread_goal, missing_goal, rejected_goal
from graphs.checks.misreadings import IDENTITY, doubtful_moves, misread_moves
from graphs.checks.witness import Witness, refuse
from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.common.containers import Graph
from graphs.common.errors import TooManyStates
from graphs.common.meter import within_limits
from graphs.common.traversal import breadth_first
from graphs.common.wording import brief
from graphs.compile.state_graph import state_graph
from graphs.display.motion import followed, paths_of
from graphs.display.shapes import shape_of
from graphs.display.theme import ink_on
from graphs.model.edge_costs import each_move
from graphs.model.look import tiles_in
from graphs.model.moves import WeightedMove, weighted_moves_of
from graphs.model.places import changed_tiles, look_of, pieces_of, with_changes
from graphs.model.protocols import (
    OPTIONAL,
    HasHeuristic,
    goal_states_of,
    implements,
    is_hopeless,
    is_reversible,
    members_of,
)
from graphs.model.puzzle import Puzzle, as_state, require_puzzle, require_state
from graphs.model.settings import setting_defaults, settings_of
from graphs.model.states import fields
from graphs.model.step_rules import placed, plays_by_step, step_cost_of, tiles_around
from graphs.rules.rules_for import rules_for
from graphs.search.heuristic_check import examine
from graphs.search.on_puzzles import PuzzleProblem

Sample: TypeAlias = dict[State, tuple[list[WeightedMove], bool]]
"""For each state, its moves and whether it is a goal."""

Finding: TypeAlias = tuple[str, tuple[object, ...]]
"""A kind of mistake, as a sentence with gaps, and the particulars of one instance."""

_STATES_FOLLOWED = 500
_SOUGHT_A_STATE = 10
"""A search for any way to a goal may meet so many states for each one that is tried."""

_FIELDS = "a board puzzle's State is a NamedTuple that begins with row and col"
_MUTATED = "the rules mutated the state {}: build a new state instead"
_IMPURE = "the moves or is_goal of {} differ between calls: rules may depend on the state alone"
_SHARED_NAME = "the name {} stands for {} moves from {}: give each move a name of its own"
_MISSPELLED = "nothing uses {}: is it meant to be {}?"

_TOO_HIGH = "the heuristic of {} is {}, but a goal is {} away: it must be a lower bound"
_NOT_HOPELESS = "is_hopeless is true of the start, which leads to the goal {}"
_UNLISTED = "{} is a goal, but goal_states leaves it out"

_LOST_SETTINGS = (
    "a copy made by with_tiles plays differently from {}, so repairs and design would too: pass "
    "every setting to the constructor, or make the class a frozen dataclass"
)
_NOT_LOCAL = (
    "the rules answer differently for {} than in the same surroundings elsewhere: step and wins "
    "may depend only on the state, the tiles that they read and the puzzle's settings"
)
_KEY = "the rules read the setting {}, which rules_key leaves out, so boards would share answers"
_KEY_OF_BOARD = (
    "the rules read {}, which comes from the board and which rules_key leaves out, so boards "
    "would share answers"
)
_NO_TILE = "the look's rows hold {}, which its tiles leave out: give every character a Tile"
_WHICH_PIECE = (
    "pictures cannot tell which piece goes where in the move {} from {}: give each Piece an "
    "identity, or the puzzle a move_paths(state, move); draw what only switches with tiles_at"
)
_RAGGED = "the look's rows are not all of one length"


def _first_disagreement(puzzle: Puzzle, sample: Sample) -> State:
    """Return a state for which this puzzle answers otherwise, or None."""
    for state, answer in reversed(sample.items()):
        if (list(weighted_moves_of(puzzle)(state)), bool(puzzle.is_goal(state))) != answer:
            return state
    return None


def _successors(sample: Sample, state: State) -> list[State]:
    return [after for _, after, _ in sample[state][0]] if state in sample else []


def check(puzzle: Puzzle, *, max_states: int = 5_000) -> list[str]:
    """Try the rules on the first ``max_states`` states, and name each kind of mistake found.

    Parameters
    ----------
    puzzle
        The puzzle to try.
    max_states
        How many states to try it on.

    Returns
    -------
    list of str
        A sentence for each kind of mistake. An empty list means that none was found.

    Examples
    --------
    >>> graphs.check(graphs.Monocycle("S.T"))
    []
    >>> graphs.check(graphs.define(0, lambda n: [("hop", 1), ("hop", 2)], 2))
    ["the name 'hop' stands for 2 moves from 0: give each move a name of its own"]
    """
    if isinstance(getattr(puzzle, "graph", None), dict | nx.Graph):  # a graph, or a survey
        require_puzzle(puzzle)
    mistakes: dict[str, str] = {}
    try:
        for sentence, particulars in _findings(puzzle, max_states):
            mistakes.setdefault(sentence, sentence.format(*map(brief, particulars)))
    except Exception as error:
        mistakes["error"] = f"{type(error).__name__}: {error}"
    return list(mistakes.values())


def _findings(puzzle: Puzzle, max_states: int) -> Iterator[Finding]:
    require_puzzle(puzzle)
    for names in _misspellings(puzzle):
        yield _MISSPELLED, names
    if fault := _fault_of_start(puzzle):
        yield fault, ()
        return
    sample = Sample()
    refuse(misread_moves(puzzle))
    states = breadth_first([puzzle.start], lambda state: _successors(sample, state))
    for state, _ in islice(states, max_states):
        before, hashed = repr(state), hash(state)
        moves, won = list(weighted_moves_of(puzzle)(state)), bool(puzzle.is_goal(state))
        if repr(state) != before or hash(state) != hashed:
            yield _MUTATED, (before,)
            return
        for _, successor, _ in moves:
            require_state(successor)
        sample[state] = moves, won
        for name, count in Counter(name for name, _, _ in moves).items():
            if count > 1:
                yield _SHARED_NAME, (name, count, state)

    if (state := _first_disagreement(puzzle, sample)) is not None:
        yield _IMPURE, (state,)
        return
    if not any(won for _, won in sample.values()):
        refuse(misread_goal(puzzle, sample))
        yield from _witnessed(missing_goal(puzzle) or doubtful_moves(puzzle, sample))
    yield from _check_search_aids(puzzle, sample)
    yield from _check_board(puzzle, sample)
    yield from _check_look(puzzle, sample)


def _witnessed(witness: Witness | None) -> Iterator[Finding]:
    """Yield what one of the searches' own checks has found, as a sentence with no gaps."""
    if witness is not None:
        yield witness.sentence.replace("{", "{{").replace("}", "}}"), ()


def _fault_of_start(puzzle: Puzzle) -> str | None:
    if callable(puzzle.start):
        return "start is a method: make it an attribute or a property"
    require_state(puzzle.start)
    if copy.deepcopy(puzzle.start) != puzzle.start:
        return IDENTITY.sentence
    if isinstance(puzzle, BoardPuzzle) and list(fields(puzzle.start))[:2] != ["row", "col"]:
        return _FIELDS
    return None


def _misspellings(puzzle: Puzzle) -> Iterator[tuple[str, str]]:
    """Yield each name that nothing uses, with the member that it resembles."""
    known = {name for protocol in OPTIONAL for name in members_of(protocol)}
    if isinstance(puzzle, GridPuzzle):
        known |= set(dir(BoardPuzzle if isinstance(puzzle, BoardPuzzle) else GridPuzzle))
    own = set(getattr(puzzle, "__dict__", ()))
    for base in type(puzzle).__mro__:
        if not base.__module__.startswith("graphs."):
            own |= set(vars(base))
    public = sorted(name for name in own - known if not name.startswith("_"))
    used = _names_used_by(type(puzzle)) | set(setting_defaults(cast(type, type(puzzle))))
    unused = [name for name in public if name not in used]
    for name in unused:
        for meant in difflib.get_close_matches(name, known - own, n=1, cutoff=0.75):
            yield name, meant


def _names_used_by(puzzle_class: type) -> set[str]:
    """Return the attributes that a class's own methods mention: helpers, not misspellings."""
    members = (member for base in puzzle_class.__mro__ for member in vars(base).values())
    functions = (getattr(m, "fget", None) or getattr(m, "func", m) for m in members)
    codes = [function.__code__ for function in functions if inspect.isfunction(function)]
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
    return {name for code in codes for name in code.co_names}


def _check_search_aids(puzzle: Puzzle, sample: Sample) -> Iterator[Finding]:
    goals = [state for state, (_, won) in sample.items() if won]
    listed = goal_states_of(puzzle)
    if listed is not None:
        listed = [as_state(puzzle, goal) for goal in listed]
        yield from _witnessed(rejected_goal(puzzle, listed))
        known = set(listed)
        yield from ((_UNLISTED, (goal,)) for goal in goals if goal not in known)
    if is_reversible(puzzle):
        yield from _witnessed(one_way_move(puzzle, sample))
    if goals and is_hopeless(puzzle, puzzle.start):
        yield _NOT_HOPELESS, (goals[0],)
    if implements(puzzle, HasHeuristic) and callable(puzzle.heuristic):
        yield from _check_heuristic(puzzle, puzzle.heuristic, len(sample))


def _check_heuristic(
    puzzle: Puzzle, heuristic: Callable[[State], float], most_states: int
) -> Iterator[Finding]:
    problem = PuzzleProblem(rules_for(puzzle), Budget.of(_SOUGHT_A_STATE * most_states))
    with within_limits():
        verdict = examine(problem, heuristic, most_states)
    if verdict.overestimate:
        yield _TOO_HIGH, verdict.overestimate


def _check_board(puzzle: Puzzle, sample: Sample) -> Iterator[Finding]:
    if isinstance(puzzle, GridPuzzle):
        copy = puzzle.with_tiles({})
        state = puzzle.start if copy.start != puzzle.start else _first_disagreement(copy, sample)
        if state is not None:
            yield _LOST_SETTINGS, (state,)
    if isinstance(puzzle, BoardPuzzle) and plays_by_step(puzzle):
        yield from _check_spread(puzzle, sample)
        yield from _check_rules_key(puzzle, sample)


def _check_spread(puzzle: BoardPuzzle, sample: Sample) -> Iterator[Finding]:
    """Compare the compiler's graph, which trusts the contract, with what the rules answered."""
    known = breadth_first([puzzle.start], lambda state: _successors(sample, state))
    with suppress(TooManyStates):
        G = state_graph(
            puzzle, depth=1 + max(distance for state, distance in known if state in sample)
        )
        goals = set(G.graph["goals"])
        for state, (moves, won) in sample.items():
            expected = list(dict.fromkeys(_successors(sample, state)))
            if (
                state not in G
                or list(G[state]) != expected
                or (state in goals) != won
                or _costs_differ(G, state, moves)
            ):
                yield _NOT_LOCAL, (state,)
                return


def _costs_differ(G: Graph, state: State, moves: list[WeightedMove]) -> bool:
    compiled = (move.get("cost", 1) for edge in G[state].values() for move in each_move(edge))
    return sorted(compiled) != sorted(cost for _, _, cost in moves)


def _check_rules_key(puzzle: BoardPuzzle, sample: Sample) -> Iterator[Finding]:
    """Watch what the rules read of the puzzle, and see if the key tells boards apart by it."""
    if "rules_key" not in vars(type(puzzle)) or puzzle.rules_key() is None:
        return
    read: set[str] = set()

    def watching(self: object, name: str) -> object:
        read.add(name)
        return object.__getattribute__(self, name)

    watched_class = type("Watched", (type(puzzle),), {"__getattribute__": watching})
    watched: BoardPuzzle = object.__new__(watched_class)
    vars(watched).update(vars(puzzle))
    watched.rules_key()
    in_key = set(read)
    read.clear()
    for state in sample:
        centered, tile = placed(puzzle, state, 0, 0), tiles_around(puzzle, state[:2])
        watched.wins(centered, tile)
        for move in puzzle.move_names:
            if watched.step(centered, move, tile) is not None and (cost := step_cost_of(watched)):
                cost(centered, move, tile)
    for name in settings_of(puzzle):
        if name in read - in_key - {"move_names", "wall", "goal_tiles"}:
            yield _KEY, (name,)
    others = (repainted(puzzle, puzzle.find(char), puzzle.floor) for char in tiles_in(puzzle.rows))
    alike = [
        other
        for other in others
        if isinstance(other, BoardPuzzle) and other.rules_key() == puzzle.rules_key()
    ]
    for name in sorted(read & vars(puzzle).keys()):
        if any(repr(getattr(other, name, None)) != repr(getattr(puzzle, name)) for other in alike):
            yield _KEY_OF_BOARD, (name,)


def _check_look(puzzle: Puzzle, sample: Sample) -> Iterator[Finding]:
    look = look_of(puzzle)
    if look is None:
        return
    if len(set(map(len, look.rows))) > 1:
        yield _RAGGED, ()
    for char in sorted(set("".join(look.rows))):
        if char in look.tiles:
            ink_on(look.tiles[char].color)
        else:
            yield _NO_TILE, (char,)
    for state in sample:
        with_changes(look, changed_tiles(puzzle, state))
    for piece in (piece for state in sample for piece in pieces_of(puzzle, state)):
        shape_of(piece)
        ink_on(piece.color)
    for state, (moves, _) in islice(sample.items(), _STATES_FOLLOWED):
        for name, after, _ in moves:
            pieces = pieces_of(puzzle, state), pieces_of(puzzle, after)
            if not followed(*pieces, paths_of(puzzle, state, name))[1]:
                yield _WHICH_PIECE, (name, state)
