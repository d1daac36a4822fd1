"""How much one call may hold, and how long it may take."""

import sys
from time import monotonic
from typing import NamedTuple, Self

MAX_GRAPH_STATES = 2_000_000
MAX_SPREAD_STATES = 30_000_000
MAX_EXPLORED_STATES = 4_000_000
MAX_EXPANSIONS = 10_000_000
UNLIMITED = sys.maxsize
"""The limit on states for a search of a graph, which is in memory already."""
MAX_EDGES = 8_000_000
MAX_STATE_BYTES = 1_000_000_000


class Budget(NamedTuple):
    """The limits of one call. A ``Meter`` keeps a search to them."""

    states: int = UNLIMITED
    """The limit where states are found one by one, at 300 bytes or more."""
    spread_states: int = UNLIMITED
    """The limit where rules are spread over a board, at about 10 bytes a state."""
    expansions: int = UNLIMITED
    """The limit for a search that holds only its path, and so runs out of time, not memory."""
    edges: int = UNLIMITED
    state_bytes: int = UNLIMITED
    """What the states themselves may take, together."""
    seconds: float | None = None
    began: float = 0
    """When the clock started, if there is a limit on ``seconds``."""

    @classmethod
    def of(
        cls, max_states: int | None = None, *, for_graph: bool = False, seconds: float | None = None
    ) -> Self:
        """Work out the limits from a user's options. A graph takes more memory for each state."""
        if max_states is not None and max_states < 1:
            raise ValueError(f"max_states must be at least 1, not {max_states}")
        usual = MAX_GRAPH_STATES if for_graph else MAX_EXPLORED_STATES
        states = max_states or usual
        scale = max(1, states / usual)
        return cls(
            states=states,
            spread_states=max_states or (usual if for_graph else MAX_SPREAD_STATES),
            expansions=max_states or (usual if for_graph else MAX_EXPANSIONS),
            edges=int(MAX_EDGES * scale),
            state_bytes=int(MAX_STATE_BYTES * scale),
            seconds=seconds,
            began=monotonic(),
        )

    def is_out_of_time(self) -> bool:
        return self.seconds is not None and monotonic() - self.began >= self.seconds
