"""The check of the one-way includes finds each way of breaking them."""

import pytest

from scripts.check_includes import TABLE, faults, size_faults


@pytest.mark.parametrize(
    ("file", "line", "fault"),
    [
        ("src/high/a.c", '#include "low/b.h"', None),
        ("src/low/a.c", '#include "high/b.h"', "src/low/a.c:1: low may not include high"),
        ("src/low/deep/a.h", "#  include <high/b.h>", "low may not include high"),
        ("include/amble/a.h", '#include "low/b.h"', "amble may not include low"),
        ("src/low/a.c", '#include "../high/b.h"', "from the top"),
        ("src/high/a.c", '#include "world/world.h"', "only src/world/"),
        ("src/new/a.c", "", "not in the table"),
    ],
)
def test_a_folder_may_include_only_those_above_it(tmp_path, file, line, fault):
    table = "| `include/amble/` | |\n| `src/low/` | |\n| `src/high/` | |\n"
    for name, text in [(TABLE, table), (file, line)]:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)

    assert [fault in found for found in faults(tmp_path)] == ([True] if fault else [])


@pytest.mark.parametrize(
    ("count", "line", "faulty"),
    [(25, "", False), (26, "", True), (15, "world/world.h", False), (16, "world/world.h", True)],
)
def test_folders_stay_small_and_few_files_see_the_world(tmp_path, count, line, faulty):
    (tmp_path / "src/world").mkdir(parents=True)
    for number in range(count):
        (tmp_path / f"src/world/{number}.c").write_text(line)

    assert len(list(size_faults(tmp_path))) == faulty
