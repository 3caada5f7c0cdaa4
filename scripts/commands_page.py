"""Makes docs/reference/commands.md, the reference of commands and options."""

import re
from collections.abc import Iterator

from scripts import markdown
from scripts.command_help import Command, Examples, Terms

INTRODUCTION = (
    "This page lists every command and option. `amble COMMAND --help` (or `-h`) prints the same"
    " text, and `amble --version` prints the version. [Running](running.md) has the rules that all"
    " commands share."
)

GUIDES = {
    "run": "[Running](running.md)",
    "view": "[The viewer](../guides/viewer.md)",
    "batch": "[Batches](../guides/batch.md)",
    "check": "[Buildings](../guides/buildings.md)",
    "compare": "[Methods](../explanation/methods.md)",
    "generate": "[Buildings](../guides/buildings.md)",
    "import": "[Importing a floor plan](../guides/importing.md)",
    "stats": "[Statistics](../guides/stats.md)",
}


def terms_table(terms: Terms) -> str:
    """Defaults get a column, if any term has one."""
    rows = []
    for term, meaning in terms.meanings.items():
        default = re.search(r" \(default: ([^)]*)\)", meaning)
        text = meaning.replace(default[0], "") if default else meaning
        text = re.sub(r"(?<!\S)--[\w-]+", r"`\g<0>`", text)
        rows.append([f"`{term}`", markdown.sentence(text), default[1] if default else ""])
    columns = 3 if any(row[2] for row in rows) else 2
    headings = [terms.heading.removesuffix("s"), "Meaning", "Default"]
    return markdown.table(headings[:columns], (row[:columns] for row in rows))


def section(command: Command) -> Iterator[str]:
    yield f"## amble {command.name}"
    yield markdown.fenced("text", [command.usage])
    for paragraph in command.paragraphs:
        if isinstance(paragraph, Examples):
            yield markdown.fenced("sh", paragraph.lines)
        elif isinstance(paragraph, Terms):
            yield terms_table(paragraph)
        else:
            yield " ".join(paragraph.text.split())


def fresh_page(commands: list[Command]) -> str:
    rows = [
        [markdown.link_to(f"amble {name}", f"`{name}`"), markdown.sentence(summary), GUIDES[name]]
        for name, summary, _, _ in commands
    ]
    blocks = ["# Commands", INTRODUCTION, markdown.table(["Command", "Purpose", "See also"], rows)]
    blocks += [block for command in commands for block in section(command)]
    return markdown.page("the tables in src/cli, and scripts/commands_page.py", blocks)
