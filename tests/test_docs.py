"""Every example in the README and the manual runs, and prints what the page says."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib as mpl
import pytest

import analysis
import graphs
from analysis import plot
from graphs.model.protocols import OPTIONAL, members_of

ROOT = Path(__file__).parents[1]
PATHS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]
PAGES = {path.name: path for path in PATHS}


class ExactButForPadding(doctest.OutputChecker):
    """Ignores the spaces with which pandas pads the ends of its lines, and no others."""

    def check_output(self, want, got, optionflags):
        return super().check_output(want, re.sub(r" +$", "", got, flags=re.M), optionflags)


@pytest.fixture(autouse=True)
def own_style():
    with mpl.rc_context():  # as an example may change rcParams
        yield


def text_of(*names):
    return "\n".join(PAGES[name].read_text(encoding="utf-8") for name in names)


@pytest.mark.parametrize("name", sorted(PAGES))
def test_examples_run_and_links_lead_somewhere(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(ExactButForPadding(), verbose=False)
    for language, code in re.findall(r"^```(\S+)\n(.*?)^```", text_of(name), re.DOTALL | re.M):
        if language == "python":
            exec(code, names)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(code, names, name, name, 0)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs
        elif language == "sh":
            lines = [line for line in code.splitlines() if not line.startswith(("make", "pip"))]
            subprocess.run(["sh", "-ec", "\n".join(lines)], check=True)
        else:
            assert language in ("text", "js", "{toctree}", "{eval-rst}", "{raw}")
    for target in re.findall(r"\]\(([^)#]+)", text_of(name)):
        assert (PAGES[name].parent / target).exists(), target


@pytest.mark.parametrize("package", [graphs, analysis, plot])
def test_the_reference_has_every_public_name(package):
    words = set(re.findall(r"[\w.]+", text_of("api.md", "reference.md")))
    assert {f"{package.__name__}.{name}" for name in package.__all__} <= words


def test_the_manual_has_every_optional_member():
    words = set(re.findall(r"`(\w+)", text_of(*PAGES)))
    assert {name for protocol in OPTIONAL for name in members_of(protocol)} <= words


def test_each_example_of_how_do_i_runs_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"^```(py\w+)\n(.*?)^```", text_of("how-do-i.md"), re.DOTALL | re.M)
    for language, code in blocks:
        exec(code if language == "python" else doctest.script_from_examples(code), {})
    assert len(blocks) > 10


@pytest.mark.parametrize("name", sorted(PAGES.keys() - {"CHANGELOG.md"}))
def test_a_page_that_names_the_other_engine_says_what_it_means(name):
    _, engine, rest = " ".join(text_of(name).split()).partition('engine="scipy"')
    assert not engine or "with no graph, and quicker" in rest[:90]
