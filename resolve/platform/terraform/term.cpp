#include "resolve/platform/terraform/term.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "model/expression.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::terraform {
namespace {

using enum Term::Type;

constexpr std::size_t kLongestString = 65'536;
constexpr double kLargestExact = 0x1p52;

/// Keeps the digits as they are written, so that a long one loses none.
Term ParsedNumber(std::string_view text, Span span) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) {
    return ContainsIgnoreCase(text, "inf") ? Term::Unknown(span) : Term::Error(span);
  }
  if (error != std::errc() || end != text.data() + text.size()) return Term::Error(span);
  Term term = Term::Number(number, span);
  const bool is_normal =
      !ContainsIgnoreCase(text, "e") && (!text.starts_with('0') || text.starts_with("0.")) && !text.starts_with('.');
  if (!term.text.empty() || !is_normal) return term;
  term.text = Contains(text, ".") ? text.substr(0, text.find_last_not_of('0') + 1) : text;
  return term;
}

std::string_view WordOfType(const Node& type) {
  return form::Is(type, form::kVariable) || form::Is(type, form::kCall) ? std::string_view(type.children[0].text) : "";
}

Term ConstrainedObject(const Term& given, const Node& attributes) {
  std::vector<Term> entries;
  for (std::size_t i = 0; i + 1 < attributes.children.size(); i += 2) {
    const Node& name = attributes.children[i];
    const Node& type = attributes.children[i + 1];
    const bool is_optional = WordOfType(type) == "optional" && type.children.size() > 1;
    const Term* own = given.Find(name.text);
    Term value = own != nullptr ? *own : given.IsOpen() || !is_optional ? Term::Unknown(given.span) : Term();
    if (value.Is(kNull) && is_optional && type.children.size() > 2) value = FromConstant(type.children[2]);
    value = Constrained(std::move(value), is_optional ? type.children[1] : type);
    entries.push_back(std::move(value).Keyed(name.text, own != nullptr ? own->key_span : name.span));
  }
  return Term::Collection(kMap, std::move(entries), given.span);
}

}  // namespace

Term Term::Number(double number, Span span, bool is_exact) {
  if (!std::isfinite(number)) return Unknown(span);
  Term term = {.type = kNumber, .number = number, .span = span};
  const double scaled = number * 1024;
  const bool is_whole = number == std::floor(number);
  if (!is_exact || std::abs(is_whole ? number : scaled) > kLargestExact || scaled != std::floor(scaled)) return term;
  // Terraform has a negative zero too.
  if (number != 0 || !std::signbit(number)) term.text = fmt::format("{}", number);
  return term;
}

Term Term::String(std::string text, Span span) {
  const bool is_lost =
      text.size() > kLongestString || (!text.empty() && text.find_first_not_of(kHole) == std::string::npos);
  return is_lost ? Unknown(span) : Term{.type = kString, .text = std::move(text), .span = span};
}

Term Term::Collection(Type type, std::vector<Term> items, Span span) {
  if (std::ranges::count(items, kError, &Term::type) > 0) return Error(span);
  return {.type = type, .span = span, .items = std::move(items)};
}

Term Term::Literal(const Node& scalar) {
  if (!scalar) return {.span = scalar.span};
  if (!scalar.quoted && (scalar.text == "true" || scalar.text == "false"))
    return Bool(scalar.text == "true", scalar.span);
  Term term = scalar.quoted ? String(scalar.text, scalar.span) : ParsedNumber(scalar.text, scalar.span);
  term.is_written = true;
  return term.Is(kError) ? Unknown(scalar.span) : term;
}

bool Term::IsKnown() const {
  if (IsPrimitive()) return !HasHole(text);
  return !Is(kUnknown) && !IsOpen() && std::ranges::all_of(items, &Term::IsKnown);
}

bool Term::IsOpen() const { return Is(kMap) && std::ranges::any_of(items, HasHole, &Term::key); }

const Term* Term::Find(std::string_view name) const {
  const auto found = std::ranges::find(items.rbegin(), items.rend(), name, &Term::key);
  return Is(kMap) && found != items.rend() ? &*found : nullptr;
}

std::vector<const Term*> Term::InOrder() const {
  std::vector<const Term*> ordered;
  std::map<std::string_view, const Term*> by_key;
  for (const Term& item : items) Is(kMap) ? void(by_key[item.key] = &item) : ordered.push_back(&item);
  for (const auto& [name, item] : by_key) ordered.push_back(item);
  return ordered;
}

Term Term::Keyed(std::string name, Span name_span) && {
  key = std::move(name);
  key_span = name_span;
  return std::move(*this);
}

Node Term::ToNode() const {
  Node node = {.key = key, .key_span = key_span, .span = span};
  if (Is(kNull)) return node;
  node.kind = IsSequence() ? Node::Kind::kList : Is(kMap) ? Node::Kind::kMap : Node::Kind::kScalar;
  if (node.IsScalar()) {
    node.text = Is(kString) || !text.empty() ? text : std::string(1, kHole);
    return node;
  }
  for (const Term& item : items) node.children.push_back(item.ToNode());
  return node;
}

