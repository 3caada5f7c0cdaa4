"""`amble stats`: its figures against SciPy's, the files that it reads, and its report."""

import json
import re
from html.parser import HTMLParser

import numpy as np
import pytest
from scipy import stats

HEADER = "aggressive,neutral,passive,seed,agents,cross_time,arrived,timed_out,wall_msec"
MIXES = ["100/0/0", "0/100/0", "0/0/100", "50/50/0", "50/0/50", "0/50/50"]


def table(samples: dict, overlaps: dict | None = None) -> str:
    """Results with these times for each mix. None stands for a run that timed out."""
    lines = [HEADER + (",overlap" if overlaps else "")]
    for mix, times in samples.items():
        for seed, time in enumerate(times, 1):
            result = "75.0000,90,true" if time is None else f"{time:.4f},100,false"
            extra = f",{overlaps[mix]}" if overlaps else ""
            lines.append(f"{mix.replace('/', ',')},{seed},100,{result},12{extra}")
    return "\n".join(lines) + "\n"


def call(amble, text: str | bytes, *arguments):
    (amble.folder / "r.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return amble.call("stats", "r.csv", *arguments)


def analyse(amble, text, *arguments) -> dict:
    done = call(amble, text, "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def draw(seed: int, sizes: list[int], grain: float) -> dict:
    """A coarse grain makes many ties."""
    dice = np.random.default_rng(seed)
    return {
        mix: np.round(dice.normal(40 + 0.7 * i, 2, size) / grain) * grain
        for i, (mix, size) in enumerate(zip(MIXES, sizes, strict=False))
    }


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


def test_timeouts_are_counted_flagged_and_left_out(amble):
    text = table({"100/0/0": [30, None, 32], "0/100/0": [None, None], "0/0/100": [40]})
    found = analyse(amble, text)["configurations"]
    assert [(one["n"], one["timeouts"], one["mean"]) for one in found] == [
        (2, 1, 31),
        (0, 2, None),
        (1, 0, 40),
    ]
    done = call(amble, text, "--report", "r.html")
    assert re.search(r"^100/0/0 +2 +1! +31.00", done.stdout, re.MULTILINE)
    assert "3 of 6 runs timed out" in done.stderr
    page = (amble.folder / "r.html").read_text()
    assert "3 of 6 runs timed out" in page and not re.search(r"[\"=,]-?(nan|inf)", page)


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


def continental(text: str) -> str:
    return text.replace(",", ";").replace(".", ",").replace("false", "FALSCH")


def each_line(text: str, change) -> str:
    return "".join(",".join(change(line.split(","))) + "\n" for line in text.splitlines())


SAVED_AS = {
    "excel": lambda text: "\ufeff" + text.replace("false", "FALSE").replace("\n", "\r\n"),
    "old-mac": lambda text: text.replace("\n", "\r"),
    "continental": continental,
    "separator-line": lambda text: "sep=;\n" + continental(text),
    "tabs": lambda text: text.replace(",", "\t"),
    "quoted": lambda text: each_line(text, lambda row: (f'"{c.replace(".", ",")}"' for c in row)),
    "title-and-gaps": lambda text: "Seeds, again,,\n\n" + text.replace("\n", ",,\n,,,\n"),
    "reordered": lambda text: each_line(text, lambda row: row[:3] + row[:2:-1]),
    "padded": lambda text: text.replace(",", " ,\u00a0"),
    "formatted": lambda text: text.replace("\n100,", "\n100.00,"),
    "header-repeated": lambda text: text.replace("\n0,100,0,1,", f"\n{HEADER}\n0,100,0,1,"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_results_that_went_through_a_spreadsheet_read_the_same(amble, form):
    text = table(draw(5, [4, 4], 1 / 16))
    assert analyse(amble, SAVED_AS[form](text)) == analyse(amble, text)


GOOD = table({"100/0/0": [30.5, 31.5]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "r.csv:1:1: there is no header"),
        (HEADER, "r.csv:1:1: there is a header here, but there are no runs"),
        (GOOD.encode("utf-16"), "r.csv:1:1: this is UTF-16"),
        (GOOD.replace("cross_time", "time"), "r.csv:1:1: the column `cross_time` is missing"),
        (GOOD.replace("31.5000", "31,5"), "r.csv:3:10: this row has more cells"),
        (GOOD.replace("31.5000", '"1,234"'), "r.csv:3:6: the comma in '1,234' may mark"),
        (continental(GOOD).replace("31,5000", "1.234"), "r.csv:3:6: '1.234' has '.'"),
        (GOOD.replace("31.5000", "#DIV/0!"), "r.csv:3:6: cross_time must be a number"),
        (GOOD.replace("31.5000", '"31.5'), "r.csv:3:1: a quotation mark"),
        (GOOD[:-8], "r.csv:3:8: timed_out must be true or false"),
        (GOOD + "Mean,,,,,31,,,\n", "r.csv:4:2: neutral is empty"),
        (GOOD + GOOD, "r.csv:5:4: r.csv:2 has this configuration and seed too"),
    ],
)
def test_a_doubtful_file_gets_a_message_and_spares_the_old_report(amble, text, message):
    (amble.folder / "r.html").write_text("earlier")
    done = call(amble, text, "--report", "r.html")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(message)
    assert (amble.folder / "r.html").read_text() == "earlier"


def test_it_reads_the_shards_of_a_sweep_as_one(amble):
    crowd = {"at": [[1, 5]], "plan": [{"leave": {"box": [11, 0, 12, 10]}}]}
    scene = amble.save({"method": "none", "crowds": [crowd]})
    for i in (1, 2, 3):
        options = ["--sweep", "crowds.0.speed=0.5,2", "--shard", f"{i}/3", "--out", f"{i}.csv"]
        amble.call("batch", scene, "--seeds", 4, *options)
    done = amble.call("stats", "1.csv", "2.csv", "3.csv", "--json")
    found = json.loads(done.stdout)["configurations"]
    assert [(one["label"], one["n"], round(one["mean"])) for one in found] == [
        ("0/100/0 crowds.0.speed=0.5", 4, 20),
        ("0/100/0 crowds.0.speed=2", 4, 5),
    ]


class Page(HTMLParser):
    """The elements of a report, each with its attributes and the text that follows its tag."""

    def __init__(self, path) -> None:
        super().__init__()
        self.elements: list[dict] = []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs) -> None:
        self.elements.append({"tag": tag, "text": ""} | dict(attrs))

    def handle_data(self, data) -> None:
        if self.elements:
            self.elements[-1]["text"] += data.strip()

    def tipped(self, tag: str) -> list[tuple[str, dict]]:
        """Those with a tip, by the configuration that it names."""
        pairs = zip(self.elements, self.elements[1:], strict=False)
        return [
            (b["text"].split(":")[0], a) for a, b in pairs if (a["tag"], b["tag"]) == (tag, "title")
        ]


def test_the_report_draws_each_mix_where_it_belongs(amble):
    times = dict(zip(MIXES, [[30], [40], [45], [41]], strict=False))
    call(amble, table(times, dict(zip(MIXES, [6, 1, 0, 2], strict=False))), "--report", "r.html")
    page = Page(amble.folder / "r.html")

    cells = dict(page.tipped("polygon"))
    centre = {
        mix: np.mean([list(map(float, point.split(","))) for point in cell["points"].split()], 0)
        for mix, cell in cells.items()
    }
    assert centre["50/50/0"] == pytest.approx((centre["100/0/0"] + centre["0/100/0"]) / 2, abs=0.2)
    assert centre["0/100/0"][0] < centre["100/0/0"][0] < centre["0/0/100"][0]
    by_lightness = sorted(cells, key=lambda mix: -sum(bytes.fromhex(cells[mix]["fill"][1:])))
    assert by_lightness == sorted(times, key=times.get)

    front = [(mix, dot) for mix, dot in page.tipped("circle") if dot["class"] == "accent"]
    assert [mix for mix, _ in front] == MIXES[:3]
    xs = [float(dot["cx"]) for _, dot in front]
    assert (xs[1] - xs[0]) / (xs[2] - xs[1]) == pytest.approx(10 / 5, abs=0.01)


def test_the_report_is_offline_and_users_text_stays_text(amble):
    name = "<img src=x>&amp;"
    text = f"{name},seed,cross_time,timed_out\n<script>,1,3,false\n</svg>,1,4,false\n"
    assert call(amble, text, "--report", "r.html").returncode == 0
    elements = Page(amble.folder / "r.html").elements
    assert not any(e["tag"] in ("img", "script") or "src" in e or "href" in e for e in elements)
    assert any(e["text"] == f"{name}=<script>" for e in elements)


def test_a_measure_is_not_taken_for_a_setting_when_the_columns_are_moved(amble):
    (amble.folder / "r.csv").write_text("door.flow,timed_out,cross_time,seed\n1.2,0,9,1\n")
    done = amble.call("stats", "r.csv")
    assert done.returncode == 2
    assert done.stderr.startswith("r.csv:1:1: the columns have been moved, so `door.flow` may")
