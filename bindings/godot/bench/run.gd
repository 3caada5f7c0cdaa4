extends SceneTree
## Times amble beside Godot's own agents, and beside its step in C.
## docs/guides/godot.md has the method.
##
## An argument of `nodes`, `outcomes` or `crowd` runs only that part.

const GodotWalker := preload("../demo/godot_walker.gd")
const Trial := preload("../tests/trial.gd")

## The sides of the fields for 2,000 and for 10,000 agents, in metres: roomy, and then packed.
const FIELDS: Array[Vector2i] = [Vector2i(128, 288), Vector2i(64, 144)]

const ROUNDS := 3

## Godot's agents look for neighbours within so many metres: by default, and when tuned for speed.
const DEFAULT_REACH := 50.0
const TUNED_REACH := 3.0

## By then all have their routes, and after the timed frames most are still walking.
const WARM_UP_SECONDS := 2
const TIMED_SECONDS := 6
const OUTCOME_SECONDS := 120

## Two bodies count as overlapping from so many metres.
const LEAST_OVERLAP := 0.01

var _level: Node3D
var _world: AmbleWorld3D
var _bodies: Array[Node3D] = []
var _arrived: Dictionary[Node3D, bool] = {}


func _initialize() -> void:
	await physics_frame
	var parts := OS.get_cmdline_user_args()
	for sides: Vector2i in FIELDS:
		print("Fields of %d m for 2,000, and %d m for 10,000" % [sides.x, sides.y])
		if parts.is_empty() or "nodes" in parts:
			await _time_nodes(Trial.new(2000, sides.x, self))
		if parts.is_empty() or "outcomes" in parts:
			var trial := Trial.new(2000, sides.x, self)
			await _print_outcome("amble", trial, _add_amble_nodes)
			await _print_outcome("Godot", trial, _add_godot_walkers.bind(DEFAULT_REACH))
		if parts.is_empty() or "crowd" in parts:
			var trial := Trial.new(10000, sides.y, self)
			await _time_crowd(trial, 60)
			await _time_crowd(trial, 20)
	quit()


func _time_nodes(trial: Trial) -> void:
	var ours: Array[float] = []
	var by_default: Array[float] = []
	var tuned: Array[float] = []
	for turn: int in ROUNDS:
		by_default.append(await _time_frames(trial, _add_godot_walkers.bind(DEFAULT_REACH)))
		ours.append(await _time_frames(trial, _add_amble_nodes))
		tuned.append(await _time_frames(trial, _add_godot_walkers.bind(TUNED_REACH)))
	_print_times("2,000 nodes", "amble", ours, "Godot", by_default)
	_print_times("2,000 nodes", "amble", ours, "Godot tuned", tuned)


