"""Files as each release wrote or read them go on working. They are in tests/compatibility."""

import csv
import json
import shutil
import statistics
from pathlib import Path

import pytest
from batches import contents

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
    assert header[: len(stored_rows()[0])] == list(stored_rows()[0])
    assert amble.call("stats", "new.csv", "--against", STORED / "results.csv").returncode == 0


@pytest.mark.parametrize("version", ["0.1", "0.2"])
def test_a_stored_run_goes_on_to_its_end(amble, version):
    restoring = STORED / "scenario.yaml", "--restore", STORED / f"{version}.snapshot"
    assert amble.results(*restoring, "--stop-at", 0, status=3)["time"] == 6
    done = amble.results(*restoring)
    assert (done["agents"], done["arrived"], done["deepest_overlap"]) == (13, 13, 0)
    assert done["measures"]["porch"]["count"] == 8


@pytest.mark.parametrize(("scene", "agents"), [("station", 10), ("terrace", 5)])
def test_a_stored_station_or_level_goes_on_to_its_end(amble, scene, agents):
    stem = STORED / "scenes-0.2" / scene
    restoring = stem.with_suffix(".yaml"), "--restore", stem.with_suffix(".snapshot")
    assert amble.results(*restoring, "--stop-at", 0, status=3)["time"] == 2.5
    done = amble.results(*restoring)
    assert (done["agents"], done["arrived"], done["deepest_overlap"]) == (agents, agents, 0)


@pytest.mark.parametrize("name", ["station.csv", "killed.csv.part"])
def test_the_stamped_results_and_the_journal_of_0_2_are_still_read(amble, name):
    file = STORED / "scenes-0.2" / name
    rows = csv.DictReader(line for line in file.read_text().splitlines() if line[0] != "#")
    mean = statistics.mean(float(row["cross_time"]) for row in rows)
    done = amble.call("stats", file, "--json")
    assert json.loads(done.stdout)["configurations"][0]["mean"] == pytest.approx(mean)


# The options with which amble 0.1 made each file of batch-0.1, but for --seeds and --out.
JOBS_OF_0_1 = {
    "endings.csv": ["--sweep", "crowds.0.plan.0.leave=near,far,island"],
    "measured.csv": ["--measure=travel_time", "--set=measures.gate={line: [[5, 0], [5, 10]]}"],
    "killed.csv": ["--mix", "aggressive,0/50/50", "--agents", 4, "--measure", "overlap"],
}


@pytest.fixture
def resume(amble):
    shutil.copytree(STORED / "batch-0.1", amble.folder, dirs_exist_ok=True)

    def call(name: str):
        job = "street.yaml", *JOBS_OF_0_1[name], "--seeds", 4
        return amble.call("batch", *job, "--out", name, "--resume")

    return call


@pytest.mark.parametrize("name", JOBS_OF_0_1)
def test_a_batch_of_0_1_is_left_as_it_is_and_gets_no_rows_of_this_version(amble, resume, name):
    before = contents(amble)
    done = resume(name)
    assert done.returncode == 2 and "amble 0.1 made it" in done.stderr
    assert contents(amble) == before


@pytest.mark.parametrize(("name", "mean"), [("measured.csv", 3.55), ("killed.csv.part", 10.55 / 3)])
def test_the_stamped_results_and_the_journal_of_0_1_are_still_read(amble, name, mean):
    shutil.copytree(STORED / "batch-0.1", amble.folder, dirs_exist_ok=True)
    whole_lines = (amble.folder / name).read_text().rpartition("\n")[0]
    (amble.folder / name).write_text(whole_lines + "\n")
    done = amble.call("stats", name, "--json")
    assert json.loads(done.stdout)["configurations"][0]["mean"] == pytest.approx(mean)
