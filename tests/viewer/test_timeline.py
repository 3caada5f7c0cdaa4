"""Going back in time, and asking why."""

import json
import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.viewer.pages import PHONE, control, enter, hash_at, picture, seek, step

# Shows frames at 20 a second with nothing drawn, and lets the worker answer after each.
SHOW_FRAMES = """async (count) => {
    for (const name of ["drawArrays", "drawElements", "drawElementsInstanced"]) {
        WebGL2RenderingContext.prototype[name] = () => {};
    }
    for (let frame = 0; frame < count; frame++) {
        showFrame((window.frameTime = (window.frameTime ?? 0) + 50));
        await new Promise((done) => setTimeout(done, 5));
    }
}"""

OUT = [{"leave": {"box": [19, 0, 20, 1]}}]
CORRIDOR = {
    "signal": 1,
    "walkable": {"box": [0, 0, 20, 0.6]},
    "doors": {"<b>fire</b>": {"line": [[10, 0], [10, 0.6]], "closed": [[2, 40]]}},
    "crowds": [
        {"at": [[x, 0.3] for x in (6, 5, 4, 3, 2)], "speed": 1.3, "plan": OUT},
        {"at": [[0.5, 0.3]], "delay": 50, "plan": OUT},
    ],
}


def shown_time(page) -> float:
    return float(page.locator("#time").inner_text().split()[0])


@pytest.mark.parametrize("by", ["keyboard", "phone"])
def test_the_worst_jam_of_the_fire_drill_is_found_and_explained(view, amble, examples, by):
    page = view(examples / "offices.yaml", **(PHONE if by == "phone" else {}))
    worst = page.get_by_role("button", name="Worst jam")
    control(page, "Timeline").press("End")
    told = re.search(r"finished in (\S+ s)", amble.run(examples / "offices.yaml").stdout)[1]
    expect(page.locator("#time")).to_have_text(told)

    mark = page.get_by_role("button", name="Jam 1").get_attribute("aria-label")
    start = float(re.search(r": ([\d.]+) s to", mark)[1])
    worst.tap() if by == "phone" else worst.press("Enter")
    expect(page.locator("#time")).to_have_text(f"{start:.2f} s")
    expect(page.locator("#activity")).to_have_text(re.compile(r"Held up by agent \d+|Waiting for"))
    expect(page.locator("#activity")).to_be_in_viewport(ratio=1)
    assert step(page)["hash"] == hash_at(amble, examples / "offices.yaml", start)

    if by == "phone":
        page.get_by_role("button", name="Controls").tap()
        expect(page.locator("#activity")).to_be_in_viewport(ratio=1)
        expect(control(page, "Agents")).to_be_in_viewport()
    else:
        control(page, "Follow").press("Escape")
        expect(page.locator("#inspector")).to_be_hidden()
        expect(worst).to_be_focused()


def test_the_inspector_gives_the_true_reason_and_how_long(view):
    scene = dict(CORRIDOR)
    scene["floors"] = {
        "ground": {"walkable": scene.pop("walkable")},
        "landing": {"elevation": 3, "walkable": {"box": [-8, 0, -6, 0.6]}},
    }
    bottom = {"floor": "ground", "edge": [[0, 0], [0, 0.6]]}
    top = {"floor": "landing", "edge": [[-6, 0], [-6, 0.6]]}
    down = [{"go": {"box": [1, 0, 2, 0.6], "floor": "ground"}}]
    frail = {"at": [[-6.5, 0.3]], "floor": "landing", "downstairs": 0.05, "plan": down}
    scene["stairs"] = {"west": {"bottom": bottom, "top": top}}
    scene["crowds"] = [*CORRIDOR["crowds"], frail]
    page = view(json.dumps({"amble": 1} | scene))

    def reason(agent, seconds):
        seek(page, seconds)
        enter(page, "Inspect", str(agent))
        expect(page.locator("#who")).to_have_text(f"Agent {agent}")
        return " | ".join(page.locator("#why p:visible").all_inner_texts())

    assert reason(6, 0.5) == "Waiting for the signal | 0.5 s left"
    assert reason(6, 11) == "Not started yet: its delay is not over | 40.0 s left"
    assert reason(7, 11) == "Walking"  # at its own speed on stairs, however slow that is
    assert 0.03 < page.evaluate("amble.inspect(7)")["state"]["speed"] < 0.1
    at_door = re.fullmatch(
        r"Waiting for the shut door “<b>fire</b>”, ([\d.]+) m away \| No further for ([\d.]+) s"
        r"\. It opens in 10.0 s",
        reason(1, 30),
    )
    assert float(at_door[1]) < 1.5
    assert float(at_door[2]) == pytest.approx(26, abs=2)
    assert "the shut door" in reason(5, 30)
    assert reason(1, 43) == "Walking"
    assert reason(1, 60) == "Gone: it has left"


