"""Named variants of a scenario, and the report that sets them side by side."""

import math
import re
import statistics

import pytest
from batches import batch, column, contents, rows
from reports import Page

ODD = '=no: "<script>", #1'
GATED = {
    "walkable": [{"box": [0, 0, 6, 6]}, {"box": [6, 2.5, 6.3, 3.5]}, {"box": [6.3, 0, 10, 6]}],
    "doors": {"gate": {"line": [[6.15, 2.5], [6.15, 3.5]], "service": 3}},
    "crowds": [
        {"count": 10, "in": {"box": [0, 0, 5, 6]}, "plan": [{"leave": {"box": [9, 0, 10, 6]}}]}
    ],
    "variants": {
        "today": None,
        "quick gate": {"doors.gate.service": 1.5},
        ODD: ["doors.inner={line: [[8, 0], [8, 6]]}"],
    },
}
REPORT = "--seeds", 4, "--out", "r.csv", "--report", "r.html"


def test_a_variant_runs_as_its_overrides_do(amble):
    chosen = amble.results(GATED, "--set", "variant=quick gate")
    assert chosen["variant"] == "quick gate"
    assert chosen["hash"] == amble.results(GATED, "--set", "doors.gate.service=1.5")["hash"]
    assert chosen["time"] < 0.7 * amble.results(GATED)["time"]


def test_an_override_holds_in_a_variant_whichever_comes_first(amble):
    done = amble.results(GATED, "--set", "doors.gate.service=3", "--set", "variant=quick gate")
    assert done["time"] == amble.results(GATED)["time"]


@pytest.mark.parametrize(
    ("variants", "chosen", "words"),
    [
        ({"today": {}}, "todya", "did you mean 'today'"),
        (None, "today", "has no `variants`"),
        ({"a": "step=1"}, "a", "give paths with their values"),
        ({"a": ["step"]}, "a", "give paths with their values"),
        ({"a": {"variant": "a"}}, "a", "cannot choose or change a variant"),
        ({"a": {"stpe": 1}}, "a", "s.yaml:1:"),
    ],
)
def test_a_mistake_in_a_variant_is_named(amble, variants, chosen, words):
    assert words in amble.refusal(GATED | {"variants": variants}, "--set", f"variant={chosen}")


def test_a_batch_runs_every_variant_unless_it_is_told_which(amble):
    table = rows(amble, "--seeds", 1, "--measure", "doors.inner.to_right", scene=GATED)
    assert column(table, "variant") == ["today", "quick gate", "'" + ODD]
    assert column(table, "doors.inner.to_right") == ["", "", "10"]
    some = rows(amble, "--seeds", 1, "--sweep", "variant=quick gate", scene=GATED)
    assert column(some, "cross_time") == [table[1]["cross_time"]]


def test_a_batch_refuses_to_undo_a_variant(amble):
    done = batch(amble, "--set", "doors.gate.service=2", scene=GATED)
    assert done.returncode == 2 and "of the variant 'quick gate'" in done.stderr


def test_the_report_has_the_rows_means_with_intervals_taken_seed_by_seed(amble):
    table = rows(amble, *REPORT, "--measure", "waiting_time", scene=GATED)
    waits = [float(text) for text in column(table, "waiting_time")]
    changes = [quick - today for today, quick in zip(waits[:4], waits[4:8], strict=True)]
    reach = 3.182446 * statistics.stdev(changes) / math.sqrt(4)  # Student's t, for 3 degrees

    page = Page(amble.folder / "r.html")
    _, quick, odd = (row for row in page.data("main-figures") if row["figure"] == "waiting_mean")
    assert float(quick["mean"]) == pytest.approx(statistics.mean(waits[4:8]), abs=1e-3)
    assert float(quick["change_high"]) == pytest.approx(statistics.mean(changes) + reach, abs=1e-3)
    assert float(quick["change_high"]) < 0
    assert f"{-statistics.mean(changes):.1f} s shorter" in page.text
    assert "%, is at gates" in page.text and "Seeds1 to 4" in page.text
    assert "doors.gate.service=1.5" in page.text and "not certified" in page.text
    assert odd["variant"] == "'" + ODD and ODD in page.text and "script" not in page.tags

    ends = {row["variant"]: row["min"] for row in page.data("finished")}
    assert list(ends.values()) == ["10"] * 3
    assert {row["variant"] for row in page.data("service-queues")} == set(ends)


def test_the_report_is_the_same_on_any_number_of_threads(amble):
    pages = []
    for threads in 1, 3:
        rows(amble, *REPORT, "--threads", threads, scene=GATED)
        pages.append((amble.folder / "r.html").read_bytes())
    assert pages[0] == pages[1]


def test_a_variant_that_gets_stuck_is_not_shown_as_a_gain(amble):
    variants = {"today": None, "shut": {"doors.gate.closed": [[10]]}}
    amble.call("batch", amble.save(GATED | {"variants": variants}), *REPORT)
    page = (amble.folder / "r.html").read_text()
    assert "4 got stuck" in page
    assert "figure marked" not in page


@pytest.mark.parametrize("order", [["today", "late"], ["late", "today"]])
def test_a_time_that_was_cut_off_is_a_bound_and_shows_no_change(amble, order):
    variants = {"today": None, "late": {"crowds.0.start": 57}}
    scene = GATED | {"duration": 60, "variants": {name: variants[name] for name in order}}
    rows(amble, *REPORT, scene=scene)
    page = Page(amble.folder / "r.html")
    assert "at least" in page.text and "≥" in page.text
    assert not re.search(r"s (shorter|longer)", page.text)
    main = (amble.folder / "r.html").read_text().split("Main figures")[1].split("Over time")[0]
    assert "marked" not in main
    late = [row for row in page.data("main-figures") if row["variant"] == "late"]
    assert not any(row["mean"] or row["change"] for row in late) and late[0]["mean_at_least"]


def test_a_variant_that_beats_a_cut_off_baseline_gains_at_least_so_much(amble):
    rows(amble, *REPORT, "--timeout", 26, scene=GATED)
    assert re.search(r"at least [\d.]+ s shorter", Page(amble.folder / "r.html").text)


def test_the_report_warns_of_runs_that_did_not_finish(amble):
    rows(amble, *REPORT, "--timeout", 26, scene=GATED)
    text = Page(amble.folder / "r.html").text
    assert "Not everybody finished in today: of 4 runs, 4 ran out of time" in text
    assert "Not everybody finished in quick gate" not in text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--resume"], "every run"),
        (["--shard", "1/2"], "every run"),
        (["--sweep", "step=0.03:0.05:0.01"], "up to 8 configurations"),
        (["--set", "crowds.0.count=5000"], "in the run for the row"),
    ],
)
def test_a_batch_that_fails_leaves_an_earlier_report_as_it_was(amble, options, words):
    amble.save(GATED)
    (amble.folder / "r.html").write_text("earlier")
    before = contents(amble)
    done = batch(amble, *REPORT, *options, scene=GATED)
    assert done.returncode == 2 and words in done.stderr
    assert contents(amble) == before


def test_the_report_replaces_neither_the_scenario_nor_the_rows(amble):
    (amble.folder / "r.html").symlink_to(amble.save(GATED))
    before = contents(amble)
    for options in ["--report", "r.html"], ["--report", "x.html", "--out", "x.html"]:
        assert batch(amble, "--seeds", 1, *options, scene=GATED).returncode == 2
    assert contents(amble) == before
