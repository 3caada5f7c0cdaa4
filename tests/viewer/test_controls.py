"""Every control does what it says."""

import math
import re
from urllib.request import urlopen

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from tests.viewer.pages import TOWER, camera, control, enter, hash_at, picture, step

PROFILES = ["aggressive", "neutral", "passive"]

# Shows frames at a rate, and lets the worker answer after each. Returns the simulated time shown.
PLAY = """async ([start, seconds, rate]) => {
    for (let frame = 0; frame <= seconds * rate; frame++) {
        showFrame(1000 * (start + frame / rate));
        document.getElementById("agent").value = 1;
        document.getElementById("agent").dispatchEvent(new Event("change"));
        const panel = document.getElementById("inspector");
        panel.hidden = true;
        while (panel.hidden) await new Promise((done) => setTimeout(done));
    }
    return parseFloat(document.getElementById("time").textContent);
}"""

# The clock is the same with nothing drawn.
NO_DRAWING = """
    for (const name of ["drawArrays", "drawElements", "drawElementsInstanced"]) {
        WebGL2RenderingContext.prototype[name] = () => {};
    }
"""


def test_seed_agents_method_guard_and_mix_each_start_a_new_run(view, amble, examples):
    scene = examples / "crosswalk.yaml"
    page = view(scene)
    arguments = []

    def matches(*more):
        arguments.extend(more)
        return step(page, 160)["hash"] == hash_at(amble, scene, 8, *arguments)

    enter(page, "Seed", "7")
    assert matches("--seed", 7)
    enter(page, "Agents", "40")
    assert matches("--set", "crowds.0.count=20", "--set", "crowds.1.count=20")
    page.locator("#method").select_option("separation")
    assert matches("--method", "separation")
    control(page, "Guard").uncheck()
    assert matches("--set", "guard=false")

    def shares():
        return [control(page, name).input_value() for name in PROFILES]

    before = step(page)["hash"]
    slider = control(page, "passive").bounding_box()
    page.mouse.move(slider["x"] + slider["width"] / 2, slider["y"] + slider["height"] / 2)
    page.mouse.down()
    assert shares() == ["0", "50", "50"]
    assert step(page)["hash"] == before
    page.mouse.up()
    assert matches("--set", "mix=0/50/50")
    control(page, "aggressive").press("PageUp")
    assert shares() == ["10", "40", "50"]
    assert matches("--set", "mix=10/40/50")

    before = step(page)["hash"]
    for label, text, cause in [("Seed", "-1", "whole number"), ("Agents", "5000", "do not fit")]:
        enter(page, label, text)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(control(page, label)).not_to_have_value(text)
    assert step(page)["hash"] == before
    page.evaluate("amble.inspect(1)")  # whose chart, as it is drawn, leaves the message alone
    expect(page.get_by_role("alert")).not_to_contain_text(re.compile("yaml|`"))
    expect(page.get_by_role("alert")).to_have_text(
        re.compile(r"^That cannot be run: these .*m²\.$")
    )
    control(page, "Trails").check()
    expect(page.locator("#notice")).to_be_empty()

    for name, share in zip(PROFILES, ["20", "30", "50"], strict=True):
        enter(page, f"{name}, in percent", share)
    assert shares() == ["20", "30", "50"]
    assert matches("--set", "mix=20/30/50")


def test_keys_and_buttons_step_reset_and_resize_and_the_timer_follows(view, examples):
    page = view(examples / "crosswalk.yaml")
    page.keyboard.press(".")
    control(page, "Single step").click()
    expect(page.locator("#time")).to_have_text("0.10 s")
    expect(page.locator("#crossing")).to_have_text(re.compile(r"Wait\s*0.00 s"))
    step(page, 58)
    expect(page.locator("#crossing")).to_have_text(re.compile(r"Walk\s*2.00 s"))

    for key, agents in [("]", "110"), ("[", "100"), ("[", "90")]:
        page.keyboard.press(key)
        expect(page.locator("#arrived")).to_have_text(f"0 / {agents}")
    end = step(page, 5000)
    expect(page.locator("#timer")).to_have_text(f"{end['time'] - 1:.2f} s")
    expect(page.locator("#closest")).to_have_text(f"{end['closestDistance']:.2f} m")
    expect(page.locator("#cost")).to_have_text(re.compile(r"\d [µm]s"))
    expect(page.get_by_text("Everybody has arrived")).to_be_visible()
    expect(page.locator("#time")).to_have_text(f"{end['time']:.1f} s")

    page.keyboard.press("r")
    assert step(page, 1)["steps"] == 1
    control(page, "Reset").click()
    assert step(page)["steps"] == 0
    page.keyboard.press("Space")
    control(page, "Pause").click()
    expect(control(page, "Play")).to_be_visible()
    page.keyboard.press("c")
    expect(control(page, "Seed")).to_be_hidden()


