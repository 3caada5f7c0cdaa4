extends "case.gd"
## The map that a world takes from its scene: regions, links, doors and obstacles.

const Blocks := preload("../demo/blocks.gd")

const WEST := Vector3(2, 0, 2)
const EAST := Vector3(18, 0, 2)


func test_a_world_with_no_mesh_is_an_open_plane() -> void:
	add_world()
	add_child(NavigationRegion3D.new())
	add_child(AmbleDoor3D.new())
	world.debug_enabled = true
	var agent := add_agent(Vector3.ZERO)
	agent.target_position = Vector3(-20, 0, 9)
	play(10)
	check_near(where(agent), Vector3(-20, 0, 9))
	check_equal(world.get_map_error(), "")


func test_a_mesh_that_makes_no_map_says_why_until_it_is_mended() -> void:
	expect_error("makes no map")
	add_world([Rect2(0, 0, 20, 4)])
	add_floor(Rect2(0, 0, 20, 4), 3.0)
	var agent := add_agent(WEST + Vector3.UP * 3)
	agent.target_position = EAST + Vector3.UP * 3
	play(1)
	var before := where(agent)
	var broken := add_floor(Rect2(0, 10, 4, 4))
	broken.navigation_mesh.add_polygon([0, 1, 99])
	play(1)
	check(not world.get_map_error().is_empty(), "there is an error to read")
	check_equal(where(agent), before)
	broken.free()
	play(8)
	check_near(where(agent), EAST + Vector3.UP * 3)


func test_a_gap_is_wider_than_the_bake_has_left_it() -> void:
	add_world()
	var region := Blocks.new(0.5)
	region.add_box(Vector3(0, -1, -6), Vector3(20, 0, 6))
	region.add_box(Vector3(9, 0, -6), Vector3(11, 3, -1))
	region.add_box(Vector3(9, 0, 1), Vector3(11, 3, 6))
	add_child(region)
	region.bake_navigation_mesh(false)
	check_near(world.find_path(WEST, EAST, 0.65)[-1], EAST, 0.6)
	check(world.find_path(WEST, EAST, 1.1)[-1].x < 10, "one wider than the gap stays behind")


func test_no_body_fits_where_it_would_cut_the_corner_of_a_baked_wall() -> void:
	add_world()
	seed(5)
	for bake: Vector2 in [Vector2(0.5, 0.25), Vector2(1, 0.25), Vector2(0.25, 0.125)]:
		var region := Blocks.new(bake.x)
		region.navigation_mesh.cell_size = bake.y
		region.add_box(Vector3(-5, -1, -5), Vector3(50, 0, 50))
		var walls: Dictionary[Node3D, Vector3] = {}
		for lot: int in 36:
			var half := Vector3(randf_range(0.2, 0.5), 3, randf_range(0.5, 2.5))
			var wall := region.add_box(-half, half)
			wall.position = Vector3(lot % 6 * 9 + randf(), 0, floori(lot / 6.0) * 9 + randf())
			wall.rotation.y = randf() * TAU if lot % 3 else 0.0
			walls[wall] = half
		add_child(region)
		region.bake_navigation_mesh(false)
		for wall: Node3D in walls:
			var gap := _nearest_body(wall, walls[wall], 0.5)
			check(gap >= 0.5, "baked with %s, a centre is %.3f m from a wall" % [bake, gap])
		region.free()


## How near to a box a body's centre gets, at any of its corners.
func _nearest_body(wall: Node3D, half: Vector3, radius: float) -> float:
	var nearest := INF
	for side: Vector3 in [
		Vector3(1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, 1), -Vector3(1, 0, 1)
	]:
		for turn: float in [-PI / 4.0, 0.0, PI / 4.0]:
			var wanted := half * side + side.rotated(Vector3.UP, turn) * radius / 2.0
			var found := wall.to_local(world.get_closest_point(wall.to_global(wanted), radius))
			nearest = minf(nearest, (found.abs() - half).maxf(0.0).length())
	return nearest


func test_a_region_warns_of_what_the_map_cannot_honour() -> void:
	expect_error("Ford has an enter_cost")
	expect_error("Ford may cut into walls")
	add_world()
	var ford := add_floor(Rect2(0, 0, 20, 4))
	ford.name = "Ford"
	ford.enter_cost = 5
	check_equal(world._get_configuration_warnings().size(), 1)
	ford.navigation_mesh.agent_radius = ford.navigation_mesh.cell_size
	check_equal(world._get_configuration_warnings().size(), 2)
	play(0.1)


