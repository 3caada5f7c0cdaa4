"""Takes the pictures of docs/images from the gallery's pages: make pictures.

Each is also left beside its page, as a PNG.
"""

import argparse
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, ViewportSize

from bench.browser import FRAMES_BY_HAND, chromium

WINDOW = ViewportSize(width=1280, height=760)
SHARPNESS = 2  # pixels drawn for each of the window's
LARGEST = (1760, 1760)
QUALITY = 84

# The last steps go frame by frame, as poses ease and trails grow with each frame.
PLAY = """async (steps) => {
    await amble.step(Math.max(steps - 600, 0));
    for (let step = 0; step < Math.min(steps, 600); step++) await amble.prepare();
    await amble.step(0);
}"""


@dataclass(frozen=True)
class Picture:
    """When and from where a page is seen. `camera` is as for `amble.camera`."""

    steps: int
    camera: dict[str, float] = field(default_factory=dict)
    mix: list[int] | None = None
    inspected: int | None = None
    has_controls: bool = False


PICTURES = {
    "conference": Picture(480, {"x": -2, "y": -0.5, "distance": 68, "tilt": 52}, has_controls=True),
    "lab": Picture(16770, {"x": 0.6, "y": -1, "distance": 54}, inspected=1),
    "crosswalk": Picture(200, {"x": -1, "y": 0, "distance": 44, "tilt": 56}, [33, 34, 33], has_controls=True),
    "offices": Picture(700, {"x": -0.5, "y": 4.5, "distance": 50}),
    "city": Picture(1200, {"x": -38, "y": 29, "distance": 78, "turn": 205, "tilt": 60}),
    "lesson": Picture(70),
    "tournament": Picture(290),
    "race": Picture(390),
}


def take(browser: Browser, file: Path, picture: Picture) -> Path:
    page = browser.new_page(viewport=WINDOW, device_scale_factor=SHARPNESS, reduced_motion="reduce")
    page.add_init_script(FRAMES_BY_HAND)
    page.goto(file.resolve().as_uri())
    page.evaluate("mix => amble.reset({mix})", picture.mix)
    if picture.inspected:
        page.get_by_label("Inspect").fill(str(picture.inspected))
        page.get_by_label("Inspect").blur()
    if not picture.has_controls:
        page.keyboard.press("c")
    page.evaluate(PLAY, picture.steps)
    page.evaluate("camera => amble.camera(camera).then(amble.draw)", picture.camera)
    page.screenshot(path=file.with_suffix(".png"), timeout=0)
    page.close()
    return file.with_suffix(".png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gallery", type=Path, help="the folder that viewer/gallery wrote")
    parser.add_argument("names", nargs="*", default=PICTURES, help="by default, all")
    asked = parser.parse_args()
    with chromium() as browser:
        for name in asked.names:
            image = Image.open(take(browser, asked.gallery / f"{name}.html", PICTURES[name]))
            image.thumbnail(LARGEST, Image.Resampling.LANCZOS)
            image.save(f"docs/images/{name}.webp", quality=QUALITY, method=6)


if __name__ == "__main__":
    main()
