#include "model/rendered_text.h"

#include <algorithm>
#include <cctype>
#include <string_view>

#include "model/document.h"

namespace kafkalint {
namespace {

/// The part of `place` that a run of the template's own text covers, as offsets into the rendered text.
Span Overlap(const Origin& origin, Span place) {
  return {place.file, std::max(origin.offset, place.begin), std::min(origin.offset + origin.size, place.end)};
}

Span InTemplate(const Origin& origin, Span place) {
  if (origin.span.end - origin.span.begin != origin.size) return origin.span;
  const Span part = Overlap(origin, place);
  return {origin.span.file, origin.span.begin + part.begin - origin.offset,
          origin.span.begin + part.end - origin.offset};
}

}  // namespace

std::span<const Origin> RenderedText::Within(Span place) const {
  const auto first = std::ranges::partition_point(
      origins, [&](const Origin& origin) { return origin.offset + origin.size <= place.begin; });
  const std::uint32_t end = std::max(place.end, place.begin + 1);
  return {first, std::partition_point(first, origins.end(), [&](const Origin& origin) { return origin.offset < end; })};
}

Span RenderedText::SourceOf(Span place) const {
  Span written;
  Span value;
  bool has_own_words = false;
  for (const Origin& origin : place.InSource() ? Within(place) : std::span<const Origin>()) {
    if (!origin.span.InSource()) continue;
    if (origin.kind == Origin::Kind::kValue) {
      value = origin.span;
      continue;
    }
    const Span part = Overlap(origin, place);
    const bool has_words = std::ranges::any_of(std::string_view(text).substr(part.begin, part.end - part.begin),
                                               [](unsigned char c) { return std::isalnum(c) != 0; });
    const Span own = InTemplate(origin, place);
    if (!written.InSource() || (has_words && !has_own_words)) {
      written = own;
    } else if (own.file == written.file && own.begin >= written.end && own.begin - written.end < 200) {
      written.end = own.end;
    }
    has_own_words = has_own_words || has_words;
  }
  // A prefix that many names share comes first, and a name's own part last.
  return value.InSource() && !has_own_words ? value : written;
}

void TraceToSource(Node& node, const std::shared_ptr<const RenderedText>& rendered, bool keeps_guesses) {
  const Span place = node.span;
  const auto has_guess = [&](Span part) {
    return part.InSource() && std::ranges::count(rendered->Within(part), Origin::Kind::kGuess, &Origin::kind) > 0;
  };
  if (node.IsScalar() && node.text.find_first_of(" \n{=") != std::string::npos) {
    node.rendering = std::make_shared<const Rendering>(rendered, place);
  }
  if (node.IsScalar() && node.text.find('\n') == std::string::npos && has_guess(place)) {
    if (keeps_guesses) node.tag = Node::Tag::kGuess;
    if (!keeps_guesses) node.text = kHole;
  }
  node.key_span = rendered->SourceOf(node.key_span);
  // A map or a list may be made of several files, so it stands where it starts.
  node.span = rendered->SourceOf(node.IsScalar() ? place : Span{place.file, place.begin, place.begin + 1});
  if (!node.span.InSource()) node.span = node.key_span;
  for (Node& child : node.children) TraceToSource(child, rendered, keeps_guesses);
}

}  // namespace kafkalint
