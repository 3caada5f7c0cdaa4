"""Measures, each agent's times, known exits, and the report of a run."""

import csv
import re
from html.parser import HTMLParser

import pytest

WALKER = {"at": [[1, 5]], "speed": 1, "plan": [{"leave": {"box": [19, 0, 20, 10]}}]}
ACROSS = {"line": [[10, 0], [10, 10]]}

# The eastern door is a third as wide as the western, and as many make for it.
TWO_DOORS = {
    "walkable": [{"box": [0, 0, 20, 10]}, {"box": [-2, 4, 0, 6.4]}, {"box": [20, 5, 22, 5.8]}],
    "places": {"west": {"box": [-2, 4, -1, 6.4]}, "east": {"box": [21, 5, 22, 5.8]}},
    "crowds": [
        {"count": 40, "in": {"box": [0, 0, 6, 10]}, "plan": [{"leave": "west"}]},
        {"count": 41, "in": {"box": [14, 0, 20, 10]}, "plan": [{"leave": "east"}]},
    ],
}


def times(amble, scene, status=0):
    amble.results(scene, "--times", "times.csv", status=status)
    return list(csv.DictReader((amble.folder / "times.csv").read_text().splitlines()))


def test_a_line_counts_each_agent_once_and_only_between_its_ends(amble):
    there_and_back = WALKER | {"plan": [{"go": [15, 5]}, {"go": [1, 5]}]}
    lines = {"over": ACROSS, "beside": {"line": [[10, 6], [10, 10]]}}
    lines["later"] = ACROSS | {"during": [12, 60]}
    found = amble.results({"crowds": [there_and_back], "measures": lines})["measures"]
    assert found["over"] == {"count": 1, "flow": None, "last": pytest.approx(9.2, abs=0.2)}
    assert found["beside"] == {"count": 0, "flow": None, "last": None}
    assert found["later"]["last"] > 19


def test_the_flow_over_a_line_is_that_which_was_let_in(amble):
    stream = {"count": 30, "rate": 0.5, "in": {"box": [0, 0, 1, 10]}, "speed": 1.3}
    scene = {"crowds": [stream | {"plan": WALKER["plan"]}], "measures": {"over": ACROSS}}
    found = amble.results(scene)["measures"]["over"]
    assert (found["count"], found["flow"]) == (30, pytest.approx(0.5, rel=0.02))


def test_an_area_of_overlapping_shapes_has_the_size_of_their_union(amble):
    area = [{"box": [5, 4, 8, 6]}, {"box": [7, 4, 10, 6]}]
    scene = {"crowds": [WALKER], "measures": {"strip": {"area": area, "during": [5, 8]}}}
    assert amble.results(scene)["measures"]["strip"] == pytest.approx(
        {"density": 0.1, "peak_density": 0.1, "speed": 1}, rel=0.001
    )


def test_a_measure_sees_only_its_own_floor(amble):
    hall = {"box": [0, 0, 20, 10]}
    scene = {
        "walkable": None,
        "floors": {"low": {"walkable": hall}, "high": {"elevation": 3, "walkable": hall}},
        "crowds": [WALKER],
        "measures": {"line": ACROSS | {"floor": "high"}, "area": {"area": hall, "floor": "high"}},
    }
    found = amble.results(scene)["measures"]
    assert (found["line"]["count"], found["area"]["peak_density"]) == (0, 0)


def test_measuring_and_reporting_change_nothing(amble):
    watched = amble.results(TWO_DOORS | {"measures": {"over": ACROSS}}, "--report", "r.html")
    assert watched["hash"] == amble.results(TWO_DOORS)["hash"]


def test_a_shut_door_is_waiting_and_a_delay_is_not_travel(amble):
    scene = {
        "doors": {"gate": ACROSS | {"closed": [[0, 30]]}},
        "crowds": [WALKER | {"delay": 4, "name": "=1+1"}, {"at": [[1, 1]]}],
    }
    walker, bystander = times(amble, scene)
    assert walker["crowd"] == "'=1+1"
    assert float(walker["finish_time"]) - float(walker["travel_time"]) == pytest.approx(4, abs=0.06)
    assert float(walker["travel_time"]) - float(walker["waiting_time"]) == pytest.approx(18, abs=1)
    assert float(bystander["travel_time"]) == 0
    assert amble.results(scene)["waiting_time"]["mean"] == float(walker["waiting_time"]) > 17


def test_one_who_has_not_finished_has_times_but_no_finish(amble):
    (walker,) = times(amble, {"crowds": [WALKER], "duration": 5}, status=3)
    assert (float(walker["travel_time"]), walker["finish_time"]) == (pytest.approx(5), "")


