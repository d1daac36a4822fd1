"""The editor's widget. The browser holds the strokes, and the kernel answers for each board."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from typing import Any

import anywidget
import traitlets

from analysis.explorer.editor_data import answer_for, kit_for
from analysis.explorer.page import explore
from analysis.explorer.scripts import joined_modules, stylesheet
from graphs.bases.grid import GridPuzzle
from graphs.compile.digraph import state_graph
from graphs.display.thumbnails import MAX_CELLS, thumbnail
from graphs.model.errors import TooManyStates
from graphs.model.protocols import name_of


class Editor(anywidget.AnyWidget):
    """A board to paint on. ``puzzle`` is the latest valid board, and can be set and observed."""

    _esm = joined_modules("editor.js")
    _css = stylesheet("editor.css")

    puzzle = traitlets.Any()
    _rows = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _overlay = traitlets.Unicode("none").tag(sync=True)
    _kit = traitlets.Dict().tag(sync=True)
    _answer = traitlets.Dict().tag(sync=True)

    def __init__(self, puzzle: GridPuzzle, max_states: int) -> None:
        super().__init__()
        self._max_states, self._is_following = max_states, False
        self.on_msg(self._on_message)
        self.puzzle = puzzle

    def __repr__(self) -> str:
        return f"<Editor of a {name_of(self.puzzle)}: run the cell to paint on it>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """With a picture, for where there is no kernel."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        if sketch := thumbnail(self.puzzle, [self.puzzle.start], "Run the cell to edit this board"):
            data["image/png"] = b64encode(sketch.png()).decode()
            metadata["image/png"] = {"width": sketch.width, "height": sketch.height}
        return data, metadata

    @traitlets.validate("puzzle")
    def _require_grid(self, proposal: Any) -> GridPuzzle:
        puzzle = proposal.value
        if not isinstance(puzzle, GridPuzzle):
            raise TypeError(f"the editor takes a puzzle on a grid, not {type(puzzle).__name__}")
        if prod(puzzle.shape) > MAX_CELLS:
            raise ValueError(f"the editor takes boards of up to {MAX_CELLS:,} cells")
        return puzzle

    @traitlets.observe("puzzle")
    def _on_puzzle(self, change: Any) -> None:
        if not self._is_following:
            rows = list(self.puzzle.rows)
            _, answer = answer_for(self.puzzle, rows, self._overlay, self._max_states)
            with self._following(), self.hold_sync():
                self._kit, self._rows, self._answer = kit_for(self.puzzle), rows, answer

    @traitlets.observe("_rows", "_overlay")
    def _on_stroke(self, change: Any) -> None:
        if self._is_following:
            return
        puzzle, self._answer = answer_for(self.puzzle, self._rows, self._overlay, self._max_states)
        if puzzle is not None:
            with self._following():
                self.puzzle = puzzle
            if self.puzzle is not puzzle and self.puzzle != puzzle:  # an observer has set another
                self._on_puzzle(None)

    def _on_message(self, _: object, message: object, buffers: object) -> None:
        try:
            self.send({"page": explore(state_graph(self.puzzle, max_states=self._max_states)).html})
        except (ValueError, TooManyStates) as error:
            self.send({"error": str(error)})

    @contextmanager
    def _following(self) -> Iterator[None]:
        """While one side is brought into line with the other, its own observer must keep still."""
        self._is_following = True
        try:
            yield
        finally:
            self._is_following = False