func test_routes_keep_off_dear_regions_and_those_of_other_layers() -> void:
	add_world([Rect2(0, 0, 5, 12), Rect2(15, 0, 5, 12), Rect2(5, 8, 10, 4)])
	var ford := add_floor(Rect2(5, 0, 10, 4))
	check_equal(world.find_path(WEST, EAST, 0.5).size(), 2)
	ford.travel_cost = 10
	world.rebuild()
	check(world.find_path(WEST, EAST, 0.5).size() > 2, "the dear ford is avoided")

	ford.travel_cost = 1
	ford.navigation_layers = 2
	world.rebuild()
	var walker := add_agent(WEST)
	var swimmer := add_agent(WEST + Vector3.BACK * 1.2)
	swimmer.navigation_layers = 3
	walker.target_position = EAST
	swimmer.target_position = EAST
	play(0.5)
	check(walker.get_remaining_distance() > 19, "the walker goes round")
	check(swimmer.get_remaining_distance() < 17, "the swimmer takes the ford")


func test_agents_keep_their_orders_when_a_region_is_switched_on() -> void:
	add_world([Rect2(0, 0, 8, 4), Rect2(12, 0, 8, 4)])
	var bridge := add_floor(Rect2(8, 0, 4, 4))
	bridge.enabled = false
	var agent := add_agent(WEST)
	agent.target_position = EAST
	var crowd := add_crowd()
	crowd.go_to(crowd.spawn(Vector3(1, 0, 1)), Vector3(15, 0, 1))
	play(1)
	check(not agent.is_target_reachable(), "the bridge is out")
	bridge.enabled = true
	play(8)
	check_near(where(agent), EAST)
	check_near(crowd.get_position(0), Vector3(15, 0, 1))


func test_one_that_has_stopped_short_goes_on_when_a_way_opens() -> void:
	add_world([Rect2(0, 0, 8, 4), Rect2(12, 0, 8, 4)])
	var bridge := add_floor(Rect2(8, 0, 4, 4))
	bridge.enabled = false
	var boulder := AmbleObstacle3D.new()
	boulder.position = Vector3(14, 0, 2)
	boulder.radius = 2.5
	add_child(boulder)
	var agent := add_agent(WEST)
	var endings := record(agent.order_finished)
	agent.go_to(EAST, Vector3.ZERO, 7)
	play(5)
	bridge.enabled = true
	play(5)
	check(where(agent).x > 9, "a new map has let it onto the bridge")
	boulder.free()
	play(5)
	check_near(where(agent), EAST)
	world.rebuild()
	play(1)
	check_equal(endings, [[7, false], [7, false], [7, true]])


func test_a_link_leads_upstairs_while_it_is_enabled() -> void:
	add_world([Rect2(0, 0, 20, 4)])
	add_floor(Rect2(10, 0, 10, 4), 3.0)
	var link := add_link(Vector3(11, 3, 2), Vector3(9, 0, 2))
	link.enabled = false
	var agent := add_agent(WEST)
	agent.approach_nearest = false
	var links := record(agent.link_reached)
	agent.target_position = EAST + Vector3.UP * 3
	play(1)
	check_equal(agent.get_activity(), AmbleWalkers.Activity.NO_ROUTE)
	link.enabled = true
	play(12)
	check_near(where(agent), EAST + Vector3.UP * 3)
	check_equal(links.size(), 1)
	check_equal(links[0][0]["owner"], link)
	check_equal(links[0][0]["link_exit_position"], Vector3(11, 3, 2))


func test_an_animated_link_is_left_when_the_game_says_so() -> void:
	add_world([Rect2(0, 0, 8, 4), Rect2(12, 0, 8, 4)])
	var crossing := AmbleCrossing.new()
	crossing.animated = true
	add_link(Vector3(7, 0, 2), Vector3(13, 0, 2)).add_child(crossing)
	var agent := add_agent(WEST)
	var landings := record(agent.link_left)
	agent.target_position = EAST
	play(8)
	check_equal(agent.get_activity(), AmbleWalkers.Activity.ON_LINK)
	agent.finish_link()
	play(4)
	check_equal(landings.size(), 1)
	check_near(where(agent), EAST)


func test_a_shut_door_holds_an_agent_until_it_opens() -> void:
	add_world([Rect2(0, 0, 20, 4)])
	var door := AmbleDoor3D.new()
	door.position = Vector3(10, 0, 2)
	door.rotation.y = PI / 2.0
	door.width = 4.0
	door.shut = true
	add_child(door)
	var agent := add_agent(WEST)
	agent.target_position = EAST
	var endings := record(agent.order_finished)
	var stalls := record(agent.stalled)
	play(15)
	check(where(agent).x < 10, "it waits")
	check_equal(agent.get_activity(), AmbleWalkers.Activity.WAITING)
	check(agent.is_target_reachable(), "the door may open")
	check_equal([endings.size(), stalls.size()], [0, 1])
	door.shut = false
	play(8)
	check_near(where(agent), EAST)


