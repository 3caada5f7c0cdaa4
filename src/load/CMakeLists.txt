# Loading scenarios, with the folders that read their text, their YAML and their drawings.

find_package(PkgConfig REQUIRED)
pkg_check_modules(load_libraries REQUIRED IMPORTED_TARGET yaml-0.1 geos>=3.11 libcjson)

file(GLOB sources CONFIGURE_DEPENDS ../text/*.c ../document/*.c ../drawing/*.c *.c)
add_library(amble_load STATIC ${sources})
target_compile_definitions(amble_load PUBLIC _XOPEN_SOURCE=700 PRIVATE GEOS_USE_ONLY_R_API)
target_link_libraries(amble_load PUBLIC amble_run PRIVATE PkgConfig::load_libraries)

include(${PROJECT_SOURCE_DIR}/cmake/python.cmake)
embed_python(amble_load ${PROJECT_SOURCE_DIR}/src/drawing/python)
set_source_files_properties(../drawing/roles.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
set_source_files_properties(../drawing/python.c PROPERTIES
  COMPILE_DEFINITIONS "_GNU_SOURCE;AMBLE_PYTHON=\"${AMBLE_PYTHON}\"")
