"""Checks that includes point one way: a folder may include only those above it.

The order is that of the table in docs/architecture.md, so that the two cannot part.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

TABLE = "docs/architecture.md"
ROW = re.compile(r"^\| `(?:include|src)/(\w+)/` \|", re.MULTILINE)
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')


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
            elif parts[0] in below:
                yield f"{file}:{number}: {folder} may not include {parts[0]}, which is below it"


def main() -> int:
    found = list(faults(Path()))
    print("\n".join(found) or "Includes point one way")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
