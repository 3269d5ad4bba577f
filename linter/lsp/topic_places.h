#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linter/lsp/pointer.h"

namespace kafkalint {

/// Where a topic is declared, written or read. It comes again for each way to run its program.
struct TopicPlace {
  enum class Kind : std::uint8_t { kDeclares, kWrites, kReads };

  Kind kind = Kind::kDeclares;
  const Value* name = nullptr;
  /// The name in the declaration, the send or the subscription. All of that where the name is not seen in it.
  Span span;
  /// The count that is declared, or that is in force for this use. May be null.
  const Value* partitions = nullptr;
  /// The declaration that linking chose for a use. May be null.
  const Topic* declaration = nullptr;
  /// Either may be null.
  const Application* application = nullptr;
  const Value* group = nullptr;
};

std::vector<TopicPlace> TopicPlacesIn(const Snapshot& snapshot);
/// Those whose name is written at the cursor or comes from there. Failing that, those whose place it is in.
std::vector<TopicPlace> PlacesAt(const Snapshot& snapshot, std::span<const TopicPlace> all, Span cursor);
/// Those that have the known name of one of `some`.
std::vector<TopicPlace> PlacesNamedAs(std::span<const TopicPlace> all, std::span<const TopicPlace> some);

}  // namespace kafkalint
