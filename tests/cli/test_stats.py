"""`amble stats`: its figures against SciPy's, runs that did not finish, and the Pareto front."""

import json
import re

import numpy as np
import pytest
from scipy import stats
from stats_inputs import MIXES, WALK, Page, analyse, batch, call, draw, table


def holm(ps: list[float]) -> np.ndarray:
    order = np.argsort(ps)
    adjusted = np.maximum.accumulate(np.array(ps)[order] * np.arange(len(ps), 0, -1))
    return np.minimum(adjusted, 1)[np.argsort(order)]


def test_the_figures_are_scipys(amble):
    samples = draw(1, [2, 3, 4, 9, 30, 501], 0.25)
    for found in analyse(amble, table(samples))["configurations"]:
        times = samples[found["label"]]
        low, high = stats.t.interval(0.95, len(times) - 1, times.mean(), stats.sem(times))
        expected = {
            "n": len(times),
            "mean": times.mean(),
            "median": np.median(times),
            "sd": times.std(ddof=1),
            "min": times.min(),
            "max": times.max(),
            "ci_low": low,
            "ci_high": high,
        }
        assert {key: found[key] for key in expected} == pytest.approx(expected, rel=1e-9)


@pytest.mark.filterwarnings("ignore:ks_2samp. Exact calculation unsuccessful")
@pytest.mark.parametrize("grain", [1 / 16, 1, 4])
@pytest.mark.parametrize("sizes", [[10] * 6, [1, 2, 7, 30, 100, 301], [400] * 6])
def test_the_p_values_are_scipys_with_ties_too(amble, sizes, grain):
    samples = draw(2, sizes, grain)
    tests = analyse(amble, table(samples))["tests"]
    assert len(tests) == 15
    for test in tests:
        scipys = stats.ks_2samp(samples[test["first"]], samples[test["second"]], method="exact")
        assert test["d"] == pytest.approx(scipys.statistic)
        assert test["p"] == pytest.approx(scipys.pvalue, rel=1e-9, abs=0)
    expected = holm([test["p"] for test in tests])
    assert [test["p_holm"] for test in tests] == pytest.approx(expected, rel=1e-9, abs=0)


def test_against_tests_the_configurations_that_both_files_have(amble):
    ours, theirs = draw(3, [30, 30, 30], 1 / 16), draw(4, [10, 10], 1 / 16)
    theirs["0/100/0"] += 5
    (amble.folder / "theirs.csv").write_text(table(dict(reversed(theirs.items()))))
    tests = analyse(amble, table(ours), "--against", "theirs.csv")["against"]

    ps = [stats.ks_2samp(ours[mix], theirs[mix], method="exact").pvalue for mix in theirs]
    assert [test["second"] for test in tests] == list(theirs)
    assert [test["p_holm"] for test in tests] == pytest.approx(holm(ps))
    assert (
        "1 of 2 configurations differ"
        in amble.call("stats", "r.csv", "--against=theirs.csv").stdout
    )

    done = call(amble, table({"0/0/100": [1]}), "--against", "theirs.csv")
    assert done.returncode == 2 and "no configuration in common" in done.stderr


def test_against_names_what_it_could_not_test(amble):
    ours = {"100/0/0": [1, 2], "0/100/0": [1, 2], "0/0/100": [1, 2]}
    column = "--column=arrived"  # of which a run that timed out says nothing
    theirs = {"100/0/0": [1, 2], "0/0/100": [None], "50/50/0": [1, 2]}
    (amble.folder / "b.csv").write_text(table(theirs))
    done = call(amble, table(ours), column, "--against=b.csv", "--report=r.html")
    assert "0 of 1 configurations differ" in done.stdout and "leaves out 2 that" in done.stdout
    assert re.search(r"^r.csv: .* no partner there: 0/100/0$", done.stderr, re.M)
    assert re.search(r"^r.csv: .* no runs that count: 0/0/100$", done.stderr, re.M)
    assert re.search(r"^b.csv: .* no partner there: 50/50/0$", done.stderr, re.M)
    assert "100/0/0" not in done.stderr
    assert "no partner there: 50/50/0" in (amble.folder / "r.html").read_text()

    found = analyse(amble, table(ours), column, "--against=b.csv")
    unfinished = {"label": "0/0/100", "has_partner": True}
    assert found["untested"] == [{"label": "0/100/0", "has_partner": False}, unfinished]
    assert found["against_untested"] == [unfinished, {"label": "50/50/0", "has_partner": False}]


