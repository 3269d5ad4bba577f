#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/exported.h"

namespace kafkalint {

inline constexpr int kFactsVersion = 1;
/// The value of "kind", which stands in the first lines of every facts file.
inline constexpr std::string_view kFactsKind = "kafkalint-facts";

/// A file that the facts were taken from.
struct FactsSource {
  std::string path;
  std::string digest;
};

/// A facts file. In its spans, the file is an index into `sources`, and the offsets are those of a line, from zero.
struct Facts {
  std::string repository;
  /// Sorted by path.
  std::vector<FactsSource> sources;
  Exported exported;
};

/// Whether a file with this start is a facts file.
inline bool LooksLikeFacts(std::string_view text) {
  constexpr std::size_t kHead = 100;
  return text.substr(0, kHead).find(kFactsKind) != std::string_view::npos;
}

/// The same for a text with either kind of line ending.
std::string DigestOf(std::string_view text);

/// Every list is sorted, or is in the order of the source where that has a meaning.
std::string WriteFacts(Facts facts);
/// Throws UsageError, whose message does not name the file.
Facts ReadFacts(std::string_view text);

struct FactsVisitor {
  /// It is called before `span` is for the value's place.
  std::function<void(Value&)> value;
  std::function<void(Span&)> span;
};

/// Goes over all that a facts file stores.
void Visit(Exported& exported, const FactsVisitor& visitor);
void Visit(ExportedProgram& program, const FactsVisitor& visitor);

}  // namespace kafkalint
