"""Reads the program's commands and options from its --help, which the tables in src/cli drive."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple


class Prose(NamedTuple):
    text: str


class Terms(NamedTuple):
    """A list under a heading, such as the options, with what each term means."""

    heading: str
    meanings: dict[str, str]


class Examples(NamedTuple):
    lines: list[str]


Paragraph = Prose | Terms | Examples


class Command(NamedTuple):
    name: str
    summary: str
    usage: str
    paragraphs: list[Paragraph]


def parsed(paragraph: str) -> Paragraph:
    heading, *lines = paragraph.splitlines()
    if heading == "Examples:":
        return Examples([line.strip() for line in lines])
    if not heading.endswith(":"):
        return Prose(paragraph)
    entries = [re.split(r"  +", entry, maxsplit=1) for entry in re.split(r"\n  (?! )", paragraph)]
    meanings = {term: " ".join(meaning.split()) for term, meaning in entries[1:]}
    meanings.pop("-h, --help", None)  # every command has it, so the pages say it once
    return Terms(heading.removesuffix(":"), meanings)


def help_of(program: Path, *command: str) -> list[str]:
    """Its paragraphs."""
    text = subprocess.check_output([program, *command, "--help"], encoding="utf-8")
    return text.strip().split("\n\n")


def read_commands(program: Path) -> list[Command]:
    listing = parsed(next(part for part in help_of(program) if part.startswith("Commands:")))
    assert isinstance(listing, Terms)
    commands = []
    for name, summary in listing.meanings.items():
        usage, *rest = help_of(program, name)
        commands.append(Command(name, summary, usage.removeprefix("Usage: "), [*map(parsed, rest)]))
    return commands