func _time_crowd(trial: Trial, rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	var in_godot: Array[float] = []
	var in_c: Array[float] = []
	for turn: int in ROUNDS:
		in_godot.append(await _time_frames(trial, _add_amble_crowd))
		var steps := TIMED_SECONDS * rate
		var twin := trial.play_in_c(_world.max_step, rate, WARM_UP_SECONDS * rate, steps)
		in_c.append(1000.0 * twin[1].to_float() / steps)
		if twin[0] != str(_world.get_hash()):
			push_error("The two did not do the same work: their hashes differ.")
	_print_times("10,000 in a MultiMesh at %d Hz" % rate, "frame", in_godot, "step in C", in_c)
	Engine.physics_ticks_per_second = 60


func _print_outcome(title: String, trial: Trial, populate: Callable) -> void:
	await _set_up(trial, populate)
	var overlaps: Array[float] = []
	var in_walls := 0.0
	var arrivals: Array[int] = []
	for second: int in OUTCOME_SECONDS:
		await _wait(Engine.physics_ticks_per_second)
		overlaps.append_array(_overlaps())
		in_walls += _bodies.filter(_is_in_wall).size()
		if second % 30 == 29:
			arrivals.append(_arrived.size())
	var pairs := float(overlaps.size()) / OUTCOME_SECONDS
	var deepest: float = overlaps.max() if overlaps else 0.0
	print("%s: arrived by each half minute: %s" % [title, arrivals])
	print("  %.1f pairs overlap on average, by up to %.2f m" % [pairs, deepest])
	print("  %.1f are inside a block on average" % (in_walls / OUTCOME_SECONDS))


func _set_up(trial: Trial, populate: Callable) -> void:
	if _level:
		_level.free()
	_bodies.clear()
	_arrived.clear()
	_level = trial.create_level()
	root.add_child(_level)
	# Godot makes its map on another thread, and an agent that asks too soon gets no path.
	var map := _level.get_world_3d().navigation_map
	await _wait(10)
	while NavigationServer3D.map_get_path(map, trial.starts[0], trial.targets[0], true).is_empty():
		await _wait(1)
	populate.call(trial)


func _add_amble_crowd(trial: Trial) -> void:
	_world = AmbleWorld3D.new()
	_level.add_child(_world)
	trial.add_crowd(_level)


func _add_amble_nodes(trial: Trial) -> void:
	_level.add_child(AmbleWorld3D.new())
	for agent: AmbleAgent3D in trial.add_nodes(_level):
		_watch(agent.get_parent(), agent.target_reached)


func _add_godot_walkers(trial: Trial, reach: float) -> void:
	for index: int in trial.starts.size():
		var walker := GodotWalker.new(Trial.RADIUS, Trial.SPEED)
		walker.position = trial.starts[index]
		_level.add_child(walker)
		walker.agent.neighbor_distance = reach
		walker.agent.target_desired_distance = Trial.WITHIN
		walker.agent.target_position = trial.targets[index]
		_watch(walker, walker.agent.target_reached)


func _watch(body: Node3D, arrival: Signal) -> void:
	_bodies.append(body)
	arrival.connect(func() -> void: _arrived[body] = true)


func _wait(frames: int) -> void:
	for frame: int in frames:
		await physics_frame


## Milliseconds of the processor for a whole physics frame, over all of Godot's threads.
func _time_frames(trial: Trial, populate: Callable) -> float:
	await _set_up(trial, populate)
	await _wait(WARM_UP_SECONDS * Engine.physics_ticks_per_second)
	var frames := TIMED_SECONDS * Engine.physics_ticks_per_second
	var start := _processor_nanoseconds()
	await _wait(frames)
	return (_processor_nanoseconds() - start) / 1e6 / frames


static func _processor_nanoseconds() -> int:
	var total := 0
	for thread: String in DirAccess.get_directories_at("/proc/self/task"):
		var file := FileAccess.open("/proc/self/task/%s/schedstat" % thread, FileAccess.READ)
		total += file.get_line().get_slice(" ", 0).to_int()
	return total


## How deep each pair that overlaps does so.
func _overlaps() -> Array[float]:
	var points: Array[Vector2] = []
	for body: Node3D in _bodies:
		points.append(Vector2(body.position.x, body.position.z))
	points.sort()
	var depths: Array[float] = []
	for first: int in points.size():
		var second := first + 1
		while second < points.size() and points[second].x - points[first].x < 2.0 * Trial.RADIUS:
			var depth := 2.0 * Trial.RADIUS - points[first].distance_to(points[second])
			if depth > LEAST_OVERLAP:
				depths.append(depth)
			second += 1
	return depths


static func _is_in_wall(body: Node3D) -> bool:
	return Trial.distance_to_block(body.position) < 0.0


static func _print_times(
	title: String, name: String, times: Array[float], other: String, other_times: Array[float]
) -> void:
	var ratios: Array[float] = []
	for index: int in times.size():
		ratios.append(times[index] / other_times[index])
	print(
		(
			"%s, in ms: %s %s, %s %s; ratio %s"
			% [title, name, _spread(times), other, _spread(other_times), _spread(ratios)]
		)
	)


## The median, the least and the most.
static func _spread(numbers: Array[float]) -> String:
	numbers.sort()
	return "%.3f (%.3f to %.3f)" % [numbers[numbers.size() >> 1], numbers[0], numbers[-1]]
