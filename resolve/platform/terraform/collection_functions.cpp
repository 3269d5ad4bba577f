#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "model/text.h"
#include "resolve/platform/terraform/functions.h"

namespace kafkalint::terraform {
namespace {

using enum Term::Type;

constexpr std::size_t kLargestProduct = 10'000;

Term ListOf(const Call& call, std::vector<Term> items) { return Term::Collection(kList, std::move(items), call.span); }

Term Merged(const Call& call) {
  std::vector<Term> entries;
  std::map<std::string, std::size_t> positions;
  for (const Term& map : call.arguments) {
    if (map.IsOpen() || (!map.Is(kMap) && !map.Is(kNull))) {
      // It may replace any entry so far.
      for (Term& entry : entries) entry = Term::Unknown(entry.span).Keyed(entry.key, entry.key_span);
      entries.push_back(Term::Unknown(map.span).Keyed({kHole}, map.span));
    }
    for (const Term& entry : map.Is(kMap) ? std::span(map.items) : std::span<const Term>()) {
      const auto [position, is_new] = positions.try_emplace(entry.key, entries.size());
      (is_new ? entries.emplace_back() : entries[position->second]) = entry;
    }
  }
  return Term::Collection(kMap, std::move(entries), call.span);
}

std::optional<Term> OfMap(const Call& call, const Term& map) {
  if (call.name == "lookup" && call.arguments.size() > 1) {
    const Term key = Converted(call.arguments[1], kString);
    if (!key.Is(kString) || !key.IsKnown()) return call.Unknown();
    if (const Term* entry = map.Find(key.text)) return *entry;
    return map.IsOpen() ? call.Unknown() : call.arguments.size() > 2 ? call.arguments[2] : call.Error();
  }
  if (map.IsOpen()) return std::nullopt;
  std::vector<Term> items;
  for (const Term* entry : map.InOrder())
    items.push_back(call.name == "values" ? *entry : Term::String(entry->key, entry->key_span));
  if (call.name == "length") return Term::Number(static_cast<double>(items.size()), call.span);
  return call.name == "keys" || call.name == "values" ? std::optional(ListOf(call, std::move(items))) : std::nullopt;
}

/// False where an unknown item may be a list.
bool Flatten(const Term& list, std::vector<Term>& items) {
  return std::ranges::all_of(list.items, [&](const Term& item) {
    if (item.IsSequence()) return Flatten(item, items);
    items.push_back(item);
    return !item.Is(kUnknown);
  });
}

Term Position(const Call& call, const std::vector<Term>& items) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::optional<bool> is_it = AreEqual(items[i], call.arguments[1]);
    if (!is_it) return call.Unknown();
    if (*is_it)
      return call.name == "index" ? Term::Number(static_cast<double>(i), call.span) : Term::Bool(true, call.span);
  }
  return call.name == "index" ? call.Error() : Term::Bool(false, call.span);
}

Term Part(const Call& call, const std::vector<Term>& items) {
  const auto begin = ParseInteger(call.arguments[1].text);
  const auto end = ParseInteger(call.arguments.back().text);
  if (!begin || !end || *begin < 0 || !call.arguments[0].Is(kList)) return call.Unknown();
  if (call.name == "element")
    return items.empty() ? call.Error() : items[static_cast<std::size_t>(*begin) % items.size()];
  return *end < *begin || *end > std::ssize(items) ? call.Error()
                                                   : ListOf(call, {items.begin() + *begin, items.begin() + *end});
}

Term Product(const Call& call) {
  std::vector<Term> rows = {ListOf(call, {})};
  for (const Term& factor : call.arguments) {
    if (rows.size() * factor.items.size() > kLargestProduct) return call.Unknown();
    const Term uniform = Uniform(kList, factor);
    for (const Term& row : std::exchange(rows, {})) {
      for (const Term& item : uniform.items) rows.emplace_back(row).items.push_back(item);
    }
  }
  // The product of sets is a set, whose order is Terraform's own. Loops over it seldom depend on that.
  return ListOf(call, std::move(rows));
}