def test_against_names_only_the_first_of_many_without_a_partner(amble):
    header = "x,seed,cross_time,timed_out\n"
    (amble.folder / "b.csv").write_text(header + "0,1,1,0\n")
    done = call(amble, header + "".join(f"{x},1,1,0\n" for x in range(14)), "--against=b.csv")
    assert done.stderr.count("no partner") == 10 and "3 more" in done.stderr


def test_against_counts_a_configuration_with_several_partners_once(amble):
    ours = [f"{x},{seed},{seed},0" for x in (1, 2) for seed in range(9)]
    theirs = [
        f"{x},{y},{seed},{seed + 50 * (x == 1)},0"
        for x in (1, 2)
        for y in (1, 2, 3)
        for seed in range(9)
    ]
    (amble.folder / "b.csv").write_text("\n".join(["x,y,seed,cross_time,timed_out", *theirs]))
    done = call(amble, "\n".join(["x,seed,cross_time,timed_out", *ours]), "--against=b.csv")
    assert "1 of 2 configurations differ" in done.stdout and "3 of 6 pairs differ" in done.stdout


def test_timeouts_are_counted_flagged_and_give_lower_bounds(amble):
    text = table({"100/0/0": [30, None, 33], "0/100/0": [None, None], "0/0/100": [40]})
    found = analyse(amble, text)["configurations"]
    keys = "n", "timeouts", "mean", "median", "min", "max", "sd", "ci_low"
    assert [tuple(one[key] for key in keys) for one in found] == [
        (2, 1, None, 33, 30, None, None, None),
        (0, 2, None, None, None, None, None, None),
        (1, 0, 40, 40, 40, 40, None, None),
    ]
    assert found[0]["at_least"] == {"mean": 46, "median": 33, "min": 30, "max": 75}
    assert "at_least" not in found[2]
    done = call(amble, text, "--report", "r.html")
    assert re.search(r"^100/0/0 +2 +1! +≥46.00 +33.00 +- +30.00 to ≥75.00 +- $", done.stdout, re.M)
    assert "is lowest for" not in Page(amble.folder / "r.html").text
    assert "3 of 6 runs timed out" in done.stderr
    page = (amble.folder / "r.html").read_text()
    assert "3 of 6 runs timed out" in page and not re.search(r"[\"=,]-?(nan|inf)", page)


def cut_off(times: dict, limits: list[float]) -> str:
    rows = [
        f"{name},{seed},{min(time, limit)},{time > limit}"
        for (name, own), limit in zip(times.items(), limits, strict=True)
        for seed, time in enumerate(own)
    ]
    return "\n".join(["case,seed,cross_time,timed_out", *rows])


@pytest.mark.parametrize("limits", [[41, 41], [38, 99], [99, 41], [30, 35]])
def test_a_cut_off_can_hide_a_difference_but_never_make_one(amble, limits):
    for times in draw(5, [30, 20], 1 / 16), {"a": range(30, 50), "b": range(30, 50)}:
        [test] = analyse(amble, cut_off(times, limits))["tests"]
        truth = stats.ks_2samp(*times.values(), method="exact")
        assert test["d"] <= truth.statistic + 1e-12 and test["p"] >= truth.pvalue - 1e-12
        assert test["difference"] is None


def test_runs_that_timed_out_rank_last_and_bound_a_difference(amble):
    (amble.folder / "b.csv").write_text(table({"100/0/0": range(30, 40)}))
    slow = table({"100/0/0": [None] * 10})
    [test] = analyse(amble, slow, "--against=b.csv")["against"]
    assert test["d"] == 1 and test["p"] < 1e-4
    assert re.search(r"≥75.00 +34.50 +≥\+40.50", call(amble, slow, "--against=b.csv").stdout)


