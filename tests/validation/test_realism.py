"""Lanes, stairs, the step's length and the search that calibrates."""

import subprocess
import sys

import pytest
import yaml

from validation import lanes
from validation.experiments import GATE_SEEDS, OURS, Amble, read

EXPERIMENTS = read()[1]


def named(chosen):
    return [pytest.param(each, id=each.name) for each in EXPERIMENTS if chosen(each)]


def test_lanes_form_in_counterflow_but_not_among_those_who_ignore_each_other(amble):
    program = Amble(amble.path, seeds=1, threads=1)
    order = lanes.order_over_time(program, 1)
    assert order[0] < 0.2
    assert order[45] > 0.8
    assert lanes.order_over_time(program, 1, "--method=none", "--set=guard=false")[45] < 0.2


@pytest.mark.parametrize("door", named(lambda each: each.group == "door" and each.fit))
def test_door_flow_changes_by_under_a_tenth_with_the_step(amble, door):
    program = Amble(amble.path, seeds=GATE_SEEDS if door.at < 0.8 else 2, threads=1)
    fine, coarse = (program.mean(door, [f"--set=step={step}"]) for step in (1 / 60, 0.1))
    assert coarse == pytest.approx(fine, rel=0.1)


@pytest.mark.parametrize("experiment", named(lambda each: each.group == "stairs"))
def test_stairs_are_as_published(amble, experiment):
    assert abs(experiment.misfit(Amble(amble.path, seeds=3, threads=1).mean(experiment))) <= 1


def test_the_search_finds_again_the_setting_that_made_a_figure(amble, tmp_path):
    (file,) = (each for each in EXPERIMENTS if each.group == "file" and each.at == 1.3)
    speed = Amble(amble.path, seeds=1).mean(file, ["--set=method.file-gap=1.75"])
    wanted = {"name": "ours", "scene": str(file.scene), "set": file.set, "column": file.column}
    listing = {
        "settings": {"file-gap": {"start": 0.5, "step": 0.5}},
        "experiments": [wanted | {"value": speed, "tolerance": 0.1, "fit": True}],
    }
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(listing))

    command = [sys.executable, "-m", "validation.calibrate", amble.path, tmp_path / "mine.yaml"]
    found = subprocess.check_output([*command, "--seeds=1"], cwd=OURS.parents[1])
    assert yaml.safe_load(found) == {"method": {"file-gap": 1.75}}
