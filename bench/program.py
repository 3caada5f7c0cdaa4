"""Runs the amble program, and reads what it writes."""

import csv
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

Document = dict[str, Any]

UNFINISHED = 3  # the exit status of a run in which somebody did not arrive


@dataclass(frozen=True)
class Start:
    """An agent as it enters the world."""

    crowd: str
    x: float
    y: float
    radius: float


def anchored(value: Any, folder: Path) -> Any:
    """The value, with the files that it names made absolute, so that it can be saved anywhere."""
    match value:
        case {"file": str(name)}:
            return value | {"file": str((folder / name).resolve())}
        case dict():
            return {key: anchored(item, folder) for key, item in value.items()}
        case list():
            return [anchored(item, folder) for item in value]
    return value


def load(scenario: Path) -> Document:
    document: Document = anchored(yaml.safe_load(scenario.read_bytes()), scenario.parent)
    return document


def save(scenario: Document, file: Path) -> Path:
    file.write_text(json.dumps(scenario))
    return file


def run(amble: Path, scenario: Document, *options: str) -> Document:
    """Runs a scenario on one thread, and returns the summary."""
    with tempfile.TemporaryDirectory() as folder:
        file = save(scenario, Path(folder, "scenario.json"))
        command = [str(amble), "run", str(file), "--json", "--threads", "1", *options]
        result = subprocess.run(command, capture_output=True, text=True, check=False)

    if result.returncode not in (0, UNFINISHED):
        raise SystemExit(f"amble ended with status {result.returncode}: {result.stderr}")
    summary: Document = json.loads(result.stdout)
    return summary


def starts(amble: Path, scenario: Document) -> list[Start]:
    """Where amble puts the scenario's agents."""
    one_step = scenario | {"duration": scenario.get("step", 0.05)}
    with tempfile.TemporaryDirectory() as folder:
        trajectory = Path(folder, "start.csv")
        run(amble, one_step, "--trajectory", str(trajectory))
        with trajectory.open() as rows:
            return [
                Start(row["crowd"], float(row["x"]), float(row["y"]), float(row["radius"]))
                for row in csv.DictReader(rows)
                if row["frame"] == "0"
            ]
