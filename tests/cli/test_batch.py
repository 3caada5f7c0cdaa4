"""`amble batch`: what it sweeps, and that its rows never depend on how the work was split."""

import csv
import io
import os
import pty
import resource
import shutil
import signal
import subprocess
import time

import pytest

STUDY_COLUMNS = "aggressive,neutral,passive,seed,agents,cross_time,arrived,timed_out,wall_msec"
EAST = {"count": 6, "in": {"box": [1, 4, 5, 6]}, "plan": [{"leave": {"box": [18, 4, 20, 6]}}]}
WEST = {"count": 3, "in": {"box": [15, 4, 19, 6]}, "plan": [{"leave": {"box": [0, 4, 2, 6]}}]}
STREET = {"crowds": [EAST, WEST]}
MPIRUN = ["mpirun.mpich", "-launcher=fork", "-hosts=127.0.0.1", "-iface=lo", "-n", "2"]

# Runs of unequal length, so that they finish out of order.
JOB = ["--seeds", 13, "--mix", "100/0/0,20/30/50", "--agents", "24,4", "--measure", "turning"]


def parse(text: str) -> list[dict]:
    """The rows without `wall_msec`, which alone may differ."""
    rows = list(csv.DictReader(io.StringIO(text)))
    assert all(int(row.pop("wall_msec")) >= 0 for row in rows)
    return rows


def batch(amble, *arguments, scene=STREET, **options):
    return amble.call("batch", amble.save(scene), *arguments, **options)


def rows(amble, *arguments, scene=STREET) -> list[dict]:
    done = batch(amble, *arguments, scene=scene)
    assert done.returncode == 0, done.stderr
    return parse((amble.folder / "r.csv").read_text() if "--out" in arguments else done.stdout)


def column(table: list[dict], name: str) -> list[str]:
    return [row[name] for row in table]


def room_for(size: int):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.fixture
def expected(amble) -> list[dict]:
    table = rows(amble, *JOB, "--threads", 1)
    assert len(table) == 52 and len(set(column(table, "turning"))) > 40
    return table


@pytest.fixture
def mpirun(amble):
    if not amble.path.with_name("amble-mpi").exists() or not shutil.which("mpirun.mpich"):
        pytest.skip("amble was built without MPI")

    def launch(*arguments):
        return subprocess.run(
            [*MPIRUN, amble.path, "batch", amble.save(STREET), *map(str, arguments)],
            env=os.environ | {"UCX_TLS": "self,sm"},
            cwd=amble.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )

    return launch


@pytest.mark.parametrize("stepper", ["world", "study"])
def test_a_scenario_without_crowds_gives_rows_of_nobody(amble, stepper):
    empty = {"stepper": stepper, "method": "orca", "guard": False}
    assert column(rows(amble, "--seeds", 2, scene=empty), "arrived") == ["0", "0"]


def test_two_threads_give_the_same_rows(amble, expected):
    assert rows(amble, *JOB, "--threads", 2) == expected
    assert rows(amble, *JOB, "--threads", 2, "--out", "r.csv") == expected


def test_two_mpi_ranks_give_the_same_rows(amble, expected, mpirun):
    done = mpirun(*JOB, "--out", "r.csv")
    assert done.returncode == 0, done.stderr
    assert parse((amble.folder / "r.csv").read_text()) == expected
    assert done.stderr.count("Made 52 runs") == 1


def test_under_mpi_a_mistake_is_reported_once_and_ends_every_rank(mpirun):
    done = mpirun("--set", "gaurd=true")
    assert (done.returncode, done.stderr.count("did you mean 'guard'?")) == (2, 1)


def test_without_mpi_it_refuses_to_run_as_one_of_several_ranks(amble):
    shutil.copy(amble.path, amble.folder / "amble")
    amble.path = amble.folder / "amble"
    done = batch(amble, env=os.environ | {"PMI_SIZE": "2"})
    assert (done.returncode, done.stdout) == (2, "")
    assert "make MPI=ON" in done.stderr


def test_three_shards_give_the_same_rows(amble, expected):
    shards = [rows(amble, *JOB, "--shard", f"{i}/3") for i in (1, 2, 3)]
    assert [len(shard) for shard in shards] == [17, 17, 18]
    assert [row for shard in shards for row in shard] == expected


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


def test_a_killed_job_resumes_to_the_same_rows(amble, expected):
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
def test_after_a_full_disk_the_old_file_is_whole_and_the_job_resumes(amble, expected, room):
    (amble.folder / "r.csv").write_text("earlier")
    done = batch(amble, *JOB, "--out", "r.csv", preexec_fn=room_for(room))
    assert done.returncode == 1 and "cannot write" in done.stderr
    assert (amble.folder / "r.csv").read_text() == "earlier"

    (amble.folder / "r.csv").unlink()
    assert rows(amble, *JOB, "--out", "r.csv", "--resume") == expected


def test_resume_adds_seeds_to_a_finished_file(amble, expected):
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
    before = {path.name: path.read_bytes() for path in amble.folder.iterdir()}
    seeds = [] if "--seeds" in change else ["--seeds", 20]
    done = batch(amble, *seeds, "--out", "r.csv", "--resume", *change.split())
    assert done.returncode == 2 and advice in done.stderr
    assert {path.name: path.read_bytes() for path in amble.folder.iterdir()} == before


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


