#include "languages/javascript/star_exports.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "languages/javascript/forms.h"
#include "languages/javascript/packages.h"
#include "model/text.h"
#include "model/words.h"

namespace kafkalint::javascript {

StarExports::StarExports(Loader& loader, const CodeFile& file) {
  for (const Import& import : file.imports) {
    if (!import.alias.starts_with(kExported) || !import.alias.ends_with(kWholeModule)) continue;
    const auto position = static_cast<std::uint32_t>(lines_.size());
    const std::string_view specifier = SpecifierOf(import.path);
    const SourceFile* source = loader.Shared<Packages>().Resolve(file.id, specifier);
    lines_.push_back({specifier, source});
    const std::string_view text = source != nullptr ? loader.Text(source->id) : "";
    if (source == nullptr || Contains(text, "export *")) {
      open_.push_back(position);
    } else {
      ForEachDistinctWord(text, [&](std::size_t hash) { words_.emplace_back(hash, position); });
    }
  }
  std::ranges::sort(words_);
}

std::vector<StarExports::Line> StarExports::MayGive(std::string_view name) const {
  // Of a name such as `max_size`, any part will do.
  std::optional<std::size_t> hash;
  ForEachDistinctWord(name, [&](std::size_t part) { hash = part; });
  if (!hash) return lines_;
  std::vector<std::uint32_t> positions = open_;
  for (const auto& word : std::ranges::equal_range(words_, *hash, {}, [](const auto& each) { return each.first; }))
    positions.push_back(word.second);
  std::ranges::sort(positions);
  positions.erase(std::ranges::unique(positions).begin(), positions.end());
  std::vector<Line> lines;
  lines.reserve(positions.size());
  for (const std::uint32_t position : positions) lines.push_back(lines_[position]);
  return lines;
}

}  // namespace kafkalint::javascript
