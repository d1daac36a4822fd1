"""Outputs in a real JupyterLab."""

import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.browser import play, status
from tests.lab import command, notebook_of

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
    "analysis.falsify(lambda puzzle: 1, graphs.Monocycle)",
]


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
    assert page.locator(".jp-OutputArea").last.locator("img:visible").count() == 1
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
