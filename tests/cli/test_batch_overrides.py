"""`amble batch` refuses an override that no run would have, and takes every other."""

import shlex

import pytest
from batches import EAST, WEST, batch, column, rows

ONE = {"crowds": [EAST | {"name": "east"}]}
TWO = {"crowds": [EAST | {"name": "east"}, WEST | {"name": "0"}]}
ORCA = ONE | {"method": "orca"}
OWN_MIX = {"crowds": [EAST | {"mix": "passive"}]}
WITH_STATUES = {"crowds": [EAST, {"count": 2, "in": {"box": [8, 0, 12, 2]}, "fixed": True}]}


@pytest.mark.parametrize(
    ("scene", "arguments", "cause"),
    [
        (ONE, "--sweep crowds.0.count=5,10 --agents 20", "--agents replaces it"),
        (ONE, "--sweep crowds.east.count=5,10 --agents 20", "--agents replaces it"),
        (TWO, "--sweep crowds.0.count=5,10 --agents 20", "--agents replaces it"),
        (TWO, "--sweep 'crowds.#1.count=5,10' --agents 20", "--agents replaces it"),
        (TWO, """--sweep 'crowds."0".count=5,10' --agents 20""", "--agents replaces it"),
        (ONE, "--set crowds.0.count=5 --agents 20", "--agents replaces it"),
        (ONE, "--sweep duration=5,10 --timeout 20", "--timeout replaces it"),
        (ONE, "--set duration=5 --timeout 20", "--timeout replaces it"),
        (ONE, "--sweep crowds.0.mix=neutral,passive --simplex 50", "replace every mix"),
        (OWN_MIX, "--sweep mix=neutral,aggressive", "gives the crowds the same mix"),
        (ONE, "--sweep batch.timeout=5,10", "sweep `duration`"),
        (ONE, "--set batch.seeds=3", "--seeds replaces it"),
        (ONE, "--set step=0.1 --sweep step=0.02,0.04", "--set step=0.1 would have no effect"),
        (ONE, "--method orca --sweep method=rvo,none", "--method orca would have no effect"),
        (ORCA, "--set method.horizon=2 --sweep method=orca,rvo", "--sweep method.horizon=2 after"),
        (ONE, "--sweep crowds.east.speed=1,2 --sweep crowds.0.speed=3,4", "swept already"),
        (TWO, """--sweep 'crowds."0".speed=1,2' --sweep 'crowds.#1.speed=3,4'""", "swept already"),
        (ONE, "--sweep crowds.0.speed=1,1.0", "asked for twice"),
        (
            ONE,
            "--agents 20 --sweep 'crowds.0={count: 5, in: {box: [1, 1, 9, 9]}},"
            "{count: 10, in: {box: [1, 1, 9, 9]}}'",
            "make the same runs",
        ),
    ],
)
def test_an_override_without_effect_is_refused_with_the_cause(amble, scene, arguments, cause):
    done = batch(amble, "--seeds", 1, *shlex.split(arguments), scene=scene)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


@pytest.mark.parametrize(
    ("scene", "arguments", "name", "values"),
    [
        (ONE, "--sweep crowds.0.count=5,10", "agents", "5 10"),
        (ONE, "--sweep crowds.0.speed=1,2 --agents 4", "agents", "4 4"),
        (WITH_STATUES, "--sweep crowds.1.count=1,3 --agents 5", "crowds.1.count", "1 3"),
        (TWO, "--set crowds.#0.count=1 --set crowds.east.mix=passive --agents 8", "passive", "25"),
        ({"crowds": [EAST | {"count": 0}]}, "--set crowds.0.count=1 --agents 4", "agents", "4"),
        (ONE, "--set crowds.0.count=2 --set crowds.0.count=4", "agents", "4"),
        (ONE, "--sweep mix=neutral,passive", "passive", "0 100"),
        (ONE, "--set seed=9 --set guard=true", "seed", "9"),
        (ONE, "--method orca --sweep method.horizon=1:2:1", "method.horizon", "1 2"),
        (ONE, "--sweep method=orca,rvo --sweep method.horizon=2", "method", "orca rvo"),
        (ONE, "--set 'profiles.pushy={horizon: 0.4}' --mix pushy,neutral", "pushy", "100 0"),
        (ONE, "--set profiles.slow.speed=0.5 --sweep profiles.slow.horizon=1,2", "slow", "0 0"),
        (ONE | {"batch": {"mixes": ["neutral", "1/1/0"]}}, "--set mix=passive", "passive", "100"),
        (ONE | {"batch": {"timeout": 3}}, "--sweep duration=1,2", "cross_time", "1.0000 2.0000"),
        (ONE | {"batch": {"timeout": 3}}, "--timeout 1", "cross_time", "1.0000"),
    ],
)
def test_overrides_that_work_together_are_taken(amble, scene, arguments, name, values):
    table = rows(amble, "--seeds", 1, *shlex.split(arguments), scene=scene)
    assert column(table, name) == values.split()
