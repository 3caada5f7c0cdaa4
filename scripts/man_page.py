"""Makes the commands' part of the man page, and leaves the rest as it is."""

import re
from collections.abc import Iterator
from pathlib import Path

from scripts.command_help import Command, Examples, Terms

PAGE = Path(__file__).resolve().parents[1] / "docs/amble.1"
OPENING = '.SH COMMANDS\n.\\" `make reference` writes this section, from the tables in src/cli.\n'
CLOSING = ".SH EXIT STATUS\n"


def roff(text: str) -> str:
    text = text.replace("\\", "\\e").replace("-", "\\-").replace("ü", "\\(:u")
    text = re.sub(r"`([^`]+)`", r"\\fB\1\\fP", text)
    return re.sub(r"^(?=[.'])", r"\\&", text, flags=re.MULTILINE)


def section(command: Command) -> Iterator[str]:
    yield ".SS " + roff(command.usage)
    for paragraph in command.paragraphs:
        if isinstance(paragraph, Examples):
            yield from [".PP", "Examples:", ".RS", ".EX", *map(roff, paragraph.lines), ".EE", ".RE"]
        elif isinstance(paragraph, Terms):
            yield from [".PP", f"{paragraph.heading}:"]
            for term, meaning in paragraph.meanings.items():
                name, _, value = term.partition(" ")
                tag = f'.BI {roff(name)} " {value}"' if value else f".B {roff(name)}"
                yield from [".TP", tag, roff(meaning)]
        elif not paragraph.text.startswith("Exit status:"):  # the page has them all in one place
            yield from [".PP", roff(paragraph.text)]


def fresh_page(commands: list[Command]) -> str:
    lines = [line for command in commands for line in section(command)]
    sections = re.sub(r"^(\.SS .*\n)\.PP\n", r"\1", "\n".join(lines), flags=re.MULTILINE)
    page = PAGE.read_text()
    before, after = page[: page.index(".SH COMMANDS")], page[page.index(CLOSING) :]
    return f"{before}{OPENING}{sections}\n{after}"
