# One libFuzzer program for each fuzz_*.c. Without AMBLE_FUZZ they are only compiled, so that they
# keep up with the code.

file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${fuzz_sources})
  get_filename_component(name ${source} NAME_WE)
  if(AMBLE_FUZZ)
    add_executable(${name} ${source} files.c)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer LINKER:--wrap=am_text_file_read)
  else()
    add_library(${name} OBJECT ${source} files.c)
  endif()
  target_link_libraries(${name} PRIVATE amble_stats)
endforeach()
