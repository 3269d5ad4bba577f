#include "model/loader.h"

#include <algorithm>
#include <cstring>

namespace kafkalint {

bool Loader::Mentions(FileId file, std::span<const std::string_view> words) {
  bool found = false;
  Scan(file, [&](std::string_view text) {
    found = !text.empty() && std::ranges::any_of(words, [text](std::string_view word) {
      return memmem(text.data(), text.size(), word.data(), word.size()) != nullptr;
    });
  });
  return found;
}

}  // namespace kafkalint
