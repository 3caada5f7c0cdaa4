@tool
@abstract class_name AmbleWorld
extends Node
## What [AmbleWorld3D] and [AmbleWorld2D] share: the map, the step and snapshots.
##
## A world serves the nodes under its parent, unless another world is nearer to them. It makes its
## map from their navigation regions, links and doors, and again when one comes, goes or is baked.
## With no region, the ground is an open plane at height zero.

const Level := preload("internal/level.gd")
const Mail := preload("internal/mail.gd")
const Order := preload("internal/order.gd")
const Overlay := preload("internal/overlay.gd")
const Roster := preload("internal/roster.gd")
const Space := preload("internal/space.gd")

const _WORLDS := &"amble_worlds"
const _LONGEST_STEP := 2.0

## Steps after the game's own [method Node._physics_process], so that orders take effect at once.
const _LATE := 100

## Whether it steps in every physics frame. If not, call [method step].
@export var auto_step := true

## The same seed, scene and orders give the same result, bit for bit.
@export var random_seed := 1:
	set(value):
		random_seed = value
		rebuild()

## How many threads a step runs on. The result is the same for any number.
@export_range(1, 64) var threads := 1:
	set(value):
		threads = value
		rebuild()

## Draws the map, every body, and the routes of those whose own
## [member AmbleWalkers.debug_enabled] is set, while the game runs.
@export var debug_enabled := false:
	set(value):
		debug_enabled = value
		if _overlay_node and not value:
			_overlay_node.queue_free()
			_overlay_node = null

var _level: Level
var _roster := Roster.new()
var _mail := Mail.new()
var _overlay := Overlay.new()
var _overlay_node: Node
var _is_map_stale := true
var _are_fixtures_stale := true


func _init() -> void:
	process_physics_priority = _LATE


# Not _ready and the like, which a script that extends this one would replace.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_WORLDS)
			get_tree().node_added.connect(_on_node_came_or_went)
			get_tree().node_removed.connect(_on_node_came_or_went)
			rebuild()
			request_ready()
		NOTIFICATION_READY:
			set_physics_process(not Engine.is_editor_hint())
			get_tree().call_group(AmbleWalkers._GROUP, &"_join")
		NOTIFICATION_PHYSICS_PROCESS:
			if auto_step and not Engine.is_editor_hint():
				_advance(minf(get_physics_process_delta_time(), _LONGEST_STEP))
				_deliver(_mail)
		NOTIFICATION_EXIT_TREE:
			remove_from_group(_WORLDS)
			get_tree().node_added.disconnect(_on_node_came_or_went)
			get_tree().node_removed.disconnect(_on_node_came_or_went)
			for member: AmbleWalkers in _roster.present():
				member._leave()
			_level = null


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if not is_inside_tree() or not get_parent():
		return warnings
	if _serving(get_parent(), _is_2d()) != self:
		warnings.append("Another world has the same parent, and serves all the nodes under it.")
	var level := Level.new(self)
	if not level.fault.is_empty():
		warnings.append("The scene makes no map: %s." % level.fault)
	elif level.ground.sizes.is_empty():
		warnings.append(
			"No baked navigation region is under this node's parent, so there are no walls."
		)
	if level.ground.clearances.size() > 1:
		warnings.append(
			"The regions were baked with different settings, so some gaps are narrowed."
		)
	return warnings + level.ground.warnings


## Advances by [param seconds], from 0 to 2, moves the nodes, and then emits their signals.
func step(seconds: float) -> void:
	_advance(seconds)
	_deliver(_mail)


## Has the map made again before it is next used. Agents keep their positions and orders. Call it
## after moving a region, a link or a door, or changing its costs or layers.
func rebuild() -> void:
	_is_map_stale = true
	if Engine.is_editor_hint() and is_inside_tree():
		_watch_regions()
		update_configuration_warnings()


## Why the scene makes no map, or an empty string. Without a map nobody moves.
func get_map_error() -> String:
	return _current_level().fault if is_inside_tree() else "the world is not in the tree"


