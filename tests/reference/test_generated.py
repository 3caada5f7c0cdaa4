"""The files that `make reference` writes are up to date, and leave nothing out."""

import re
from pathlib import Path

from scripts import make_reference

REFERENCE = make_reference.DOCS / "reference"


def test_no_generated_file_is_stale(amble):
    for path, text in make_reference.fresh_files(Path(amble.path)).items():
        assert path.read_text(encoding="utf-8") == text, f"{path.name}: run `make reference`"


def test_every_key_and_setting_has_a_row(amble):
    page = (REFERENCE / "keys.md").read_text(encoding="utf-8").lower()
    for key in make_reference.keys_beside(Path(amble.path)):
        if key.name and key.mapping != "method":
            assert f"| `{key.name}` | {key.meaning}".lower() in page, key


def test_every_option_has_a_row_under_its_command(amble):
    page = (REFERENCE / "commands.md").read_text(encoding="utf-8")
    sections = page.split("\n## amble ")[1:]
    assert sections
    for section in sections:
        offered = re.findall(r"^  (--[\w-]+)", amble.call(section.split()[0], "-h").stdout, re.M)
        assert re.findall(r"^\| `(--[\w-]+)", section, re.M) == offered
