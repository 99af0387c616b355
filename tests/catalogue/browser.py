"""Serves a site on this computer, and opens it in headless Chromium."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
# `make pyodide` puts npm's package here.
PYODIDE = Path(os.environ.get("PYODIDE") or Path(__file__).parents[2] / ".venv/pyodide")


def what_is_missing():
    if not CHROMIUM:
        return "the player's tests need Chromium, on the PATH or in $CHROMIUM"
    if not (PYODIDE / "pyodide.mjs").is_file():
        return "the player's tests need Pyodide: run `make pyodide`"
    return ""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://localhost:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        try:
            yield browser
        finally:
            browser.close()


def page_path(site, name):
    """Return the path in the site of one file's page, given the start of its name."""
    (path,) = site.glob(f"catalogue/files/{name}*.html")
    return path.relative_to(site).as_posix()


def play(page):
    page.click(".play")
    page.wait_for_selector("[data-state=running]", timeout=90_000)


def screen(page):
    """Return the canvas in the shades of `run --screenshot`."""
    shades = page.evaluate("""() => {
        const canvas = document.querySelector("canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const reds = data.filter((_, at) => at % 4 === 0);
        return reds.map((red) => (red > 70) + (red > 150)).join("");
    }""")
    return shades.encode().translate(bytes.maketrans(b"012", bytes([0, 128, 255])))
