import doctest
import re
from pathlib import Path

import pytest

import analysis
import graphs
from analysis import plot

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


@pytest.mark.parametrize("name", sorted(PAGES))
def test_examples_run_and_links_lead_somewhere(name):
    text = PAGES[name].read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), {"__name__": "__main__"})
    assert doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8").failed == 0
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (PAGES[name].parent / target).exists(), target


@pytest.mark.parametrize("package", [graphs, analysis, plot])
def test_the_reference_has_every_public_name(package):
    words = set(re.findall(r"\w+", PAGES["reference.md"].read_text(encoding="utf-8")))
    assert set(package.__all__) <= words
