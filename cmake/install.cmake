# What `cmake --install` installs. No file names its own prefix, so the whole can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS amble amble_shared EXPORT amble INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/amble TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# For find_package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/amble)
install(EXPORT amble NAMESPACE amble:: FILE amble-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(amble-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/amble-config.cmake ${PROJECT_BINARY_DIR}/amble-config-version.cmake
        DESTINATION ${package_folder})

# For pkg-config.
file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
find_package(Threads REQUIRED)
configure_file(cmake/amble.pc.in amble.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/amble.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(AMBLE_PROGRAM)
  install(TARGETS amble_program)
  if(AMBLE_MPI)
    install(TARGETS amble-mpi)
  endif()
  install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/amble)
  install(FILES README.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC PATTERN *.1 EXCLUDE)
  install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 FILES_MATCHING PATTERN *.1)
  install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/amble
          FILES_MATCHING PATTERN *.schema.json)
endif()
