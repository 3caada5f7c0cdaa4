"""What the installed libraries and headers offer a host, and what they ask of it."""

import re

import pytest

from tests.install.tools import BUILD, PUBLIC_SYMBOLS, call, defined_symbols

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wundef", "-Werror"]


def test_the_shared_library_exports_the_listed_symbols_and_no_others(libraries):
    exported = defined_symbols(libraries / "libamble.so", "--dynamic")
    assert not PUBLIC_SYMBOLS - exported, "a public symbol may never go"
    assert not exported - PUBLIC_SYMBOLS, "run `make symbols` if these are meant to be public"
    assert all(name.startswith("amble_") for name in exported)


def test_the_shared_library_has_a_soname_and_needs_only_libc(libraries):
    headers = call("objdump", "--private-headers", libraries / "libamble.so")
    (soname,) = re.findall(r"SONAME +(\S+)", headers)
    assert re.fullmatch(r"libamble\.so\.\d+", soname)
    assert (libraries / soname).exists()

    needed = set(re.findall(r"NEEDED +(\S+)", headers))
    optimised = "CMAKE_BUILD_TYPE:STRING=Debug" not in (BUILD / "CMakeCache.txt").read_text()
    assert needed <= ({"libc.so.6"} if optimised else {"libc.so.6", "libm.so.6"})


def test_every_name_in_the_static_library_starts_with_amble(libraries):
    names = defined_symbols(libraries / "libamble.a")
    assert {name for name in names if not name.startswith("amble_private_")} == PUBLIC_SYMBOLS


@pytest.mark.parametrize(
    "compiler",
    ["gcc -x c -std=c11", "gcc -x c -std=c17", "g++ -x c++ -std=c++11", "g++ -x c++ -std=c++20"],
)
def test_each_header_stands_alone_without_warnings(prefix, tmp_path, compiler):
    sources = []
    for header in (prefix / "include/amble").iterdir():
        sources.append(tmp_path / header.stem)
        sources[-1].write_text(2 * f"#include <amble/{header.name}>\n")
    call(*compiler.split(), *STRICT, "-fsyntax-only", "-I", prefix / "include", *sources)


def test_cpp_can_link_every_function_through_the_one_header(prefix, libraries, tmp_path):
    uses = "".join(f"auto volatile use_{name} = &{name};\n" for name in PUBLIC_SYMBOLS)
    source = f"#include <amble/amble.h>\n{uses}int main() {{}}\n"
    flags = ["-I", prefix / "include", "-L", libraries, "-lamble"]
    call("g++", "-x", "c++", "-", *flags, cwd=tmp_path, stdin=source)


def test_every_function_in_the_headers_is_in_the_list(prefix):
    code = call("gcc", "-E", "-I", prefix / "include", prefix / "include/amble/amble.h")
    assert set(re.findall(r"\bextern [^;]*?\b(amble_\w+)\(", code)) == PUBLIC_SYMBOLS
