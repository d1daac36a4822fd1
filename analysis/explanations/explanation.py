"""What ``explain`` returns."""

import textwrap
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from graphs.display.notebook import image_html, text_html
from graphs.display.thumbnails import ShowsThumbnail, sketch_of

Verdict: TypeAlias = Literal[
    "solvable", "walled off", "cut off by the rules", "wrong state", "no goal", "edited", "unknown"
]


@dataclass(frozen=True, repr=False)
class Explanation:
    """A few ``sentences``, the ``data`` behind them, and a ``verdict``.

    The verdict is ``"solvable"``, ``"unknown"`` for a graph that was cut short of any goal, or the
    reason why there is no solution: ``"walled off"``, ``"cut off by the rules"``, ``"wrong state"``
    (the place is reached, but never as required), ``"edited"`` (the graph differs from the rules),
    or ``"no goal"`` where there is no place to name.

    With no solution, ``data`` has the ``reason``. For one piece it also has the ``targets``, the
    ``furthest`` state, and any ``walls``, ``obstacle``, ``entries`` or ``arriving_states``.
    """

    verdict: Verdict
    sentences: tuple[str, ...]
    data: dict[str, Any]

    def __str__(self) -> str:
        return " ".join(self.sentences)

    def __repr__(self) -> str:
        return textwrap.fill(str(self), 88)

    def _repr_html_(self) -> str:
        invariant = self.data.get("invariant")
        sketch = sketch_of(invariant) if isinstance(invariant, ShowsThumbnail) else None
        return text_html(str(self)) + (image_html(sketch.png()) if sketch else "")
