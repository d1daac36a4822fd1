"""Redraw the pictures of gallery.md. Run it with `make gallery`."""

import re
from pathlib import Path

import matplotlib.pyplot as plt

from tests.browser import CHROMIUM, chromium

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

# The explorer's screenshot needs a browser, and is left as it is where there is none.
if CHROMIUM:
    with chromium() as browser:
        tab = browser.new_page(viewport={"width": 900, "height": 730}, reduced_motion="reduce")
        tab.set_content(names["analysis"].explore(names["ride"]).html)
        tab.wait_for_selector("#moves button")
        tab.fill("#scrub", "31")
        tab.click("h1")
        tab.screenshot(path=DOCS / "images/explorer.png")
