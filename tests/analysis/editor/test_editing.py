"""The editor under a mouse, in a real JupyterLab and in marimo."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress

import nbformat
import pytest
from playwright.sync_api import expect

import graphs
from tests import own
from tests.browser import drag
from tests.lab import IS_READY, command, in_editor, notebook_of

pytestmark = pytest.mark.browser

SETUP = "import analysis, graphs\nfrom tests import boards, own"
RIDE = "graphs.Monocycle(['S....T', '......', '......'])"


@pytest.fixture
def open_editor(lab, browser, request):
    pages = []

    def open_editor(puzzle, *more):
        cells = notebook_of(f"{SETUP}\neditor = analysis.edit({puzzle})\neditor", *more)
        page = lab.open(browser, f"{request.node.name[:40]}.ipynb", cells)
        page.set_viewport_size({"width": 1200, "height": 1600})
        pages.append(page)
        command(page, "notebook:run-cell-and-select-next")
        expect(page.locator(".headline")).to_contain_text("Solved")
        return page

    yield open_editor
    for page in pages:
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        page.close()


def run(page, number):
    page.locator(".jp-InputPrompt").nth(number).click()
    command(page, "notebook:run-cell")


def expect_answer(page, puzzle):
    found = graphs.solve(puzzle)
    expect(page.locator("textarea.text")).to_have_value(str(puzzle))
    expect(page.locator(".headline")).to_contain_text(
        f"Solved in {found.length} move" if found else "No solution"
    )


def stroke(view, shape, *cells, brush=None):
    if brush:
        view.locator(".palette button", has_text=brush).click()
    page = getattr(view, "page", view)
    drag(page, in_editor(view, shape, cells[0]), in_editor(view, shape, cells[-1]))


def test_walls_are_painted_a_marker_dragged_and_the_board_played(open_editor):
    page = open_editor(RIDE, "editor.puzzle = own.Swimmer('S~T')")
    stroke(page, (3, 6), (0, 2))
    expect_answer(page, graphs.Monocycle(["S.#..T", "......", "......"]))
    stroke(page, (3, 6), (0, 3), (2, 3))
    expect(page.locator(".explanation")).to_contain_text("wall")
    page.keyboard.press("Control+z")
    stroke(page, (3, 6), (0, 5), (2, 1))
    moved = graphs.Monocycle(["S.#...", "......", ".T...."])
    expect_answer(page, moved)
    page.click("input.rows", click_count=3, position={"x": 8, "y": 8})
    page.keyboard.type("2\n")
    expect(page.locator(".headline")).to_contain_text("not valid")
    page.get_by_role("button", name="Undo").click()
    expect_answer(page, moved)

    page.get_by_role("button", name="Play", exact=True).click()
    status = page.frame_locator("iframe.game").locator("#status")
    expect(status).to_contain_text(f"{graphs.solve(moved).length} still needed")
    page.keyboard.press("ArrowRight")
    expect(status).to_contain_text("1 move made")
    page.keyboard.press("r")
    expect(status).to_contain_text("0 moves made")
    expect(page.locator(".jp-CodeCell").first).to_contain_text("analysis.edit")

    run(page, 1)
    expect_answer(page, own.Swimmer("S~T"))
    expect(page.locator("iframe.game")).to_be_hidden()
    expect(page.locator(".palette")).to_contain_text("water")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_cell_that_is_run_at_once_sees_the_whole_stroke(open_editor):
    count = "''.join(editor.puzzle.rows).count('#'), graphs.solve(editor.puzzle)"
    page = open_editor("boards.open_monocycle(60)", count)
    stroke(page, (60, 60), (5, 5))  # whose answer is still being worked out during the next
    page.mouse.move(*in_editor(page, (60, 60), (30, 0)))
    page.mouse.down()
    page.mouse.move(*in_editor(page, (60, 60), (30, 59)), steps=60)
    page.mouse.up()
    command(page, "notebook:move-cursor-down")
    command(page, "notebook:run-cell")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("(61, None)")


STALLING = """type("Stalling", (graphs.Monocycle,), {
    "remarks": lambda self, _: __import__("time").sleep(300 * (self.rows[1][0] == "#"))
    or graphs.Remarks([])
})(['S....T', '......', '......'])"""


def test_an_interrupt_and_a_restart_are_both_told(open_editor):
    page = open_editor(STALLING)
    stroke(page, (3, 6), (1, 0))
    page.wait_for_timeout(1500)
    command(page, "notebook:interrupt-kernel")
    expect(page.locator(".headline")).to_contain_text("was stopped")
    stroke(page, (3, 6), (1, 0), (0, 1), brush="floor")
    expect(page.locator(".headline")).to_contain_text("Solved")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.wait_for_function(IS_READY)
    stroke(page, (3, 6), (2, 0), (2, 5), brush="wall")
    expect(page.locator(".headline")).to_contain_text("is gone")
    assert "######" in page.input_value("textarea.text")


def on_disk(lab, page, wanted):
    """Press Ctrl+S, and wait until the saved notebook's output has some text."""
    path = lab.folder / page.evaluate("jupyterapp.shell.currentWidget.context.path")
    page.keyboard.press("Control+s")
    deadline = time.monotonic() + 15
    while time.monotonic() < deadline:
        page.wait_for_timeout(200)
        with suppress(ValueError, FileNotFoundError):  # it is being written
            outputs = nbformat.read(path, 4).cells[0].outputs
            if any(wanted in output.get("data", {}).get("text/plain", "") for output in outputs):
                return True
    return False