def test_time_keeps_to_the_clock_at_any_frame_rate_and_does_not_jump(view):
    page = view({"crowds": [{"at": [[1, 1]], "plan": [{"wait": 100}]}]})
    page.evaluate(f"() => {{ {NO_DRAWING} }}")
    control(page, "Play").click()
    start = page.evaluate(PLAY, [0, 1, 10])
    assert page.evaluate(PLAY, [1, 1, 10]) == pytest.approx(start + 1, abs=0.02)
    assert page.evaluate(PLAY, [2, 1, 30]) == pytest.approx(start + 2, abs=0.02)

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate(PLAY, [60, 0, 10]) == pytest.approx(start + 2, abs=0.02)
    page.locator("#speed").select_option("0.25")
    assert page.evaluate(PLAY, [60, 1, 10]) == pytest.approx(start + 2.25, abs=0.02)


def test_a_page_plays_by_itself(view, examples):
    page = view(examples / "circle.yaml", script="", reduced_motion="no-preference")
    expect(page.locator("#time")).not_to_have_text("0.00 s")


def test_each_way_of_looking_gives_another_picture(view):
    page = view(TOWER, "--set", "mix=33/34/33", "--set", "crowds.0.count=4")
    step(page, 200)
    page.evaluate("async () => { for (let i = 0; i < 30; i++) await amble.prepare(); }")
    seen = [picture(page)]
    assert picture(page) == seen[0]
    for change in [
        lambda: page.locator("#colouring").select_option("profile"),
        lambda: page.locator("#colouring").select_option("speed"),
        lambda: page.locator("#colouring").select_option("waiting"),
        lambda: page.locator("#colouring").select_option("agent"),
        lambda: control(page, "Trails").check(),
        lambda: control(page, "Orthographic").check(),
        lambda: page.locator("#storey").select_option(label="second"),
        lambda: control(page, "Wireframe").check(),
        lambda: control(page, "Top").check(),
    ]:
        change()
        seen.append(picture(page))
    assert len({one["pixels"] for one in seen}) == len(seen)
    assert sum(seen[-3]["people"]) < sum(seen[0]["people"]) <= sum(seen[-2]["people"])
    assert camera(page)["tilt"] < 1
    control(page, "Perspective").check()
    assert camera(page)["tilt"] > 30


