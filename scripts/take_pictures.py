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


@dataclass(frozen=True)
class Picture:
    """When and from where a page is seen. `camera` is as for `amble.camera`."""

    steps: int
    camera: dict[str, float] = field(default_factory=dict)
    mix: list[int] | None = None
    inspected: int | None = None


PICTURES = {
    "conference": Picture(440),
    "lab": Picture(2400, inspected=2),
    "crosswalk": Picture(190, mix=[33, 34, 33]),
    "tournament": Picture(520),
    "lesson": Picture(110),
    "race": Picture(150),
    "city": Picture(400),
    "tower": Picture(300),
}


def take(browser: Browser, file: Path, picture: Picture) -> Path:
    page = browser.new_page(viewport=WINDOW, device_scale_factor=SHARPNESS, reduced_motion="reduce")
    page.add_init_script(FRAMES_BY_HAND)
    page.goto(file.resolve().as_uri())
    page.evaluate("mix => amble.reset({mix})", picture.mix)

    # The last steps go one by one, as a figure's pose eases from frame to frame.
    page.evaluate("steps => amble.step(steps)", picture.steps - 10)
    for _ in range(10):
        page.evaluate("amble.step(1)")
    if picture.inspected:
        page.get_by_label("Inspect").fill(str(picture.inspected))
        page.get_by_label("Inspect").blur()
        page.locator("#inspector").wait_for()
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
