#include "resolve/settings/property_resolver.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "model/limits.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Further readers tell nothing more about whether a line is read.
constexpr std::size_t kMostReaders = 1000;

// Code sees YAML's numbers and booleans as text until it converts them.
Value AsText(Value value) {
  if (value.type != ValueType::kList) value.type = ValueType::kText;
  return value;
}

// `a.0.b` as `a[0].b`.
std::string WithIndexesInBrackets(std::string_view key) {
  std::string written;
  for (const std::string_view element : Split(key, '.')) {
    if (ParseInteger(element)) {
      written.append("[").append(element).append("]");
    } else {
      written.append(written.empty() ? "" : ".").append(element);
    }
  }
  return written;
}

}  // namespace

const Property* PropertyResolver::FindForPlaceholder(std::string_view key) const {
  const std::optional<WantedName> relaxed = naming_->is_relaxed(key) ? std::optional(naming_->want(key)) : std::nullopt;
  for (const PropertySource* source : sources) {
    const Property* property = relaxed ? source->Find(*relaxed) : source->FindExactly(key);
    if (property != nullptr) return property;
  }
  return nullptr;
}

std::optional<Value> PropertyResolver::Get(std::string_view key, Span reader) {
  const Property* property = FindForPlaceholder(key);
  if (property == nullptr) return std::nullopt;
  NoteReader(*property, key, reader);
  return AsText(Expand(property->value, Audience::kAnyone));
}

std::optional<Setting> PropertyResolver::Bind(std::string_view name, Span reader) {
  const WantedName wanted = naming_->want(name);
  std::optional<Setting> bound;
  for (const PropertySource* source : sources) {
    const std::vector<const Property*> items = source->FindItems(wanted);
    if (items.empty()) continue;
    for (const Property* item : items) NoteReader(*item, name, reader);
    const Property& first = *items.front();
    if (bound) {
      bound->overrode.push_back(first.key_span);
      continue;
    }
    bound = Setting{.key = wanted.key,
                    .key_span = first.key_span,
                    .value = Expand(first.value, Audience::kAnyone),
                    .overrode = first.duplicates,
                    .duplicates = first.duplicates};
    Value& value = bound->value;
    if (items.size() > kMostSettings) {
      value = Value::Unknown({Cause::kLimit, "the length of the list"}, value.span);
      continue;
    }
    for (const Property* item : std::span(items).subspan(1)) {
      value = Concatenate(Concatenate(value, Value::Known(","), value.span), Expand(item->value, Audience::kAnyone),
                          value.span);
    }
    if (&first != source->Find(wanted)) value.type = ValueType::kList;
  }
  return bound;
}

std::vector<Value> PropertyResolver::BindList(std::string_view name) {
  const std::optional<Setting> bound = Bind(name);
  std::vector<Value> items = bound ? bound->value.AsList() : std::vector<Value>();
  std::erase_if(items, [](const Value& item) { return item.Is(""); });
  return items;
}

Settings PropertyResolver::BindMap(std::string_view prefix, Span reader) {
  const std::vector<const Property*> lines = LinesBelow(prefix);
  const std::size_t depth = lines.empty() ? 0 : naming_->parse_key(prefix).size();
  std::vector<Setting> entries;
  std::map<std::string, std::size_t> by_key;
  for (const Property* property : lines) {
    NoteReader(*property, property->key, reader);
    std::string key = Dotted(std::span(property->name).subspan(depth));
    if (const auto [known, is_new] = by_key.emplace(key, entries.size()); !is_new) {
      entries[known->second].overrode.push_back(property->key_span);
      continue;
    }
    // The key is this line's, but the value is that of the first line with any spelling of its name.
    const WantedName wanted = naming_->want(property->is_variable ? Dotted(property->name) : property->key);
    const auto holder = std::ranges::find_if(sources, [&](const PropertySource* any) { return any->Find(wanted); });
    Value value = Expand((holder == sources.end() ? property : (*holder)->Find(wanted))->value, Audience::kAnyone);
    value.type = ValueType::kText;
    entries.push_back({.key = std::move(key),
                       .key_span = property->key_span,
                       .value = std::move(value),
                       .overrode = property->duplicates,
                       .duplicates = property->duplicates});
  }
  Settings map;
  for (Setting& entry : entries) map.Set(std::move(entry));
  if (gap) map.Open(gap->cause, gap->span);
  return map;
}

std::optional<Value> PropertyResolver::BindField(std::string_view name, Span reader) {
  const std::optional<Setting> bound = Bind(name, reader);
  return bound ? std::optional(AsText(bound->value)) : std::nullopt;
}

Settings PropertyResolver::BindEntries(std::string_view prefix, Span reader) {
  Settings map = BindMap(prefix, reader);
  for (Setting& entry : map) entry.key = WithIndexesInBrackets(entry.key);
  return map;
}

std::vector<const Property*> PropertyResolver::LinesBelow(std::string_view prefix) const {
  const std::string uniform_prefix = naming_->uniform_of_key(prefix);
  std::vector<const Property*> lines;
  for (const PropertySource* source : sources)
    std::ranges::copy(source->Below(uniform_prefix), std::back_inserter(lines));
  return lines;
}

std::vector<NameElement> PropertyResolver::NamesBelow(std::string_view prefix) const {
  const std::vector<const Property*> lines = LinesBelow(prefix);
  const std::size_t depth = lines.empty() ? 0 : naming_->parse_key(prefix).size();
  std::vector<NameElement> names;
  std::set<std::string> seen;
  for (const Property* property : lines) {
    const NameElement& name = property->name[depth];
    if (seen.insert(naming_->uniform({&name, 1})).second) names.push_back(name);
  }
  return names;
}

std::vector<Span> PropertyResolver::ReadersOf(const Property& property) const {
  const auto found = readers_.find(property.uniform);
  return found == readers_.end() ? std::vector<Span>() : found->second;
}

void PropertyResolver::NoteReader(const Property& property, std::string_view asked_for, Span reader) {
  if (!reader.InSource()) return;
  // A variable's name differs from that of the lines that it hides, which have this reader too.
  for (const std::string& name : {property.uniform, naming_->uniform_of_key(asked_for)}) {
    std::vector<Span>& readers = readers_[name];
    if (readers.size() < kMostReaders && std::ranges::find(readers, reader) == readers.end()) readers.push_back(reader);
  }
}

}  // namespace kafkalint
