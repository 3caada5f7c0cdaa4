"""A full disk or Ctrl-C leaves the files of an earlier command whole, and no drafts beside them."""

import fcntl
import os
import resource
import signal
from pathlib import Path

import pytest

RESULTS = Path(__file__).resolve().parents[1] / "compatibility/results.csv"
WALK = {"crowds": [{"count": 9, "ring": [4, 5, 2], "plan": [{"leave": {"box": [19, 0, 20, 10]}}]}]}

COMMANDS = [
    "run s.yaml --trajectory out/a.csv",
    "run s.yaml --trajectory out/a.txt",
    "run s.yaml --trajectory out/a.sqlite",
    "run s.yaml --report out/a.html",
    "run s.yaml --times out/a.csv",
    "run s.yaml --stop-at 1 --save out/a",
    "batch s.yaml --seeds 9 --out out/a.csv",
    "stats results.csv --report out/a.html",
    "import plan.wkt --out out/a.yaml",
    "generate city --buildings 3 --out out/a.yaml",
    "view s.yaml --out out/a.html",
]


def outputs(amble) -> dict[str, bytes]:
    """But for a batch's journal, which stays for --resume."""
    paths = (amble.folder / "out").iterdir()
    return {path.name: path.read_bytes() for path in paths if path.name != "a.csv.part"}


def fail_over_earlier_files(amble, command: str, mishap):
    amble.save(WALK)
    (amble.folder / "results.csv").symlink_to(RESULTS)
    (amble.folder / "plan.wkt").write_text("POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))")
    (amble.folder / "out").mkdir()
    for word in command.split():
        if word == "out/a.yaml":
            assert amble.call("generate", "city", "--buildings", 1, "--out", word).returncode == 0
        elif word.startswith("out/"):
            (amble.folder / word).write_text("earlier")

    before = outputs(amble)
    done = amble.call(*command.split(), preexec_fn=mishap, close_fds=False)
    if "built without the viewer" in done.stderr:
        pytest.skip("the program was built without the viewer")
    assert outputs(amble) == before
    assert done.stdout == ""
    return done


def room_for(size: int):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def signal_at_first_write(number: int):
    """The kernel sends it as soon as anything is written in the folder, so it is never late."""

    def arm() -> None:
        signal.signal(number, signal.SIG_DFL)
        folder = os.open("out", os.O_RDONLY)
        os.set_inheritable(folder, True)
        fcntl.fcntl(folder, fcntl.F_SETSIG, number)
        fcntl.fcntl(folder, fcntl.F_NOTIFY, fcntl.DN_MODIFY)

    return arm


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk_has_status_1_and_spares_the_earlier_file(amble, command):
    done = fail_over_earlier_files(amble, command, room_for(150))
    assert done.returncode == 1
    assert "cannot write 'out/a" in done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_ctrl_c_spares_the_earlier_file(amble, command):
    done = fail_over_earlier_files(amble, command, signal_at_first_write(signal.SIGINT))
    assert done.returncode == -signal.SIGINT


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_being_told_to_end_is_like_ctrl_c(amble, number):
    done = fail_over_earlier_files(amble, COMMANDS[0], signal_at_first_write(number))
    assert done.returncode == -number


@pytest.mark.parametrize("large", ["--report out/c.html", "--save out/c", "--trajectory out/c.txt"])
def test_a_run_replaces_none_of_its_files_unless_all_fit(amble, large):
    command = f"run s.yaml --stop-at 0.2 --times out/b.csv {large}"
    done = fail_over_earlier_files(amble, command, room_for(700))
    assert "cannot write 'out/c" in done.stderr


@pytest.mark.parametrize("command", ["run --save", "batch --out", "view --out"])
def test_no_output_replaces_the_scenario(amble, command):
    scene = amble.folder / amble.save(WALK)
    before = scene.read_bytes()
    done = amble.call(*command.split(), scene, "s.yaml")
    assert (done.returncode, scene.read_bytes()) == (2, before)
    assert "would replace 's.yaml'" in done.stderr


def test_a_city_may_be_written_to_a_file_of_that_name(amble):
    assert amble.call("generate", "city", "--buildings", 1, "--out", "city").returncode == 0
