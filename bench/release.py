"""Builds the last release from the repository's history, to be timed beside the checkout."""

import subprocess
from functools import cache
from pathlib import Path

RELEASE = "2c9aae5"  # 0.1
ROOT = Path(__file__).resolve().parents[1]


@cache
def driver(build: Path) -> Path:
    """Its amble_driver, which is kept in a folder of the build."""
    folder = build / "release"
    source = folder / "source"
    program = folder / "bin" / "amble_driver"
    if program.exists():
        return program

    print(f"\nBuilding {RELEASE} in {folder}.", flush=True)
    source.mkdir(parents=True, exist_ok=True)
    archive = subprocess.run(
        ["git", "-C", ROOT, "archive", RELEASE], capture_output=True, check=False
    )
    if archive.returncode != 0:
        raise SystemExit(f"this benchmark needs a clone with the commit {RELEASE} in its history")
    subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
    options = "-GNinja", "-DCMAKE_BUILD_TYPE=Release", "-DAMBLE_PROGRAM=ON", "-DAMBLE_BENCH=ON"
    for command in (
        ["cmake", "-S", str(source), "-B", str(folder), *options],
        ["cmake", "--build", str(folder), "--target", "amble_driver"],
    ):
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return program
