"""The Python of the README, the page for JuPedSim's users and the notebook does as they say."""

import json
import re
import subprocess
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from amble._command import PROGRAM

ROOT = Path(__file__).resolve().parents[2]


def blocks(page: str, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def names_after(*scripts: str) -> dict:
    names = {}
    for script in scripts:
        exec(script, names)
    return names


def programs_hash() -> str:
    return json.loads(subprocess.check_output([PROGRAM, "run", "room.yaml", "--json"]))["hash"]


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    yield
    plt.close("all")


def test_the_readme_gives_the_programs_hash():
    Path("room.yaml").write_text(blocks("README.md", "yaml")[0])
    names = names_after(*blocks("README.md", "python"))
    assert names["result"].hash == programs_hash()
    assert names["simulation"].positions.shape[1] == 2


def test_the_script_for_jupedsims_users_is_the_file_beside_it():
    page = "docs/guides/from-jupedsim.md"
    Path("room.yaml").write_text(blocks(page, "yaml")[0])
    names = names_after(*(text for text in blocks(page, "python") if "jps" not in text))
    assert names["result"].hash == names["simulation"].hash == programs_hash()
    assert names["tracks"].data.id.nunique() == 40


def test_the_notebook_finds_that_speed_falls_with_density_and_flow_rises_with_width():
    notebook = json.loads((ROOT / "examples/python/bottleneck.ipynb").read_text())
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert not any(cell["outputs"] for cell in cells)

    # tests/viewer has the viewer, which a build may leave out.
    scripts = ["".join(cell["source"]) for cell in cells]
    names = names_after(*(script for script in scripts if script != "result.view()"))
    assert names["flow"] == pytest.approx(names["result"].measures.flow["door"], rel=0.03)
    assert names["diagram"].density.corr(names["diagram"].speed) < -0.8
    assert 1.5 < names["slope"] < 2.5
