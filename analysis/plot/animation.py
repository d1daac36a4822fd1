"""The solution played on the board, as a GIF."""

from base64 import b64encode
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from analysis.plot.boards import BoardView
from analysis.plot.canvas import Legend, board_inches
from analysis.questions.alterations import require_board
from analysis.questions.survey import Survey, outcome
from graphs.display.theme import ROUTE
from graphs.formats.files import name_in_errors, replacing
from graphs.model.aliases import PathLike
from graphs.model.graph import Graph
from graphs.model.places import cell_of, is_located, pieces_of
from graphs.model.protocols import name_of

MAX_FRAMES = 2_000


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
        return f'<img alt="The solution, played on the board" src="{source}">'


def animate(G: Graph, *, fps: float = 4) -> Animation:
    """Play a shortest solution on the board, a frame a move, up to 2,000 moves.

    Parameters
    ----------
    G
        A state graph.
    fps
        Frames a second, from 0.1 to 50.

    Returns
    -------
    Animation
        A GIF, which plays in a notebook and can be saved.
    """
    survey = Survey(G)
    puzzle, found = survey.puzzle, survey.solution
    look, states = require_board(survey), found.states if found else [survey.start]
    if len(states) > MAX_FRAMES + 1:
        raise ValueError(f"an animation has at most {MAX_FRAMES:,} moves, not {len(states) - 1:,}")
    if not 0.1 <= fps <= 50:
        raise ValueError(f"fps is from 0.1 to 50, not {fps}")
    width, height = board_inches(look.shape, 5)
    fig = Figure((max(width + 0.6, 5), height + 1.7), dpi=90, layout="compressed")
    canvas, ax, legend = FigureCanvasAgg(fig), fig.add_subplot(), Legend()
    view = BoardView(ax, look, legend)
    route = [view.at(cell_of(puzzle, state)) for state in states] if is_located(states[0]) else []
    if route:
        view.start(cell_of(puzzle, states[0]))
        legend.mark("way so far", color=ROUTE, alpha=0.6)
    view.goals(look.goals)
    view.tiles()
    view.frame()
    for state in states:
        view.explain(pieces_of(puzzle, state))
    legend.draw(ax)

    # The board is drawn once, and each frame only adds what moves.
    title = ax.set_title("two\nlines", fontsize=11, parse_math=False, alpha=0)
    canvas.draw()
    backdrop, fixed = canvas.copy_from_bbox(fig.bbox), set(ax.get_children())
    frames = []
    for time, state in enumerate(states):
        canvas.restore_region(backdrop)
        caption = outcome(survey) if found is None else f"move {time} of {found.length}"
        caption += f": {found.moves[time - 1]}" if found and time else ""
        title.set(text=f"{name_of(puzzle)}\n{caption}", alpha=1)
        ax.plot(*np.reshape(route[: time + 1], (-1, 2)).T, color=ROUTE, alpha=0.6, zorder=3)
        view.pieces(pieces_of(puzzle, state))
        moving = [artist for artist in ax.get_children() if artist not in fixed]
        for artist in sorted(moving, key=lambda artist: artist.zorder):
            ax.draw_artist(artist)
            artist.remove()
        ax.draw_artist(title)
        image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        frames.append(image.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))

    gif, durations = BytesIO(), [1000 / fps] * (len(frames) - 1) + [2000]
    frames[0].save(gif, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return Animation(gif.getvalue())
