"""Sphinx's settings. `make docs` builds the site, by way of build.py."""

import inspect
from pathlib import Path

from docutils import nodes
from sphinx import addnodes

import graphs

project, release, html_title = "puzzlespace", graphs.__version__, "puzzlespace"
html_show_copyright = html_show_sourcelink = html_use_index = False
html_show_search_summary = False  # which a browser cannot fetch from a folder
extensions = ["myst_nb", "numpydoc", "sphinx.ext.autosummary", "sphinx.ext.viewcode"]
templates_path = [str(Path(__file__).parent)]
html_theme, html_static_path, html_css_files = "furo", ["site.css"], ["site.css"]
myst_heading_anchors = 2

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


def public_bases(app, name, member, options, bases):
    bases[:] = [
        f":class:`graphs.{base.__name__}`" if base.__name__ in graphs.__all__ else base
        for base in member.__bases__
        if base.__name__ in graphs.__all__ or base.__module__ == "builtins"
    ] or [object]


def setup(app):
    app.connect("doctree-read", link_names)
    app.connect("autodoc-skip-member", skip_attributes)
    app.connect("autodoc-process-bases", public_bases)
