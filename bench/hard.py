"""Prints a Markdown table of how amble, RVO2 and DetourCrowd fare in the hard scenes."""

import argparse
import statistics
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

from bench import program
from bench.detour import THOROUGH, Detour
from bench.peer import Outcome, Run
from bench.rvo2 import Rvo2
from bench.scene import Scene, settle
from bench.table import print_cells, print_headings

SCENES = Path(__file__).parents[1] / "tests" / "scenes" / "hard"
LIBRARIES = "amble", "RVO2", "Detour"


def run_amble(amble: Path, scene: Scene) -> Outcome:
    summary = program.run(amble, scene.scenario)
    unfinished = len(summary["unfinished"])
    time = None if unfinished else summary["time"]
    return Outcome(scene.walkers - unfinished, time, summary["deepest_overlap"])


def contest(amble: Path, scene: Scene) -> tuple[Outcome, ...]:
    """One outcome for each of LIBRARIES."""
    driver = amble.resolve().parents[1] / "lib" / "libdetour_driver.so"
    with closing(Detour(scene, driver, THOROUGH)) as detour:
        return (
            run_amble(amble, scene),
            Run(scene, Rvo2(scene)).finish(),
            Run(scene, detour).finish(),
        )


def cells(outcomes: Sequence[Outcome]) -> list[str]:
    arrived = statistics.mean(outcome.arrived for outcome in outcomes)
    times = [outcome.time for outcome in outcomes if outcome.time is not None]
    jams = len(outcomes) - len(times)
    overlap = max(outcome.overlap for outcome in outcomes)
    return [
        f"{round(arrived, 1):g}",
        f"jam {jams}/{len(outcomes)}" if jams else f"{statistics.mean(times):.0f}",
        f"{100 * overlap:.1f}" if overlap else "0",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("amble", type=Path, help="the program, in a build with AMBLE_BENCH on")
    parser.add_argument("scenes", nargs="*", help="names of scenes (default all)")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each scene (default 3)")
    parser.add_argument("--jobs", type=int, help="runs at once (default one for each core)")
    arguments = parser.parse_intermixed_args()

    known = sorted(file.stem for file in SCENES.glob("*.yaml") if file.stem != "expect")
    if not set(arguments.scenes) <= set(known):
        parser.error(f"the scenes are {', '.join(known)}")
    if arguments.seeds < 1:
        parser.error("--seeds must be at least 1")

    seeds = range(1, arguments.seeds + 1)
    scenes = {
        name: [settle(arguments.amble, SCENES / f"{name}.yaml", seed) for seed in seeds]
        for name in arguments.scenes or known
    }

    headings = [part for name in LIBRARIES for part in (f"{name}: arrived", "s", "overlap, cm")]
    print_headings(["Scene"], ["Walkers", *headings])

    with ProcessPoolExecutor(arguments.jobs) as pool:
        contests = {
            name: [pool.submit(contest, arguments.amble, scene) for scene in seeded]
            for name, seeded in scenes.items()
        }
        for name, futures in contests.items():
            by_library = zip(*(future.result() for future in futures), strict=True)
            figures = [cell for outcomes in by_library for cell in cells(outcomes)]
            print_cells([name, str(scenes[name][0].walkers), *figures])


if __name__ == "__main__":
    main()
