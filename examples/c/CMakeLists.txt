# Each example is a whole program on the public library, and a test: it fails unless all goes well.

find_package(Threads REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /scenario\\.c$)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE amble Threads::Threads m)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()

if(AMBLE_PROGRAM)
  add_executable(example_scenario scenario.c)
  set_target_properties(example_scenario PROPERTIES OUTPUT_NAME scenario)
  target_link_libraries(example_scenario PRIVATE amble::scenario_shared)
  add_test(NAME example_scenario COMMAND example_scenario ${PROJECT_SOURCE_DIR}/examples/demo.yaml)
endif()
