"""Checks that includes point one way: a folder may include only those above it.
Also that no folder grows too large, and that few files see a whole world.

The order is that of the table in docs/explanation/architecture.md, so that the two cannot part.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

TABLE = "docs/explanation/architecture.md"
ROW = re.compile(r"^\| `(?:include|src)/(\w+)/` \|", re.MULTILINE)
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')
MOST_SOURCES = 25  # in one folder
WHOLE_WORLD = ("world/world.h", "world/snapshot.h")
MOST_SEEING_WORLD = 15


def size_faults(root: Path) -> Iterator[str]:
    sources = list(root.glob("src/**/*.c"))
    for folder, count in Counter(file.parent.relative_to(root) for file in sources).items():
        if count > MOST_SOURCES:
            yield f"{folder}: it has {count} source files; sort them into folders by job"
    seeing = [file for file in sources if any(name in file.read_text() for name in WHOLE_WORLD)]
    if len(seeing) > MOST_SEEING_WORLD:
        yield f"{len(seeing)} files see the whole world; give some a module's own state"


def faults(root: Path) -> Iterator[str]:
    order = ROW.findall((root / TABLE).read_text())
    files = [*root.glob("include/*/**/*.h"), *root.glob("src/*/**/*.[ch]")]
    for file in sorted(path.relative_to(root) for path in files):
        folder = file.parts[1]
        if folder not in order:
            yield f"{file}: its folder is not in the table of {TABLE}"
            continue

        below = order[order.index(folder) + 1 :]
        for number, line in enumerate((root / file).read_text().splitlines(), 1):
            if not (match := INCLUDE.match(line)):
                continue
            parts = Path(match[1]).parts
            if ".." in parts:
                yield f"{file}:{number}: name {match[1]} from the top of src/ or include/"
            elif match[1] in WHOLE_WORLD and folder != "world":
                yield f"{file}:{number}: only src/world/ may see the whole world"
            elif parts[0] in below:
                yield f"{file}:{number}: {folder} may not include {parts[0]}, which is below it"


def main() -> int:
    found = [*faults(Path()), *size_faults(Path())]
    print("\n".join(found) or "Includes point one way")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
