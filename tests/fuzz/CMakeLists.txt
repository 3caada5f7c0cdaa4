# One libFuzzer program for each fuzz_*.c, and store_seeds. Without AMBLE_FUZZ they are only
# compiled, so that they keep up with the code.

add_library(fuzz_support OBJECT files.c scenes.c)
target_link_libraries(fuzz_support PUBLIC amble_stats amble_import amble_batch)
target_link_options(fuzz_support INTERFACE LINKER:--wrap=am_text_file_read,--wrap=am_python_run)

file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${fuzz_sources} store_seeds.c)
  get_filename_component(name ${source} NAME_WE)
  if(AMBLE_FUZZ)
    add_executable(${name} ${source})
  else()
    add_library(${name} OBJECT ${source})
  endif()
  target_link_libraries(${name} PRIVATE fuzz_support)
  if(AMBLE_FUZZ AND source IN_LIST fuzz_sources)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()
