"""A board's colored cells: an image on a screen, which is quick, and shapes in a PDF or an SVG."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.collections import PolyCollection
from matplotlib.image import AxesImage

from graphs.common.containers import Array

MOST_VECTOR_CELLS = 10_000


class _Cells(AxesImage):
    def can_composite(self) -> bool:
        return False

    def draw(self, renderer: RendererBase, *args: Any, **options: Any) -> None:
        is_vector = isinstance(renderer, MixedModeRenderer) and not self.get_rasterized()
        if not is_vector or np.prod(self.get_size()) > MOST_VECTOR_CELLS:
            super().draw(renderer, *args, **options)
        elif self.get_visible():
            self._as_shapes().draw(renderer)

    def _as_shapes(self) -> PolyCollection:
        """Make a rectangle of each run of like cells in a row."""
        colors = np.asarray(self.to_rgba(np.ma.asarray(self.get_array())))
        left, _, _, top = self.get_extent()
        corners, faces = [], []
        for y, row in enumerate(colors):
            changes = (1 + np.flatnonzero((row[1:] != row[:-1]).any(axis=1))).tolist()
            for begin, end in zip([0, *changes], [*changes, len(row)]):
                if row[begin, 3]:
                    corners.append([(begin, y), (end, y), (end, y + 1), (begin, y + 1)])
                    faces.append(row[begin])
        outlines = list(np.reshape(corners, (-1, 4, 2)) + np.array([left, top]))
        # A hairline of its own color closes the seams that viewers show between shapes.
        shapes = PolyCollection(outlines, fc=faces, ec=faces, lw=0.1, alpha=self.get_alpha())
        shapes.set(figure=self.figure, transform=self.get_transform(), clip_box=self.get_clip_box())
        return shapes


def add_cells(
    ax: Axes, colors: Array, extent: tuple[float, float, float, float], **style: Any
) -> None:
    cells = _Cells(ax, origin="upper", interpolation="nearest", extent=extent, **style)
    cells.set_data(colors)
    cells.set_clip_path(ax.patch)
    ax.add_image(cells)
