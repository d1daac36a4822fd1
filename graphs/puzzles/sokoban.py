"""Sokoban: push every box onto a goal."""

import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from random import Random
from typing import Literal, NamedTuple, Self, TypeVar

from graphs import FLOOR, BoardSpace, Brush, Cell, GridPuzzle, ParseError, Piece, Remarks, Tile
from graphs.formats.sokoban import SokobanFormat, gap_in_walls, undo_run_lengths
from graphs.puzzles.sokoban_floor import WAYS, Floor

_LETTERS = {way: way[0] for way in WAYS} | {f"push-{way}": way[0].upper() for way in WAYS}
_GOAL = Tile("goal square", "#fdf1c7")

_EXAMPLE = """\
; Around the pillar
 ######
##    #
#  #$ #
# .$  #
#.  @##
######
"""

P = TypeVar("P", bound=GridPuzzle)


class Warehouse(NamedTuple):
    """The player's cell, and the boxes' cells in reading order."""

    row: int
    col: int
    boxes: tuple[Cell, ...]


@dataclass(frozen=True)
class Sokoban(GridPuzzle):
    """A warehouse, whose solutions print as LURD.

    Parameters
    ----------
    rows
        The level: ``#`` is a wall, ``@`` the player, ``$`` a box, ``.`` a goal, ``+`` and ``*``
        the player and a box on a goal, and a space, ``-`` or ``_`` floor.
    metric
        With ``"moves"``, each step or push is a move. With ``"pushes"``, only a push is, named for
        the box's cell like ``2,3-up``; walking is taken for granted, and a state's player stands
        on the first cell of the region that they can walk in.

    Examples
    --------
    >>> print(graphs.solve(graphs.Sokoban(["######", "#@ $.#", "######"])))
    rR
    """

    _is_built_in = True

    metric: Literal["moves", "pushes"] = field(default="moves", kw_only=True)

    floor, goal_tiles, alphabet = " ", ".+*", "#@+$*. "
    tiles = {"@": FLOOR, "$": FLOOR, ".": _GOAL, "+": _GOAL, "*": _GOAL}
    space = BoardSpace(fill=" #", once="@$$$...", max_size=(9, 9), min_size=(5, 5), border="#")
    format = SokobanFormat()
    example = _EXAMPLE

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.metric not in ("moves", "pushes"):
            raise ValueError(f'metric is "moves" or "pushes", not {reprlib.repr(self.metric)}')
        players, boxes = self.find("@+"), self.find("$*")
        if len(players) != 1:
            line = players[-1][0] + 1 if players else 1
            raise ParseError(f"a level has one player, @ or +, not {len(players)}", line=line)
        if len(boxes) != len(self._goals):
            cause = f"a level has as many boxes as goals, not {len(boxes)} and {len(self._goals)}"
            raise ParseError(cause, line=1)

    @cached_property
    def start(self) -> Warehouse:
        player, boxes = self.find("@+")[0], tuple(self.find("$*"))
        if self.metric == "pushes":
            player = self._floor.corner(player, self._floor.bits(boxes))
        return Warehouse(*player, boxes)

    def moves(self, state: Warehouse) -> Iterator[tuple[str, Warehouse]]:
        return self._pushes(state) if self.metric == "pushes" else self._steps(state)

    def _steps(self, state: Warehouse) -> Iterator[tuple[str, Warehouse]]:
        boxes = state.boxes
        for step, push, ahead, beyond in self._ways[state[:2]]:
            if ahead not in boxes:
                yield step, Warehouse(*ahead, boxes)
            elif beyond and beyond not in boxes:
                yield push, Warehouse(*ahead, _moved(boxes, ahead, beyond))

    def _pushes(self, state: Warehouse) -> Iterator[tuple[str, Warehouse]]:
        floor, boxes = self._floor, self._floor.bits(state.boxes)
        region = floor.region(state[:2], boxes)
        for box in state.boxes:
            for name, behind, beyond in self._pushes_of[box]:
                if floor.bit[behind] & region and not floor.bit[beyond] & boxes:
                    player = floor.corner(box, boxes - floor.bit[box] + floor.bit[beyond])
                    yield name, Warehouse(*player, _moved(state.boxes, box, beyond))

    def is_goal(self, state: Warehouse) -> bool:
        return state.boxes == self._goals

    def heuristic(self, state: Warehouse) -> float:
        return self._floor.fewest_pushes(state.boxes)

    def notation(self, moves: Iterable[str]) -> str:
        moves = list(moves)
        steps = self._with_walking(moves) if self.metric == "pushes" else moves
        if steps is None or not set(steps) <= _LETTERS.keys():  # from an edited graph
            return " ".join(moves)
        return "".join(_LETTERS[step] for step in steps)

    def parse_moves(self, text: str) -> Iterator[str]:
        # The letters' case is not trusted, as the level itself tells a push from a step.
        # SOK marks the present position with `*`, and a run of moves with brackets.
        state, letters = self._standing_start, re.sub(r"[\s*\[\]]", "", text)
        for number, letter in enumerate(undo_run_lengths(letters), 1):
            legal = {_LETTERS[name].lower(): (name, after) for name, after in self._steps(state)}
            if letter.lower() not in legal:
                raise ValueError(
                    f"step {number}: {letter!r} is illegal at {state[:2]}; "
                    f"legal moves: {', '.join(legal) or 'none'}"
                )
            name, state = legal[letter.lower()]
            if self.metric == "moves":
                yield name
            elif name.startswith("push-"):
                yield _push_name(state[:2], name.removeprefix("push-"))

    def _with_walking(self, pushes: list[str]) -> list[str] | None:
        """Return the steps that make these pushes from the start, if they are legal there."""
        state, steps = self._standing_start, []
        for push in pushes:
            options = {
                name: (box, *rest) for box in state.boxes for name, *rest in self._pushes_of[box]
            }
            if push not in options:
                return None
            box, behind, beyond = options[push]
            walk = self._floor.walk(state[:2], behind, state.boxes)
            if walk is None:
                return None
            steps += [*walk, "push-" + push.rpartition("-")[2]]
            state = Warehouse(*box, _moved(state.boxes, box, beyond))
        return steps

    def pieces(self, state: Warehouse) -> Iterator[Piece]:
        cell = self._standing_start[:2] if state == self.start else state[:2]
        yield Piece(cell, color="#0072b2", name="player", identity="player")
        for box in state.boxes:
            if box in self._goals:
                yield Piece(box, "box", "#009e73", "✓", name="box on a goal")
            else:
                yield Piece(box, "box", "#d9a860", name="box")

    @property
    def rules(self) -> str:
        """How the game is played and won, and what counts as a move."""
        return (
            "Walk, and push boxes one at a time; they cannot be pulled. Get every box onto a goal "
            f"square.{' Only pushes count as moves.' if self.metric == 'pushes' else ''}"
        )

    @property
    def walks_from(self) -> Cell | None:
        """Where the level puts the player, if only pushes count."""
        return self._standing_start[:2] if self.metric == "pushes" else None

    def move_paths(self, state: Warehouse, move: str) -> list[list[Cell]]:
        if self.metric != "pushes":
            return []
        return [
            path
            for box in state.boxes
            for name, behind, beyond in self._pushes_of[box]
            if name == move
            for path in ([behind, box], [box, beyond])
        ]

    def brushes(self) -> list[Brush]:
        return [
            Brush(" ", "floor"),
            Brush("#", "wall"),
            Brush("$", "box", "thing", over={".": "*"}),
            Brush(".", "goal", "thing"),
            Brush("@", "player", "marker", over={".": "+"}),
        ]

    def progress(self, state: Warehouse) -> str:
        return f"Boxes on goals: {len(set(state.boxes) & set(self._goals))} of {len(state.boxes)}"

    def remarks(self, distances: Mapping[Warehouse, float]) -> Remarks:
        return _why_stuck(self._floor, list(dict.fromkeys(state.boxes for state in distances)))

    def varied(self, rng: Random) -> Self:
        return _varied_level(self, rng)

    @cached_property
    def _goals(self) -> tuple[Cell, ...]:
        return tuple(self.find(self.goal_tiles))

    @cached_property
    def _ways(self) -> dict[Cell, list[tuple[str, str, Cell, Cell | None]]]:
        """From each cell: the names of a step and a push, the cell ahead, and the one beyond."""
        free = {cell: cell for cell in self.find("@+$*. ")}
        return {
            (row, col): [
                (way, f"push-{way}", ahead, free.get((row + 2 * down, col + 2 * right)))
                for way, (down, right) in WAYS.items()
                if (ahead := free.get((row + down, col + right)))
            ]
            for row, col in free
        }

    @cached_property
    def _pushes_of(self) -> dict[Cell, list[tuple[str, Cell, Cell]]]:
        """For a box on each cell: a push's name, the player's cell, and where the box goes."""
        free = self._floor.bit
        return {
            (row, col): [
                (_push_name((row, col), way), (row - down, col - right), (row + down, col + right))
                for way, (down, right) in WAYS.items()
                if (row - down, col - right) in free and (row + down, col + right) in free
            ]
            for row, col in free
        }

    @cached_property
    def _floor(self) -> Floor:
        return Floor(self.find("@+$*. "), self._goals)

    @cached_property
    def _standing_start(self) -> Warehouse:
        return Warehouse(*self.find("@+")[0], self.start.boxes)


