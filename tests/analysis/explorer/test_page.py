"""What the page says, and what it keeps to itself."""

import shutil
import subprocess
from html import escape

import pytest
from PIL import Image
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

import analysis
import graphs
from analysis.explorer import page as explorer_page
from tests import boards, own
from tests.browser import drag, on_board, on_graph, play, status, webkit

pytestmark = pytest.mark.browser

SAMPLE, CUBE = graphs.state_graph(boards.SAMPLE), graphs.state_graph(boards.CUBE)


def test_the_sample_is_won_in_49_moves_and_stays_won(explore):
    page = explore(boards.SAMPLE)
    assert status(page) == "0 moves made, 49 still needed"
    assert "green on the ground" in page.inner_text("#rules")
    assert {"wall", "target", "green down"} <= set(page.inner_text("#tiles").splitlines())
    assert page.locator("#moves small").all_inner_texts()[1:] == ["2 longer", "✓ best"]
    play(page, graphs.solve(SAMPLE).moves)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("3")
    assert status(page) == "Won in 49 moves"
    assert page.locator("#history button").count() == 49


def test_a_loss_is_marked_when_hints_come_on_with_a_way_back(explore):
    state, fatal, dead = analysis.fatal_moves(CUBE)[0]
    there = CUBE.copy()
    there.graph["goals"] = (state,)
    moves, page = graphs.solve(there).moves, explore(boards.CUBE, hints=False)
    assert page.inner_text("#progress") == "Next color: red (1 of 6)"
    arrows = dict(zip(graphs.COMPASS, ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"]))
    for move in [*moves, fatal, next(iter(CUBE[dead].values()))["move"]]:
        page.keyboard.press(arrows[move])
    assert status(page) == f"{len(moves) + 2} moves made"
    assert page.locator(".fatal").count() == 0
    page.keyboard.press("h")
    assert "can no longer be won" in status(page)
    assert page.inner_text("#history .fatal") == f"✕ {len(moves) + 1} {fatal}"
    page.click("#rescue")
    assert status(page).startswith(f"{len(moves)} moves made, ")
    assert "fatal" in page.inner_text(f"#moves button[name={fatal}]")


def test_without_hints_nothing_gives_the_answer_away(explore):
    page = explore(boards.CUBE, hints=False)
    for button in ("left", "right"):
        page.mouse.click(*on_board(page, boards.CUBE.find("y")[0]), button=button)
    page.keyboard.press("p")
    assert status(page) == "0 moves made"
    assert not any(word in page.inner_text("body") for word in ("74", "best", "longer", "dead"))
    assert page.evaluate("explorer.graph.scene.states") == [0]


def test_an_unsolvable_puzzle_says_why(explore):
    puzzle = graphs.TravelingCube.examples()[1]
    page = explore(puzzle)
    assert page.inner_text("#explanation") == str(analysis.explain(graphs.state_graph(puzzle)))
    assert status(page) == "0 moves made. This puzzle has no solution"


def test_a_part_is_never_called_lost(visit):
    edited = SAMPLE.subgraph(list(SAMPLE)[:3]).copy()
    for G in (graphs.state_graph(boards.SAMPLE, depth=1), edited):
        page = visit(analysis.explore(G).html)
        play(page, ["right"])
        assert "unknown" in status(page) and "part of the puzzle" in page.inner_text("#part")


def test_a_small_graph_with_no_board_is_labeled(explore):
    page = explore(own.JUGS, description="Measure four.")
    assert (page.inner_text("#state"), page.inner_text("#rules")) == ("(0, 0)", "Measure four.")
    assert page.inner_text("h1") == "From (0, 0) to a goal: 16 states"
    assert {"(3, 4)", "(0, 5)"} <= set(page.evaluate("explorer.graph.labels"))
    assert page.is_visible("#board") and not page.is_visible("#tiles span")


def test_a_goal_that_is_an_arrangement_is_shown(explore):
    assert explore(graphs.SlidingTiles([[1, 2], [0, 3]])).is_visible("#goal-board")
    assert not explore(boards.SAMPLE).is_visible("#goal-board")


def test_a_cell_lists_its_states_only_when_asked(explore):
    page = explore(boards.SAMPLE)
    page.mouse.click(*on_board(page, (9, 9)))
    assert not page.is_visible("#cell") and "cannot get there" in page.inner_text("#message")
    page.click("#inspect")
    page.mouse.click(*on_board(page, (9, 9)))
    assert page.locator("#cell-states button").count() == 20
    assert "39 from the start" in page.inner_text("#cell-states button")
    page.click("#cell-states button")
    assert "color red" in page.inner_text("#state")
    page.keyboard.press("Escape")
    page.mouse.click(*on_board(page, (1, -2)), button="right")
    assert not page.is_visible("#cell")


def test_a_jump_is_shown_as_one_and_a_reset_is_undone(explore):
    page = explore(boards.hanoi(3))
    play(page, ["AB"])
    page.mouse.click(*on_graph(page, list(graphs.state_graph(boards.hanoi(3))).index("CCC")))
    assert status(page) == "1 move made and a jump. This is a goal"
    page.click("#reset")
    assert page.inner_text("#state") == "AAA"
    page.click("#undo")
    assert page.locator("#history button").all_inner_texts() == ["1 AB", "↷ jump"]


def test_only_fields_worth_coloring_are_offered_with_sorted_legends(explore):
    page = explore(boards.SAMPLE)
    assert page.locator("#coloring option").all_inner_texts()[2:] == ["heading", "color"]
    page.select_option("#coloring", "heading")
    assert page.inner_text("#legend").split()[:4] == ["east", "north", "south", "west"]


def test_large_graphs_open_nearby_and_large_boards_zoomed(explore):
    page = explore(boards.open_monocycle(40))
    assert page.input_value("#scope") == "near"
    assert 3 < page.evaluate("explorer.graph.scene.states.length") <= 70
    assert page.evaluate("explorer.board.painter.scale") >= 20


def test_two_views_keep_their_keys_and_text_to_themselves(visit):
    text = "</script><b id='b'>\"&amp;$title"
    G = graphs.state_graph(graphs.define(text, {text: {text: "end"}}, "end"))
    view = analysis.explore(G, title=text, description=text)._repr_html_()
    page = visit(f"<link rel=icon href=data:,><body onkeydown='window.heard = 1'>{view}{view}")
    first, second = page.frames[1:]
    first.click("h1")
    page.keyboard.press("1")
    assert status(first) == "Won in 1 move"
    assert {second.inner_text(part) for part in ("h1", "#rules", "#state")} == {text}
    assert text in second.inner_text("#moves")
    assert page.evaluate("window.heard") is None


def test_a_graph_that_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(explorer_page, "MAX_STATES", 1000)
    with pytest.raises(ValueError, match="depth="):
        analysis.explore(SAMPLE)


def test_with_no_javascript_there_is_a_picture_and_a_sentence(visit):
    page = visit(analysis.explore(SAMPLE).html, java_script_enabled=False)
    assert page.is_visible("#still img") and "JavaScript" in page.inner_text("#still")
    assert not page.is_visible("main")


# Firefox takes its screenshot when the page has loaded, which an open frame delays until it is won.
WIN_BY_KEYS = """<body style="margin:0"><iframe width=900 height=600 srcdoc="%s"></iframe><script>
const frame = document.querySelector("iframe"), page = () => frame.contentDocument;
const hold = document.body.appendChild(document.createElement("iframe")).contentDocument;
hold.open();
setTimeout(() => hold.close(), 30000);
setInterval(() => {
  const best = page().querySelector("#moves .optimal")?.parentElement.querySelector("kbd");
  const press = new KeyboardEvent("keydown", { key: best?.textContent, bubbles: true });
  if (best) page().body.dispatchEvent(press);
  if (page().querySelector("#status")?.textContent !== "Won in 49 moves") return;
  if (page().querySelector("#board").width > 300) document.body.style.background = "#00ff00";
  hold.close();
}, 5);
</script>"""


@pytest.mark.skipif(not shutil.which("firefox-esr"), reason="no Firefox ESR on the PATH")
def test_the_sample_is_won_in_firefox(tmp_path):
    page, picture = tmp_path / "page.html", tmp_path / "page.png"
    page.write_text(WIN_BY_KEYS % escape(analysis.explore(SAMPLE).html), encoding="utf-8-sig")
    command = ["firefox-esr", "--offline", "--profile", tmp_path, "--screenshot", picture]
    subprocess.run([*command, page.as_uri()], check=True, capture_output=True, timeout=120)
    with Image.open(picture) as image:
        assert image.convert("RGB").getpixel((image.width - 20, 20)) == (0, 255, 0)


@pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")),
    reason="no WebKitWebDriver and Xvfb on the PATH",
)
def test_pegs_are_jumped_in_webkit(tmp_path):
    path, puzzle = tmp_path / "page.html", own.Pegs()
    analysis.explore(graphs.state_graph(puzzle)).save(path)
    with webkit() as driver:
        driver.get(path.as_uri())
        WebDriverWait(driver, 60).until(lambda _: driver.find_element("id", "status").text)
        for move in graphs.solve(puzzle).moves:
            hand = ActionBuilder(driver, duration=0)
            source, target = (
                driver.execute_script(ON_SCREEN, list(map(int, end.split(","))))
                for end in move.split(" to ")
            )
            hand.pointer_action.move_to_location(*source).pointer_down()
            hand.pointer_action.move_to_location(*target).pointer_up()
            hand.perform()
        assert driver.find_element("id", "status").text == "Won in 13 moves"


ON_SCREEN = """const { left, top } = document.getElementById("board").getBoundingClientRect();
const [x, y] = explorer.board.painter.at(arguments[0]);
return [left + x, top + y].map(Math.round);"""


def test_a_graph_in_space_is_turned_by_dragging(visit):
    page = visit(analysis.explore(CUBE, dim=3).html)
    (x, y), before = on_graph(page, 0), page.locator("#graph").screenshot()
    drag(page, (x, y), (x + 80, y + 30))
    page.wait_for_function("() => explorer.graph.angles[0] > 0.5")
    assert page.locator("#graph").screenshot() != before and status(page).startswith("0 moves")


def test_the_goals_of_a_part_are_not_counted_as_the_puzzles():
    count = graphs.define(0, lambda n: {"up": n + 1}, lambda n: n % 3 == 2)
    assert "a state such as 2." in analysis.explore(graphs.state_graph(count, depth=3)).html
