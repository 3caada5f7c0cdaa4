# Scenarios as plain data, and running them. Like the core, this needs only libc.

list(TRANSFORM AMBLE_RUN_FOLDERS REPLACE "(.+)" "../\\1/*.c" OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
add_library(amble_run STATIC ${sources})
target_include_directories(amble_run PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(amble_run PUBLIC amble_internal)
