"""Bad input ends with status 2 and a message that says where it is and what to do."""

import pytest

ROOM = "amble: 1\nwalkable: {box: [0, 0, 20, 10]}\n"


def crowd(keys: str) -> str:
    return ROOM + f"crowds:\n  - {{{keys}}}\n"


def plan(steps: str) -> str:
    return ROOM + f"crowds:\n  - at: [[1, 1]]\n    plan: [{steps}]\n"


def floor(shape: str) -> str:
    return f"amble: 1\nwalkable: {shape}\n"


@pytest.mark.parametrize(
    ("text", "place", "advice"),
    [
        ("", "1:1", "not a scenario"),
        ("POLYGON ((0 0, 1 0, 0 1, 0 0))", "1:1", "not a scenario"),
        ("walkable: {box: [0, 0, 1, 1]}", "1:1", "start with `amble: 1`"),
        ("amble: 2\nlifts: []", "1:8", "newer amble"),
        ("amble: 1", "1:1", "there is no floor"),
        (ROOM + "duraton: 5", "3:1", "did you mean 'duration'?"),
        (ROOM + "xyzzy: 5", "3:1", "choose from amble, name, seed"),
        (ROOM + "step: 0.1\nstep: 0.2", "4:1", "given twice"),
        (ROOM + "step: 0,1", "3:7", "decimals with a point"),
        (ROOM + "step: 0", "3:7", "must be from"),
        (ROOM + "duration: 60 s", "3:11", "no unit"),
        (ROOM + "duration: nan", "3:11", "must be a number"),
        (ROOM + "duration: 1e999", "3:11", "must be from"),
        (ROOM + "obstacles: {line: [[1, 1], [2, 2]]}", "3:19", "with its thickness"),
        (
            ROOM + "crowds: [{at: [[1, 1]], plan: [{leave: {line: [[3, 3], [4, 4]]}}]}]",
            "3:47",
            "no area",
        ),
        (ROOM + "seed: -1", "3:7", "whole number"),
        (ROOM + "guard: maybe", "3:8", "true or false"),
        (ROOM + "method: ocra", "3:9", "did you mean 'orca'?"),
        (ROOM + "method: {name: orca, neighbors: 5}", "3:22", "did you mean 'neighbours'?"),
        (ROOM + "method: {name: orca, neighbours: 2.5}", "3:34", "whole number"),
        (ROOM + "crowds:\n\t- at: []", "4:1", "not tabs"),
        (ROOM + "obstacles: [{box: [1, 1, 2, 2]}\nseed: 1", "4:1", "from line 3"),
        ("amble:\u00a01\nseed: 1", "2:5", "no-break spaces"),
        (ROOM + "\u00a0\u00a0seed: 1", "3:1", "no-break spaces"),
        ("```yaml\n" + ROOM + "```", "1:1", "remove the ```"),
        ('{\n// version\n"amble": 1}', "3:8", "start comments with #"),
        ('// exported\n{\n"amble": 1}', "3:8", "start comments with #"),
        (ROOM + "---\n" + ROOM, "4:1", "second document"),
        (ROOM + "obstacles: *desks", "3:12", "marked &desks"),
        (ROOM + "places: {a: b, b: a}", "3:10", "made of itself"),
        (ROOM.encode() + "name: 20°C\n".encode("cp1252"), "3:9", "UTF-8"),
        (floor("{box: [0, 0, 5]}"), "2:17", "4 numbers, but found 3"),
        (floor("{circle: [0, 0, -1]}"), "2:27", "must be from 0"),
        (floor("{polygon: [[0, 0], [1, 1]]}"), "2:21", "three or more points"),
        (floor("[[0, 0], [4, 0], [0, 3]]"), "2:11", "polygon"),
        (floor("{box: [0, 0, 1, 1], circle: [0, 0, 1]}"), "2:39", "both `box` and `circle`"),
        (floor("{wkt: 'POLYGON ((0 0, 4 0'}"), "2:17", "not valid WKT"),
        (floor("{wkt: 'POLYGON ((0 0, 4 0, 0 3, 0 0)) oops'}"), "2:17", "not valid WKT"),
        (floor("{wkt: 'LINESTRING (0 0, 4 0)'}"), "2:17", "has no area"),
        (floor("{file: missing.wkt}"), "2:18", "cannot read 'missing.wkt'"),
        (crowd("count: 5"), "4:5", "`in`, `at` or `ring`"),
        (crowd("in: {box: [0, 0, 5, 5]}"), "4:5", "how many"),
        (crowd("count: 1.000, ring: [5, 5, 2]"), "4:13", "digits only"),
        (crowd("count: 3, at: [[1, 1]]"), "4:13", "leave `count` out"),
        (crowd("at: [1, 1]"), "4:10", "list of points"),
        (crowd("at: [[1, 1]], rate: 2"), "4:26", "needs an area"),
        (crowd("at: [[1, 1]], radius: 0,25"), "4:30", "not a comma"),
        (crowd("at: [[1, 1]], radius:0.2"), "4:20", "space after the colon"),
        (crowd("at: [[1, 1]], speed: [1, 2]"), "4:27", "uniform"),
        (crowd("at: [[1, 1]], speed: {uniform: [2, 1]}"), "4:27", "swap them"),
        (crowd("at: [[100, 1]]"), "4:5", "no room for an agent"),
        (crowd("count: 5, in: {box: [30, 0, 35, 5]}"), "4:20", "none of the floor"),
        (crowd("count: 5, in: {polygon: [[0, 0], [1, 1], [2, 2]]}"), "4:20", "is flat"),
        (crowd("count: 200, in: {box: [0, 0, 5, 5]}"), "4:5", "of 200 agents fit"),
        (crowd("count: 300, in: {box: [0, 0, 5, 5]}"), "4:5", "do not fit"),
        (crowd("count: 1, radius: 6, in: {box: [0, 0, 20, 10]}"), "4:5", "wide enough"),
        (crowd("count: 9999999, ring: [5, 5, 2]"), "4:5", "do not fit"),
        (crowd("count: 99999999, ring: [5, 5, 2]"), "4:13", "to 16000000"),
        (crowd("at: [[1, 1]], fixed: true, plan: [{go: [2, 2]}]"), "4:40", "cannot walk"),
        (plan("{leave: exti}") + "places: {exit: [9, 9]}", "5:20", "did you mean 'exit'?"),
        (plan("{go: [2, 2], wait: 1}"), "5:31", "both `go` and `wait`"),
        (plan("{go: {miror: [2, 2]}}"), "5:18", "did you mean 'mirror'?"),
        (plan("{leave: [2, 2]}, {wait: 1}"), "5:29", "never reached"),
        (plan("{repeat: [{wait: 1}]}, {wait: 1}"), "5:35", "never reached"),
        (plan("{repeat: []}"), "5:21", "at least one"),
        (plan("{wait: 1, times: 2}"), "5:12", "beside `repeat`"),
    ],
)
def test_a_mistake_is_located_and_explained(amble, text, place, advice):
    message = amble.refusal(text)
    assert message.startswith(f"s.yaml:{place}: ")
    assert advice in message


def test_a_fault_in_a_plan_file_blames_that_file(amble):
    (amble.folder / "plan.wkt").write_text("POLYGON ((0 0, 4 0, 0 3))")
    assert amble.refusal(floor("{file: plan.wkt}")).startswith("plan.wkt:1:1: ")


def test_a_message_cannot_steer_the_terminal(amble):
    assert "\x1b" not in amble.refusal(ROOM + '"\\e[2J": 1')
