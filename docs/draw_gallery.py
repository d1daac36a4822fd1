"""Redraw the pictures of gallery.md. Run it with `make gallery`."""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parent

plt.switch_backend("agg")
page, names = (DOCS / "gallery.md").read_text(encoding="utf-8"), {}
# Each picture is made by the code block above it, so the page cannot drift from its pictures.
for code, image in re.findall(r"```python\n(.*?)```\s*(?:!\[[^]]*\]\(([^)]*)\))?", page, re.DOTALL):
    exec(code, names)
    if image.endswith(".gif"):
        names["animation"].save(DOCS / image)
    elif image:
        plt.savefig(DOCS / image, dpi=90)
        plt.close("all")
