# The generator of cities.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amble_city STATIC ${sources})
target_link_libraries(amble_city PUBLIC amble_run)
