"""`amble run --stop-at`, `--save` and `--restore`."""

import json
import random
import resource
import signal
import struct
from pathlib import Path

import pytest

SCHOOL = Path(__file__).resolve().parents[1] / "compatibility/scenario.yaml"
WALK = {"crowds": [{"count": 5, "in": {"box": [0, 0, 4, 4]}, "plan": [{"go": [18, 8]}]}]}

# Some are stranded, some stall behind a door that never opens, and some never get in.
TROUBLE = {
    "duration": 90,
    "obstacles": [{"box": [10, 1, 10.2, 10]}, {"box": [15, 0, 15.2, 10]}],
    "doors": {"gate": {"line": [[10.1, 0], [10.1, 1]], "closed": True}},
    "crowds": [
        {"count": 6, "in": {"box": [5, 0, 9, 4]}, "plan": [{"leave": [13, 5]}]},
        {"at": [[2, 8]], "plan": [{"go": [18, 5]}]},
        {"count": 9, "rate": 0.5, "in": {"box": [0, 0, 0.7, 0.7]}},
    ],
}


def results(amble, scene, *arguments) -> dict:
    done = amble.run(scene, "--json", *arguments)
    assert done.returncode in (0, 3), done.stderr
    timing = {"step_seconds": None, "timed_agent_steps": None}
    return json.loads(done.stdout) | timing | {"status": done.returncode}


def test_a_resumed_run_says_how_many_agent_steps_it_timed(amble):
    scene = {"crowds": [{"at": [[1, 4], [1, 6]], "plan": [{"wait": 3}]}]}
    first = amble.results(scene, "--stop-at", 2, "--save", "saved", status=3)
    second = amble.results(scene, "--restore", "saved")
    assert (first["agent_steps"], first["timed_agent_steps"]) == (80, 80)
    assert (second["agent_steps"], second["timed_agent_steps"]) == (120, 40)


@pytest.mark.parametrize("scene", [SCHOOL, TROUBLE], ids=["school", "trouble"])
def test_a_run_that_is_broken_off_again_and_again_ends_as_an_unbroken_one(amble, scene):
    unbroken = results(amble, scene, "--threads", 1, "--times", "unbroken.csv")
    luck = random.Random(1)
    stops = [0, *sorted(luck.uniform(0, unbroken["time"]) for _ in range(7))]
    for leg, stop in enumerate(stops):
        restoring = ["--restore", "saved"] if leg else []
        options = ["--stop-at", stop, "--save", "saved", "--threads", leg % 3 + 1]
        assert results(amble, scene, *restoring, *options)["time"] == pytest.approx(stop, abs=0.05)

    assert results(amble, scene, "--restore", "saved", "--times", "broken.csv") == unbroken
    assert (amble.folder / "broken.csv").read_text() == (amble.folder / "unbroken.csv").read_text()


def test_the_same_moment_is_saved_as_the_same_bytes_however_it_was_reached(amble):
    results(amble, SCHOOL, "--stop-at", 9, "--save", "direct", "--threads", 2)
    results(amble, SCHOOL, "--stop-at", 3, "--save", "first", "--simd", "scalar")
    results(amble, SCHOOL, "--restore", "first", "--stop-at", 9, "--save", "second")
    assert (amble.folder / "second").read_bytes() == (amble.folder / "direct").read_bytes()


def test_a_restored_trajectory_goes_on_with_the_frames_of_the_whole_one(amble):
    whole = amble.rows(WALK, "--every", 4)
    amble.results(WALK, "--stop-at", 1.05, "--save", "saved", status=3)
    rest = amble.rows(WALK, "--every", 4, "--restore", "saved")
    assert rest == [row for row in whole if row["time"] >= 1.05]


def test_a_stopped_run_says_so_and_lists_who_is_not_done(amble):
    stopped = amble.results(WALK, "--stop-at", 2, status=3)
    assert (stopped["time"], stopped["ending"]) == (2, "stopped")
    assert [held["reason"] for held in stopped["unfinished"]] == ["out-of-time"] * 5
    assert "The run was stopped at 2.0 s." in amble.run(WALK, "--stop-at", 2).stdout


