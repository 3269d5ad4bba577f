#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "linter/fix/draft.h"
#include "linter/fix/side_effects.h"

namespace kafkalint {

/// What one fix would do to one file.
struct Proposal {
  /// Sorted.
  std::span<const Edit> edits;
  /// How many keys it adds.
  std::size_t additions = 0;
  bool is_sound = false;
};

/// The edits of several fixes that keep apart from each other. They must outlive it.
class TakenPlaces {
 public:
  /// Takes all of them, or none where one overlaps an earlier edit or lies right beside it.
  bool Take(std::span<const Edit> edits);
  /// Sorted.
  std::vector<Edit> Edits() const;

 private:
  std::map<Span, const Edit*> edits_;
};

/// Finds the proposals that leave the file as healthy as it is, each by itself. One parse tries many of them together,
/// and they are only tried apart where that shows any other change than the keys that they add.
void TryProposals(const Draft& original, std::span<Proposal> proposals);

}  // namespace kafkalint
