"""Headless browsers, and a player's hands in the explorer."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import sync_playwright
from selenium import webdriver

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@contextmanager
def webkit():
    """Debian's WebKitGTK, which has no headless mode, on a screen of its own."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


def on_screen(page, canvas, pixel):
    """Where in the window a canvas's pixel is. `pixel` is a JavaScript expression."""
    box, (x, y) = page.locator(canvas).bounding_box(), page.evaluate(pixel)
    return box["x"] + x, box["y"] + y


def on_board(page, cell):
    return on_screen(page, "#board", f"explorer.board.painter.at({list(cell)})")


def on_graph(page, number):
    return on_screen(page, "#graph", f"explorer.graph.pixel({number})")


def drag(page, source, target):
    page.mouse.move(*source)
    page.mouse.down()
    page.mouse.move(*target, steps=4)
    page.mouse.up()


def play(page, moves):
    for move in moves:
        page.click(f'#moves button[name="{move}"]')


def status(page):
    return page.inner_text("#status")
