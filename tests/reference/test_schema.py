"""The JSON Schema and the loader agree on keys, choices, ranges and what is required.

The stored scenario, level.yaml and station.yaml have every kind of mapping. Each kind in the schema
is tried on one that is of that kind, by changing it and asking the loader what it would have taken.
"""

import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import jsonschema
import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "docs/scenario.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
NONSENSE = "z" * 30
METHODS = SCHEMA["definitions"]["method"]["anyOf"]


def alternatives(schema: dict) -> list[dict]:
    if "$ref" in schema:
        return alternatives(SCHEMA["definitions"][schema["$ref"].split("/")[-1]])
    inner = [] if "type" in schema else schema.get("anyOf", schema.get("allOf", []))
    return [found for choice in inner for found in alternatives(choice)] or [schema]


def mappings(value, schema: dict):
    """Each mapping with fixed keys within a value, and its schema."""
    choices = alternatives(schema)
    if len(choices) > 1:
        choices = [choice for choice in choices if VALIDATOR.evolve(schema=choice).is_valid(value)]
    kind = choices[0]
    if isinstance(value, list):
        for item in value:
            yield from mappings(item, kind["items"])
    elif isinstance(value, dict):
        if "properties" in kind:
            yield value, kind
        for key, item in value.items():
            yield from mappings(
                item, kind.get("properties", {}).get(key, kind["additionalProperties"])
            )


def kinds_in(schema) -> list[dict]:
    if isinstance(schema, list):
        return [kind for item in schema for kind in kinds_in(item)]
    if not isinstance(schema, dict):
        return []
    return [schema] * (schema.get("additionalProperties") is False) + kinds_in([*schema.values()])


def samples() -> list[tuple[dict, dict, dict]]:
    """A scenario, a mapping within it and that mapping's schema."""
    paths = [f"tests/reference/{name}.yaml" for name in ("level", "station")]
    paths.append("tests/compatibility/scenario.yaml")
    scenes = [yaml.safe_load((ROOT / path).read_text()) for path in paths]
    for method in METHODS[1:]:
        settings = {
            key: rule.get("const", rule.get("default"))
            for key, rule in method["properties"].items()
        }
        scenes.append({"amble": 1, "walkable": {"box": [0, 0, 9, 9]}, "method": settings})
    return [(scene, *found) for scene in scenes for found in mappings(scene, SCHEMA)]


SAMPLES = samples()
KINDS = list({id(kind): (scene, value, kind) for scene, value, kind in SAMPLES}.values())
KEYS = list(
    {
        (id(kind), key): (scene, value, kind, key)
        for scene, value, kind in SAMPLES
        for key in value
    }.values()
)


@contextmanager
def changed(mapping: dict, key: str, value):
    """With None, the key is left out."""
    before = dict(mapping)
    mapping[key] = value
    if value is None:
        del mapping[key]
    yield
    mapping.clear()
    mapping.update(before)


@pytest.fixture
def complaint(amble):
    shutil.copy(ROOT / "tests/compatibility/bench.wkt", amble.folder)
    shutil.copy(ROOT / "examples/fort.obj", amble.folder)
    return lambda scene: amble.call("check", amble.save(json.dumps(scene))).stderr


def listed(message: str) -> set[str]:
    return set(re.split(", | or ", message.split("choose from ")[1].strip()))


def test_the_schema_is_sound_and_every_kind_of_mapping_in_it_is_tried(complaint):
    VALIDATOR.check_schema(SCHEMA)
    assert {id(kind) for kind in kinds_in(SCHEMA)} == {id(kind) for _, _, kind in KINDS}
    for scene in {id(scene): scene for scene, _, _ in SAMPLES}.values():
        VALIDATOR.validate(scene)
        assert complaint(scene) == ""


def test_every_example_fits_the_schema():
    paths = [*ROOT.glob("examples/**/*.yaml"), *ROOT.glob("tests/scenes/building/*.yaml")]
    assert len(paths) > 20
    for path in paths:
        if path.name != "expect.yaml":
            VALIDATOR.validate(yaml.safe_load(path.read_text()))


def test_both_know_the_same_keys(complaint):
    for scene, mapping, kind in KINDS:
        with changed(mapping, NONSENSE, 1):
            known = listed(complaint(scene))
        assert known == set(kind["properties"])


def test_both_have_the_same_ranges_and_choices(complaint):
    tried = 0
    for scene, mapping, kind, key in KEYS:
        rule = alternatives(kind["properties"][key])[0]
        if "maximum" in rule:
            with changed(mapping, key, 1e30):
                ends = re.search(r"must be from (\S+) to (\S+),", complaint(scene))
            assert (float(ends[1]), float(ends[2])) == (rule["minimum"], rule["maximum"]), key
        elif "enum" in rule:
            with changed(mapping, key, NONSENSE):
                assert listed(complaint(scene)) - {"degrees"} == set(rule["enum"]), key
        tried += "maximum" in rule or "enum" in rule
    assert tried > 80


def test_both_require_the_same_keys(complaint):
    """The loader also minds what is left dangling, such as a place that is no longer there."""
    lacking = re.compile(
        "needs a value for|is missing|say how many|give two points|needs both ends"
    )
    for scene, mapping, kind, key in KEYS:
        if any(kind is method for method in METHODS):
            continue
        with changed(mapping, key, None):
            message = complaint(scene)
            if lacking.search(message):
                assert not VALIDATOR.evolve(schema=kind).is_valid(mapping), message
            elif not message:
                assert VALIDATOR.evolve(schema=kind).is_valid(mapping), key
