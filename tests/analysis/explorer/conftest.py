import pytest
from playwright.sync_api import expect

import analysis
import graphs
from tests.browser import CHROMIUM, chromium
from tests.lab import jupyter_lab

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("no Chromium or Chrome on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def visit(browser, tmp_path):
    """Open some HTML. Afterward there must have been no console error and no request."""
    contexts, trouble, path = [], [], tmp_path / "page.html"

    def visit(html, **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
        page.on("pageerror", trouble.append)
        page.on("request", lambda asked: asked.url != path.as_uri() and trouble.append(asked.url))
        path.write_text(html, encoding="utf-8-sig")
        page.goto(path.as_uri())
        if device.get("java_script_enabled", True):
            for frame in page.frames[1:] or page.frames:
                expect(frame.locator("#status")).not_to_be_empty()
        return page

    yield visit
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.fixture
def explore(visit):
    """Open the page of a puzzle."""
    return lambda puzzle, **options: visit(
        analysis.explore(graphs.state_graph(puzzle), **options).html
    )
