"""The file in which the editor keeps a level, and which it writes only if nothing is lost."""

from graphs.bases.grid import GridPuzzle
from graphs.common.aliases import PathLike
from graphs.common.errors import doubts_as_errors
from graphs.formats.files import at_home, read_text
from graphs.model.settings import settings_of, with_board


class LevelFile:
    """A file, and the ``level`` that it holds. One that is missing or blank is given ``puzzle``."""

    def __init__(self, path: PathLike, puzzle: GridPuzzle) -> None:
        self._path = at_home(path).absolute()  # since a later cell may change the working folder
        self.name = self._path.name
        self._surplus, self.is_as_opened = "", False
        if self._path.exists() and (text := read_text(path).removeprefix("\ufeff")).strip():
            self._known, self.is_as_opened = self._path.read_bytes(), True
            self.level, *others = type(puzzle).read(path)
            if others:
                self._surplus = f"{len(others) + 1:,} levels, and only the first is edited"
            elif not _holds_only(text, self.level):
                self._surplus = "more than the board, such as a title, which would be lost"
        else:
            self._write(puzzle)

    def keep(self, puzzle: GridPuzzle) -> str:
        """Write a board, and return why that was not done, or an empty string if it was."""
        try:
            if obstacle := self._obstacle(puzzle):
                return f"{self.name} is left as it is: {obstacle}."
            if puzzle is not self.level or not self._path.exists():
                self._write(puzzle)
        except Exception as error:  # a user's own `write` may fail in any way
            return f"{self.name} could not be written: {error}."
        return ""

    def news(self) -> str:
        """Say what has become of the file, if it no longer holds what was last read or written."""
        try:
            if self._path.read_bytes() == self._known:
                return ""
        except FileNotFoundError:
            return f"{self.name} is gone. The next change writes it again."
        except OSError as error:
            return f"{self.name} cannot be read: {error.strerror}."
        return f"{self.name} was changed from outside this editor. Run the cell again to open it."

    def _obstacle(self, puzzle: GridPuzzle) -> str:
        if self._surplus:
            return f"it holds {self._surplus}"
        # By name, since running a cell again makes another class.
        if (kind := type(self.level).__name__) != type(puzzle).__name__:
            return f"it holds a {kind}"
        if self._path.exists() and self._path.read_bytes() != self._known:
            return "it was changed from outside this editor. Run the cell again to open it"
        return ""

    def _write(self, puzzle: GridPuzzle) -> None:
        type(puzzle).write([puzzle], self._path)
        self.level, self._known = puzzle, self._path.read_bytes()
        self.is_as_opened = False


def _holds_only(text: str, level: GridPuzzle) -> bool:
    """Say whether each line is one that ``write`` saves, or the same in another spelling."""
    written = set(map(_squeezed, level.to_text([level]).splitlines()))
    lines = [line for line in text.splitlines() if line.strip()]
    known = {*map(_squeezed, lines), *map(_squeezed, level.rows)}
    own_lines = level.to_text([level]).splitlines()
    missing = [line.lower().split() for line in own_lines if _squeezed(line) not in known]
    lines = [line for line in lines if not _is_respelled(line, missing, level)]
    if written.issuperset(map(_squeezed, lines)):
        return True
    around_rows = written - set(map(_squeezed, level.rows))
    try:
        with doubts_as_errors():
            board = with_board(level, [row for row in lines if _squeezed(row) not in around_rows])
    except Exception:  # a user's own constructor may fail in any way
        return False
    return board.rows == level.rows


def _is_respelled(line: str, missing: list[list[str]], level: GridPuzzle) -> bool:
    """Say whether a line is a setting, or one with short words for those that ``write`` saves."""
    if "=" in line and line.partition("=")[0].strip() in settings_of(level):
        return True
    words = line.lower().split()
    return any(
        len(full) == len(words)
        and all(a == b or (a.isalpha() and b.startswith(a)) for a, b in zip(words, full))
        for full in missing
    )


def _squeezed(line: str) -> str:
    return "".join(line.split())
