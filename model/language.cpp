#include "model/language.h"

#include <algorithm>

#include "model/path.h"

namespace kafkalint {

const Language* LanguageOf(std::string_view path) {
  const std::string_view extension = Extension(path);
  for (const Language* language : Languages()) {
    if (std::ranges::find(language->extensions, extension) != language->extensions.end()) return language;
  }
  return nullptr;
}

bool IsImportedCode(std::string_view path) {
  const Language* language = LanguageOf(path);
  return language != nullptr && language->read_codebase != nullptr;
}

}  // namespace kafkalint
