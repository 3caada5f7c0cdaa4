"""Running compilers and their like, for the tests of installing."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("AMBLE", ROOT / "build/bin/amble")).resolve().parents[1]
PUBLIC_SYMBOLS = set((ROOT / "src/public-symbols.txt").read_text().split())


def call(*command, cwd=None, stdin="", **environment) -> str:
    """The output of a command, which must succeed."""
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        input=stdin,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(project: Path, folder: Path, **variables) -> Path:
    options = [f"-D{name}={value}" for name, value in variables.items()]
    call("cmake", "-S", project, "-B", folder, *options)
    call("cmake", "--build", folder, "--parallel", os.cpu_count())
    return folder


def defined_symbols(library: Path, *options: str, nm: str = "nm") -> set[str]:
    listing = call(nm, "--defined-only", "--extern-only", *options, library)
    return {line.split()[2] for line in listing.splitlines() if len(line.split()) == 3}
