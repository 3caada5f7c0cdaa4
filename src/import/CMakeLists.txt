# Making a scenario from a drawing.

find_package(PkgConfig REQUIRED)
pkg_check_modules(import_libraries REQUIRED IMPORTED_TARGET geos>=3.11 libcjson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amble_import STATIC ${sources})
target_compile_definitions(amble_import PRIVATE _GNU_SOURCE GEOS_USE_ONLY_R_API)
target_link_libraries(amble_import PUBLIC amble_output PRIVATE PkgConfig::import_libraries m)
