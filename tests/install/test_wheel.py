"""The Python package stands alone once it is installed, and its build says what it lacks."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.install.tools import BUILD, ROOT, call

DEMO = ROOT / "examples/demo.yaml"
DRAWING = ROOT / "tests/cli/plans/feet.geojson"  # it names a coordinate system
ON_EVERY_LINUX = {"libc", "libm", "libresolv", "libz", "libgcc_s", "libstdc++"}
HASH_OF_A_RUN = "import amble, sys; print(amble.run(sys.argv[1]).hash)"


def hash_by(*command, **environment) -> str:
    return json.loads(call(*command, "run", DEMO, "--json", cwd="/", **environment))["hash"]


@pytest.fixture(scope="module")
def site(tmp_path_factory) -> Path:
    """What a wheel holds, from the objects that are built already. It is moved after installing."""
    folder = tmp_path_factory.mktemp("site")
    call("cmake", "--install", BUILD, "--component", "python", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.mark.parametrize("binary", ["libamble_python.so", "bin/amble"])
def test_it_takes_from_the_system_only_what_every_linux_has(site, binary):
    found = dict(re.findall(r"(\S+?)\.so\S* => (.*)", call("ldd", site / "amble" / binary)))
    carried = {name for name, path in found.items() if path.startswith(str(site))}
    assert {"libamble-geos", "libamble-Recast"} <= carried
    assert set(found) - carried <= ON_EVERY_LINUX


def test_each_library_that_it_carries_has_its_notice(site):
    names = {re.split(r"[-_.]", path.name)[1].lower() for path in (site / "amble/lib").iterdir()}
    assert "geos" in names
    assert names <= {path.stem for path in (site / "amble/licences").iterdir()}


def test_its_command_and_its_library_give_the_programs_hash(site):
    expected = hash_by(BUILD / "bin/amble")
    assert hash_by(sys.executable, "-m", "amble", PYTHONPATH=site) == expected
    assert call(sys.executable, "-c", HASH_OF_A_RUN, DEMO, PYTHONPATH=site).strip() == expected


def test_drawings_are_read_by_the_python_that_runs_it(site, tmp_path):
    spy = tmp_path / "python"
    spy.write_text("#!/bin/sh\necho I was asked >&2\nexit 2\n")
    spy.chmod(0o755)
    script = f"""
import sys
sys.executable = {str(spy)!r}
import amble._command
try:
    amble.run({{"walkable": {{"file": {str(DRAWING)!r}}}}})
except amble.InputError as error:
    print(error, file=sys.stderr, flush=True)
sys.argv[1:] = ["import", {str(DRAWING)!r}]
amble._command.main()
"""
    environment = os.environ | {"PYTHONPATH": str(site), "AMBLE_PYTHON": ""}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.stderr.count("I was asked") == 2


def configure_for_pip(folder: Path, *options: str, **environment) -> subprocess.CompletedProcess:
    python = f"-DPython_EXECUTABLE={sys.executable}"
    return subprocess.run(
        ["cmake", "-S", ROOT, "-B", folder, "-DSKBUILD=2", "-DAMBLE_PROGRAM=ON", python, *options],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


def test_one_line_names_all_that_a_build_lacks(tmp_path):
    bare_system = [
        f"-DCMAKE_FIND_ROOT_PATH={tmp_path}",
        "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY",
        "-DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=ONLY",
        f"-DCMAKE_MAKE_PROGRAM={shutil.which('ninja')}",
    ]
    done = configure_for_pip(tmp_path, "-GNinja", *bare_system)
    assert done.returncode != 0
    command = re.search(r"sudo apt install .*", done.stderr)[0]
    assert command in (ROOT / "docs/guides/installing.md").read_text().replace("\\\n    ", "")
    assert command.endswith("zlib1g-dev")


def test_the_viewer_is_left_out_if_its_tools_fail(tmp_path):
    (tmp_path / "clang").symlink_to(shutil.which("false"))
    done = configure_for_pip(tmp_path / "build", PATH=f"{tmp_path}:{os.environ['PATH']}")
    assert done.returncode == 0, done.stderr
    assert "without its viewer" in done.stderr
    assert "AMBLE_VIEWER:BOOL=OFF" in (tmp_path / "build/CMakeCache.txt").read_text()


@pytest.mark.platforms
def test_pip_installs_it_from_an_sdist(tmp_path):
    make_sdist = "import sys, scikit_build_core.build as build; build.build_sdist(sys.argv[1])"
    call(sys.executable, "-c", make_sdist, tmp_path, cwd=ROOT)
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    commands = tmp_path / "venv/bin"
    call(commands / "pip", "install", next(tmp_path.glob("amble-*.tar.gz")))

    expected = hash_by(BUILD / "bin/amble")
    assert hash_by(commands / "amble") == expected
    assert call(commands / "python", "-c", HASH_OF_A_RUN, DEMO).strip() == expected
    assert "<canvas" in call(commands / "amble", "view", DEMO, "--out", "/dev/stdout")
