"""A gesture does all that was asked or nothing, and a page with no hints gives nothing away."""

import json
import shutil
import subprocess
from collections import Counter
from html import escape
from pathlib import Path

import numpy as np
import pytest
from selenium.webdriver.support.wait import WebDriverWait

import analysis
import graphs
from graphs.model.places import cells_under, pieces_of
from tests import boards, classics, own
from tests.analysis.explorer.test_playing import CARS, PHONE, TILES, WAREHOUSE, history, player
from tests.browser import drag, on_board, play, status, webkit

pytestmark = pytest.mark.browser

PUSHES = graphs.Sokoban(WAREHOUSE.rows, metric="pushes")
PUZZLES = [CARS, WAREHOUSE, PUSHES, boards.Klotski(), own.Pegs(), TILES]
GESTURES = (Path(__file__).parent / "random_gestures.js").read_text(encoding="utf-8")
COUNT = 400

# Firefox has no driver here. It prints the log, while an open frame keeps the page from loading.
IN_FIREFOX = """<iframe width=900 height=700 srcdoc="%s"></iframe><script>
const view = document.querySelector("iframe").contentWindow;
const hold = document.body.appendChild(document.createElement("iframe")).contentDocument;
hold.open();
const waiting = setInterval(() => {
  if (!view.explorer?.board.painter) return;
  clearInterval(waiting);
  try { dump(`LOG ${JSON.stringify((%s\n)(view, %d))}\\n`); } finally { hold.close(); }
}, 20);
</script>"""


