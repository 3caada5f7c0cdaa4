# Scenarios as plain data, and running them. Like the core, this needs only libc.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amble_scenario STATIC ${sources})
target_include_directories(amble_scenario PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(amble_scenario PUBLIC amble_internal)
