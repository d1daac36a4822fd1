"""A Sphinx extension that lists the manual's sections for search.js, and fetches MiniSearch."""

import json
import posixpath
import subprocess
import tarfile
from pathlib import Path

from docutils import nodes

MINISEARCH = "7.2.0"
WEIGHTS = {"how-do-i": 2.2, "guides": 2, "tutorial": 1.6, "api": 0.8, "development": 0.4}
"""By page or folder. Any other has 1."""

_FILES = ("dist/umd/index.js", "LICENSE.txt")

_sections = {}


def _own_text(section):
    """Return a section's words, without its heading, its subsections and its pictures."""
    skipped = nodes.section | nodes.title | nodes.raw | nodes.image | nodes.comment

    def words(node):
        if isinstance(node, nodes.Text):
            return node.astext()
        gap = "" if isinstance(node, nodes.TextElement) else " "
        return gap.join(words(child) for child in node.children if not isinstance(child, skipped))

    return " ".join(words(section).split())


def _rows(section, page):
    """Yield each row of a table of tasks, with the place that it links to."""
    for row in section.findall(nodes.row):
        if link := next(row[-1].findall(nodes.reference), None):
            target = link.get("refuri") or f"{page}.html#{link['refid']}"
            yield posixpath.normpath(target), row[0].astext(), f"Use {row[1].astext()}."


def collect(app, doctree, page):
    if page in ("CHANGELOG", "api"):
        return
    sections = list(doctree.findall(nodes.section))
    common = {"page": sections[0][0].astext(), "weight": WEIGHTS.get(page.partition("/")[0], 1)}
    found = [
        (
            f"{page}.html" + f"#{section['ids'][0]}" * (number > 0),
            section[0].astext(),
            _own_text(section),
        )
        for number, section in enumerate(sections)
    ]
    if page == "how-do-i":
        found[:1] = _rows(sections[0], page)
    _sections[page] = [
        {"url": url, "title": title, "text": text, **common} for url, title, text in found
    ]


def write(app, error):
    if error:
        return
    site = Path(app.outdir)
    every = [section for page in sorted(_sections) for section in _sections[page]]
    (site / "_static/sections.js").write_text(f"const SECTIONS = {json.dumps(every)};\n")
    archive = site.parent / f"minisearch-{MINISEARCH}.tgz"
    if not archive.exists():
        command = ["npm", "pack", "--silent", f"minisearch@{MINISEARCH}"]
        subprocess.run(command, cwd=site.parent, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(archive) as package:
        code, terms = (package.extractfile(f"package/{name}").read() for name in _FILES)
    (site / "_static/minisearch.js").write_bytes(b"/*\n" + terms + b"*/\n" + code)
    for unused in ("searchindex.js", "_static/searchtools.js"):
        (site / unused).unlink(missing_ok=True)


def setup(app):
    app.connect("doctree-resolved", collect)
    app.connect("build-finished", write)
