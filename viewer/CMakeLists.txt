# The viewer's page, as a library for the program: the engine is compiled to WebAssembly, and
# bundle.mjs puts that and the TypeScript of src/ into one page.

cmake_minimum_required(VERSION 3.20)

set(root ${PROJECT_SOURCE_DIR})
file(GLOB engine_sources CONFIGURE_DEPENDS engine/*.c)

# Never built: this puts the engine among the compile commands, where clang-tidy finds it.
add_library(amble_engine_for_linters OBJECT EXCLUDE_FROM_ALL ${engine_sources})
target_link_libraries(amble_engine_for_linters PRIVATE amble_run)

if(NOT AMBLE_VIEWER)
  add_library(amble_viewer STATIC no_page.c)
  target_include_directories(amble_viewer PRIVATE ${root}/src)
  return()
endif()

find_program(AMBLE_WASM_COMPILER clang REQUIRED)
find_program(AMBLE_NODE node REQUIRED)
find_program(AMBLE_NPM npm REQUIRED)

set(wasm_flags --target=wasm32-wasi -std=c17 -O2 -msimd128 -mbulk-memory -mnontrapping-fptoint
               -ffp-contract=off -fno-math-errno -Wall -Wextra -I${root}/include -I${root}/src)
if(AMBLE_WERROR)
  list(APPEND wasm_flags -Werror)
endif()

function(compile_to_wasm lanes)
  foreach(source ${ARGN})
    file(RELATIVE_PATH name ${root} ${source})
    string(MAKE_C_IDENTIFIER ${name}_${lanes} name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
      COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${AMBLE_WASM_COMPILER} ${wasm_flags} ${lanes}
              -MD -MF ${object}.d -c ${source} -o ${object})
    list(APPEND wasm_objects ${object})
  endforeach()
  set(wasm_objects ${wasm_objects} PARENT_SCOPE)
endfunction()

set(patterns ${AMBLE_CORE_FOLDERS} ${AMBLE_RUN_FOLDERS})
list(TRANSFORM patterns REPLACE "(.+)" "${root}/src/\\1/*.c")
file(GLOB library_sources CONFIGURE_DEPENDS ${patterns})
file(GLOB kernel_sources CONFIGURE_DEPENDS ${root}/src/avoid/kernels/*.c)
compile_to_wasm("" ${library_sources} ${engine_sources})
compile_to_wasm(-DAMBLE_LANES=1 ${kernel_sources})
compile_to_wasm(-DAMBLE_LANES=4 ${kernel_sources})

add_custom_command(OUTPUT engine.wasm DEPENDS ${wasm_objects} VERBATIM
  COMMAND ${AMBLE_WASM_COMPILER} --target=wasm32-wasi -mexec-model=reactor ${wasm_objects}
          -Wl,--export=malloc,--export=free,--strip-all,--stack-first,-z,stack-size=1048576
          -o engine.wasm)

# The page carries the licences of all that is in it, and they are installed beside amble's.
find_file(AMBLE_WASI_LICENCE copyright PATHS /usr/share/doc/wasi-libc NO_DEFAULT_PATH)
include(GNUInstallDirs)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/viewer-licences.txt TYPE DOC)

add_custom_command(OUTPUT page.c BYPRODUCTS viewer-licences.txt VERBATIM
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/engine.wasm
  DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/page.c.d
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install-modules
  COMMAND ${AMBLE_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs engine.wasm
          ${CMAKE_CURRENT_BINARY_DIR}/page.c ${AMBLE_WASI_LICENCE})
add_library(amble_viewer STATIC ${CMAKE_CURRENT_BINARY_DIR}/page.c)
