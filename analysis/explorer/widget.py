"""The editor's widget. The board is its state, and the answer follows when there is time."""

import asyncio
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import prod
from typing import Any
from uuid import uuid4

import anywidget
import traitlets
from IPython.display import display, update_display

from analysis.explorer.data import Json
from analysis.explorer.editor_answers import answer_for
from analysis.explorer.editor_board import Painting, error_text
from analysis.explorer.editor_kit import overlays_for
from analysis.explorer.page import explore, joined_modules, stylesheet
from graphs.bases.grid import GridPuzzle
from graphs.display.notebook import preformatted_html, unless_exported
from graphs.display.progress import Progress
from graphs.display.thumbnails import MAX_CELLS
from graphs.model.protocols import name_of
from graphs.search.building import state_graph

_PAUSE_SECONDS = 0.01
_STOPPED = "The search was stopped. The next change is answered as usual."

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

    def __init__(self, puzzle: GridPuzzle, max_states: int) -> None:
        super().__init__(_name=f"editor-{uuid4().hex}")
        self._max_states = max_states
        self._painting: Painting | None = None
        self._has_stills = False
        self._loop: asyncio.AbstractEventLoop | None = None
        with suppress(RuntimeError):  # outside a kernel
            self._loop = asyncio.get_running_loop()
        self.on_msg(self._on_message)
        self.puzzle = puzzle

    def __repr__(self) -> str:
        return f"<Editor of a {name_of(self.puzzle)}: run the cell to paint on it>"

    def _ipython_display_(self) -> None:
        """Display a picture and the text of the board, for saving, and then the widget."""
        self._has_stills = True
        self._show_stills(display)
        data, metadata = self._repr_mimebundle_() or ({}, {})
        note = {"text/plain": "To paint on this board, run the cell."}
        display(data | note, metadata=metadata, raw=True)

    def _show_stills(self, show: Callable[..., object]) -> None:
        assert self._painting
        text, (picture, metadata) = self._painting.text, self._painting.sketch().bundle()
        inner = unless_exported(_STILL_STYLE.format(name=self._name)) + preformatted_html(text)
        html = f'<div class="puzzlespace-still {self._name}">{inner}</div>'
        show(picture, metadata=metadata, raw=True, display_id=f"{self._name}-picture")
        show({"text/html": html, "text/plain": text}, raw=True, display_id=f"{self._name}-text")

    @traitlets.validate("puzzle")
    def _take_puzzle(self, proposal: Any) -> GridPuzzle:
        puzzle = proposal.value
        if not isinstance(puzzle, GridPuzzle):
            raise TypeError(f"the editor takes a puzzle on a grid, not {type(puzzle).__name__}")
        if not isinstance(puzzle.rows[0], str):
            raise ValueError("the editor paints a character a cell, and not longer numbers")
        if prod(puzzle.shape) > MAX_CELLS:
            raise ValueError(f"the editor takes boards of up to {MAX_CELLS:,} cells")
        # Here, and not in an observer, so that setting an equal board still clears a bad draft.
        if not self._painting or self._painting.error or puzzle is not self._painting.puzzle:
            self._hold(Painting.of(puzzle))
        return puzzle

    def _on_message(self, _: object, message: Json, buffers: object) -> None:
        assert self._painting
        if "board" in message:
            painting = self._painting.repainted(**message["board"])
            self._hold(painting, message["author"])
            if not painting.error:
                self.puzzle = painting.puzzle
        elif "overlay" in message:
            self._overlay = message["overlay"]
            self._later(partial(self._follow, self._held["number"]))
        else:
            self._later(partial(self._play, message["author"]))

    def _hold(self, painting: Painting, author: str | None = None) -> None:
        number = self._held["number"] + 1
        held = painting.data | {"number": number, "author": author}
        overlays = [name for name, _ in overlays_for(painting.puzzle)]
        self._painting = painting
        with self.hold_sync():
            self._held = held
            self._overlay = self._overlay if self._overlay in overlays else overlays[0]
        self._later(partial(self._follow, number))

    def _later(self, work: Callable[[], None]) -> None:
        """Leave slow work to the kernel's main loop, so that no stroke has to wait for it.

        Messages may come in on another thread, which an interrupt would not reach.
        """
        if self._loop and self._loop.is_running():
            self._loop.call_soon_threadsafe(self._loop.call_later, _PAUSE_SECONDS, work)
        else:
            work()

    def _follow(self, number: int) -> None:
        """Bring the stills and the answer up to a board, unless a newer one has come."""
        painting, question = self._painting, [number, self._overlay]
        if not painting or number != self._held["number"] or question == self._answer.get("for"):
            return
        if self._has_stills:
            self._show_stills(update_display)
        if not painting.error:
            answer, trouble = _attempt(partial(self._answer_for, painting, self._overlay))
            self._answer = (answer or {"headline": trouble}) | {"for": question}

    def _answer_for(self, painting: Painting, overlay: str) -> Json:
        flaw = painting.flaw.capitalize()
        if flaw and not painting.is_kept_whole:  # the answer would be for another board
            return {"headline": f"{flaw}."}
        answer = answer_for(painting.puzzle, overlay, self._max_states)
        return answer | {"headline": f"{flaw}. {answer['headline']}"} if flaw else answer

    def _play(self, author: str) -> None:
        def page() -> Json:
            return {"page": explore(state_graph(self.puzzle, max_states=self._max_states)).html}

        number = self._held["number"]
        reply, trouble = _attempt(page)
        self.send((reply or {"error": trouble}) | {"author": author, "number": number})


def _attempt(work: Callable[[], Json]) -> tuple[Json | None, str]:
    """Return a result, or else why there is none, since a widget shows no traceback."""
    try:
        with _interruptible(), Progress("boards"):  # which silences the bars inside it
            return work(), ""
    except KeyboardInterrupt:
        return None, _STOPPED
    except Exception as error:
        return None, error_text(error)


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let an interrupt through, which a kernel ignores while it runs no cell."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
