"""Experiments as listed in a YAML file, and what `amble batch` makes of them."""

import csv
import json
import statistics
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

OURS = Path(__file__).with_name("experiments.yaml")

GATE_SEEDS = 100  # with ten, chance alone moves the ratio of two of its flows by 2%


@dataclass(frozen=True)
class Experiment:
    name: str
    scene: Path
    column: str
    value: float
    tolerance: float
    set: dict[str, Any] = field(default_factory=dict)
    fit: bool = False
    group: str = ""
    at: float = 0
    seeds: int = 0  # for the page, if it needs more than the others

    def options(self) -> list[str]:
        return [f"--set={path}={json.dumps(value)}" for path, value in self.set.items()]

    def misfit(self, figure: float) -> float:
        """How far off a figure is, in tolerances."""
        return (figure - self.value) / self.tolerance


@dataclass(frozen=True)
class Setting:
    start: float
    step: float


def read(path: Path = OURS) -> tuple[dict[str, Setting], list[Experiment]]:
    try:
        listing = yaml.safe_load(path.read_text(encoding="utf-8"))
        settings = {name: Setting(**keys) for name, keys in listing["settings"].items()}
        experiments = [
            Experiment(**keys | {"scene": path.parent / keys["scene"]})
            for keys in listing["experiments"]
        ]
    except (OSError, yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        raise SystemExit(f"{path}: {error}; write it like {OURS}") from error
    return settings, experiments


@dataclass(frozen=True)
class Amble:
    program: Path
    seeds: int
    threads: int | None = None

    def call(self, *arguments: str | Path) -> str:
        threads = [f"--threads={self.threads}"] if self.threads else []
        done = subprocess.run(
            [self.program, *arguments, *threads], capture_output=True, text=True, check=False
        )
        if done.returncode not in (0, 3):
            raise SystemExit(done.stderr)
        return done.stdout

    def figures(self, experiment: Experiment, options: Sequence[str] = ()) -> list[float]:
        """One for each seed. A run that gave none, as when nobody got through, counts as zero."""
        seeds = f"--seeds={self.seeds}"
        table = self.call("batch", experiment.scene, seeds, *experiment.options(), *options)
        rows = list(csv.DictReader(table.splitlines()))
        if experiment.column not in rows[0]:
            raise SystemExit(f"{experiment.name}: `column` must be one of {', '.join(rows[0])}")
        return [float(row[experiment.column] or 0) for row in rows]

    def mean(self, experiment: Experiment, options: Sequence[str] = ()) -> float:
        return statistics.fmean(self.figures(experiment, options))