def test_strokes_are_saved_during_a_search_and_during_another_cell(open_editor, lab):
    page = open_editor(STALLING, "__import__('time').sleep(400)")
    stroke(page, (3, 6), (1, 0))
    page.wait_for_timeout(500)
    stroke(page, (3, 6), (1, 1), (1, 4))
    expect(page.locator(".saved")).to_have_text("The notebook has this board.")
    assert page.inner_text(".headline") == "Working…" and on_disk(lab, page, "#####.")
    run(page, 1)
    stroke(page, (3, 6), (2, 0), (2, 2))
    expect(page.locator(".saved")).to_contain_text("History has a copy")
    command(page, "notebook:interrupt-kernel")
    expect(page.locator(".saved")).to_have_text("The notebook has this board.")
    assert on_disk(lab, page, "#####.\n###...")
    assert "mono" in page.evaluate(
        "getComputedStyle(document.querySelector('.puzzlespace-still pre')).font"
    )


def history(view):
    view.locator("details.history").evaluate("(history) => (history.open = true)")
    return view.locator(".entries button")


def paste(page, text):
    page.click("textarea.text")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def restart(page):
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.wait_for_function(IS_READY)


def test_work_is_in_the_history_after_a_rerun_a_stray_stroke_and_a_reload(open_editor, lab):
    page = open_editor("graphs.Sokoban(['######', '#@$ .#', '#    #', '######'])", "editor")
    expect(history(page)).to_have_count(0)
    stroke(page, (4, 6), (2, 2), brush="box")
    expect(page.locator(".headline")).to_contain_text("not valid")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".headline")).to_contain_text("Solved")
    stroke(page, (4, 6), (2, 4), brush="wall")
    expect(history(page)).to_have_count(2)
    history(page).last.click()
    expect(page.locator(".headline")).to_contain_text("not valid")
    assert "# $  #" in page.input_value("textarea.text")
    expect(page.locator(".saved")).to_have_text("The notebook has this board.")
    assert on_disk(lab, page, "# $  #")

    page.reload()
    expect(page.locator(".headline")).to_contain_text("not valid")
    stroke(page, (4, 6), (2, 3), brush="goal")
    expect(page.locator(".headline")).to_contain_text("Solved")
    expect(page.locator(".saved")).to_contain_text("output lags")
    run(page, 1)
    expect(page.locator(".saved")).to_have_text(["The notebook has this board."] * 2)


def test_a_random_board_is_kept_by_its_file_and_by_the_history(open_editor, lab):
    page = open_editor("graphs.Monocycle.random(5, 5, solvable=True), path='random.txt'")
    page.click("input.rows", click_count=3, position={"x": 8, "y": 8})
    page.keyboard.type("6\n")
    stroke(page, (6, 5), (5, 0), (5, 4))
    expect(page.locator("textarea.text")).to_have_value(re.compile("#####$"))
    expect(page.locator(".saved")).to_have_text("This board was saved in random.txt.")
    (painted,) = graphs.Monocycle.read(lab.folder / "random.txt")
    restart(page)
    run(page, 0)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    expect_answer(page, painted)
    expect(history(page)).to_have_attribute("title", "\n".join(painted.rows))
    (lab.folder / "random.txt").write_text("S.T")
    stroke(page, (6, 5), (5, 0), brush="floor")
    expect(page.locator(".saved")).to_contain_text("changed from outside")


