"""Sphinx's settings. `make docs` builds the site, by way of build.py."""

import inspect
import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes

import graphs

project, release, html_title = "puzzlespace", graphs.__version__, "puzzlespace"
html_show_copyright = html_show_sourcelink = html_use_index = False
html_show_search_summary = False  # which a browser cannot fetch from a folder
extensions = ["myst_nb", "numpydoc", "sphinx.ext.autosummary", "sphinx.ext.viewcode"]
extensions.append("sphinx_copybutton")
copybutton_exclude = ".linenos, .gp, .go"  # prompts and outputs
copybutton_selector = "div:not(.output, .highlight-text) > div.highlight pre"
templates_path = [str(Path(__file__).parent)]
html_theme, html_static_path, html_css_files = "furo", ["site.css"], ["site.css"]
myst_heading_anchors = 3

# Notebooks show the outputs that they were saved with. The editor's is a still.
nb_execution_mode = "off"
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

autodoc_typehints, autodoc_member_order = "none", "bysource"
autodoc_inherit_docstrings = numpydoc_show_class_members = False
viewcode_follow_imported_members = True
# These differ only in letter case, which macOS and Windows do not tell apart.
autosummary_filename_map = {
    f"{package}.{name}": f"{package}.{name}-class"
    for package, names in {
        "graphs": ["Trace"],
        "analysis": ["Census", "Design", "Difficulty", "Stats", "Suite"],
    }.items()
    for name in names
}

DOCS = Path(__file__).parents[1]
GUIDES = [*sorted(DOCS.glob("guides/*.md")), DOCS / "puzzles.md", DOCS / "reference.md"]
IMPORTS = {
    "nx": "import networkx as nx",
    "analysis": "import analysis",
    "graphs": "import graphs",
    "plot": "from analysis import plot",
}


def link_names(app, doctree):
    """Link code such as `graphs.solve` to its page, so that the sources need no markup for it."""
    for literal in list(doctree.findall(nodes.literal)):
        name = literal.astext()
        is_linked = isinstance(literal.parent, nodes.reference | addnodes.pending_xref)
        if name.startswith(("graphs.", "analysis.", "plot.")) and not is_linked:
            target = f"analysis.{name}" if name.startswith("plot.") else name
            link = addnodes.pending_xref(refdomain="py", reftype="obj", reftarget=target)
            literal.parent.replace(literal, link)
            link += literal


def skip_attributes(app, what, name, member, skip, options):
    """Leave out what a class's docstring describes already."""
    is_field = (inspect.getdoc(member) or "").startswith("Alias for field")
    return skip or is_field or name in ("State", "move_names") or None


def complete_page(app, what, name, member, options, lines):
    """Give a docstring's example its imports and its picture, and link to the guide."""
    text, short = "\n".join(lines), name.replace("analysis.plot.", "plot.")
    if prompts := [k for k, line in enumerate(lines) if line.startswith(">>> ")]:
        used = (line for word, line in IMPORTS.items() if re.search(rf"\b{word}\.", text))
        lines[prompts[0] : prompts[0]] = [f">>> {line}" for line in used]
    for picture in Path(app.srcdir).glob(f"images/{short}.*"):
        lines += ["", f".. image:: /images/{picture.name}", "   :alt: What the example draws", ""]
    if what in ("function", "class", "exception"):
        guide = guide_to(short)
        summary_end = lines.index("") if "" in lines else len(lines)
        lines[summary_end:summary_end] = ["", f"In the manual: :doc:`/{guide}`."]


def guide_to(name):
    """Name the page that says most about a function or a class."""
    bare = name.rpartition(".")[2]

    def mentions(page):
        text = page.read_text(encoding="utf-8")
        named = len(re.findall(rf"{name}\b", text)) + (page.stem == "puzzles") * text.count(
            f"{bare}("
        )
        return named, len(re.findall(rf"\b{bare}\b", text, re.IGNORECASE))

    pages = [DOCS / "gallery.md"] if name.startswith("plot.") else GUIDES
    return max(pages, key=mentions).relative_to(DOCS).with_suffix("").as_posix()


def public_bases(app, name, member, options, bases):
    bases[:] = [
        f":class:`graphs.{base.__name__}`" if base.__name__ in graphs.__all__ else base
        for base in member.__bases__
        if base.__name__ in graphs.__all__ or base.__module__ == "builtins"
    ] or [object]


def setup(app):
    app.connect("doctree-read", link_names)
    app.connect("autodoc-process-docstring", complete_page, priority=100)  # before numpydoc
    app.connect("autodoc-skip-member", skip_attributes)
    app.connect("autodoc-process-bases", public_bases)
