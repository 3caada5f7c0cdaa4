"""The files of `amble batch`: what --resume keeps, and that nothing else is ever lost."""

import os
import signal
import subprocess
import time

import pytest
from batches import JOB, STREET, batch, column, contents, parse, room_for, rows, rows_of_job


def stop_midway(amble) -> subprocess.Popen | None:
    """Starts the job, and stops it once it has a few rows. None if it was too quick for that."""
    journal = amble.folder / "r.csv.part"
    command = [amble.path, "batch", "s.yaml", *map(str, JOB), "--out", "r.csv", "--threads", "2"]
    process = subprocess.Popen(command, cwd=amble.folder)
    while process.poll() is None:
        os.kill(process.pid, signal.SIGSTOP)
        os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        if journal.exists() and 4 < journal.read_text().count("\n") < 40:
            return process
        process.send_signal(signal.SIGCONT)
        time.sleep(0.0005)
    (amble.folder / "r.csv").unlink()
    return None


def test_a_killed_job_resumes_to_the_same_rows(amble):
    expected = rows_of_job(amble)
    journal = amble.folder / "r.csv.part"
    with next(filter(None, (stop_midway(amble) for _ in range(50)))) as process:
        rival = batch(amble, *JOB, "--out", "r.csv", "--resume")
        process.kill()
    assert rival.returncode == 2 and "another batch is writing" in rival.stderr
    kept = journal.read_text().splitlines()[2:]

    assert rows(amble, *JOB, "--out", "r.csv", "--resume") == expected
    assert set(kept) <= set((amble.folder / "r.csv").read_text().splitlines())
    assert not journal.exists()


@pytest.mark.parametrize("room", [10, 60, 700, 1501])
def test_after_a_full_disk_the_old_file_is_whole_and_the_job_resumes(amble, room):
    expected = rows_of_job(amble)
    (amble.folder / "r.csv").write_text("earlier")
    done = batch(amble, *JOB, "--out", "r.csv", preexec_fn=room_for(room))
    assert done.returncode == 1 and "cannot write" in done.stderr
    assert (amble.folder / "r.csv").read_text() == "earlier"

    (amble.folder / "r.csv").unlink()
    assert rows(amble, *JOB, "--out", "r.csv", "--resume") == expected


def test_resume_adds_seeds_to_a_finished_file(amble):
    expected = rows_of_job(amble)
    rows(amble, "--seeds", 5, *JOB[2:], "--out", "r.csv")
    done = batch(amble, *JOB, "--out", "r.csv", "--resume")
    assert "Made 32 runs" in done.stderr and "kept 20" in done.stderr
    assert parse((amble.folder / "r.csv").read_text()) == expected


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("--set step=0.04", "different scenario"),
        ("--timeout 50", "different scenario"),
        ("--method orca", "different scenario"),
        ("--measure overlap", "different scenario"),
        ("--seeds 2", "would be lost"),
        ("--shard 2/2", "would be lost"),
    ],
)
def test_resume_refuses_another_job_and_leaves_its_file_alone(amble, finished, change, advice):
    batch(amble, "--seeds", 20, "--out", "r.csv", preexec_fn=None if finished else room_for(400))
    before = contents(amble)
    seeds = [] if "--seeds" in change else ["--seeds", 20]
    done = batch(amble, *seeds, "--out", "r.csv", "--resume", *change.split())
    assert done.returncode == 2 and advice in done.stderr
    assert contents(amble) == before


def test_resume_notices_a_changed_floor_plan_but_not_a_comment(amble):
    text = "amble: 1\nwalkable: {file: plan.wkt}\ncrowds: [{at: [[1, 1]]}]\n"
    options = ["--seeds", 1, "--out", "r.csv", "--resume"]
    (amble.folder / "plan.wkt").write_text("POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))")
    assert batch(amble, *options, scene=text).returncode == 0
    assert batch(amble, *options, scene="# A remark\n" + text).returncode == 0
    (amble.folder / "plan.wkt").write_text("POLYGON ((0 0, 8 0, 9 9, 0 9, 0 0))")
    assert "different scenario" in batch(amble, *options, scene=text).stderr


def test_an_unfinished_job_is_not_overwritten(amble):
    batch(amble, "--out", "r.csv", preexec_fn=room_for(400))
    done = batch(amble, "--out", "r.csv")
    assert done.returncode == 2 and "add --resume" in done.stderr


def test_users_text_stays_text_and_can_be_resumed(amble):
    options = ["--sweep", 'name==1+1,"a,b"', "--set", "profiles.@x.speed=2", "--out", "r.csv"]
    rows(amble, *options, "--seeds", 1)
    table = rows(amble, *options, "--seeds", 2, "--resume")
    assert column(table, "name") == ["'=1+1"] * 2 + ['"a,b"'] * 2
    assert column(table, "'@x") == ["0"] * 4


