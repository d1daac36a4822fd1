"""Sphinx's settings. `make docs` builds the site, by way of build.py."""

import ast
import inspect
import re
from itertools import pairwise
from pathlib import Path

from docutils import nodes
from numpydoc.xref import DEFAULT_LINKS
from PIL import Image
from sphinx import addnodes
from sphinx.util.osutil import relative_uri

import analysis
import graphs
from analysis import plot

project, release, html_title = "puzzlespace", graphs.__version__, "puzzlespace"
html_show_copyright = html_show_sourcelink = html_use_index = False
extensions = ["myst_nb", "numpydoc", "sphinx.ext.autosummary", "sphinx.ext.viewcode"]
extensions += ["sphinx_copybutton", "docs.site.sections"]
copybutton_exclude = ".linenos, .gp, .go"  # prompts and outputs
copybutton_selector = "div:not(.output, .highlight-text) > div.highlight pre"
templates_path = [str(Path(__file__).parent)]
html_theme, html_static_path = "furo", ["site.css", "search.js"]
html_css_files = ["site.css"]
exclude_patterns = ["downloads"]
myst_heading_anchors = 3

# Notebooks show the outputs that they were saved with. The editor's is a still.
nb_execution_mode = "off"
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

autodoc_typehints, autodoc_member_order = "none", "bysource"
autodoc_inherit_docstrings = numpydoc_show_class_members = False
viewcode_follow_imported_members = True

DOCS = Path(__file__).parents[1]
API = (DOCS / "api.md").read_text(encoding="utf-8")
PUBLIC = {
    f"{package.__name__}.{name}": getattr(package, name)
    for package in (plot, analysis, graphs)
    for name in package.__all__
}
PAGED = {name: thing for name, thing in PUBLIC.items() if callable(thing) and f" {name}\n" in API}
# macOS and Windows do not tell apart file names that differ only in letter case.
autosummary_filename_map = {
    name: f"{name}-class" for name in PAGED if name != name.lower() and name.lower() in PAGED
}
numpydoc_xref_param_type, numpydoc_xref_ignore = True, "all"
# Its own aliases would link to Python's manual, which is not at hand.
numpydoc_xref_aliases = {word: word for word in DEFAULT_LINKS} | {
    name.rpartition(".")[2]: name for name, thing in PAGED.items() if inspect.isclass(thing)
}

GUIDES = [
    *sorted(DOCS.glob("guides/*.md")),
    *(DOCS / f"{name}.md" for name in ("puzzles", "reference", "how-do-i", "performance")),
]
USES_PANDAS = re.compile(r"\b(to_frame|analysis\.measure)\(|import pandas")
NEEDS_PANDAS = "Some of this page's code needs pandas, which the `jupyter` extra installs."
IMPORTS = {
    "nx": "import networkx as nx",
    "analysis": "import analysis",
    "graphs": "import graphs",
    "plot": "from analysis import plot",
}


def full_name(code, page):
    """Find the public name that some code stands for. On a function's page, it may be bare."""
    name = code.removesuffix("()")
    if name.startswith(("graphs.", "analysis.", "plot.")):
        return f"analysis.{name}" if name.startswith("plot.") else name
    own = page.removeprefix("api/").removesuffix("-class")
    if own not in PAGED:
        return None
    parameters = re.findall(r"^ *([\w, ]+)$", inspect.getdoc(PAGED[own]), re.MULTILINE)
    if name in re.findall(r"\w+", " ".join(parameters)) and name.islower():
        return None
    packages = (own.rpartition(".")[0], "graphs", "analysis")
    return next((full for p in packages if (full := f"{p}.{name}") in PAGED and full != own), None)


def link_names(app, doctree):
    """Link code such as `graphs.solve` to its page, so that the sources need no markup for it."""
    for literal in list(doctree.findall(nodes.literal)):
        is_linked = isinstance(literal.parent, nodes.reference | addnodes.pending_xref)
        if not is_linked and (target := full_name(literal.astext(), app.env.docname)):
            link = addnodes.pending_xref(refdomain="py", reftype="obj", reftarget=target)
            literal.parent.replace(literal, link)
            link += literal


def mention_pandas(app, page, source):
    is_markdown = source[0].startswith("# ") and page != "CHANGELOG"
    if is_markdown and USES_PANDAS.search(source[0]) and "needs pandas" not in source[0]:
        source[0] = source[0].replace("\n```py", f"\n{NEEDS_PANDAS}\n\n```py", 1)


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
    if USES_PANDAS.search(text) and "needs pandas" not in text:
        lines += ["", "The example needs pandas."]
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


def with_blocks_ended(code):
    """Put an empty line after each block that another statement follows at once."""
    lines = code.split("\n")
    for first, second in reversed(list(pairwise(ast.parse(code).body))):
        if hasattr(first, "body") and second.lineno == first.end_lineno + 1:
            lines.insert(first.end_lineno, "")
    return "\n".join(lines)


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
        elif block.get("language") in ("python", "ipython3"):
            block["language"] = "python"  # IPython's highlighter would drop the last empty line
            code = with_blocks_ended(re.sub(r"\n\n( +)", r"\n\1\n\1", code))
            code += "\n\n" if code.rpartition("\n")[2].startswith(" ") else ""
        else:
            continue
        block[:], block.rawsource = [nodes.Text(code)], code


def finish_pictures(app, doctree, page):
    """Show each picture at half its size, which a click enlarges, and describe a notebook's."""
    folder = relative_uri(app.builder.get_target_uri(page), "_images")
    for image in list(doctree.findall(nodes.image)):
        image.setdefault("alt", "What the code above draws")
        _, file = app.env.images[image["candidates"]["*"]]
        if not file.endswith(".png"):
            continue
        with Image.open(Path(app.srcdir, image["candidates"]["*"])) as picture:
            image["width"] = f"{picture.width // 2}px"
        image.attributes.pop("height", None)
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
    app.connect("source-read", mention_pandas)
    app.connect("doctree-read", link_names)
    app.connect("doctree-read", suit_the_prompt)
    app.connect("doctree-resolved", finish_pictures)
    app.connect("autodoc-process-docstring", complete_page, priority=100)  # before numpydoc
    app.connect("autodoc-skip-member", skip_attributes)
    app.connect("autodoc-process-bases", public_bases)
