# The Debian package that `cpack` makes of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The amble authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Give it a floor plan and people with somewhere to go, and they walk there.")

# For DXF, and for plans that name a coordinate system.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3-ezdxf, python3-pyproj, python3-shapely")

# Other dependencies are read from the binaries, and ldconfig is run after installing.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

include(CPack)
