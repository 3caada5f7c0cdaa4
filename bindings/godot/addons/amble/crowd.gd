@tool
@abstract class_name AmbleCrowd
extends AmbleWalkers
## What [AmbleCrowd3D] and [AmbleCrowd2D] share: many agents with no node each, drawn as the
## instances of the parent's [MultiMesh].
##
## A member is known by its index, which is also that of its instance. The crowd writes the
## MultiMesh's whole buffer at every step, so set colours and custom data here. An index that is
## not in use is ignored. Members last while the crowd is in its world.

## A member has arrived, has got as near as it can, or has no route. In the last two cases it goes
## on if a way opens, and then signals again.
signal order_finished(index: int, tag: int, arrived: bool)

## A member has set off along a link. See [signal AmbleAgent.link_reached].
signal link_reached(index: int, details: Dictionary)

## A member has landed at the end of a link.
signal link_left(index: int)

## A member has made no progress for ten seconds. It keeps trying.
signal stalled(index: int)

## A new obstacle left a member no room, and it has been removed.
signal crushed(index: int)

const _COLOUR_FLOATS := 4

var _buffer := PackedFloat32Array()
var _colours := PackedColorArray()
var _custom_data := PackedColorArray()

# What the buffer is laid out for: its instances, and whether they have colours and custom data.
var _layout := Vector3i(-1, 0, 0)

# No index before this one is free.
var _first_free := 0


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _trait_warnings()
	var suffix := "2D" if _is_2d() else "3D"
	if not get_parent() or not get_parent().is_class("MultiMeshInstance" + suffix):
		warnings.append("The crowd is drawn only if its parent is a MultiMeshInstance%s." % suffix)
	elif not _multimesh() or not _multimesh().mesh:
		warnings.append("The parent needs a MultiMesh that has a mesh.")
	elif is_inside_tree() and Space.transform_of(get_parent()) != Transform3D.IDENTITY:
		warnings.append("Members have global positions, so the parent must be at the origin.")
	return warnings


## Removes a member. A later one may be given its index.
func despawn(index: int) -> void:
	if _call(index, &"remove_agent", false):
		_set_agent(index, 0)


## Whether the index is in use.
func has_member(index: int) -> bool:
	return _agent(index) != 0


## The indices that are in use.
func get_members() -> PackedInt32Array:
	var members := PackedInt32Array()
	for index: int in _agents.size():
		if _agents[index] != 0:
			members.append(index)
	return members


## Has a member keep within a distance of an agent, from body to body.
func follow(index: int, leader: AmbleAgent, within := 0.0, tag := 0) -> void:
	_order_member(index, _order_to_follow(leader, within, tag))


## Ends a member's order.
func stop(index: int) -> void:
	_order_member(index, null)


## See [member AmbleAgent.held].
func set_held(index: int, is_held: bool) -> void:
	if has_member(index):
		_hold(index, is_held)


## Gives one member a speed of its own, until [member AmbleWalkers.max_speed] is next set or the map
## is made again.
func set_speed(index: int, speed: float) -> void:
	_call(index, &"set_speed", false, [speed])


## Ends a member's crossing of a link whose [member AmbleCrossing.animated] is set.
func finish_link(index: int) -> void:
	_call(index, &"finish_link", false)


## What a member is doing.
func get_activity(index: int) -> Activity:
	return _call(index, &"get_activity", Activity.STANDING)


## It shows if the MultiMesh has [member MultiMesh.use_colors].
func set_color(index: int, color: Color) -> void:
	if has_member(index):
		_colours[index] = color
		_write_extras(index)


## Shaders get it if the MultiMesh has [member MultiMesh.use_custom_data].
func set_custom_data(index: int, data: Color) -> void:
	if has_member(index):
		_custom_data[index] = data
		_write_extras(index)


func _enlist() -> void:
	if _world:
		_world._roster.set_attending(self, true)


func _spawn(position: Vector3, heading: Vector3) -> int:
	if not _world:
		push_error("amble: no world serves the crowd %s" % name)
		return -1
	if not _world.get_map_error().is_empty():
		return -1
	while _agent(_first_free) != 0:
		_first_free += 1
	var index := _first_free
	if not _add_agent(index, position + Vector3.UP * _drop(), heading):
		return -1
	_orders[index] = null
	_holds[index] = 0
	_colours[index] = Color.WHITE
	_custom_data[index] = Color(0.0, 0.0, 0.0, 0.0)
	_write_extras(index)
	return index


