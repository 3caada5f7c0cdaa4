"""`amble batch`: what it sweeps, and what its rows and its warnings say."""

import os
import pty
import re
import subprocess

import pytest
from batches import STREET, batch, column, parse, rows

STUDY_COLUMNS = "aggressive,neutral,passive,seed,agents,cross_time,arrived,timed_out,wall_msec"

# Two rooms with no way between them.
APART = {
    "walkable": [{"box": [0, 0, 20, 10]}, {"box": [30, 0, 34, 4]}],
    "places": {"near": {"point": [3, 2]}, "far": {"point": [19, 9]}, "island": {"point": [32, 2]}},
    "crowds": [{"name": 'the "late", few', "at": [[1, 2]], "plan": [{"go": "near"}]}],
}


@pytest.mark.parametrize("stepper", ["world", "study"])
def test_a_scenario_without_crowds_gives_rows_of_nobody(amble, stepper):
    empty = {"stepper": stepper, "method": "orca", "guard": False}
    assert column(rows(amble, "--seeds", 2, scene=empty), "arrived") == ["0", "0"]


def test_a_row_is_what_run_gives_with_the_clock_starting_at_the_signal(amble):
    scene = STREET | {"signal": 2, "seed": 40}
    table = rows(amble, "--seeds", 2, "--mix", "0/50/50", "--agents", 18, scene=scene)
    changes = ["mix=0/50/50", "crowds.0.count=12", "crowds.1.count=6"]
    results = amble.results(scene, "--seed", 41, *(f"--set={change}" for change in changes))
    wanted = f"0,50,50,41,18,{results['time'] - 2:.4f},18,false,{results['ending']},"
    assert ",".join(table[1].values()) == wanted


@pytest.mark.parametrize("example", ["crosswalk.yaml", "crosswalk-study.yaml"])
def test_the_crosswalks_have_the_studys_columns_and_defaults(amble, examples, example):
    done = batch(amble, "--shard", "700/700", scene=examples / example)
    header, row = done.stdout.splitlines()
    assert header == STUDY_COLUMNS + ",ending,who_is_stuck"
    assert row.startswith("33,34,33,100,100,") and ",100,false," in row
    assert done.returncode == 0 and "timed out" not in done.stderr


def test_the_simplex_has_every_mix_once(amble):
    table = rows(amble, "--seeds", 1, "--simplex", 10, "--timeout", 0.1)
    mixes = [(int(row["aggressive"]), int(row["neutral"]), int(row["passive"])) for row in table]
    steps = range(0, 101, 10)
    assert sorted(mixes) == [(a, n, 100 - a - n) for a in steps for n in steps if a + n <= 100]


def test_sweeps_combine_and_take_effect(amble):
    speeds = "crowds.0.speed=0.3:0.5:0.1,{uniform: [1, 2]}"
    table = rows(amble, "--seeds", 1, "--sweep", "method=none,orca", "--sweep", speeds)
    assert column(table, "method") == ["none"] * 4 + ["orca"] * 4
    assert column(table, "crowds.0.speed") == ["0.3", "0.4", "0.5", "{uniform: [1, 2]}"] * 2
    times = [float(text) for text in column(table, "cross_time")[4:]]
    assert times == sorted(set(times), reverse=True)


def test_a_terminal_is_shown_the_time_left(amble):
    master, terminal = pty.openpty()
    batch(amble, "--seeds", 3, stderr=terminal)
    os.close(terminal)
    shown = os.read(master, 4096).decode()
    os.close(master)
    assert "1 of 3 runs, 0:00:" in shown


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--seeds 0", "from 1 to"),
        ("--seed 3", "unknown option 'seed'; did you mean 'seeds'?"),
        ("--method rvo --method orca", "--sweep method="),
        ("--method rvo,orca", "--sweep method="),
        ("--timeout 1,5", "--timeout must be"),
        ("--agents many", "--agents must be"),
        ("--agents 9,5000", "do not fit"),
        ("--mix 50/50", "aggressive/neutral/passive"),
        ("--mix 1/1/0,50/50/0", "asked for twice"),
        ("--mix passive --set mix=neutral", "replace every mix"),
        ("--simplex 7", "divides 100"),
        ("--sweep step", "PATH=VALUES"),
        ("--sweep step=0.1,", "empty value"),
        ("--sweep step=0.1:0.2", "FROM:TO:STEP"),
        ("--sweep step=0.1,9", "step must be from"),
        ("--sweep seed=1,2", "swept already"),
        ("--sweep step=0.001:1:0.001 --seeds 1000000", "the limits are"),
        ("--measure overlpa", "did you mean 'overlap'?"),
        ("--shard 0/3", "from 1 to N"),
        ("--resume", "needs --out"),
        ("--out nowhere/r.csv", "cannot write 'nowhere/r.csv'"),
    ],
)
def test_mistakes_are_named(amble, arguments, advice):
    seeds = [] if "--seeds" in arguments else ["--seeds", 1]
    done = batch(amble, *seeds, *arguments.split())
    assert done.returncode == 2 and advice in done.stderr