def test_any_time_is_bounded_even_if_its_cell_is_empty(amble):
    text = "seed,timed_out,hall.clear\n1,false,10\n2,true,\n"
    [found] = analyse(amble, text, "--column=hall.clear")["configurations"]
    assert (found["mean"], found["at_least"]["mean"]) == (None, 5)


MEASURED = "seed,cross_time,timed_out,door.flow\n1,50,true,1\n2,50,true,2\n3,40,false,6\n"


def test_a_measure_can_keep_the_runs_that_timed_out_but_the_time_cannot(amble):
    [kept] = analyse(amble, MEASURED, "--column=door.flow", "--keep-timeouts")["configurations"]
    assert (kept["n"], kept["mean"]) == (3, 3)
    assert "give --keep-timeouts" in call(amble, MEASURED, "--column=door.flow").stderr
    assert call(amble, MEASURED, "--keep-timeouts").returncode == 2


def test_a_measure_with_nothing_to_go_on_is_left_out_but_a_missing_time_is_refused(amble):
    done = call(amble, MEASURED + "4,9,false,\n", "--column=door.flow", "--json")
    [found] = json.loads(done.stdout)["configurations"]
    assert (found["n"], found["timeouts"], found["mean"]) == (1, 2, 6)
    assert "1 of 4 runs have no value" in done.stderr
    assert call(amble, MEASURED + "4,,false,1\n").stderr.startswith("r.csv:5:2:")


def test_the_pareto_front_leaves_out_the_beaten_and_the_timed_out(amble):
    times = dict(zip(MIXES, [[30], [40], [45], [41], [20, None]], strict=False))
    overlaps = dict(zip(MIXES, [6, 1, 0, 2, 0], strict=False))
    found = analyse(amble, table(times, overlaps))["configurations"]
    assert [one["pareto"] for one in found] == [True, True, True, False, False]


def trade(column: str) -> str:
    """With more as better, the front is `high` and `middle`; with less, `middle` and `low`."""
    rows = ["high,1,0,3,5", "middle,1,0,2,0", "low,1,0,1,4"]
    return "\n".join([f"case,seed,timed_out,{column},overlap", *rows])


MORE = ["arrived", "a.b.count", "door.flow", "Door.Busy_Flow", "hall.speed"]
LESS = ["cross_time", "waiting_time", "door.last", "flow.density", "hall.peak_density"]


@pytest.mark.parametrize(
    ("column", "options", "better", "words"),
    [(column, [], "more", "a higher mean is better") for column in MORE]
    + [(column, [], "less", "a lower mean is better") for column in LESS]
    + [
        ("takings", [], "less", "a lower mean is taken to be better"),
        ("takings", ["--better=more"], "more", "a higher mean is better"),
        ("door.count", ["--better=less"], "less", "a lower mean is better"),
    ],
)
def test_the_pareto_front_knows_and_says_which_way_is_better(amble, column, options, better, words):
    found = analyse(amble, trade(column), "--column", column, *options)
    front = [one["pareto"] for one in found["configurations"]]
    assert (found["better"], front) == (better, [better == "more", True, better == "less"])
    done = call(amble, trade(column), "--column", column, "--report", "r.html", *options)
    assert words in done.stdout and words in Page(amble.folder / "r.html").text


def test_a_direction_is_more_or_less(amble):
    done = call(amble, trade("cross_time"), "--better", "up")
    assert done.returncode == 2 and "`more` or `less`" in done.stderr


def test_every_figure_of_a_batch_has_a_name_for_people(amble):
    measures = {"door": {"line": [[5, 0], [5, 10]]}, "hall": {"area": {"box": [4, 0, 6, 10]}}}
    extras = "--measure", "overlap,detour,turning,travel_time,waiting_time"
    batch(amble, "r.csv", *extras, scene=WALK | {"measures": measures})
    text = (amble.folder / "r.csv").read_text()
    names = text.splitlines()[0].split(",")
    figures = set(names[names.index("cross_time") :]) - {"timed_out", "ending", "who_is_stuck"}
    assert len(figures) == 19
    for column in figures:
        assert analyse(amble, text, "--column", column)["quantity"] != column


