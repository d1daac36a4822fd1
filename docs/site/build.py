"""Build the site in build/site, with warnings as errors. Run it with `make docs`."""

import doctest
import inspect
import shutil
import sys
from contextlib import chdir
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import nbformat
from sphinx.cmd.build import build_main

import analysis
import graphs
from analysis import plot
from docs.site.conf import USES_PANDAS

ROOT = Path(__file__).parents[2]
SOURCE, SITE = ROOT / "build/site-source", ROOT / "build/site"


def gather_pages() -> None:
    """Copy the pages into the one folder that Sphinx reads, and mend the links between them."""
    shutil.copytree(ROOT / "docs", SOURCE, ignore=shutil.ignore_patterns("site", "*.py"))
    shutil.copy(ROOT / "CHANGELOG.md", SOURCE)
    for page in SOURCE.rglob("*.md"):
        text = page.read_text(encoding="utf-8")
        text = text.replace("../notebooks/", "notebooks/").replace("](docs/", "](")
        page.write_text(text, encoding="utf-8")


def gather_notebooks() -> None:
    """Make a page of each notebook, with a link to the notebook itself."""
    for folder in ("notebooks", "downloads"):
        (SOURCE / folder).mkdir()
    for path in (ROOT / "notebooks").glob("*.ipynb"):
        shutil.copy(path, SOURCE / "downloads")
        notebook = nbformat.read(path, 4)
        link = f"{{download}}`Download this notebook <../downloads/{path.name}>` to run it."
        if any(USES_PANDAS.search(cell.source) for cell in notebook.cells):
            link += " It needs pandas."
        notebook.cells.insert(1, nbformat.v4.new_markdown_cell(link))
        nbformat.write(notebook, SOURCE / "notebooks" / path.name)


def draw_examples() -> None:
    """Run the example of each picture, and keep what it draws for its page."""
    plt.switch_backend("agg")
    for name, picture in inspect.getmembers(plot, inspect.isfunction):
        with TemporaryDirectory() as folder, chdir(folder):
            names = {"analysis": analysis, "graphs": graphs, "plot": plot}
            exec(doctest.script_from_examples(inspect.getdoc(picture)), names)
            if plt.get_fignums():
                plt.savefig("picture.png", dpi=160)
                plt.close("all")
            (drawn,) = Path(folder).iterdir()
            shutil.copy(drawn, SOURCE / f"images/plot.{name}{drawn.suffix}")


def embed_game() -> None:
    """Put the game within the first page, where it can follow that page's theme."""
    game = analysis.explore(graphs.Monocycle.examples()[1], title="The Monocycle")
    frame = (
        f'<iframe title="The Monocycle, to play" id="game" srcdoc="{escape(game.html)}"></iframe>'
    )
    (SOURCE / "game.html").write_text(frame, encoding="utf-8")


def build() -> int:
    for folder in (SOURCE, SITE):
        shutil.rmtree(folder, ignore_errors=True)
    gather_pages()
    gather_notebooks()
    draw_examples()
    embed_game()
    options = ["--quiet", "--fail-on-warning", "--conf-dir", str(Path(__file__).parent)]
    return build_main([*options, "--doctree-dir", str(SOURCE / ".cache"), str(SOURCE), str(SITE)])


if __name__ == "__main__":
    sys.exit(build())
