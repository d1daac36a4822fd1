"""Outputs and the editor in a real JupyterLab."""

import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

import graphs
from tests import own
from tests.browser import drag, play, status
from tests.lab import command, in_editor, jupyter_lab, notebook_of

pytestmark = pytest.mark.browser

SETUP = """import analysis, graphs
from analysis import plot
G = graphs.state_graph(graphs.Monocycle("S.T"))"""
OUTPUTS = [
    "graphs.solve(G)",
    "analysis.explore(G)",
    "analysis.stats(G)",
    "analysis.explain(G)",
    "plot.animate(G)",
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="module")
def saved():
    return NotebookClient(notebook_of(SETUP, *OUTPUTS), timeout=300).execute()


def test_an_untrusted_notebook_shows_pictures_and_a_note(lab, browser, saved):
    page = lab.open(browser, "untrusted.ipynb", saved)
    page.set_viewport_size({"width": 1200, "height": 2000})
    solution, explorer, _, _, animation = (
        page.locator(".jp-OutputArea-output").nth(k) for k in range(5)
    )
    for output in (solution, explorer, animation):
        expect(output.locator("img")).to_be_visible()
    expect(explorer.get_by_text("run the cell or trust the notebook")).to_be_visible()
    assert "Solution(" not in page.inner_text(".jp-Notebook")
    assert "was here" not in animation.inner_text()


@pytest.mark.parametrize("sanitize", ["true", "false"])
def test_an_export_shows_no_source(lab, browser, saved, sanitize):
    name = f"export-{sanitize}.ipynb"
    address = f"{lab.url}nbconvert/html/{name}?sanitize_html={sanitize}&token={lab.token}"
    html = lab.open(browser, name, saved).request.get(address, timeout=120_000).text()
    page = browser.new_page(offline=True)
    page.set_content(html)
    text = page.inner_text("body")
    assert "<" not in text and len(text) < 2000
    assert "optimal solutions" in text and "The shortest solution takes 19 moves" in text
    assert text.count("Sanitize HTML output") == (2 if sanitize == "true" else 0)
    if sanitize == "false":
        expect(page.frame_locator("iframe").locator("#status")).to_contain_text("19 still needed")


IS_PAINTED = """(id) => {
  const canvas = document.getElementById(id);
  return canvas.getContext("2d").getImageData(100, 100, 200, 200).data.some(Boolean);
}"""


def test_an_explorer_outlives_a_change_of_theme_and_lets_the_notebook_scroll(lab, browser):
    page = lab.open(browser, "theme.ipynb", notebook_of(SETUP, "analysis.explore(G)", "\n" * 80))
    command(page, "notebook:run-all-cells")
    view = page.locator(".jp-OutputArea iframe").element_handle().content_frame()
    play(view, ["right"])
    assert "run the cell" not in page.inner_text(".jp-OutputArea-output")
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    view.wait_for_selector("html.dark")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    for name in ("board", "graph"):
        view.wait_for_function(IS_PAINTED, arg=name)
    assert status(view).startswith("1 move made")
    view.hover("#graph")
    top = "frameElement.getBoundingClientRect().y"
    before = view.evaluate(top)
    page.mouse.wheel(0, 200)
    view.wait_for_function(f"() => {top} < {before} - 50")
    assert view.evaluate("explorer.graph.viewport.zoom") == 1


def open_editor(lab, browser, name, puzzle, *more):
    setup = "import analysis, graphs\nfrom tests import own"
    cells = notebook_of(f"{setup}\neditor = analysis.edit({puzzle})\neditor", *more)
    page = lab.open(browser, name, cells)
    command(page, "notebook:run-cell-and-select-next")
    expect(page.locator(".headline")).to_contain_text("Solved")
    return page


def expect_answer(page, puzzle):
    expect(page.locator("textarea.text")).to_have_value(str(puzzle))
    expect(page.locator(".headline")).to_have_text(f"Solved in {graphs.solve(puzzle).length} moves")


def test_walls_are_painted_a_marker_dragged_and_the_board_played(lab, browser):
    page = open_editor(
        lab,
        browser,
        "paint.ipynb",
        "graphs.Monocycle(['S....T', '......', '......'])",
        "editor.puzzle.rows",
    )

    def at(*cell):
        return in_editor(page, (3, 6), cell)

    page.mouse.click(*at(0, 2))
    expect_answer(page, graphs.Monocycle(["S.#..T", "......", "......"]))
    drag(page, at(0, 3), at(2, 3))
    expect(page.locator(".headline")).to_have_text("No solution")
    expect(page.locator(".explanation")).to_contain_text("wall")
    page.get_by_role("button", name="Undo").click()
    drag(page, at(0, 5), at(2, 1))
    moved = graphs.Monocycle(["S.#...", "......", ".T...."])
    expect_answer(page, moved)
    page.click("input.rows", click_count=3, position={"x": 8, "y": 8})
    page.keyboard.type("2\n")
    expect(page.locator(".headline")).to_contain_text("not valid")
    page.get_by_role("button", name="Undo").click()
    expect_answer(page, moved)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.frame_locator("iframe.game").locator("#status")).to_contain_text(
        f"{graphs.solve(moved).length} still needed"
    )
    page.locator(".jp-InputPrompt").last.click()
    command(page, "notebook:run-cell")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text(repr(moved.rows))


SLOW = """type("Slow", (own.KeysAndDoors,), {
    "landmarks": lambda self: __import__("time").sleep(0.05) or own.KeysAndDoors.landmarks(self)
})(["S.....", "......", "a..A.T"])"""
WATCH = """() => {
  const [headline, text] = [".headline", "textarea.text"].map((s) => document.querySelector(s));
  window.shown = [];
  new MutationObserver(() => shown.push([text.value, headline.textContent]))
    .observe(headline, { childList: true });
}"""


def test_fast_strokes_on_a_users_puzzle_never_show_a_stale_answer(lab, browser):
    page = open_editor(lab, browser, "fast.ipynb", SLOW, "editor.puzzle = own.Swimmer('S~T')")
    page.evaluate(WATCH)
    for place in [in_editor(page, (3, 6), cell) for cell in ((1, 0), (1, 2), (0, 3), (1, 3))]:
        page.mouse.click(*place)
    expect_answer(page, own.KeysAndDoors(["S..#..", "#.##..", "a..A.T"]))
    for text, headline in page.evaluate("shown"):
        length = graphs.solve(own.KeysAndDoors(text)).length
        assert headline in ("Working…", f"Solved in {length} moves")
    page.locator(".jp-InputPrompt").last.click()
    command(page, "notebook:run-cell")
    expect_answer(page, own.Swimmer("S~T"))
    expect(page.locator(".palette")).to_contain_text("water")