## Identifies where all agents are and how they move, bit for bit. Peers in lockstep compare it.
func get_hash() -> int:
	return _simulation().get_hash()


## All the state of the simulation, for [method restore] here or on another machine.
func save() -> PackedByteArray:
	if not _prepare():
		return PackedByteArray()
	var state := _level.simulation.save()
	return var_to_bytes(
		[state, _level.link_count(), _roster.keys, _level.filters, _level.obstacles]
	)


## Goes back to what [method save] gave, on the same map. Nodes are matched by their paths: agents
## whose node has gone are removed, and newer nodes join afresh. The nodes' own properties are not
## rolled back. If the bytes will not do, it changes nothing and returns [code]false[/code].
func restore(snapshot: PackedByteArray) -> bool:
	if not get_map_error().is_empty():
		return false
	var parts: Variant = null if snapshot.is_empty() else bytes_to_var(snapshot)
	if not _is_snapshot(parts) or parts[1] != _level.link_count():
		push_error("amble: these bytes are no snapshot of this world")
		return false
	if not _level.simulation.restore(parts[0]):
		return false
	_level.filters = parts[3]
	_level.obstacles = parts[4]
	_are_fixtures_stale = true
	_roster.reseat(parts[2], _level.simulation)
	_show()
	return true


@abstract func _is_2d() -> bool

@abstract func _units_per_metre() -> float

@abstract func _max_step() -> float


## The world that serves a node: the first whose parent is nearest above it, or is the node itself.
static func _serving(node: Node, is_2d: bool) -> AmbleWorld:
	if not node.is_inside_tree():
		return null
	var worlds := node.get_tree().get_nodes_in_group(_WORLDS)
	while node:
		for world: AmbleWorld in worlds:
			if world.get_parent() == node and world._is_2d() == is_2d:
				return world
		node = node.get_parent()
	return null


static func _warn_if_unserved(node: Node, is_2d: bool) -> PackedStringArray:
	# A scene of one character is meant to be put in a level that has the world.
	var root := node.owner if node.owner else node
	if _serving(node, is_2d) or root == node or root == node.get_parent():
		return []
	return ["No AmbleWorld%s serves this node. Add one to the scene." % ("2D" if is_2d else "3D")]


## Tells the world that serves an obstacle or a door that it has changed.
static func _fixture_changed(fixture: Node, needs_new_map := false) -> void:
	var world := _serving(fixture, fixture is Node2D)
	if world:
		world._are_fixtures_stale = true
		if needs_new_map:
			world.rebuild()
	if Engine.is_editor_hint():
		fixture.update_configuration_warnings()


# Static, so that no code of the world's is running if a handler frees it.
static func _deliver(mail: Mail) -> void:
	mail.deliver()


static func _is_snapshot(parts: Variant) -> bool:
	return (
		parts is Array
		and parts.size() == 5
		and parts[0] is PackedByteArray
		and parts[1] is int
		and parts[2] is PackedInt64Array
		and parts[3] is Dictionary[int, int]
		and parts[4] is Dictionary[Array, int]
	)


func _suffix() -> String:
	return "2D" if _is_2d() else "3D"


## The nodes that it serves of a class, in the order of the tree. The add-on's own are in a group of
## that name, which is quicker to search.
func _nodes_of(type: String) -> Array[Node]:
	var nodes: Array[Node]
	if ClassDB.class_exists(type):
		nodes = get_parent().find_children("", type, true, false)
		if get_parent().is_class(type):
			nodes.push_front(get_parent())
	else:
		nodes = get_tree().get_nodes_in_group(type)
	return nodes.filter(func(node: Node) -> bool: return _serving(node, _is_2d()) == self)


func _on_node_came_or_went(node: Node) -> void:
	var is_part_of_map := (
		node is NavigationRegion3D
		or node is NavigationRegion2D
		or node is NavigationLink3D
		or node is NavigationLink2D
		or node is AmbleCrossing
	)
	if is_part_of_map and (get_parent() == node or get_parent().is_ancestor_of(node)):
		rebuild()


