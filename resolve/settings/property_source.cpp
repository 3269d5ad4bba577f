#include "resolve/settings/property_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"

namespace kafkalint {
namespace {

std::uint64_t LengthBit(std::string_view name) { return std::uint64_t{1} << (name.size() % 64); }

}  // namespace

void PropertySource::Add(Property property) {
  property.name = property.is_variable ? naming_->parse_variable(property.key) : naming_->parse_key(property.key);
  property.uniform = naming_->uniform(property.name);
  for (auto [at, end] = by_uniform_.equal_range(property.uniform); at != end; ++at) {
    Property& earlier = properties_[at->second];
    if (earlier.key != property.key) continue;
    property.duplicates = std::move(earlier.duplicates);
    property.duplicates.push_back(earlier.key_span);
    earlier = std::move(property);
    return;
  }
  has_items_ = has_items_ || Contains(property.uniform, ".0");
  lengths_ |= LengthBit(property.uniform);
  by_uniform_.emplace(property.uniform, properties_.size());
  properties_.push_back(std::move(property));
}

const Property* PropertySource::Find(const WantedName& name) const {
  const Property* found = nullptr;
  if ((lengths_ & (LengthBit(name.uniform) | LengthBit(name.variable_alias))) == 0) return found;
  for (auto [at, end] = by_uniform_.equal_range(name.uniform); at != end; ++at) {
    const Property& property = properties_[at->second];
    if (found == nullptr || (property.key == name.key && naming_->is_relaxed(name.key))) found = &property;
  }
  if (found != nullptr || name.variable_alias.empty()) return found;
  const auto split = by_uniform_.find(name.variable_alias);
  return split != by_uniform_.end() && properties_[split->second].is_variable ? &properties_[split->second] : nullptr;
}

const Property* PropertySource::FindExactly(std::string_view key) const {
  if (properties_.empty()) return nullptr;
  if (!properties_.front().is_variable) {
    for (auto [at, end] = by_uniform_.equal_range(naming_->uniform_of_key(key)); at != end; ++at) {
      if (properties_[at->second].key == key) return &properties_[at->second];
    }
    return nullptr;
  }
  for (const std::string& cased : {std::string(key), Upper(key)}) {
    const std::string no_dots = ReplaceAll(cased, ".", "_");
    for (const std::string& form : {cased, no_dots, ReplaceAll(cased, "-", "_"), ReplaceAll(no_dots, "-", "_")}) {
      if (const auto found = std::ranges::find(properties_, form, &Property::key); found != properties_.end()) {
        return &*found;
      }
    }
  }
  return nullptr;
}

const Property* PropertySource::FindForPlaceholder(std::string_view key) const {
  return naming_->is_relaxed(key) ? Find(naming_->want(key)) : FindExactly(key);
}

std::vector<const Property*> PropertySource::FindItems(const WantedName& name) const {
  if (const Property* whole = Find(name)) return {whole};
  std::vector<const Property*> items;
  if (!has_items_ || (!by_uniform_.contains(name.uniform + ".0") && !by_uniform_.contains(name.variable_alias + ".0")))
    return items;
  while (const Property* item = Find(naming_->want(fmt::format("{}[{}]", name.key, items.size()))))
    items.push_back(item);
  return items;
}

std::vector<const Property*> PropertySource::Below(std::string_view uniform_prefix) const {
  std::vector<const Property*> found;
  if (properties_.empty()) return found;
  for (auto at = by_uniform_.lower_bound(std::string(uniform_prefix) + ".");
       at != by_uniform_.end() && IsBelow(at->first, uniform_prefix); ++at) {
    found.push_back(&properties_[at->second]);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace kafkalint
