"""The editor's widget. The board is its state, and the answer follows when there is time."""

from collections.abc import Callable
from math import prod
from threading import Lock
from typing import Any, cast
from uuid import uuid4

import anywidget
import traitlets
from IPython.display import display, update_display

from analysis.editor.answers import answer_for
from analysis.editor.background import Background
from analysis.editor.kit import overlays_for
from analysis.editor.level_file import LevelFile
from analysis.editor.painting import Painting, error_text
from analysis.explorer.data import Json
from analysis.explorer.page import explore, joined_modules, stylesheet
from graphs.bases.grid import GridPuzzle
from graphs.common.aliases import PathLike
from graphs.compile.state_graph import state_graph
from graphs.display.notebook import preformatted_html, unless_exported
from graphs.display.thumbnails import MAX_CELLS
from graphs.model.protocols import name_of

_MOST_REPLACED = 50
_STALE = (
    "<p><small>This is a saved picture, and the board may have changed since. "
    "Run the cell to paint on it.</small></p>"
)
_HOW_TO_GO_ON = (
    "To go on painting, run the cell. If another board shows, use History, or paste this."
)

# The stills show wherever the widget does not, and then hide JupyterLab's error in its place.
_STILL_STYLE = """<style>
body:has(.puzzlespace-editor.{name}) :is(
  .puzzlespace-still.{name},
  .jp-OutputArea-child:has(.puzzlespace-still.{name}, + * .puzzlespace-still.{name})
),
.jp-OutputArea-child:has(.puzzlespace-still) + :not(:has(.puzzlespace-editor)) {{ display: none; }}
</style>"""


