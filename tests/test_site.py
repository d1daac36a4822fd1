"""The built manual: what its buttons copy runs, and its search knows a reader's words."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from docs.site.build import ROOT, SITE
from tests.browser import CHROMIUM, chromium

pytestmark = [pytest.mark.browser, pytest.mark.skipif(CHROMIUM is None, reason="no Chromium")]

COPIED = """() => {
  const texts = [];
  document.execCommand = () => texts.push([...document.querySelectorAll("textarea")].at(-1).value);
  for (const button of document.querySelectorAll("button.copybtn")) {
    if (!button.closest(".highlight-sh, .highlight-text")) button.click();
  }
  return texts;
}"""
SEARCHES = {
    "all shortest paths": "how-do-i",
    "save a picture": "how-do-i",
    "the distance to every state": "large-spaces",
    "moves with different costs": "costs",
    "read a contest's input file": "read-input",
    "tutorial": "tutorial",
}


def run(code, folder, *options):
    folder.mkdir()
    command, env = [sys.executable, *options, "-"], os.environ | {"MPLBACKEND": "agg"}
    return subprocess.run(command, input=code, cwd=folder, env=env, capture_output=True, text=True)


def test_the_built_manual(tmp_path):
    subprocess.run([sys.executable, "-m", "docs.site.build"], cwd=ROOT, check=True)
    programs = {}
    with chromium() as browser:
        page = browser.new_page()
        for path in sorted(
            [*SITE.glob("*.html"), *SITE.glob("guides/*.html"), *SITE.glob("api/*")]
        ):
            page.goto(path.as_uri())
            if page.locator(".highlight-python, .highlight-pycon, .doctest").count():
                page.wait_for_selector("button.copybtn", state="attached")
                programs[path.stem] = "\n".join(page.evaluate(COPIED)) + "\n"
                assert "import " in programs[path.stem], path.stem
            if path.parent.name == "api":
                assert "In the manual" in page.inner_text("article"), path.stem
            if path.stem.startswith("analysis.plot.") and path.stem.islower():
                assert page.locator("article img").count() == 1, path.stem
        for words, wanted in SEARCHES.items():
            page.goto(f"{(SITE / 'search.html').as_uri()}?q={words}")
            page.wait_for_selector(".search-summary:has-text('finished')")
            links = page.locator("ul.search li a").evaluate_all("(all) => all.map((a) => a.href)")
            assert any(f"/{wanted}.html" in link for link in links[:3]), (words, links[:3])
        page.goto((SITE / "index.html").as_uri())
        page.evaluate("document.body.dataset.theme = 'dark'")
        page.frame_locator("#game").locator("html.dark").wait_for()

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = dict(zip(programs, pool.map(lambda n: run(programs[n], tmp_path / n), programs)))
    assert {name: done.stderr for name, done in runs.items() if done.returncode} == {}
    assert len(runs) > 70 and (tmp_path / "tutorial/ride.png").is_file()
    at_prompt = run(programs["tutorial"], tmp_path / "prompt", "-i")
    assert "Error" not in at_prompt.stderr and runs["tutorial"].stdout == at_prompt.stdout != ""
