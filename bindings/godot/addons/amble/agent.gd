@tool
@abstract class_name AmbleAgent
extends AmbleWalkers
## What [AmbleAgent3D] and [AmbleAgent2D] share: one character, whose body is the parent node.
##
## It enters the world at the next step, from where its parent then is, or from the nearest free
## point. Orders may be given before that.

## It has arrived, or has caught up with the one that it follows.
signal target_reached

## It has arrived, has got as near as it can, or has no route. In the last two cases it goes on if a
## way opens, and then signals again.
signal navigation_finished

## As [signal navigation_finished], with the order's tag and whether it arrived.
signal order_finished(tag: int, arrived: bool)

## It has set off along a link. The keys are [code]owner[/code], [code]position[/code],
## [code]link_entry_position[/code] and [code]link_exit_position[/code].
signal link_reached(details: Dictionary)

## It has landed at the end of a link.
signal link_left

## It has made no progress for ten seconds. It keeps trying.
signal stalled

## A new obstacle has pushed it aside.
signal displaced

## A new obstacle left it no room. It is out of the world until it is teleported.
signal crushed

## A body that the game moves is teleported, not slid, once it is so many metres from its agent.
const _FARTHEST_SLIDE := 2.0

## Whether the world moves the parent. If not, move it yourself when [code]velocity_computed[/code]
## is emitted: the agent goes on from wherever you, or physics, have left it.
@export var moves_parent := true:
	set(value):
		moves_parent = value
		_enlist()

## Whether the world also turns the parent to face the agent's way: -z in 3D, and x in 2D.
@export var turns_parent := true:
	set(value):
		turns_parent = value
		_enlist()

## While it is held, nobody pushes it and routes go round it. It keeps its order, and goes on with
## that when it is let go. One that is on a link cannot be held.
var held: bool:
	set(value):
		_hold(0, value)
	get:
		return get_activity() == Activity.HELD if _agents[0] != 0 else _holds[0] != 0

var _target := Vector3.ZERO
var _has_arrived := false
var _is_crushed := false
var _position_before_step := Vector3.ZERO


func _init() -> void:
	_set_agent(0, 0)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _trait_warnings()
	if not _has_body():
		warnings.append("The parent must be a %s." % ("Node2D" if _is_2d() else "Node3D"))
	elif moves_parent and (get_parent() is RigidBody3D or get_parent() is RigidBody2D):
		warnings.append("Physics moves a rigid body, so turn Moves Parent off.")
	return warnings


## Keeps within a distance of another agent, from body to body, until it is told otherwise.
## It signals when it catches up, and again only once the leader has drawn four radii further away,
## or a way to it has opened.
func follow(leader: AmbleAgent, within := 0.0, tag := 0) -> void:
	_give_order(0, _order_to_follow(leader, within, tag))


## Ends its order. It brakes, then stands, and steps aside for others.
func stop() -> void:
	_give_order(0, null)


## Ends the crossing of a link whose [member AmbleCrossing.animated] is set.
func finish_link() -> void:
	_call(0, &"finish_link", false)


## What it is doing.
func get_activity() -> Activity:
	return _call(0, &"get_activity", Activity.WALKING if _orders[0] else Activity.STANDING)


## Whether it has nowhere to go, or no way there.
func is_navigation_finished() -> bool:
	return (
		get_activity() in [Activity.STANDING, Activity.NO_ROUTE, Activity.TOO_WIDE, Activity.DRIVEN]
	)


## Whether it has arrived at the target of its last order.
func is_target_reached() -> bool:
	return _has_arrived and is_navigation_finished()


## Whether its route ends at its target. That is known from the step after the order.
func is_target_reachable() -> bool:
	return _has_arrived or _call(0, &"ends_at_target", false)


## The straight distance to the target.
func distance_to_target() -> float:
	return _ask_position(&"get_position").distance_to(_target)


## How much of its route is left.
func get_remaining_distance() -> float:
	return _call(0, &"get_remaining", 0.0)


## Emits velocity_computed, whose type depends on the dimension.
@abstract func _velocity_emission(safe_velocity: Vector3) -> Callable


func _has_body() -> bool:
	return get_parent() is Node2D if _is_2d() else get_parent() is Node3D


func _enlist() -> void:
	if not _world or not _has_body():
		return
	var body := get_parent() if moves_parent else null
	_world._roster.set_body(_slot, body, path_height_offset, turns_parent)
	_world._roster.set_attending(self, not moves_parent or (_agents[0] == 0 and not _is_crushed))