func _current_level() -> Level:
	if not _level or (_is_map_stale and not _mail.is_delivering):
		_replace_level()
	return _level


## Outside the tree it is an empty one, so that any question has an answer.
func _simulation() -> AmbleSimulation:
	return _current_level().simulation if is_inside_tree() else AmbleSimulation.new()


func _watch_regions() -> void:
	for region: Node in _nodes_of("NavigationRegion" + _suffix()):
		var changed := &"navigation_polygon_changed" if _is_2d() else &"navigation_mesh_changed"
		for sign_of_change: StringName in [changed, &"bake_finished"]:
			if not region.is_connected(sign_of_change, rebuild):
				region.connect(sign_of_change, rebuild)


func _replace_level() -> void:
	_watch_regions()
	var old := _level
	_level = Level.new(self)
	_is_map_stale = false
	_are_fixtures_stale = true
	for warning: String in _level.ground.warnings:
		if not old or warning not in old.ground.warnings:
			push_warning("amble: %s" % warning)
	if not _level.fault.is_empty():
		push_error("amble: the scene makes no map: %s" % _level.fault)
		if old:
			_level.simulation = old.simulation  # where the agents wait for a sound map
	elif old:
		var members := _roster.present()
		for member: AmbleWalkers in members:
			member._migrate(old.simulation)
		for member: AmbleWalkers in members:
			member._repeat_orders()


## Brings the simulation up to date with the scene. False if there is no map.
func _prepare() -> bool:
	if _level and _level.is_outdated():
		_is_map_stale = true
	if not get_map_error().is_empty():
		return false
	_level.update_links()
	if _are_fixtures_stale:
		_are_fixtures_stale = false
		_level.update_doors()
		_level.update_obstacles(_nodes_of("AmbleObstacle" + _suffix()))
	for member: AmbleWalkers in _roster.attending.keys():
		member._before_step()
	return true


func _advance(seconds: float) -> void:
	if not _prepare() or not _level.simulation.step(seconds):
		return
	for member: AmbleWalkers in _roster.attending.keys():
		member._after_step(seconds, _mail)
	_mail.post_events(_level, _roster)
	_show()


func _show() -> void:
	var simulation := _level.simulation
	for member: AmbleWalkers in _roster.attending:
		member._show()
	if debug_enabled:
		_draw_overlay(simulation)
	_roster.place_bodies(simulation)


func _draw_overlay(simulation: AmbleSimulation) -> void:
	if not _overlay_node:
		_overlay_node = _overlay.create_node(_is_2d())
		add_child(_overlay_node, false, INTERNAL_MODE_BACK)
	var routed := PackedInt64Array()
	for member: AmbleWalkers in _roster.present():
		if member.debug_enabled:
			routed.append_array(member._living_agents())
	_overlay.draw(simulation, routed, _is_2d())


func _send_group(agents: Array, target: Vector3, facing: Vector3, tag: int) -> void:
	var order := Order.new(Order.Kind.SEND, target)
	order.facing = facing
	order.tag = tag
	var ids := PackedInt64Array()
	for agent: Variant in agents:
		var member := agent as AmbleAgent if is_instance_valid(agent) else null
		if member and member._world == self and member._admit():
			member._note_order(0, order)
			ids.append(member._agent(0))
	order.give_to_group(_simulation(), ids)


func _find_path(from: Vector3, to: Vector3, radius: float, layers: int) -> PackedVector3Array:
	if not is_inside_tree():
		return []
	var level := _current_level()
	return level.simulation.find_path(from, to, radius, level.filter_for(layers))


func _find_agents(centre: Vector3, radius: float) -> Array[AmbleAgent]:
	var found: Array[AmbleAgent] = []
	for tag: int in _simulation().find_bodies(centre, radius):
		if _roster.owner_of(tag) is AmbleAgent:
			found.append(_roster.owner_of(tag))
	return found
