"""Finding optional members whose names are misspelled, and which are therefore ignored."""

import difflib
import inspect
from collections.abc import Iterator
from typing import cast

from graphs.bases.board import BoardPuzzle
from graphs.bases.grid import GridPuzzle
from graphs.model.protocols import OPTIONAL, members_of
from graphs.model.settings import setting_defaults


def misspellings(puzzle: object) -> Iterator[tuple[str, str]]:
    """Yield each name that nothing uses, with the member that it resembles."""
    known = {name for protocol in OPTIONAL for name in members_of(protocol)}
    if isinstance(puzzle, GridPuzzle):
        known |= set(dir(BoardPuzzle if isinstance(puzzle, BoardPuzzle) else GridPuzzle))
    own = set(getattr(puzzle, "__dict__", ()))
    for kind in type(puzzle).__mro__:
        if not kind.__module__.startswith("graphs."):
            own |= set(vars(kind))
    public = sorted(name for name in own - known if not name.startswith("_"))
    used = _names_used_by(type(puzzle)) | set(setting_defaults(cast(type, type(puzzle))))
    unused = [name for name in public if name not in used]
    for name in unused:
        for meant in difflib.get_close_matches(name, known - own, n=1, cutoff=0.75):
            yield name, meant


def _names_used_by(kind: type) -> set[str]:
    """The attributes that a class's own methods mention: helpers, not misspellings."""
    members = (member for base in kind.__mro__ for member in vars(base).values())
    functions = (getattr(m, "fget", None) or getattr(m, "func", m) for m in members)
    codes = [function.__code__ for function in functions if inspect.isfunction(function)]
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
    return {name for code in codes for name in code.co_names}
