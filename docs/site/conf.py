"""Sphinx's settings. `make docs` builds the site, by way of build.py."""

import inspect
import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.util.osutil import relative_uri

import graphs

project, release, html_title = "puzzlespace", graphs.__version__, "puzzlespace"
html_show_copyright = html_show_sourcelink = html_use_index = False
html_show_search_summary = False  # which a browser cannot fetch from a folder
extensions = ["myst_nb", "numpydoc", "sphinx.ext.autosummary", "sphinx.ext.viewcode"]
extensions.append("sphinx_copybutton")
copybutton_exclude = ".linenos, .gp, .go"  # prompts and outputs
copybutton_selector = "div:not(.output, .highlight-text) > div.highlight pre"
templates_path = [str(Path(__file__).parent)]
html_theme, html_static_path = "furo", ["site.css", "search.js"]
html_css_files, html_js_files = ["site.css"], ["search.js"]
exclude_patterns = ["downloads"]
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
GUIDES = [
    *sorted(DOCS.glob("guides/*.md")),
    *(DOCS / f"{name}.md" for name in ("puzzles", "reference", "how-do-i", "performance")),
]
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
    if what in ("function", "class", "exception") and (guide := guide_to(short)):
        summary_end = lines.index("") if "" in lines else len(lines)
        lines[summary_end:summary_end] = ["", f"In the manual: :doc:`/{guide}`."]


def guide_to(name):
    """Name the page that says most about a function or a class, or None if none names it."""
    bare = name.rpartition(".")[2]
    # Names in `plot` have twins in the other packages, such as `stats`.
    pattern = rf"{name}\b" if name.startswith("plot.") else rf"{name}\b|`{bare}\("

    def mentions(page):
        text = page.read_text(encoding="utf-8")
        is_its_own = page.stem == "puzzles" and f"`{bare}(" in text
        return len(re.findall(pattern, text)) + 100 * is_its_own

    gallery = [DOCS / "gallery.md"] if name.startswith("plot.") else []
    best = next(filter(mentions, gallery), None) or max(GUIDES, key=mentions)
    return best.relative_to(DOCS).with_suffix("").as_posix() if mentions(best) else None


def suit_the_prompt(app, doctree):
    """Make code safe to paste at Python's prompt, where an empty line ends a block."""
    for block in doctree.findall(
        lambda n: isinstance(n, nodes.literal_block | nodes.doctest_block)
    ):
        code = block.astext().rstrip("\n")
        if code.startswith(">>> "):
            code = re.sub(
                r"^>>> (?:@.*|.*:)(?:\n\.\.\. .*)+", r"\g<0>\n...", code, flags=re.MULTILINE
            )
        elif block.get("language") == "python":
            code = re.sub(r"\n\n( +)", r"\n\1\n\1", code)
            code += "\n\n" if code.rpartition("\n")[2].startswith(" ") else ""
        else:
            continue
        block[:], block.rawsource = [nodes.Text(code)], code


def finish_pictures(app, doctree, page):
    """Let a click enlarge each picture, and describe those that a notebook has drawn."""
    folder = relative_uri(app.builder.get_target_uri(page), "_images")
    for image in list(doctree.findall(nodes.image)):
        image.setdefault("alt", "What the code above draws")
        _, file = app.env.images[image["candidates"]["*"]]
        link = nodes.reference("", "", internal=True, refuri=f"{folder}/{file}")
        image.parent.replace(image, link)
        link += image


def public_bases(app, name, member, options, bases):
    bases[:] = [
        f":class:`graphs.{base.__name__}`" if base.__name__ in graphs.__all__ else base
        for base in member.__bases__
        if base.__name__ in graphs.__all__ or base.__module__ == "builtins"
    ] or [object]


def setup(app):
    app.connect("doctree-read", link_names)
    app.connect("doctree-read", suit_the_prompt)
    app.connect("doctree-resolved", finish_pictures)
    app.connect("autodoc-process-docstring", complete_page, priority=100)  # before numpydoc
    app.connect("autodoc-skip-member", skip_attributes)
    app.connect("autodoc-process-bases", public_bases)
