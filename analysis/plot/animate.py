"""A solution or a search, played as a GIF."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from PIL import Image
from PIL.GifImagePlugin import getdata, getheader

from analysis.plot.common.figures import LaidOutFigure, Style, board_inches, paint
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Legend
from analysis.plot.common.typography import literal, size_of, type_scale
from analysis.plot.on_board.view import BoardView
from analysis.plot.search import FRONTIER, Scene, method_name, tally
from analysis.plot.solution import Play, SolutionView
from graphs.common.aliases import PathLike
from graphs.common.containers import Array
from graphs.common.wording import printable
from graphs.display.motion import steps_of
from graphs.display.naming import name_of_move, own_name
from graphs.display.notebook import with_fallback
from graphs.display.portraits import pictured
from graphs.display.shapes import Point
from graphs.display.theme import LIVE, ROUTE
from graphs.formats.files import name_in_errors, replacing
from graphs.model.look import FLOOR
from graphs.model.places import caption_of, cell_of, is_one_piece, look_in, pieces_of
from graphs.model.states import short_label
from graphs.search.trace import Trace

MAX_FRAMES = 2_000
_SEARCH_FRAMES = 60
_CLEAR = 127
"""The number of colors in a frame, and so the index of the one that lets the last frame show."""
_LAST_FRAME_MILLISECONDS = 2_000


@dataclass(frozen=True)
class Animation:
    """A GIF, which plays by itself in a notebook.

    Attributes
    ----------
    gif
        The bytes of the file.
    """

    gif: bytes = field(repr=False)

    def save(self, path: PathLike) -> None:
        """Write it to a file.

        Parameters
        ----------
        path
            A name that ends in ``.gif``.
        """
        if Path(path).suffix.lower() != ".gif":
            raise ValueError(f"an animation is saved as .gif, not as {name_in_errors(path)!r}")
        with replacing(path) as draft:
            draft.write_bytes(self.gif)

    def _repr_html_(self) -> str:
        source = f"data:image/gif;base64,{b64encode(self.gif).decode()}"
        note = "An animation was here. To keep it in an export, untick “Sanitize HTML output”."
        return with_fallback(f'<img alt="An animation" src="{source}">', note)


def animate(
    G: Play | Trace, *, fps: float = 4, title: str | None = None, legend: bool = True
) -> Animation:
    """Play a solution on the board, or a search as it grows.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``, for a shortest solution, or a ``Solution``: a
        frame a move, up to 2,000. Or a ``Trace``, in up to 60 frames.
    fps
        Frames a second, from 0.1 to 50. A GIF keeps its time in hundredths of a second.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.

    Returns
    -------
    Animation
        A GIF, which plays in a notebook and can be saved.

    Examples
    --------
    >>> ride = graphs.Monocycle.examples()[1]
    >>> plot.animate(ride).save("ride.gif")
    """
    if not 0.1 <= fps <= 50:
        raise ValueError(f"fps is from 0.1 to 50, not {fps}")
    if isinstance(G, Trace):
        frames = _search_frames(G, title, Legend(legend))
    else:
        frames = _play_frames(SolutionView.of(G), title, Legend(legend))
    return Animation(b"".join(_as_gif(frames, 10 * round(100 / fps))))


def _as_gif(frames: Iterable[Array], milliseconds: int) -> Iterator[bytes]:
    """Encode what changes in each frame as it comes. ``Image.save`` would hold them all."""
    before = None
    for frame, following in pairwise(chain(frames, [None])):
        assert frame is not None
        pixels = frame.view(np.uint32)[:, :, 0]
        is_same = np.zeros(pixels.shape, bool) if before is None else pixels == before
        rows, cols = (np.flatnonzero(~is_same.all(axis=axis)).tolist() or [0] for axis in (1, 0))
        box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        patch = Image.fromarray(frame[box]).convert("RGB")
        patch = patch.quantize(_CLEAR, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        patch.putpalette(bytes(patch.getpalette() or []).ljust(3 * (_CLEAR + 1), b"\0"))
        patch.paste(_CLEAR, mask=Image.fromarray(is_same[box]))
        if before is None:
            yield from getheader(patch, info={"loop": 0})[0]
        yield from getdata(
            patch,
            offset=(cols[0], rows[0]),
            duration=_LAST_FRAME_MILLISECONDS if following is None else milliseconds,
            transparency=_CLEAR,
            include_color_table=True,
        )
        before = pixels
    yield b";"  # the end of a GIF


class _Backdrop:
    """A backdrop that is drawn once, to which each frame adds only what moves."""

    def __init__(self, shape: tuple[int, int]) -> None:
        width, height = board_inches(shape, 5)
        inches = max(1, type_scale()) * np.array([max(width + 0.6, 5), height + 1.7])
        self._fig = LaidOutFigure(tuple(inches), dpi=90, layout="compressed")
        self._canvas, self.ax = FigureCanvasAgg(self._fig), self._fig.add_subplot()

    def fix(self, legend: Legend, name: str) -> None:
        finish(self.ax, legend, name or " ")
        self.ax.set_title(self.ax.get_title(), pad=2 * size_of("title"), **literal("title"))
        self._caption = self.ax.annotate(
            "",
            (0.5, 1),
            (0, 6),
            "axes fraction",
            "offset points",
            ha="center",
            **literal("title"),
        )
        self._canvas.draw()
        self._pixels = self._canvas.copy_from_bbox(self._fig.bbox)
        self._fixed = set(self.ax.get_children())

    def frame(self, caption: str) -> Array:
        """Draw what was added to the Axes since ``fix``, and take it off again."""
        self._canvas.restore_region(self._pixels)
        moving = [artist for artist in self.ax.get_children() if artist not in self._fixed]
        for artist in sorted(moving, key=lambda artist: artist.zorder):
            self.ax.draw_artist(artist)
            artist.remove()
        self._caption.set_text(printable(caption))
        self.ax.draw_artist(self._caption)
        return np.array(self._canvas.buffer_rgba())


def _play_frames(subject: SolutionView, title: str | None, legend: Legend) -> Iterator[Array]:
    states = subject.play.states
    puzzle, look = pictured(subject.puzzle, subject.look, states)
    if len(states) > MAX_FRAMES + 1:
        raise ValueError(f"an animation has at most {MAX_FRAMES:,} moves, not {len(states) - 1:,}")
    looks = [look_in(puzzle, look, [state]) for state in states]
    # One legend for all the frames, or the board would shift about.
    spare = BoardView(_Backdrop(look.shape).ax, look, legend)
    for state, board in zip(states, looks):
        spare.explain(pieces_of(puzzle, state))
        if board is look:
            continue
        for char in sorted(set("".join(board.rows))):
            if to_rgb(paint(board.tiles[char].color)) != to_rgb(FLOOR.color):
                legend.color(*board.tiles[char][:3])
    steps, last = steps_of(puzzle, look, states, subject.play.moves)
    arrangements = [*(step.pieces for step in steps), last]
    is_route, route = is_one_piece(puzzle, states[0]), list[Point]()
    for time, (pieces, board) in enumerate(zip(arrangements, looks)):
        if not time or board.rows != looks[time - 1].rows:
            backdrop = _Backdrop(look.shape)
            view = BoardView(backdrop.ax, board, legend)
            if is_route:
                view.start(cell_of(puzzle, states[0]))
                legend.mark("way so far", color=ROUTE, alpha=0.6)
            view.goals(look.goals)
            view.tiles()
            view.frame()
            backdrop.fix(legend, own_name(subject.puzzle) if title is None else title)
        if is_route and time and 0 in steps[time - 1].hops:
            route += map(view.at, steps[time - 1].hops[0].points)
        backdrop.ax.plot(*np.reshape(route, (-1, 2)).T, color=ROUTE, alpha=0.6, zorder=3)
        view.pieces(pieces)
        caption = f"move {time} of {len(states) - 1}" if len(states) > 1 else subject.outcome
        if time and (name := name_of_move(subject.play.moves[time - 1], states[time], 30)):
            caption += f": {name}"
        if rest := caption_of(puzzle, states[time]):
            caption += f" ({short_label(rest, 36)})"
        yield backdrop.frame(caption)


def _search_frames(trace: Trace, title: str | None, legend: Legend) -> Iterator[Array]:
    scene, total = Scene([trace]), len(trace.expanded)
    backdrop, expanded = _Backdrop(scene.shape), scene.at(trace.expanded)
    size = scene.draw(backdrop.ax, legend)
    done: Style = FRONTIER | {"mfc": LIVE}
    legend.mark("expanded", **done)
    legend.mark("frontier", **FRONTIER)
    if trace.solution:
        legend.mark("the route found", color=ROUTE, lw=2)
    backdrop.fix(legend, own_name(scene.puzzle) if title is None else title)
    for step in np.unique(np.linspace(0, total, _SEARCH_FRAMES).round().astype(int)).tolist():
        waiting = trace.frontier(step)
        backdrop.ax.plot(*expanded[:step].T, ms=size, zorder=3, **done)
        backdrop.ax.plot(*scene.at(waiting).T, ms=size, zorder=4, **FRONTIER)
        counts = f"{method_name(trace)}: {step:,} expanded, {len(waiting):,} in the frontier"
        if step == total:
            scene.draw_route(backdrop.ax, trace, legend)
        yield backdrop.frame(tally(trace) if step == total else counts)
