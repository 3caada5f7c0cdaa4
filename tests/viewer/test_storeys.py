"""What is seen of buildings and levels, and how the camera gets there."""

import json
import math

import pytest
from playwright.sync_api import expect

from tests.viewer.pages import TOWER, camera, control, enter, step

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}

# Everything is arranged as ever, but no time goes into pixels.
NO_PIXELS = """
    for (const name of ["drawArrays", "drawElements", "drawElementsInstanced"]) {
        WebGL2RenderingContext.prototype[name] = () => {};
    }
"""

# An event rounds its place down to a pixel, and a long zoom would magnify the difference.
WHEEL = """([x, y, turns]) => {
    const canvas = document.getElementById("canvas");
    for (let i = 0; i < turns; i++) {
        const wheel = new WheelEvent("wheel", { clientX: x, clientY: y, deltaY: -100 });
        Object.defineProperties(wheel, { clientX: { value: x }, clientY: { value: y } });
        canvas.dispatchEvent(wheel);
    }
}"""


def village(size: float = 8) -> str:
    """Eight houses of two storeys by a long street. Everybody goes up to bed."""
    floor = {"box": [0, 0, size, size]}
    house = {
        "floors": {"ground": {"walkable": floor}, "first": {"walkable": floor}},
        "stairs": {
            "up": {
                "bottom": {"floor": "ground", "edge": [[2, 6], [2, 7]]},
                "top": {"floor": "first", "edge": [[6, 6], [6, 7]]},
            }
        },
        "rooms": {"kitchen": floor, "bedroom": floor | {"floor": "first"}},
        "residents": [
            {"count": 1, "in": ["kitchen"], "plan": [{"go": {"room": "bedroom"}}, {"wait": 99}]}
        ],
    }
    street = {"box": [-150, -6, 150 + 8 * size, 0]}
    scene = {
        "amble": 1,
        "floors": {"ground": {"walkable": street}, "first": {"elevation": 3}},
        "parts": {"house": house},
        "buildings": [{"part": "house", "at": [i * (size + 14), 0]} for i in range(8)],
    }
    return json.dumps(scene)


def standing(*places: dict) -> list[dict]:
    return [place | {"plan": [{"wait": 99}]} for place in places]


@pytest.fixture
def look(view):
    def open_page(*arguments, **options):
        page = view(*arguments, **options)
        page.evaluate(f"() => {{ {NO_PIXELS} }}")
        return page

    return open_page


@pytest.fixture(params=["tower", "level"])
def stacked(request, look, examples):
    """A page in which agent 1 is on the ground, and agent 2 on the top storey above it."""
    if request.param == "tower":
        crowds = standing({"at": [[8, 7]]}, {"at": [[8, 7]], "floor": "third"})
        scene = TOWER
    else:
        crowds = standing({"at": [[16, 10]]}, {"at": [[16, 10]], "z": 3})
        scene = examples / "fort.yaml"
    return look(scene, "--set", f"crowds={crowds}")


def in_view(page) -> int:
    return sum(page.evaluate("amble.draw()")["people"])


def locate(page, agent: int) -> dict:
    return page.evaluate("agent => amble.locate(agent)", agent)


def picked_at(page, agent: int) -> str:
    """Clicks where an agent is, and gives the number of whoever is then inspected."""
    page.evaluate("amble.draw()")
    page.mouse.click(**locate(page, agent))
    step(page)
    return control(page, "Inspect").input_value()


def rooms(page):
    page.evaluate("amble.draw()")
    return expect(page.locator("#labels"))


def test_a_resident_is_found_and_followed_upstairs_by_keyboard_on_a_phone(look):
    page = look(village(), **PHONE)
    menu = page.get_by_role("button", name="Controls")
    menu.press("Enter")
    control(page, "Inspect").press("3")
    control(page, "Inspect").press("Enter")
    menu.press("Enter")
    control(page, "Follow").press("Space")
    rooms(page).to_contain_text("kitchen")

    step(page, 600)
    rooms(page).to_contain_text("bedroom")
    clear, where = page.locator("#clear").bounding_box(), locate(page, 3)
    assert clear["y"] < where["y"] < clear["y"] + clear["height"]
    assert picked_at(page, 3) == "3"


def test_look_inside_and_a_tap_open_even_a_large_building_on_a_phone(look):
    page = look(village(size=50), **PHONE)
    menu = page.get_by_role("button", name="Controls")
    menu.tap()
    page.get_by_text("Look inside").tap()
    rooms(page).to_contain_text("kitchen")

    page.get_by_text("Show all").tap()
    rooms(page).to_be_empty()
    page.touchscreen.tap(**locate(page, 1))
    rooms(page).to_contain_text("kitchen")


def test_upstairs_in_a_town_a_wireframe_shows_everybody_and_lets_them_be_picked(look):
    page = look(village())
    step(page, 600)
    page.get_by_text("Look inside").click()
    page.evaluate("amble.camera({distance: 100})")
    below_roofs = in_view(page)
    control(page, "Wireframe").check()
    assert in_view(page) > below_roofs
    page.get_by_text("Show all").click()
    assert in_view(page) == 8
    assert picked_at(page, 1) == "1"


def test_clicks_follow_and_zoom_keep_to_what_is_seen(stacked):
    page = stacked
    page.evaluate("amble.camera({tilt: 25, turn: 0})")
    assert picked_at(page, 1) != "1"
    assert picked_at(page, 2) == "2"

    # A number brings its storey into view, whether that is under another or hidden.
    for agent, seen in [("1", 1), ("2", 2), ("1", 1)]:
        enter(page, "Inspect", agent)
        expect(page.locator("#who")).to_have_text(f"Agent {agent}")
        assert in_view(page) == seen

    page.locator("#storey").select_option(index=0)
    control(page, "Follow").check()
    assert in_view(page) == 1
    assert picked_at(page, 1) == "1"
    control(page, "Wireframe").check()
    assert in_view(page) == 2

    control(page, "Wireframe").uncheck()
    control(page, "Close").click()

    # A zoom from the view of all comes near to the top storey, and stays above it.
    storeys = page.locator("#storey")
    storeys.select_option(index=0)
    page.get_by_text("Show all").click()
    page.evaluate("amble.draw().then(() => amble.camera({tilt: 25, turn: 0}))")
    where = locate(page, 2)
    page.evaluate(WHEEL, [where["x"], where["y"], 90])
    assert camera(page)["distance"] == pytest.approx(3, abs=0.5)
    assert math.dist(locate(page, 2).values(), where.values()) < 2

    # The camera goes down with the storey, and up again.
    before = locate(page, 2)
    storeys.select_option("0")
    assert locate(page, 1) == pytest.approx(before, abs=30)
    storeys.select_option(index=0)
    assert locate(page, 2) == pytest.approx(before, abs=30)


def test_the_picture_stays_as_the_inspector_opens_and_closes(view):
    page = view({"crowds": standing({"at": [[3, 8]]})}, script=NO_PIXELS, **PHONE)

    def settled():
        page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
        return locate(page, 1)

    before = settled()
    page.mouse.click(**before)
    expect(page.locator("#inspector")).to_be_visible()
    assert settled() == pytest.approx(before, abs=0.1)
    page.keyboard.press("Escape")
    expect(page.locator("#inspector")).to_be_hidden()
    assert settled() == pytest.approx(before, abs=0.1)