func test_a_faulty_door_is_named_by_its_path() -> void:
	expect_error("/Short has an end that meets no wall")
	add_world([Rect2(0, 0, 4, 20)])
	for z: float in [5.0, 10.0, 15.0]:
		var door := AmbleDoor3D.new()
		door.name = "Short" if z == 10.0 else "Sound"
		door.width = 2.0 if z == 10.0 else 4.0
		door.position = Vector3(2, 0, z)
		add_child(door)
	check(str($Short.get_path()) in world.get_map_error(), world.get_map_error())


func test_a_door_in_a_gap_that_the_bake_has_closed_points_to_its_radius() -> void:
	expect_error("is not on the floor*agent_radius")
	add_world()
	var region := Blocks.new(0.5)
	region.add_box(Vector3(-6, -1, -6), Vector3(6, 0, 6))
	region.add_box(Vector3(-6, 0, -0.5), Vector3(-0.6, 3, 0.5))
	region.add_box(Vector3(0.6, 0, -0.5), Vector3(6, 3, 0.5))
	add_child(region)
	region.bake_navigation_mesh(false)
	add_child(AmbleDoor3D.new())
	check("agent_radius" in world.get_map_error(), world.get_map_error())

	region.navigation_mesh.agent_radius = 0.2
	region.navigation_mesh.cell_size = 0.1
	region.bake_navigation_mesh(false)
	check_equal(world.get_map_error(), "")
	check(world.find_path(Vector3(0, 0, 4), Vector3(0, 0, -4), 0.35)[-1].z < 0, "it is open")


func test_an_obstacle_blocks_where_its_node_is() -> void:
	add_world([Rect2(0, 0, 20, 12)])
	var bystander := add_agent(Vector3(10, 0, 2))
	var pushes := record(bystander.displaced)
	play(0.1)
	var crate := AmbleObstacle3D.new()
	crate.vertices = [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)]
	crate.position = Vector3(10, 0, 2)
	add_child(crate)
	play(0.1)
	check(not world.is_in_sight(WEST, EAST), "it blocks")
	check_equal(pushes.size(), 1)
	crate.position.z = 8
	play(0.1)
	check(world.is_in_sight(WEST, EAST), "it has left the old place")
	check_near(world.get_closest_point(Vector3(10.9, 0, 8), 0.5), Vector3(11.5, 0, 8))
	crate.free()
	play(0.1)
	check_near(world.get_closest_point(Vector3(10.9, 0, 8), 0.5), Vector3(10.9, 0, 8))


func test_in_2d_all_is_in_pixels() -> void:
	var polygon := NavigationPolygon.new()
	polygon.add_outline([Vector2(0, 0), Vector2(640, 0), Vector2(640, 320), Vector2(0, 320)])
	var region := NavigationRegion2D.new()
	region.navigation_polygon = polygon
	region.position = Vector2(100, 100)
	add_child(region)
	region.bake_navigation_polygon(false)
	var flat := AmbleWorld2D.new()
	flat.debug_enabled = true
	add_child(flat)
	var pillar := AmbleObstacle2D.new()
	pillar.position = Vector2(300, 200)
	pillar.radius = 50
	add_child(pillar)

	var agent := AmbleAgent2D.new()
	var body := Node2D.new()
	body.position = Vector2(150, 200)
	body.add_child(agent)
	add_child(body)
	agent.go_to(Vector2(450, 200), Vector2.DOWN)
	var crowd := AmbleCrowd2D.new()
	var looks := MultiMeshInstance2D.new()
	looks.multimesh = MultiMesh.new()
	looks.add_child(crowd)
	add_child(looks)
	crowd.go_to(crowd.spawn(Vector2(600, 300)), Vector2(600, 900), Vector2.UP)

	var nearest := INF
	for frame: int in 400:
		await wait_frames(1)
		nearest = minf(nearest, body.position.distance_to(pillar.position))
	check(nearest >= 59.9 and nearest < 80, "it skirts the pillar, not by %f" % nearest)
	check_near(body.position, Vector2(450, 200), 5)
	check_near(body.transform.x, Vector2.DOWN)
	var drawn := looks.multimesh.buffer
	check_near(Vector2(drawn[3], drawn[7]), Vector2(600, 410), 8)
	check_near(Vector2(drawn[0], drawn[4]), Vector2.UP)


func test_nodes_that_are_set_up_wrongly_warn_in_the_editor() -> void:
	var holder := Node.new()
	add_child(holder)
	var misplaced: Array[Node] = [AmbleAgent3D.new(), AmbleCrowd3D.new(), AmbleCrossing.new()]
	add_world()
	for node: Node in misplaced:
		holder.add_child(node)
		check_equal(node._get_configuration_warnings().size(), 1)
	check_equal(world._get_configuration_warnings().size(), 1)

	add_floor(Rect2(0, 0, 5, 5))
	var agent := add_agent(WEST)
	for node: Node in [world, agent, add_crowd()]:
		check_equal(node._get_configuration_warnings().size(), 0)
	agent.owner = self
	world.free()
	check_equal(agent._get_configuration_warnings().size(), 1)