class Editor(anywidget.AnyWidget):
    """A board to paint on. ``puzzle`` is the latest valid board, and can be set and observed."""

    _esm = joined_modules("editor.js")
    _css = stylesheet("editor.css")

    puzzle = traitlets.Any()
    _name = traitlets.Unicode().tag(sync=True)
    _held: Any = traitlets.Dict({"number": 0}).tag(sync=True)
    _overlay = traitlets.Unicode().tag(sync=True)
    _answer = traitlets.Dict().tag(sync=True)
    _notice = traitlets.Unicode().tag(sync=True)
    _replaced: Any = traitlets.List().tag(sync=True)
    _has_stills = traitlets.Bool().tag(sync=True)

    def __init__(self, puzzle: GridPuzzle, path: PathLike | None, max_states: int) -> None:
        super().__init__(_name=f"editor-{uuid4().hex}")
        self._max_states = max_states
        self._painting: Painting | None = None
        self._stills_lock = Lock()
        self._stills_of: Painting | None = None
        self._searches, self._pages = Background(), Background()
        self.on_msg(self._on_message)
        self._file = None if path is None else LevelFile(path, _paintable(puzzle))
        self.puzzle = self._file.level if self._file else puzzle
        if self._file and self._file.is_as_opened:  # the first stroke will replace it there
            self._shelve()

    def __repr__(self) -> str:
        return f"<Editor of a {name_of(self.puzzle)}: run the cell to paint on it>"

    def _ipython_display_(self) -> None:
        """Display a picture and the text of the board, for saving, and then the widget."""
        self._has_stills = True
        self._show_stills(display)
        data, metadata = self._repr_mimebundle_() or ({}, {})
        note = {"text/plain": _HOW_TO_GO_ON}
        display(data | note, metadata=metadata, raw=True)

    def _show_stills(self, show: Callable[..., object]) -> None:
        assert self._painting
        self._stills_of = painting = self._painting
        text, (picture, metadata) = painting.text, painting.sketch().bundle()
        inner = (
            unless_exported(_STILL_STYLE.format(name=self._name)) + preformatted_html(text) + _STALE
        )
        html = f'<div class="puzzlespace-still {self._name}">{inner}</div>'
        show(picture, metadata=metadata, raw=True, display_id=f"{self._name}-picture")
        show({"text/html": html, "text/plain": text}, raw=True, display_id=f"{self._name}-text")

    @traitlets.validate("puzzle")
    def _take_puzzle(self, proposal: Any) -> GridPuzzle:
        puzzle = _paintable(proposal.value)
        # Here, and not in an observer, so that setting an equal board still clears a bad draft.
        if not self._painting or self._painting.error or puzzle is not self._painting.puzzle:
            self._shelve()
            self._hold(Painting.of(puzzle))
        return puzzle

    def _shelve(self) -> None:
        """Have the views put the present board in History, now or when one is next open."""
        if self._painting:
            data = self._painting.data
            entry = {"kind": data["kit"]["name"], "board": data["board"]}
            latest = self._replaced[1 - _MOST_REPLACED :]
            self._replaced = [*latest, entry | {"number": self._held["number"]}]

    def _on_message(self, _: object, message: Json, buffers: object) -> None:
        assert self._painting
        if "board" in message:
            painting = self._painting.repainted(**message["board"])
            if "text" in message:
                painting = painting.retyped(message["text"], self._painting)
            self._paint(painting, message)
        elif "look" in message:
            news = self._file.news() if self._file else ""
            self.send(
                {"fileNews": news, "author": message["author"], "number": self._held["number"]}
            )
        elif "overlay" in message:
            self._overlay = message["overlay"]
            self._follow()
        else:
            self._play(message["author"])

    def _paint(self, painting: Painting, message: Json) -> None:
        self._hold(painting, message["author"], message["serial"])
        if not painting.error:
            try:
                self.puzzle = painting.puzzle
            except Exception as error:  # a widget would hide its traceback
                self._notice = f"A function that observes the puzzle raised {error_text(error)}"

    def _hold(self, painting: Painting, author: str | None = None, serial: int = 0) -> None:
        """Take a board: from code, or as the change of this ``serial`` number in a view."""
        marks = {"number": self._held["number"] + 1, "author": author, "serial": serial}
        marks |= self._filed(painting)
        overlays = [name for name, _ in overlays_for(painting.puzzle)]
        self._painting = painting
        with self.hold_sync():
            self._held, self._notice = painting.data | marks, ""
            self._overlay = self._overlay if self._overlay in overlays else overlays[0]
        self._pages.cancel()
        self._follow()

    def _filed(self, painting: Painting) -> Json:
        """Write a valid board to the level's file, and tell the views how that went."""
        if self._file is None:
            return {}
        name = self._file.name
        if painting.error:
            return {"file": name, "unsaved": f"This board is not valid, so it is not in {name}."}
        unsaved = self._file.keep(painting.puzzle)
        return {"file": name, "unsaved": unsaved, "isOpened": self._file.is_as_opened}

    def _follow(self) -> None:
        """Bring the stills and then the answer up to the board."""
        painting, overlay = cast(Painting, self._painting), self._overlay
        question = [self._held["number"], overlay]

        def work() -> Json:
            with self._stills_lock:
                if self._has_stills and self._stills_of is not self._painting:
                    self._show_stills(update_display)
            return {} if painting.error else self._answer_for(painting, overlay)

        def deliver(answer: Json) -> None:
            self._answer = {"headline": answer.get("trouble"), **answer, "for": question}

        self._searches.start(work, deliver)

    def _answer_for(self, painting: Painting, overlay: str) -> Json:
        flaw = painting.flaw.capitalize()
        if flaw and not painting.is_kept_whole:  # the answer would be for another board
            return {"headline": f"{flaw}."}
        answer = answer_for(painting.puzzle, overlay, self._max_states)
        return answer | {"headline": f"{flaw}. {answer['headline']}"} if flaw else answer

    def _play(self, author: str) -> None:
        puzzle, marks = self.puzzle, {"author": author, "number": self._held["number"]}
        self._pages.start(
            lambda: {"page": explore(state_graph(puzzle, max_states=self._max_states)).html},
            lambda reply: self.send(reply | marks),
        )


def _paintable(puzzle: object) -> GridPuzzle:
    if not isinstance(puzzle, GridPuzzle):
        raise TypeError(f"the editor takes a puzzle on a grid, not {type(puzzle).__name__}")
    if not isinstance(puzzle.rows[0], str):
        raise ValueError("the editor paints a character a cell, and not longer numbers")
    if prod(puzzle.shape) > MAX_CELLS:
        raise ValueError(f"the editor takes boards of up to {MAX_CELLS:,} cells")
    return puzzle
