"""Input past each limit of the manual is refused by name, in little memory and time."""

import os
import resource
import struct
from pathlib import Path

import pytest
from drawings import box, circle, drawing, insert, polyline
from test_snapshots import resealed

MEGABYTES = 512
PATIENCE = 60  # seconds of processor time: only a hang takes so long
ENDLESS = Path("/dev/zero")
ROOM = "amble: 1\nwalkable: {box: [0, 0, 20, 10]}\n"


@pytest.fixture
def refusal(amble):
    """The address sanitizer maps terabytes that it never uses, so it has to keep the cap itself."""
    sanitized = b"__asan_init" in amble.path.read_bytes()
    options = f"hard_rss_limit_mb={2 * MEGABYTES}:quarantine_size_mb=16"

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))
        if not sanitized:
            resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES << 20, MEGABYTES << 20))

    def call(*arguments) -> str:
        done = amble.call(*arguments, preexec_fn=cap, env=os.environ | {"ASAN_OPTIONS": options})
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        return done.stderr

    return call


def lines(first: str, later: str, count: int) -> str:
    return first + "".join(later.format(this=i + 1, last=i) for i in range(count))


def plan(steps: str) -> str:
    return ROOM + f"crowds: [{{at: [[1, 1]], plan: [{steps}]}}]"


def zigzag(count: int) -> dict:
    return {"polygon": [[i / 100, i * i % 97] for i in range(count)]}


def town(count: int, **part) -> dict:
    return {
        "parts": {"house": {"walkable": {"box": [0, 0, 9, 9]}} | part},
        "buildings": [{"part": "house", "at": [0, 0]}] * count,
    }


def many(count: int, value) -> dict:
    return {f"n{i}": value for i in range(count)}


LINE = [[1, 1], [1, 2]]
STAIR = {"bottom": {"floor": "a", "edge": LINE}, "top": {"floor": "b", "edge": [[6, 1], [6, 2]]}}
STOREYS = {name: {"elevation": z, "walkable": zigzag(3)} for name, z in [("a", 0), ("b", 3)]}

SCENARIOS = {
    "size": (lambda: ENDLESS, "32 MB"),
    "aliases": (
        lambda: lines("a0: &a0 x\n", "a{this}: &a{this} [*a{last}, *a{last}]\n", 30),
        "4000000 values",
    ),
    "anchors": (lambda: lines("", "a{this}: &a{this} x\n", 1001), "1000 anchors"),
    "depth": (lambda: ROOM + "name: " + "[" * 100_000, "32 levels"),
    "depth by alias": (
        lambda: lines("a0: &a0 []\n", "a{this}: &a{this} [*a{last}]\n", 40),
        "32 levels",
    ),
    "depth of places": (
        lambda: (
            lines(ROOM + "places:\n", "  p{last}: p{this}\n", 40) + "  p40: {box: [0, 0, 1, 1]}"
        ),
        "32 levels",
    ),
    "repeats": (lambda: plan("{times: 2, repeat: [" * 5 + "{wait: 1}" + "]}" * 5), "4 levels"),
    "places": (
        lambda: lines(ROOM + "places:\n  p0: [1, 1]\n", "  p{this}: [p{last}, p{last}]\n", 30),
        "20000000 vertices",
    ),
    "buildings": (lambda: town(7000, walkable=zigzag(5000)), "30000000 vertices"),
    "agents": (
        lambda: {"crowds": [{"count": 9_000_000, "ring": [5, 5, 2]}] * 2},
        "16000000 agents",
    ),
    "measures": (lambda: {"measures": many(65, {"line": LINE})}, "limit of 64"),
    "profiles": (lambda: {"profiles": many(32, {"speed": 1})}, "at most 32 profiles"),
    "duration": (lambda: {"duration": 1.1e7}, "to 10000000"),
    "coordinate": (lambda: {"obstacles": {"box": [0, 0, 1, 2e9]}}, "to 1000000000"),
    "reach": (lambda: {"walkable": {"box": [0, 0, 17000, 9]}}, "limit is 8000 m"),
    "floors": (
        lambda: {"walkable": None, "floors": many(1001, STOREYS["a"])},
        "limit is 1000",
    ),
    "stairs": (
        lambda: town(500, stairs=many(401, STAIR)) | {"walkable": None, "floors": STOREYS},
        "200000 stairs",
    ),
    "doors": (lambda: town(1000, doors=many(1001, {"line": LINE})), "1000000 doors"),
    "vertices of a floor": (
        lambda: {"places": {"a": zigzag(4000)}, "obstacles": ["a"] * 1001},
        "4000000 vertices",
    ),
    "crossings": (
        lambda: {
            "walkable": [{"box": [0, i, 600, i + 0.5]} for i in range(600)]
            + [{"box": [i, 0, i + 0.5, 600]} for i in range(600)]
        },
        "1000000 times",
    ),
    "hatching": (
        lambda: {
            "walkable": [{"polygon": [[i, 0], [i + 0.5, 0], [i + 6000, 6000]]} for i in range(6000)]
        },
        "about 4,000",
    ),
}


@pytest.mark.parametrize("limit", SCENARIOS)
def test_a_scenario_past_a_limit_is_refused(amble, refusal, limit):
    make, words = SCENARIOS[limit]
    assert words in refusal("run", amble.save(make()))


HALL = box("walkablearea", 0, 0, 20, 10)


