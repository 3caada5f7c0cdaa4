@tool
extends RefCounted
## Gathers navigation regions into the polygons of one level, and their layers into kinds.

const Space := preload("space.gd")
const MOST_KINDS := 32

## A 3D bake counts a diagonal step as 1.5 cells, so it may keep only this share of its radius.
const DIAGONAL_SHARE := 0.94

## Godot's default bake erodes two cells, with an edge_max_error of 1.3. So coarse a grid has few
## ways to cut a corner, and round thousands of boxes at random angles they leave 1.11 cells.
const DEFAULT_CELLS_ERODED := 2.0
const DEFAULT_EDGE_ERROR := 1.301
const DEFAULT_CELLS_CLEAR := 1.105

var vertices := PackedVector3Array()
var indices := PackedInt32Array()
var sizes := PackedInt32Array()
var kinds := PackedByteArray()
var costs := PackedFloat32Array()

## Each distance that a region's edges keep from its walls.
var clearances: Array[float] = []

## What the map cannot honour in the regions, as sentences.
var warnings := PackedStringArray()

## For each kind of ground or link, its navigation layers.
var layers_of_kind := PackedInt64Array()


## How far a baked mesh keeps from the walls; below zero if it may cut into them. The bake
## erodes whole cells, and then straightens the outline, which cuts across corners. The cells alone
## do so by up to one.
static func clearance_of(mesh: NavigationMesh) -> float:
	if mesh.agent_radius == 0.0:
		return 0.0
	var eroded := ceilf(mesh.agent_radius / mesh.cell_size - 0.001)
	if eroded == DEFAULT_CELLS_ERODED and mesh.edge_max_error < DEFAULT_EDGE_ERROR:
		return DEFAULT_CELLS_CLEAR * mesh.cell_size
	return (DIAGONAL_SHARE * eroded - maxf(mesh.edge_max_error, 1.0)) * mesh.cell_size


## A node's path, for a message. The editor's own nodes are left out of it.
static func path_of(node: Node) -> NodePath:
	if Engine.is_editor_hint() and node.owner:
		return node.owner.get_path_to(node)
	return node.get_path()


func add_region(region: Node) -> void:
	var mesh: NavigationMesh
	var clearance := 0.0
	if region is NavigationRegion3D and (region as NavigationRegion3D).navigation_mesh:
		mesh = (region as NavigationRegion3D).navigation_mesh
		clearance = clearance_of(mesh)
	elif region is NavigationRegion2D and (region as NavigationRegion2D).navigation_polygon:
		var polygon := (region as NavigationRegion2D).navigation_polygon
		mesh = polygon.get_navigation_mesh()
		clearance = polygon.agent_radius
	if not mesh or mesh.get_polygon_count() == 0:
		return

	if clearance < 0.0:
		_warn(region, "may cut into walls. Bake it with a smaller cell_size")
	if region.get(&"enter_cost") != 0.0:
		_warn(region, "has an enter_cost, which is ignored. Use its travel_cost")
	if clearance not in clearances:
		clearances.append(clearance)
	var kind := kind_of(region.get(&"navigation_layers"))
	var cost := clampf(region.get(&"travel_cost"), 0.011, 1000.0)
	var first := vertices.size()
	vertices.append_array(Space.transform_of(region) * mesh.get_vertices())
	for index: int in mesh.get_polygon_count():
		var corners := mesh.get_polygon(index)
		for corner: int in corners:
			indices.append(first + corner)
		sizes.append(corners.size())
		kinds.append(kind)
		costs.append(cost)


## Each set of layers that is in use gets a kind of its own.
func kind_of(layers: int) -> int:
	if layers not in layers_of_kind:
		if layers_of_kind.size() == MOST_KINDS:
			push_error("amble: regions and links may have at most 32 different sets of layers")
			return 0
		layers_of_kind.append(layers)
	return layers_of_kind.find(layers)


## As bits, the kinds that share no layer with these.
func kinds_barred_to(layers: int) -> int:
	var barred := 0
	for kind: int in layers_of_kind.size():
		if layers_of_kind[kind] & layers == 0:
			barred |= 1 << kind
	return barred


## The least, so that no edge is moved out past its wall.
func shrunk_by() -> float:
	return 0.0 if clearances.is_empty() else maxf(clearances.min(), 0.0)


func _warn(region: Node, words: String) -> void:
	warnings.append("The region %s %s." % [path_of(region), words])
