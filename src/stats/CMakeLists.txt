# Statistics on the results of a batch, and their report.

find_package(PkgConfig REQUIRED)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
find_library(csv_library csv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amble_stats STATIC ${sources})
target_compile_definitions(amble_stats PRIVATE _GNU_SOURCE)
target_link_libraries(amble_stats PUBLIC amble_output PRIVATE amble_page PkgConfig::cjson ${csv_library})
