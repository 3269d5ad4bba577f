#include "resolve/settings/word_index.h"

#include <algorithm>
#include <array>
#include <functional>

namespace kafkalint {
namespace {

constexpr std::size_t kBuckets = 1U << 15U;

bool IsWordByte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::size_t BucketOf(std::string_view word) { return std::hash<std::string_view>()(word) % kBuckets; }

/// Calls `visit` with each run of letters and digits, and the byte before it.
template <typename Visit>
void ForEachWord(std::string_view text, Visit visit) {
  for (std::size_t begin = 0; begin < text.size(); ++begin) {
    std::size_t end = begin;
    while (end < text.size() && IsWordByte(text[end])) ++end;
    if (end > begin) visit(text.substr(begin, end - begin), begin > 0 ? text[begin - 1] : ' ');
    begin = end;
  }
}

}  // namespace

WordIndex::WordIndex(Loader& loader, bool (*is_wanted)(std::string_view path)) : loader_(loader), buckets_(kBuckets) {
  for (const SourceFile& file : loader.Below("")) {
    if (!is_wanted(file.path)) continue;
    const auto add = [&](std::string_view word) {
      std::vector<FileId>& files = buckets_[BucketOf(word)];
      if (files.empty() || files.back() != file.id) files.push_back(file.id);
    };
    loader.Scan(file.id, [&](std::string_view text) {
      ForEachWord(text, [&](std::string_view word, char before) {
        add(word);
        // The first letter of `-Dname` or `\nNAME` is no part of the word.
        if (before == '-' || before == '\\') add(word.substr(1));
      });
    });
  }
}

bool WordIndex::Holds(const std::string& phrase) const {
  const std::lock_guard lock(mutex_);
  const auto [answer, is_new] = answers_.try_emplace(phrase);
  if (!is_new) return answer->second;
  const std::vector<FileId>* fewest = nullptr;
  ForEachWord(phrase, [&](std::string_view word, char) {
    const std::vector<FileId>& files = buckets_[BucketOf(word)];
    if (fewest == nullptr || files.size() < fewest->size()) fewest = &files;
  });
  const std::array words = {std::string_view(phrase)};
  answer->second =
      fewest != nullptr && std::ranges::any_of(*fewest, [&](FileId file) { return loader_.Mentions(file, words); });
  return answer->second;
}

}  // namespace kafkalint