def test_residents_keep_their_numbers_while_crowds_are_mixed_and_scaled(amble):
    hut = {"rooms": {"all": {"box": [0, 0, 4, 4]}}, "residents": [{"count": 2}]}
    scene = {
        "parts": {"hut": hut},
        "buildings": [{"part": "hut", "at": [0, 0]}],
        "crowds": [{"count": 1, "in": {"box": [10, 0, 20, 10]}, "plan": [{"wait": 1}]}],
    }
    done = amble.call("batch", amble.save(scene), "--mix", "passive", "--agents", 7, "--seeds", 1)
    assert done.stdout.splitlines()[1].startswith("0,0,100,1,7,")


def test_later_columns_follow_all_that_scripts_count_on(amble):
    measures = {"gate": {"line": [[10, 0], [10, 10]]}, "mid": {"area": {"box": [8, 0, 12, 10]}}}
    scene = STREET | {"measures": measures}
    done = batch(amble, "--seeds", 1, "--measure", "travel_time", scene=scene)
    assert done.stdout.splitlines()[0] == (
        f"{STUDY_COLUMNS},travel_time,gate.count,gate.flow,gate.last,mid.density,mid.peak_density,"
        "mid.speed,ending,gate.busy_flow,mid.busy_density,who_is_stuck,"
        "gate.to_left,gate.to_right,mid.time_crowded"
    )
    (row,) = parse(done.stdout)
    read = amble.results(scene)["measures"]
    for name in ("gate.count", "gate.last", "gate.busy_flow", "mid.density", "mid.busy_density"):
        measure, quantity = name.split(".")
        assert float(row[name]) == pytest.approx(read[measure][quantity], rel=1e-4)


def test_each_row_says_how_its_run_ended(amble):
    targets = "crowds.0.plan.0.go=near,far,island"
    table = rows(amble, "--seeds", 1, "--timeout", 5, "--sweep", targets, scene=APART)
    assert column(table, "ending") == ["finished", "duration", "stuck"]
    assert column(table, "timed_out") == ["false", "true", "true"]
    stuck = 'No route to the target: agent 1 of crowd the "late", few at (1.00, 2.00).'
    assert column(table, "who_is_stuck") == ["", "", stuck]


def test_a_stuck_run_is_not_said_to_have_timed_out(amble):
    options = "--seeds", 7, "--set", "crowds.0.plan.0.go=island", "--out", "r.csv", "--resume"
    for _ in ("made", "kept"):
        done = batch(amble, *options, scene=APART)
        assert done.returncode == 0 and "7 of 7 runs were stuck" in done.stderr
        assert "timed out" not in done.stderr and "--timeout" not in done.stderr
        assert (
            'seed 5. No route to the target: agent 1 of crowd the "late", few at (1.00, 2.00)'
            in (done.stderr)
        )
        assert "seed 6" not in done.stderr and "and 2 more" in done.stderr


def test_somebody_stuck_in_a_run_that_times_out_is_named_too(amble):
    crowds = [{"at": [[1, 2]], "plan": [{"go": place}]} for place in ("far", "island")]
    crowds[1] |= {"name": "lost", "at": [[5, 8]]}
    done = batch(amble, "--seeds", 1, "--timeout", 2, scene=APART | {"crowds": crowds})
    assert "1 of 1 runs timed out" in done.stderr
    assert "No route to the target: agent 2 of crowd lost at (5.00, 8.00)" in done.stderr


def test_the_options_that_the_help_says_may_be_repeated_add_up(amble):
    entries = re.split(r"\n  (?=-)", amble.call("batch", "--help").stdout)
    repeatable = {entry.split()[0] for entry in entries if "may be repeated" in entry}
    assert repeatable == {"--agents", "--mix", "--measure", "--sweep", "--set"}

    apart = "--agents 3 --agents 6 --mix neutral --mix passive --measure detour --measure turning"
    joined = "--agents 3,6 --mix neutral,passive --measure detour,turning"
    table = rows(amble, "--seeds", 1, *apart.split())
    assert len(table) == 4 and table == rows(amble, "--seeds", 1, *joined.split())


def peak_memory(amble, *arguments) -> int:
    with subprocess.Popen([amble.path, *map(str, arguments)], cwd=amble.folder) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss


def test_scaling_ten_thousand_crowds_takes_little_more_memory_than_running_them(amble):
    corners = [(x, y) for x in range(0, 200, 2) for y in range(0, 200, 2)]
    crowds = [{"count": 1, "in": {"box": [x, y, x + 2, y + 2]}} for x, y in corners]
    scene = amble.save({"walkable": {"box": [0, 0, 200, 200]}, "duration": 0.1, "crowds": crowds})
    command = "batch", scene, "--seeds", 1, "--threads", 1, "--out", "r.csv"
    plain = peak_memory(amble, *command)
    assert peak_memory(amble, *command, "--agents", 10000, "--mix", "passive") < 3 * plain
    assert column(parse((amble.folder / "r.csv").read_text()), "passive") == ["100"]
