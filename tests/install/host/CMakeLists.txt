# Somebody else's project, which links amble both ways. It is copied out of the checkout first.

cmake_minimum_required(VERSION 3.18)
project(host C)
enable_testing()

if(HOST_FETCHES)
  include(FetchContent)
  FetchContent_Declare(amble GIT_REPOSITORY ${HOST_FETCHES} GIT_TAG main)
  FetchContent_MakeAvailable(amble)
else()
  find_package(amble ${HOST_WANTS} REQUIRED)
endif()

# The scenes' own arithmetic has to be exact too.
add_library(scenes OBJECT hashes.c support/golden.c)
set_target_properties(scenes PROPERTIES UNITY_BUILD OFF)
target_compile_options(scenes PRIVATE -w -fno-fast-math -ffp-contract=off -fno-lto)
target_include_directories(scenes PRIVATE
                           . $<TARGET_PROPERTY:amble::amble,INTERFACE_INCLUDE_DIRECTORIES>)

add_executable(with_static $<TARGET_OBJECTS:scenes> own.c)
target_link_libraries(with_static PRIVATE amble::amble)

add_executable(with_shared $<TARGET_OBJECTS:scenes> own.c)
target_link_libraries(with_shared PRIVATE amble::shared)
