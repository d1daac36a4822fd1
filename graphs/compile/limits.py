"""How much a compile or a search may hold."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeAlias

from graphs.model.errors import TooManyStates
from graphs.model.wording import brief, counted

Engine: TypeAlias = Literal["networkx", "scipy"]

MAX_GRAPH_STATES = 2_000_000
MAX_TABLE_STATES = 30_000_000
MAX_EXPLORED_STATES = 4_000_000
MAX_EDGES = 8_000_000
MAX_STATE_BYTES = 1_000_000_000
"""What the states themselves may take, together."""

_USUAL_MOVES = 4
_SEARCH_NUMBERS = 3
"""A table's state takes a number for each move, and these for the search."""
_MAX_INDEX = 2**31 - 1


class Limits(NamedTuple):
    engine: Engine
    spread: int
    """The limit where rules are spread over a board, at about 25 bytes a state."""
    explored: int
    """The limit where states are found one by one, at about ten times that."""
    method: str = "bfs"

    @classmethod
    def of(cls, engine: Engine, max_states: int | None) -> "Limits":
        if engine not in ("networkx", "scipy"):
            raise ValueError(f'engine is "networkx" or "scipy", not {brief(engine)}')
        if max_states is not None:
            if max_states < 1:
                raise ValueError(f"max_states must be at least 1, not {max_states}")
            return cls(engine, max_states, max_states)
        if engine == "scipy":
            return cls(engine, MAX_TABLE_STATES, MAX_EXPLORED_STATES)
        return cls(engine, MAX_GRAPH_STATES, MAX_GRAPH_STATES)

    def table_capacity(self, moves: int) -> int:
        """The states that a spread table may hold, reachable or not."""
        usual, numbers = _USUAL_MOVES + _SEARCH_NUMBERS, moves + _SEARCH_NUMBERS
        by_memory = max(self.spread, MAX_TABLE_STATES) * usual // max(numbers, usual)
        return min(by_memory, _MAX_INDEX // moves)

    @property
    def edges(self) -> int:
        return int(MAX_EDGES * self._raised_by)

    @property
    def state_bytes(self) -> int:
        return int(MAX_STATE_BYTES * self._raised_by)

    @property
    def _raised_by(self) -> float:
        """A ``max_states`` above the default raises the other limits in proportion."""
        usual = MAX_EXPLORED_STATES if self.engine == "scipy" else MAX_GRAPH_STATES
        return max(1, self.explored / usual)

    def refusal(self, excess: str, searched: int | None = None) -> TooManyStates:
        """``searched`` is the depth within which a search is sure that there is no goal."""
        advice = "Try a smaller puzzle, or raise max_states (--max-states) if memory allows"
        if self.engine == "networkx" and self.method == "bfs":
            advice += (
                ": a DiGraph takes about 1.5 KB a state. For the solution alone, "
                'solve(puzzle, engine="scipy") (--engine scipy) goes further'
            )
        if searched is None:
            part = "state_graph(puzzle, depth=n) (--depth) builds a part"
            return TooManyStates(f"the puzzle has {excess}. {advice}; {part}.")
        if self.method == "bfs":
            advice += '. With a heuristic, method="astar" (--method) needs fewer states'
        reached = f"no solution within {counted(searched, 'move')}"
        return TooManyStates(
            f"{reached}, and to look further takes {excess}. {advice}.", depth=searched
        )


def over(limit: int, things: str) -> str:
    return f"more than {limit:,} {things}"


@contextmanager
def refusing_when_memory_ends() -> Iterator[None]:
    """The limits suit most machines, but this one may have less."""
    try:
        yield
    except MemoryError as error:
        traceback.clear_frames(error.__traceback__)
        raise TooManyStates(
            "memory ran out before the limit on states: try a smaller puzzle, or a part of this "
            "one with state_graph(puzzle, depth=n) (--depth)"
        ) from None