std::optional<Term> OfLists(const Call& call) {
  const std::vector<Term>& first = call.arguments[0].items;
  if (call.name == "setproduct") return Product(call);
  if (call.name == "zipmap" && call.arguments.size() == 2 && first.size() == call.arguments[1].items.size()) {
    std::vector<Term> entries;
    for (std::size_t i = 0; i < first.size(); ++i) {
      if (!first[i].Is(kString) || !first[i].IsKnown()) return call.Unknown();
      entries.push_back(Term(call.arguments[1].items[i]).Keyed(first[i].text, first[i].span));
    }
    return Term::Collection(kMap, std::move(entries), call.span);
  }
  if (call.name == "setsubtract" && call.arguments.size() == 2) {
    Term rest = Uniform(kSet, call.arguments[0]);
    const Term gone = Uniform(kSet, call.arguments[1]);
    if (!gone.IsKnown() || !rest.IsKnown()) return call.Unknown();
    std::set<std::string_view> texts;
    for (const Term& item : gone.items) texts.insert(item.text);
    std::erase_if(rest.items, [&](const Term& item) { return texts.contains(item.text); });
    return rest;
  }
  if (call.name != "concat" && call.name != "setunion") return std::nullopt;
  std::vector<Term> items;
  for (const Term& list : call.arguments) items.insert(items.end(), list.items.begin(), list.items.end());
  return call.name == "concat" ? ListOf(call, std::move(items)) : Uniform(kSet, ListOf(call, std::move(items)));
}

/// Those that need to know every item, and take only primitives.
std::optional<Term> OfPrimitives(const Call& call) {
  std::vector<Term> items = Uniform(kList, call.arguments[0]).items;
  const auto is_plain = [](const Term& item) { return item.IsKnown() && (item.Is(kString) || !item.text.empty()); };
  if (call.name == "compact")
    std::erase_if(items, [](const Term& item) { return item.Is(kNull) || (item.Is(kString) && item.text.empty()); });
  if (!std::ranges::all_of(items, is_plain)) return std::nullopt;
  if (call.name == "alltrue" || call.name == "anytrue") {
    for (Term& item : items) item = Converted(std::move(item), kBool);
    return Term::Bool(
        call.name == "alltrue" ? std::ranges::all_of(items, &Term::IsTrue) : std::ranges::any_of(items, &Term::IsTrue),
        call.span);
  }
  if (call.name == "distinct") {
    std::set<std::string> seen;
    std::erase_if(items, [&](const Term& item) { return !seen.insert(item.text).second; });
    return ListOf(call, std::move(items));
  }
  if (call.name != "sort" && call.name != "compact") return std::nullopt;
  for (Term& item : items) item = Converted(std::move(item), kString);
  if (call.name == "sort") std::ranges::stable_sort(items, {}, &Term::text);
  return ListOf(call, std::move(items));
}

std::optional<Term> OfSequence(const Call& call, const std::vector<Term>& items) {
  const std::string_view name = call.name;
  if (name == "length") return Term::Number(static_cast<double>(items.size()), call.span);
  if (name == "reverse") return ListOf(call, {items.rbegin(), items.rend()});
  if (name == "one") return items.size() > 1 ? call.Error() : items.empty() ? Term{.span = call.span} : items[0];
  if (name == "flatten") {
    std::vector<Term> flat;
    return Flatten(call.arguments[0], flat) ? ListOf(call, std::move(flat)) : call.Unknown();
  }
  if (call.arguments.size() > 1 && (name == "contains" || name == "index")) return Position(call, items);
  if (call.arguments.size() > 1 && (name == "element" || name == "slice")) return Part(call, items);
  std::optional<Term> result = std::ranges::all_of(call.arguments, &Term::IsSequence) ? OfLists(call) : std::nullopt;
  return result ? result : OfPrimitives(call);
}

}  // namespace

std::optional<Term> CallOnCollections(const Call& call) {
  const Term& first = call.arguments[0];
  if (call.name == "merge") return Merged(call);
  if (call.name == "tolist" || call.name == "toset" || call.name == "tomap")
    return Uniform(call.name == "tolist" ? kList : call.name == "toset" ? kSet : kMap, first);
  // A splat takes null for an empty list, and any other single value for a list of one.
  if (call.name == "[*]" && !first.Is(kUnknown))
    return first.IsSequence() ? first : ListOf(call, first.Is(kNull) ? std::vector<Term>() : std::vector{first});
  if (first.Is(kMap)) return OfMap(call, first);
  return first.IsSequence() ? OfSequence(call, first.items) : std::nullopt;
}

}  // namespace kafkalint::terraform
