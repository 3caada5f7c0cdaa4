"""Files as the first release wrote or read them go on working. They are in tests/compatibility."""

import csv
import json
import statistics
from pathlib import Path

import pytest

STORED = Path(__file__).resolve().parents[1] / "compatibility"


def test_the_stored_scenario_means_what_it_did(amble):
    done = amble.run(STORED / "scenario.yaml")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("A small school: 13 agents on 430 m², method pedestrian, seed 7")
    assert "porch: count 8 agents" in done.stdout


def stored_rows() -> list[dict]:
    with (STORED / "results.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def test_the_stored_results_are_still_read(amble):
    done = amble.call("stats", STORED / "results.csv", "--json")
    times = [float(row["cross_time"]) for row in stored_rows()]
    means = [figures["mean"] for figures in json.loads(done.stdout)["configurations"]]
    assert means == pytest.approx([statistics.mean(times[:4]), statistics.mean(times[4:])])


def test_a_batch_still_has_the_stored_columns_and_can_be_set_against_them(amble):
    options = ["--measure", "overlap", "--seeds", 1, "--out", "new.csv"]
    assert amble.call("batch", STORED / "scenario.yaml", *options).returncode == 0
    header = (amble.folder / "new.csv").read_text().splitlines()[0].split(",")
    assert [name for name in header if name in stored_rows()[0]] == list(stored_rows()[0])
    assert amble.call("stats", "new.csv", "--against", STORED / "results.csv").returncode == 0


@pytest.mark.parametrize("version", ["0.1"])
def test_a_stored_run_goes_on_to_its_end(amble, version):
    restoring = STORED / "scenario.yaml", "--restore", STORED / f"{version}.snapshot"
    assert amble.results(*restoring, "--stop-at", 0, status=3)["time"] == 6
    done = amble.results(*restoring)
    assert (done["agents"], done["arrived"], done["deepest_overlap"]) == (13, 13, 0)
    assert done["measures"]["porch"]["count"] == 8
