# Designated initialisers leave fields at their defaults on purpose.
set(KAFKALINT_WARNINGS -Wall -Wextra -Wpedantic -Wno-missing-field-initializers -Werror)
# In a unity file, a variable would shadow the file-local names of its neighbours.
if(NOT KAFKALINT_UNITY)
  list(APPEND KAFKALINT_WARNINGS -Wshadow)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # When GCC 12 optimises, these misfire inside std::string, std::vector and std::optional.
  list(APPEND KAFKALINT_WARNINGS -Wno-restrict -Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow
       -Wno-stringop-overread)
else()
  # Clang 19 reports a deprecated call inside libstdc++ 12's own std::stable_sort.
  list(APPEND KAFKALINT_WARNINGS -Wno-deprecated-declarations)
endif()
# A new warning of another compiler than CI's must not stop someone who only installs the program.
if(NOT KAFKALINT_TESTS AND NOT "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^GNU 12\\.")
  list(REMOVE_ITEM KAFKALINT_WARNINGS -Werror)
endif()

# All the layers in one archive. A lower layer may declare a list, such as that of the languages, that a higher one fills.
add_library(kafkalint_core STATIC)

# The objects of the folder's sources. Its include path holds links to itself and to the layers that it SEES and
# nothing else, so including any other layer fails the build. Each subfolder is one unity file, or with ONE_UNIT the layer.
function(add_layer name)
  cmake_parse_arguments(layer ONE_UNIT "" "SEES;USES" ${ARGN})
  set(include_root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${include_root}/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/linter/main\\.cpp$")
  if(NOT sources)
    add_library(kafkalint_${name} INTERFACE)
    return()
  endif()
  add_library(kafkalint_${name} OBJECT)
  if(layer_ONE_UNIT)
    add_unity_sources(kafkalint_${name} 1 ${sources})
  else()
    add_unity_sources(kafkalint_${name} 2 ${sources})
  endif()
  list(TRANSFORM layer_SEES PREPEND ${PROJECT_BINARY_DIR}/layers/)
  target_include_directories(kafkalint_${name} PRIVATE ${include_root} ${layer_SEES})
  target_link_libraries(kafkalint_${name} PRIVATE ${layer_USES})
  target_compile_options(kafkalint_${name} PRIVATE ${KAFKALINT_WARNINGS})
  target_link_libraries(kafkalint_core PRIVATE kafkalint_${name})
  target_include_directories(kafkalint_core INTERFACE ${include_root})
endfunction()

# Writes MACRO(some_name) for each some_name.cpp, in the order of the names, where the layer can include it.
function(write_name_list layer output macro)
  set(stems ${ARGN})
  list(TRANSFORM stems REPLACE "^.*/(.*)\\.cpp$" "\\1")
  list(SORT stems)
  list(TRANSFORM stems REPLACE ".+" "${macro}(\\0)\n")
  list(JOIN stems "" lines)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/layers/${layer}/${output} CONTENT "${lines}")
endfunction()
