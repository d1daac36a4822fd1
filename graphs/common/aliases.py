"""Names for the types that every layer uses."""

import os
from collections.abc import Callable, Hashable
from typing import Any, TypeAlias

State: TypeAlias = Any
"""Any hashable value. Code that serves every puzzle cannot know more."""

Cell: TypeAlias = tuple[int, int]
"""A row and a column, counted from 0, from the north-west."""

Nearby: TypeAlias = Callable[[int, int], Any]
"""``tile(down, right)``: the character or landmark that far from the piece."""

PathLike: TypeAlias = str | os.PathLike[str]


Key: TypeAlias = Callable[[State], Hashable]
"""A function that is equal for states which are as good as the same."""
Parents: TypeAlias = dict[State, State]
"""Each state that a search has found, and the one before it. A start's is None."""


Weight: TypeAlias = str | Callable[[State, State, Any], float | None]
"""The name of an edge attribute, or a function of two states and their edge, as in networkx."""
