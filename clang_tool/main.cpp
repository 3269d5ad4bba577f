// kafkalint-clang reads a translation unit on standard input and writes its code facts to standard output.

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MemoryBuffer.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <new>

#include "clang_tool/read_unit.h"
#include "model/translation_unit.h"

namespace kafkalint {
namespace {

/// A lower limit that is already in force stays.
void LimitSelf() {
  const rlimit seconds = {kClangSeconds, kClangSeconds + 1};
  const rlimit bytes = {kClangBytes, kClangBytes};
  const rlimit none = {0, 0};
  setrlimit(RLIMIT_CPU, &seconds);
  setrlimit(RLIMIT_DATA, &bytes);
  setrlimit(RLIMIT_CORE, &none);
  std::set_new_handler([] { std::_Exit(kClangOutOfMemory); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { std::_Exit(kClangOutOfMemory); });
}

}  // namespace
}  // namespace kafkalint

int main(int argc, char** /*argv*/) {
  kafkalint::LimitSelf();
  std::ios::sync_with_stdio(false);
  // It is mapped where it is a file, as precompiled headers take megabytes.
  const auto request = argc == 1 ? llvm::MemoryBuffer::getOpenFile(STDIN_FILENO, "request", UINT64_MAX)
                                 : std::make_error_code(std::errc::invalid_argument);
  const std::optional<kafkalint::TranslationUnit> unit = kafkalint::DecodeUnit(request ? (*request)->getBuffer() : "");
  if (!unit) {
    std::cerr << "kafkalint-clang reads C and C++ for the kafkalint of the same release, which starts it by itself\n";
    return kafkalint::kClangOtherVersion;
  }
  std::cout << (unit->files.empty() ? kafkalint::PrecompileHeaders(*unit)
                                    : kafkalint::Encode(kafkalint::ReadUnit(*unit)))
            << std::flush;
  return std::cout ? 0 : 1;
}
