# The libraries' tests: one program for each test_*.c. The rest of tests/ is run by pytest.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(GEOS REQUIRED IMPORTED_TARGET geos)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

file(GLOB support_sources CONFIGURE_DEPENDS core/support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC core PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC amble_internal PkgConfig::CMOCKA PkgConfig::GEOS
                                          Threads::Threads m)

# The sanitizers look for faults that a share of the random plans shows as well as all of them.
if(AMBLE_SANITIZE)
  add_compile_definitions(PLAN_COUNT=400)
endif()
if(AMBLE_SANITIZE STREQUAL "thread")
  add_compile_definitions(THREAD_SANITIZER)
endif()

# These start threads, so they are the ones to run under the thread sanitizer.
set(threaded_tests test_same_bits test_memory test_queries test_strides)
add_custom_target(threaded_tests)

# These start first, so that no core is left waiting for them at the end.
set(long_tests test_same_bits test_memory test_paths test_any_method test_houses)

file(GLOB test_sources CONFIGURE_DEPENDS core/test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  if(name IN_LIST threaded_tests)
    set_tests_properties(${name} PROPERTIES LABELS threads)
    add_dependencies(threaded_tests ${name})
  endif()
  if(name IN_LIST long_tests)
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
endforeach()

# It compares a map with landmarks to one without, which the API has no way to ask for.
target_include_directories(test_streets PRIVATE ${PROJECT_SOURCE_DIR}/src)

# core/support/scarcity.h says why.
set(wrap_heaps LINKER:--wrap=am_heap_allocate,--wrap=am_heap_resize,--wrap=am_heap_grow)
target_link_options(test_scarcity PRIVATE ${wrap_heaps})

# On each public library, as the shared one has its own copy of some of the core's functions.
if(AMBLE_PROGRAM)
  foreach(library scenario scenario_shared)
    add_executable(test_${library} scenario/test_scenario.c core/support/checks.c)
    target_include_directories(test_${library} PRIVATE core)
    target_compile_definitions(test_${library}
                               PRIVATE STORED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/compatibility")
    target_link_libraries(test_${library} PRIVATE amble::${library} PkgConfig::CMOCKA)
    add_test(NAME test_${library} COMMAND test_${library})
  endforeach()

  add_executable(test_scarce_memory scenario/test_scarce_memory.c)
  target_compile_definitions(test_scarce_memory
                             PRIVATE SCENES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/scenario/scenes")
  target_link_libraries(test_scarce_memory PRIVATE amble_load test_support)
  target_link_options(test_scarce_memory PRIVATE ${wrap_heaps} LINKER:--wrap=malloc,--wrap=free)
  add_test(NAME test_scarce_memory COMMAND test_scarce_memory)
endif()

# Run by peers/test_rvo2.py.
add_executable(orca_step peers/orca_step.c)
target_link_libraries(orca_step PRIVATE test_support)

# What the tests in install/ compare other builds with.
add_executable(hashes install/host/hashes.c install/host/own.c core/support/golden.c)
target_include_directories(hashes PRIVATE core)
target_link_libraries(hashes PRIVATE amble)

# It forges bytes, and reads those that earlier versions stored.
target_include_directories(test_stored_bytes PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_stored_bytes
                           PRIVATE STORED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/compatibility")

# Writes files for tests/compatibility.
add_executable(store compatibility/store.c)
target_link_libraries(store PRIVATE test_support)

# For scripts/make_reference.py.
if(AMBLE_PROGRAM)
  add_executable(list_keys ../scripts/list_keys.c)
  target_link_libraries(list_keys PRIVATE amble_run)
endif()