func _set_agent(index: int, agent: int) -> void:
	super(index, agent)
	while _colours.size() < _agents.size():
		_colours.append(Color.WHITE)
	_custom_data.resize(_agents.size())
	if agent == 0:
		_first_free = mini(_first_free, index)
		_hide(index)


func _forget_agents() -> void:
	super()
	_first_free = 0
	_layout.x = -1
	_buffer.clear()


func _order_member(index: int, order: Order) -> void:
	if has_member(index):
		_give_order(index, order)


func _send_group(indices: PackedInt32Array, order: Order) -> void:
	var simulation := _simulation()
	var agents := PackedInt64Array()
	for index: int in indices:
		if has_member(index):
			_note_order(index, order)
			agents.append(_agents[index])
	order.give_to_group(simulation, agents)


func _position_of(index: int) -> Vector3:
	return _call(index, &"get_position", Vector3.UP * _drop()) - Vector3.UP * _drop()


func _find_members(centre: Vector3, distance: float) -> PackedInt32Array:
	var found := PackedInt32Array()
	if _world:
		for tag: int in _simulation().find_bodies(centre, distance):
			if _world._roster.owner_of(tag) == self:
				found.append(Roster.index_in(tag))
	return found


func _signals_for(index: int, event: Event, tag: int, link: Dictionary) -> Array[Callable]:
	match event:
		Event.ARRIVED, Event.STOPPED_SHORT, Event.NO_ROUTE, Event.TOO_WIDE:
			return [order_finished.emit.bind(index, tag, event == Event.ARRIVED)]
		Event.LINK_ENTERED:
			return [link_reached.emit.bind(index, link)]
		Event.LINK_LEFT:
			return [link_left.emit.bind(index)]
		Event.STALLED:
			return [stalled.emit.bind(index)]
		Event.CRUSHED:
			return [crushed.emit.bind(index)]
	return []


func _multimesh() -> MultiMesh:
	var suffix := "2D" if _is_2d() else "3D"
	var is_drawn := get_parent().is_class("MultiMeshInstance" + suffix)
	return get_parent().get(&"multimesh") if is_drawn else null


func _show() -> void:
	var multimesh := _multimesh()
	if not multimesh:
		return
	_lay_out(multimesh)
	if not _buffer.is_empty():
		_world._level.simulation.fill_buffer(_buffer, _slot, _stride(), _is_2d(), _drop())
		multimesh.buffer = _buffer


## Sizes the MultiMesh and the buffer, with room to grow.
func _lay_out(multimesh: MultiMesh) -> void:
	var format := MultiMesh.TRANSFORM_2D if _is_2d() else MultiMesh.TRANSFORM_3D
	if multimesh.transform_format != format:
		multimesh.instance_count = 0
		multimesh.transform_format = format
	if multimesh.instance_count < _agents.size():
		multimesh.instance_count = maxi(_agents.size(), 2 * multimesh.instance_count)
	multimesh.visible_instance_count = _agents.size()

	var layout := Vector3i(
		multimesh.instance_count, int(multimesh.use_colors), int(multimesh.use_custom_data)
	)
	if layout != _layout:
		_layout = layout
		_buffer.resize(layout.x * _stride())
		_buffer.fill(0.0)
		if _stride() > _transform_floats():
			for index: int in _agents.size():
				_write_extras(index)


## An instance whose transform is all zeros has no size.
func _hide(index: int) -> void:
	if index < _layout.x:
		for offset: int in _transform_floats():
			_buffer[index * _stride() + offset] = 0.0


func _write_extras(index: int) -> void:
	if index >= _layout.x:
		return
	var extras: Array[Color] = []
	if _layout.y:
		extras.append(_colours[index])
	if _layout.z:
		extras.append(_custom_data[index])
	var at := index * _stride() + _transform_floats()
	for extra: Color in extras:
		for channel: int in _COLOUR_FLOATS:
			_buffer[at] = extra[channel]
			at += 1


func _transform_floats() -> int:
	return 8 if _is_2d() else 12


func _stride() -> int:
	return _transform_floats() + _COLOUR_FLOATS * (_layout.y + _layout.z)
