"""The docs name what the headers declare, and the headers keep the layout that programs rely on."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEADERS = {path.name: path.read_text() for path in (ROOT / "include/amble").glob("*.h")}
GUIDES = ["reference/api.md", "guides/embedding.md", "guides/from-detour.md", "guides/from-rvo2.md"]
LAYOUT = (ROOT / "tests/compatibility/layout.txt").read_text()


def functions_in(header):
    return set(re.findall(r"^AMBLE_API [^(]*\b(amble_\w+)\(", HEADERS[header], re.MULTILINE))


def test_the_reference_lists_every_function_under_its_header():
    listed = set()
    reference = (ROOT / "docs/reference/api.md").read_text()
    for table in reference.split("## Functions\n\n")[1].split("\n\n"):
        headers = set(re.findall(r"\[(\w+\.h)\]", table))
        named = set(re.findall(r"`(amble_\w+)`", table))
        assert named == set().union(*map(functions_in, headers))
        listed |= headers
    assert listed == {header for header in HEADERS if functions_in(header)}


@pytest.mark.parametrize("guide", GUIDES)
def test_a_guide_names_nothing_that_the_headers_lack(guide):
    name = re.compile(r"\b(?:amble|AMBLE)_\w+")
    declared = set(name.findall(re.sub(r"//.*", "", "".join(HEADERS.values()))))
    assert set(name.findall((ROOT / "docs" / guide).read_text())) <= declared


MICROSOFT = ["clang", "--target=x86_64-pc-windows-msvc", "-ffreestanding", "-fms-compatibility"]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


@pytest.mark.parametrize(
    "compiler",
    [
        ["cc", "-x", "c"],
        [*MICROSOFT, *STRICT, "-x", "c", "-std=c11"],
        [*MICROSOFT, *STRICT, "-x", "c++", "-std=c++14", "-D_Static_assert=static_assert"],
    ],
    ids=["here", "C for Microsoft's ABI", "C++ for Microsoft's ABI"],
)
def test_structs_and_enums_are_laid_out_as_they_were_released(compiler):
    """Lines are `struct NAME SIZE: FIELD OFFSET...` and `enum NAME: VALUE NUMBER...`."""
    claims = []
    for kind, name, size, members in re.findall(r"^(struct|enum) (\w+) ?(\d*):(.*)", LAYOUT, re.M):
        claims += [f"sizeof({name}) == {size}"] if size else []
        for member, number in re.findall(r"(\w+) (\d+)", members):
            subject = member if kind == "enum" else f"offsetof({name}, {member})"
            claims.append(f"{subject} == {number}")

    source = "#include <amble/amble.h>\n#include <amble/scenario.h>\n" + "".join(
        f'_Static_assert({c}, "{c}");\n' for c in claims
    )
    command = [*compiler, "-fsyntax-only", "-I", ROOT / "include", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_every_struct_and_enum_has_its_layout_on_record():
    declared = re.findall(
        r"^(?:typedef )?((?:struct|enum) \w+) \{", "".join(HEADERS.values()), re.M
    )
    assert set(declared) == set(re.findall(r"^((?:struct|enum) \w+)", LAYOUT, re.M))
