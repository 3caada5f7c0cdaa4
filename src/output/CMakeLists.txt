# Files out: trajectories, results and stored runs, and the guard that keeps them from doing harm.

find_package(PkgConfig REQUIRED)
pkg_check_modules(output_libraries REQUIRED IMPORTED_TARGET geos>=3.11 sqlite3 libcjson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amble_output STATIC ${sources})
target_compile_definitions(amble_output PRIVATE GEOS_USE_ONLY_R_API)
target_link_libraries(amble_output PUBLIC amble_load PRIVATE PkgConfig::output_libraries)