@pytest.mark.parametrize("name", ["slow\nwalker", "slow\r\nwalker", 'a,"b"\n'])
@pytest.mark.parametrize("finished", [True, False])
def test_a_name_with_a_line_break_can_be_resumed(amble, name, finished):
    scene = STREET | {"profiles": {name: {"speed": 0.9}}, "batch": {"mixes": [name]}}
    options = "--out", "r.csv", "--resume"
    batch(
        amble, "--seeds", 9, *options, scene=scene, preexec_fn=None if finished else room_for(400)
    )
    done = batch(amble, "--seeds", 10, *options, scene=scene)
    assert done.returncode == 0 and "and kept" in done.stderr
    table = parse((amble.folder / "r.csv").read_bytes().decode())
    assert column(table, name) == ["100"] * 10


def test_resume_does_not_keep_what_another_batch_wrote_over_the_file(amble):
    rows(amble, "--seeds", 2, "--out", "r.csv")
    with (amble.folder / "r.csv").open("w") as file:
        batch(amble, "--seeds", 2, "--set", "crowds.0.speed=0.5", stdout=file)
    before = contents(amble)
    done = batch(amble, "--seeds", 3, "--out", "r.csv", "--resume")
    assert done.returncode == 2 and "edited or written over" in done.stderr
    assert contents(amble) == before


def test_resume_takes_a_file_that_was_only_sorted_or_given_other_line_ends(amble):
    table = rows(amble, "--seeds", 3, "--out", "r.csv")
    header, *lines = (amble.folder / "r.csv").read_text().splitlines()
    (amble.folder / "r.csv").write_text("\r\n".join([header, *reversed(lines), ""]))
    assert "kept 3" in batch(amble, "--seeds", 3, "--out", "r.csv", "--resume").stderr
    assert parse((amble.folder / "r.csv").read_text()) == table


def test_two_batches_cannot_write_one_file_through_a_link(amble):
    amble.save(STREET)
    (amble.folder / "link.csv").symlink_to("r.csv")
    with next(filter(None, (stop_midway(amble) for _ in range(50)))) as process:
        rival = batch(amble, "--seeds", 1, "--out", "link.csv")
        process.kill()
    assert rival.returncode == 2 and "another batch is writing" in rival.stderr

    assert "and kept" in batch(amble, *JOB, "--out", "link.csv", "--resume").stderr
    assert (amble.folder / "link.csv").is_symlink()
    assert sorted(contents(amble)) == ["link.csv", "r.csv", "r.csv.stamp", "s.yaml"]


def test_standard_output_by_name_is_appended_to_and_has_no_stamp(amble):
    log = amble.folder / "log"
    log.write_text("earlier\n")
    with log.open("a") as file:
        assert batch(amble, "--seeds", 2, "--out", "/dev/stdout", stdout=file).returncode == 0
    earlier, table = log.read_text().split("\n", 1)
    assert earlier == "earlier" and parse(table) == rows(amble, "--seeds", 2)
    assert sorted(contents(amble)) == ["log", "s.yaml"]
    assert not os.path.lexists("/dev/stdout.stamp")


@pytest.mark.parametrize(("suffix", "role"), [(".part", "journal"), (".stamp", "stamp")])
@pytest.mark.parametrize("victim", ["scenario", "plan", "link to the plan"])
def test_the_journal_and_the_stamp_never_replace_an_input(amble, suffix, role, victim):
    beside = amble.folder / f"r.csv{suffix}"
    plan = beside if victim == "plan" else amble.folder / "floor"
    scene = beside if victim == "scenario" else amble.folder / "s.yaml"
    plan.write_text("POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))")
    scene.write_text(f"{{amble: 1, walkable: {{file: {plan.name}}}}}")
    if victim == "link to the plan":
        beside.symlink_to(plan)
    before = contents(amble)
    done = batch(amble, "--seeds", 1, "--out", "r.csv", scene=scene)
    assert done.returncode == 2 and f"the {role} of --out would replace" in done.stderr
    assert contents(amble) == before


@pytest.mark.parametrize("failure", ["--set gaurd=true", "--agents 9,5000"])
def test_a_failed_batch_leaves_the_earlier_output_and_its_stamp(amble, failure):
    rows(amble, "--seeds", 2, "--out", "r.csv")
    before = contents(amble)
    assert batch(amble, "--seeds", 1, "--out", "r.csv", *failure.split()).returncode == 2
    assert contents(amble).items() >= before.items()


def test_the_earlier_output_stays_if_the_stamp_cannot_be_written(amble):
    (amble.folder / "r.csv").write_text("earlier")
    (amble.folder / "r.csv.stamp").mkdir()
    done = batch(amble, "--seeds", 1, "--out", "r.csv")
    assert done.returncode == 2 and "cannot write 'r.csv.stamp'" in done.stderr
    assert (amble.folder / "r.csv").read_text() == "earlier"
