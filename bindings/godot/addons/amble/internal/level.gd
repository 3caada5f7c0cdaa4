@tool
extends RefCounted
## A simulation of a scene's regions, links, doors and obstacles, which it keeps up with.

const Ground := preload("ground.gd")
const Space := preload("space.gd")

## A link with no AmbleCrossing takes as long as walking its cost at this speed, in m/s.
const LINK_SPEED := 1.34

var simulation := AmbleSimulation.new()
var ground := Ground.new()

## Why the scene makes no map; empty if it does.
var fault := ""

## The id of the filter that bars each set of kinds.
var filters: Dictionary[int, int] = {}

## The id of each obstacle, by its shape: centre, radius and outline.
var obstacles: Dictionary[Array, int] = {}

var _regions: Array[Node] = []
var _were_enabled: Array[bool] = []
var _doors: Array[Node] = []
var _links: Dictionary[int, Node] = {}
var _link_ends: Dictionary[int, PackedVector3Array] = {}


func _init(world: AmbleWorld) -> void:
	var suffix := world._suffix()
	_regions = world._nodes_of("NavigationRegion" + suffix)
	for region: Node in _regions:
		_were_enabled.append(region.get(&"enabled"))
		if _were_enabled.back():
			ground.add_region(region)

	var door_ends := PackedVector3Array()
	if not ground.sizes.is_empty():
		_doors = world._nodes_of("AmbleDoor" + suffix)
	for door: Node in _doors:
		var half: Vector3 = Vector3.RIGHT * door.get(&"width") / 2.0
		door_ends.append_array(Space.transform_of(door) * PackedVector3Array([-half, half]))

	var units := world._units_per_metre()
	fault = simulation.load(
		ground.vertices,
		ground.indices,
		ground.sizes,
		ground.kinds,
		ground.costs,
		door_ends,
		world._max_step(),
		ground.shrunk_by(),
		units,
		world.random_seed,
		world.threads
	)
	if fault.is_empty():
		for link: Node in world._nodes_of("NavigationLink" + suffix):
			_add_link(link, units)
	else:
		fault = _name_door(fault)


## Whether a region has been switched on or off since the map was made.
func is_outdated() -> bool:
	for index: int in _regions.size():
		if not is_instance_valid(_regions[index]):
			return true
		if _regions[index].get(&"enabled") != _were_enabled[index]:
			return true
	return false


func filter_for(navigation_layers: int) -> int:
	var barred := ground.kinds_barred_to(navigation_layers)
	if barred != 0 and barred not in filters:
		filters[barred] = simulation.add_filter(barred)
	return filters.get(barred, 0)


func link_count() -> int:
	return _links.size()


## What NavigationAgent3D.link_reached tells of a link.
func describe_link(id: int, is_backwards: bool, is_2d: bool) -> Dictionary:
	if id not in _links:
		return {}
	var ends: Array = Array(Space.flatten_all(_link_ends[id])) if is_2d else Array(_link_ends[id])
	if is_backwards:
		ends.reverse()
	return {
		"owner": _links[id] if is_instance_valid(_links[id]) else null,
		"position": ends[0],
		"link_entry_position": ends[0],
		"link_exit_position": ends[1],
	}


## Links give no sign when they are switched, so this is called before every step.
func update_links() -> void:
	for id: int in _links:
		var is_enabled: bool = is_instance_valid(_links[id]) and _links[id].get(&"enabled")
		simulation.set_link_enabled(id, is_enabled)


func update_doors() -> void:
	for index: int in _doors.size():
		if is_instance_valid(_doors[index]):
			simulation.set_door_shut(index, _doors[index].get(&"shut"))


## Removes the obstacles that no node has the shape of, and adds those that are missing.
func update_obstacles(nodes: Array[Node]) -> void:
	var wanted: Dictionary[Array, bool] = {}
	for node: Node in nodes:
		var shape := _shape_of(node)
		if not shape.is_empty():
			wanted[shape] = true
	for shape: Array in obstacles.keys():
		if shape not in wanted:
			simulation.remove_obstacle(obstacles[shape])
			obstacles.erase(shape)
	for shape: Array in wanted:
		if shape not in obstacles:
			obstacles[shape] = simulation.add_obstacle(shape[0], shape[1], shape[2])


static func _shape_of(obstacle: Node) -> Array:
	if not obstacle.get(&"avoidance_enabled"):
		return []
	var to_scene := Space.transform_of(obstacle)
	var vertices: Variant = obstacle.get(&"vertices")
	var outline: PackedVector3Array = Space.lift_all(vertices) if obstacle is Node2D else vertices
	if outline.size() >= 3:
		return [to_scene.origin, 0.0, to_scene * outline]
	var radius: float = obstacle.get(&"radius")
	return [to_scene.origin, radius, PackedVector3Array()] if radius > 0.0 else []


## The simulation knows a door only by its number.
func _name_door(message: String) -> String:
	var found := RegEx.create_from_string("^door (\\d+) of \\d+ (.*)").search(message)
	if not found:
		return message
	var door := _doors[found.get_string(1).to_int() - 1]
	var named := "the door %s %s" % [Ground.path_of(door), found.get_string(2)]
	if "is not on the floor" in message:
		named += ". If it is in one, the bake has closed that: lower the mesh's agent_radius"
	return named


func _add_link(link: Node, units: float) -> void:
	var given: Array = [link.get(&"start_position"), link.get(&"end_position")]
	var ends := Space.lift_all(given) if link is Node2D else PackedVector3Array(given)
	ends = Space.transform_of(link) * ends

	var cost: float = ends[0].distance_to(ends[1]) * link.get(&"travel_cost")
	var time: float = (cost + link.get(&"enter_cost")) / units / LINK_SPEED
	var capacity := 1
	var animated := false
	for child: Node in link.get_children():
		var crossing := child as AmbleCrossing
		if crossing:
			time = crossing.time
			capacity = crossing.capacity
			animated = crossing.animated

	var one_way: bool = not link.get(&"bidirectional")
	var kind := ground.kind_of(link.get(&"navigation_layers"))
	var id := simulation.add_link(ends[0], ends[1], one_way, time, capacity, kind, animated)
	if id == 0:
		push_warning("amble: the link %s is left out" % link.get_path())
		return
	_links[id] = link
	_link_ends[id] = ends
