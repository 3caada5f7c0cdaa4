"""The lesson opens on something to see, and what it says of a decision is true."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.viewer.pages import control, hash_at, step

# Takes steps until the lesson says some words of an agent, and gives its decision then.
UNTIL_SAID = """async ([words, agent, most]) => {
    await amble.inspect(agent);
    for (let steps = 0; steps < most; steps++) {
        await amble.step(1);
        if (document.getElementById("explanation").textContent.includes(words)) {
            return (await amble.inspect(agent)).decision;
        }
    }
    return null;
}"""

HEAD_ON = {
    "walkable": {"box": [-6, -4, 6, 4]},
    "crowds": [
        {"at": [[-2, 0]], "plan": [{"go": [4, 0]}]},
        {"at": [[2, 0]], "plan": [{"go": [-4, 0]}]},
    ],
}


def pair(vector) -> np.ndarray:
    return np.array([vector["x"], vector["y"]])


def factors(choice, kind: str) -> list[dict]:
    return [factor for factor in choice["factors"] if factor["kind"] == kind]


def until_said(page, words: str, agent: int = 1, most: int = 40) -> dict | None:
    return page.evaluate(UNTIL_SAID, [words, agent, most])


def restart(page, **changes) -> None:
    page.evaluate("changes => amble.reset(changes)", changes)


def followed(page) -> dict:
    return page.evaluate("amble.inspect(Number(document.getElementById('agent').value))")


def test_on_a_phone_keys_lead_through_the_methods_at_one_telling_moment(view, amble, examples):
    scene = examples / "crossing.yaml"
    page = view(scene, "--show", "lesson", "--method", "vo", viewport={"width": 375, "height": 667})
    time, first = step(page)["time"], followed(page)
    clock = page.text_content("#time")
    expect(page.locator("#explanation")).to_contain_text("is in a cone")
    choices = {tuple(pair(rival["chosen"])) for rival in first["decision"]["rivals"].values()}
    assert len(choices - {tuple(pair(first["decision"]["preferred"]))}) == 3

    control(page, "vo").focus()
    for method, idea, key in [("rvo", "half of the dodge", "Cone"), ("orca", "line", "Allowed")]:
        page.keyboard.press("ArrowRight")
        expect(page.locator("#key")).to_contain_text(key)
        expect(page.locator("#idea")).to_contain_text(idea)
        expect(page.locator("#time")).to_have_text(clock)
        assert step(page)["hash"] == hash_at(amble, scene, time, "--method", method)
        seen = followed(page)
        assert (seen["agent"], seen["method"]) == (first["agent"], method)
        assert seen["decision"]["rivals"][method]["chosen"] == seen["decision"]["chosen"]

    # Whoever decides orca's choice is named, and has a bold number overhead.
    page.evaluate("amble.locate(1)")  # places the labels, and draws nothing
    answer = pair(seen["decision"]["answer"])
    deciding = {
        str(plane["agent"])
        for plane in factors(seen["decision"], "half-plane")
        if answer @ pair(plane["normal"]) > plane["limit"] - 1e-4
    }
    assert set(page.locator("#labels .bold-neighbour").all_text_contents()) == deciding != set()
    assert all(dial.bounding_box()["width"] >= 240 for dial in page.locator("#rivals .dial").all())

    assert page.locator("#inspector").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    page.get_by_role("button", name="Next encounter").press("Enter")
    expect(page.locator("#time")).not_to_have_text(clock)
    assert step(page)["time"] > time


def test_the_guard_is_said_to_overrule_only_when_it_does(view):
    page = view(HEAD_ON | {"method": "none"})
    step(page, 20)
    decision = until_said(page, "The guard overrules")
    assert decision["chosen"] == decision["preferred"]
    assert decision["taken"]["x"] < decision["chosen"]["x"] - 0.02

    restart(page, guard=False)
    step(page, 20)
    assert until_said(page, "overrules", most=15) is None
    assert step(page)["deepestOverlap"] > 0.1

    # The tips of the cones are where the lesson says, for two at the same speed, head on.
    restart(page)
    step(page, 10)
    decision = followed(page)["decision"]
    [alone], [shared] = (factors(decision["rivals"][name], "cone") for name in ["vo", "rvo"])
    theirs = pair(decision["rivals"]["vo"]["neighbours"][0]["velocity"])
    assert pair(alone["apex"]) == pytest.approx(theirs)
    assert pair(shared["apex"]) == pytest.approx((theirs + pair(decision["before"])) / 2, abs=1e-6)


def test_it_says_when_vo_chooses_in_a_cone_and_when_orca_has_no_room(view, examples):
    page = view(examples / "circle.yaml", "--method", "vo")
    step(page, 100)
    decision = until_said(page, "chooses inside a cone")
    least = min(candidate["cost"] for candidate in factors(decision, "candidate"))
    assert least > math.dist(pair(decision["chosen"]), pair(decision["preferred"])) + 0.1

    restart(page, method="orca")
    step(page, 100)
    decision = until_said(page, "Nothing is allowed")
    axis = np.linspace(-1, 1, 201) * decision["speed"]
    allowed = np.array([(x, y) for x in axis for y in axis if math.hypot(x, y) <= axis[-1]])
    for plane in factors(decision, "half-plane"):
        allowed = allowed[allowed @ pair(plane["normal"]) <= plane["limit"]]
    assert len(allowed) == 0


def test_priority_names_whom_it_stops_for_whatever_their_number_and_whoever_is_nearer(view):
    late, early = HEAD_ON["crowds"]
    beside = {"at": [[0.1, 3.43]], "radius": 0.2, "speed": 0.01, "plan": [{"wait": 99}]}
    walker = {"at": [[0, 3]], "radius": 0.2, "plan": [{"go": [4, 3]}]}
    ahead = {"at": [[0.95, 3]], "radius": 0.7, "speed": 0.01, "plan": [{"go": [4, 3]}]}
    trio = [crowd | {"start": 0.3} for crowd in [beside, walker, ahead]]
    page = view(HEAD_ON | {"method": "priority", "crowds": [late | {"start": 0.2}, early, *trio]})
    step(page, 10)
    seen = page.evaluate("amble.inspect(4)")
    assert seen["decision"]["neighbours"][0]["agent"] == 3
    assert seen["state"]["blocker"] == 5
    expect(page.locator("#activity")).to_have_text("Held up by agent 5")

    step(page, 10)
    decision = until_said(page, "agent 1, whose id is higher (1 against its 0), though", agent=2)
    assert decision["chosen"]["x"] >= 0 > decision["preferred"]["x"]
