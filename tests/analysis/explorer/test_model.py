"""A gesture does all that was asked or nothing, and a page with no hints gives nothing away."""

import json
import shutil
import subprocess
from collections import Counter
from html import escape
from pathlib import Path

import networkx as nx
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
GESTURES = (Path(__file__).parent / "random_gestures.js").read_text(encoding="utf-8")
COUNT = 800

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


def plus(cell, shift, times=1):
    return cell[0] + times * shift[0], cell[1] + times * shift[1]


class Keeper:
    """What a Sokoban player expects of each gesture, worked out with none of the library."""

    def __init__(self, rows):
        tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
        self.floor = {cell for cell, tile in tiles.items() if tile != "#"}
        (player,) = (cell for cell, tile in tiles.items() if tile in "@+")
        self.first = self.now = player, {cell for cell, tile in tiles.items() if tile in "$*"}
        self.chosen, self.past = None, []

    def room(self, player, boxes):
        free = nx.grid_2d_graph(20, 20).subgraph(self.floor - boxes)
        return nx.node_connected_component(free, player)

    def pushed(self, box, shift):
        (player, boxes), way = self.now, tuple(map(int, np.sign(shift)))
        for _ in range(max(map(abs, shift))):
            is_behind = plus(box, way, -1) in self.room(player, boxes)
            if all(way) or not is_behind or plus(box, way) not in self.floor - boxes:
                return self.now
            player, box, boxes = box, plus(box, way), boxes - {box} | {plus(box, way)}
        return player, boxes

    def sent(self, cell):
        (player, boxes), step = self.now, np.subtract(cell, self.now[0])
        if cell in boxes and abs(step).sum() == 1:
            return self.pushed(cell, step)
        return (cell, boxes) if cell in self.room(player, boxes) else self.now

    def expect(self, kind, cell, shift, had_moved):
        chosen, before, (player, boxes) = self.chosen, self.now, self.now
        if kind != "undo" or self.past:
            self.chosen = None
        if kind == "undo":
            self.now = self.past.pop() if self.past else before
            return
        if kind == "reset":
            self.now = self.first
        elif kind == "drag":
            self.now = self.pushed(cell, shift) if cell in boxes else self.sent(plus(cell, shift))
        elif kind == "arrow":
            self.now = self.pushed(chosen, shift) if chosen else self.sent(plus(player, shift))
        elif cell in boxes:
            self.chosen = cell
        elif cell != player:
            self.now = self.pushed(chosen, np.subtract(cell, chosen)) if chosen else self.sent(cell)
        self.past += [before] * (self.now != before or (kind == "reset" and had_moved))


def gestures_in(program, G, visit, folder):
    html = analysis.explore(G).html
    if program == "chromium":
        return visit(html).evaluate(f"(\n{GESTURES}\n)(window, {COUNT})")
    if not shutil.which(program):
        pytest.skip(f"no {program} on the PATH")
    return (in_firefox if program == "firefox-esr" else in_webkit)(html, folder)


each_browser = pytest.mark.parametrize("program", ["chromium", "firefox-esr", "WebKitWebDriver"])


@pytest.mark.parametrize("puzzle", [WAREHOUSE, PUSHES], ids=["moves", "pushes"])
@each_browser
def test_a_run_of_gestures_does_what_a_sokoban_player_expects(visit, tmp_path, puzzle, program):
    G, keeper, pushes = graphs.state_graph(puzzle), Keeper(puzzle.rows), Counter()
    states = list(G)
    for entry in gestures_in(program, G, visit, tmp_path):
        boxes = keeper.now[1]
        keeper.expect(entry["kind"], tuple(entry["cell"]), entry["shift"], entry["hadMoved"])
        assert (tuple(entry["player"]), set(states[entry["state"]].boxes)) == keeper.now, entry
        assert ("is chosen" in entry["message"]) == bool(keeper.chosen), entry
        pushes[entry["kind"]] += boxes != keeper.now[1]
    assert min(pushes[kind] for kind in ("click", "drag", "arrow", "undo")) > 0


@pytest.mark.parametrize(
    "puzzle", [CARS, boards.Klotski(), own.Pegs(), TILES], ids=["cars", "blocks", "pegs", "tiles"]
)
@each_browser
def test_with_no_player_only_the_piece_last_touched_moves(visit, tmp_path, puzzle, program):
    G = graphs.state_graph(puzzle, depth=16)
    states, made = list(G), Counter()
    past, touched = [0], None
    for entry in gestures_in(program, G, visit, tmp_path):
        kind, cell, asked, after = (
            entry["kind"],
            tuple(entry["cell"]),
            entry["shift"],
            entry["state"],
        )
        old, new = (things_in(puzzle, states[number]) for number in (past[-1], after))
        if kind == "undo":
            past, touched = past[:-1] or past, "unknown"
            assert after == past[-1], entry
            continue
        under = next((cells for cells in old if cell in cells), None)
        if kind in ("click", "drag") and under:
            touched = under
        if kind == "reset":
            past, touched = past + [after] * entry["hadMoved"], "unknown"
            continue
        if old == new:
            assert entry["message"], entry
            continue
        past.append(after)
        made[kind] += 1
        (arrived,), left = new - old, old - new
        if touched == "unknown" or (puzzle is TILES and kind == "arrow"):
            touched = max(left, key=lambda cells: abs(np.subtract(min(arrived), min(cells))).sum())
        assert touched in left and (len(left) == 1 or isinstance(puzzle, own.Pegs)), entry
        shift, touched = np.subtract(min(arrived), min(touched)), arrived
        assert {
            "click": puzzle is TILES or cell in arrived,
            "drag": (shift * asked >= shift * shift).all(),  # the same way, and no further
            "arrow": (np.sign(shift) == asked).all(),
        }[kind], entry
    assert made.keys() == {"click", "drag", "arrow"}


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
    assert history(page) == ["F-up-1"] and "F is chosen" in page.inner_text("#message")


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
    page.keyboard.press("ArrowUp")
    assert page.inner_text("#state") == "player at (3, 4)"
    click(page, (2, 4))
    assert history(page) == [] and "box is chosen" in page.inner_text("#message")
    click(page, (3, 3), (3, 1))
    assert history(page) == ["3,3-left", "3,2-left"]
    page.reload()
    page.wait_for_function("() => window.explorer")
    page.keyboard.press("u")
    assert history(page) == []