def test_a_run_that_had_finished_stays_finished(amble):
    finished = results(amble, WALK, "--stop-at", 1e30, "--save", "saved")
    assert finished["status"] == 0
    assert results(amble, WALK, "--restore", "saved") == finished


@pytest.fixture
def saved(amble) -> Path:
    amble.results(WALK, "--stop-at", 2, "--save", "saved", status=3)
    return amble.folder / "saved"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--set", "walkable.box=[0, 0, 21, 10]"], "is from another map"),
        (["--set", "crowds.0.count=6"], "is from another scenario"),
        (["--method", "orca"], "is of the method 'pedestrian', not 'orca'"),
        (["--set", "guard=false"], "was saved with the guard on"),
        (["--seed", 2], "is of a run with the seed 1, not 2"),
    ],
)
def test_a_snapshot_of_something_else_is_refused_with_the_reason(amble, saved, options, reason):
    message = amble.refusal(WALK, "--restore", saved.name, *options)
    assert message.startswith(f"saved: the snapshot {reason}")


@pytest.mark.parametrize(
    ("harm", "reason"),
    [
        (lambda whole: whole[:-1], "is cut short"),
        (lambda whole: whole[:5], "is cut short"),
        (lambda whole: b"", "is empty"),
        (lambda whole: whole + b"\n", "altered or damaged"),
        (lambda whole: whole[:200] + bytes([whole[200] ^ 1]) + whole[201:], "checksum is wrong"),
        (lambda whole: b"amble: 1\n", "not a snapshot that amble saved"),
    ],
)
def test_a_harmed_snapshot_is_refused_with_the_reason(amble, saved, harm, reason):
    saved.write_bytes(harm(saved.read_bytes()))
    assert reason in amble.refusal(WALK, "--restore", saved)


def resealed(forged: bytearray) -> bytes:
    checksum = 0xCBF29CE484222325
    for byte in forged[:-8]:
        checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
    return bytes(forged[:-8]) + struct.pack("<Q", checksum)


def test_an_agent_that_is_said_not_to_have_entered_is_refused(amble):
    scene = {"crowds": [{"at": [[3, 4]], "plan": [{"go": [18, 8]}]}]}
    amble.results(scene, "--stop-at", 1, "--save", "saved", status=3)
    forged = bytearray((amble.folder / "saved").read_bytes())
    forged[forged.rindex(struct.pack("<dd", 3, 4)) - 3] = 0  # its stage, before its id and start
    (amble.folder / "saved").write_bytes(resealed(forged))
    assert "has not entered" in amble.refusal(scene, "--restore", "saved")


def test_what_cannot_be_stopped_saved_or_restored_is_refused(amble, saved, examples):
    study = examples / "crosswalk-study.yaml"
    assert "--stop-at must be" in amble.refusal(WALK, "--stop-at", -1)
    assert "--stop-at must be" in amble.refusal(WALK, "--stop-at", "nan")
    assert "cannot read 'missing'" in amble.refusal(WALK, "--restore", "missing")
    assert "cannot write" in amble.refusal(WALK, "--save", "no/folder")
    assert "needs the whole run" in amble.refusal(WALK, "--restore", saved, "--report", "r.html")
    assert "study's stepper" in amble.refusal(study, "--save", "other")
    assert "study's stepper" in amble.refusal(study, "--restore", saved)


def test_a_failed_save_leaves_the_earlier_file(amble, saved):
    def shrink_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    before = saved.read_bytes()
    done = amble.run(WALK, "--restore", saved, "--save", saved, preexec_fn=shrink_disk)
    assert done.returncode == 1
    assert "cannot write" in done.stderr
    assert saved.read_bytes() == before
    assert sorted(path.name for path in amble.folder.iterdir()) == ["s.yaml", "saved"]
