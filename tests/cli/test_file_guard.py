"""No output replaces an input, another output or a scenario, however its name is spelt."""

import json
import re
from pathlib import Path

import pytest

RESULTS = Path(__file__).resolve().parents[1] / "compatibility/results.csv"
ROOM = "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))"
SCENE = {
    "walkable": {"file": "floor"},
    "crowds": [{"at": [[6, 4]], "plan": [{"leave": {"box": [8, 0, 9, 9]}}]}],
    "amble": 1,
}


@pytest.fixture(autouse=True)
def folder(amble) -> Path:
    amble.save(json.dumps(SCENE))
    (amble.folder / "floor").write_text(ROOM)
    (amble.folder / "other").write_text(ROOM)
    (amble.folder / "sub").mkdir()
    return amble.folder


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refusal(amble, command: str, **options) -> str:
    before = contents(amble.folder)
    done = amble.call(*command.split(), **options)
    assert (done.returncode, contents(amble.folder)) == (2, before), done.stderr
    return done.stderr


@pytest.mark.parametrize("name", ["floor", "./floor", "sub/../floor", "soft", "hard"])
@pytest.mark.parametrize("command", ["run --save", "run --times", "batch --out", "view --out"])
def test_no_output_replaces_a_plan_file(amble, folder, command, name):
    (folder / "soft").symlink_to("floor")
    (folder / "hard").hardlink_to(folder / "floor")
    assert "would replace 'floor'" in refusal(amble, f"{command} {name} s.yaml")


@pytest.mark.parametrize(
    "command",
    [
        "run s.yaml --set walkable.file=other --save other",
        "batch s.yaml --sweep walkable.file=floor,other --out other",
        "import other --out other",
    ],
)
def test_no_output_replaces_a_plan_file_from_the_command_line(amble, command):
    assert "would replace 'other'" in refusal(amble, command)


def test_only_a_snapshot_replaces_the_one_that_is_restored(amble):
    amble.run(Path("s.yaml"), "--stop-at", 0.5, "--save", "snap")
    assert "would replace 'snap'" in refusal(amble, "run s.yaml --restore snap --times snap")
    amble.run(Path("s.yaml"), "--restore", "snap", "--stop-at", 1, "--save", "snap")
    again = amble.results(Path("s.yaml"), "--restore", "snap", "--stop-at", 0, status=3)
    assert again["time"] == 1


def test_a_report_does_not_replace_the_baseline(amble, folder):
    (folder / "before").write_bytes(RESULTS.read_bytes())
    (folder / "after").write_bytes(RESULTS.read_bytes())
    assert "would replace 'before'" in refusal(
        amble, "stats after --against before --report before"
    )


@pytest.mark.parametrize("name", ["./new.csv", "sub/../new.csv", "here/new.csv", "dangling"])
def test_two_outputs_are_not_one_new_file(amble, folder, name):
    (folder / "here").symlink_to(".")
    (folder / "dangling").symlink_to("new.csv")
    assert "both name" in refusal(amble, f"run s.yaml --trajectory new.csv --save {name}")


def test_a_dangling_link_is_written_through(amble, folder):
    (folder / "sub/link.csv").symlink_to("../new.csv")
    amble.results(Path("s.yaml"), "--times", "sub/link.csv")
    assert (folder / "sub/link.csv").is_symlink()
    assert (folder / "new.csv").read_text().startswith("id,")


def test_a_device_may_take_several_outputs(amble):
    amble.results(Path("s.yaml"), "--times", "/dev/null", "--save", "/dev/null")


@pytest.mark.parametrize("name", ["first.yaml", "first.json", "first"])
@pytest.mark.parametrize("command", ["run --save", "batch --out", "view --out"])
def test_a_forgotten_name_costs_no_scenario(amble, folder, command, name):
    (folder / name).write_text(json.dumps(SCENE))
    assert f"would replace '{name}', which is a scenario" in refusal(
        amble, f"{command} {name} s.yaml"
    )


@pytest.mark.parametrize("name", ["first.yml", "first"])
def test_a_scenario_with_a_mistake_is_spared_too(amble, folder, name):
    (folder / name).write_bytes(b"# Draft\namble: 1\nname: Caf\xe9\nwalkable: {box: [0, 0")
    assert "which is a scenario" in refusal(amble, f"batch --out {name} s.yaml")


def test_a_forgotten_name_costs_no_floor_plan(amble, folder):
    (folder / "hall.wkt").write_text(ROOM)
    assert "which is a floor plan" in refusal(amble, "generate city --out hall.wkt")


