"""Writes the schema, the man page and the pages of keys and commands, from the tables in the code.

Usage: python -m scripts.make_reference AMBLE

AMBLE is the program in a build tree that has the tests, as `make reference` builds it.
"""

import sys
from pathlib import Path

from scripts import commands_page, keys_page, make_schema, man_page
from scripts.command_help import read_commands
from scripts.key_table import Key, read_keys

DOCS = Path(__file__).resolve().parents[1] / "docs"


def keys_beside(program: Path) -> list[Key]:
    return read_keys(program.parents[1] / "tests/list_keys")


def fresh_files(program: Path) -> dict[Path, str]:
    keys, commands = keys_beside(program), read_commands(program)
    return {
        DOCS / "scenario.schema.json": make_schema.fresh_schema(keys),
        DOCS / "reference/keys.md": keys_page.fresh_page(keys),
        DOCS / "reference/commands.md": commands_page.fresh_page(commands),
        man_page.PAGE: man_page.fresh_page(commands),
    }


if __name__ == "__main__":
    for path, text in fresh_files(Path(sys.argv[1])).items():
        path.write_text(text, encoding="utf-8")
