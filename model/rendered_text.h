#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/span.h"

namespace kafkalint {

struct Node;

/// Where a run of rendered text comes from.
struct Origin {
  enum class Kind : std::uint8_t {
    kTemplate,  ///< The template's own text. It matches `span` byte for byte where both have one size.
    kValue,     ///< A value that was put in.
    kGuess,     ///< It is made of a stand-in, such as that for the name of a release.
  };

  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  Span span;
  Kind kind = Kind::kTemplate;
};

/// What a template gave.
struct RenderedText {
  std::string text;
  /// In the order of their offsets.
  std::vector<Origin> origins;

  /// The origins of a part of the text.
  std::span<const Origin> Within(Span place) const;
  /// Where to edit a part of the text.
  Span SourceOf(Span place) const;
};

/// The place of a scalar in the text that it was parsed from.
struct Rendering {
  std::shared_ptr<const RenderedText> whole;
  Span place;
};

/// Turns the spans of a tree that was parsed from rendered text into those of the files. A scalar that holds a guess is
/// marked as one where `keeps_guesses` is set, and is unknown otherwise.
void TraceToSource(Node& node, const std::shared_ptr<const RenderedText>& rendered, bool keeps_guesses);

}  // namespace kafkalint
