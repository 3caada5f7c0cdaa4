"""Opens pages from disk in Chromium. Any error in the console, or any request, fails the test.

A page starts paused, and draws only when the test lets it, as drawing in software is slow.
"""

import pytest
from playwright.sync_api import expect

from bench.browser import FRAMES_BY_HAND, chromium
from tests.cli.conftest import amble, examples

__all__ = ["amble", "examples"]

expect.set_options(timeout=30_000)  # milliseconds, which a busy machine may need


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def view(browser, amble):
    """Writes a scenario's page with some more arguments, and opens it."""
    pages, faults = [], []

    def note_request(request):
        if not request.is_navigation_request() and not request.url.startswith(("data:", "blob:")):
            faults.append(request.url)

    def open_page(scene, *arguments, script=FRAMES_BY_HAND, ready=True, **options):
        done = amble.call("view", amble.save(scene), "--out", "page.html", *arguments)
        assert done.returncode == 0, done.stderr

        defaults = {"viewport": {"width": 960, "height": 640}, "device_scale_factor": 0.25}
        page = browser.new_page(**defaults | {"reduced_motion": "reduce"} | options)
        pages.append(page)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("request", note_request)
        page.add_init_script(script)
        page.goto((amble.folder / "page.html").as_uri())
        if ready:
            page.evaluate("amble.ready")
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture
def town(amble):
    amble.call("generate", "city", "--buildings", 30, "--visitors", 20, "--out", "town.yaml")
    return amble.folder / "town.yaml"
