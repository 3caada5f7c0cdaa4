@tool
@abstract class_name AmbleWalkers
extends Node
## What an [AmbleAgent] and the members of an [AmbleCrowd] are like.
##
## Lengths are in the scene's units: metres in 3D, and pixels in 2D. All of these may be changed
## while the game runs.

## What an agent is doing.
enum Activity {
	STANDING,  ## It has no order, or has arrived.
	WALKING,  ## It is on its way.
	WAITING,  ## It waits for its turn at a narrow place or a link, or for a door.
	NO_ROUTE,  ## It stands, and sets off if a way opens.
	TOO_WIDE,  ## There is a way, but not for a body so wide.
	DRIVEN,  ## It moves at a velocity that the game gives.
	ON_LINK,  ## It is crossing a link.
	HELD,  ## It stands firm, and keeps its order.
}

## What may happen to an agent in a step. Each becomes one or more signals.
enum Event {
	ARRIVED,
	NO_ROUTE,
	TOO_WIDE,
	STALLED,
	DISPLACED,
	CRUSHED,
	LINK_ENTERED,
	LINK_LEFT,
	STOPPED_SHORT,
}

const Mail := preload("internal/mail.gd")
const Order := preload("internal/order.gd")
const Roster := preload("internal/roster.gd")
const Space := preload("internal/space.gd")

const _GROUP := &"amble_walkers"
const _HIGHEST_PRIORITY := 100

@export_group("Pathfinding")

## It has arrived when so much of its route is left. It holds from the next order on.
@export_range(0.0, 100.0, 0.01, "or_greater") var target_desired_distance := 0.0

## If the target cannot be reached, whether it goes as near as it can, or stays where it is.
## Either way, it goes on if a way opens.
@export var approach_nearest := true

## In 3D, it is shown so far below the navigation mesh, which is baked a little above the floor.
@export_range(-10.0, 10.0, 0.01) var path_height_offset := 0.0:
	set(value):
		path_height_offset = value
		_enlist()

## Its routes keep to the regions and links that are on one of these layers.
@export_flags_3d_navigation var navigation_layers := 1:
	set(value):
		navigation_layers = value
		if _world:
			_set_for_all(&"set_filter", _world._current_level().filter_for(value))

@export_group("Handling")

## The speed that it walks at, and the fastest that it moves. At most 50 m/s.
@export_range(0.01, 50.0, 0.01, "or_greater") var max_speed := 3.0:
	set(value):
		max_speed = value
		_set_for_all(&"set_speed", value)

## How quickly it gathers speed, per second squared. Zero is what suits its speed.
@export_range(0.0, 100.0, 0.01, "or_greater") var acceleration := 0.0:
	set(value):
		acceleration = value
		_set_for_all(&"set_handling", _handling())

## How quickly it slows, per second squared. Zero is what suits its speed.
@export_range(0.0, 100.0, 0.01, "or_greater") var braking := 0.0:
	set(value):
		braking = value
		_set_for_all(&"set_handling", _handling())

## How quickly it turns, in radians per second. Zero is what suits its speed.
@export_range(0.0, 1440.0, 1.0, "radians_as_degrees") var turn_rate := 0.0:
	set(value):
		turn_rate = value
		_set_for_all(&"set_handling", _handling())

@export_group("Avoidance")

## If not, it is a ghost: it avoids nobody, and nobody avoids it. Walls still hold it.
@export var avoidance_enabled := true:
	set(value):
		avoidance_enabled = value
		_set_for_all(&"set_layers", _layers())

## Of its body, from 1 cm to 10 m. Routes keep it clear of walls, whatever the mesh was baked for.
@export_range(0.01, 10.0, 0.01, "or_greater") var radius := 0.5:
	set(value):
		radius = value
		_set_for_all(&"set_radius", value)

## The layers, or teams, that it is on. None stands for the first.
@export_flags_avoidance var avoidance_layers := 1:
	set(value):
		avoidance_layers = value
		_set_for_all(&"set_layers", _layers())

## It avoids those who are on any of these layers. Two who avoid each other never overlap.
@export_flags_avoidance var avoidance_mask := 0xFFFF_FFFF:
	set(value):
		avoidance_mask = value
		_set_for_all(&"set_layers", _layers())

## It never makes way for those who are on any of these layers, as for an enemy.
@export_flags_avoidance var resisted_layers := 0:
	set(value):
		resisted_layers = value
		_set_for_all(&"set_layers", _layers())

## Walkers give way to one of higher priority, and those who stand part ahead of one above zero.
@export_range(-1.0, 1.0, 0.01) var avoidance_priority := 0.0:
	set(value):
		avoidance_priority = value
		_set_for_all(&"set_priority", _priority())

@export_group("Debug")

## Whether its route is drawn, while the world's [member AmbleWorld.debug_enabled] is set.
@export var debug_enabled := false

var _world: AmbleWorld
var _slot := -1

# By index: the agent's number in the simulation, or zero; its last order; whether it has stopped
# short of that; and whether it is held.
var _agents := PackedInt64Array()
var _orders: Array[Order] = []
var _shortfalls := PackedByteArray()
var _holds := PackedByteArray()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			request_ready()
		NOTIFICATION_READY:
			_join()
		NOTIFICATION_EXIT_TREE:
			remove_from_group(_GROUP)
			_leave()


## The world that it is in, or null.
func get_world() -> AmbleWorld:
	return _world


@abstract func _is_2d() -> bool

## Tells the roster what it needs done at each step.
@abstract func _enlist() -> void

## The emissions that an event becomes.
@abstract func _signals_for(index: int, event: Event, tag: int, link: Dictionary) -> Array[Callable]


# The world calls these three on those who are in its roster's `attending`.
func _before_step() -> void:
	pass


