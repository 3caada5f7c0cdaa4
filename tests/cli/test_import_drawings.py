"""`amble import` reads what a DXF drawing shows, however it is drawn, and accounts for the rest."""

import io
import math
import os
import sys
from itertools import pairwise
from pathlib import Path

import ezdxf
import pytest
import shapely
from drawings import box, drawing, insert, line, text
from ezdxf.render import forms
from ezdxf.xclip import XClip
from test_import import HALL, imported, refusal, try_import

PLANS = Path(__file__).parent / "plans"
OBSTACLES = {"layer": "obstacles"}
FLOOR = {"layer": "walkablearea"}
MIRRORED = {"extrusion": (0, 0, -1)}


def corners(x0, y0, x1, y1) -> list:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def outline(space, layer: str, *sides):
    return space.add_lwpolyline(corners(*sides), close=True, dxfattribs={"layer": layer})


def hall(version="R2013"):
    """The model of a hall of 20 by 10 m, with a start area in the west and an exit in the east."""
    space = ezdxf.new(version).modelspace()
    outline(space, "walkablearea", 0, 0, 20, 10)
    outline(space, "distributions", 1, 1, 3, 3)
    outline(space, "exits", 19, 1, 20, 3)
    return space


def saved(space) -> bytes:
    stream = io.StringIO()
    space.doc.write(stream)
    return space.doc.encode(stream.getvalue())


def block(space, name: str, *boxes, **options):
    made = space.doc.blocks.new(name, **options)
    for sides in boxes:
        outline(made, "0", *sides)
    return made


def hatch(space, *boxes, style=0, **attributes):
    made = space.add_hatch(dxfattribs=OBSTACLES | {"hatch_style": style} | attributes)
    for sides in boxes:
        made.paths.add_polyline_path(corners(*sides))
    return made


def area_of(shape: dict):
    if "circle" in shape:
        return shapely.Point(shape["circle"][:2]).buffer(shape["circle"][2], 64)
    return shapely.from_wkt(shape["wkt"]) if "wkt" in shape else shapely.Polygon(shape["polygon"])


def solid(scene: dict):
    return shapely.union_all([area_of(shape) for shape in scene["obstacles"]])


