"""What `amble stats` makes of stamps: which files it pools, and which job it names."""

import json

import pytest
from stats_inputs import WALK, Page, batch


def test_it_reads_the_shards_of_a_sweep_as_one(amble):
    scene = amble.save(WALK)
    for i in (1, 2, 3):
        options = ["--sweep", "crowds.0.speed=0.5,2", "--shard", f"{i}/3", "--out", f"{i}.csv"]
        amble.call("batch", scene, "--seeds", 4, *options)
    done = amble.call("stats", "1.csv", "2.csv", "3.csv", "--json")
    assert done.stderr == ""
    found = json.loads(done.stdout)["configurations"]
    assert [(one["label"], one["n"], round(one["mean"])) for one in found] == [
        ("0/100/0 crowds.0.speed=0.5", 4, 20),
        ("0/100/0 crowds.0.speed=2", 4, 5),
    ]


def refusal(amble, *arguments) -> str:
    done = amble.call("stats", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


def save_again(path) -> None:
    path.write_text(path.read_text().replace(",", ";"))


def two_jobs(amble) -> None:
    batch(amble, "1.csv", "--shard=1/2", "--set", "crowds.0.speed=1")
    batch(amble, "2.csv", "--shard=2/2", "--set", "crowds.0.speed=2")


@pytest.mark.parametrize(
    ("options", "scene", "cause"),
    [
        (["--set", "crowds.0.speed=2"], WALK, "only this one has `--set crowds.0.speed=2`"),
        (["--timeout", 99], WALK, "only this one has `--timeout 99`"),
        ([], WALK | {"step": 0.1}, "the scenario, a file that it names,"),
    ],
)
def test_shards_of_different_jobs_are_refused_with_the_cause(amble, options, scene, cause):
    batch(amble, "1.csv", "--shard=1/2")
    batch(amble, "2.csv", "--shard=2/2", *options, scene=scene)
    message = refusal(amble, "1.csv", "2.csv")
    assert message.startswith("2.csv: by its stamp this is of another job than '1.csv'")
    assert cause in message


def test_jobs_stay_apart_behind_a_file_with_no_stamp_and_after_a_spreadsheet(amble):
    two_jobs(amble)
    (amble.folder / "0.csv").write_text((amble.folder / "1.csv").read_text().splitlines()[0])
    save_again(amble.folder / "2.csv")
    message = refusal(amble, "0.csv", "1.csv", "2.csv")
    assert "it has `--set crowds.0.speed=2`, and that has `--set crowds.0.speed=1`" in message
    assert "'2.csv' has changed since it was stamped" in message


@pytest.mark.parametrize(("second", "status"), [("1", 0), ("2", 2)])
def test_stamps_of_0_1_tell_jobs_apart_too(amble, second, status):
    two_jobs(amble)
    (amble.folder / "1.csv.stamp").write_text(f"# amble batch {'1' * 16}\n")
    (amble.folder / "2.csv.stamp").write_text(f"# amble batch {second * 16}\n")
    assert amble.call("stats", "1.csv", "2.csv").returncode == status


def test_a_journal_has_its_stamp_in_its_first_line(amble):
    two_jobs(amble)
    parts = [(amble.folder / name).read_text() for name in ("2.csv.stamp", "2.csv")]
    (amble.folder / "3.csv.part").write_text("".join(parts))
    assert "another job" in refusal(amble, "1.csv", "3.csv.part")
    assert "with --set crowds.0.speed=2" in amble.call("stats", "3.csv.part").stdout


def test_a_file_with_no_stamp_is_pooled_with_a_warning_and_no_job_is_named(amble):
    two_jobs(amble)
    (amble.folder / "2.csv.stamp").unlink()
    done = amble.call("stats", "1.csv", "2.csv", "--json")
    found = json.loads(done.stdout)
    assert (found["runs"], found["job"]) == (2, None)
    assert done.stderr.startswith("2.csv: warning: it has no stamp")


def test_against_compares_different_jobs_and_names_both(amble):
    two_jobs(amble)
    done = amble.call("stats", "1.csv", "--against", "2.csv", "--json", "--report", "r.html")
    found = json.loads(done.stdout)
    assert found["job"]["options"] == ["--set crowds.0.speed=1"]
    assert found["against_job"]["options"] == ["--set crowds.0.speed=2"]
    text = Page(amble.folder / "r.html").text
    assert "set against is s.yaml with --set crowds.0.speed=2." in text


def test_the_report_names_the_scenario_and_its_options_only_for_the_stamped_rows(amble):
    options = "--method orca --set name=<i>Hall --set step=0.1 --mix passive --timeout 99"
    batch(amble, "r.csv", *options.split())

    def report() -> str:
        assert amble.call("stats", "r.csv", "--report", "r.html").returncode == 0
        return Page(amble.folder / "r.html").text

    assert f"The scenario is s.yaml (<i>Hall) with {options}." in report()
    path = amble.folder / "r.csv"
    path.write_text("\ufeff" + path.read_text(), newline="\r\n")
    assert options in report()

    path.write_text(amble.call("batch", "s.yaml", "--seeds", 2).stdout)
    assert "not known, as r.csv has changed since it was stamped" in report()
    assert "s.yaml" not in report()


@pytest.mark.parametrize("name", ["1.csv", "1.csv.stamp", "2.csv", "2.csv.stamp"])
def test_no_output_goes_to_a_file_of_results_or_its_stamp(amble, name):
    two_jobs(amble)
    path = amble.folder / name
    before = path.read_bytes()
    (amble.folder / "r.html").symlink_to(name)
    assert "which is an input" in refusal(amble, "1.csv", "--against=2.csv", "--report=r.html")
    with path.open("a") as stream:
        assert amble.call("stats", "1.csv", "--against=2.csv", stdout=stream).returncode == 2
    assert path.read_bytes() == before
