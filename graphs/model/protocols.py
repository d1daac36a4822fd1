"""The optional members that a puzzle may have besides its rules, and how to ask for them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any, ClassVar, Protocol, TypeVar, cast

from typing_extensions import TypeIs

from graphs.common.aliases import Cell, Nearby, State
from graphs.common.wording import printable
from graphs.model.found_pieces import FoundPieces
from graphs.model.look import Brush, Look, Piece, Tile
from graphs.model.puzzle import Puzzle
from graphs.model.space import BoardSpace

T = TypeVar("T")

UNNAMED = "Puzzle"


@dataclass(frozen=True)
class Remarks:
    """What a puzzle's ``remarks(distances)`` adds to ``analysis.explain``.

    Attributes
    ----------
    sentences
        The wording that is particular to the puzzle.
    data
        The facts behind the sentences.
    targets
        The cells that the piece must get to next, if they are not the goal cells.
    arrived
        Whether the piece gets as far as one of ``targets``.
    names
        What to call some values of fields, such as ``{("stage", 1): "red"}``.
    """

    sentences: Sequence[str]
    data: Mapping[str, Any] = field(default_factory=dict)
    targets: Sequence[Cell] = ()
    arrived: bool = False
    names: Mapping[tuple[str, Any], str] = field(default_factory=dict)


class HasLook(Protocol):
    @property
    def look(self) -> Look:
        """The board, for pictures."""


class HasPieces(Protocol):
    def pieces(self, state: State, /) -> Iterable[Piece]:
        """List what stands on the board in a state.

        The first piece stands for the state on a map.
        """


class FindsPieces(Protocol):
    @property
    def found_pieces(self) -> FoundPieces | None:
        """Where the states hold their pieces, as ``define`` and ``GridPuzzle`` work it out."""


class HasChangingTiles(Protocol):
    def tiles_at(self, state: State, /) -> Mapping[Cell, str]:
        """Return the cells whose tile is another in this state, with its character."""


class HasMovePaths(Protocol):
    def move_paths(self, state: State, move: str, /) -> Iterable[Sequence[Cell]]:
        """List, for each piece that a move takes somewhere, the cells that it passes.

        A path begins where its piece stands. A path of one cell is a press on that cell.
        """


class WalksFreely(Protocol):
    @property
    def walks_from(self) -> Cell | None:
        """Where the player stands at first, if walking is no move and states do not record it.

        The first of each move's ``move_paths`` is then the player's.
        """


class HasBrushes(Protocol):
    def brushes(self) -> Iterable[Brush]:
        """List what the editor paints with, the floor first."""


class HasRules(Protocol):
    @property
    def rules(self) -> str:
        """A few plain sentences on how the game is played and won."""


class HasProgress(Protocol):
    def progress(self, state: State, /) -> str:
        """Tell a player in a few words how far they are, and give nothing away."""


class HasCaption(Protocol):
    @property
    def caption(self) -> str:
        """The puzzle's name in titles, in place of its class's."""


class HasLabel(Protocol):
    def label(self, state: State, /) -> object:
        """Write a state for pictures, the explorer and exports."""


class HasRemarks(Protocol):
    def remarks(self, distances: Mapping[State, float], /) -> Remarks:
        """Say what to add to an explanation, given the distance to each reachable state."""


class HasNotation(Protocol):
    def notation(self, moves: Iterable[str], /) -> str:
        """Write a solution as its players do."""


class ReadsNotation(Protocol):
    def parse_moves(self, text: str, /) -> Iterable[str]:
        """Return the names of the moves in what ``notation`` writes."""


class ReadsStates(Protocol):
    def read_state(self, typed: Any, /) -> State:
        """Return the state that a user typed, as for ``start=``, or raise ValueError."""


class ListsFieldValues(Protocol):
    def field_values(self) -> Mapping[str, Collection[object]]:
        """List what some fields of a state can be, so that a misspelled one is refused."""


class HasHeuristic(Protocol):
    def heuristic(self, state: State, /) -> float:
        """Return a lower bound on the moves to a goal, infinite for a state known to be dead."""


class PreparesHeuristic(Protocol):
    def prepared_heuristic(
        self, start: State, report: Callable[[int, int], None], /
    ) -> Callable[[State], float] | None:
        """Build a better bound than ``heuristic`` if a search from this start will repay it.

        ``report(done, total)`` shows the progress, and raises if the work must stop.
        """


class HasGoalStates(Protocol):
    @property
    def goal_states(self) -> Iterable[State] | Callable[[], Iterable[State]]:
        """Every goal, whether or not it can be reached."""


class HasStepCost(Protocol):
    def step_cost(self, state: State, move: str, tile: Nearby, /) -> float:
        """Return what a board puzzle's legal move costs, under the same contract as ``step``."""


class MayBeReversible(Protocol):
    @property
    def reversible(self) -> bool:
        """Whether every move can be undone by one move."""


class KnowsHopelessStates(Protocol):
    def is_hopeless(self, state: State, /) -> bool:
        """Say whether it is known, with no search, that no goal can be reached from a state."""


class HasAnswer(Protocol):
    def answer(self, case: int, solution: Any, /) -> str:
        """Say what the judge prints for a case, given its number and its Solution or None."""


class DrawsCases(Protocol):
    def random_case(self, rng: Random, size: float, /) -> Puzzle:
        """Return a valid case, of a ``size`` from 0, the smallest, to 1.

        This is asked of the class.
        """


class HasVariations(Protocol):
    def varied(self, rng: Random, /) -> Puzzle:
        """Return a level that differs a little, for ``design``.

        A ValueError means that it is invalid.
        """


