"""Runs clang-tidy once on each source file of a configured build, in parallel.

The kernels are in the build once for each number of lanes. Only their four-lane form is checked,
as that is the one that every platform has.

The static analyzer follows the paths through each function until it has used up a budget of
states. Its own budget takes ten times as long as all the other checks, so it gets that only with
--deep.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Command = dict[str, str]

QUICK_BUDGET = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=10000"]


def one_command_per_file(build: Path) -> dict[str, Command]:
    chosen: dict[str, Command] = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        if Path(command["file"]).is_relative_to(build.resolve()):
            continue  # generated
        if command["file"] not in chosen or "-DAMBLE_LANES=4" in command["command"]:
            chosen[command["file"]] = command
    return chosen


def is_tidy(database: str, file: str, deep: bool) -> bool:
    budget = [] if deep else [f"--extra-arg={word}" for word in QUICK_BUDGET]
    command = ["clang-tidy", "--quiet", *budget, "-p", database, file]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a directory that CMake has configured")
    parser.add_argument("only", nargs="?", default="", help="check only paths that contain this")
    parser.add_argument("--deep", action="store_true", help="give the analyzer its full budget")
    arguments = parser.parse_args()

    commands = one_command_per_file(arguments.build)
    files = [file for file in commands if arguments.only in file]

    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(commands.values())))
        verdicts = list(pool.map(lambda file: is_tidy(database, file, arguments.deep), files))

    print(f"clang-tidy: {sum(verdicts)} of {len(files)} files are clean")
    return 0 if files and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
