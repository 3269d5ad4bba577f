// The part of PropertyResolver that fills `${key:default}`.

#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "resolve/settings/injected_variables.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint {
namespace {

constexpr std::size_t kDeepest = 64;
constexpr std::size_t kMostPlaceholders = 2000;
constexpr std::size_t kMostUnresolved = 500;
constexpr std::size_t kLongestValue = std::size_t{1} << 20;
constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kKeyCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";

// The first `wanted` that is outside every pair of braces.
std::size_t FindOutsideBraces(std::string_view text, char wanted, std::size_t from = 0) {
  int depth = 0;
  for (std::size_t i = from; i < text.size(); ++i) {
    if (depth == 0 && text[i] == wanted) return i;
    if (text[i] == '{') ++depth;
    if (text[i] == '}') --depth;
  }
  return kNowhere;
}

Value PartOf(const Value& whole, std::string_view text) {
  Value part = whole;
  part.type = ValueType::kText;
  part.text = text;
  if (text.find(kHole) == kNowhere && !whole.IsKnown()) {
    part.certainty = Certainty::kKnown;
    part.cause = {};
  }
  return part;
}

Cause WhyUnknown(std::string_view key, const std::optional<Value>& gap) {
  if (key == Upper(key)) return {Cause::kVariablePlaceholder, std::string(key)};
  return gap ? gap->cause : Cause{Cause::kUndefinedPlaceholder, std::string(key)};
}

}  // namespace

struct PropertyResolver::Expansion {
  Audience audience = Audience::kAnyone;
  std::vector<const Property*> open;
  std::size_t depth = 0;
  std::size_t placeholders = 0;
  bool exceeded = false;
};

Value PropertyResolver::Expand(const Value& text, Audience audience) {
  if (!Contains(text.text, "{")) return text;
  Expansion expansion{.audience = audience};
  Value filled = Fill(text, expansion);
  if (!expansion.exceeded) return WithLostDollar(filled, expansion).value_or(filled);
  const std::string limit = fmt::format("placeholders nest deeper than {}, number more than {} or grow past 1 MiB here",
                                        kDeepest, kMostPlaceholders);
  if (audience != Audience::kAnyone) loader_->Report({FileProblem::Kind::kLimit, limit, text.span});
  return Value::Unknown({Cause::kLimit, "the expansion of its placeholders"}, text.span);
}

Value PropertyResolver::Fill(const Value& text, Expansion& expansion) {
  std::string_view rest = text.text;
  std::optional<Value> filled;
  const auto append = [&](const Value& piece) {
    filled = Concatenate(filled.value_or(PartOf(text, "")), piece, text.span);
    expansion.exceeded = expansion.exceeded || filled->text.size() > kLongestValue;
  };
  for (std::size_t start = rest.find("${"); start != kNowhere; start = rest.find("${")) {
    expansion.exceeded = expansion.exceeded || ++expansion.placeholders > kMostPlaceholders;
    if (expansion.exceeded) return {};
    const std::size_t end = FindOutsideBraces(rest, '}', start + 2);
    const bool escaped = end != kNowhere && syntax_.has_escapes && start > 0 && rest[start - 1] == '\\';
    if (end == kNowhere || escaped) {
      append(PartOf(text, std::string(rest.substr(0, start - (escaped ? 1 : 0))) + "${"));
      rest.remove_prefix(start + 2);
      continue;
    }
    expansion.exceeded = ++expansion.depth > kDeepest;
    Value value = FillPlaceholder(rest.substr(start + 2, end - start - 2), text, expansion);
    --expansion.depth;
    if (end + 1 - start == text.text.size()) {
      value.type = ValueType::kText;
      if (text.IsKnown()) value.certainty = std::max(value.certainty, text.certainty);
      NoteOrigin(value, text);
      return value;
    }
    append(PartOf(text, rest.substr(0, start)));
    append(value);
    rest.remove_prefix(end + 1);
  }
  if (!filled) return text;
  append(PartOf(text, rest));
  return *filled;
}

