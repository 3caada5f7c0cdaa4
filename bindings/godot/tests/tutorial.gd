extends RefCounted
## Follows the steps of the tutorial whose path is in the environment variable AMBLE_TUTORIAL.


## What the pattern's first group matches, wherever it does in the page.
static func find_all(pattern: String) -> Array[String]:
	var page := FileAccess.get_file_as_string(OS.get_environment("AMBLE_TUTORIAL"))
	var found: Array[String] = []
	for one: RegExMatch in RegEx.create_from_string(pattern).search_all(page):
		found.append(one.get_string(1))
	return found


static func make_scene() -> Node3D:
	var scene := Node3D.new()
	scene.add_child(_make_region(), true)
	scene.add_child(AmbleWorld3D.new(), true)

	var capsules := MultiMeshInstance3D.new()
	capsules.multimesh = MultiMesh.new()
	capsules.multimesh.mesh = CapsuleMesh.new()
	var crowd := AmbleCrowd3D.new()
	crowd.name = "AmbleCrowd3D"
	crowd.path_height_offset = -0.5
	capsules.add_child(crowd)
	scene.add_child(capsules, true)

	var camera := Camera3D.new()
	camera.position = Vector3(0, 22, 22)
	camera.rotation_degrees.x = -55
	scene.add_child(camera, true)
	var light := DirectionalLight3D.new()
	light.rotation_degrees = Vector3(-45, 70, 0)
	light.shadow_enabled = true
	scene.add_child(light, true)

	var script := GDScript.new()
	script.source_code = "\n".join(find_all("(?s)```gdscript\n(.*?)```"))
	script.reload()
	scene.set_script(script)
	return scene


static func click(scene: Node3D, point: Vector3, button := MOUSE_BUTTON_LEFT) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = true
	event.position = scene.get_viewport().get_camera_3d().unproject_position(point)
	scene.get_viewport().push_input(event, true)


static func _make_region() -> NavigationRegion3D:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	var ground := PlaneMesh.new()
	ground.size = Vector2(40, 40)
	var wall := BoxMesh.new()
	wall.size = Vector3(1, 4, 20)
	# Outside the editor, Godot warns of a bake that reads the nodes' meshes itself.
	var source := NavigationMeshSourceGeometryData3D.new()
	for mesh: Mesh in [ground, wall]:
		var instance := MeshInstance3D.new()
		instance.mesh = mesh
		region.add_child(instance)
		source.add_faces(mesh.get_faces(), Transform3D.IDENTITY)
	NavigationServer3D.bake_from_source_geometry_data(region.navigation_mesh, source)
	return region
