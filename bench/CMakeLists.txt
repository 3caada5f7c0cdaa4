# The programs and modules that the benchmarks drive.

enable_language(CXX)

find_path(RECAST_HEADERS DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)

# DetourCrowd behind a C interface, which detour.py loads.
add_library(detour_driver MODULE detour_driver.cpp)
target_compile_features(detour_driver PRIVATE cxx_std_17)
target_include_directories(detour_driver SYSTEM PRIVATE ${RECAST_HEADERS})
target_link_libraries(detour_driver PRIVATE Recast Detour DetourCrowd)

# Scenarios, a few steps at a time, for amble_player.py.
add_executable(amble_driver amble_driver.c)
target_link_libraries(amble_driver PRIVATE amble_io)
