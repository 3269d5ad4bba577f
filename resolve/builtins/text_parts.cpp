#include "resolve/builtins/text_parts.h"

#include <re2/re2.h>

#include <algorithm>

#include "model/text.h"
#include "resolve/code/evaluator.h"

namespace kafkalint {
namespace {

constexpr std::size_t kLongestCutText = 4096;

/// Languages count characters differently beyond ASCII.
bool IsPlainText(const Datum& datum) {
  const std::string& text = datum.value.text;
  return datum.IsScalar() && text.size() <= kLongestCutText &&
         std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

Datum UnknownPart(Call& call, const Datum& text, const Datum& other) {
  return call.UnknownFrom(text.IsScalar() ? other : text);
}

Datum ListOfPieces(Call& call, const Datum& text, const std::vector<std::string>& pieces) {
  std::vector<Datum> items;
  items.reserve(pieces.size());
  for (const std::string& piece : pieces) items.push_back(WithText(text, piece));
  return call.run.NewList(std::move(items), call.span);
}

}  // namespace

Datum WithText(Datum original, std::string text) {
  original.value.text = std::move(text);
  original.value.type = ValueType::kText;
  return original;
}

Datum Slice(Call& call, const Datum& whole, const Datum& first, const Datum& bound) {
  const Object* list = whole.As("List");
  if (list != nullptr ? list->incomplete : !IsPlainText(whole)) return call.UnknownFrom(whole);
  const std::int64_t size = list != nullptr ? std::ssize(list->items) : std::ssize(whole.value.text);
  const auto index = [&](const Datum& given, std::int64_t open) -> std::optional<std::int64_t> {
    const std::optional<std::int64_t> at = given.unassigned || given.IsNull() ? open : given.value.AsInteger();
    return at ? std::optional(std::clamp<std::int64_t>(*at < 0 ? *at + size : *at, 0, size)) : std::nullopt;
  };
  const std::optional<std::int64_t> begin = index(first, 0);
  const std::optional<std::int64_t> end = index(bound, size);
  if (!begin || !end) return call.Unknown();
  const std::int64_t last = std::max(*begin, *end);
  if (list != nullptr) return call.run.NewList({list->items.begin() + *begin, list->items.begin() + last}, call.span);
  return WithText(whole, {whole.value.text.begin() + *begin, whole.value.text.begin() + last});
}

Datum SplitAt(Call& call, const Datum& text, const Datum& separator, std::int64_t most_cuts, bool from_back) {
  const std::string& cut = separator.value.text;
  if (!text.IsScalar() || !separator.IsScalar() || cut.empty()) return UnknownPart(call, text, separator);
  std::vector<std::string> pieces;
  std::string_view rest = text.value.text;
  for (; most_cuts != 0; --most_cuts) {
    const std::size_t at = from_back ? rest.rfind(cut) : rest.find(cut);
    if (at == std::string_view::npos) break;
    const std::string_view before = rest.substr(0, at);
    const std::string_view after = rest.substr(at + cut.size());
    pieces.emplace_back(from_back ? after : before);
    rest = from_back ? before : after;
  }
  pieces.emplace_back(rest);
  if (from_back) std::ranges::reverse(pieces);
  return ListOfPieces(call, text, pieces);
}

Datum SplitAtBlanks(Call& call, const Datum& text) {
  Datum list = SplitAtPattern(call, text, KnownDatum(R"(\s+)", {}));
  if (list.object != nullptr) std::erase_if(list.object->items, [](const Datum& each) { return each.value.Is(""); });
  return list;
}

Datum SplitAtPattern(Call& call, const Datum& text, const Datum& pattern) {
  if (!IsPlainText(text) || !IsPlainText(pattern)) return UnknownPart(call, text, pattern);
  const RE2 separator(pattern.value.text, RE2::Quiet);
  // Languages differ on groups and on an empty match.
  if (!separator.ok() || separator.NumberOfCapturingGroups() > 0 || RE2::PartialMatch("", separator))
    return call.Unknown();
  std::string marked = text.value.text;
  RE2::GlobalReplace(&marked, separator, "\x01");
  return SplitAt(call, WithText(text, std::move(marked)), KnownDatum("\x01", {}));
}

Datum ReplacePattern(Call& call, const Datum& text, const Datum& pattern, const Datum& replacement) {
  if (!IsPlainText(text) || !IsPlainText(pattern)) return UnknownPart(call, text, pattern);
  const RE2 sought(pattern.value.text, RE2::Quiet);
  if (!IsPlainText(replacement) || replacement.value.text.find_first_of("$\\") != std::string::npos || !sought.ok() ||
      RE2::PartialMatch("", sought) || replacement.value.text.size() > 64)
    return call.Unknown();
  std::string changed = text.value.text;
  RE2::GlobalReplace(&changed, sought, replacement.value.text);
  return WithText(text, std::move(changed));
}

Datum WithoutAffix(Call& call, const Datum& text, const Datum& affix, bool is_prefix) {
  if (!text.IsScalar() || !affix.IsScalar()) return UnknownPart(call, text, affix);
  std::string_view rest = text.value.text;
  const std::string& part = affix.value.text;
  if (is_prefix && rest.starts_with(part)) rest.remove_prefix(part.size());
  if (!is_prefix && rest.ends_with(part)) rest.remove_suffix(part.size());
  return WithText(text, std::string(rest));
}

Datum Stripped(Call& call, const Datum& text, const Datum& characters, bool front, bool back) {
  if (!text.IsScalar() || !IsPlainText(characters)) return UnknownPart(call, text, characters);
  std::string rest = text.value.text;
  if (back) rest.erase(rest.find_last_not_of(characters.value.text) + 1);
  if (front) rest.erase(0, rest.find_first_not_of(characters.value.text));
  return WithText(text, std::move(rest));
}

Datum PathOfUrl(Call& call, const Datum& url) {
  static const RE2 kUrl(R"([a-zA-Z][\w+.-]*://[^/?#]*([^?#%;]*)(?:[?#].*)?)");
  std::string path;
  return url.IsScalar() && RE2::FullMatch(url.value.text, kUrl, &path) ? WithText(url, path) : call.UnknownFrom(url);
}

}  // namespace kafkalint
