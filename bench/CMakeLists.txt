# The programs and modules that the benchmarks drive.

add_library(navmesh STATIC navmesh.cpp)
target_include_directories(navmesh SYSTEM PUBLIC ${RECAST_HEADERS})
target_link_libraries(navmesh PUBLIC Recast Detour)

# DetourCrowd behind a C interface, which detour.py loads.
add_library(detour_driver MODULE detour_driver.cpp)
target_link_libraries(detour_driver PRIVATE navmesh DetourCrowd)

# amble's maps and routes and Detour's paths, which routing.py loads.
add_library(routing_driver MODULE routing_driver.c detour_paths.cpp)
target_compile_definitions(routing_driver PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(routing_driver PRIVATE amble navmesh)

# Scenarios, a few steps at a time, for amble_player.py.
add_executable(amble_driver amble_driver.c)
target_link_libraries(amble_driver PRIVATE amble_load)

# What a game's changes cost, for docs/guides/embedding.md.
add_executable(changes changes.c)
target_link_libraries(changes PRIVATE amble m)

# Saving and restoring, for snapshots.py.
add_executable(snapshots snapshots.c)
target_compile_definitions(snapshots PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(snapshots PRIVATE amble)

# A crowd on any level, and its routes beside Detour's, for docs/guides/levels.md.
add_executable(levels levels.cpp levels_bake.c)
target_link_libraries(levels PRIVATE amble_load navmesh)

# The C side of python_steps.py.
add_executable(python_steps python_steps.c)
target_link_libraries(python_steps PRIVATE amble::scenario)
