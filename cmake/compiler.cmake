# How amble's own code is compiled, whatever flags a host or a packager has. These settings end
# with amble's folder, and its flags come after theirs.

if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "amble needs gcc or clang, for their vector types. On Windows use mingw-w64.")
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF) # files reuse each other's private names

# The same bits everywhere: no reordered arithmetic and no fused multiply-add, nor any inlining
# into code that allows them. Without errno, sqrt is one instruction. -ffp-contract stands twice as
# clang warns if it is not off before -fno-fast-math, and it must also have the last word.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
add_compile_options("SHELL:-ffp-contract=off -fno-fast-math -ffp-contract=off")
add_compile_options(-fno-math-errno -fno-lto)

# gcc packs the two doubles of a point into a vector through memory, which stalls the processor.
add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-tree-slp-vectorize>)

# On Windows gcc takes the stack to be aligned for AVX, which it is not (gcc bug 54412).
if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
