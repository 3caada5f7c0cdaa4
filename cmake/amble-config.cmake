# find_package(amble) gives amble::amble, the static library, and amble::shared.

include(${CMAKE_CURRENT_LIST_DIR}/amble-targets.cmake)