def _moved(boxes: tuple[Cell, ...], box: Cell, beyond: Cell) -> tuple[Cell, ...]:
    return tuple(sorted([beyond if other == box else other for other in boxes]))


def _push_name(box: Cell, way: str) -> str:
    return f"{box[0]},{box[1]}-{way}"


def _why_stuck(floor: Floor, layouts: Sequence[tuple[Cell, ...]]) -> Remarks:
    """Say why a level has no solution.

    ``layouts`` are the places that the boxes can be in, the start's first.
    """
    goals = set(floor.goals)
    if floor.goals in layouts:
        return Remarks([])
    boxes, held = layouts[0], set[Cell]().union(*layouts)
    if stranded := [box for box in boxes if floor.is_dead_end(box)]:
        sentence = f"The box at {stranded[0]} could reach no goal even if it were alone."
    elif stranded := [box for box in boxes if box not in goals and all(box in b for b in layouts)]:
        sentence = f"The box at {stranded[0]} is on no goal, and can never be pushed."
    elif bare := sorted(goals - held):
        sentence = f"No box ever reaches the goal at {bare[0]}."
    else:
        most = max(len(goals.intersection(layout)) for layout in layouts)
        sentence = f"Each goal can be covered, but at most {most} of the {len(goals)} at once."
    return Remarks([sentence], {"stranded_boxes": stranded})


