"""The order in which a judge gives the parts of a case, such as `rows cols / grid / order`."""

import re
from typing import NamedTuple, TypeAlias

from graphs.formats.settings import SIZES
from graphs.model.wording import quoted

Lines: TypeAlias = tuple[tuple[str, ...], ...]


class CaseLayout(NamedTuple):
    counted: bool
    """Whether the input begins with its number of cases."""
    before: Lines
    """The names on each line above the grid, the sizes among them."""
    after: Lines

    @classmethod
    def parse(cls, text: str) -> "CaseLayout":
        lines = [tuple(line.split()) for line in re.split("[/\n]", text) if line.strip()]
        counted = lines[:1] == [("count",)]
        if lines.count(("grid",)) == 1:
            grid = lines.index(("grid",))
            layout = cls(counted, tuple(lines[counted:grid]), tuple(lines[grid + 1 :]))
            sizes = sorted(name for line in layout.before for name in line if name in SIZES)
            if sizes in (["cols", "rows"], ["size"]):
                return layout
        raise ValueError(
            "a layout has `rows` and `cols` (or `size`, for a square), and then `grid` on a line "
            f"of its own, as in 'count / rows cols / grid'; not {quoted(text)}"
        )

    @property
    def settings(self) -> list[str]:
        return [name for line in self.before + self.after for name in line if name not in SIZES]

    @property
    def width_first(self) -> bool:
        return next(name for line in self.before for name in line if name in SIZES) == "cols"

    @property
    def unsized(self) -> Lines:
        """The lines above the grid, in a case that is typed with no size."""
        lines = (tuple(name for name in line if name not in SIZES) for line in self.before)
        return tuple(filter(None, lines))