Value PropertyResolver::FillPlaceholder(std::string_view inside, const Value& site, Expansion& expansion) {
  if (syntax_.chains_defaults && Contains(inside, "${"))
    return Value::Unknown({Cause::kUnsupportedForm, "a placeholder inside another"}, site.span);
  if (syntax_.chains_defaults) inside = Trim(inside);
  const bool is_quoted =
      syntax_.chains_defaults && inside.ends_with('`') && Contains(inside.substr(0, inside.size() - 1), ":`");
  const std::size_t colon = is_quoted ? inside.rfind(":`", inside.size() - 3) : FindOutsideBraces(inside, ':');
  const Value key = Fill(PartOf(site, inside.substr(0, colon)), expansion);
  if (!key.IsKnown()) return Value::Unknown(key.cause, site.span);
  if (const Property* property = FindForPlaceholder(key.text)) {
    Value value = FillProperty(*property, key.text, site, expansion);
    value.certainty = std::max(value.certainty, key.certainty);
    return value;
  }
  // Every container has HOSTNAME, so its fallback is only for a developer's machine.
  if (colon != kNowhere && key.text == "HOSTNAME")
    return Value::Unknown({Cause::kVariablePlaceholder, "HOSTNAME"}, site.span);
  const bool is_random = syntax_.IsRandom(key.text);
  if (colon == kNowhere || is_random) {
    NoteUnresolved(UnresolvedPlaceholder::Kind::kUndefined, key.text, site.span, expansion);
    return Value::Unknown(is_random ? Cause{Cause::kRandomPlaceholder, key.text} : WhyUnknown(key.text, gap),
                          site.span);
  }
  const auto is_set = [this](std::string_view other) { return FindForPlaceholder(other) != nullptr; };
  if (Cause cause = WhyItMayBeSet(key.text, gap ? gap->cause : Cause(), is_set); !cause.empty())
    return Value::Unknown(std::move(cause), site.span);
  const std::string_view rest =
      is_quoted ? inside.substr(colon + 2, inside.size() - colon - 3) : inside.substr(colon + 1);
  const bool is_chained = syntax_.chains_defaults && !is_quoted && Contains(rest, ":");
  Value fallback = Fill(PartOf(site, is_chained ? fmt::format("${{{}}}", rest) : std::string(rest)), expansion);
  fallback.certainty = std::max(fallback.certainty, Certainty::kReplaceable);
  return fallback;
}

Value PropertyResolver::FillProperty(const Property& property, std::string_view key, const Value& site,
                                     Expansion& expansion) {
  if (std::ranges::find(expansion.open, &property) != expansion.open.end()) {
    NoteUnresolved(UnresolvedPlaceholder::Kind::kCircular, key, site.span, expansion);
    return Value::Unknown({Cause::kCircularPlaceholder, std::string(key)}, site.span);
  }
  NoteReader(property, key, site.span);
  expansion.open.push_back(&property);
  Value value = Fill(property.value, expansion);
  expansion.open.pop_back();
  return value;
}

// Braces occur in JSON, in patterns and in passwords, so the name must be a defined key, or be the whole value and
// look like one.
std::optional<Value> PropertyResolver::WithLostDollar(const Value& value, const Expansion& expansion) {
  const std::string_view text = value.text;
  if (Contains(text, "#{") || Contains(text, "${")) return std::nullopt;
  for (std::size_t start = text.find('{'); start != kNowhere; start = text.find('{', start + 1)) {
    const std::size_t end = text.find_first_not_of(kKeyCharacters, start + 1);
    if (end == kNowhere || end == start + 1 || (text[end] != '}' && text[end] != ':')) continue;
    const std::string_view name = text.substr(start + 1, end - start - 1);
    const Property* defined = FindForPlaceholder(name);
    const bool is_whole = start == 0 && text.back() == '}' && name.find_first_of("._") != kNowhere;
    if (defined == nullptr && !is_whole) continue;
    if (defined != nullptr) NoteReader(*defined, name, value.span);
    NoteUnresolved(UnresolvedPlaceholder::Kind::kLostDollar, name, value.span, expansion);
    return Value::Unknown({Cause::kLostDollar}, value.span);
  }
  return std::nullopt;
}

void PropertyResolver::NoteUnresolved(UnresolvedPlaceholder::Kind kind, std::string_view name, Span span,
                                      const Expansion& expansion) {
  const auto same = [&](const UnresolvedPlaceholder& other) { return other.name == name && other.span == span; };
  if (expansion.audience == Audience::kAnyone || unresolved_.size() > kMostUnresolved) return;
  if (std::ranges::any_of(unresolved_, same)) return;
  const bool is_plainly_a_key = kind != UnresolvedPlaceholder::Kind::kLostDollar && Contains(name, ".");
  if (expansion.audience == Audience::kKafkaSecret && !is_plainly_a_key) return;
  unresolved_.push_back({kind, std::string(name), span, expansion.audience == Audience::kKafkaCode});
  if (unresolved_.size() <= kMostUnresolved) return;
  loader_->Report({FileProblem::Kind::kLimit,
                   fmt::format("more than the limit of {} placeholders have no value", kMostUnresolved), span});
}

}  // namespace kafkalint