## Puts it in the world now, if it is not yet there. False if it cannot be.
func _admit() -> bool:
	if not _world or not _has_body() or not _world.get_map_error().is_empty():
		return false
	if _agents[0] == 0 and not _is_crushed:
		if _add_agent(0, _body_position(), Space.heading_of(get_parent())):
			_enlist()
			_repeat_orders()
	return _agents[0] != 0


func _before_step() -> void:
	if not _admit() or moves_parent:
		return
	var simulation := _simulation()
	var agent := _agents[0]
	var gap := _body_position() - simulation.get_position(agent)
	if simulation.get_activity(agent) != Activity.ON_LINK:
		if gap.length() > _FARTHEST_SLIDE * _world._units_per_metre():
			simulation.teleport(agent, _body_position())
		elif not Space.flatten(gap).is_zero_approx():
			simulation.move(agent, gap)
	_position_before_step = _body_position()


func _after_step(seconds: float, mail: Mail) -> void:
	if moves_parent or _agents[0] == 0 or seconds == 0.0:
		return
	var safe_velocity := (_ask_position(&"get_position") - _position_before_step) / seconds
	if get_activity() != Activity.ON_LINK:
		safe_velocity.y = 0.0
	mail.post(self, 0, _velocity_emission(safe_velocity))


func _signals_for(_index: int, event: Event, tag: int, link: Dictionary) -> Array[Callable]:
	var emissions: Array[Callable] = []
	match event:
		Event.ARRIVED, Event.STOPPED_SHORT, Event.NO_ROUTE, Event.TOO_WIDE:
			_has_arrived = event == Event.ARRIVED
			if _has_arrived:
				emissions.append(target_reached.emit)
			emissions.append(navigation_finished.emit)
			emissions.append(order_finished.emit.bind(tag, _has_arrived))
		Event.LINK_ENTERED:
			emissions.append(link_reached.emit.bind(link))
		Event.LINK_LEFT:
			emissions.append(link_left.emit)
		Event.STALLED:
			emissions.append(stalled.emit)
		Event.DISPLACED:
			emissions.append(displaced.emit)
		Event.CRUSHED:
			_is_crushed = true
			emissions.append(crushed.emit)
	return emissions


func _set_agent(index: int, agent: int) -> void:
	super(index, agent)
	if agent != 0:
		_is_crushed = false


func _note_order(index: int, order: Order) -> void:
	super(index, order)
	_has_arrived = false
	if order and order.kind == Order.Kind.SEND:
		_target = order.vector


## Where the parent stands on the navigation mesh.
func _body_position() -> Vector3:
	if not is_inside_tree():
		return Vector3.ZERO
	return Space.transform_of(get_parent()).origin + Vector3.UP * _drop()


## A position that the simulation knows, at the parent's height above the ground.
func _ask_position(method: StringName) -> Vector3:
	return _call(0, method, _body_position()) - Vector3.UP * _drop()


func _heading() -> Vector3:
	var facing := Space.heading_of(get_parent()) if is_inside_tree() else Vector3.FORWARD
	return _call(0, &"get_heading", facing.normalized())


func _route() -> PackedVector3Array:
	var points: PackedVector3Array = _call(0, &"get_route", PackedVector3Array())
	return Transform3D.IDENTITY.translated(Vector3.DOWN * _drop()) * points


## An agent that has somewhere to go steers itself, so a script that also steers it does no harm.
func _prefer(wanted: Vector3) -> void:
	var order := _orders[0]
	if not order or order.kind == Order.Kind.PREFER or order.kind == Order.Kind.DRIVE:
		_give_order(0, Order.new(Order.Kind.PREFER, wanted))


func _move_by(displacement: Vector3) -> void:
	if _admit() and _call(0, &"move", false, [displacement]):
		Space.set_position(get_parent(), _ask_position(&"get_position"))


func _teleport(position: Vector3) -> bool:
	if not is_inside_tree() or not position.is_finite():
		return false
	if _agents[0] == 0:
		_is_crushed = false
		Space.set_position(get_parent(), position)
		_enlist()
		if not _admit():
			return false
	elif not _call(0, &"teleport", false, [position + Vector3.UP * _drop()]):
		return false
	Space.set_position(get_parent(), _ask_position(&"get_position"))
	get_parent().reset_physics_interpolation()
	return true
