"""The contests of whole crowds, each with its targets.

docs/explanation/performance.md gives the method.
"""

import math
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bench import contest, mill, program, release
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
CITY_SECONDS = 30
RELEASE = "0.1"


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

    def amble(self, file: Path, *changes: str, threads: int = 1) -> Entry:
        """The changes are as for `amble run --set`."""
        driver = self.build / "bin" / "amble_driver"
        return partial(AmblePlayer, (driver, file, str(threads), self.simd, *changes))

    def released(self, file: Path, *changes: str) -> Entry:
        return partial(AmblePlayer, (release.driver(self.build), file, "1", self.simd, *changes))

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
        RELEASE: setup.released(scenario),
        f"{RELEASE}, `pedestrian`": setup.released(scenario, "method=pedestrian", "guard=true"),
        "RVO2": rvo2(mill.trips(setup.program, 10_000)),
    }
    scores = setup.hold("mill-10k", entries, whole_mill(2, 3))
    orca, pedestrian, old_orca, old_pedestrian, peer = scores.values()
    return [
        faster("mill-10k, `orca`", cost_ratio(old_orca, orca), 1.25, RELEASE),
        faster("mill-10k, `orca`", cost_ratio(peer, orca), 18, "RVO2"),
        faster("mill-10k, `pedestrian`", cost_ratio(old_pedestrian, pedestrian), 1.05, RELEASE),
        faster("mill-10k, `pedestrian`", cost_ratio(peer, pedestrian), 8, "RVO2"),
    ]


def mill_100k(setup: Setup) -> list[Row]:
    entries = {
        "amble": setup.amble(setup.mill(100_000)),
        RELEASE: setup.released(setup.mill(100_000)),
        "RVO2": rvo2(mill.trips(setup.program, 100_000)),
    }
    ours, old, peer = setup.hold("mill-100k", entries, whole_mill(1, 6)).values()
    return [
        faster("mill-100k, `orca`", cost_ratio(old, ours), 1.4, RELEASE),
        faster("mill-100k, `orca`", cost_ratio(peer, ours), 28, "RVO2"),
    ]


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
    entries = {"amble": setup.amble(settled), RELEASE: setup.released(settled)}
    entries |= setup.peers_with_routes(trips)
    scores = setup.hold(f"{name}, {len(scene.agents):,} agents", entries, schedule)
    ours, old = (sum(turn.seconds for turn in scores[each].turns) for each in ("amble", RELEASE))
    whole = Row(f"{name}, the whole run", f"{old / ours:.2f} times {RELEASE}", "1", ours <= old)
    return [whole] + [
        faster(name, cost_ratio(scores[peer], scores["amble"]), target, peer)
        for peer, target in ((RELEASE, 1), ("DetourCrowd", 10), ("JuPedSim", 30))
    ]


def generate_city(setup: Setup) -> Path:
    file = setup.scratch / "city.yaml"
    command = [str(setup.program), "generate", "city", *CITY, "--out", str(file)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return file


def mean_frame(score: Score) -> float:
    return sum(turn.seconds for turn in score.turns) / sum(turn.steps for turn in score.turns)


def seconds_to_load(entry: Entry) -> float:
    began = time.monotonic()
    player = entry()
    player.advance(0)
    seconds = time.monotonic() - began
    player.finish()
    return seconds


def city(setup: Setup) -> list[Row]:
    file, step = generate_city(setup), f"step={1 / FRAMES_PER_SECOND}"
    entries = {
        "amble": setup.amble(file, step),
        "amble, two threads": setup.amble(file, step, threads=2),
        RELEASE: setup.released(file, step),
    }
    title = f"The city of 50,000 at 1/{FRAMES_PER_SECOND} s, for {CITY_SECONDS} s"
    one, two, old = setup.hold(
        title, entries, Schedule(1, CITY_SECONDS, FRAMES_PER_SECOND)
    ).values()
    frames = ", ".join(f"{1e3 * mean_frame(score):.1f}" for score in (one, two, old))
    print(f"- ms a frame, in that order: {frames}")

    slowest = max(turn.slowest for turns in one.rounds for turn in turns[1:]) / mean_frame(one)
    ours, theirs = (seconds_to_load(entries[name]) for name in ("amble", RELEASE))
    loading = f"{ours:.1f} s, or {ours / theirs:.2f} of {RELEASE}'s"
    return [
        faster("The city", cost_ratio(old, one), 6, RELEASE),
        faster("The city, two threads", cost_ratio(old, two), 10, f"{RELEASE} on one"),
        faster("The city, two threads", cost_ratio(one, two), 1.75, "one thread"),
        Row("The city's slowest frame", f"{slowest:.1f} times the mean", "2 times", slowest <= 2),
        Row("Loading the city", loading, "a third", ours <= theirs / 3),
    ]


def threads(setup: Setup) -> list[Row]:
    scenario = setup.mill(100_000)
    entries = {"two threads": setup.amble(scenario, threads=2), "one thread": setup.amble(scenario)}
    two, one = setup.hold("mill-100k on two threads", entries, whole_mill(3, 2)).values()
    return [faster("mill-100k, two threads", cost_ratio(one, two), 1.75, "one thread")]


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
