"""The hash depends on neither the threads nor the instruction set."""

import pytest

# Enough agents for every thread to get a share, meeting head-on at a gap.
WEST, EAST = {"box": [0, 0, 29, 30]}, {"box": [31, 0, 60, 30]}
SCENE = {
    "duration": 5,
    "walkable": [WEST, EAST, {"box": [29, 12, 31, 18]}],
    "crowds": [
        {"count": 1500, "in": WEST, "radius": {"uniform": [0.17, 0.24]}, "plan": [{"go": EAST}]},
        {"count": 1500, "in": EAST, "delay": {"uniform": [0, 1]}, "plan": [{"leave": WEST}]},
    ],
}


def instruction_sets(amble) -> list[str]:
    message = amble.refusal(SCENE, "--simd", "which-are-there")
    return message.partition("choose from ")[2].strip().split(", ")


@pytest.mark.parametrize("method", ["pedestrian", "orca"])
def test_threads_and_instruction_sets_give_the_same_hash(amble, method):
    names = instruction_sets(amble)
    assert {"auto", "scalar"} < set(names)

    ways = [(1, name) for name in names] + [(2, "auto"), (7, "auto"), (7, "scalar")]
    hashes = {
        (threads, name): amble.results(
            SCENE, "--method", method, "--threads", threads, "--simd", name, status=3
        )["hash"]
        for threads, name in ways
    }
    assert len(set(hashes.values())) == 1, hashes


def test_a_thin_crowd_in_houses_gives_the_same_hash(amble):
    amble.call("generate", "city", "--buildings", 30, "--agents", 240, "--out", "city.yaml")
    city = amble.folder / "city.yaml"
    hashes = {
        name: amble.results(city, "--set", "duration=30", "--simd", name)["hash"]
        for name in instruction_sets(amble)
    }
    assert len(set(hashes.values())) == 1, hashes


def test_writing_a_trajectory_changes_nothing(amble, basic):
    scene = basic / "room-exit.yaml"
    assert amble.results(scene, "--trajectory", "out.csv")["hash"] == amble.results(scene)["hash"]
