"""`amble import` of IFC as a command: its files, its messages and its guards."""

import os
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import yaml

from tests.ifc.author import Author, box
from tests.ifc.imported import Imported, RefusalError, ifc

ODD_NAMES = [
    "12",
    "a: [b] #c",
    'say "x" \\',
    "one\nseed: 5",
    "\x1b[2J\u2028Küche",
    "exits",
    "any",
    "*x",
]


def shed(names=("Shed",), **options):
    author = Author(**options)
    length = 3 * len(names)
    author.storey(names[-1], 0)
    author.slab(box(0, 0, length, 4), 0)
    front = author.walls(box(0, 0, length, 4), 0, 3)[0]
    for i, name in enumerate(names):
        author.space(name, box(3 * i, 0, 3 * i + 3, 4), 0)
        author.door(name, front, (3 * i + 1, 0), (3 * i + 2, 0), 0)
        author.add("IfcWall", name)
    return author


def refusal(amble, *arguments, status=2):
    done = amble.call("import", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1), done.stderr
    return done.stderr


def test_the_scenario_runs_and_is_not_replaced_once_it_is_edited(amble):
    shed().save(amble.folder / "shed.IFC")
    done = amble.call("import", "shed.IFC", "--out", "shed.yaml")
    assert done.returncode == 0, done.stderr
    assert done.stderr.startswith("shed.IFC: warning: IfcWall 'Shed' (")
    assert "exits    1\n" in done.stdout
    out = amble.folder / "shed.yaml"
    assert amble.results(out)["arrived"] == 1
    edited = out.read_text().replace("count: 1", "count: 2")
    out.write_text(edited)
    assert amble.call("import", "shed.IFC", "--out", "shed.yaml").returncode == 2
    assert out.read_text() == edited


def test_names_stay_text(amble):
    made = Imported(amble, shed([*ODD_NAMES, "12"]))
    assert list(made.crowds) == [
        *ODD_NAMES[:3],
        *["one seed: 5", "[2J Küche", "exits (2)", "any", "*x", "12 (2)"],
    ]
    assert set(yaml.safe_load(made.text)) == {
        "amble",
        "name",
        "floors",
        "doors",
        "places",
        "crowds",
    }
    assert made.everybody_leaves()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"POLYGON ((0 0, 1 0, 0 1, 0 0))", "not IFC"),
        (lambda data: b"PK\3\4" + data, "zip archive"),
        (lambda data: data.decode().encode("utf-16"), "UTF-16"),
        (lambda data: data.replace(b"'IFC4'", b"'AUTOMOTIVE_DESIGN'"), "AUTOMOTIVE_DESIGN"),
        (lambda data: data.replace(b",$,.METRE.", b",.MILLI.,.METRE."), "length unit"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, damage, cause):
    path = shed().save(tmp_path / "shed.ifc")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(RefusalError, match=cause):
        ifc.convert(path)


def test_a_damaged_line_is_not_passed_over_in_silence(tmp_path):
    path = shed().save(tmp_path / "shed.ifc")
    path.write_text(path.read_text().replace("IFCWALL(", "IFCWAL(", 1))
    assert "damaged" in ifc.convert(path)["warnings"][0]


def test_a_refusal_names_the_file_and_writes_nothing(amble):
    Author().save(amble.folder / "bare.ifc")
    assert refusal(amble, "bare.ifc", "--out", "a.yaml").startswith("bare.ifc: this model has no")
    assert not (amble.folder / "a.yaml").exists()


def test_misuse_is_refused_before_the_model_is_read(amble):
    (amble.folder / "a.ifc").write_text("kept")
    (amble.folder / "folder.ifc").mkdir()
    assert "No such file" in refusal(amble, "missing.ifc")
    assert "not a plain file" in refusal(amble, "folder.ifc")
    assert "no option but --out" in refusal(amble, "a.ifc", "--units", "mm")
    assert "one file" in refusal(amble, "a.ifc", "exits.wkt")
    assert "YAML" in refusal(amble, "a.ifc", "--out", "a.ifc")
    assert "`amble import` makes one" in amble.call("run", "a.ifc").stderr


def test_without_ifcopenshell_one_line_says_what_to_install(amble, monkeypatch):
    venv.create(amble.folder / "bare", symlinks=True)
    monkeypatch.setenv("AMBLE_PYTHON", str(amble.folder / "bare/bin/python"))
    shed().save(amble.folder / "shed.ifc")
    message = refusal(amble, "shed.ifc", status=1)
    assert "No module named 'ifcopenshell'" in message
    assert 'pip install "amble[ifc]"' in message


def test_a_reader_that_crashes_is_reported_in_one_line_and_nothing_is_written(amble, monkeypatch):
    python = amble.folder / "crashing"
    python.write_text("#!/bin/sh\nulimit -c 0\necho '{\"scenario\":'\nkill -SEGV $$\n")
    python.chmod(0o755)
    monkeypatch.setenv("AMBLE_PYTHON", str(python))
    (amble.folder / "a.ifc").touch()
    assert refusal(amble, "a.ifc", "--out", "a.yaml", status=1) == (
        f"amble: reading IFC failed in {python} (Segmentation fault); "
        "the file may be damaged, or too large\n"
    )
    assert not (amble.folder / "a.yaml").exists()


def test_packages_of_pip_install_user_are_found_but_stray_modules_are_not(amble, monkeypatch):
    """The Python is outside the virtual environment, as one within it has no user's packages."""
    base = amble.folder / "local"
    packages = Path(sysconfig.get_path("purelib", "posix_user", {"userbase": base}))
    packages.mkdir(parents=True)
    (packages / "amble.pth").write_text(sysconfig.get_path("purelib"))
    (packages / "usercustomize.py").write_text("open('seen', 'w').close()")
    (amble.folder / "models").mkdir()
    shed().save(amble.folder / "models/shed.ifc")
    for folder in (amble.folder, amble.folder / "models"):
        for name in ("ifcopenshell", "shapely", "ifc", "logging", "sitecustomize"):
            (folder / f"{name}.py").write_text("raise SystemExit('a stray module')")
    monkeypatch.setenv("AMBLE_PYTHON", os.path.realpath(sys.executable))
    monkeypatch.setenv("PYTHONUSERBASE", str(base))
    monkeypatch.setenv("PYTHONPATH", ".")

    monkeypatch.setenv("PYTHONNOUSERSITE", "1")
    amble.call("import", "models/shed.ifc")
    assert not (amble.folder / "seen").exists()

    monkeypatch.delenv("PYTHONNOUSERSITE")
    done = amble.call("import", "models/shed.ifc")
    assert done.returncode == 0, done.stderr
    assert (amble.folder / "seen").exists()