func _after_step(_seconds: float, _mail: Mail) -> void:
	pass


func _show() -> void:
	pass


func _trait_warnings() -> PackedStringArray:
	var warnings := AmbleWorld._warn_if_unserved(self, _is_2d())
	var world := AmbleWorld._serving(self, _is_2d())
	if world:
		var units := world._units_per_metre()
		if radius < 0.01 * units or radius > 10.0 * units:
			warnings.append("The radius must be from %s to %s." % [0.01 * units, 10.0 * units])
		if max_speed <= 0.0 or max_speed > 50.0 * units:
			warnings.append("The speed must be above zero, and at most %s." % (50.0 * units))
	if navigation_layers == 0:
		warnings.append("With no navigation layer, it has no ground to walk on.")
	return warnings


func _join() -> void:
	if _world or Engine.is_editor_hint():
		return
	_world = AmbleWorld._serving(self, _is_2d())
	if _world:
		var path := String(_world.get_path_to(self))
		_world._roster.add(self, path.md5_buffer().decode_s64(0))
		_enlist()


func _leave() -> void:
	if not _world:
		return
	for index: int in _agents.size():
		if _agents[index] != 0:
			_forget_finished_order(index, _world._level.simulation)
			_world._level.simulation.remove_agent(_agents[index])
	_forget_agents()
	_world._roster.remove(self)
	_world = null


## Null outside a world. It may make the map again, which renumbers agents: so call it first.
func _simulation() -> AmbleSimulation:
	return _world._simulation() if _world else null


## Zero if there is none.
func _agent(index: int) -> int:
	return _agents[index] if index >= 0 and index < _agents.size() else 0


func _living_agents() -> PackedInt64Array:
	var living := PackedInt64Array()
	for agent: int in _agents:
		if agent != 0:
			living.append(agent)
	return living


func _set_agent(index: int, agent: int) -> void:
	if index >= _agents.size():
		_agents.resize(index + 1)
		_orders.resize(index + 1)
		_shortfalls.resize(index + 1)
		_holds.resize(index + 1)
	_agents[index] = agent


func _forget_agents() -> void:
	_agents.fill(0)


func _add_agent(index: int, position: Vector3, heading: Vector3) -> bool:
	var level := _world._current_level()
	var tag := Roster.tag_of(_slot, index)
	var filter := level.filter_for(navigation_layers)
	var agent := level.simulation.add_agent(
		tag, position, heading, radius, max_speed, _priority(), filter, _handling(), _layers()
	)
	_set_agent(index, agent)
	return agent != 0


## Calls a method of the simulation for one agent, or gives [param otherwise] if it is not there.
func _call(index: int, method: StringName, otherwise: Variant, arguments: Array = []) -> Variant:
	if _agent(index) == 0:
		return otherwise
	var simulation := _simulation()
	return simulation.callv(method, [_agents[index]] + arguments)


func _set_for_all(method: StringName, value: Variant) -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	for index: int in _agents.size():
		_call(index, method, false, [value])


func _note_order(index: int, order: Order) -> void:
	_orders[index] = order
	_shortfalls[index] = 0


func _note_event(index: int, event: Event) -> void:
	if event == Event.ARRIVED or event == Event.STOPPED_SHORT:
		_shortfalls[index] = int(event == Event.STOPPED_SHORT)


## A null order stops it.
func _give_order(index: int, order: Order) -> void:
	if _agent(index) != 0:
		var simulation := _simulation()
		if order:
			order.give(simulation, _agents[index])
		else:
			simulation.stop(_agents[index])
	_note_order(index, order)


func _order_to_go(target: Vector3, facing: Vector3, tag: int) -> Order:
	var order := Order.new(Order.Kind.SEND, target)
	order.facing = facing
	order.tag = tag
	order.within = target_desired_distance
	order.nearest = approach_nearest
	return order


func _order_to_follow(leader: AmbleAgent, within: float, tag: int) -> Order:
	if not leader:
		return null
	var order := Order.new(Order.Kind.FOLLOW)
	order.leader = leader.get_instance_id()
	order.within = within
	order.tag = tag
	return order


func _hold(index: int, is_held: bool) -> bool:
	var is_done: bool = _call(index, &"hold", true, [is_held])
	if is_done:
		_holds[index] = 1 if is_held else 0
	return is_done


## Adds its agents to the world's new simulation, as they stood in the old.
func _migrate(old: AmbleSimulation) -> void:
	for index: int in _agents.size():
		var agent := _agents[index]
		if agent != 0:
			_forget_finished_order(index, old)
			_add_agent(index, old.get_position(agent), old.get_heading(agent))
	_enlist()


## One that has stopped short keeps its order, as the next map may have a way.
func _forget_finished_order(index: int, simulation: AmbleSimulation) -> void:
	if _shortfalls[index]:
		return
	var is_standing := simulation.get_activity(_agents[index]) == Activity.STANDING
	if is_standing and _orders[index] and _orders[index].kind == Order.Kind.SEND:
		_orders[index] = null


func _repeat_orders() -> void:
	for index: int in _agents.size():
		if _orders[index]:
			_give_order(index, _orders[index])
		if _holds[index]:
			_hold(index, true)


## How far below the navigation mesh it is shown.
func _drop() -> float:
	return 0.0 if _is_2d() else path_height_offset


func _priority() -> int:
	return roundi(clampf(avoidance_priority, -1.0, 1.0) * _HIGHEST_PRIORITY)


func _handling() -> Vector3:
	return Vector3(acceleration, braking, turn_rate)


func _layers() -> Vector4i:
	return Vector4i(avoidance_layers, ~avoidance_mask, resisted_layers, int(not avoidance_enabled))
