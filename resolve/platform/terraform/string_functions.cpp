#include <re2/re2.h>

#include <algorithm>
#include <string>
#include <vector>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/terraform/functions.h"

namespace kafkalint::terraform {
namespace {

using enum Term::Type;

/// It keeps the work of one call small.
constexpr std::size_t kLongestResult = 65'536;

/// Terraform counts and changes the case of whole characters.
bool IsAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string TextOrHole(const Term& term) {
  const Term text = Converted(term, kString);
  return text.Is(kString) ? text.text : std::string(1, kHole);
}

Term Formatted(std::string_view pattern, std::span<const Term> values, Span span) {
  static const RE2 kVerb(R"(([^%]*)%(0[1-9])?([%sdv]))");
  std::string text;
  re2::StringPiece rest(pattern.data(), pattern.size());
  for (std::string before, width, verb; RE2::Consume(&rest, kVerb, &before, &width, &verb);) {
    text += before + (verb == "%" ? "%" : "");
    if (verb == "%") continue;
    if (values.empty() || !(values[0].IsPrimitive() || values[0].Is(kUnknown))) return Term::Unknown(span);
    std::string piece = TextOrHole(verb == "d" ? Converted(values[0], kNumber) : values[0]);
    // %v gives a large number an exponent.
    const bool is_odd =
        (verb == "v" && values[0].Is(kNumber) && piece.size() > 6) || (verb == "d" && !ParseInteger(piece));
    if (is_odd || (!width.empty() && (verb != "d" || piece.starts_with('-')))) piece = kHole;
    if (const std::size_t wanted = width.empty() ? 0 : width[1] - '0';
        piece != std::string(1, kHole) && piece.size() < wanted)
      piece.insert(0, wanted - piece.size(), '0');
    text += piece;
    values = values.subspan(1);
  }
  const std::string_view tail(rest.data(), rest.size());
  return Contains(tail, "%") || !values.empty() ? Term::Unknown(span) : Term::String(text.append(tail), span);
}

Term FormattedList(const Call& call) {
  if (call.arguments.size() != 2 || !call.arguments[1].IsSequence()) return call.Unknown();
  std::vector<Term> items;
  for (const Term& item : call.arguments[1].items)
    items.push_back(Formatted(call.arguments[0].text, {&item, 1}, item.span));
  return Term::Collection(kList, std::move(items), call.span);
}

Term Joined(const Call& call) {
  std::vector<std::string> pieces;
  for (const Term& list : call.arguments.subspan(1)) {
    if (!list.IsSequence()) return call.Unknown();
    for (const Term& item : list.items) pieces.push_back(TextOrHole(item));
  }
  if (pieces.size() * call.arguments[0].text.size() > kLongestResult) return call.Unknown();
  return Term::String(Join(pieces, call.arguments[0].text), call.span);
}

Term Replaced(const Call& call, std::string text, const std::string& from, const std::string& to) {
  if (from.empty() || text.size() * to.size() > kLongestResult) return call.Unknown();
  if (from.size() < 2 || !from.starts_with('/') || !from.ends_with('/'))
    return Term::String(ReplaceAll(text, from, to), call.span);
  const RE2 pattern(from.substr(1, from.size() - 2), RE2::Quiet);
  if (!pattern.ok() || to.find_first_of("$\\") != std::string::npos || RE2::FullMatch("", pattern))
    return call.Unknown();
  RE2::GlobalReplace(&text, pattern, to);
  return Term::String(std::move(text), call.span);
}

Term Substring(const Call& call, const std::string& text, std::optional<std::int64_t> offset,
               std::optional<std::int64_t> length) {
  const std::int64_t size = std::ssize(text);
  if (!offset || !length || *offset < -size || !IsAscii(text)) return call.Unknown();
  const auto begin = static_cast<std::size_t>(std::min(*offset < 0 ? size + *offset : *offset, size));
  return Term::String(text.substr(begin, *length < 0 ? std::string::npos : static_cast<std::size_t>(*length)),
                      call.span);
}

Term OfOneString(const Call& call, const std::string& text) {
  if (!IsAscii(text)) return call.Unknown();
  if (call.name == "length") return Term::Number(static_cast<double>(text.size()), call.span);
  if (call.name == "lower" || call.name == "upper")
    return Term::String(call.name == "lower" ? Lower(text) : Upper(text), call.span);
  if (call.name == "trimspace")
    return Trim(text) == text ? Converted(call.arguments[0], kString)
                              : Term::String(std::string(Trim(text)), call.arguments[0].span);
  const bool has_name = !text.empty() && !text.ends_with('/');
  return call.name == "basename" && has_name ? Term::String(std::string(FileName(text)), call.span) : call.Unknown();
}

Term OfTwoStrings(const Call& call, std::string text, const std::string& part) {
  if (call.name == "startswith") return Term::Bool(text.starts_with(part), call.span);
  if (call.name == "endswith") return Term::Bool(text.ends_with(part), call.span);
  if (call.name == "strcontains") return Term::Bool(Contains(text, part), call.span);
  if (call.name == "trimprefix") return Term::String(text.substr(text.starts_with(part) ? part.size() : 0), call.span);
  if (call.name == "trimsuffix")
    return Term::String(text.substr(0, text.size() - (text.ends_with(part) ? part.size() : 0)), call.span);
  if (call.name == "trim" && IsAscii(part)) {
    text.erase(text.find_last_not_of(part) + 1);
    return Term::String(text.erase(0, text.find_first_not_of(part)), call.span);
  }
  if (call.name != "split" || text.size() != 1) return call.Unknown();
  std::vector<Term> items;
  for (const std::string_view piece : Split(part, text[0]))
    items.push_back(Term::String(std::string(piece), call.arguments[1].span));
  return Term::Collection(kList, std::move(items), call.span);
}

}  // namespace

std::optional<Term> CallOnStrings(const Call& call) {
  if (const Term& first = call.arguments[0]; first.Is(kString) && first.IsKnown()) {
    if (call.name == "format") return Formatted(first.text, call.arguments.subspan(1), call.span);
    if (call.name == "formatlist") return FormattedList(call);
    if (call.name == "join") return Joined(call);
  }
  std::vector<std::string> texts;
  for (const Term& argument : call.arguments) {
    if (Contains(texts.emplace_back(TextOrHole(argument)), {&kHole, 1})) return std::nullopt;
  }
  if (texts.size() == 1) return OfOneString(call, texts[0]);
  if (texts.size() == 2) return OfTwoStrings(call, texts[0], texts[1]);
  if (call.name == "replace") return Replaced(call, texts[0], texts[1], texts[2]);
  if (call.name == "substr") return Substring(call, texts[0], ParseInteger(texts[1]), ParseInteger(texts[2]));
  return std::nullopt;
}

}  // namespace kafkalint::terraform
