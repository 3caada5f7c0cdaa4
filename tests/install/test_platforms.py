"""The core builds without a warning for other platforms, and gives the same bits there.

These are slow and need cross compilers, so only `make platforms` runs them.
"""

import re
import shutil
from pathlib import Path

import pytest

from tests.install.tools import PUBLIC_SYMBOLS, ROOT, build, call, defined_symbols

pytestmark = pytest.mark.platforms

ARM = {
    "CMAKE_SYSTEM_NAME": "Linux",
    "CMAKE_SYSTEM_PROCESSOR": "aarch64",
    "CMAKE_C_COMPILER": "aarch64-linux-gnu-gcc",
}
WINDOWS = {
    "CMAKE_SYSTEM_NAME": "Windows",
    "CMAKE_SYSTEM_PROCESSOR": "AMD64",
    "CMAKE_C_COMPILER": "x86_64-w64-mingw32-gcc",
}


def build_hosts(host: Path, platform: dict[str, str]) -> list[Path]:
    """Installs the core in `host`/prefix, and returns the host's two programs, built on that."""
    core = build(ROOT, host / "core", AMBLE_WERROR="ON", **platform)
    call("cmake", "--install", core, "--prefix", host / "prefix")
    built = build(host, host / "build", CMAKE_PREFIX_PATH=host / "prefix", **platform)
    static, shared = (next(built.glob(name)) for name in ["with_static*", "with_shared*"])
    return [static, shared]


@pytest.mark.parametrize(
    "variables",
    [
        {"CMAKE_C_COMPILER": "gcc", "CMAKE_BUILD_TYPE": "Debug"},
        {"CMAKE_C_COMPILER": "clang", "CMAKE_C_FLAGS": "-ffast-math -march=native"},
    ],
    ids=["gcc without optimising", "clang told to use fast math"],
)
def test_other_compilers_and_flags_give_the_same_bits(host, hashes, variables):
    for program in build_hosts(host, variables):
        assert call(program).splitlines() == hashes


def test_arm_gives_the_same_bits(host, hashes):
    for program in build_hosts(host, ARM):
        assert call("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", program).splitlines() == hashes


def test_windows_gives_the_same_bits_from_a_dll_of_the_public_symbols(host, hashes):
    programs = build_hosts(host, WINDOWS)

    dll = shutil.copy(host / "prefix/bin/libamble.dll", host / "build")
    headers = call("x86_64-w64-mingw32-objdump", "--private-headers", dll)
    assert set(re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.MULTILINE)) == PUBLIC_SYMBOLS
    assert set(re.findall(r"DLL Name: (\S+)", headers)) == {"KERNEL32.dll", "msvcrt.dll"}

    names = defined_symbols(host / "prefix/lib/libamble.a", nm="x86_64-w64-mingw32-nm")
    assert not {name for name in names if name.startswith("am_")}

    wine = {"WINEPREFIX": host / "wine", "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    for program in programs:
        assert call("wine", program, **wine).splitlines() == hashes
    call("wineserver", "--wait", **wine)
    shutil.rmtree(host / "wine")  # most of a gigabyte