def blocks_in_blocks(levels: int) -> str:
    """Each level holds the one below ten times."""
    blocks = {f"b{i + 1}": insert("0", f"b{i}", (0, 0)) * 10 for i in range(levels)}
    blocks["b0"] = polyline("0", zigzag(200)["polygon"])
    return drawing(HALL, insert("obstacles", f"b{levels}", (0, 0)), blocks=blocks)


PLANS = {
    "values": (lambda: "POLYGON ((" + "0 0," * 4_000_000, "4000000 values"),
    "depth of WKT": (lambda: "GEOMETRYCOLLECTION (" * 100_000, "32 levels"),
    "depth of GeoJSON": (lambda: '{"features": [' * 100_000, "32 levels"),
    "entities": (lambda: drawing([0, "POINT"] * 1_000_000), "1000000 entities"),
    "blocks in blocks": (lambda: blocks_in_blocks(9), "3000000 vertices"),
    "an array of blocks": (
        lambda: drawing([*insert("0", "a", (0, 0)), 70, 30_000, 71, 30_000], blocks={"a": HALL}),
        "3000000 vertices",
    ),
    "curves": (
        lambda: drawing(
            [*insert("0", "a", (0, 0)), 70, 200, 71, 200], blocks={"a": circle("0", (0, 0), 1)}
        ),
        "3000000 vertices",
    ),
    "a block in itself": (
        lambda: drawing(insert("0", "a", (0, 0)), blocks={"a": insert("0", "a", (0, 0))}),
        "32 levels",
    ),
    "loose lines": (
        lambda: drawing(HALL, polyline("obstacles", zigzag(5002)["polygon"], closed=False)),
        "5000 edges",
    ),
    "exits": (lambda: drawing(HALL, *[box("exits", 0, 0, 1, 1)] * 1001), "limit of 1000"),
}


@pytest.mark.parametrize("limit", PLANS)
def test_a_plan_past_a_limit_is_refused(amble, refusal, limit):
    make, words = PLANS[limit]
    (amble.folder / "plan.dxf").write_text(make())
    assert words in refusal("import", "plan.dxf")


HEADER = "seed,cross_time,timed_out\n"

RESULTS = {
    "rows": (lambda: HEADER + "1,1,0\n" * 1_000_001, "rows than the limit of 1000000"),
    "columns": (lambda: "x," * 1_000_000 + HEADER, "columns than the limit of 1000"),
    "configurations": (lambda: lines("x," + HEADER, "{this},1,1,0\n", 10_001), "limit of 10000"),
}


@pytest.mark.parametrize("limit", RESULTS)
def test_results_past_a_limit_are_refused(amble, refusal, limit):
    make, words = RESULTS[limit]
    (amble.folder / "r.csv").write_text(make())
    assert words in refusal("stats", "r.csv")


def test_too_many_tests_against_another_file_are_refused(amble, refusal):
    for key in "xy":
        (amble.folder / key).write_text(lines(f"{key},{HEADER}", "{this},1,1,0\n", 317))
    assert "limit of 100000" in refusal("stats", "x", "--against", "y")


@pytest.mark.parametrize(
    "sweep",
    ["--sweep step=0.01:1:0.01 --seeds 100001", "--sweep duration=1:400:1 --sweep signal=1:400:1"],
)
def test_too_large_a_batch_is_refused(amble, refusal, sweep):
    seeds = [] if "--seeds" in sweep else ["--seeds", 1]
    arguments = "batch", amble.save(plan("{wait: 1}")), *seeds, *sweep.split()
    assert "the limits are 10000000 and 100000" in refusal(*arguments)


def test_an_endless_file_is_refused_by_every_reader(amble, refusal):
    assert "32 MB" in refusal("import", ENDLESS)
    assert "32 MB" in refusal("stats", ENDLESS)
    assert "32 MB" in refusal("run", amble.save({"walkable": {"file": str(ENDLESS)}}))
    assert "not a snapshot" in refusal("run", amble.save(ROOM), "--restore", ENDLESS)


@pytest.mark.parametrize(("stated", "words"), [(17 << 30, "limit of 16 GB"), (99, "goes on after")])
def test_a_vast_snapshot_is_not_read(amble, refusal, stated, words):
    with (amble.folder / "saved").open("wb") as file:
        file.write(b"ambleRUN" + struct.pack("<IQ", 1, stated))
        file.truncate(2 << 30)  # a hole, which takes no room
    assert words in refusal("run", amble.save(ROOM), "--restore", "saved")


def test_a_short_snapshot_cannot_ask_for_millions_of_agents(amble, refusal):
    stored = Path(__file__).resolve().parents[1] / "compatibility"
    forged = bytearray((stored / "0.1.snapshot").read_bytes())
    forged[1039:1040] = b"\x80\x87\xa7\x0e"  # 15,000,000 slots instead of 13
    forged[12:20] = struct.pack("<Q", len(forged))
    (amble.folder / "saved").write_bytes(resealed(forged))
    assert "`slots`, before" in refusal("run", stored / "scenario.yaml", "--restore", "saved")


def test_too_many_agents_for_a_page_are_refused(amble, refusal):
    if "built without the viewer" in amble.call("view", amble.save({}), "--out", "a.html").stderr:
        pytest.skip("the program was built without the viewer")
    scene = amble.save({"crowds": [{"count": 1_000_001, "ring": [5, 5, 2]}]})
    assert "at most 1000000 agents" in refusal("view", scene, "--out", "page.html")
