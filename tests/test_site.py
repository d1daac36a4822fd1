"""The built manual: what its buttons copy runs, and its search knows a reader's words."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from docs.site.build import ROOT, SITE
from tests.browser import CHROMIUM, chromium

pytestmark = [pytest.mark.browser, pytest.mark.skipif(CHROMIUM is None, reason="no Chromium")]

COPIED = """() => {
  const texts = [];
  document.execCommand = () => texts.push([...document.querySelectorAll("textarea")].at(-1).value);
  for (const button of document.querySelectorAll("button.copybtn")) {
    if (!button.closest(".highlight-sh, .highlight-text, .highlight-js")) button.click();
  }
  return texts;
}"""
IS_ENLARGED = """async (picture) => {
  await picture.decode();
  return picture.parentNode.href === picture.src && picture.naturalWidth >= 1.9 * picture.width;
}"""
# Each query, with the pages that would answer it.
SEARCHES = {
    "shortest path in a grid": "how-do-i",
    "multi-source start": "how-do-i|use-networkx",
    "stress test": "test-solutions",
    "check if a level is solvable": "how-do-i|understand|graphs.solve",
    "15-puzzle": "ship-hints",
    "A*": "how-do-i|teach-search|large-spaces",
    "all shortest paths": "how-do-i",
    "save a picture": "how-do-i|print",
    "adjacency list": "how-do-i|adapt-rules",
    "stdin": "how-do-i|shell",
    "weighted edges dijkstra": "costs|adapt-rules|teach-search",
    "why is my puzzle unsolvable": "understand|analysis.explain|how-do-i",
    "out of memory too many states": "large-spaces|performance|graphs.TooManyStates",
    "generate random levels": "design|shell",
    "deadlock in sokoban": "understand|puzzles|analysis.plot.traps|graphs.Sokoban|gallery",
    "make a gif of the solution": "gallery|analysis.plot.animate|shell",
    "change the colors of a plot": "print|draw",
    "figure for a latex paper": "print",
    "convert to dataframe": "use-networkx|many-puzzles|analysis.to_frame",
    "open in gephi": "how-do-i|use-networkx",
    "keys and doors maze": "make-it-fast|draw|4-your-own-puzzle|write-rules",
    "two players on one board": "write-rules|draw",
    "run in parallel on several cores": "design",
    "alphabetical tie breaking": "teach-search",
    "homework for students": "play|teach-search",
    "how hard is a level": "design|analysis.difficulty",
    "generate test data for a contest": "test-solutions",
    "hints in javascript": "ship-hints",
    "longest path": "how-do-i",
    "installation": "index|tutorial",
}


def run(code, folder, *options):
    folder.mkdir()
    command, env = [sys.executable, *options, "-"], os.environ | {"MPLBACKEND": "agg"}
    return subprocess.run(command, input=code, cwd=folder, env=env, capture_output=True, text=True)


def check_pictures_and_downloads(page, path):
    page.goto(path.as_uri())
    for picture in page.locator("article img[src*=_images]").all():
        assert "/" not in picture.get_attribute("alt"), path.stem
        if picture.get_attribute("src").endswith(".png"):
            assert picture.evaluate(IS_ENLARGED), (path.stem, picture.get_attribute("src"))
    if path.parent.name == "notebooks":
        download = path.parent / page.get_attribute("a.download", "href")
        assert download.read_bytes() == (ROOT / "notebooks" / download.name).read_bytes()
        is_cut = "(all) => all.some((text) => text.scrollWidth > text.clientWidth)"
        assert not page.locator(".output.stream pre").evaluate_all(is_cut), path.stem


def test_the_built_manual(tmp_path):
    subprocess.run([sys.executable, "-m", "docs.site.build"], cwd=ROOT, check=True)
    programs, files = {}, [str(path).lower() for path in SITE.rglob("*")]
    assert len(set(files)) == len(files)
    with chromium() as browser:
        page = browser.new_page()
        for path in sorted(
            [
                *SITE.glob("*.html"),
                *SITE.glob("guides/*.html"),
                *SITE.glob("api/*"),
                *SITE.glob("notebooks/*.html"),
            ]
        ):
            page.goto(path.as_uri())
            if page.locator(".highlight-python, .highlight-pycon, .doctest").count():
                page.wait_for_selector("button.copybtn", state="attached")
                programs[path.stem] = "\n".join(page.evaluate(COPIED)) + "\n"
                assert "import " in programs[path.stem], path.stem
            for link in page.locator("p:has-text('In the manual:') a").all():
                guide = (path.parent / link.get_attribute("href")).read_text(encoding="utf-8")
                assert path.stem.removesuffix("-class").rpartition(".")[2] in guide, path.stem
            if path.stem.startswith("analysis.plot.") and path.stem.islower():
                assert page.locator("article img").count() == 1, path.stem
        missed = {}
        for words, wanted in SEARCHES.items():
            page.goto(f"{(SITE / 'search.html').as_uri()}?q={words}")
            page.wait_for_selector(".search-summary")
            links = page.locator("ul.search li a").evaluate_all("(all) => all.map((a) => a.href)")
            assert "CHANGELOG" not in " ".join(links)
            if not re.search(rf"/({wanted})\.html", " ".join(links[:3])):
                missed[words] = [link.partition("/site/")[2] for link in links[:3]]
        assert missed == {}
        page.goto((SITE / "api/graphs.trace.html").as_uri())
        for linked in ("graphs.solve.html", "graphs.Trace-class.html"):
            assert page.locator(f"article a[href^='{linked}']").count()
        for path in [SITE / "gallery.html", *SITE.glob("notebooks/*.html")]:
            check_pictures_and_downloads(page, path)
        page.set_viewport_size({"width": 1280, "height": 720})
        page.goto((SITE / "index.html").as_uri())
        page.frame_locator("#game").locator("#status:has-text('needed')").click()
        page.keyboard.press("ArrowUp")
        expect(page.frame_locator("#game").locator("#message.fatal")).to_be_in_viewport(ratio=1)
        page.evaluate("document.body.dataset.theme = 'dark'")
        page.frame_locator("#game").locator("html.dark").wait_for()

    assert {path.stem for path in ROOT.glob("notebooks/*.ipynb")} <= programs.keys()
    with_blocks = [name for name, code in programs.items() if ":\n    " in code]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = dict(zip(programs, pool.map(lambda n: run(programs[n], tmp_path / n), programs)))
        typed = pool.map(lambda n: run(programs[n], tmp_path / f"{n}-typed", "-i"), with_blocks)
        at_prompt = dict(zip(with_blocks, typed))
    assert {name: done.stderr for name, done in runs.items() if done.returncode} == {}
    assert len(runs) > 70 and (tmp_path / "tutorial/ride.png").is_file()
    assert {name: done.stderr for name, done in at_prompt.items() if "Error" in done.stderr} == {}
    assert runs["tutorial"].stdout == at_prompt["tutorial"].stdout != ""
