"""Makes docs/scenario.schema.json from the table of keys.

Only the forms, which are the values with a structure of their own, are described here.
"""

import json
from typing import Any

from scripts.key_table import Key, keys_of

Schema = dict[str, Any]
WIDTH = 100  # columns


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def array(items: Schema, least: int = 0, most: int | None = None) -> Schema:
    limits = ({"minItems": least} if least else {}) | ({} if most is None else {"maxItems": most})
    return {"type": "array", "items": items} | limits


def described(meaning: str, schema: Schema) -> Schema:
    """Draft 7 ignores whatever stands beside a reference."""
    return {"description": meaning} | ({"allOf": [schema]} if "$ref" in schema else schema)


def closed(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def one_of(names: list[str]) -> Schema:
    return {"required": names} if len(names) == 1 else {"oneOf": [{"required": [n]} for n in names]}


def any_of(*names: str) -> Schema:
    return {"anyOf": [{"required": [name]} for name in names]}


def ranged(key: Key) -> Schema:
    kind = "integer" if key.type == "integer" else "number"
    return {"type": kind, "minimum": json.loads(key.least), "maximum": json.loads(key.most)}


def value_of(key: Key) -> Schema:
    if key.type in ("number", "integer"):
        return ranged(key)
    if key.type == "varying":
        return {"anyOf": [ranged(key), ref("distribution")]}
    if key.type == "boolean":
        return {"type": "boolean"}
    if key.type.startswith("one of "):
        return {"enum": key.type.removeprefix("one of ").split()}
    if key.type.startswith("list of "):
        return array(ref(key.type.removeprefix("list of ")), 1)
    if key.type.endswith(" by name"):
        return {"type": "object", "additionalProperties": ref(key.type.removesuffix(" by name"))}
    return ref(key.type)


def property_of(key: Key) -> Schema:
    default_in_words = f" Default: {key.default_in_words}." if key.default_in_words else ""
    schema = described(key.meaning + default_in_words, value_of(key))
    if key.default:
        default = json.loads(key.default)
        schema["default"] = bool(default) if key.type == "boolean" else default
    return schema


def mapping_of(mapping: str, table: list[Key]) -> Schema:
    keys = keys_of(mapping, table)
    schema = closed({key.name: property_of(key) for key in keys})
    if choices := [key.name for key in keys if key.role == "choice"]:
        schema |= one_of(choices)
    if required := [key.name for key in keys if key.role == "required"]:
        schema["required"] = schema.get("required", []) + required
    return schema


def method_form(table: list[Key]) -> Schema:
    methods = keys_of("method", table)
    choices: list[Schema] = [{"enum": [method.name for method in methods]}]
    for method in methods:
        schema = mapping_of(f"method {method.name}", table)
        schema["properties"] = {"name": {"const": method.name}} | schema["properties"]
        if method != methods[0]:
            schema["required"] = ["name"]
        choices.append(described(method.meaning, schema))
    return {"anyOf": choices}


def distribution_form() -> Schema:
    number = {"type": "number"}
    kinds = {
        "uniform": "[least, most]",
        "normal": "[mean, standard deviation]",
        "lognormal": "[mean, standard deviation] of the number itself.",
    }
    pairs = {kind: described(meaning, array(number, 2, 2)) for kind, meaning in kinds.items()}
    schema = closed(pairs | {"min": number, "max": number}) | one_of(list(kinds))
    return described("A number that differs from agent to agent.", schema)


def forms(table: list[Key]) -> Schema:
    ranges = {(key.mapping, key.name): ranged(key) for key in table}
    time, weight = ranges["scenario", "duration"], ranges["branch", "weight"]
    count = ranges["traits", "count"]
    return {
        "version": {"const": 1},
        "seed": {"type": "integer", "minimum": 0},
        "name": {"type": ["string", "number"]},
        "text": {"type": "string"},
        "share": {"type": "number", "minimum": 0, "maximum": 1},
        "coordinate": {"type": "number", "minimum": -(10**9), "maximum": 10**9},
        "point": described("[x, y]", array(ref("coordinate"), 2, 2)),
        "points": array(ref("point")),
        "line": described("Two points.", array(ref("point"), 2, 2)),
        "queue": array(ref("point"), 2),
        "polygon": array(ref("point"), 3),
        "circle": described("[x, y, radius]", array(ref("coordinate"), 3, 3)),
        "box": array(ref("coordinate"), 4, 4),
        "units": {"enum": ["m", "cm", "mm", "in", "ft"]},
        "obstacles": {"anyOf": [ref("shape"), {"type": "array", "maxItems": 0}]},
        "closed": {"anyOf": [{"type": "boolean"}, array(array(time, 1, 2))]},
        "height": ranges["floor", "elevation"],
        "cost": ranges["place", "cost"],
        "names": array(ref("name")),
        "during": array(time, 2, 2),
        "chain": array(ref("name"), 2),
        "counts": {"anyOf": [count, array(count)]},
        "stops": array(ref("stop"), 2),
        "crowds": array(ref("crowd")),
        "plan": array(ref("step")),
        "weights": array(weight),
        "mix": {"anyOf": [{"type": "string"}, {"type": "object", "additionalProperties": weight}]},
        "changes": described(
            "Paths, as `--set` has them, with their values; or a list of PATH=VALUE.",
            {"type": ["object", "array", "null"], "items": ref("text")},
        ),
        "distribution": distribution_form(),
        "method": method_form(table),
    }


BARE_SHAPES = [
    ref("point"),
    described("The name of a place.", {"type": "string"}),
    described("A union.", array(ref("shape"), 1)),
]

# What may be written in place of a mapping.
ALTERNATIVES = {
    "shape": BARE_SHAPES,
    "place": BARE_SHAPES,
    "target": [ref("known-target"), ref("room-target"), *BARE_SHAPES],
    "spot": [ref("point")],
    "waypoint": [ref("point")],
}

REPEATS = {"every": ["times"], "times": ["every"]}

# What the readers require of several keys together.
RULES: dict[str, Schema] = {
    "scenario": any_of("walkable", "floors", "level", "buildings"),
    "crowd": {
        "oneOf": [
            {"required": ["in"], **any_of("count", "arrivals")},
            {"required": ["at"]},
            {"required": ["ring", "count"]},
            {"required": ["arrivals"], "not": {"required": ["in"]}},
        ],
        "dependencies": REPEATS | {"rate": any_of("in", "arrivals")},
    },
    "openings": {"dependencies": REPEATS},
    "stair": {"dependencies": {"speed": ["escalator"], "walking": ["escalator"]}},
    "step": {"dependencies": {"for": ["use"], "times": ["repeat"]}},
}


def schema_of(table: list[Key]) -> Schema:
    definitions = forms(table)
    for name in dict.fromkeys(key.mapping for key in table if not key.mapping.startswith("method")):
        schema = mapping_of(name, table) | RULES.get(name, {})
        others = ALTERNATIVES.get(name)
        definitions[name] = {"anyOf": [schema, *others]} if others else schema

    root: Schema = definitions["scenario"]
    references = json.dumps(definitions)
    used = {name: rule for name, rule in definitions.items() if json.dumps(ref(name)) in references}
    head = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "amble scenario",
        "description": "Format 1. Units are metres and seconds.",
    }
    return head | root | {"definitions": used}


def laid_out(value: Any, indent: str = "", label: str = "") -> str:
    """JSON in which whatever fits on a line has just one."""
    line = indent + label + json.dumps(value)
    if len(line) < WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, dict):
        items = [laid_out(item, indent + "  ", f'"{name}": ') for name, item in value.items()]
    else:
        items = [laid_out(item, indent + "  ") for item in value]
    start, end = "{}" if isinstance(value, dict) else "[]"
    return "\n".join([indent + label + start, ",\n".join(items), indent + end])


def fresh_schema(table: list[Key]) -> str:
    return laid_out(schema_of(table)) + "\n"
