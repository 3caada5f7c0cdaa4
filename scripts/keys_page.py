"""Makes docs/reference/keys.md, the reference of scenario keys and methods' settings."""

from collections.abc import Iterator
from typing import NamedTuple

from scripts import markdown
from scripts.key_table import Key, keys_of


class Section(NamedTuple):
    heading: str
    introduction: str
    includes: str = ""  # a mapping whose keys are left to its own section


INTRODUCTION = (
    "This page lists every key of a scenario file. [Scenario files](scenarios.md) shows how they"
    " fit together. Units are metres and seconds. A key with no default is optional, unless it is"
    " marked as required or its section says otherwise. A number that *may vary* can be"
    " [a distribution](scenarios.md#numbers-that-vary), such as `{uniform: [1, 2]}`."
    " *By name* is a mapping from names of your choice to such values, as in"
    " `places: {lobby: ..., exit: ...}`."
)

BUILDINGS = "[Buildings](../guides/buildings.md)"
LEVELS = "[Levels](../guides/levels.md)"
PLANS = "[Plans](../guides/plans.md)"
PROFILES = "[Profiles](profiles.md)"
STATIONS = "[Stations](../guides/stations.md)"

# By mapping, in the page's order. One that is missing here must be part of one that is here.
SECTIONS = {
    "scenario": Section(
        "Top level", "A scenario needs `walkable`, `floors`, `level` or `buildings`."
    ),
    "shape": Section(
        "Shape",
        "A shape is a mapping with one of the keys from `point` to `union`. It can also be"
        " [written as](scenarios.md#shapes) a point, the name of a place or a list of shapes.",
    ),
    "place": Section(
        "Place", "An entry of `places` is a [shape](#shape), with two more keys.", "shape"
    ),
    "crowd": Section(
        "Crowd",
        "An item of `crowds`. It needs `count` and `in`, `count` and `ring`, `at`, or `arrivals`."
        " `start`, `every` and `times` are a timetable by which it enters."
        " See [Crowds](scenarios.md#crowds).",
    ),
    "gait": Section("Gait", f"A crowd's `gait`. See {PROFILES}."),
    "step": Section(
        "Step",
        "An item of a `plan`. It has one of the keys from `go` to `repeat`."
        " See [Plans](scenarios.md#plans).",
    ),
    "branch": Section("Branch", "An item of a `choose` step."),
    "target": Section(
        "Target",
        "Where a `go`, `via` or `leave` step leads: a [shape](#shape), a [room](#room-target),"
        " [known places](#known-target), or one of `any`, `mirror` and `shift`.",
        "shape",
    ),
    "room-target": Section("Room target", f"A target that is one of the `rooms`. See {BUILDINGS}."),
    "known-target": Section(
        "Known target",
        "A target that is the quickest of the places that an agent knows."
        " See [What evacuation studies vary](measures.md#what-evacuation-studies-vary).",
    ),
    "profile": Section(
        "Profile",
        f"An entry of `profiles`. A new one starts from `neutral`, whose values are in {PROFILES}.",
    ),
    "floor": Section("Floor", f"An entry of `floors`. See {BUILDINGS}."),
    "stair": Section(
        "Stair", f"An entry of `stairs`. See {BUILDINGS}, and {STATIONS} for escalators."
    ),
    "stair-end": Section("Stair end", "A stair's `bottom` or `top`."),
    "door": Section("Door", f"An entry of `doors`. See {BUILDINGS}, and {STATIONS} for gates."),
    "openings": Section("Opening times", "A door's `open`. The door is shut at all other times."),
    "lift": Section("Lift", f"An entry of `lifts`. See {STATIONS}."),
    "stop": Section("Lift stop", "An item of a lift's `stops`."),
    "level": Section("Level", f"The scenario's `level`. See {LEVELS}."),
    "link": Section("Link", f"An entry of `links`. See {LEVELS}."),
    "spots": Section("Spot group", f"An entry of `spots`. See {PLANS}."),
    "spot": Section(
        "Spot",
        "An item of a [group's](#spot-group) `at`: a point, or a mapping. A mapping may override"
        " the group's keys from `seat` to `z`.",
        "spot-traits",
    ),
    "walkways": Section("Walkways", f"The scenario's `walkways`. See {PLANS}."),
    "waypoint": Section("Waypoint", "An entry of `waypoints`: a point, or a mapping."),
    "part": Section("Part", f"An entry of `parts`. See {BUILDINGS}."),
    "ground": Section("Part floor", "An entry of a part's `floors`."),
    "residents": Section(
        "Residents",
        "An item of a part's `residents`. It also takes the keys of a [crowd](#crowd), from"
        " `count` to `plan`.",
        "traits",
    ),
    "building": Section("Building", "An item of `buildings`, which places one copy of a part."),
    "measure": Section(
        "Measure",
        "An entry of `measures`, with a `line` or an `area`. See [Measures](measures.md).",
    ),
    "batch": Section("Batch", "The scenario's `batch`. See [Batches](../guides/batch.md)."),
}

