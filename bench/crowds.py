"""The contests of whole crowds, each with its targets. docs/performance.md gives the method."""

import math
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bench import contest, mill, program
from bench.amble_player import AmblePlayer
from bench.contest import Player, Ratio, Schedule, Score, cost_ratio
from bench.detour import MEDIUM, Detour
from bench.jupedsim import JuPedSim
from bench.rvo2 import Rvo2InTheOpen
from bench.scene import settle
from bench.table import Row
from bench.trips import PeerPlayer, Trips, plan_trips

Entry = Callable[[], Player]

PLAN_TURN = 100  # steps

CITY = "--buildings", "14000", "--agents", "50000", "--visitors", "10"
FRAMES_PER_SECOND = 60
CITY_WARM_UP = 15  # seconds; residents wait up to 12 in a room, so by then they are out of step


@dataclass(frozen=True)
class Setup:
    build: Path  # CMake's, with AMBLE_BENCH on
    scratch: Path  # a folder for scenario files
    simd: str
    rounds: int | None  # in place of each contest's own
    jupedsim_steps: int  # the agent-steps after which JuPedSim is stopped, to save time

    @property
    def program(self) -> Path:
        return self.build / "bin" / "amble"

    def amble(self, file: Path, *changes: str, threads: int = 1, warm_up: int = 0) -> Entry:
        """The changes are as for `amble run --set`."""
        driver = self.build / "bin" / "amble_driver"
        return partial(AmblePlayer, (driver, file, str(threads), self.simd, *changes), warm_up)

    def mill(self, count: int) -> Path:
        return program.save(mill.scenario(count), self.scratch / f"mill-{count}.json")

    def peers_with_routes(self, trips: Trips) -> dict[str, Entry]:
        library = self.build / "lib" / "libdetour_driver.so"
        return {
            "DetourCrowd": lambda: PeerPlayer(trips, Detour(trips.scene, library, MEDIUM)),
            "JuPedSim": lambda: PeerPlayer(trips, JuPedSim(trips.scene), self.jupedsim_steps),
        }

    def hold(self, title: str, entries: Mapping[str, Entry], usual: Schedule) -> dict[str, Score]:
        return contest.hold(title, entries, replace(usual, rounds=self.rounds or usual.rounds))


def rvo2(trips: Trips) -> Entry:
    return lambda: PeerPlayer(trips, Rvo2InTheOpen(trips.scene))