def _varied_level(old: P, rng: Random) -> P:
    """Build or remove an inner wall, or move the player, a box or a goal."""
    free, things = set(old.find("@+$*. ")), [old.find(tiles) for tiles in ("@+", "$*", ".+*")]
    inside = list(product(range(1, old.shape[0] - 1), range(1, old.shape[1] - 1)))
    for cell in rng.sample(inside, min(len(inside), rng.choice([1, 1, 2]))):
        cells = rng.choice([[], [], *things, *things[1:]])
        if not cells:
            free ^= {cell}
        else:
            place = rng.randrange(len(cells))
            (row, col), (down, right) = cells[place], rng.choice(list(WAYS.values()))
            cells[place] = rng.choice([cell, (row + down, col + right)])
    players, boxes, goals = map(set, things)
    if not players | boxes | goals <= free or len(boxes | players) <= len(things[1]):
        raise ValueError("two things would share a cell")
    tiles = dict.fromkeys(inside, "#") | dict.fromkeys(free, " ") | dict.fromkeys(goals, ".")
    tiles |= {box: "*" if box in goals else "$" for box in boxes}
    level = old.with_tiles(tiles | {cell: "+" if cell in goals else "@" for cell in players})
    if gap_in_walls(level.rows) and not gap_in_walls(old.rows):
        raise ValueError("the walls would be open")
    return level
