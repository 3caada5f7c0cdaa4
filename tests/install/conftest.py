"""An installed copy of the build that AMBLE belongs to, and a host project outside the checkout."""

import re
import shutil
from pathlib import Path

import pytest

from tests.install.tools import BUILD, ROOT, call


@pytest.fixture(scope="session")
def prefix(tmp_path_factory) -> Path:
    """Moved after installing, so that nothing can depend on where it was put."""
    folder = tmp_path_factory.mktemp("installed")
    call("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="session")
def libraries(prefix) -> Path:
    return next(prefix.rglob("libamble.a")).parent


@pytest.fixture(scope="session")
def hashes() -> list[str]:
    """What host/hashes.c prints in our own build, which includes the recorded golden hashes."""
    printed = call(BUILD / "tests/hashes")
    golden = re.findall(r"0x([0-9a-f]+)U", (ROOT / "tests/core/test_golden.c").read_text())
    assert golden
    assert all(number in printed for number in golden)
    assert "differs" not in printed
    assert 16 * "0" not in printed
    return printed.splitlines()


@pytest.fixture
def host(tmp_path) -> Path:
    folder = shutil.copytree(ROOT / "tests/install/host", tmp_path / "host")
    shutil.copytree(ROOT / "tests/core/support", folder / "support")
    return folder
