"""Where to draw each state. This file only names the layouts, so the command starts fast."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, get_args

from graphs.common.aliases import State

LayoutName: TypeAlias = Literal["board", "sheets", "layers", "distance", "tree", "solutions"]
Coordinates: TypeAlias = tuple[str | int, str | int]
"""The two fields that are a state's x and y."""
Layout: TypeAlias = LayoutName | Coordinates | Mapping[State, Any]

LAYOUTS: tuple[str, ...] = get_args(LayoutName)
