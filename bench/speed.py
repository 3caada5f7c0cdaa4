"""Times amble beside its peers, and prints each figure with its target."""

import argparse
import platform
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench import crowds, routing, scaling, snapshots
from bench.table import Row, print_verdicts

SCHOOL = Path(__file__).parent / "scenes" / "school.yaml"

CROWDS: dict[str, Callable[[crowds.Setup], list[Row]]] = {
    "mill-1k": crowds.mill_1k,
    "mill-10k": crowds.mill_10k,
    "mill-100k": crowds.mill_100k,
    "city": crowds.city,
    "threads": crowds.threads,
    "million": crowds.million,
    "tenfold": scaling.tenfold,
    "snapshots": snapshots.rollback,
}
ROUTES: dict[str, Callable[[Path, Path | None], list[Row]]] = {
    "new-targets": routing.new_targets,
    "single-routes": routing.single_routes,
    "indoor-routes": routing.indoor_routes,
    "map-building": routing.map_building,
}
NAMES = [*CROWDS, "plans", *ROUTES]


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of a build with AMBLE_BENCH on")
    parser.add_argument(
        "work",
        nargs="*",
        help=f"what to run, of {', '.join(NAMES)} (default all); and scenario files for `plans`",
    )
    parser.add_argument("--rounds", type=positive, help="runs of each scene (default 1 to 5)")
    parser.add_argument("--streets", type=Path, help="a WKT file to route on (default generated)")
    parser.add_argument("--simd", default="auto", help="amble's instruction set (default auto)")
    parser.add_argument(
        "--jupedsim-steps",
        type=positive,
        default=600_000,
        help="agent-steps after which JuPedSim is stopped (default %(default)s)",
    )
    arguments = parser.parse_intermixed_args()

    arguments.names = [word for word in NAMES if word in arguments.work] or NAMES
    arguments.files = [Path(word) for word in arguments.work if word not in NAMES]
    for file in arguments.files:
        if not file.is_file():
            parser.error(f"{file} is neither a file nor one of {', '.join(NAMES)}")
    if arguments.streets and not arguments.streets.is_file():
        parser.error(f"there is no file {arguments.streets}")
    return arguments


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.split(":")[1].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


def measure_all(arguments: argparse.Namespace, scratch: Path) -> list[Row]:
    setup = crowds.Setup(
        arguments.build, scratch, arguments.simd, arguments.rounds, arguments.jupedsim_steps
    )
    print(f"# amble's speed\n\nOn {processor()}, with instruction set {setup.simd}.", flush=True)

    # Plans are read first, so that one which the peers cannot take is refused at once.
    files = arguments.files or ([SCHOOL] if "plans" in arguments.names else [])
    plans = [partial(crowds.plan, setup, f.stem, crowds.prepare_plan(setup, f)) for f in files]
    work = [partial(CROWDS[name], setup) for name in arguments.names if name in CROWDS]
    routes = [
        partial(ROUTES[name], setup.build, arguments.streets)
        for name in arguments.names
        if name in ROUTES
    ]

    rows = []
    for measure in work + plans + routes:
        began = time.monotonic()
        rows += measure()
        print(f"\nThat took {time.monotonic() - began:.0f} s.", flush=True)
    return rows


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        rows = measure_all(read_arguments(), Path(scratch))
    print("\n## Targets\n")
    print_verdicts(rows)


if __name__ == "__main__":
    main()
