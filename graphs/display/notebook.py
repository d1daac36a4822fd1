"""HTML that still reads well where a notebook is untrusted, or an export is sanitized."""

from base64 import b64encode

from graphs.common.wording import as_markup

_UNLESS_SANITIZED = "content-visibility:hidden"
"""Sanitizers drop this style, and so reveal what it hides."""


def with_fallback(live: str, note: str, still: bytes | None = None) -> str:
    """Wrap markup that a sanitizer may remove, so that a note and a picture show in its place.

    With no ``still``, it is a picture itself, which only an export's sanitizer removes.
    """
    hidden, picture = "display:none", ""
    if still is not None:
        hidden, picture = _UNLESS_SANITIZED, image_html(still)
    shown = unless_exported(f'{live}<div style="{hidden}">{picture}</div>')
    return f'{shown}<div style="{hidden}">{as_markup(note)}</div>'


def unless_exported(markup: str) -> str:
    """Hide markup from a sanitized export, which would turn it into visible text.

    That drops styles too, which leaves the anchor to a rule of nbconvert's that hides its class.
    """
    return f'<a class="anchor-link" style="display:block">{markup}</a>'


def preformatted_html(text: str) -> str:
    font = 'style="font-family:monospace"'  # JupyterLab gives a `pre` the page's font
    return f'<pre class="tex2jax_ignore mathjax_ignore" {font}>{as_markup(text)}</pre>'


def image_html(png: bytes) -> str:
    """Show a picture that was drawn at twice its size."""
    width = int.from_bytes(png[16:20])  # where every PNG has it
    return f'<img alt="" width="{width // 2}" src="{png_url(png)}">'


def png_url(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"


def text_html(text: str) -> str:
    # The classes keep Jupyter from reading a pair of $ as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{as_markup(text)}</div>'
