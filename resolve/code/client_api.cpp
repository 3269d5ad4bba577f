#include "resolve/code/client_api.h"

namespace kafkalint {
namespace {

bool IsFor(const ClientLibrary& library, std::string_view language) {
  return library.api != nullptr && library.api->language == language;
}

}  // namespace

std::vector<std::span<const ApiRow>> WithClientRows(std::string_view language,
                                                    std::vector<std::span<const ApiRow>> own) {
  for (const ClientLibrary* library : ClientLibraries()) {
    if (IsFor(*library, language)) own.push_back(library->api->rows());
  }
  return own;
}

std::vector<std::string_view> ImportWords(std::string_view language) {
  std::vector<std::string_view> words;
  for (const ClientLibrary* library : ClientLibraries()) {
    if (IsFor(*library, language))
      words.insert(words.end(), library->api->import_words.begin(), library->api->import_words.end());
  }
  return words;
}

const ClientApi* ImportedClient(std::string_view language, std::string_view path) {
  for (const ClientLibrary* library : ClientLibraries()) {
    if (!IsFor(*library, language)) continue;
    const ClientApi& api = *library->api;
    if (api.is_import != nullptr ? api.is_import(path) : path == api.package) return &api;
  }
  return nullptr;
}

}  // namespace kafkalint
