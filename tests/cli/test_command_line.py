"""Options, overrides, exit statuses and what goes to which stream."""

import os
import pty
import re
from pathlib import Path

import pytest

WALK = {"crowds": [{"name": "staff", "count": 5, "ring": [4, 5, 2], "plan": [{"go": [15, 5]}]}]}


def test_version_is_one_line(amble):
    assert re.fullmatch(r"amble \d+\.\d+\.\d+\n", amble.call("--version").stdout)


def test_the_examples_in_the_help_work(amble, examples):
    (amble.folder / "examples").symlink_to(examples)
    text = amble.call("--help").stdout + amble.call("run", "--help").stdout
    commands = re.findall(r"^  amble (run .*)$", text, re.MULTILINE)
    assert len(commands) >= 3
    for command in commands:
        done = amble.call(*command.split())
        assert (done.returncode, done.stderr) == (0, ""), command


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([], "Usage"),
        (["rnu"], "did you mean 'run'?"),
        (["run"], "give one scenario"),
        (["run", "a.yaml", "b.yaml"], "give one scenario"),
        (["run", "missing.yaml"], "cannot read 'missing.yaml'"),
        (["run", "Hall.DXF"], "amble import"),
        (["run", "."], "cannot read '.'"),
    ],
)
def test_bad_usage_has_status_2(amble, arguments, advice):
    done = amble.call(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert advice in done.stderr


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--sede 1", "did you mean 'seed'?"),
        ("--sede=1", "unknown option 'sede'; did you mean 'seed'?"),
        ("--thread 1", "did you mean 'threads'?"),
        ("--jso", "did you mean 'json'?"),
        ("--json=yes", "--json takes no value"),
        ("--report a.pdf", "--report names the .html file"),
        ("--times s.yaml", "--times names the .csv file"),
        ("-x", "unknown option 'x'"),
        ("--times a.csv --trajectory a.csv", "--times and --trajectory both name 'a.csv'"),
        ("--seed", "needs a value"),
        ("--seed -1", "whole number"),
        ("--threads 0", "from 1 to"),
        ("--every 1.5", "whole number"),
        ("--simd scaler", "did you mean 'scalar'?"),
        ("--method ocra", "--method: unknown method 'ocra'; did you mean 'orca'?"),
        ("--trajectory out.xlsx", ".csv, .txt or .sqlite"),
        ("--trajectory nowhere/out.csv", "cannot write 'nowhere/out.csv'"),
        ("--set guard", "PATH=VALUE"),
        ("--set gaurd=false", "--set gaurd=false: unknown key 'gaurd'; did you mean 'guard'?"),
        ("--set crowds.0.count=many", "--set crowds.0.count=many: count must be a number"),
        ("--set crowds.7.count=1", "no item 7 in a list of 1"),
        ("--set crowds.stuff.count=1", "is named 'stuff'"),
        ("--set crowds..count=1", "dots between"),
        ("--set amble.major=1", "has no part"),
        ("--set walkable={box:", "is closed"),
    ],
)
def test_a_bad_option_is_explained(amble, arguments, advice):
    assert advice in amble.refusal(WALK, *arguments.split())


@pytest.mark.parametrize(
    ("command", "option", "first", "second"),
    [
        ("run s.yaml", "--trajectory", "a.csv", "a.txt"),
        ("run s.yaml", "--method", "orca", "vo"),
        ("stats a.csv", "--against", "b.csv", "c.csv"),
        ("batch s.yaml", "--seeds", "1", "2"),
        ("compare s.yaml", "--seeds", "1", "2"),
        ("view s.yaml", "--out", "a.html", "b.html"),
        ("import a.wkt", "--units", "m", "mm"),
        ("generate city", "--out", "a.yaml", "b.yaml"),
    ],
)
def test_an_option_with_two_values_is_refused(amble, command, option, first, second):
    done = amble.call(*command.split(), option, first, f"{option}={second}")
    assert done.returncode == 2
    assert f"{option} is given twice, as '{first}' and as '{second}'" in done.stderr


def test_an_option_may_be_repeated_if_that_loses_nothing(amble):
    assert amble.results(WALK, "--json", "--seed", 7, "--seed", 7)["seed"] == 7


@pytest.mark.parametrize(
    ("assignment", "agents"),
    [("crowds.0.count=8", 8), ("crowds.staff.count=9", 9), ("crowds.1={at: [[1, 1]]}", 6)],
)
def test_set_changes_and_adds_list_items(amble, assignment, agents):
    assert amble.results(WALK, "--set", assignment)["agents"] == agents


def test_set_adds_keys_and_the_last_one_wins(amble):
    results = amble.results(WALK, "--set", "duration=2", "--set", "duration=1", status=3)
    assert results["time"] == 1


def test_set_leaves_other_uses_of_an_alias_alone(amble):
    text = "amble: 1\nwalkable: &room {box: [0, 0, 9, 9]}\ncrowds: [&a {count: 2, in: *room}, *a]"
    assert amble.results(text, "--set", "crowds.1.count=5")["agents"] == 7


def test_a_methods_settings_last_only_as_long_as_the_method(amble):
    plain = amble.results(WALK | {"method": "orca"})["hash"]
    tuned_scene = WALK | {"method": {"name": "orca", "horizon": 0.3}}
    tuned = amble.results(tuned_scene)["hash"]

    assert tuned != plain
    assert amble.results(tuned_scene, "--method", "orca")["hash"] == tuned
    assert amble.results(WALK, "--method", "orca", "--set", "method.horizon=0.3")["hash"] == tuned
    assert (
        amble.results(tuned_scene, "--method", "pedestrian")["hash"] == amble.results(WALK)["hash"]
    )


def test_the_seed_option_stands_for_the_files(amble):
    seed = 2**64 - 1
    results = amble.results(WALK, "--seed", seed)
    assert results["seed"] == seed
    assert results["hash"] == amble.results(WALK | {"seed": seed})["hash"]
    assert results["hash"] != amble.results(WALK)["hash"]


def test_json_counts_agents_steps_and_spacing(amble):
    crowds = [{"at": [[2, 2], [5, 6]], "plan": [{"wait": 2}]}]
    results = amble.results({"step": 0.1, "crowds": crowds})
    expected = {"agents": 2, "arrived": 2, "time": 2, "agent_steps": 40, "ending": "finished"}
    expected |= {"closest_distance": 5, "deepest_overlap": 0, "unfinished": [], "worst_waits": []}
    assert {key: results[key] for key in expected} == expected
    assert results["step_seconds"] > 0


def test_one_agent_has_no_closest_distance(amble):
    assert amble.results({"crowds": [{"at": [[2, 2]]}]})["closest_distance"] is None


def test_the_summary_gives_the_answer_and_nothing_goes_to_a_piped_stderr(amble):
    done = amble.run(WALK | {"name": "Office"})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Office: 5 agents on 200 m²")
    assert "Everyone finished in" in done.stdout


def test_a_terminal_gets_a_progress_bar_that_is_wiped(amble):
    ours, theirs = pty.openpty()
    amble.run(WALK, stderr=theirs)
    shown = os.read(ours, 65536).decode()
    os.close(theirs)
    os.close(ours)
    assert "0 of 5 finished" in shown
    assert shown.endswith("\r\x1b[K")


def test_results_that_cannot_be_written_have_status_1(amble):
    with Path("/dev/full").open("w") as full:
        assert amble.run(WALK, stdout=full).returncode == 1
