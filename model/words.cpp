#include "model/words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace kafkalint {
namespace {

enum ByteClass : std::uint8_t { kNoPart = 0, kDigit = 1, kLetter = 2 };

constexpr auto kByteClasses = [] {
  std::array<ByteClass, 256> classes{};
  for (std::size_t c = 0; c < classes.size(); ++c) {
    if (c >= '0' && c <= '9') classes[c] = kDigit;
    if (((c | ' ') >= 'a' && (c | ' ') <= 'z') || c >= 0x80) classes[c] = kLetter;
  }
  return classes;
}();

constexpr std::uint64_t kWordFactor = 0x9E3779B97F4A7C15;

}  // namespace

void ForEachDistinctWord(std::string_view text, const std::function<void(std::size_t hash)>& visit) {
  std::vector<std::uint64_t> recent(std::bit_ceil(std::min<std::size_t>(text.size() / 8, 4096)));
  const auto class_at = [&](std::size_t at) { return kByteClasses[static_cast<unsigned char>(text[at])]; };
  // Returns the end of the run.
  const auto take = [&](std::size_t at) {
    std::uint64_t hash = 0;
    unsigned classes = 0;
    for (; at < text.size() && class_at(at) != kNoPart; ++at) {
      hash = (std::rotl(hash, 7) ^ static_cast<unsigned char>(text[at])) + (hash >> 3U);
      classes |= class_at(at);
    }
    hash *= kWordFactor;
    if (classes >= kLetter && std::exchange(recent[(hash >> 40U) & (recent.size() - 1)], hash) != hash) visit(hash);
    return at;
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (class_at(at) == kNoPart) continue;
    if (at > 0 && (text[at - 1] == '-' || text[at - 1] == '\\')) take(at + 1);
    at = take(at);
  }
}

}  // namespace kafkalint
