find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp */*_test.cpp support/*.cpp)
add_executable(kafkalint_tests)
add_unity_sources(kafkalint_tests 1 ${test_sources})
target_include_directories(kafkalint_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR})
target_link_libraries(kafkalint_tests PRIVATE kafkalint_core fmt::fmt nlohmann_json::nlohmann_json PkgConfig::re2 GTest::gtest_main)
# Test code gains nothing from optimisation, and takes three times as long to compile with it.
target_compile_options(kafkalint_tests PRIVATE -O0 -Wall -Wno-missing-field-initializers)
if(TARGET kafkalint-clang)
  add_dependencies(kafkalint_tests kafkalint-clang)
  # The tests run the linter in their own process, which looks for kafkalint-clang beside itself.
  file(CREATE_LINK ../kafkalint-clang ${CMAKE_CURRENT_BINARY_DIR}/kafkalint-clang SYMBOLIC)
endif()
# In two halves, which ctest runs side by side.
foreach(half 0 1)
  add_test(NAME kafkalint_tests_${half} COMMAND kafkalint_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(kafkalint_tests_${half} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${half}")
endforeach()

# bench/some_name_bench.cpp is the target some_name_bench.
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*_bench.cpp)
foreach(source IN LISTS bench_sources)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE kafkalint_core fmt::fmt benchmark::benchmark_main)
endforeach()

# fuzz/some_name_fuzz.cpp is the target some_name_fuzz, which links only in the build that scripts/fuzz makes.
add_library(fuzz_support OBJECT EXCLUDE_FROM_ALL fuzz/fuzz.cpp)
target_link_libraries(fuzz_support PUBLIC kafkalint_core nlohmann_json::nlohmann_json)
add_custom_target(fuzzers)
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
foreach(source IN LISTS fuzz_sources)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE fuzz_support)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
