#include "model/language.h"

#include <unordered_map>

#include "model/path.h"

namespace kafkalint {

const Language* LanguageOf(std::string_view path) {
  static const auto kByExtension = [] {
    std::unordered_map<std::string_view, const Language*> languages;
    for (const Language* language : Languages()) {
      for (const std::string_view extension : language->extensions) languages.emplace(extension, language);
    }
    return languages;
  }();
  const auto found = kByExtension.find(Extension(path));
  return found != kByExtension.end() ? found->second : nullptr;
}

bool IsImportedCode(std::string_view path) {
  const Language* language = LanguageOf(path);
  return language != nullptr && language->read_codebase != nullptr;
}

}  // namespace kafkalint