def test_the_camera_obeys_mouse_keys_and_touch(view, examples):
    page = view(examples / "circle.yaml", has_touch=True)
    home = camera(page)

    def moves(action, *wanted):
        page.get_by_text("Show all").click()
        assert camera(page) == pytest.approx(home, abs=0.2)
        action()
        return all(abs(camera(page)[key] - home[key]) > 0.3 for key in wanted)

    def drag(button):
        page.mouse.move(600, 300)
        page.mouse.down(button=button)
        page.mouse.move(660, 340)
        page.mouse.up(button=button)

    def touch(before, after):
        session = page.context.new_cdp_session(page)
        for kind, xs in [("touchStart", before), ("touchMove", after), ("touchEnd", [])]:
            points = [{"x": x, "y": 300, "id": i} for i, x in enumerate(xs)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    assert moves(lambda: drag("left"), "turn", "tilt")
    assert moves(lambda: drag("middle"), "x", "y")
    assert moves(
        lambda: page.locator("#canvas").dispatch_event("wheel", {"deltaY": 90}), "distance"
    )
    assert moves(lambda: page.locator("#canvas").press("ArrowLeft"), "x")
    assert moves(lambda: page.locator("#canvas").press("Shift+ArrowLeft"), "turn")
    assert moves(lambda: page.keyboard.press("+"), "distance")
    assert moves(lambda: touch([500], [600]), "turn")
    assert moves(lambda: touch([500, 600], [500, 750]), "distance")


def test_a_click_on_an_agent_shows_its_plan_and_it_can_be_followed(view, examples):
    page = view(examples / "lab.yaml", viewport={"width": 1400, "height": 800})
    step(page, 20)
    page.mouse.click(**page.evaluate("amble.locate(2)"))
    expect(page.locator("#traits")).to_have_text("chemist · neutral")
    expect(page.locator("#activity")).to_have_text("Sitting. Using “desks”")
    expect(page.locator("#plan [aria-current]")).to_have_text("Use desks")
    expect(page.locator("#labels")).to_contain_text("atrium")

    control(page, "Room names").uncheck()
    control(page, "Follow").check()
    page.evaluate("amble.locate(2)")
    assert (camera(page)["x"], camera(page)["y"]) == pytest.approx((-2, 10.8), abs=0.1)
    expect(page.locator("#labels")).to_be_empty()
    control(page, "Close").click()
    expect(page.locator("#inspector")).to_be_hidden()


def test_a_route_on_walkways_goes_all_the_way_and_looking_changes_nothing(view, amble, examples):
    page = view(examples / "lab.yaml")
    walkers = []
    for _ in range(6):
        step(page, 200)
        seen = [page.evaluate("agent => amble.inspect(agent)", agent) for agent in range(1, 6)]
        walkers += [one for one in seen if one["state"]["remaining"] > 8]
    assert walkers
    for walker in walkers:
        points = [(point["at"]["x"], point["at"]["y"]) for point in walker["route"]]
        length = sum(map(math.dist, points, points[1:]))
        assert length == pytest.approx(walker["state"]["remaining"], abs=1)

    with pytest.raises(Error, match="no such agent"):
        page.evaluate("amble.inspect(11)")
    assert step(page)["hash"] == hash_at(amble, examples / "lab.yaml", 60)


def test_an_agent_that_is_held_up_names_whom_it_yields_to(view):
    slow, quick = [
        {"at": [[x, 0.3]], "speed": speed, "plan": [{"leave": {"box": [19, 0, 20, 1]}}]}
        for x, speed in [(2, 0.1), (1, 1.5)]
    ]
    page = view({"walkable": {"box": [0, 0, 20, 0.6]}, "crowds": [slow, quick]})
    step(page, 100)
    enter(page, "Inspect", "2")
    page.get_by_role("button", name="agent 1").click()
    expect(page.locator("#who")).to_have_text("Agent 1")


def test_the_lesson_draws_what_each_method_weighs(view, examples):
    page = view(examples / "circle.yaml")
    control(page, "Lesson").check()
    charts = set()
    keys = {"orca": "ruled out", "vo": "cheaper", "social-force": "force", "pedestrian": "neigh"}
    for method, word in keys.items():
        expect(page.locator("#inspector")).to_be_visible()
        page.locator("#method").select_option(method)
        step(page, 100)
        expect(page.locator("#key")).to_contain_text(word)
        charts.add(page.evaluate("document.getElementById('velocity').toDataURL()"))
    assert len(charts) == len(keys)
    assert picture(page)["calls"] > 0


def test_a_long_streets_pavement_stays_under_its_carriageway(view):
    shed = {"walkable": {"box": [0, 0, 4, 4]}, "rooms": {"store": {"box": [0, 0, 4, 4]}}}
    sheds = [{"part": "shed", "at": [0, 0]}]
    darkest_pavement = 100  # of 255; asphalt is darker

    def dark_pixels(half_length):
        street = {"box": [-half_length, -6, half_length, 0]}
        scene = {"walkable": street, "parts": {"shed": shed}, "buildings": sheds}
        page = view(scene, device_scale_factor=1)
        for turn in (20, 50, 160):
            page.evaluate("turn => amble.camera({x: 0, y: 0, distance: 40, tilt: 50, turn})", turn)
            image = Image.open(urlopen(picture(page)["pixels"]))
            yield sum(image.convert("L").histogram()[:darkest_pavement])

    assert list(dark_pixels(3000)) == pytest.approx(list(dark_pixels(200)), rel=0.05)


def test_a_towns_buildings_open_and_those_out_of_sight_are_not_drawn(view, town):
    page = view(town)
    everybody = step(page)["agents"]
    assert sum(picture(page)["people"]) == everybody
    expect(page.locator("#labels")).to_be_empty()

    page.get_by_text("Look inside").click()
    near, *others = picture(page)["people"]
    assert 0 < near + sum(others) < everybody
    expect(page.locator("#labels")).to_contain_text("hall")

    page.evaluate("amble.camera({distance: 2000})")
    assert picture(page)["people"] == [0, 0, everybody]
    page.mouse.click(**page.evaluate("amble.locate(1)"))
    assert camera(page)["distance"] < 200
