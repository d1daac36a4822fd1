"""How many states a compile may find."""

from typing import Literal, NamedTuple, TypeAlias

from graphs.model.errors import TooManyStates

Engine: TypeAlias = Literal["networkx", "scipy"]

MAX_GRAPH_STATES = 2_000_000
MAX_TABLE_STATES = 30_000_000
MAX_EXPLORED_STATES = 4_000_000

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

    @classmethod
    def of(cls, engine: Engine, max_states: int | None) -> "Limits":
        if engine not in ("networkx", "scipy"):
            raise ValueError(f'engine is "networkx" or "scipy", not {engine!r}')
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

    def refusal(self, limit: int) -> TooManyStates:
        advice = "Try a smaller puzzle, or raise max_states (--max-states) if memory allows"
        if self.engine == "networkx":
            advice += (
                ": a DiGraph takes about 1.5 KB a state. For the solution alone, "
                'solve(puzzle, engine="scipy") (--engine scipy) goes further'
            )
        return TooManyStates(f"the puzzle has more than {limit:,} states. {advice}.")
