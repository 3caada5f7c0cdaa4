# Reports as single HTML files that need no network, with their figures in SVG.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amble_page STATIC ${sources})
target_link_libraries(amble_page PUBLIC amble_output m)