def test_a_row_is_what_run_gives_with_the_clock_starting_at_the_signal(amble):
    scene = STREET | {"signal": 2, "seed": 40}
    table = rows(amble, "--seeds", 2, "--mix", "0/50/50", "--agents", 18, scene=scene)
    changes = ["mix=0/50/50", "crowds.0.count=12", "crowds.1.count=6"]
    results = amble.results(scene, "--seed", 41, *(f"--set={change}" for change in changes))
    assert ",".join(table[1].values()) == f"0,50,50,41,18,{results['time'] - 2:.4f},18,false"


@pytest.mark.parametrize("example", ["crosswalk.yaml", "crosswalk-study.yaml"])
def test_the_crosswalks_have_the_studys_columns_and_defaults(amble, examples, example):
    done = batch(amble, "--shard", "700/700", scene=examples / example)
    header, row = done.stdout.splitlines()
    assert header == STUDY_COLUMNS
    assert row.startswith("33,34,33,100,100,30.0000,") and ",true," in row
    assert done.returncode == 0 and "1 of 1 runs timed out" in done.stderr


def test_the_simplex_has_every_mix_once(amble):
    table = rows(amble, "--seeds", 1, "--simplex", 10, "--timeout", 0.1)
    mixes = [(int(row["aggressive"]), int(row["neutral"]), int(row["passive"])) for row in table]
    steps = range(0, 101, 10)
    assert sorted(mixes) == [(a, n, 100 - a - n) for a in steps for n in steps if a + n <= 100]


def test_sweeps_combine_and_take_effect(amble):
    speeds = "crowds.0.speed=0.3:0.5:0.1,{uniform: [1, 2]}"
    table = rows(amble, "--seeds", 1, "--sweep", "method=none,orca", "--sweep", speeds)
    assert column(table, "method") == ["none"] * 4 + ["orca"] * 4
    assert column(table, "crowds.0.speed") == ["0.3", "0.4", "0.5", "{uniform: [1, 2]}"] * 2
    times = [float(text) for text in column(table, "cross_time")[4:]]
    assert times == sorted(set(times), reverse=True)


def test_users_text_stays_text_and_can_be_resumed(amble):
    options = ["--sweep", 'name==1+1,"a,b"', "--set", "profiles.@x.speed=2", "--out", "r.csv"]
    rows(amble, *options, "--seeds", 1)
    table = rows(amble, *options, "--seeds", 2, "--resume")
    assert column(table, "name") == ["'=1+1"] * 2 + ['"a,b"'] * 2
    assert column(table, "'@x") == ["0"] * 4


def test_a_terminal_is_shown_the_time_left(amble):
    master, terminal = pty.openpty()
    batch(amble, "--seeds", 3, stderr=terminal)
    os.close(terminal)
    shown = os.read(master, 4096).decode()
    os.close(master)
    assert "1 of 3 runs, 0:00:" in shown


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--seeds 0", "from 1 to"),
        ("--seed 3", "unknown option 'seed'; did you mean 'seeds'?"),
        ("--method rvo --method orca", "--sweep method="),
        ("--method rvo,orca", "--sweep method="),
        ("--timeout 1,5", "--timeout must be"),
        ("--agents many", "--agents must be"),
        ("--agents 9,5000", "do not fit"),
        ("--mix 50/50", "aggressive/neutral/passive"),
        ("--mix 1/1/0,50/50/0", "asked for twice"),
        ("--mix passive --set mix=neutral", "replace every mix"),
        ("--simplex 7", "divides 100"),
        ("--sweep step", "PATH=VALUES"),
        ("--sweep step=0.1,", "empty value"),
        ("--sweep step=0.1:0.2", "FROM:TO:STEP"),
        ("--sweep step=0.1,9", "step must be from"),
        ("--sweep seed=1,2", "swept already"),
        ("--sweep step=0.001:1:0.001 --seeds 1000000", "the limits are"),
        ("--measure overlpa", "did you mean 'overlap'?"),
        ("--shard 0/3", "from 1 to N"),
        ("--resume", "needs --out"),
        ("--out nowhere/r.csv", "cannot write 'nowhere/r.csv'"),
    ],
)
def test_mistakes_are_named(amble, arguments, advice):
    seeds = [] if "--seeds" in arguments else ["--seeds", 1]
    done = batch(amble, *seeds, *arguments.split())
    assert done.returncode == 2 and advice in done.stderr


def test_residents_keep_their_numbers_while_crowds_are_mixed_and_scaled(amble):
    hut = {"rooms": {"all": {"box": [0, 0, 4, 4]}}, "residents": [{"count": 2}]}
    scene = {
        "parts": {"hut": hut},
        "buildings": [{"part": "hut", "at": [0, 0]}],
        "crowds": [{"count": 1, "in": {"box": [10, 0, 20, 10]}, "plan": [{"wait": 1}]}],
    }
    done = amble.call("batch", amble.save(scene), "--mix", "passive", "--agents", 7, "--seeds", 1)
    assert done.stdout.splitlines()[1].startswith("0,0,100,1,7,")