def whole_mill(rounds: int, turns: int) -> Schedule:
    return Schedule(rounds, turns, mill.STEPS // turns)


def faster(work: str, ratio: Ratio, target: float, than: str) -> Row:
    return Row(work, f"{ratio} times {than}", f"{target:g} times", ratio.value >= target)


def mill_1k(setup: Setup) -> list[Row]:
    trips = mill.trips(setup.program, 1000)
    entries = {"amble": setup.amble(setup.mill(1000)), "RVO2": rvo2(trips)}
    scores = setup.hold("mill-1k", entries | setup.peers_with_routes(trips), whole_mill(3, 1))
    return [faster("mill-1k, `orca`", cost_ratio(scores["RVO2"], scores["amble"]), 10, "RVO2")]


def mill_10k(setup: Setup) -> list[Row]:
    scenario = setup.mill(10_000)
    entries = {
        "amble": setup.amble(scenario),
        "amble, `pedestrian`": setup.amble(scenario, "method=pedestrian", "guard=true"),
        "RVO2": rvo2(mill.trips(setup.program, 10_000)),
    }
    orca, pedestrian, peer = setup.hold("mill-10k", entries, whole_mill(2, 3)).values()
    return [
        faster("mill-10k, `orca`", cost_ratio(peer, orca), 15, "RVO2"),
        faster("mill-10k, `pedestrian` and the guard", cost_ratio(peer, pedestrian), 8, "RVO2"),
    ]


def mill_100k(setup: Setup) -> list[Row]:
    entries = {
        "amble": setup.amble(setup.mill(100_000)),
        "RVO2": rvo2(mill.trips(setup.program, 100_000)),
    }
    ours, peer = setup.hold("mill-100k", entries, whole_mill(1, 6)).values()
    return [faster("mill-100k, `orca`", cost_ratio(peer, ours), 30, "RVO2")]


def prepare_plan(setup: Setup, file: Path) -> Trips:
    try:
        return plan_trips(settle(setup.program, file, seed=1))
    except (ValueError, RuntimeError) as error:
        raise SystemExit(f"{file}: {error}") from error


def plan(setup: Setup, name: str, trips: Trips) -> list[Row]:
    """A plan is played to its end, as amble costs more in a jam than at the start."""
    scene = trips.scene
    schedule = Schedule(1, math.ceil(scene.duration / scene.step / PLAN_TURN), PLAN_TURN)
    settled = program.save(scene.scenario, setup.scratch / "plan.json")
    entries = {"amble": setup.amble(settled)} | setup.peers_with_routes(trips)
    scores = setup.hold(f"{name}, {len(scene.agents):,} agents", entries, schedule)
    return [
        faster(name, cost_ratio(scores[peer], scores["amble"]), target, peer)
        for peer, target in (("DetourCrowd", 10), ("JuPedSim", 30))
    ]


def generate_city(setup: Setup) -> Path:
    file = setup.scratch / "city.yaml"
    command = [str(setup.program), "generate", "city", *CITY, "--out", str(file)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return file


def frame_times(score: Score) -> str:
    mean = sum(turn.seconds for turn in score.turns) / sum(turn.steps for turn in score.turns)
    return f"{1e3 * mean:.1f} ms (slowest {1e3 * max(turn.slowest for turn in score.turns):.1f})"


def city(setup: Setup) -> list[Row]:
    schedule = whole_mill(1, 4)  # two seconds of the city, which take in one review of its jams
    file, step = generate_city(setup), f"step={1 / FRAMES_PER_SECOND}"
    warm_up = CITY_WARM_UP * FRAMES_PER_SECOND
    entries = {
        "amble": setup.amble(file, step, warm_up=warm_up),
        "amble, two threads": setup.amble(file, step, threads=2, warm_up=warm_up),
        "RVO2, mill-50k": rvo2(mill.trips(setup.program, 50_000)),
    }
    title = f"The city of 50,000 at 1/{FRAMES_PER_SECOND} s, from {CITY_WARM_UP} s on"
    one, two, peer = setup.hold(title, entries, schedule).values()
    row = faster("The city of 50,000", cost_ratio(peer, one), 30, "RVO2 on mill-50k")
    frames = [frame_times(score) for score in (one, two)]
    measured = f"{row.measured}; a frame takes {frames[0]}, and on two threads {frames[1]}"
    return [replace(row, measured=measured)]


def threads(setup: Setup) -> list[Row]:
    scenario = setup.mill(100_000)
    entries = {"two threads": setup.amble(scenario, threads=2), "one thread": setup.amble(scenario)}
    two, one = setup.hold("mill-100k on two threads", entries, whole_mill(3, 2)).values()
    return [faster("mill-100k, two threads", cost_ratio(one, two), 1.7, "one thread")]


def million(setup: Setup) -> list[Row]:
    count = 1_000_000
    entries = {
        "mill-100k": setup.amble(setup.mill(count // 10)),
        "mill-1M": setup.amble(setup.mill(count)),
    }
    small, large = setup.hold("A million agents", entries, whole_mill(1, 6)).values()
    ratio = cost_ratio(large, small)
    each = (large.result.peak_bytes or math.inf) / count
    return [
        Row(
            "mill-1M, cost per agent", f"{ratio} times mill-100k", "at most 1.5", ratio.value <= 1.5
        ),
        Row("mill-1M, memory", f"{each:.0f} bytes each", "at most 500", each <= 500),
    ]
