#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "linter/fix/draft.h"
#include "model/diagnostic.h"
#include "model/system.h"

// What a fix would change besides the setting that it names. Such a fix is not offered.
namespace kafkalint {

/// The keys that each written value reaches.
class ValueUses {
 public:
  explicit ValueUses(const System& system);

  /// Whether a change of the value at `span` reaches more than one key.
  bool FeedSeveralKeys(Span span) const;

 private:
  /// Sorted.
  std::vector<std::pair<Span, std::string_view>> uses_;
};

/// Whether the file itself uses the changed key or value somewhere else, by an alias or a placeholder.
bool IsReadElsewhere(const Draft& draft, const Change& change);

/// What a fix must not make worse in a file.
struct FileHealth {
  static FileHealth Of(const Draft& draft);
  bool IsAsGoodAs(const FileHealth& before) const;
  bool operator==(const FileHealth&) const = default;

  std::size_t problems = 0;
  std::size_t values = 0;
  std::size_t repeated_keys = 0;
};

}  // namespace kafkalint
