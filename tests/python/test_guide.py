"""The guide's examples work, one after another."""

import re
from pathlib import Path

import matplotlib

matplotlib.use("agg")
GUIDE = Path(__file__).parents[2] / "docs/guides/python.md"


def test_the_guides_examples_run():
    names = {}
    for example in re.findall(r"^```python\n(.*?)^```", GUIDE.read_text(), re.S | re.M):
        exec(example, names)
    assert names["result"].summary["arrived"] == 80
    assert len(names["table"]) == 10
    assert names["simulation"].time == 5
