#include "resolve/settings/word_index.h"

#include <algorithm>
#include <array>

#include "model/words.h"

namespace kafkalint {

WordIndex::WordIndex(Loader& loader, std::span<const SourceFile* const> files) : loader_(loader) {
  std::vector<std::vector<std::size_t>> words(files.size());
  loader.ForEach(files.size(), [&](std::size_t i) {
    loader.Scan(files[i]->id, [&](std::string_view text) {
      ForEachDistinctWord(text, [&](std::size_t hash) { words[i].push_back(hash); });
    });
  });
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const std::size_t hash : words[i]) {
      std::vector<FileId>& holders = holders_[hash];
      if (holders.empty() || holders.back() != files[i]->id) holders.push_back(files[i]->id);
    }
  }
}

std::span<const FileId> WordIndex::Candidates(std::string_view phrase) const {
  std::optional<std::span<const FileId>> fewest;
  ForEachDistinctWord(phrase, [&](std::size_t hash) {
    const auto found = holders_.find(hash);
    const std::span<const FileId> files = found != holders_.end() ? found->second : std::span<const FileId>();
    if (!fewest || files.size() < fewest->size()) fewest = files;
  });
  return fewest.value_or(std::span<const FileId>());
}

bool WordIndex::Holds(const std::string& phrase) const {
  const std::array words = {std::string_view(phrase)};
  return answers_.Of(phrase, [&] {
    return std::ranges::any_of(Candidates(phrase), [&](FileId file) { return loader_.Mentions(file, words); });
  });
}

}  // namespace kafkalint