def test_a_walk_after_a_drag_is_no_push(explore):
    page = explore(WAREHOUSE)
    drag(page, on_board(page, (3, 3)), on_board(page, (3, 1)))
    page.keyboard.press("ArrowUp")
    assert (player(page), history(page)[-1]) == ((2, 2), "up")


@pytest.mark.parametrize(
    ("source", "target", "move"),
    [
        ((3, 5), (-2, 5), "F-up-3"),
        ((3, 5), (1.9, 4.3), "F-up-1"),
        ((5, 3), (4.4, 8), "H-right-1"),
    ],
)
def test_a_car_keeps_to_its_lane_and_stops_at_the_obstacle(explore, source, target, move):
    page = explore(CARS)
    page.mouse.move(*on_board(page, source))
    page.mouse.down()
    page.mouse.move(*on_board(page, target), steps=4)
    shift = sorted(map(abs, page.evaluate("explorer.board.held.shift")))
    assert shift[0] == 0 and round(shift[1]) == int(move[-1])
    page.mouse.up()
    assert history(page) == [move]


def test_the_red_car_is_dragged_out_through_the_exit(explore):
    page = explore(graphs.RushHour(["oooo", "AAoo", "oBBo", "oooo"]))
    drag(page, on_board(page, (2, 1)), on_board(page, (3.2, 1)))
    assert page.inner_text("#message") == "Piece B cannot go that way."
    drag(page, on_board(page, (1, 1)), on_board(page, (1, 5)))
    assert status(page) == "Won in 1 move"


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


def test_quick_taps_all_count(explore):
    page = explore(graphs.Monocycle([*"T.......S"]))
    page.click("#moves button[name=forward]", click_count=7)
    assert len(history(page)) == 7
    page = explore(classics.LightsOut())
    page.mouse.dblclick(*on_board(page, (1, 1)))
    assert len(history(page)) == 2


def test_buttons_that_are_named_for_the_blank_say_so(explore):
    assert "which way the blank goes" in explore(TILES).inner_text("#naming")
    assert not explore(CARS).is_visible("#naming")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desk", "phone"])
def test_a_map_has_its_labels_on_whole_buttons_and_its_costs_on_the_graph(visit, device):
    towns = {1: "West Bromwich", 2: "Wolverhampton", 3: "Llanfairpwllgwyngyll", 4: "Birmingham"}
    roads = {4: {1: 75, 2: 140, 3: 300}, 1: {2: 20, 4: 75}, 2: {3: 10}, 3: {}}
    puzzle = graphs.from_successors(4, roads, 3, weighted=True, label=towns.get)
    page = visit(analysis.explore(puzzle).html, **device)
    assert "Wolverhampton\ncosts 140\ndearer by 45" in page.inner_text("#moves")
    lines = """(button) => {
      const range = document.createRange();
      range.selectNode([...button.childNodes].find((node) => node.nodeType === 3 && node.data));
      return range.getClientRects().length;
    }"""
    assert page.locator("#moves button[name^=Llan]").evaluate(lines) == 1
    page.keyboard.press("ArrowLeft")
    assert history(page) == []
    assert sorted(page.evaluate("explorer.graph.labels")) == sorted(towns.values())
    assert sorted(map(int, page.evaluate("explorer.graph.costs"))) == [10, 20, 75, 140, 300]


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


def test_a_goal_that_must_be_found_is_a_hint_if_words_describe_it(explore):
    def queens(placed):
        rows = list(enumerate(placed[::-1], 1))
        return [
            (c, (*placed, c)) for c in range(6) if all(abs(c - q) not in (0, k) for k, q in rows)
        ]

    page = explore(graphs.define((), queens, lambda placed: len(placed) == 6), hints=False)
    assert "(1, 3, 5, 0, 2, 4)" in page.inner_text("#rules")
    described = explore(classics.LightsOut(), hints=False, description="Put out every light.")
    assert not described.is_visible("#goal-board")
    assert explore(TILES, hints=False).is_visible("#goal-board")


@pytest.mark.filterwarnings("ignore:.*chance")
def test_buttons_show_costs_and_each_of_two_namesakes(explore):
    roads = {"a": [("ride", "b", 0.1), ("ride", "c", 0.7)], "b": [("walk", "c", 0.2)], "c": []}
    page = explore(graphs.define("a", roads.get, "c", label=str.upper))
    assert status(page) == "0 moves made, at a cost of 0, 0.3 still to pay"
    assert page.locator("#moves button").all_inner_texts() == [
        "ride → B\ncosts 0.1\n✓ best",
        "ride → C\ncosts 0.7\ndearer by 0.4",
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


def test_on_a_phone_long_rules_are_unfolded(visit):
    page = visit(analysis.explore(CARS, description="Slide the cars. " * 40).html, **PHONE)
    page.tap("#all-rules")
    assert page.evaluate("rules.scrollHeight <= rules.clientHeight + 1")
    assert not visit(analysis.explore(CARS, description="Go.").html, **PHONE).is_visible(
        "#all-rules"
    )
