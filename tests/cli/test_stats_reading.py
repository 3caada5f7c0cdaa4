"""The files that `amble stats` reads: as a batch writes them, and as people save them again."""

import json

import pytest
from stats_inputs import HEADER, WALK, analyse, batch, call, draw, table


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
        (continental(GOOD).replace("31,5000", "1.234"), "r.csv:3:6: the point in '1.234' may mark"),
        (continental(GOOD).replace("31,5000", "1.25"), "r.csv:3:6: '1.25' has '.'"),
        (GOOD + GOOD.replace("arrived", "overlap"), "r.csv:4:7: this header has `overlap` where"),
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


def test_a_measure_is_not_taken_for_a_setting_when_the_columns_are_moved(amble):
    (amble.folder / "r.csv").write_text("door.flow,timed_out,cross_time,seed\n1.2,0,9,1\n")
    done = amble.call("stats", "r.csv")
    assert done.returncode == 2
    assert done.stderr.startswith("r.csv:1:1: the columns have been moved, so `door.flow` may")


@pytest.mark.parametrize("name", ["slow\nwalker", 'a;b;"c"' + ";" * 20, "ending"])
def test_it_reads_what_a_batch_wrote_whatever_a_profile_is_called(amble, name):
    batch(amble, "r.csv", scene=WALK | {"profiles": {name: {"speed": 0.5}}, "mix": {name: 1}})
    text = (amble.folder / "r.csv").read_text()
    for saved in text, text.replace("\n", "\r\n"):
        [found] = analyse(amble, saved)["configurations"]
        assert (found["n"], found["settings"][name]) == (2, 100)


def test_lines_are_counted_through_a_header_of_several(amble):
    text = '"A\ntitle"\n"a\nb",seed,cross_time,timed_out\n1,1,soon,false\n'
    assert call(amble, text).stderr.startswith("r.csv:5:3:")


def sheet(separator: str, *rows: str) -> str:
    lines = ["agents seed cross_time timed_out", *rows]
    return "".join(separator.join(f'"{cell}"' for cell in line.split()) + "\n" for line in lines)


@pytest.mark.parametrize(
    ("separator", "number"),
    [(",", "1,200"), (";", "1,200"), ("\t", "1,200"), (";", "1.200"), ("\t", "1.200")],
)
def test_a_mark_that_may_group_thousands_is_refused_in_a_figure_and_in_a_setting(
    amble, separator, number
):
    for row, place in (f"980 2 {number} 0", "3:3"), (f"{number} 2 980 0", "3:1"):
        done = call(amble, sheet(separator, "980 1 980 0", row))
        assert done.returncode == 2 and done.stderr.startswith(f"r.csv:{place}: the ")
        assert f"'{number}' may mark decimals or thousands" in done.stderr


@pytest.mark.parametrize(
    ("separator", "rows"),
    [
        (",", ["1 1 1.125 0", "1 2 3 0"]),
        (";", ["1 1 1,125 0", "1 2 3,0 0"]),
        (",", ["1 1 1,125 0", "1 2 3,0 0"]),
        (";", ["0,125 1 1,125 0", "0,125 2 3 0"]),
        ("\t", ["1 1 1.125 0", "1 2 3.0 0"]),
    ],
)
def test_three_decimals_are_read_where_the_file_shows_its_mark(amble, separator, rows):
    [found] = analyse(amble, sheet(separator, *rows))["configurations"]
    assert (found["min"], found["max"]) == (1.125, 3)


def test_a_swept_truth_value_is_known_in_translation(amble):
    text = "guard,seed,cross_time,timed_out\ntrue,1,3.5,false\nfalse,1,4.5,false\n"
    assert analyse(amble, continental(text).replace("true", "WAHR")) == analyse(amble, text)


ACCENTED = "café,seed,cross_time,timed_out,Tür.flow\nthé,1,3,false,1\nthè,1,4,false,2\n"


@pytest.mark.parametrize("encoding", ["latin1", "windows-1252", "utf-16"])
def test_a_file_in_a_named_encoding_reads_like_the_original(amble, encoding):
    found = analyse(amble, ACCENTED.encode(encoding), "--column=Tür.flow", "--encoding", encoding)
    assert found == analyse(amble, ACCENTED, "--column=Tür.flow")


def test_latin_1_keeps_its_figures_and_gives_valid_output_with_a_warning(amble):
    done = call(amble, ACCENTED.encode("latin1"), "--json", "--report", "r.html")
    found = json.loads(done.stdout)["configurations"]
    assert [(one["label"], one["mean"]) for one in found] == [
        ("caf\ufffd=th\ufffd", n) for n in (3, 4)
    ]
    assert "r.csv: warning: it is not UTF-8" in done.stderr
    assert "--encoding windows-1252" in (amble.folder / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("ascii", "r.csv:1:4: this is not ascii"), ("runes", "amble stats: there is no encoding")],
)
def test_a_wrong_encoding_is_refused(amble, encoding, message):
    done = call(amble, ACCENTED, "--encoding", encoding)
    assert done.returncode == 2 and done.stderr.startswith(message)
