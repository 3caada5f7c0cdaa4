"""Starts the system's Chromium without a window, drawing WebGL in software."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    # All but WebGL is far quicker without the imitation of a graphics card.
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-accelerated-2d-canvas",
]

# Holds back a page's animation frames, which `showFrame(MILLISECONDS)` then lets out one by one.
FRAMES_BY_HAND = """
    const waiting = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.showFrame = (time) => waiting.splice(0).forEach((callback) => callback(time));
"""


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one that the environment variable CHROMIUM names, or else the one on the path."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        raise FileNotFoundError("install chromium, or name it in the variable CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)