def test_two_editors_of_one_example_leave_each_others_work(open_editor):
    page = open_editor(RIDE, f"analysis.edit({RIDE})")
    run(page, 1)
    expect(page.locator(".headline")).to_have_count(2)
    one, other = page.locator(".jp-OutputArea:has(.puzzlespace-editor)").all()
    stroke(one, (3, 6), (1, 1))
    stroke(other, (3, 6), (2, 2))
    expect(history(other)).to_have_count(2)
    history(other).last.click()
    stroke(other, (3, 6), (1, 4))
    expect(history(one)).to_have_count(3)
    titles = [entry.get_attribute("title")[7:] for entry in history(one).all()]
    assert titles == [".#..#.\n......", "......\n..#...", ".#....\n......"]


def test_a_paste_is_applied_before_a_click_a_save_or_a_rerun(open_editor, lab):
    page = open_editor(RIDE, "editor.puzzle.rows")
    paste(page, "S..T\n....")
    stroke(page, (2, 4), (1, 1))
    expect_answer(page, graphs.Monocycle(["S..T", ".#.."]))
    run(page, 1)
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("('S..T', '.#..')")

    paste(page, "2 3\nS.T\n###\n0 0")
    expect(page.locator("input.rows")).to_have_value("2")
    expect(page.locator(".saved")).to_have_text("The notebook has this board.")
    assert on_disk(lab, page, "S.T\n###")
    paste(page, "S...T")
    page.keyboard.press("Shift+Enter")
    expect(page.locator("input.columns")).to_have_value("6")
    expect(history(page)).to_have_count(4)
    titles = [entry.get_attribute("title") for entry in history(page).all()]
    assert titles == ["S...T", "S.T\n###", "S..T\n.#..", "S....T\n......\n......"]

    restart(page)
    paste(page, "S#T")
    expect(page.locator(".saved")).to_contain_text("kernel is silent")


def test_the_notebook_is_saved_from_within_the_game(open_editor, lab):
    page = open_editor(RIDE)
    stroke(page, (3, 6), (2, 0), (2, 3))
    page.get_by_role("button", name="Play", exact=True).click()
    status = page.frame_locator("iframe.game").locator("#status")
    expect(status).to_contain_text("0 moves made")
    page.keyboard.press("ArrowRight")
    expect(status).to_contain_text("1 move made")
    assert on_disk(lab, page, "####..")


def test_text_is_typed_in_and_a_size_is_refused_with_its_reason(open_editor):
    page = open_editor(RIDE)
    page.fill("textarea.text", "")
    page.keyboard.type("Sax\n.b#")
    expect(page.locator(".headline")).to_contain_text("not valid")
    expect(page.locator(".jp-Cell")).to_have_count(2)
    expect(page.locator("input.columns")).to_have_value("3")
    page.fill("input.rows", "9000")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("10,000 cells")
    expect(page.locator("input.rows")).to_have_value("2")


def test_a_saved_or_exported_notebook_shows_the_painted_board(open_editor, lab, browser):
    page, painted = open_editor(RIDE), graphs.Monocycle(["S.#..T", "..#...", "......"])
    stroke(page, (3, 6), (0, 2), (1, 2))
    expect_answer(page, painted)
    expect(page.locator(".jp-OutputArea-child:visible")).to_have_count(1)
    name = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")

    saved = nbformat.read(lab.folder / name, 4)
    saved.metadata["title"] = "no longer the notebook that was signed"
    shown = [lab.open(browser, name), lab.open(browser, "strangers.ipynb", saved)]
    for sanitize in ("true", "false"):
        address = f"{lab.url}nbconvert/html/{name}?sanitize_html={sanitize}&token={lab.token}"
        shown.append(browser.new_page(offline=True))
        shown[-1].set_content(page.request.get(address, timeout=120_000).text())
    for view in shown:
        outputs = view.locator(".jp-OutputArea").first
        expect(outputs.locator("img:visible")).to_have_count(1)
        expect(outputs.locator("pre:visible").first).to_have_text(str(painted))
        view.wait_for_timeout(1000)
        assert not any(word in outputs.inner_text() for word in ("model", "Loading", "display"))
        view.close()


