# find_package(amble) gives amble::amble, the static library, and amble::shared. If the program
# was built, the component `scenario` gives amble::scenario and amble::scenario_shared.

include(${CMAKE_CURRENT_LIST_DIR}/amble-targets.cmake)

foreach(amble_component IN LISTS amble_FIND_COMPONENTS)
  if(amble_FIND_REQUIRED_${amble_component} AND NOT TARGET amble::${amble_component})
    set(amble_FOUND FALSE)
    set(amble_NOT_FOUND_MESSAGE "This amble was built without the component ${amble_component}.")
  endif()
endforeach()