@pytest.mark.parametrize("command", ["import floor", "generate city --buildings 1"])
def test_a_command_that_writes_a_scenario_can_be_run_again(amble, command):
    for _ in range(2):
        assert amble.call(*command.split(), "--out", "made.yaml").returncode == 0


MAKERS = ["import floor", "generate city --buildings 1"]
EDITS = {
    "a line added": lambda text: text + "measures: {door: {line: [[1, 1], [2, 1]]}}\n",
    "a digit changed": lambda text: text.replace("\nseed: 1", "\nseed: 2"),
    "a remark on the first line": lambda text: text.replace("\n", " Ask Ann.\n", 1),
    "two lines swapped": lambda text: re.sub(r"(amble: 1\n)(.*\n)", r"\2\1", text),
    "written by hand": lambda _: json.dumps(SCENE),
}


def make(amble, command: str, name="made.yaml") -> str:
    done = amble.call(*command.split(), "--out", name)
    assert done.returncode == 0, done.stderr
    return (amble.folder / name).read_text()


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("name", ["made.yaml", "made"])
@pytest.mark.parametrize("command", MAKERS)
def test_an_edited_scenario_is_not_made_again(amble, folder, command, name, edit):
    (folder / name).write_text(EDITS[edit](make(amble, command, name)))
    said = refusal(amble, f"{command} --out {name}")
    assert f"would replace '{name}'" in said and "delete it, or name another file" in said


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("first", "second"), [MAKERS, MAKERS[::-1]])
def test_an_unedited_scenario_is_replaced_by_another(amble, folder, first, second, line_end):
    (folder / "made.yaml").write_text(make(amble, first), newline=line_end)
    assert make(amble, second) == make(amble, second, "fresh.yaml")


def test_a_scenario_from_standard_output_counts_as_unedited(amble, folder):
    (folder / "made.yaml").write_text(amble.call("import", "floor").stdout)
    assert 'name: "other"' in make(amble, "import other")


def test_a_scenario_without_a_checksum_is_replaced_only_by_the_same(amble, folder):
    whole = make(amble, "import floor")
    (folder / "made.yaml").write_text(whole.partition("\n")[2])
    assert "may have been edited" in refusal(amble, "import other --out made.yaml")
    assert make(amble, "import floor") == whole


@pytest.mark.parametrize("name", ["b.csv", "link.csv", "b.csv.stamp"])
@pytest.mark.parametrize("command", ["run s.yaml --save", "import floor --out"])
def test_only_a_batch_replaces_the_files_of_a_batch(amble, folder, command, name):
    (folder / "link.csv").symlink_to("b.csv")
    make(amble, "batch s.yaml --seeds 1", "b.csv")
    assert f"'{name}', which has the stamp of a batch" in refusal(amble, f"{command} {name}")
    assert len(make(amble, "batch s.yaml --seeds 2", "b.csv").splitlines()) == 3


def test_times_replace_results_only_without_their_stamp(amble, folder):
    make(amble, "batch s.yaml --seeds 1", "b.csv")
    assert "the stamp of a batch" in refusal(amble, "run s.yaml --times b.csv")
    (folder / "b.csv.stamp").unlink()
    amble.results(Path("s.yaml"), "--times", "b.csv")


@pytest.mark.parametrize("name", ["s.yaml", "floor"])
@pytest.mark.parametrize("command", ["run", "check", "compare", "batch"])
def test_results_are_not_appended_to_an_input(amble, folder, command, name):
    with (folder / name).open("a") as file:
        said = refusal(amble, f"{command} s.yaml", stdout=file)
    assert f"standard output goes to '{name}'" in said


def test_no_output_replaces_the_file_of_standard_output(amble, folder):
    with (folder / "log").open("a") as log:
        said = refusal(amble, "run s.yaml --times log", stdout=log)
    assert "to which standard output goes" in said


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/{}", "link"])
@pytest.mark.parametrize(
    ("command", "start"),
    [("run s.yaml --times", "id,"), ("generate city --buildings 1 --out", "#")],
)
def test_a_descriptor_is_appended_to(amble, folder, command, start, name):
    (folder / "link").symlink_to("/dev/stdout")
    (folder / "log").write_text("earlier\n")
    with (folder / "log").open("a") as log:
        streams = {"stdout": log, "stderr": log, "pass_fds": [log.fileno()]}
        done = amble.call(*command.split(), name.format(log.fileno()), **streams)
    assert done.returncode == 0
    assert (folder / "log").read_text().startswith(f"earlier\n{start}")


def test_a_descriptor_that_is_not_open_is_refused(amble):
    assert "cannot write '/dev/fd/3'" in refusal(amble, "run s.yaml --save a --times /dev/fd/3")
