"""Boards that are a little simpler than a given one."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TypeVar

from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import if_valid, is_in_space
from graphs.model.protocols import space_of
from graphs.model.settings import with_board
from graphs.model.space import BoardSpace

P = TypeVar("P", bound=GridPuzzle)


def simpler(puzzle: P) -> Iterator[P]:
    """Valid boards with fewer rows or columns, then those with a plainer tile."""
    space = space_of(type(puzzle))
    smaller = chain(
        _without_lines(list(puzzle.rows), space),
        map(_transposed, _without_lines(_transposed(puzzle.rows), space)),
    )
    makers = chain(
        (partial(with_board, puzzle, rows) for rows in smaller),
        (partial(puzzle.with_tiles, {cell: space.fill[0]}) for cell in puzzle.find(space.fill[1:])),
    )
    return (board for board in map(if_valid, makers) if board and is_in_space(board))


def _without_lines(lines: list[str], space: BoardSpace) -> Iterator[list[str]]:
    """Cut runs of lines, long runs first. A single tile that is cut moves to the nearest line."""
    for count in range(len(lines) - 1, 0, -1):
        for first in range(len(lines) - count + 1):
            kept = lines[:first] + lines[first + count :]
            edge = max(first - 1, 0)
            cut = (item for line in lines[first : first + count] for item in enumerate(line))
            for place, tile in (item for item in cut if item[1] in space.once):
                free = [i for i, other in enumerate(kept[edge]) if other not in space.once]
                if not free:
                    break
                _, to = min((abs(i - place), i) for i in free)
                kept[edge] = kept[edge][:to] + tile + kept[edge][to + 1 :]
            else:
                yield kept


def _transposed(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows)]