def test_two_views_agree_and_come_to_rest(open_editor):
    page = open_editor(RIDE, "editor", "editor._held['number']")
    run(page, 1)
    expect(page.locator(".headline")).to_have_count(2)
    page.locator("select.overlays").first.select_option("reachability")
    stroke(page, (3, 6), (0, 2))
    for view in page.locator(".puzzlespace-editor").all():
        expect(view.locator("textarea.text")).to_have_value("S.#..T\n......\n......")
        expect(view.locator(".key")).to_contain_text("fewest moves")
    run(page, 2)
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("2")


def test_each_built_in_is_edited_as_its_players_would(open_editor):
    puzzles = [
        "graphs.RushHour(['oooB', 'AAoB', 'oooo', 'oooo'])",
        "graphs.Robot(['00000'] * 4, (1, 1), (1, 4), 'north')",
        "graphs.TravelingCube(['#wcw', 'wwww', 'rwwc'], order='c')",
        "graphs.Bloxorz(['X...O', '.....'])",
    ]
    level = "graphs.Sokoban(['######', '#@$ .#', '#    #', '######'])"
    page = open_editor(level, *(f"editor.puzzle = {puzzle}" for puzzle in puzzles))
    stroke(page, (4, 6), (1, 2), (1, 4))
    stroke(page, (4, 6), (1, 4), (2, 3))
    stroke(page, (4, 6), (1, 1), (1, 4))
    expect_answer(page, graphs.Sokoban(["######", "#   +#", "#  $ #", "######"]))

    run(page, 1)
    expect(page.locator(".palette")).to_contain_text("red car")
    stroke(page, (4, 4), (1, 3), (2, 2))
    stroke(page, (4, 4), (3, 0), (3, 2), brush="new vehicle")
    expect_answer(page, graphs.RushHour(["oooo", "AABo", "ooBo", "CCCo"]))
    stroke(page, (4, 4), (3, 1), brush="empty")
    expect_answer(page, graphs.RushHour(["oooo", "AABo", "ooBo", "oooo"]))

    run(page, 2)
    expect(page.locator("[name=origin]")).to_have_value("1, 1")
    stroke(page, (4, 5), (0.5, 0.5), (2.5, 1.5))
    stroke(page, (4, 5), (0.5, 3.5), (1.5, 3.5))
    expect_answer(page, graphs.Robot(["00000"] * 4, (3, 2), (2, 4), "north"))

    run(page, 3)
    expect(page.locator("[name=order]")).to_have_value("c")
    stroke(page, (3, 4), (0, 2), (1, 1))
    page.fill("[name=order]", "rc")
    page.keyboard.press("Enter")
    stroke(page, (3, 4), (2, 3), brush="floor")
    expect_answer(page, graphs.TravelingCube(["#www", "wcww", "rwww"], order="rc"))

    run(page, 4)
    stroke(page, (2, 5), (1, 2), (1, 1), brush="block")
    expect_answer(page, graphs.Bloxorz(["....O", ".XX.."]))


MARIMO = f"""import marimo
app = marimo.App()

@app.cell
def _():
    import analysis, graphs
    analysis.edit({RIDE})
    return
"""


def test_a_stroke_is_answered_in_marimo(browser, tmp_path):
    (tmp_path / "paint.py").write_text(MARIMO)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    arguments = ["run", "paint.py", "--headless", "--host=127.0.0.1", f"--port={port}"]
    env = os.environ | {"MARIMO_SKIP_UPDATE_CHECK": "1", "HOME": str(tmp_path)}
    server = subprocess.Popen([sys.executable, "-m", "marimo", *arguments], cwd=tmp_path, env=env)
    try:
        while not is_listening(port):
            assert server.poll() is None
            time.sleep(0.2)
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{port}")
        expect(page.locator(".headline")).to_contain_text("Solved")
        stroke(page, (3, 6), (0, 2), (2, 2))
        expect_answer(page, graphs.Monocycle(["S.#..T", "..#...", "..#..."]))
        page.close()
    finally:
        server.kill()
        server.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
