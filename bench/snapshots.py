"""Times saving and restoring 1,000 agents, beside their step."""

import json
import statistics
import subprocess

from bench.crowds import Setup
from bench.table import Row, print_cells, print_headings

ROUNDS = 5
TIMED = "step", "save", "restore", "step again", "encode", "decode"


def measure(setup: Setup, method: str) -> dict[str, float]:
    command = [str(setup.build / "bin" / "snapshots"), method, setup.simd]
    rounds = [json.loads(subprocess.check_output(command)) for _ in range(setup.rounds or ROUNDS)]
    return {name: statistics.median(figures[name] for figures in rounds) for name in rounds[0]}


def rollback(setup: Setup) -> list[Row]:
    print("\n## snapshots\n\nMicroseconds for 1,000 agents.\n")
    print_headings(["Method"], [*(name.capitalize() for name in TIMED), "Bytes"])
    rows = []
    for method in ("orca", "pedestrian"):
        figures = measure(setup, method)
        print_cells([method, *(f"{figures[name]:,.0f}" for name in (*TIMED, "bytes"))])
        save, restore = (figures[name] / figures["step"] for name in ("save", "restore"))
        measured = f"{save:.2f} steps to save, {restore:.2f} to restore"
        rows.append(Row(f"snapshots, {method}", measured, "1 step each", max(save, restore) < 1))
    return rows
