# Files in and out: scenarios, floor plans, trajectories and results.

find_package(PkgConfig REQUIRED)
pkg_check_modules(io_libraries REQUIRED IMPORTED_TARGET yaml-0.1 geos>=3.11 sqlite3 libcjson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amble_io STATIC ${sources})
target_compile_definitions(amble_io PUBLIC _XOPEN_SOURCE=700 PRIVATE GEOS_USE_ONLY_R_API)
target_link_libraries(amble_io PUBLIC amble_scenario PRIVATE PkgConfig::io_libraries)

include(${PROJECT_SOURCE_DIR}/cmake/python.cmake)
embed_python(amble_io ${CMAKE_CURRENT_SOURCE_DIR}/python)
set_source_files_properties(roles.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
set_source_files_properties(python.c PROPERTIES
  COMPILE_DEFINITIONS "_GNU_SOURCE;AMBLE_PYTHON=\"${AMBLE_PYTHON}\"")
