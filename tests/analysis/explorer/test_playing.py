"""The page under a mouse, a keyboard and fingers."""

import math
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import pytest

import analysis
import graphs
from graphs.model.places import cell_of, cells_under, pieces_of
from tests import boards, own
from tests.browser import drag, on_board, on_graph, on_screen, play, status

pytestmark = pytest.mark.browser

CARS = graphs.RushHour("BBoCooDooCooDAACooDoEEEFooGooFxoGHHo")
TILES = graphs.SlidingTiles([[4, 3, 5], [2, 0, 1]])
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}


class NearlySolved(boards.Klotski):
    @cached_property
    def start(self):
        return graphs.solve(boards.Klotski()).states[-15]


def largest_example(kind):
    return max(kind.examples(), key=lambda puzzle: len(str(puzzle)))


@pytest.mark.parametrize("kind", [*boards.BUILT_IN, own.KeysAndDoors, own.IceCrates])
def test_every_puzzle_is_won_by_its_buttons_in_every_coloring_and_scope(explore, kind):
    puzzle = largest_example(kind)
    page, solution = explore(puzzle), graphs.solve(puzzle)
    for scope in ("near", "whole"):
        page.select_option("#scope", scope)
        for index in range(page.locator("#coloring option").count()):
            page.select_option("#coloring", index=index)
    board = page.locator("#board").screenshot()
    play(page, solution.moves)
    assert status(page) == f"Won in {solution.length} moves"
    assert page.locator("#board").screenshot() != board


@pytest.mark.parametrize(
    "kind",
    [
        graphs.Monocycle,
        graphs.TravelingCube,
        graphs.Robot,
        own.KeysAndDoors,
    ],
)
def test_a_player_is_walked_to_the_goal_by_clicks_on_the_next_cell(explore, kind):
    puzzle = largest_example(kind)
    page, solution = explore(puzzle), graphs.solve(puzzle)
    for before, after in pairwise(cell_of(puzzle, state) for state in solution.states):
        if before != after:
            page.mouse.click(*on_board(page, after))
    assert status(page) == f"Won in {solution.length} moves"


def test_a_block_is_tipped_by_clicks_on_where_it_lands(explore):
    puzzle = largest_example(graphs.Bloxorz)
    page, solution = explore(puzzle), graphs.solve(puzzle)
    for state in solution.states[1:]:
        page.mouse.click(*on_board(page, max(cells_under(pieces_of(puzzle, state)[0]))))
    assert status(page) == f"Won in {solution.length} moves"


@pytest.mark.parametrize("puzzle", [CARS, TILES, NearlySolved()], ids=["cars", "tiles", "blocks"])
def test_pieces_are_dragged_to_the_goal(explore, puzzle):
    page, solution = explore(puzzle), graphs.solve(puzzle)
    for before, after in pairwise(solution.states):
        old, new = ({p for p in pieces_of(puzzle, s) if p.name != "blank"} for s in (before, after))
        (source,), (target,) = old - new, new - old
        drag(page, on_board(page, source.cell), on_board(page, target.cell))
    assert status(page) == f"Won in {solution.length} moves"


def test_the_clicked_car_is_the_one_that_arrows_move(explore):
    page = explore(CARS)
    page.keyboard.press("ArrowRight")
    assert "Choose a piece first" in page.inner_text("#message")
    page.mouse.click(*on_board(page, (3, 5)))
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    page.mouse.click(*on_board(page, (5, 3)))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    moves = [text.split()[1] for text in page.locator("#history button").all_inner_texts()]
    assert moves == ["F-up-2", "H-right-1", "H-left-1"]


def test_tiles_beside_the_blank_are_clicked_into_it(explore):
    page, solution = explore(TILES), graphs.solve(TILES)
    for state in solution.states[1:]:
        (blank,) = (piece for piece in pieces_of(TILES, state) if piece.name == "blank")
        page.mouse.click(*on_board(page, blank.cell))
    assert status(page) == f"Won in {solution.length} moves"


def test_undo_and_the_digits_stay_put(explore):
    page = explore(CARS)
    undo = page.locator("#undo").bounding_box()
    play(page, graphs.solve(CARS).moves[:4])
    for left in (3, 2, 1, 0):
        page.mouse.click(undo["x"] + 5, undo["y"] + 5)
        assert status(page).startswith(f"{left} move")
    page = explore(boards.SAMPLE)
    for digit in "1313":
        page.keyboard.press(digit)
    assert page.locator("#history button").all_inner_texts() == ["1 right", "2 forward", "3 right"]


def test_lists_and_sliders_neither_steal_nor_leak_keys(explore):
    page = explore(boards.SAMPLE)
    page.click("#scrub", position={"x": 1, "y": 15})
    page.keyboard.press("ArrowRight")
    page.focus("#coloring")
    page.keyboard.press("r")
    assert status(page) == "1 move made, 48 still needed"
    page.keyboard.press("ArrowUp")
    page.focus("#moves button[name=forward]")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert status(page) == "4 moves made, 45 still needed"


