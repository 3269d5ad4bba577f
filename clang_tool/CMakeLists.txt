# kafkalint-clang is the only part that links LLVM. Without Clang's libraries the rest is still built.
# It is looked for anew each time, as another release's may have been found before Clang 19 was installed.
find_program(LLVM_CONFIG NAMES llvm-config-19 llvm-config HINTS /opt/homebrew/opt/llvm@19/bin /usr/local/opt/llvm@19/bin
  NO_CACHE)
if(LLVM_CONFIG)
  execute_process(COMMAND ${LLVM_CONFIG} --version --includedir --libdir OUTPUT_VARIABLE answer
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REPLACE "\n" ";" answer "${answer}")
  list(POP_FRONT answer llvm_version llvm_include llvm_lib)
endif()
if(llvm_version MATCHES "^19\\." AND EXISTS ${llvm_include}/clang/Tooling/Tooling.h)
  find_library(CLANG_CPP_LIBRARY clang-cpp PATHS ${llvm_lib} NO_DEFAULT_PATH)
  find_library(LLVM_LIBRARY LLVM PATHS ${llvm_lib} NO_DEFAULT_PATH)
endif()
if(NOT CLANG_CPP_LIBRARY OR NOT LLVM_LIBRARY)
  message(STATUS "Clang 19's libraries were not found, so kafkalint-clang is not built and C and C++ are not checked")
  return()
endif()

# LLVM's inline code must match its libraries, which have no sanitizers; so the model is compiled here again.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "" COMPILE_DEFINITIONS "" LINK_OPTIONS "")
set(include_root ${PROJECT_BINARY_DIR}/layers/clang_tool)
file(MAKE_DIRECTORY ${include_root})
foreach(layer clang_tool model)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${include_root}/${layer} SYMBOLIC)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(model_sources code.cpp path.cpp text.cpp translation_unit.cpp)
list(TRANSFORM model_sources PREPEND ${PROJECT_SOURCE_DIR}/model/)
add_executable(kafkalint-clang)
add_unity_sources(kafkalint-clang 1 ${sources} ${model_sources})
target_include_directories(kafkalint-clang PRIVATE ${include_root})
target_include_directories(kafkalint-clang SYSTEM PRIVATE ${llvm_include})
target_compile_definitions(kafkalint-clang PRIVATE KAFKALINT_CLANG_RESOURCES="${llvm_lib}/clang/19")
# GCC finds null pointers in Clang's inline functions that are not there.
target_compile_options(kafkalint-clang PRIVATE ${KAFKALINT_WARNINGS} -fno-rtti -Wno-nonnull)
target_link_libraries(kafkalint-clang PRIVATE ${CLANG_CPP_LIBRARY} ${LLVM_LIBRARY})
add_dependencies(kafkalint kafkalint-clang)
set_target_properties(kafkalint-clang PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  INSTALL_RPATH_USE_LINK_PATH ON)