class CanStartElsewhere(Protocol):
    def starting_at(self, state: State, /) -> Puzzle:
        """Return the same level with another start, so that ``design`` can pick the hardest."""


class HasSpace(Protocol):
    @property
    def space(self) -> BoardSpace | None:
        """The valid boards."""


class HasParser(Protocol):
    def parse(self, text: str, /) -> Puzzle | Iterable[Puzzle]:
        """Return the cases of an input. This is asked of the class."""


OPTIONAL = (
    *(HasLook, HasPieces, HasCaption, HasLabel, HasRemarks, HasNotation, ReadsNotation),
    *(HasChangingTiles, HasMovePaths, WalksFreely, HasBrushes, HasRules, HasProgress),
    *(ReadsStates, HasStepCost, HasHeuristic, HasGoalStates, MayBeReversible, KnowsHopelessStates),
    ListsFieldValues,
    *(HasAnswer, DrawsCases, HasVariations, CanStartElsewhere, HasSpace, HasParser),
)


@cache
def members_of(protocol: type) -> tuple[str, ...]:
    return tuple(name for name in vars(protocol) if not name.startswith("_"))


@cache
def protocol_with(member: str) -> type | None:
    """Find the optional protocol that a name belongs to."""
    return next((protocol for protocol in OPTIONAL if member in members_of(protocol)), None)


def implements(puzzle: object, protocol: type[T]) -> TypeIs[T]:
    """Say whether a puzzle has a protocol's members, more quickly than ``isinstance``."""
    for name in members_of(cast(type, protocol)):  # noqa: SIM110 (`all` is slower)
        if getattr(puzzle, name, None) is None:
            return False
    return True


def can_rely_on(puzzle: object, protocol: type[T]) -> TypeIs[T]:
    """Say whether a puzzle implements a protocol with a member that was written for its rules.

    A heuristic, for one, may be false in a subclass that has changed the rules.
    """
    if not implements(puzzle, protocol):
        return False
    (name,) = members_of(cast(type, protocol))
    is_own = name in getattr(puzzle, "__dict__", ())
    return is_own or not _rules_changed_since(cast(type, type(puzzle)), name)


def is_built_in(puzzle_class: type) -> bool:
    """Say whether a class is one of the library's puzzles, which the tests have checked.

    Each says so in its own body, so that no subclass inherits the trust.
    """
    return "_is_built_in" in vars(puzzle_class)


_RULES = frozenset({"moves", "is_goal", "step", "wins", "step_cost", "move_names", "goal_tiles"})
_NOT_RULES = frozenset({"start", "tiles", "format", "example", "to_text", "random", "rules_key"})


def _rules_changed_since(puzzle_class: type, member: str) -> bool:
    """Say whether the classes below the one that wrote a member replace what rules may use."""
    classes = puzzle_class.__mro__
    author = next((k for k, cls in enumerate(classes) if member in vars(cls)), 0)
    if not author:
        return False
    own = (cls for cls in classes[author:] if not cls.__module__.startswith("graphs.model."))
    if not any("moves" in vars(cls) or "step" in vars(cls) for cls in own):
        return False  # it was written in a mixin, for whatever rules come
    settings = getattr(puzzle_class, "__dataclass_fields__", ())
    return any(
        name in _RULES or (any(name in vars(cls) for cls in classes[author:]) and _is_rule(name))
        for cls in classes[:author]
        for name in vars(cls)
        if name in _RULES or name not in settings
    )


def _is_rule(name: str) -> bool:
    return not (
        name.startswith(("__", "_abc_", "_is_")) or name in _NOT_RULES or protocol_with(name)
    )


class Grid(Protocol):
    """A puzzle on a rectangle of characters, as the formats see it."""

    wall: ClassVar[str]
    floor: ClassVar[str]
    alphabet: ClassVar[str | None]
    markers: ClassVar[str]
    goal_tiles: ClassVar[str]
    tiles: ClassVar[Mapping[str, Tile]]

    @property
    def rows(self) -> Sequence[str]: ...


def space_of(puzzle_class: object) -> BoardSpace:
    space = puzzle_class.space if implements(puzzle_class, HasSpace) else None
    if not isinstance(space, BoardSpace):
        raise ValueError(
            "this puzzle does not describe its valid boards: a grid puzzle does so with, "
            'for example, `space = graphs.BoardSpace(fill=".#", once="ST")`'
        )
    return space


def name_of(puzzle: Puzzle | None) -> str:
    if implements(puzzle, HasCaption) and isinstance(puzzle.caption, str):
        return printable(puzzle.caption)
    name = type(puzzle).__name__
    if puzzle is None or name.startswith("_"):
        return UNNAMED
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", name)


def goal_states_of(puzzle: Puzzle | None) -> list[State] | None:
    if not implements(puzzle, HasGoalStates):
        return None
    goals = puzzle.goal_states
    return list(goals() if callable(goals) else goals)


def is_reversible(puzzle: Puzzle | None) -> bool:
    return can_rely_on(puzzle, MayBeReversible) and puzzle.reversible is True


def rules_in_words(puzzle: Puzzle | None) -> str:
    rules = puzzle.rules if can_rely_on(puzzle, HasRules) else ""
    return " ".join(rules.split()) if isinstance(rules, str) else ""


def is_hopeless(puzzle: Puzzle | None, state: State) -> bool:
    return can_rely_on(puzzle, KnowsHopelessStates) and bool(puzzle.is_hopeless(state))