def test_the_best_continuation_is_played_paused_and_scrubbed(explore):
    page = explore(boards.SAMPLE)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    play(page, ["left"])
    page.click("#play")
    page.clock.run_for(1000)
    page.click("#play")
    page.clock.run_for(5000)
    assert status(page) == "4 moves made, 47 still needed"
    page.fill("#scrub", "50")
    assert status(page) == "51 moves made, 50 of them by the hint. This is a goal"


def test_only_ctrl_and_the_wheel_zoom_and_the_view_follows_the_player(explore):
    page = explore(boards.SAMPLE)
    page.mouse.move(*on_graph(page, 0))
    page.mouse.wheel(0, -100)
    page.keyboard.down("Control")
    for _ in range(4):
        page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    page.wait_for_function("() => explorer.graph.viewport.zoom > 7")
    assert page.evaluate("explorer.graph.viewport.zoom") == pytest.approx(math.exp(4 / 2))
    page.fill("#scrub", "49")
    (x, y), box = page.evaluate("explorer.graph.focus"), page.locator("#graph").bounding_box()
    assert 0 < x < box["width"] and 0 < y < box["height"]


def touch(page, *tracks):
    """Move a finger along each track, from its first point to its second."""
    session = page.context.new_cdp_session(page)
    for step in range(9):
        points = [
            {"x": x + (to_x - x) * step / 8, "y": y + (to_y - y) * step / 8}
            for (x, y), (to_x, to_y) in tracks
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_on_a_phone_fingers_drag_pinch_and_scroll(visit):
    page = visit(analysis.explore(graphs.state_graph(CARS)).html, **PHONE)
    assert min(b.bounding_box()["height"] for b in page.locator("button:visible").all()) >= 44
    touch(page, (on_board(page, (3, 5)), on_board(page, (0, 5))))
    assert page.inner_text("#history") == "1 F-up-3"
    page.locator("#graph").scroll_into_view_if_needed()
    (x, y), scrolled = on_screen(page, "#graph", "[180, 80]"), page.evaluate("scrollY")
    touch(page, ((x - 20, y), (x - 80, y)), ((x + 20, y), (x + 80, y)))
    page.wait_for_function("() => explorer.graph.viewport.zoom > 3")
    pan = page.evaluate("explorer.graph.viewport.pan[1]")
    touch(page, ((x, y), (x, y + 60)))
    page.wait_for_function(f"() => explorer.graph.viewport.pan[1] > {pan + 30}")
    page.evaluate("explorer.graph.viewport.fit()")
    touch(page, ((x, y), (x, y + 100)))
    page.wait_for_function(f"() => scrollY < {scrolled - 30}")


@pytest.mark.parametrize("kind", [graphs.TravelingCube, graphs.Sokoban, graphs.RushHour])
def test_on_a_phone_the_board_the_message_and_every_move_fit_one_screen(visit, kind):
    page = visit(analysis.explore(graphs.state_graph(largest_example(kind))).html, **PHONE)
    moves = page.locator("#moves").bounding_box()
    assert page.locator("#board").bounding_box()["y"] > 0
    assert moves["y"] + moves["height"] < 660  # what a phone's browser leaves of its screen
    assert page.evaluate("() => moves.scrollHeight <= moves.clientHeight")


def test_on_a_phone_a_tap_lists_a_low_cell_and_picks_nothing(visit):
    page = visit(analysis.explore(graphs.state_graph(boards.SAMPLE)).html, **PHONE)
    page.tap("#inspect")
    page.evaluate("scrollTo(0, 0)")
    page.touchscreen.tap(*on_board(page, (9, 9)))
    page.wait_for_timeout(400)  # a tap's click comes late
    assert page.is_visible("#cell") and status(page).startswith("0 moves made,")


def test_a_cell_is_listed_in_words_beside_the_board_and_marked_on_the_graph(explore):
    page, G = explore(CARS), graphs.state_graph(CARS)
    page.mouse.click(*on_board(page, (3, 5)), button="right")
    count = sum(state.board[23] == "F" for state in G)
    assert page.inner_text("#cell-title").startswith(f"{count} states with piece F on (3, 5)")
    assert page.evaluate("explorer.graph.marked.length") == count
    assert "piece B at (0, 1)" in page.inner_text("#cell-states")
    assert "ooo" not in page.inner_text("body")
    board, listed = (page.locator(part).bounding_box() for part in ("#board", "#cell"))
    assert listed["y"] >= board["y"] + board["height"]


def test_the_target_with_the_wrong_color_down_says_so(explore):
    page, there = explore(boards.SAMPLE, hints=False), graphs.state_graph(boards.SAMPLE)
    there.graph["goals"] = tuple(state for state in there if state[:2] == (9, 9))
    play(page, graphs.solve(there).moves)
    assert status(page) == "39 moves made"
    assert page.inner_text("#progress") == "On T, but red is down: it must be green"


class EvenSteps(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int
        col: int
        steps: int = 0

    move_names = ["east", "west"]

    def step(self, state, move, tile):
        right = 1 if move == "east" else -1
        return self.State(0, right, (state.steps + 1) % 3) if tile(0, right) != "#" else None

    def wins(self, state, tile):
        return tile(0, 0) == "T" and state.steps == 0


def test_any_lone_piece_is_told_why_the_goal_cell_does_not_win(explore):
    page = explore(EvenSteps("ST"))
    assert page.inner_text("#rules") == "The goal is marked with a star."
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#progress") == "On the goal, but steps is 1: it must be 0"


def history(page):
    made = page.locator("#history button:not(.later)").all_inner_texts()
    return [text.split(" ", 1)[1] for text in made]


def player(page):
    return tuple(page.evaluate("explorer.board.pieces[0].cell"))


ARROWS = {"u": "ArrowUp", "r": "ArrowRight", "d": "ArrowDown", "l": "ArrowLeft"}
WAREHOUSE = graphs.Sokoban.examples()[0]


def test_by_pushes_the_player_walks_and_only_pushes_count(explore):
    puzzle = graphs.Sokoban(WAREHOUSE.rows, metric="pushes")
    page, solution = explore(puzzle), graphs.solve(puzzle)
    page.keyboard.press("ArrowUp")
    assert (player(page), history(page)) == ((3, 4), [])
    page.click("#reset")
    for letter in str(solution):
        page.keyboard.press(ARROWS[letter.lower()])
    assert status(page) == f"Won in {solution.length} moves"


@pytest.mark.parametrize("metric", ["moves", "pushes"])
def test_the_player_is_sent_to_a_far_cell_and_pushes_nothing(explore, metric):
    page = explore(graphs.Sokoban(WAREHOUSE.rows, metric=metric))
    page.mouse.click(*on_board(page, (1, 4)))
    assert player(page) == (1, 4)
    drag(page, on_board(page, (1, 4)), on_board(page, (4, 2)))
    assert player(page) == (4, 2)
    assert page.evaluate("explorer.board.pieces.slice(1).map((box) => box.cell)") == [
        [2, 4],
        [3, 3],
    ]


def test_a_slide_by_arrows_is_one_move(explore):
    page, solution = explore(CARS), graphs.solve(CARS)
    for state, move in zip(solution.states, solution.moves):
        car, way, far = move.split("-")
        page.mouse.click(*on_board(page, divmod(state.board.index(car), 6)))
        for _ in range(int(far)):
            page.keyboard.press(ARROWS[way[0]])
    assert status(page) == f"Won in {solution.length} moves"


def test_an_arrow_moves_the_one_tile_that_can_go_that_way(explore):
    page = explore(TILES)
    drag(page, on_board(page, (0, 1)), on_board(page, (1, 1)))
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#state").endswith("piece 3 at (1, 1), piece 4 at (0, 1)")
    page.click("#reset")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#state").endswith("piece 2 at (1, 1)")


def test_going_back_is_no_jump_and_undo_then_goes_further(explore):
    G = graphs.state_graph(boards.hanoi(3))
    page, solution = explore(boards.hanoi(3)), graphs.solve(G)
    play(page, solution.moves[:6])
    page.mouse.click(*on_graph(page, list(G).index(solution.states[4])))
    assert history(page) == solution.moves[:4]
    page.locator("#history button").nth(2).click()
    page.click("#undo")
    assert history(page) == solution.moves[:2]
    play(page, solution.moves[2:])
    assert status(page) == "Won in 7 moves"


def test_a_reload_keeps_the_game(explore):
    puzzle = graphs.Sokoban(WAREHOUSE.rows, metric="pushes")
    page, moves = explore(puzzle), graphs.solve(puzzle).moves[:2]
    play(page, moves)
    page.mouse.click(*on_board(page, (1, 2)))
    page.reload()
    page.wait_for_function("() => window.explorer")
    assert (history(page), player(page), status(page)) == (
        moves,
        (1, 2),
        "2 moves made, 4 still needed",
    )


def test_a_move_that_stays_legal_keeps_its_button(explore):
    def places():
        buttons = page.locator("#moves button, #history").all()
        return {button.get_attribute("name"): button.bounding_box() for button in buttons}

    page = explore(CARS)
    assert "digit" not in page.inner_text("footer")
    for move in graphs.solve(CARS).moves[:4]:
        before = places()
        play(page, [move])
        assert all(before.get(name, place) == place for name, place in places().items())
