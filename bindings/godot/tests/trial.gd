extends RefCounted
## A crowd that crosses a field of blocks, which can be played with nodes, with a MultiMesh, and by
## twin.c through the C API. The tests compare their hashes, and the benchmark their times.

const Blocks := preload("../demo/blocks.gd")
const Ground := preload("../addons/amble/internal/ground.gd")

# Those that go to the twin are exact as 32-bit floats.
const RADIUS := 0.3125
const SPEED := 3.0
const WITHIN := 0.5
const LINK_TIME := 1.5

## The field is made of square lots, each with a block in its middle. Metres.
const LOT := 16
const BLOCK := 5.0

var starts := PackedVector3Array()
var targets := PackedVector3Array()

## Both ends of each link.
var links: Array[PackedVector3Array] = []

var _mesh: NavigationMesh


## The field is `side` metres each way, which is a whole number of lots.
func _init(count: int, side: int, tree: SceneTree) -> void:
	var field := Blocks.new()
	field.add_box(Vector3(-1, -1, -1), Vector3(side + 1, 0, side + 1))
	for x: int in range(0, side, LOT):
		for z: int in range(0, side, LOT):
			var corner := Vector3(x, 0, z) + Vector3(1, 0, 1) * (LOT - BLOCK) / 2.0
			field.add_box(corner, corner + Vector3(BLOCK, 1.25, BLOCK))
	tree.root.add_child(field)
	field.bake_navigation_mesh(false)
	_mesh = field.navigation_mesh
	field.free()

	var points: Array[Vector3] = []
	for x: int in side:
		for z: int in side:
			var point := Vector3(x + 0.5, 0.5, z + 0.5)
			if distance_to_block(point) > 0.9:
				points.append(point)
	seed(1)
	points.shuffle()
	starts = points.slice(0, count)
	points.shuffle()
	targets = points.slice(0, count)


## To the nearest block, along x or z; it is negative inside one.
static func distance_to_block(point: Vector3) -> float:
	var x := absf(fposmod(point.x, LOT) - LOT / 2.0)
	var z := absf(fposmod(point.z, LOT) - LOT / 2.0)
	return maxf(x, z) - BLOCK / 2.0


## The region and its links, with nobody on them.
func create_level() -> Node3D:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = _mesh
	for ends: PackedVector3Array in links:
		var crossing := AmbleCrossing.new()
		crossing.time = LINK_TIME
		var link := NavigationLink3D.new()
		link.start_position = ends[0]
		link.end_position = ends[1]
		link.add_child(crossing)
		region.add_child(link)
	return region


func add_nodes(level: Node3D) -> Array[AmbleAgent3D]:
	var agents: Array[AmbleAgent3D] = []
	for start: Vector3 in starts:
		var agent := AmbleAgent3D.new()
		_describe(agent)
		var body := Node3D.new()
		body.position = start
		body.add_child(agent)
		level.add_child(body)
		agents.append(agent)
	for index: int in agents.size():
		agents[index].target_position = targets[index]
	return agents


func add_crowd(level: Node3D) -> AmbleCrowd3D:
	var crowd := AmbleCrowd3D.new()
	_describe(crowd)
	var looks := MultiMeshInstance3D.new()
	looks.multimesh = MultiMesh.new()
	looks.multimesh.mesh = CapsuleMesh.new()
	looks.add_child(crowd)
	level.add_child(looks)
	for start: Vector3 in starts:
		crowd.spawn(start)
	for index: int in targets.size():
		crowd.go_to(index, targets[index])
	return crowd


## Has the program that AMBLE_TWIN names play it, at `rate` steps a second. Returns its hash and its
## seconds, as words.
func play_in_c(max_step: float, rate: int, warm_up_steps: int, steps: int) -> PackedStringArray:
	var vertices := _mesh.get_vertices()
	var numbers := PackedFloat32Array(
		[max_step, Ground.clearance_of(_mesh), vertices.size(), _mesh.get_polygon_count()]
	)
	numbers += _floats_of(vertices)
	for index: int in _mesh.get_polygon_count():
		numbers += PackedFloat32Array(Array(_mesh.get_polygon(index)))
	numbers.append(links.size())
	for ends: PackedVector3Array in links:
		numbers += _floats_of(ends) + PackedFloat32Array([LINK_TIME])
	numbers += PackedFloat32Array([RADIUS, SPEED, starts.size()]) + _floats_of(starts)
	numbers += PackedFloat32Array([WITHIN]) + _floats_of(targets)
	numbers += PackedFloat32Array([rate, warm_up_steps, steps])

	var file := FileAccess.create_temp(FileAccess.WRITE, "trial")
	file.store_buffer(numbers.to_byte_array())
	file.flush()
	var output: Array[String] = []
	if OS.execute(OS.get_environment("AMBLE_TWIN"), [file.get_path_absolute()], output, true) != 0:
		push_error("The twin failed: %s" % "".join(output))
		return ["0", "0"]
	return output[0].strip_edges().split(" ")


static func _describe(walkers: AmbleWalkers) -> void:
	walkers.radius = RADIUS
	walkers.max_speed = SPEED
	walkers.target_desired_distance = WITHIN


static func _floats_of(points: PackedVector3Array) -> PackedFloat32Array:
	return points.to_byte_array().to_float32_array()
