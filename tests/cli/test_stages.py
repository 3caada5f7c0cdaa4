"""`run --stages` says where the computing time went."""

WALKERS = {
    "crowds": [
        {"count": 100, "in": {"box": [0, 0, 8, 10]}, "plan": [{"leave": {"box": [19, 0, 20, 10]}}]}
    ]
}


def test_each_stage_has_a_share_of_the_time_spent_stepping(amble):
    results = amble.results(WALKERS, "--stages")
    stages = results["stages"]
    assert {"routes", "move", "plans"} <= set(stages)
    assert all(seconds > 0 for seconds in stages.values())
    assert 0 < sum(stages.values()) <= results["step_seconds"] + 1e-5


def test_timing_the_stages_changes_no_result(amble):
    plain = amble.results(WALKERS)
    assert "stages" not in plain
    assert amble.results(WALKERS, "--stages")["hash"] == plain["hash"]


def test_the_summary_lists_the_stages_only_when_asked(amble):
    names = amble.results(WALKERS, "--stages")["stages"]
    table = amble.run(WALKERS, "--stages").stdout.split("\nStage ")[1].split("\n\n")[0]
    assert [line.split()[0] for line in table.splitlines()[1:]] == list(names)
    assert "Stage" not in amble.run(WALKERS).stdout
