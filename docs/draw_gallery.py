"""Redraw the pictures of the manual. Run it with `make gallery`."""

import doctest
import re
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
from PIL import Image

import analysis
import graphs
from analysis import plot
from tests import boards
from tests.browser import CHROMIUM, chromium
from tests.lab import command, jupyter_lab, notebook_of

DOCS = Path(__file__).resolve().parent
DPI = 180
SCREENSHOTS = ("explorer.png", "editor.png")
EXAMPLE = re.compile(r"```(python|pycon)\n(.*?)```\s*(?:!\[[^]]*\]\(([^)]*)\))?", re.DOTALL)


def save(path: Path) -> None:
    """Save the current figure at twice the size that a page shows, in a palette of 256."""
    plt.savefig(path, dpi=DPI)
    plt.close("all")
    picture = Image.open(path).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, dither=0)
    picture.save(path, optimize=True)


def draw(page: Path) -> None:
    """Make each picture by the code above it, so that a page cannot drift from its pictures."""
    examples, names = EXAMPLE.findall(page.read_text(encoding="utf-8")), {}
    if all(not image or image.endswith(SCREENSHOTS) for *_, image in examples):
        return
    for language, code, image in examples:
        exec(code if language == "python" else doctest.script_from_examples(code), names)
        if image.endswith(".gif"):
            names["animation"].save(page.parent / image)
        elif image:
            save(page.parent / image)


def take_screenshots() -> None:
    with TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as lab, chromium() as browser:
        tab = browser.new_page(
            viewport={"width": 900, "height": 745}, reduced_motion="reduce", device_scale_factor=2
        )
        tab.set_content(analysis.explore(graphs.state_graph(graphs.Monocycle.examples()[1])).html)
        tab.wait_for_selector("#moves button")
        tab.fill("#scrub", "31")
        tab.click("h1")
        tab.screenshot(path=DOCS / "images/explorer.png")

        cell = "import analysis, graphs\n"
        cell += "analysis.edit(graphs.Sokoban.examples()[0], path='level.txt')"
        tab = lab.open(browser, "edit.ipynb", notebook_of(cell), device_scale_factor=2)
        command(tab, "notebook:run-cell")
        tab.wait_for_selector(".headline:has-text('Solved')")
        tab.locator(".puzzlespace-editor").screenshot(path=DOCS / "images/editor.png")


plt.switch_backend("agg")
plot.outline(boards.klotski_graph())
save(DOCS / "images/klotski-outline.png")
with TemporaryDirectory() as scratch, chdir(scratch):  # some examples save files
    for path in sorted(DOCS.rglob("*.md")):
        with plt.rc_context():
            draw(path)
if CHROMIUM:
    take_screenshots()
