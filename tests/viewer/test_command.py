"""`amble view`, without a browser."""

import os
import re
import subprocess
from pathlib import Path

from tests.cli.conftest import ROOT


def test_the_labs_page_is_under_one_and_a_half_megabytes(amble, examples):
    assert amble.call("view", examples / "lab.yaml", "--out", "lab.html").returncode == 0
    assert (amble.folder / "lab.html").stat().st_size < 1_500_000


def test_without_out_the_page_goes_to_the_desktops_opener(amble, examples, tmp_path):
    environment = os.environ | {"PATH": str(tmp_path), "TMPDIR": str(tmp_path)}
    done = amble.call("view", examples / "circle.yaml", env=environment)
    assert done.returncode == 1
    assert f"open {done.stdout.strip()} in a browser" in done.stderr

    opener = tmp_path / "xdg-open"
    opener.write_text('#!/bin/sh\necho "$1" >opened\n')
    opener.chmod(0o755)
    done = amble.call("view", examples / "circle.yaml", env=environment)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "opened").read_text() == done.stdout
    assert Path(done.stdout.strip()).read_text().endswith("</html>\n")


def test_bad_input_is_refused_and_an_earlier_page_stays(amble, examples):
    page = amble.folder / "page.html"
    page.write_text("earlier")
    for arguments, cause in [
        (["--show", "tornament"], "tournament"),
        (["--set", "crowds.0.count=5000"], "crosswalk.yaml:"),
        (["--set", "crowds.0.count=2000000"], "at most 1000000 agents"),
    ]:
        done = amble.call("view", examples / "crosswalk.yaml", "--out", page, *arguments)
        assert done.returncode == 2
        assert cause in done.stderr
    assert page.read_text() == "earlier"


def test_the_gallery_has_all_that_its_index_names(amble, tmp_path):
    command = [ROOT / "viewer/gallery", amble.path, tmp_path]
    printed = subprocess.run(command, check=True, text=True, capture_output=True).stdout
    assert str(tmp_path / "index.html") in printed
    names = re.findall(r'(?:href|src)="(.*?)"', (tmp_path / "index.html").read_text())
    assert {"lab.html", "tournament.html", "lesson.html", "city.html"} <= set(names)
    assert all((tmp_path / name).stat().st_size > 0 for name in names)
