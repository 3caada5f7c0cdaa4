"""The pieces of Markdown that the generated pages share."""

import re
from collections.abc import Iterable, Sequence


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "\\|") for c in row) + " |" for row in lines)


def fenced(language: str, lines: Iterable[str]) -> str:
    return "\n".join([f"```{language}", *lines, "```"])


def sentence(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:].removesuffix(".") + "."


def link_to(heading: str, text: str = "") -> str:
    """A link to a heading of the same page."""
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{text or heading}](#{anchor})"


def page(source: str, blocks: Iterable[str]) -> str:
    notice = f"<!-- `make reference` writes this page from {source}. Edit those instead. -->"
    return "\n\n".join([notice, *blocks]) + "\n"
