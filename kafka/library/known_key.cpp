#include "kafka/library/known_key.h"

#include <fmt/core.h>

#include <cmath>

#include "model/text.h"

namespace kafkalint {

std::vector<std::string> ChoicesIn(std::string_view text, char separator) {
  std::vector<std::string> words;
  for (const std::string_view word : Split(text, separator)) {
    if (!word.empty()) words.emplace_back(word.substr(0, word.find('=')));
  }
  return words;
}

std::string Bounded(std::string_view type, double min, double max) {
  if (std::isinf(min) && std::isinf(max)) return std::string(type);
  if (std::isinf(min)) return fmt::format("{}, at most {}", type, max);
  return std::isinf(max) ? fmt::format("{}, at least {}", type, min) : fmt::format("{}, {} to {}", type, min, max);
}

}  // namespace kafkalint
