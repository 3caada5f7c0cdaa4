extends "case.gd"
## The scene of docs/tutorials/godot.md, with the script that the page itself gives.

const Tutorial := preload("tutorial.gd")

var _scene: Node3D
var _crowd: AmbleCrowd3D


func _start() -> void:
	seed(1)
	_scene = Tutorial.make_scene()
	add_child(_scene)
	_crowd = _scene.get("crowd")
	await wait_frames(2)


func _count(is_counted: Callable) -> int:
	var positions := Array(_crowd.get_members()).map(_crowd.get_position)
	return positions.filter(is_counted).size()


func test_the_tutorial_lists_the_nodes_that_its_script_is_tried_with() -> void:
	await _start()
	var kinds: Array[String] = []
	for node: Node in _scene.find_children("*", "", true, false):
		var script: Script = node.get_script()
		kinds.append(String(script.get_global_name()) if script else node.get_class())
	check_equal(kinds, Tutorial.find_all("(?m)^\\| `(\\w+)` \\|"))


func test_the_tutorials_crowd_keeps_wandering() -> void:
	await _start()
	check_equal(_crowd.get_members().size(), 60)
	var finished: Array[int] = []
	_crowd.order_finished.connect(
		func(index: int, _tag: int, _arrived: bool) -> void: finished.append(index)
	)
	await wait_frames(60 * 60)
	var again := range(60).filter(func(index: int) -> bool: return finished.count(index) > 1)
	check(again.size() > 30, "only %d have made a second trip" % again.size())


func test_a_click_calls_the_tutorials_crowd_round_the_wall() -> void:
	await _start()
	var is_west := func(at: Vector3) -> bool: return at.x < 0.0
	check(_count(is_west) > 20, "they start on both sides")
	Tutorial.click(_scene, Vector3(15, 0, 0))
	await wait_frames(11 * 60)
	check(_count(is_west) < 10, "%d are still behind the wall" % _count(is_west))


func test_the_tutorials_crowd_stands_round_a_click_until_it_is_dismissed() -> void:
	await _start()
	var stalls := record(_crowd.stalled)
	var point := Vector3(12, 0, 0)
	var is_far := func(at: Vector3) -> bool: return at.distance_to(point) > _heap_radius()
	Tutorial.click(_scene, point)
	await wait_frames(25 * 60)
	check_equal(_count(is_far), 0)
	check_equal(stalls.size(), 0)
	Tutorial.click(_scene, point, MOUSE_BUTTON_RIGHT)
	await wait_frames(15 * 60)
	check(_count(is_far) > 40, "only %d have left" % _count(is_far))


func test_nobody_arrives_far_off_among_those_who_are_coming_back() -> void:
	const CALLED := 7
	await _start()
	for count: int in 240:
		_crowd.spawn(_scene.call(&"somewhere"))
	var point := Vector3(12, 0, 0)
	var misses: Array[float] = []
	_crowd.order_finished.connect(
		func(index: int, tag: int, _arrived: bool) -> void:
			if tag == CALLED:
				misses.append(_crowd.get_position(index).distance_to(point))
				_scene.call(&"wander", index)
	)
	for index: int in _crowd.get_members():
		_crowd.go_to(index, point, Vector3.ZERO, CALLED)
	await wait_frames(90 * 60)
	check(misses.size() > 150, "only %d have arrived" % misses.size())
	check(misses.max() < _heap_radius(), "one arrived %.1f m off" % misses.max())


func test_the_tutorials_crowd_keeps_out_of_the_wall() -> void:
	await _start()
	var is_in_wall := func(at: Vector3) -> bool:
		return (Vector2(at.x, at.z).abs() - Vector2(0.5, 10)).maxf(0.0).length() < _crowd.radius
	var sightings := 0
	for look: int in 300:
		await wait_frames(6)
		sightings += _count(is_in_wall)
	check_equal(sightings, 0)


## Of a disc that the crowd's bodies cover a third of.
func _heap_radius() -> float:
	return _crowd.radius * sqrt(3.0 * _crowd.get_members().size())
