"""Reads the table of scenario keys in src/scenario/keys.c, as list_keys.c prints it."""

import subprocess
from pathlib import Path
from typing import NamedTuple


class Key(NamedTuple):
    """A line of list_keys. Without a name, it brings in the keys of the mapping `type`."""

    mapping: str
    name: str
    meaning: str
    type: str
    role: str
    least: str
    most: str
    default: str
    default_in_words: str


def read_keys(lister: Path) -> list[Key]:
    lines = subprocess.check_output([lister], encoding="utf-8").splitlines()
    return [Key(*line.split("\t")) for line in lines]


def keys_of(mapping: str, table: list[Key]) -> list[Key]:
    own = [key for key in table if key.mapping == mapping]
    return [found for key in own for found in ([key] if key.name else keys_of(key.type, table))]
