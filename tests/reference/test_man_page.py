"""The man page has the commands and options that --help has, and no others."""

import re

from scripts import man_page

PAGE = man_page.PAGE.read_text().replace("\\-", "-")
SECTIONS = dict(re.findall(r"^\.SS amble (\w+)(.*?)(?=^\.S[SH] )", PAGE, re.MULTILINE | re.DOTALL))


def test_every_command_has_a_section(amble):
    listing = amble.call("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    assert set(SECTIONS) == {line.split()[0] for line in listing.splitlines()}


def test_each_section_has_its_commands_options_and_their_values(amble):
    for command, section in SECTIONS.items():
        help_text = amble.call(command, "--help").stdout
        offered = re.findall(r"^  (--[\w-]+)(?: (\S+))? ", help_text, re.MULTILINE)
        described = re.findall(r'^\.T[PQ]\n\.BI? (--[\w-]+)(?: " (.*)")?$', section, re.MULTILINE)
        assert described
        assert sorted(described) == sorted(offered), command
