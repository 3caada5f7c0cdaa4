"""`amble batch` makes each run once, and the same, however threads, ranks or shards split them."""

import os
import shutil
import subprocess

import pytest
from batches import JOB, STREET, batch, column, parse, rows, rows_of_job

MPIRUN = ["mpirun.mpich", "-launcher=fork", "-hosts=127.0.0.1", "-iface=lo"]
LOCAL = os.environ | {"UCX_TLS": "self,sm"}

# What launchers set for one of several ranks, when they offer no way to reach the others.
LAUNCHERS = [
    {"OMPI_COMM_WORLD_SIZE": "2", "OMPI_COMM_WORLD_RANK": "0"},
    {"SLURM_STEP_NUM_TASKS": "2"},
    {"PMIX_RANK": "0"},
    {"PMIX_RANK": "1"},
    {"PMI_SIZE": "2"},
]


@pytest.fixture
def mpirun(amble):
    if not amble.path.with_name("amble-mpi").exists() or not shutil.which("mpirun.mpich"):
        pytest.skip("amble was built without MPI")

    def launch(*arguments, second_rank=()):
        command = [amble.path, "batch", amble.save(STREET)]
        ranks = ["-n", 2, *command, *arguments]
        if second_rank:
            ranks = ["-n", 1, *command, *arguments, ":", "-n", 1, *command, *second_rank]
        return subprocess.run(
            [*MPIRUN, *map(str, ranks)],
            env=LOCAL,
            cwd=amble.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )

    return launch


@pytest.fixture(params=["as built", "without MPI"])
def either_build(request, amble):
    if request.param == "without MPI":
        amble.path = shutil.copy(amble.path, amble.folder / "amble")
    return amble


def test_two_threads_give_the_same_rows(amble):
    expected = rows_of_job(amble)
    assert rows(amble, *JOB, "--threads", 2) == expected
    assert rows(amble, *JOB, "--threads", 2, "--out", "r.csv") == expected


def test_two_mpi_ranks_give_the_same_rows(amble, mpirun):
    expected = rows_of_job(amble)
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


def test_three_shards_give_the_same_rows(amble):
    expected = rows_of_job(amble)
    shards = [rows(amble, *JOB, "--shard", f"{i}/3") for i in (1, 2, 3)]
    assert [len(shard) for shard in shards] == [17, 17, 18]
    assert [row for shard in shards for row in shard] == expected


def test_under_mpi_each_rank_may_have_a_shard_of_its_own(amble, mpirun):
    first, second = ([*JOB, "--shard", f"{i}/2", "--out", f"{i}.csv"] for i in (1, 2))
    done = mpirun(*first, second_rank=second)
    assert done.returncode == 0, done.stderr
    shards = [parse((amble.folder / f"{i}.csv").read_text()) for i in (1, 2)]
    assert shards[0] + shards[1] == rows_of_job(amble)


def test_under_mpi_ranks_with_the_same_shard_share_it(amble, mpirun):
    done = mpirun(*JOB, "--shard", "2/2")
    assert parse(done.stdout) == rows_of_job(amble)[26:]
    assert done.stderr.count("Made 26 runs") == 1


@pytest.mark.parametrize("launcher", LAUNCHERS, ids=str)
def test_a_rank_that_cannot_reach_the_others_makes_only_a_shard(either_build, launcher):
    refused = batch(either_build, "--seeds", 4, env=LOCAL | launcher)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert next(iter(launcher)) in refused.stderr and "--shard" in refused.stderr

    done = batch(either_build, "--seeds", 4, "--shard", "2/2", env=LOCAL | launcher)
    assert done.returncode == 0 and column(parse(done.stdout), "seed") == ["3", "4"]


@pytest.mark.parametrize(
    "launcher",
    [
        {"SLURM_NTASKS": "8", "SLURM_PROCID": "0"},  # a job's script, which is run once
        {"SLURM_STEP_NUM_TASKS": "1", "PMIX_RANK": "0"},
        {"PMI_SIZE": "1", "PMI_RANK": "0"},
    ],
    ids=str,
)
def test_the_only_rank_makes_every_run(either_build, launcher):
    done = batch(either_build, "--seeds", 2, env=LOCAL | launcher)
    assert done.returncode == 0 and column(parse(done.stdout), "seed") == ["1", "2"]
