"""Whatever befalls two editors, no board is replaced without being kept."""

import json
from pathlib import Path
from string import Template
from tempfile import mkdtemp

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from playwright.sync_api import expect

import analysis
import graphs
from analysis.editor.widget import Editor
from tests.browser import drag
from tests.lab import in_editor

pytestmark = pytest.mark.browser

FIRST = graphs.Monocycle(["S..T", "...."])
HOST = Template((Path(__file__).parent / "editor_host.html").read_text(encoding="utf-8"))
SYNCED = ("_name", "_held", "_overlay", "_answer", "_notice", "_has_stills", "_replaced")
PASTES = {
    "S#.T\n.#..": ["S#.T", ".#.."],
    "S.#\n..": ["S.#", "..."],
    "2 3\nS.#\n#.T\n0 0": ["S.#", "#.T"],
}
slots = st.sampled_from([0, 1])


def _rows_in(text):
    return text.replace(" ", ".").split("\n")  # a Monocycle takes a space for floor


class Notebook:
    """Two real views and their real widgets, of which the first keeps a file."""

    def __init__(self, page, folder):
        self.page, self.path = page, Path(mkdtemp(dir=folder)) / "level.txt"
        host = folder / "host.html"
        script = json.dumps(str(Editor._esm)).replace("</", "<\\/")
        host.write_text(HOST.substitute(style=Editor._css, script=script), encoding="utf-8")
        page.goto(host.as_uri())
        page.wait_for_function("() => window.display")
        page.evaluate("localStorage.clear()")
        self.editors = [None, None]
        for slot in (0, 1):
            self.run_cell(slot)

    def view(self, slot):
        return self.page.locator(f'[id="{slot}"]')

    def state_of(self, slot):
        return json.loads(json.dumps({name: getattr(self.editors[slot], name) for name in SYNCED}))

    def display(self, slot):
        self.page.evaluate("([slot, state]) => display(slot, state)", [slot, self.state_of(slot)])

    def run_cell(self, slot):
        self.editors[slot] = analysis.edit(FIRST, path=[self.path, None][slot], max_states=1)
        self.display(slot)

    def catch_up(self, slot):
        for message in self.page.evaluate("takeMessages", slot):
            self.editors[slot]._on_message(None, message, [])
            self.page.evaluate("([k, state]) => setState(k, state)", [slot, self.state_of(slot)])

    def rows(self, slot):
        text = self.view(slot).locator("textarea")
        text.blur()
        lines = [line for line in _rows_in(text.input_value()) if "=" not in line]
        has_header = len(lines) > int(self.view(slot).locator("input.rows").input_value())
        return lines[1:-1] if has_header else lines

    def paint(self, slot, row, col):
        rows = self.rows(slot)
        shape = len(rows), len(rows[0])
        cells = [(row % shape[0], (col + k) % shape[1]) for k in (0, 1)]
        drag(self.page, *(in_editor(self.view(slot), shape, cell) for cell in cells))

    def entries(self, slot=0):
        self.view(slot).locator("details").evaluate("(history) => (history.open = false)")
        self.view(slot).locator("details").evaluate(
            "(history) => { history.open = true; history.ontoggle(); }"
        )
        return self.view(slot).locator(".entries button")

    def history(self):
        titles = self.entries().evaluate_all("(all) => all.map(({ title }) => title)")
        return list(map(_rows_in, titles))


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 1000, "height": 1800}), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def test_no_board_is_replaced_without_being_kept(page, tmp_path):
    class Editing(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.notebook, self.is_alive = Notebook(page, tmp_path), [True, True]
            self.finished, self.latest = [], {}

        def end_run(self, slot):
            self.finished += [self.latest.pop(slot)] if slot in self.latest else []

        def replace(self, slot):
            self.end_run(slot)
            self.finished.append(self.notebook.rows(slot))

        def change(self, slot, action):
            before = self.notebook.rows(slot)
            action()
            if (after := self.notebook.rows(slot)) != before:
                self.latest[slot] = after

        @rule(slot=slots, row=st.integers(0, 1), col=st.integers(0, 3))
        def stroke(self, slot, row, col):
            self.change(slot, lambda: self.notebook.paint(slot, row, col))

        @rule(slot=slots, text=st.sampled_from(sorted(PASTES)), is_answered=st.booleans())
        def paste(self, slot, text, is_answered):
            self.replace(slot)
            self.change(slot, lambda: self.notebook.view(slot).locator("textarea").fill(text))
            if is_answered and self.is_alive[slot]:
                self.answer(slot)
                assert self.notebook.rows(slot) == PASTES[text]

        @rule(slot=slots)
        def answer(self, slot):
            if not self.is_alive[slot]:
                return
            self.change(slot, lambda: self.notebook.catch_up(slot))
            held, rows = self.notebook.editors[slot]._held, self.notebook.rows(slot)
            assert _rows_in("\n".join(held["board"]["rows"])) == rows
            if slot == 0 and "error" not in held:
                assert graphs.Monocycle.read(self.notebook.path) == [graphs.Monocycle(rows)]

        @rule(slot=slots, number=st.integers(0, 3))
        def load(self, slot, number):
            entries = self.notebook.entries(slot)
            if number < entries.count():
                wanted = _rows_in(entries.nth(number).get_attribute("title"))
                self.replace(slot)
                entries.nth(number).click()
                assert self.notebook.rows(slot) == wanted

        @rule(slot=slots, walls=st.integers(1, 4))
        def set_from_code(self, slot, walls):
            if self.is_alive[slot]:
                self.answer(slot)
                self.replace(slot)
                self.notebook.editors[slot].puzzle = graphs.Monocycle(["S" + "#" * walls + "T"])
                state = self.notebook.state_of(slot)
                page.evaluate("([k, state]) => setState(k, state)", [slot, state])

        @rule(floors=st.integers(1, 4))
        def type_a_file_and_open_it(self, floors):
            self.notebook.path.write_text(row := "T" + "." * floors + "S")
            self.rerun(0)
            self.finished.append([row])

        @rule(slot=slots)
        def rerun(self, slot):
            self.end_run(slot)
            self.notebook.run_cell(slot)
            self.is_alive[slot] = True

        @rule()
        def restart(self):
            self.is_alive = [False, False]

        @rule()
        def reload(self):
            page.reload()
            page.wait_for_function("() => window.display")
            for slot in (0, 1):
                self.end_run(slot)
                (self.notebook.display if self.is_alive[slot] else self.rerun)(slot)

        @invariant()
        def history_has_each_that_was_opened_replaced_or_last_painted(self):
            kept = self.notebook.history()
            assert len(kept) == 50 or all(
                b in kept for b in [*self.finished, *self.latest.values()]
            )

    quick = settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(Editing, settings=quick)


def test_the_last_fifty_runs_are_kept_and_a_load_is_undone(page, tmp_path):
    notebook = Notebook(page, tmp_path)
    for length in range(1, 54):
        notebook.display(1)
        notebook.view(1).locator("textarea").fill("#" * length)
    painted = [board for board in notebook.history() if board != list(FIRST.rows)]
    assert painted == [["#" * length] for length in range(53, 4, -1)]
    assert page.evaluate("localStorage.length") == 50
    notebook.entries(1).last.click()
    assert notebook.rows(1) == ["#####"]
    notebook.view(1).get_by_role("button", name="Undo").click()
    assert notebook.rows(1) == ["#" * 53]


def test_work_that_release_0_4_kept_is_in_the_history(page, tmp_path):
    notebook = Notebook(page, tmp_path)
    kept = [{"author": "0.5", "time": 1, "board": {"rows": ["S#T"], "settings": {}}}]
    page.evaluate("(kept) => (localStorage['puzzlespace editor 1f'] = kept)", json.dumps(kept))
    notebook.entries(0).click()
    notebook.catch_up(0)
    assert graphs.Monocycle.read(notebook.path) == [graphs.Monocycle("S#T")]


def test_each_new_vehicle_is_another_while_the_kernel_is_busy(page, tmp_path):
    notebook = Notebook(page, tmp_path)
    notebook.editors[1] = analysis.edit(graphs.RushHour(["oooooo", "AAoooo", "oooooo", "oooooo"]))
    notebook.display(1)
    notebook.view(1).get_by_role("button", name="new vehicle").click()
    for row in (0, 2, 3):
        drag(page, *(in_editor(notebook.view(1), (4, 6), (row, col)) for col in (3, 4)))
    assert notebook.rows(1) == ["oooBBo", "AAoooo", "oooCCo", "oooDDo"]


def test_the_line_on_saving_follows_the_file_and_play_says_that_it_waits(page, tmp_path):
    notebook = Notebook(page, tmp_path)
    notebook.run_cell(0)
    editor, view, replies = notebook.editors[0], notebook.view(0), []
    assert view.locator(".saved").inner_text() == "This board was opened from level.txt."
    editor.send = replies.append
    notebook.path.unlink()
    view.locator("canvas").first.focus()
    notebook.catch_up(0)
    assert replies[-1]["fileNews"].startswith("level.txt is gone")
    view.get_by_role("button", name="Play").evaluate("(button) => button.onclick()")
    expect(view.locator(".notice")).to_contain_text("The page has not come yet")
