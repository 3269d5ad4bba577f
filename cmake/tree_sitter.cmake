# The tree-sitter runtime and grammars are published as C sources in npm packages, and Debian's runtime is too old for
# them. They are fetched at pinned versions, checked and compiled here; none of their scripts is run.
set(KAFKALINT_DOWNLOADS ${PROJECT_BINARY_DIR}/downloads CACHE PATH "Where the tree-sitter archives are kept")

function(unpack_npm_package package version sha256 result)
  string(REGEX REPLACE "^@(.*)/" "\\1-" stem ${package}-${version})
  set(archive ${KAFKALINT_DOWNLOADS}/${stem}.tgz)
  set(folder ${PROJECT_BINARY_DIR}/grammars/${stem})
  if(NOT EXISTS ${folder}/package)
    if(NOT EXISTS ${archive})
      find_program(NPM npm REQUIRED)
      file(MAKE_DIRECTORY ${KAFKALINT_DOWNLOADS})
      execute_process(COMMAND ${NPM} pack --ignore-scripts --loglevel=error ${package}@${version}
        WORKING_DIRECTORY ${KAFKALINT_DOWNLOADS} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    endif()
    file(SHA256 ${archive} actual)
    if(NOT actual STREQUAL sha256)
      message(FATAL_ERROR "${archive} has the checksum ${actual}, not ${sha256}; remove it and try again")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder} PATTERNS "*.c" "*.h")
  endif()
  set(${result} ${folder}/package PARENT_SCOPE)
endfunction()

# A package with several grammars has each in a FOLDER.
function(add_grammar package version sha256)
  cmake_parse_arguments(grammar "" FOLDER "" ${ARGN})
  unpack_npm_package(${package} ${version} ${sha256} folder)
  if(grammar_FOLDER)
    string(APPEND folder /${grammar_FOLDER})
  endif()
  file(GLOB sources ${folder}/src/*.c)
  target_sources(tree_sitter PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES INCLUDE_DIRECTORIES ${folder}/src)
endfunction()

unpack_npm_package(tree-sitter 0.25.1 07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3 runtime)
set(runtime ${runtime}/vendor/tree-sitter/lib)
add_library(tree_sitter STATIC ${runtime}/src/lib.c)
target_include_directories(tree_sitter SYSTEM PUBLIC ${runtime}/include PRIVATE ${runtime}/src)
target_compile_options(tree_sitter PRIVATE -w)
set_source_files_properties(${runtime}/src/lib.c PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
if(KAFKALINT_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  # A scanner that declares `create()` for `create(void)` has another type to Clang's sanitizer.
  target_compile_options(tree_sitter PRIVATE -fno-sanitize=function)
endif()

add_grammar(tree-sitter-bash 0.25.1 d4b2819508ea97cb8953fff7e304a610d443007bd395c8f03a15de9a8ae4a6f9)
add_grammar(@tree-sitter-grammars/tree-sitter-hcl 1.2.0
  6aa2c0b5e17788fdd238c00c7d18c755771c474c05b6073b17a3cac18881d417)
file(GLOB language_grammars CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/languages/*/grammar.cmake)
foreach(grammars IN LISTS language_grammars)
  include(${grammars})
endforeach()