SAMPLES = {
    "atrium": 264,
    "block-case": 196,
    "donut": 196.9,
    "hatch-floor-two": 280,
    "hatch-walls": 188,
    "ignored-polyface": 200,
    "ignored-thick-circle": 200,
    "off-case": 200,
    "polymesh": 196,
    "singular-layer": 581,
    "walls-layer": 581,
    "wide-closed": 194.2,
    "xclip": 196,
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_drawing_has_its_true_area(amble, name):
    assert imported(amble, (PLANS / f"{name}.dxf").read_bytes())["area"] == SAMPLES[name]


def test_each_area_of_a_hatch_is_an_exit(amble):
    assert len(imported(amble, (PLANS / "hatch-exits.dxf").read_bytes())["places"]["exits"]) == 4


def test_people_walk_round_a_wall_that_is_one_line(amble):
    assert imported(amble, (PLANS / "line-wall.dxf").read_bytes())["area"] == 600
    for track in amble.tracks(Path("made.yaml")):
        assert next(row for row in track if row["x"] > 15)["y"] > 18.5


NESTED = (6, 2, 12, 8), (7, 3, 11, 7), (8, 4, 10, 6)


def hatch_with_arcs(space):
    edges = hatch(space).paths.add_edge_path()
    edges.add_line((8, 4), (12, 4))
    edges.add_arc((12, 5), 1, -90, 90)
    edges.add_line((12, 6), (8, 6))
    edges.add_ellipse((8, 5), (0, 1), 0.5, 0, 180)


def hatch_with_a_spline(space):
    """A parabola, which covers two thirds of its box."""
    edges = hatch(space).paths.add_edge_path()
    edges.add_spline(control_points=[(8, 4), (9.5, 8), (11, 4)], degree=2)
    edges.add_line((11, 4), (8, 4))


def hatch_round_a_label(space):
    hatch(space, (8, 4, 12, 6)).paths.add_polyline_path(corners(9, 4.5, 11, 5.5), flags=8)


def old_polyline_with_width(space):
    widths = {"default_start_width": 0.5, "default_end_width": 0.5}
    space.add_polyline2d([(8, 4), (12, 4)], dxfattribs=OBSTACLES | widths)


def nested_blocks(space):
    block(space, "inner", (1, 1, 2, 2), base_point=(1, 1))
    block(space, "outer").add_blockref("INNER", (1, 0), {"rotation": 90, "xscale": 2})
    space.add_blockref("outer", (8, 4), OBSTACLES | {"xscale": -3})


def array_of_blocks(space):
    block(space, "post", (0, 0, 0.5, 0.5))
    post = space.add_blockref("post", (10, 4), OBSTACLES | {"rotation": 90, "xscale": 2})
    post.grid(size=(3, 2), spacing=(2, 3))


def stretched_circle(space):
    block(space, "disc").add_circle((0, 0), 1)
    space.add_blockref("disc", (10, 5), OBSTACLES | {"xscale": 2})


def mirrored_block(space):
    block(space, "desk", (0, 0, 2, 1))
    space.add_blockref("desk", (-10, 5), OBSTACLES | MIRRORED)


def clipped_block(space, is_on=True):
    wall = block(space, f"wall {is_on}", (0, 0, 4, 1))
    clip = XClip(space.add_blockref(wall.name, (10, 4), OBSTACLES | {"rotation": 90}))
    clip.set_wcs_clipping_path([(0, 0), (20, 0), (20, 5.5), (0, 5.5)])
    if not is_on:
        clip.disable_clipping()


def block_on_a_layer_that_is(state):
    def draw(space):
        getattr(space.doc.layers.add(f"Obstacles-{state}"), state)()
        outline(block(space, state, (0, 0, 1, 1)), "obstacles", 2, 0, 4, 1)
        space.add_blockref(state, (8, 4), {"layer": f"OBSTACLES-{state}"})
        outline(space, "obstacles", 8, 6, 9, 7)

    return draw


def cube():
    return forms.cube(center=False).scale(2, 2, 3).translate(8, 4, 0)


# How each is drawn, and the area and the bounds of what it covers.
SOLIDS = {
    "normal hatch": (lambda s: hatch(s, *NESTED), 24, NESTED[0]),
    "outermost hatch": (lambda s: hatch(s, *NESTED, style=1), 20, NESTED[0]),
    "hatch that ignores islands": (lambda s: hatch(s, *NESTED, style=2), 36, NESTED[0]),
    "mirrored hatch": (lambda s: hatch(s, (-10, 4, -8, 6), **MIRRORED), 4, (8, 4, 10, 6)),
    "hatch with arcs": (hatch_with_arcs, 8 + 0.75 * math.pi, (7.5, 4, 13, 6)),
    "hatch with a spline": (hatch_with_a_spline, 4, (8, 4, 11, 6)),
    "hatch round a label": (hatch_round_a_label, 8, (8, 4, 12, 6)),
    "arc": (lambda s: s.add_arc((10, 5), 2, 270, 90, dxfattribs=OBSTACLES), 0.01, (10, 3, 12, 7)),
    "mirrored circle": (
        lambda s: s.add_circle((-10, 5), 1, OBSTACLES | MIRRORED),
        math.pi,
        (9, 4, 11, 6),
    ),
    "ellipse": (
        lambda s: s.add_ellipse((10, 5), (2, 0), 0.5, dxfattribs=OBSTACLES),
        2 * math.pi,
        (8, 4, 12, 6),
    ),
    "closed line without area": (
        lambda s: s.add_lwpolyline([(9, 4), (9, 5), (9, 8)], close=True, dxfattribs=OBSTACLES),
        0.01,
        (9, 4, 9, 8),
    ),
    "corner with a width": (
        lambda s: s.add_lwpolyline(
            [(8, 4), (12, 4), (12, 8)], dxfattribs=OBSTACLES | {"const_width": 0.5}
        ),
        4,
        (8, 3.75, 12.25, 8),
    ),
    "taper that ends in a line": (
        lambda s: s.add_lwpolyline([(8, 4, 1, 0), (12, 4), (14, 4)], dxfattribs=OBSTACLES),
        2,
        (8, 3.5, 14, 4.5),
    ),
    "old polyline with a width": (old_polyline_with_width, 2, (8, 3.75, 12, 4.25)),
    "mline": (
        lambda s: s.add_mline(
            [(8, 4), (12, 4), (12, 8)],
            dxfattribs=OBSTACLES | {"scale_factor": 0.5, "justification": 1},
        ),
        4,
        (8, 3.75, 12.25, 8),
    ),
    "solid": (
        lambda s: s.add_solid([(8, 4), (10, 4), (8, 6), (10, 6)], OBSTACLES),
        4,
        (8, 4, 10, 6),
    ),
    "trace": (lambda s: s.add_trace([(8, 4), (10, 4), (8, 6)], OBSTACLES), 2, (8, 4, 10, 6)),
    "face": (lambda s: s.add_3dface(corners(8, 4, 10, 6), OBSTACLES), 4, (8, 4, 10, 6)),
    "upright face": (
        lambda s: s.add_3dface([(8, 4, 0), (9, 7, 0), (9, 7, 3), (8, 4, 3)], OBSTACLES),
        0.01,
        (8, 4, 9, 7),
    ),
    "mesh": (lambda s: cube().render_mesh(s, OBSTACLES), 4, (8, 4, 10, 6)),
    "polyface": (lambda s: cube().render_polyface(s, OBSTACLES), 4, (8, 4, 10, 6)),
    "nested blocks": (nested_blocks, 6, (5, 4, 8, 6)),
    "array of blocks": (array_of_blocks, 3, (5.5, 4, 10, 8)),
    "stretched circle": (stretched_circle, 2 * math.pi, (8, 4, 12, 6)),
    "mirrored block": (mirrored_block, 2, (8, 5, 10, 6)),
    "clipped block": (clipped_block, 1.5, (9, 4, 10, 5.5)),
    "clip that is off": (lambda s: clipped_block(s, is_on=False), 4, (9, 4, 10, 8)),
    "block on a layer that is off": (block_on_a_layer_that_is("off"), 3, (8, 4, 12, 7)),
    "block on a frozen layer": (block_on_a_layer_that_is("freeze"), 1, (8, 6, 9, 7)),
}


@pytest.mark.parametrize("python", ["", sys.executable], ids=["built-in", "newest"])
def test_an_obstacle_covers_what_is_drawn(amble, python):
    """They stand side by side in one drawing, as starting Python for each would be slow."""
    space = hall()
    outline(space, "walkablearea", 0, 0, 20 * len(SOLIDS) + 20, 10)
    for i, (name, (draw, _, _)) in enumerate(SOLIDS.items(), start=1):
        draw(block(space, name))
        space.add_blockref(name, (20 * i, 0))
    scene = imported(amble, saved(space), env=os.environ | {"AMBLE_PYTHON": python})

    for i, (name, (_, area, bounds)) in enumerate(SOLIDS.items(), start=1):
        found = shapely.transform(solid(scene), lambda points, i=i: points - (20 * i, 0))
        found = found.intersection(shapely.box(0, 0, 20, 10))
        assert found.area == pytest.approx(area, abs=0.01), name
        assert found.bounds == pytest.approx(bounds, abs=0.01), name


def wall_as_two_outlines(space):
    outline(space, "Walls", 0, 0, 20, 10)
    outline(space, "Walls", 0.5, 0.5, 19.5, 9.5)


def wall_as_lines(space):
    for ends in pairwise([(10, 6), (10, 0), (20, 0), (20, 10), (0, 10), (0, 0), (10, 0)]):
        space.add_line(*ends, dxfattribs=OBSTACLES)


def wall_with_a_width(space):
    outline(space, "A-WALL", 0, 0, 20, 10).dxf.const_width = 1


@pytest.mark.parametrize(
    ("draw", "area"), [(wall_as_two_outlines, 171), (wall_as_lines, 200), (wall_with_a_width, 171)]
)
def test_the_wall_round_a_room_leaves_its_floor(amble, draw, area):
    space = hall()
    draw(space)
    assert imported(amble, saved(space))["area"] == area


def test_without_places_only_an_outer_wall_tells_a_room_from_a_courtyard(amble):
    inner = box("walls", 1, 1, 19, 9)
    assert imported(amble, drawing(HALL, inner))["area"] == 56
    assert imported(amble, drawing(HALL, inner, box("walls", 0, 0, 20, 10)))["area"] == 144


def test_a_dimension_is_no_wall(amble):
    space = hall()
    space.add_linear_dim((0, 5), (5, 0), (9, 0), dxfattribs=OBSTACLES).render()
    scene = imported(amble, saved(space))
    assert "obstacles" not in scene
    assert "left out DIMENSION" in scene["warnings"]


def test_an_outline_within_the_floor_is_a_hole_and_one_within_that_an_island(amble):
    sides = pairwise([*corners(6, 2, 12, 8), (6, 2)])
    void = [line("walkablearea", *ends) for ends in sides]
    scene = imported(amble, drawing(HALL, HALL, *void, box("walkablearea", 8, 4, 10, 6)))
    assert scene["area"] == 200 - 36 + 4
    assert "1 outline within an outline for a hole" in scene["warnings"]


def test_an_outline_within_the_floor_where_people_start_is_a_room(amble):
    plan = drawing(HALL, box("walkablearea", 6, 2, 12, 8), box("distributions", 7, 3, 9, 5))
    scene = imported(amble, plan)
    assert scene["area"] == 200
    assert "outline within an outline for floor" in scene["warnings"]


def test_an_open_line_with_a_width_is_an_area_of_any_role(amble):
    space = hall()
    space.add_lwpolyline([(20, 8), (25, 8)], dxfattribs=FLOOR | {"const_width": 2})
    space.add_lwpolyline([(24, 7), (24, 9)], dxfattribs={"layer": "exits", "const_width": 1})
    scene = imported(amble, saved(space))
    assert (scene["area"], scene["warnings"]) == (210, "")
    assert area_of(scene["places"]["exit-2"]).bounds == (23.5, 7, 24.5, 9)


def test_what_cannot_be_read_is_warned_of_wherever_its_block_is_put(amble):
    uses = insert("furniture", "b", (5, 5)), insert("obstacles", "b", (9, 4))
    plan = drawing(HALL, *uses, blocks={"b": [0, "REGION", 8, "0", *box("0", 0, 0, 1, 1)]})
    assert "obstacles: left out REGION" in imported(amble, plan)["warnings"]


def test_every_entity_is_accounted_for(amble):
    plan = drawing(
        HALL,
        box("Bob's Möbel", 5, 5, 6, 6),
        box("BOB'S MÖBEL", 7, 5, 8, 6),
        box("Exit doors", 19, 0, 20, 2),
        text("notes", (1, 1), "number=3"),
        text("obstacles", (5, 5), "Desk"),
        box("Walls", 9, 1, 10, 2),
        box("old", 1, 1, 2, 2),
        off=["old"],
    )
    done = try_import(amble, plan, "--layer", "ignore=walls")
    assert "200.0 m²" in done.stdout
    assert "2 with a role, 4 without one, 1 ignored, 1 hidden" in done.stdout
    for advice in [
        "2 shapes on the layer 'Bob's Möbel'",
        "--layer obstacles='Bob'\\''s Möbel'",
        "--layer exits='Exit doors'",
        "--layer parameters=notes",
        "obstacles: left out whatever is a text",
    ]:
        assert advice in done.stderr
        assert advice in (amble.folder / "made.yaml").read_text()
    assert "Walls" not in done.stderr


def test_a_layers_name_stays_within_its_comment(amble):
    plan = drawing(HALL, box("a\u2028walkable: 1\x85b\x07", 5, 5, 6, 6))
    assert imported(amble, plan)["area"] == 200


def test_a_layers_name_is_read_in_the_drawings_code_page(amble):
    space = hall("R2000")
    outline(space, "Möbel 壁", 8, 4, 10, 6)
    assert imported(amble, saved(space), "--layer", "obstacles=Möbel 壁")["area"] == 196


def test_a_drawing_of_release_12_is_read(amble):
    space = ezdxf.new("R12").modelspace()
    space.add_polyline2d(corners(0, 0, 20, 10), close=True, dxfattribs=FLOOR)
    assert imported(amble, saved(space))["area"] == 200


def test_a_hatch_needs_no_subclass_markers(amble):
    space = hall()
    hatch(space, *NESTED)
    lines = saved(space).decode().split("ENTITIES\n")[1].split("ENDSEC")[0].splitlines()[:-1]
    tags = [
        tag for tag in zip(lines[::2], lines[1::2], strict=True) if int(tag[0]) not in (5, 100, 330)
    ]
    assert imported(amble, drawing(*tags))["area"] == 176


def test_a_drawing_without_a_header_is_read(amble):
    plan = drawing(HALL, box("obstacles", 8, 4, 10, 6))
    assert (
        imported(amble, "\ufeff0\r\nSECTION\r\n2\r\nENTITIES" + plan.split("ENTITIES")[1])["area"]
        == 196
    )


def test_a_floor_that_cannot_be_read_is_refused_with_the_cause(amble):
    assert "left out REGION" in refusal(amble, drawing([0, "REGION", 8, "walkablearea"]))


def test_the_users_settings_do_not_reach_the_reader(amble):
    (amble.folder / "ezdxf.py").write_text("raise SystemExit(1)")
    (amble.folder / "ezdxf.ini").write_text("not a setting")
    settings = {
        "PYTHONPATH": str(amble.folder),
        "EZDXF_CONFIG_FILE": str(amble.folder / "ezdxf.ini"),
    }
    assert imported(amble, drawing(HALL), env=os.environ | settings)["area"] == 200


def raised(entity, height):
    return entity.translate(0, 0, height)


def test_storeys_over_each_other_are_refused_even_as_loose_lines_in_a_block(amble):
    space = hall()
    upstairs = block(space, "upstairs")
    for start, end in pairwise([*corners(10, 0, 30, 10), (10, 0)]):
        raised(upstairs.add_line(start, end), 1.5)
    space.add_blockref("upstairs", (0, 0, 1.5), dxfattribs=FLOOR)
    assert "several storeys, as 100 m² of floor at a height of 3 m" in refusal(amble, saved(space))


def test_stray_elevations_and_extruded_walls_make_no_storeys(amble):
    space = hall()
    raised(outline(space, "walkablearea", 15, 0, 25, 10), 0.3)
    raised(outline(space, "walkablearea", 20, 0, 30, 10), 112)
    raised(outline(space, "walkablearea", -5, 0, 0.1, 10), 3)
    raised(outline(space, "obstacles", 8, 5, 12, 9), 3).dxf.thickness = 3
    forms.cube().scale(2, 2, 6).translate(15, 7, 3).render_mesh(space, dxfattribs=OBSTACLES)
    scene = imported(amble, saved(space))
    assert scene["area"] == pytest.approx(350 - 16 - 4)
    assert "heights of 0 m and 3 m for one storey" in scene["warnings"]
