"""Writes the commands' part of the man page from their --help, and leaves the rest as it is.

Usage: man_page.py AMBLE
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs/amble.1"
OPENING = '.SH COMMANDS\n.\\" `make man` writes this section, from the tables in src/cli.\n'
CLOSING = ".SH EXIT STATUS\n"


def help_of(program: str, *command: str) -> list[str]:
    """Its paragraphs."""
    text = subprocess.check_output([program, *command, "--help"], encoding="utf-8")
    return text.strip().split("\n\n")


def roff(text: str) -> str:
    text = text.replace("\\", "\\e").replace("-", "\\-").replace("ü", "\\(:u")
    text = re.sub(r"`([^`]+)`", r"\\fB\1\\fP", text)
    return re.sub(r"^(?=[.'])", r"\\&", text, flags=re.MULTILINE)


def entries(paragraph: str) -> Iterator[tuple[str, str]]:
    """The terms under a heading, and what is said of each."""
    for entry in re.split(r"\n  (?! )", paragraph)[1:]:
        term, meaning = re.split(r"  +", entry, maxsplit=1)
        yield term, " ".join(meaning.split())


def section(program: str, command: str) -> Iterator[str]:
    usage, *paragraphs = help_of(program, command)
    yield ".SS " + roff(usage.removeprefix("Usage: "))
    for paragraph in paragraphs:
        heading, *lines = paragraph.splitlines()
        if heading.startswith("Exit status:"):  # the page has them all in one place
            continue
        if heading == "Examples:":
            yield from [".PP", heading, ".RS", ".EX", *(roff(line.strip()) for line in lines)]
            yield from [".EE", ".RE"]
        elif heading.endswith(":"):
            yield from [".PP", heading]
            for term, meaning in entries(paragraph):
                name, _, value = term.partition(" ")
                if name != "-h,":
                    tag = f'.BI {roff(name)} " {value}"' if value else f".B {roff(name)}"
                    yield from [".TP", tag, roff(meaning)]
        else:
            yield from [".PP", roff(paragraph)]


def fresh_page(program: str) -> str:
    listing = next(part for part in help_of(program) if part.startswith("Commands:"))
    lines = [line for command, _ in entries(listing) for line in section(program, command)]
    commands = re.sub(r"^(\.SS .*\n)\.PP\n", r"\1", "\n".join(lines), flags=re.MULTILINE)
    page = PAGE.read_text()
    before, after = page[: page.index(".SH COMMANDS")], page[page.index(CLOSING) :]
    return f"{before}{OPENING}{commands}\n{after}"


if __name__ == "__main__":
    PAGE.write_text(fresh_page(sys.argv[1]))
