"""The benchmarks' results, as Markdown tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One figure beside its target."""

    work: str
    measured: str
    target: str
    met: bool


def print_cells(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_headings(words: Sequence[str], figures: Sequence[str] = ()) -> None:
    """Columns of words come first, and then columns of figures, which align to the right."""
    print_cells([*words, *figures])
    print_cells(["---"] * len(words) + ["---:"] * len(figures))


def print_verdicts(rows: Iterable[Row]) -> None:
    print_headings(["Work", "Measured", "Target", "Met"])
    for row in rows:
        print_cells([row.work, row.measured, row.target, "yes" if row.met else "**no**"])
