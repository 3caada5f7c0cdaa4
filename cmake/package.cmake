# The Debian package that `cpack` makes of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The amble authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS gdal-bin) # to import DXF
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Give it a floor plan and people with somewhere to go, and they walk there.")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS gdal-bin) # for importing DXF drawings

# Dependencies are read from the binaries, and ldconfig is run after installing.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

include(CPack)