@pytest.mark.parametrize("figure", ["flow", "density"])
def test_an_overall_mean_has_the_busy_one_beside_it_and_says_which_is_which(amble, figure):
    overall, busy = f"a.{figure}", f"a.busy_{figure}"
    text = f"seed,timed_out,{overall},{busy}\n1,0,0.5,2\n2,0,0.7,3\n3,0,0.6,\n4,1,9,9\n"
    for column, layout in [
        (overall, r"mean overall .* mean while busy \n.* 0\.6000 .* 2\.5000 \n"),
        (busy, r"mean while busy .* mean overall \n.* 2\.5000 .* 0\.6000 \n"),
    ]:
        [found] = analyse(amble, text, "--column", column)["configurations"]
        assert found["means"] == pytest.approx({overall: 0.6, busy: 2.5})
        done = call(amble, text, "--column", column, "--report", "r.html")
        assert re.search(layout, done.stdout)
        assert '"Overall" takes in lulls' in Page(amble.folder / "r.html").text


# The way out is in a room that nothing leads to.
SHUT_IN = {
    "walkable": [{"box": [0, 0, 4, 4]}, {"box": [6, 0, 10, 4]}],
    "crowds": [{"name": "guests", "at": [[1, 2]], "plan": [{"leave": {"box": [9, 0, 10, 4]}}]}],
}


def test_a_stuck_run_is_called_stuck_with_who_where_and_why(amble):
    batch(amble, "r.csv", scene=SHUT_IN)
    who = "No route to the target: agent 1 of crowd guests at (1.00, 2.00)."
    done = amble.call("stats", "r.csv", "--report", "r.html")
    for text in done.stdout + done.stderr, Page(amble.folder / "r.html").text:
        assert "2 of 2 runs got stuck" in text and who in text
        assert "timed out" not in text
    assert re.search(r"n +timeouts +stuck .*\n0/100/0 +0 +0 +2!", done.stdout)

    [found] = json.loads(amble.call("stats", "r.csv", "--json").stdout)["configurations"]
    assert found["endings"] == {"finished": 0, "duration": 0, "stuck": 2, "unknown": 0}
    assert found["who_is_stuck"][1] == {"seed": "2", "ending": "stuck", "text": who}
    assert found["timeouts"] == 2


ENDED = "seed,cross_time,arrived,timed_out,ending,who_is_stuck\n1,9,5,false,finished,\n"
ENDED += "2,50,4,true,duration,\n"
ENDED += "".join(f"{seed},70,3,true,stuck,<b>{seed}</b> is\n" for seed in range(8, 13))


def test_each_ending_is_counted_by_itself(amble):
    done = call(amble, ENDED, "--report", "r.html")
    assert re.search(r"^all runs +1 +1! +5! +≥58\.43", done.stdout, re.MULTILINE)
    assert "1 of 7 runs timed out," in done.stderr and "5 of 7 runs got stuck," in done.stderr
    text = Page(amble.folder / "r.html").text
    assert re.findall(r"<b>(\d+)</b> is", text) == ["8", "9", "10"]
    assert "the first 3 of each" in text and "1 timed out, 5 got stuck" in text


def test_stuck_runs_that_are_kept_are_still_warned_of(amble):
    done = call(amble, ENDED, "--column=arrived", "--keep-timeouts")
    assert re.search(r"^all runs +7 +0 +5!", done.stdout, re.MULTILINE)
    assert "5 of 7 runs got stuck, and --keep-timeouts counts them" in done.stderr


def test_without_endings_a_run_may_have_timed_out_or_got_stuck(amble):
    assert "2 of 3 runs timed out or got stuck" in call(amble, MEASURED).stderr
    assert analyse(amble, MEASURED)["endings"]["unknown"] == 2
