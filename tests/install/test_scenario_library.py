"""The installed scenario library: what it exposes, and that the example builds on it each way."""

import json
import re

import pytest

from tests.install.tools import BUILD, ROOT, build, call, defined_symbols

SYMBOLS = set((ROOT / "src/public-scenario-symbols.txt").read_text().split())
PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(study C)
find_package(amble REQUIRED COMPONENTS scenario)
foreach(library scenario scenario_shared)
  add_executable(${library} ${EXAMPLE})
  target_link_libraries(${library} PRIVATE amble::${library})
endforeach()
"""


@pytest.fixture
def example(prefix):
    return prefix / "share/amble/examples/c/scenario.c"


def assert_runs_as_the_program_does(prefix, program, **environment):
    scenario, change = prefix / "share/amble/examples/circle.yaml", "crowds.0.count=9"
    results = json.loads(call(prefix / "bin/amble", "run", scenario, "--set", change, "--json"))
    expected = f"9 of 9 finished in {results['time']:.1f} s, hash {results['hash']}\n"
    assert call(program, scenario, change, **environment) == expected


def test_both_libraries_and_the_header_have_the_listed_symbols_and_no_others(prefix, libraries):
    assert defined_symbols(libraries / "libamble_scenario.so", "--dynamic") == SYMBOLS
    names = defined_symbols(libraries / "libamble_scenario.a")
    assert {name for name in names if not name.startswith("amble_private_")} == SYMBOLS
    header = (prefix / "include/amble/scenario.h").read_text()
    assert set(re.findall(r"^AMBLE_API [^(]*\b(amble_\w+)\(", header, re.MULTILINE)) == SYMBOLS


def test_both_leave_maps_worlds_and_kernels_to_libamble(libraries):
    core = defined_symbols(libraries / "libamble.a")
    assert not core & defined_symbols(libraries / "libamble_scenario.a")
    shared = BUILD / "lib/libamble_scenario.so"
    names = set(call("nm", "--defined-only", shared).split())
    assert "am_heap_create" in names
    assert not names & {"amble_world_step", "amble_map_create", "amble_survey_take", "am_kernels_1"}


def test_another_version_of_the_core_is_refused(prefix, libraries, example, tmp_path):
    other = 'const char *amble_version(void) { return "99.0.0"; }'
    flags = ["-I", prefix / "include", "-L", libraries, "-lamble_scenario", "-lamble"]
    call("gcc", example, "-x", "c", "-", *flags, cwd=tmp_path, stdin=other)
    with pytest.raises(AssertionError, match="same version of libamble, not 99"):
        call(tmp_path / "a.out", "any.yaml", LD_LIBRARY_PATH=libraries)


def test_the_example_builds_with_find_package(prefix, example, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    built = build(tmp_path, tmp_path / "build", CMAKE_PREFIX_PATH=prefix, EXAMPLE=example)
    assert_runs_as_the_program_does(prefix, built / "scenario")
    assert_runs_as_the_program_does(prefix, built / "scenario_shared")


@pytest.mark.parametrize("linking", [[], ["--static"]], ids=["shared", "static"])
def test_the_example_builds_with_pkg_config(prefix, libraries, example, tmp_path, linking):
    question = ["--cflags", "--libs", *linking, "amble-scenario"]
    flags = call("pkg-config", *question, PKG_CONFIG_PATH=libraries / "pkgconfig")
    if linking:  # ours only, as a system need not have the others as archives
        flags = re.sub(r"-l(amble\w*)", r"-l:lib\1.a", flags)
    call("gcc", "-std=c17", example, *flags.split(), cwd=tmp_path)
    loader = {} if linking else {"LD_LIBRARY_PATH": libraries}
    assert_runs_as_the_program_does(prefix, tmp_path / "a.out", **loader)
