"""The page under a mouse, a keyboard and fingers."""

import math
from functools import cached_property
from itertools import pairwise

import pytest

import analysis
import graphs
from graphs.model.places import cell_of, pieces_of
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


def cells_under(piece):
    (row, col), (height, width) = piece.cell, piece.size
    return {(row + down, col + right) for down in range(height) for right in range(width)}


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
        graphs.Sokoban,
        own.KeysAndDoors,
        own.IceCrates,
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
    assert "click one first" in page.inner_text("#message")
    page.mouse.click(*on_board(page, (3, 5)))
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    page.mouse.click(*on_board(page, (5, 3)))
    page.keyboard.press("ArrowLeft")
    moves = [text.split()[1] for text in page.locator("#history button").all_inner_texts()]
    assert moves == ["F-up-1", "F-up-1", "H-right-1", "H-left-1"]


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
    assert status(page) == "Won in 51 moves"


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
    graph = page.locator("#graph").bounding_box()
    assert graph["y"] + graph["height"] < PHONE["viewport"]["height"]
    assert min(b.bounding_box()["height"] for b in page.locator("button:visible").all()) >= 44
    touch(page, (on_board(page, (3, 5)), on_board(page, (0, 5))))
    assert page.inner_text("#history") == "1 F-up-3"
    x, y = on_screen(page, "#graph", "[180, 80]")
    touch(page, ((x - 20, y), (x - 80, y)), ((x + 20, y), (x + 80, y)))
    page.wait_for_function("() => explorer.graph.viewport.zoom > 3")
    touch(page, ((x, y), (x, y - 200)))
    page.wait_for_function("() => scrollY > 50")
