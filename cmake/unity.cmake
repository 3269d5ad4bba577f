option(KAFKALINT_UNITY "Compile the files of each folder together" ON)

# Adds the sources to the target as one unity file for each folder that is `depth` deep. Most of a small file's compile
# time goes into headers and templates that its neighbours need too.
# CMake's own unity files hold absolute paths, so ccache would not match them in a copy of the sources.
function(add_unity_sources target depth)
  if(NOT KAFKALINT_UNITY)
    target_sources(${target} PRIVATE ${ARGN})
    return()
  endif()
  set(units "")
  foreach(source IN LISTS ARGN)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "/" ";" folder ${folder})
    list(SUBLIST folder 0 ${depth} folder)
    list(JOIN folder "_" unit)
    list(APPEND units ${unit})
    string(APPEND text_of_${unit} "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/unity/${target}/${unit}.cpp CONTENT "${text_of_${unit}}")
    target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/unity/${target}/${unit}.cpp)
  endforeach()
  # GCC takes a file that a unity file includes for a header, where a file-local type in a class would be a mistake.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
