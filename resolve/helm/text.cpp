#include "resolve/helm/text.h"

#include <algorithm>
#include <cstdint>

#include "model/value.h"

namespace kafkalint::helm {

Text Written(std::string_view bytes, Span span, Origin::Kind kind) {
  Text text = {std::string(bytes), {{0, static_cast<std::uint32_t>(bytes.size()), span, kind}}};
  std::ranges::replace_if(text.text, [](char c) { return c >= '\0' && c <= '\x06'; }, kHole);
  return text;
}

void Append(Text& text, const Text& more) { Append(text, more, 0, more.text.size()); }

void Append(Text& text, const Text& from, std::size_t begin, std::size_t end) {
  auto origin =
      std::ranges::partition_point(from.origins, [&](const Origin& each) { return each.offset + each.size < begin; });
  for (; origin != from.origins.end() && origin->offset <= end; ++origin) {
    const std::size_t first = std::max<std::size_t>(origin->offset, begin);
    const std::size_t last = std::min<std::size_t>(origin->offset + origin->size, end);
    if (first == last && (origin->size != 0 || origin->kind == Origin::Kind::kTemplate)) continue;
    Origin& part = text.origins.emplace_back(*origin);
    part.offset = static_cast<std::uint32_t>(text.text.size() + first - begin);
    part.size = static_cast<std::uint32_t>(last - first);
    if (origin->kind != Origin::Kind::kTemplate || origin->span.end - origin->span.begin != origin->size) continue;
    part.span.begin += static_cast<std::uint32_t>(first - origin->offset);
    part.span.end = part.span.begin + part.size;
  }
  text.text.append(from.text, begin, end - begin);
}

Text Slice(const Text& text, std::size_t begin, std::size_t end) {
  Text part;
  Append(part, text, begin, end);
  return part;
}

Text Replace(const Text& text, std::string_view from, std::string_view to) {
  Text result;
  std::size_t copied = 0;
  for (std::size_t at = text.text.find(from); at != std::string::npos; at = text.text.find(from, copied)) {
    Append(result, text, copied, at);
    copied = at + from.size();
    const auto replaced = text.Within({0, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(copied)});
    const auto guess = std::ranges::find(replaced, Origin::Kind::kGuess, &Origin::kind);
    if (!replaced.empty() && (guess != replaced.end() || replaced[0].kind == Origin::Kind::kValue)) {
      Origin& origin = result.origins.emplace_back(guess != replaced.end() ? *guess : replaced[0]);
      origin.offset = static_cast<std::uint32_t>(result.text.size());
      origin.size = static_cast<std::uint32_t>(to.size());
      // Only what replaces a whole value leaves it blank.
      if (to.empty() && replaced[0].size != from.size()) result.origins.pop_back();
    }
    result.text += to;
  }
  Append(result, text, copied, text.text.size());
  return result;
}

bool HasGuess(const Text& text) { return std::ranges::count(text.origins, Origin::Kind::kGuess, &Origin::kind) > 0; }

}  // namespace kafkalint::helm
