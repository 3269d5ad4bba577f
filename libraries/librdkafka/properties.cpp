#include "libraries/librdkafka/properties.h"

#include <algorithm>

namespace kafkalint::librdkafka {
namespace {

using enum Property::Scope;
using enum Property::Side;
using enum Property::Type;
using enum Property::Trait;

constexpr Property kProperties[] = {
#include "libraries/librdkafka/generated/librdkafka.inc"
};

const Property* FindInScope(std::string_view key, Version release, Property::Scope scope) {
  for (const Property& property : std::ranges::equal_range(kProperties, key, {}, &Property::name)) {
    if (property.scope == scope && property.releases.Has(release)) return &property;
  }
  return nullptr;
}

}  // namespace

std::span<const Version> Releases() {
  static constexpr Version kReleases[] = {
#include "libraries/librdkafka/generated/librdkafka_releases.inc"
  };
  return kReleases;
}

std::span<const Property> AllProperties() { return kProperties; }

const Property* FindProperty(std::string_view key, Version release, Property::Scope conf) {
  if (const Property* global = conf == kGlobal ? FindInScope(key, release, kGlobal) : nullptr) return global;
  constexpr std::string_view kPrefix = "topic.";
  return FindInScope(key.substr(key.starts_with(kPrefix) ? kPrefix.size() : 0), release, kTopic);
}

const Property* FindProperty(std::string_view key) { return FindProperty(key, Releases().back()); }

bool IsForShareConsumers(const Property& property) {
  return property.name == "max.poll.records" || property.name.starts_with("share.");
}

}  // namespace kafkalint::librdkafka
