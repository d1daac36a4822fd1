"""How an object with a thumbnail shows itself in a notebook."""

from base64 import b64encode
from typing import Any

from graphs.display.sketch import Sketch


class ShowsThumbnail:
    """A PNG goes with the SVG, which an untrusted notebook will not show."""

    def _thumbnail(self) -> Sketch | None:
        raise NotImplementedError

    def _summary(self) -> str:
        """One line, for when the repr is too long to read."""
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        sketch = self._thumbnail()
        return sketch.svg() if sketch else None

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        text = {"text/plain": self._summary()}
        sketch = self._thumbnail()
        if sketch is None:
            return text, {}
        pictures = {"image/svg+xml": sketch.svg(), "image/png": b64encode(sketch.png()).decode()}
        return text | pictures, {"image/png": {"width": sketch.width, "height": sketch.height}}

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._summary())