def test_a_queue_is_traced_to_its_head_and_overlays_are_drawn(view):
    slow = {"at": [[3, 0.3]], "speed": 0.1, "plan": OUT}
    quick = {"at": [[2, 0.3], [1, 0.3]], "speed": 1.5, "plan": OUT}
    page = view({"walkable": {"box": [0, 0, 20, 0.6]}, "crowds": [slow, quick]})
    seek(page, 10)
    page.evaluate("amble.camera({x: -6.4, y: 0, distance: 12, turn: 0, tilt: 1})")
    pictures = {}
    for overlay in ["nothing", "density", "service", "waits"]:
        page.locator("#overlay").select_option(overlay)
        step(page)
        pictures[overlay] = b64decode(picture(page)["pixels"].split(",")[1])
    assert len(set(pictures.values())) == 4

    # The discs are 1.4 m across, but keep within the 0.6 m between the walls.
    bare, tinted = (Image.open(BytesIO(pictures[name])) for name in ["nothing", "density"])
    left, top, right, bottom = ImageChops.difference(bare, tinted).convert("RGB").getbbox()
    assert right - left > 3 * (bottom - top)

    assert page.evaluate("amble.inspect(3)")["why"]["queue"] == [2, 1]
    expect(page.locator("#activity")).to_have_text("Held up by agent 2")
    expect(page.locator("#cause")).to_contain_text("Agent 1, 2 places ahead")


def test_a_time_is_typed_dragged_stepped_or_taken_from_a_mark(view):
    page = view(CORRIDOR)
    time = page.locator("#time")
    for text, shown in [("12", "12.00"), (" 0:07,5 s", "7.50"), ("3.01", "3.05")]:
        control(page, "Go to time").fill(text)
        control(page, "Go to time").press("Enter")
        expect(time).to_have_text(f"{shown} s")
    enter(page, "Go to time", "1,000")
    expect(page.get_by_role("alert")).to_contain_text("in seconds")
    control(page, "Step back").click()
    expect(time).to_have_text("3.00 s")

    end = seek(page, 1e9)["time"]
    page.get_by_role("button", name="40.0 s: <b>fire</b> opens").click()
    expect(time).to_have_text("40.00 s")
    control(page, "Timeline").press("ArrowLeft")
    expect(time).to_have_text("39.00 s")

    box = control(page, "Timeline").bounding_box()
    page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.25 * box["width"], box["y"] + 20, steps=5)
    page.mouse.up()
    assert step(page)["time"] == pytest.approx(end / 4, abs=0.4)


def test_a_pause_stops_where_it_was_pressed_and_the_end_offers_play(view, amble):
    page = view(CORRIDOR)
    page.locator("#speed").select_option("16")
    control(page, "Play").click()
    while shown_time(page) < 5:
        page.evaluate(SHOW_FRAMES, 3)
    control(page, "Pause").click()
    pressed = shown_time(page)
    page.evaluate(SHOW_FRAMES, 10)
    rest = step(page)
    assert rest["time"] == pytest.approx(pressed, abs=0.13)
    assert rest["hash"] == hash_at(amble, CORRIDOR, rest["time"])

    control(page, "Play").click()
    while "Everybody" not in page.locator("#ending").text_content():
        page.evaluate(SHOW_FRAMES, 10)
    control(page, "Play").click()
    expect(page.locator("#time")).to_have_text("0.00 s")
    expect(control(page, "Pause")).to_be_visible()


def test_the_timeline_knows_the_end_before_it_is_played(view):
    page = view(CORRIDOR)
    while "…" in page.locator("#span").inner_text():
        page.evaluate(SHOW_FRAMES, 5)
    assert step(page)["steps"] == 0
    assert page.locator("#span").inner_text() == f"{seek(page, 1e9)['time']:.1f} s"