def test_measures_are_in_the_summary_and_in_a_batch_that_resumes(amble):
    scene = TWO_DOORS | {"measures": {"east, inside": {"line": [[20.5, 5], [20.5, 6]]}}}
    assert "east, inside: count 41 agents, flow " in amble.run(scene).stdout

    batch = ["batch", amble.save(scene), "--measure=waiting_time", "--out=rows.csv"]
    assert amble.call(*batch, "--seeds=1").returncode == 0
    assert amble.call(*batch, "--seeds=2", "--resume").returncode == 0
    _, row = csv.DictReader((amble.folder / "rows.csv").read_text().splitlines())
    alone = amble.results(scene, "--seed=2")
    flow = alone["measures"]["east, inside"]["flow"]
    assert float(row["east, inside.flow"]) == pytest.approx(flow, rel=1e-5)
    assert float(row["waiting_time"]) == pytest.approx(alone["waiting_time"]["mean"], abs=1e-4)


@pytest.mark.parametrize(
    ("measure", "advice"),
    [
        ({}, "line"),
        (ACROSS | {"area": {"box": [0, 0, 1, 1]}}, "area"),
        ({"line": [[1, 1], [1, 1]]}, "one point"),
        ({"line": [1, 2]}, "two points"),
        ({"area": [1, 2]}, "area"),
        (ACROSS | {"during": [9, 3]}, "swap"),
        (ACROSS | {"floor": "attic"}, "attic"),
    ],
)
def test_a_bad_measure_is_refused(amble, measure, advice):
    assert re.match(rf"s.yaml:1:\d+: .*{advice}", amble.refusal({"measures": {"m": measure}}))


def knowing(shares):
    crowd = {"count": 200, "rate": 1, "in": {"box": [15, 0, 19, 10]}}
    return TWO_DOORS | {
        "step": 0.2,
        "crowds": [crowd | {"plan": [{"leave": {"known": shares}}]}],
        "measures": {"east": {"line": [[20.5, 5], [20.5, 6]]}},
    }


@pytest.mark.parametrize(("share", "least", "most"), [(0, 0, 0), (0.3, 40, 80), (1, 200, 200)])
def test_the_nearer_exit_is_taken_by_those_who_know_it(amble, share, least, most):
    found = amble.results(knowing({"west": 1, "east": share}))
    assert least <= found["measures"]["east"]["count"] <= most


@pytest.mark.parametrize(
    ("shares", "advice"),
    [
        ({"west": 0.5, "east": 0.5}, "the share 1"),
        ({"west": 1, "esat": 0}, "east"),
        ({"west": 1, "east": 30}, "share"),
        (["west"], "main: 1"),
    ],
)
def test_bad_knowledge_is_refused(amble, shares, advice):
    assert re.match(rf"s.yaml:1:\d+: .*{advice}", amble.refusal(knowing(shares)))


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = set(), ""
        self.source = path.read_text(encoding="utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def report(amble, scene, status=0):
    amble.results(scene, "--report", "r.html", status=status)
    page = Page(amble.folder / "r.html")
    assert not re.search(r"\b(nan|inf)\b|https?:", page.source)
    return page


def test_the_report_names_the_narrow_door_as_the_worst_jam(amble):
    text = report(amble, TWO_DOORS).text
    x, y = re.search(r"The worst jam is at \((.+?), (.+?)\)", text).groups()
    assert (float(x), float(y)) == pytest.approx((19, 5.4), abs=1.5)
    for words in ("Exit A: 41 left", "Exit B: 40 left", "100% by", "speed (m/s)", "x (m)"):
        assert words in text


def test_a_free_walk_has_no_jam(amble):
    assert "There was no jam" in report(amble, {"crowds": [WALKER]}).text


def test_names_stay_text_in_the_report(amble):
    name = "<script>alert('&')</script>"
    page = report(amble, {"name": name, "crowds": [WALKER], "measures": {name: ACROSS}})
    assert "script" not in page.tags
    assert f"Line {name}: 1 crossed" in page.text


def test_empty_unfinished_and_tall_runs_have_reports(amble, examples):
    assert "All 0 finished" in report(amble, {}).text
    assert "0 of 1 had finished" in report(amble, {"crowds": [WALKER], "duration": 0}, 3).text
    assert "Floor lower" in report(amble, examples / "rimea/14-route-choice.yaml").text


def test_a_failed_run_leaves_an_earlier_report_as_it_was(amble):
    (amble.folder / "r.html").write_text("earlier")
    amble.refusal({"crowds": [WALKER]}, "--report", "r.html", "--trajectory", "nowhere/t.csv")
    assert (amble.folder / "r.html").read_text() == "earlier"
    assert sorted(path.name for path in amble.folder.iterdir()) == ["r.html", "s.yaml"]
