"""An input on which a solver fails."""

from dataclasses import dataclass, field
from typing import Any

from analysis.levels.failures import Kind
from graphs.bases.text import has_own_answer, judges_answer
from graphs.display.notebook import png_url, with_fallback
from graphs.display.thumbnails import thumbnail
from graphs.model.protocols import name_of
from graphs.model.wording import as_markup
from graphs.search.solution import Solution


@dataclass(frozen=True)
class Counterexample:
    """An input on which a solver fails.

    Attributes
    ----------
    puzzle, expected, got
        The board, its true length, and the solver's. None is "no solution", or no answer at all.
    kind, detail
        ``"wrong answer"``, ``"crash"``, ``"time-out"`` or ``"malformed output"``, and the evidence.
    solution
        The true route, if there is one.
    cases
        The whole input. It is more than ``puzzle`` if the solver fails only on several cases.
    proven_smallest
        True if every board with fewer cells passes, and False if this one only resists shrinking.
    intermittent
        True if the solver has also passed this very input.
    """

    puzzle: Any
    expected: int | None
    got: int | None
    kind: Kind
    detail: str
    solution: Solution | None = field(repr=False)
    cases: tuple[Any, ...] = field(repr=False)
    proven_smallest: bool = False
    intermittent: bool = False

    def __str__(self) -> str:
        kind = type(self.puzzle)
        text = (
            kind.to_text(self.cases)
            if hasattr(kind, "to_text")
            else "\n".join(map(str, self.cases))
        )
        return "\n".join(
            [f"{self.kind.capitalize()} on this input:", text.rstrip(), *self._findings()]
        )

    def _findings(self) -> list[str]:
        expected, got = ("no solution" if n is None else n for n in (self.expected, self.got))
        if has_own_answer(self.puzzle):
            expected = judges_answer(self.puzzle, len(self.cases), self.solution)
        lines = [f"Expected: {expected}", f"Got: {self.detail or got}"]
        if self.solution:
            lines.append(f"A shortest route: {self.solution}")
        if self.intermittent:
            lines.append(
                "This is intermittent: the solver has also passed this input. Is some memory read "
                "before it is set?"
            )
        elif len(self.cases) > 1:
            lines.append("Each case passes alone: is something not reset between cases?")
        elif self.proven_smallest:
            lines.append("This is proven smallest: every board with fewer cells passes.")
        else:
            lines.append("This is as small as it could be made, though a smaller input may exist.")
        return lines

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str | None:
        sketch = thumbnail(self.puzzle, [self.puzzle.start], name_of(self.puzzle))
        if sketch is None:
            return None
        picture = f'<img alt="The board" width="{sketch.width}" src="{png_url(sketch.png())}">'
        report = f'<pre class="tex2jax_ignore mathjax_ignore">{as_markup(str(self))}</pre>'
        return with_fallback(picture, "") + report
