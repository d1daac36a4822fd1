"""Build the site in build/site, with warnings as errors. Run it with `make docs`."""

import shutil
import sys
from pathlib import Path

from sphinx.cmd.build import build_main

import analysis
import graphs

ROOT = Path(__file__).parents[2]
SOURCE, SITE = ROOT / "build/site-source", ROOT / "build/site"


def gather_pages() -> None:
    """Copy the pages into the one folder that Sphinx reads, and mend the links between them."""
    shutil.copytree(ROOT / "docs", SOURCE, ignore=shutil.ignore_patterns("site", "*.py"))
    shutil.copytree(ROOT / "notebooks", SOURCE / "notebooks", ignore=shutil.ignore_patterns(".*"))
    shutil.copy(ROOT / "CHANGELOG.md", SOURCE)
    for page in SOURCE.rglob("*.md"):
        text = page.read_text(encoding="utf-8")
        text = text.replace("../notebooks/", "notebooks/").replace("](docs/", "](")
        page.write_text(text, encoding="utf-8")


def build() -> int:
    for folder in (SOURCE, SITE):
        shutil.rmtree(folder, ignore_errors=True)
    gather_pages()
    SITE.mkdir()
    G = graphs.state_graph(graphs.Monocycle.examples()[1])
    analysis.explore(G, title="The Monocycle").save(SITE / "monocycle.html")
    options = ["--quiet", "--fail-on-warning", "--conf-dir", str(Path(__file__).parent)]
    return build_main([*options, "--doctree-dir", str(SOURCE / ".cache"), str(SOURCE), str(SITE)])


if __name__ == "__main__":
    sys.exit(build())
