cmake_minimum_required(VERSION 3.18)

file(STRINGS include/amble/base.h version_line REGEX "define AMBLE_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(amble VERSION ${version} DESCRIPTION "A crowd simulator" LANGUAGES C)

# With no options this builds the core library alone, which needs only libc.
option(AMBLE_PROGRAM "Build the amble program (needs libyaml, GEOS and SQLite)" OFF)
option(AMBLE_MPI "Let amble batch share its runs under mpirun (needs MPICH)" OFF)
option(AMBLE_TESTS "Build the tests (needs cmocka and GEOS)" OFF)
option(AMBLE_BENCH "Build the benchmarks' drivers (needs the program, C++ and Recast)" OFF)
option(AMBLE_WERROR "Treat warnings as errors" OFF)
set(AMBLE_SANITIZE "" CACHE STRING "Sanitizers to build with, as in address,undefined")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Fused multiply-add would change the bits from one processor to the next; without errno, sqrt is
# one instruction and needs no libm.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(AMBLE_WERROR)
  add_compile_options(-Werror)
endif()

if(AMBLE_SANITIZE)
  # -O1 overrides the build type's level: it compiles far sooner, and keeps the stack readable.
  string(APPEND CMAKE_C_FLAGS_RELEASE " -O1")
  add_compile_options(-fsanitize=${AMBLE_SANITIZE} -fno-sanitize-recover=all -g
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${AMBLE_SANITIZE})
endif()

add_subdirectory(src)
if(AMBLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(AMBLE_BENCH)
  add_subdirectory(bench)
endif()