METHODS_HEADING = "Method settings"
METHODS_INTRODUCTION = (
    "Write settings beside the method's name, as in `method: {name: orca, horizon: 3}`."
    " [Methods](../explanation/methods.md) explains and compares the methods."
)

# What the page calls each type that is neither a number nor a mapping with a section.
TYPES = {
    "boolean": "`true` or `false`",
    "box": "`[x0, y0, x1, y1]`",
    "chain": "lists of names",
    "changes": "[overrides](running.md#overrides)",
    "circle": "`[x, y, radius]`",
    "closed": "`true`, `false` or periods in order",
    "counts": "whole number, or a list of them",
    "during": "`[from, until]`",
    "height": "number",
    "line": "`[[x, y], [x, y]]`",
    "method": markdown.link_to(METHODS_HEADING, "method"),
    "mix": "[mix](profiles.md#mixes)",
    "name": "name",
    "point": "`[x, y]`",
    "seed": "whole number, 0 to 2⁶⁴ − 1",  # noqa: RUF001
    "share": "number, 0 to 1",
    "text": "text",
    "units": "`m`, `cm`, `mm`, `in` or `ft`",
    "version": "`1`",
    "weights": "list: number",
}
SYNONYMS = {
    "crowds": "list of crowd",
    "names": "list of name",
    "obstacles": "shape",
    "plan": "list of step",
    "points": "list of point",
    "polygon": "list of point",
    "queue": "list of point",
    "stops": "list of stop",
}


def number(text: str) -> str:
    value = float(text)
    if value.is_integer():
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.0f}"
    return f"{float(f'{value:.3g}'):f}".rstrip("0")


def type_of(key: Key, table: list[Key]) -> str:
    kind = SYNONYMS.get(key.type, key.type)
    span = f"{number(key.least)} to {number(key.most)}"
    numbers = {"number": span, "integer": f"whole number, {span}", "varying": f"{span}; may vary"}
    if kind in numbers:
        return numbers[kind]
    if kind == "cost":
        return type_of(next(k for k in table if (k.mapping, k.name) == ("place", "cost")), table)
    if kind.startswith("one of "):
        *others, last = (f"`{word}`" for word in kind.removeprefix("one of ").split())
        return f"{', '.join(others)} or {last}"
    if kind.startswith("list of "):
        return f"list: {type_of(key._replace(type=kind.removeprefix('list of ')), table)}"
    if kind.endswith(" by name"):
        return f"by name: {type_of(key._replace(type=kind.removesuffix(' by name')), table)}"
    if kind in SECTIONS:
        return markdown.link_to(SECTIONS[kind].heading, SECTIONS[kind].heading.lower())
    return TYPES[kind]


def default_of(key: Key, table: list[Key]) -> str:
    choices = [other for other in keys_of(key.mapping, table) if other.role == "choice"]
    if key.role == "required" or choices == [key]:
        return "required"
    if key.default and key.type == "boolean":
        return "`true`" if float(key.default) else "`false`"
    return number(key.default) if key.default else key.default_in_words


def keys_table(keys: list[Key], table: list[Key]) -> str:
    rows = (
        [
            f"`{key.name}`",
            markdown.sentence(key.meaning),
            type_of(key, table),
            default_of(key, table),
        ]
        for key in keys
    )
    return markdown.table(["Key", "Meaning", "Value", "Default"], rows)


def blocks(table: list[Key]) -> Iterator[str]:
    headings = [*(section.heading for section in SECTIONS.values()), METHODS_HEADING]
    yield from ["# Scenario keys", INTRODUCTION, " · ".join(map(markdown.link_to, headings))]
    for mapping, section in SECTIONS.items():
        keys = [key for key in keys_of(mapping, table) if key.mapping != section.includes]
        yield from [f"## {section.heading}", section.introduction, keys_table(keys, table)]
    yield from [f"## {METHODS_HEADING}", METHODS_INTRODUCTION]
    for method in keys_of("method", table):
        yield from [f"### `{method.name}`", markdown.sentence(method.meaning)]
        settings = keys_of(f"method {method.name}", table)
        yield keys_table(settings, table) if settings else "It has no settings."


def fresh_page(table: list[Key]) -> str:
    source = "src/scenario/keys.c, the methods' tables and scripts/keys_page.py"
    return markdown.page(source, blocks(table))
