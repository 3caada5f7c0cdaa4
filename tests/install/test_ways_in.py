"""Each way of getting amble works from outside the checkout, and gives the same bits."""

import json
import re
import shutil

import pytest

from tests.install.tools import BUILD, ROOT, build, call

PROGRAMS = ["with_static", "with_shared"]

# A host that wants speed at any price, and warnings that amble's code does not heed.
HOST_FLAGS = "-Ofast -ffast-math -ffp-contract=fast -march=native -flto -Wconversion -Werror"


def version() -> str:
    return re.search(r'AMBLE_VERSION "(.+)"', (ROOT / "include/amble/base.h").read_text())[1]


def assert_is_a_whole_installation(prefix, scratch):
    example = prefix / "share/amble/examples/circle.yaml"
    results = json.loads(call(prefix / "bin/amble", "run", example, "--json", cwd=scratch))
    assert results["arrived"] == results["agents"] > 0
    assert "MIT License" in (prefix / "share/doc/amble/copyright").read_text()

    for pattern, folder in [("*.1", "share/man/man1"), ("*.schema.json", "share/amble")]:
        for paper in (ROOT / "docs").glob(pattern):
            assert (prefix / folder / paper.name).read_bytes() == paper.read_bytes()

    for linked in ("examples/demo.yaml", "include/amble/map.h", "LICENSE"):
        assert (prefix / "share/doc/amble" / linked).read_bytes() == (ROOT / linked).read_bytes()
    assert all(any(path.iterdir()) for path in prefix.rglob("*") if path.is_dir())


def test_cmake_installs_the_program_with_its_examples_and_papers(prefix, tmp_path):
    assert_is_a_whole_installation(prefix, tmp_path)


def test_the_debian_package_holds_it_all_and_names_what_it_needs(tmp_path):
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob(f"amble_{version()}_*.deb")
    needs = call("dpkg-deb", "--field", package, "Depends")
    assert all(name in needs for name in ["libc6", "libgeos-c", "libyaml"])

    call("dpkg-deb", "--extract", package, tmp_path / "root")
    prefix = tmp_path / "root/usr"
    assert_is_a_whole_installation(prefix, tmp_path)
    for name in ["amble.h", "libamble.so", "libamble.a", "amble.pc", "amble-config.cmake"]:
        assert next(prefix.rglob(name)).exists()
    for name in ["scenario.h", "libamble_scenario.so", "libamble_scenario.a", "amble-scenario.pc"]:
        assert next(prefix.rglob(name)).exists()


@pytest.mark.parametrize("linking", [[], ["--static"]], ids=["shared", "static"])
def test_pkg_config_gives_the_flags_to_build_with(libraries, host, hashes, linking):
    def ask(*question):
        return call("pkg-config", *question, "amble", PKG_CONFIG_PATH=libraries / "pkgconfig")

    assert ask("--modversion").strip() == version()
    flags = ask("--cflags", "--libs", *linking).split()
    sources = ["hashes.c", "own.c", "support/golden.c"]
    call("gcc", "-std=c17", "-I.", *linking, *sources, *flags, cwd=host)

    loader = {} if linking else {"LD_LIBRARY_PATH": libraries}
    assert call(host / "a.out", **loader).splitlines() == hashes


def test_find_package_finds_both_libraries(prefix, host, hashes):
    built = build(host, host / "build", CMAKE_PREFIX_PATH=prefix, HOST_WANTS=version())
    for program in PROGRAMS:
        assert call(built / program).splitlines() == hashes


def test_find_package_refuses_a_later_version(prefix, host):
    with pytest.raises(AssertionError, match='requested version "99"'):
        build(host, host / "build", CMAKE_PREFIX_PATH=prefix, HOST_WANTS=99)


def publish(folder) -> str:
    """The URL of a repository of the sources as they stand, committed or not."""
    for name in ["cmake", "include", "src", "tests"]:
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "CMakeLists.txt", folder)

    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    call(*git, "init", "--initial-branch=main")
    call(*git, "add", ".")
    call(*git, "commit", "--no-gpg-sign", "--message=All")
    return folder.as_uri()


def test_fetch_content_keeps_our_flags_and_the_hosts_apart(host, hashes, tmp_path):
    url = publish(tmp_path / "amble")
    built = build(
        host,
        host / "build",
        HOST_FETCHES=url,
        CMAKE_C_FLAGS=HOST_FLAGS,
        CMAKE_UNITY_BUILD="ON",
        CMAKE_EXPORT_COMPILE_COMMANDS="ON",
    )
    for program in PROGRAMS:
        assert call(built / program).splitlines() == hashes

    for entry in json.loads((built / "compile_commands.json").read_text()):
        if "with_static.dir" in entry["command"]:
            own_flags = re.findall(r" (-[^Ioc]\S*)", entry["command"])
    assert own_flags == HOST_FLAGS.split()

    cache = (built / "CMakeCache.txt").read_text()
    assert not re.findall(r"^(?:AMBLE|CPACK)_\w+", cache, re.MULTILINE)
    assert "CMAKE_BUILD_TYPE:STRING=\n" in cache
    assert "Total Tests: 0" in call("ctest", "--show-only", cwd=built)

    call("cmake", "--install", built, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()