Term Converted(Term term, Term::Type type) {
  if (term.Is(type) || term.Is(kNull) || term.Is(kUnknown) || term.Is(kError)) return term;
  Term result = Term::Error(term.span);
  if (!term.IsKnown() || (term.Is(kNumber) && term.text.empty())) {
    result = Term::Unknown(term.span);
  } else if (type == kString && term.IsPrimitive()) {
    result = Term::String(term.text, term.span);
  } else if (type == kNumber && term.Is(kString)) {
    result = ParsedNumber(term.text, term.span);
  } else if (type == kBool && term.Is(kString)) {
    if (term.text == "true" || term.text == "1") result = Term::Bool(true, term.span);
    if (term.text == "false" || term.text == "0") result = Term::Bool(false, term.span);
  }
  result.reference = term.reference;
  return std::move(result).Keyed(std::move(term.key), term.key_span);
}

Term Constrained(Term term, const Node& type) {
  const std::string_view word = WordOfType(type);
  if (word == "string" || word == "number" || word == "bool")
    return Converted(std::move(term), word == "string" ? kString : word == "number" ? kNumber : kBool);
  if (!form::Is(type, form::kCall) || type.children.size() != 2 || (!term.IsSequence() && !term.Is(kMap))) return term;
  const Node& inner = type.children[1];
  if (word == "object") return ConstrainedObject(term, inner).Keyed(term.key, term.key_span);
  for (std::size_t i = 0; i < term.items.size(); ++i) {
    const bool is_tuple = word == "tuple" && i < inner.children.size();
    term.items[i] = Constrained(std::move(term.items[i]), is_tuple ? inner.children[i] : inner);
  }
  return word == "tuple" ? term
                         : Uniform(word == "set"   ? kSet
                                   : word == "map" ? kMap
                                                   : kList,
                                   term)
                               .Keyed(term.key, term.key_span);
}

void Unify(std::span<Term* const> terms) {
  if (std::ranges::any_of(terms, [](const Term* term) { return term->Is(kString); })) {
    for (Term* term : terms) {
      if (term->IsPrimitive()) *term = Converted(std::move(*term), kString);
    }
    return;
  }
  // Objects with the same keys are unified key by key, and any other collections as a whole.
  std::map<std::string_view, std::vector<Term*>> by_key;
  std::vector<Term*> all;
  for (Term* term : terms) {
    for (Term& item : term->items) all.push_back(by_key[item.key].emplace_back(&item));
  }
  const auto is_everywhere = [&](const auto& entry) { return entry.second.size() == terms.size(); };
  if (!std::ranges::all_of(by_key, is_everywhere)) return all.empty() ? void() : Unify(all);
  std::vector<std::vector<Term*>> groups;
  groups.reserve(by_key.size());
  for (auto& [name, group] : by_key) groups.push_back(std::move(group));
  for (const std::vector<Term*>& group : groups) Unify(group);
}

Term Uniform(Term::Type type, Term collection) {
  if (collection.Is(kNull) || collection.Is(kError)) return collection;
  if (type == kMap ? !collection.Is(kMap) : !collection.IsSequence()) return Term::Unknown(collection.span);
  std::vector<Term>& items = collection.items;
  std::vector<Term*> each;
  each.reserve(items.size());
  for (Term& item : items) each.push_back(&item);
  Unify(each);
  if (type == kSet) {
    const auto is_sortable = [](const Term& item) {
      return item.IsPrimitive() && item.IsKnown() && (item.Is(kString) || !item.text.empty());
    };
    if (items.size() > 1 && !std::ranges::all_of(items, is_sortable)) return Term::Unknown(collection.span);
    std::ranges::stable_sort(
        items, [](const Term& a, const Term& b) { return a.Is(kNumber) ? a.number < b.number : a.text < b.text; });
    items.erase(std::ranges::unique(items, {}, &Term::text).begin(), items.end());
  }
  return Term::Collection(type, std::move(items), collection.span);
}

std::optional<bool> AreEqual(const Term& a, const Term& b) {
  if (a.Is(kUnknown) || b.Is(kUnknown)) return std::nullopt;
  if (a.type != b.type) return false;
  if (!a.IsKnown() || !b.IsKnown()) return std::nullopt;
  if (a.Is(kNumber) && (a.text.empty() || b.text.empty())) {
    return std::abs(a.number - b.number) > 1e-9 * (1 + std::abs(a.number)) ? std::optional(false) : std::nullopt;
  }
  if (a.IsPrimitive() || a.Is(kNull)) return a.text == b.text;
  // A list never equals a tuple, and the two are not told apart here.
  return a.InOrder().size() != b.InOrder().size() ? std::optional(false) : std::nullopt;
}

Term FromConstant(const Node& node) {
  if (!node.IsList() && !node.IsMap()) return Term::Literal(node);
  std::vector<Term> items;
  if (form::Is(node, form::kObject)) {
    for (std::size_t i = 0; i + 1 < node.children.size(); i += 2)
      items.push_back(FromConstant(node.children[i + 1]).Keyed(node.children[i].text, node.children[i].span));
    return Term::Collection(kMap, std::move(items), node.span);
  }
  if (form::Is(node, form::kCall) && node.children.size() == 2 && node.children[0].text == "-" &&
      node.children[1].IsScalar())
    return ParsedNumber("-" + node.children[1].text, node.span);
  if (node.IsList() && !node.text.empty()) return Term::Unknown(node.span);
  items.reserve(node.children.size());
  for (const Node& child : node.children) items.push_back(FromConstant(child).Keyed(child.key, child.key_span));
  return Term::Collection(node.IsMap() ? kMap : kList, std::move(items), node.span);
}

}  // namespace kafkalint::terraform
