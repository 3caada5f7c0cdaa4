# The public scenario library, static and shared: the objects of amble_run and amble_load, on top of
# libamble.

function(amble_scenario_library name kind)
  add_library(amble_${name} ${kind} $<TARGET_OBJECTS:amble_run> $<TARGET_OBJECTS:amble_load>)
  add_library(amble::${name} ALIAS amble_${name})
  set_target_properties(amble_${name} PROPERTIES OUTPUT_NAME amble_scenario EXPORT_NAME ${name})
  target_link_libraries(amble_${name} PUBLIC ${ARGN} PRIVATE ${load_libraries_LDFLAGS} m)
endfunction()

# It finds the core's private functions in libamble.a, under the names that they have there.
amble_scenario_library(scenario STATIC amble)
amble_prefix_symbols(amble_scenario)

# libamble.so exports none of those. So this takes in the ones that it calls, such as heaps, the
# codec and the joining of shapes, and hides them. They come from a copy of the core that offers no
# public function, so that every such call goes to libamble.so.
amble_library(amble_borrowed STATIC)
add_custom_command(TARGET amble_borrowed POST_BUILD VERBATIM
  COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=amble_* $<TARGET_FILE:amble_borrowed>)
amble_scenario_library(scenario_shared SHARED amble_shared)
target_link_libraries(amble_scenario_shared PRIVATE $<BUILD_INTERFACE:amble_borrowed>)
target_link_options(amble_scenario_shared PRIVATE
                    LINKER:--as-needed,--gc-sections,--exclude-libs=ALL)
set_target_properties(amble_scenario_shared PROPERTIES INSTALL_RPATH $ORIGIN
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
