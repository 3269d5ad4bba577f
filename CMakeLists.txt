cmake_minimum_required(VERSION 3.25)

# Where the user names no compiler, pip names the one that built Python. ccache takes that for another compiler than
# CMake's own choice, and would reuse nothing.
foreach(compiler CC CXX)
  if(SKBUILD AND NOT KAFKALINT_USER_${compiler})
    unset(ENV{${compiler}})
  endif()
endforeach()

project(kafkalint VERSION 0.1.0 LANGUAGES C CXX)

option(KAFKALINT_TESTS "Build the tests and benchmarks" ON)
option(KAFKALINT_CLANG "Build kafkalint-clang, which reads C and C++, where Clang 19 is found" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # With relative paths, a copy of the sources in another folder, such as pip makes, finds the same objects.
  set(CMAKE_C_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
endif()

include(cmake/sanitizers.cmake)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
include(cmake/unity.cmake)
include(cmake/layers.cmake)
include(cmake/static.cmake)
include(cmake/tree_sitter.cmake)

add_layer(model)
add_layer(kafka ONE_UNIT SEES model USES fmt::fmt)
add_layer(parsers SEES model
  USES fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus yaml-cpp tree_sitter
       PkgConfig::utf8proc)
add_layer(resolve SEES model kafka USES fmt::fmt PkgConfig::re2)
add_layer(languages SEES model kafka parsers resolve USES fmt::fmt tree_sitter)
add_layer(libraries SEES model kafka resolve languages USES fmt::fmt)
add_layer(rules SEES model kafka USES fmt::fmt PkgConfig::re2)
add_layer(frameworks SEES model kafka resolve languages libraries rules USES fmt::fmt)
add_layer(linter SEES model kafka parsers resolve rules
  USES CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::re2 PkgConfig::utf8proc pugixml::pugixml
       Threads::Threads)

file(GLOB rule_files CONFIGURE_DEPENDS rules/*/*.cpp frameworks/*/rules/*.cpp)
list(FILTER rule_files EXCLUDE REGEX "/rules/support/[^/]*$")
write_name_list(rules rule_list.inc KAFKALINT_RULE ${rule_files})
file(GLOB command_files CONFIGURE_DEPENDS linter/commands/*_command.cpp)
write_name_list(linter command_list.inc KAFKALINT_COMMAND ${command_files})
include(cmake/report_page.cmake)
target_compile_definitions(kafkalint_linter PRIVATE KAFKALINT_VERSION="${PROJECT_VERSION}")

add_executable(kafkalint linter/main.cpp)
target_link_libraries(kafkalint PRIVATE kafkalint_core)
target_compile_options(kafkalint PRIVATE ${KAFKALINT_WARNINGS})
if(KAFKALINT_STATIC)
  # A static program would sort its unwind tables at the first exception, which takes 8 ms. With these two weak
  # symbols left undefined, the unwinder searches the table that the linker has sorted.
  target_link_options(kafkalint PRIVATE -static
    LINKER:--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info)
  target_link_libraries(kafkalint PRIVATE $<$<BOOL:${jemalloc_ARCHIVE}>:${jemalloc_ARCHIVE}>)
endif()

if(KAFKALINT_CLANG)
  add_subdirectory(clang_tool)
endif()

include(cmake/install.cmake)

if(KAFKALINT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
