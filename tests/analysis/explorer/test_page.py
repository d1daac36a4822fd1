import pytest
from playwright.sync_api import expect

import analysis
import graphs
from analysis.explorer import page as explorer_page
from tests import boards
from tests.browser import CHROMIUM, chromium

expect.set_options(timeout=60_000)

SAMPLE, CUBE = graphs.state_graph(boards.SAMPLE), graphs.state_graph(boards.CUBE)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("no Chromium or Chrome on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Open some HTML. Afterward there must have been no console error and no request."""
    page, trouble, path = browser.new_page(), [], tmp_path / "page.html"
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url != path.as_uri() and trouble.append(request.url))

    def visit(html):
        path.write_text(html, encoding="utf-8-sig")
        page.goto(path.as_uri())
        for frame in page.frames[1:] or page.frames:
            expect(frame.locator("#status")).not_to_be_empty()
        return page

    yield visit
    page.close()
    assert trouble == []


def play(page, moves):
    for move in moves:
        page.click(f"#moves button[name={move}]")


def click(page, canvas, pixel):
    page.click(canvas, position=dict(zip("xy", page.evaluate(pixel))))


def test_the_sample_is_won_in_49_moves(visit):
    page, moves = visit(analysis.explore(SAMPLE).html), graphs.solve(SAMPLE).moves
    assert page.inner_text("#status") == "0 moves made, 49 still needed"
    assert page.locator("#moves small").all_inner_texts() == ["loses 2", "✓ optimal"]
    play(page, moves)
    assert page.inner_text("#status") == "Won in 49 moves"


def test_a_cube_is_walked_into_a_dead_state_and_back(visit):
    state, fatal, _ = analysis.fatal_moves(CUBE)[0]
    there = CUBE.copy()
    there.graph["goals"] = (state,)
    page = visit(analysis.explore(CUBE).html)
    for move in graphs.solve(there).moves:
        page.keyboard.press(
            "Arrow" + dict(zip(graphs.COMPASS, ["Up", "Right", "Down", "Left"]))[move]
        )
    assert "fatal" in page.inner_text(f"#moves button[name={fatal}]")
    play(page, [fatal])
    assert "can no longer be won" in page.inner_text("#status")
    page.keyboard.press("h")
    assert "won" not in page.inner_text("#status") and not page.is_visible("#play")
    page.keyboard.press("h")
    page.keyboard.press("u")
    assert "still needed" in page.inner_text("#status")
    page.click("#reset")
    assert page.inner_text("#status") == "0 moves made, 74 still needed"


def test_a_cell_lists_its_states_to_pick_from(visit):
    page = visit(analysis.explore(SAMPLE).html)
    click(page, "#board", "explorer.board.at(9, 9)")
    assert page.locator("#cell button").count() == 20
    assert "39 from the start" in page.inner_text("#cell button")
    page.click("#cell button")
    assert page.inner_text("#status").startswith("39 moves made")
    assert "color red" in page.inner_text("#state")


def test_a_node_is_clicked_after_a_pan_and_a_zoom(visit):
    G = graphs.state_graph(boards.hanoi(3))
    page, target = visit(analysis.explore(G).html), list(G).index("BBA")
    before = page.evaluate(f"explorer.graph.pixel({target})")
    page.hover("#graph")
    page.mouse.wheel(0, 100)
    page.drag_and_drop(
        "#graph", "#graph", source_position={"x": 9, "y": 9}, target_position={"x": 30, "y": 20}
    )
    page.wait_for_function("() => new Promise(requestAnimationFrame)")
    assert page.evaluate(f"explorer.graph.pixel({target})") != before
    click(page, "#graph", f"explorer.graph.pixel({target})")
    assert page.inner_text("#state") == "state BBA" and not page.is_visible("#board")
    page.click("#undo")
    assert page.inner_text("#state") == "state AAA"


def test_the_best_continuation_is_played_paused_and_scrubbed(visit):
    page = visit(analysis.explore(SAMPLE).html)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    play(page, ["left"])
    page.click("#play")
    page.clock.run_for(1000)
    page.click("#play")
    page.clock.run_for(5000)
    assert page.inner_text("#status") == "4 moves made, 47 still needed"
    page.fill("#scrub", "50")
    assert page.inner_text("#status") == "Won in 51 moves"


@pytest.mark.parametrize("kind", boards.BUILT_IN)
def test_every_puzzle_in_every_coloring_and_scope(visit, kind):
    G = graphs.state_graph(max(kind.examples(), key=lambda puzzle: len(str(puzzle))))
    page = visit(analysis.explore(G).html)
    for scope in ("near", "whole"):
        page.select_option("#scope", scope)
        for index in range(page.locator("#coloring option").count()):
            page.select_option("#coloring", index=index)
    board = page.locator("#board").screenshot()
    page.fill("#scrub", str(graphs.solve(G).length))
    assert page.inner_text("#status").startswith("Won")
    assert page.locator("#board").screenshot() != board


def test_large_graphs_open_nearby(visit):
    page = visit(analysis.explore(graphs.state_graph(boards.open_monocycle(12))).html)
    assert page.input_value("#scope") == "near"
    assert 3 < page.evaluate("explorer.graph.scene.states.length") <= 70


def test_two_views_keep_their_keys_and_text_to_themselves(visit):
    text = "</script><b id='b'>\"&amp;$title"
    G = graphs.state_graph(graphs.define(text, {text: {text: "end"}}, "end"))
    view = analysis.explore(G, title=text)._repr_html_()
    page = visit(f"<link rel=icon href=data:,><body onkeydown='window.heard = 1'>{view}{view}")
    first, second = page.frames[1:]
    first.click("h1")
    page.keyboard.press("1")
    assert first.inner_text("#status") == "Won in 1 move"
    assert second.inner_text("h1") == text and text in second.inner_text("#moves")
    assert second.inner_text("#state") == f"state {text}"
    assert page.evaluate("window.heard") is None


def test_a_graph_that_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(explorer_page, "MAX_STATES", 1000)
    with pytest.raises(ValueError, match="depth="):
        analysis.explore(SAMPLE)


def test_a_part_is_never_called_lost(visit):
    page = visit(analysis.explore(graphs.state_graph(boards.SAMPLE, depth=1)).html)
    play(page, ["right"])
    assert "unknown" in page.inner_text("#status") and "only the part" in page.inner_text("h1")
