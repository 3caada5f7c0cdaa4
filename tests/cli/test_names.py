"""Quotes, tags and merges mean what they do in YAML, so a name is never taken for a number."""

import pytest

QUOTED = '"1": {box: [19, 0, 20, 4]}, "2": {box: [19, 4, 20, 8]}, "3": {box: [19, 8, 20, 9]}'
PLAIN = QUOTED.replace('"', "")
WORDS = QUOTED.replace('"1"', "a").replace('"2"', "b").replace('"3"', "c")


def scene(places: str, target: str, crowd: str = "in: {box: [0, 0, 5, 8]}") -> str:
    return (
        f"amble: 1\nwalkable: {{box: [0, 0, 20, 9]}}\nplaces: {{{places}}}\n"
        f"crowds: [{{count: 5, {crowd}, plan: [{{leave: {target}}}]}}]\n"
    )


def same_run(amble, first: str, second: str) -> bool:
    return amble.results(first)["hash"] == amble.results(second)["hash"]


def test_people_leave_by_numbered_places(amble):
    tracks = amble.tracks(scene(QUOTED, '["1", "2"]'))
    assert [track[-1]["x"] > 18.5 for track in tracks] == [True] * 5


@pytest.mark.parametrize("places", [QUOTED, PLAIN])
@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ("['1', '2']", "[a, b]"),
        ('[1, "2"]', "[a, b]"),
        ("[!!str 1, !!str 2]", "[a, b]"),
        ('["1"]', "[a]"),
        ("1", "a"),
        ("[1, 2, 3]", "[a, b, c]"),
        ("[1, {box: [19, 8, 20, 9]}]", "[a, c]"),
        ('{union: ["1", "2"]}', "[a, b]"),
        ('{any: [1, ["2", "3"]]}', "{any: [a, [b, c]]}"),
        ("{known: {1: 1, 2: 1}}", "{known: {a: 1, b: 1}}"),
        ('{known: {"1": 1, "3": 0.5}}', "{known: {a: 1, c: 0.5}}"),
    ],
)
def test_numbered_places_are_targets_like_any_others(amble, places, numbers, words):
    assert same_run(amble, scene(places, numbers), scene(WORDS, words))


def test_a_crowd_starts_in_numbered_places(amble):
    numbered = scene(QUOTED, "{box: [0, 0, 1, 9]}", 'in: ["1", "2"]')
    assert same_run(amble, numbered, scene(WORDS, "{box: [0, 0, 1, 9]}", "in: [a, b]"))


@pytest.mark.parametrize("name", ['"null"', '"~"', '"true"', '"<<"', "inf", "!!str null"])
def test_a_place_may_be_named_like_something_else(amble, name):
    named = scene(WORDS.replace("a:", f"{name}:"), f"[{name}, b]")
    assert same_run(amble, named, scene(WORDS, "[a, b]"))


@pytest.mark.parametrize(
    ("places", "target"),
    [(QUOTED, "[1, 2]"), (PLAIN, '{point: ["1", "2"]}'), (QUOTED, "[!!int '1', !!float 2]")],
)
def test_numbers_are_still_a_point(amble, places, target):
    assert same_run(amble, scene(places, target), scene(WORDS, "[1, 2]"))


def test_a_pair_that_may_be_a_point_or_two_places_is_refused(amble):
    advice = 'write {point: [1, 2]} or ["1", "2"]'
    assert advice in amble.refusal(scene(PLAIN, "[1, 2]"))
    assert advice in amble.refusal(scene(QUOTED, "3"), "--set", "crowds.0.plan.0.leave=[1, 2]")


def test_a_misspelt_number_is_an_unknown_place(amble):
    assert "unknown place '4'" in amble.refusal(scene(QUOTED, '["1", "4"]'))


def test_a_snapshot_tells_places_from_a_point(amble):
    amble.results(scene(QUOTED, "[1, 2]"), "--stop-at", 0.1, "--save", "early", status=3)
    assert "scenario" in amble.refusal(scene(QUOTED, '["1", "2"]'), "--restore", "early")
    amble.results(scene(QUOTED, "[1, 2]").replace("count: 5", "count: '5'"), "--restore", "early")


def test_two_merges_are_refused_and_a_list_of_them_is_read(amble):
    said = amble.refusal(scene(WORDS, "a", "<<: {in: b}, <<: {in: c}"))
    assert said.startswith("s.yaml:4:34: the key '<<' is given twice")
    assert same_run(amble, scene(WORDS, "a", "<<: [{in: b}, {in: c}]"), scene(WORDS, "a", "in: b"))


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("!include a", "unknown tag '!include'"),
        ("!feet [3, 3]", "unknown tag '!feet'"),
        ("!!set {a, b}", "unknown tag '!!set'"),
        ("!!binary a", "unknown tag '!!binary'"),
        ("!!str [3, 3]", "the tag '!!str' does not fit"),
    ],
)
def test_a_tag_that_would_be_ignored_is_refused(amble, target, advice):
    assert advice in amble.refusal(scene(WORDS, target))


@pytest.mark.parametrize("target", ["!!python/tuple [3, 3]", "!!map {point: !!seq [3, 3]}"])
def test_tags_that_say_the_obvious_are_read(amble, target):
    assert same_run(amble, scene(WORDS, target), scene(WORDS, "[3, 3]"))


def test_quoted_coordinates_are_a_point_where_no_place_has_a_number(amble):
    assert same_run(amble, scene(WORDS, '["8", "1.5"]'), scene(WORDS, "[8, 1.5]"))


def test_an_override_tells_a_numbered_crowd_from_an_index(amble):
    crowds = {"crowds": [{"name": str(n), "count": n, "in": {"box": [0, 0, 9, 9]}} for n in (1, 2)]}
    assert "#1 for the index" in amble.refusal(crowds, "--set", "crowds.1.count=10")
    assert amble.results(crowds, "--set", "crowds.#1.count=10")["agents"] == 11
    assert amble.results(crowds, "--set", 'crowds."1".count=10')["agents"] == 12
    assert amble.results(crowds, "--set", "crowds.0.count=10")["agents"] == 12