def in_firefox(html, folder):
    page = folder / "page.html"
    page.write_text(IN_FIREFOX % (escape(html), GESTURES, COUNT), encoding="utf-8-sig")
    (folder / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    command = ["firefox-esr", "--offline", "--profile", folder, "--screenshot", folder / "a.png"]
    run = subprocess.run([*command, page.as_uri()], check=True, capture_output=True, timeout=200)
    return json.loads(run.stdout.decode().split("LOG ")[1].splitlines()[0])


def in_webkit(html, folder):
    (folder / "page.html").write_text(html, encoding="utf-8")
    with webkit() as driver:
        driver.get((folder / "page.html").as_uri())
        WebDriverWait(driver, 60).until(lambda _: driver.find_element("id", "status").text)
        driver.set_script_timeout(200)
        return driver.execute_script(f"return (\n{GESTURES}\n)(window, {COUNT})")


def things_in(puzzle, state):
    pieces = (piece for piece in pieces_of(puzzle, state) if piece.name not in ("player", "blank"))
    return {frozenset(cells_under(piece)) for piece in pieces}


@pytest.mark.parametrize(
    "puzzle", PUZZLES, ids=["cars", "boxes", "pushes", "blocks", "pegs", "tiles"]
)
@pytest.mark.parametrize("program", ["chromium", "firefox-esr", "WebKitWebDriver"])
def test_no_other_move_is_made(visit, tmp_path, puzzle, program):
    G = graphs.state_graph(puzzle, depth=16)
    html, states, made = analysis.explore(G).html, list(G), Counter()
    if program == "chromium":
        log = visit(html).evaluate(f"(\n{GESTURES}\n)(window, {COUNT})")
    elif not shutil.which(program):
        pytest.skip(f"no {program} on the PATH")
    else:
        log = (in_firefox if program == "firefox-esr" else in_webkit)(html, tmp_path)
    for entry in log:
        kind, first, second, before, after, message = entry
        old, new = (things_in(puzzle, states[number]) for number in (before, after))
        taken = next((cells for cells in old if tuple(first) in cells), None)
        if taken is None or (puzzle is TILES and kind in ("clicks", "arrow")):
            continue  # the player was taken, or there were two gestures of their own
        if old == new:
            assert message, entry
            continue
        made[kind] += 1
        (arrived,) = new - old
        assert taken in old - new and (len(old - new) == 1 or isinstance(puzzle, own.Pegs)), entry
        shift, asked = np.subtract(min(arrived), min(taken)), np.subtract(second, first)
        assert {
            "click": puzzle is TILES,
            "clicks": tuple(second) in arrived,
            "drag": (shift == asked).all(),
            "arrow": (np.sign(shift) == np.sign(asked)).all(),
        }[kind], entry
    assert made.keys() >= ({"click", "drag"} if puzzle is TILES else {"clicks", "drag", "arrow"})


def click(page, *cells):
    for cell in cells:
        page.mouse.click(*on_board(page, cell))


def test_only_the_chosen_car_moves_and_a_refusal_says_why(explore):
    page = explore(CARS)
    click(page, (2, 1), (2, 5))
    assert "cannot get there" in page.inner_text("#message")
    page.keyboard.press("ArrowLeft")
    assert "cannot go that way" in page.inner_text("#message")
    click(page, (3, 3), (3, 5), (3, 5))
    assert history(page) == []
    drag(page, on_board(page, (3, 5)), on_board(page, (2, 5)))
    page.keyboard.press("ArrowUp")
    assert history(page) == ["F-up-2"]
    page.keyboard.press("u")
    page.keyboard.press("ArrowUp")
    assert history(page) == ["F-up-1"]


def test_the_keyboard_alone_wins_rush_hour(explore):
    page, solution = explore(CARS), graphs.solve(CARS)
    for move in solution.moves:
        car, way, far = move.split("-")
        page.keyboard.press("n")
        while f"Piece {car} is" not in page.inner_text("#message"):
            page.keyboard.press("n")
        for _ in range(int(far)):
            page.keyboard.press(f"Arrow{way.title()}")
    assert status(page) == f"Won in {solution.length} moves"


def test_a_box_goes_all_the_way_or_stays(explore):
    page = explore(PUSHES)
    assert "Only pushes count" in page.inner_text("#rules")
    drag(page, on_board(page, (2, 4)), on_board(page, (4, 3)))
    click(page, player(page))
    page.keyboard.press("ArrowUp")
    assert page.inner_text("#state") == "player at (3, 4)"
    click(page, (2, 4))
    assert history(page) == [] and "box is chosen" in page.inner_text("#message")
    click(page, (3, 3), (3, 1))
    assert history(page) == ["3,3-left", "3,2-left"]


def test_a_second_finger_puts_a_piece_back(visit):
    page = visit(analysis.explore(CARS).html, **PHONE)
    session, picture = page.context.new_cdp_session(page), page.locator("#board").screenshot()
    start, moved, other = (dict(zip("xy", on_board(page, c))) for c in ((3, 5), (1, 5), (5, 0)))
    for kind, points in (
        ("Start", [start]),
        ("Move", [moved]),
        ("Start", [moved, other]),
        ("End", []),
    ):
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert history(page) == [] and page.locator("#board").screenshot() == picture


def test_a_double_click_is_one_move(explore):
    page = explore(CARS)
    page.locator("#moves button").first.dblclick()
    assert len(history(page)) == 1


def test_an_arrow_goes_by_its_own_word(explore):
    page = explore(
        graphs.define(1, lambda n: {"go down": max(n - 1, 0), "go up": min(n + 1, 5)}, 5)
    )
    page.keyboard.press("ArrowUp")
    assert history(page) == ["go up"]
    assert "↑ forward, ← left, → right" in explore(boards.SAMPLE).inner_text("footer")


def test_the_files_settings_win_over_what_the_browser_remembers(explore, tmp_path):
    page = explore(CARS)
    play(page, graphs.solve(CARS).moves)
    analysis.explore(CARS, hints=False).save(tmp_path / "page.html")
    page.reload()
    page.wait_for_function("() => window.explorer")
    assert status(page) == "0 moves made" and page.inner_text("h1").startswith("Rush Hour")


def test_a_goal_that_must_be_found_is_a_hint(explore):
    def queens(placed):
        rows = list(enumerate(placed[::-1], 1))
        return [
            (c, (*placed, c)) for c in range(6) if all(abs(c - q) not in (0, k) for k, q in rows)
        ]

    page = explore(graphs.define((), queens, lambda placed: len(placed) == 6), hints=False)
    assert page.inner_text("#rules") == "Look for a way to a goal."
    page.keyboard.press("h")
    assert "(1, 3, 5, 0, 2, 4)" in page.inner_text("#rules")
    assert not explore(classics.LightsOut(), hints=False).is_visible("#goal-board")
    assert explore(TILES, hints=False).is_visible("#goal-board")


@pytest.mark.filterwarnings("ignore:.*chance")
def test_buttons_show_costs_and_each_of_two_namesakes(explore):
    roads = {"a": [("ride", "b", 0.1), ("ride", "c", 0.7)], "b": [("walk", "c", 0.2)], "c": []}
    page = explore(graphs.define("a", roads.get, "c", label=str.upper))
    assert status(page) == "0 moves made, at a cost of 0, 0.3 still to pay"
    assert page.locator("#moves button").all_inner_texts() == [
        "ride → B\ncosts 0.1, ✓ best",
        "ride → C\ncosts 0.7, 0.4 dearer",
    ]


def test_later_moves_stay_until_another_is_made(explore):
    page, moves = explore(CARS), graphs.solve(CARS).moves
    play(page, moves[:4])
    page.locator("#history button").first.click()
    assert history(page) == moves[:1]
    page.locator("#history button").last.click()
    assert history(page) == moves[:4]


def test_on_a_phone_the_rules_show_and_a_long_state_keeps_to_its_box(visit):
    long = graphs.define(tuple(range(300)), lambda state: {"turn": state[::-1]}, None)
    page = visit(analysis.explore(long, description="Turn it.").html, **PHONE)
    rules, state, stage = (
        page.locator(part).bounding_box() for part in ("#rules", "#state", "#stage")
    )
    assert rules["y"] < stage["y"] <= state["y"] and state["height"] <= stage["height"]
