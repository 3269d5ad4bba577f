#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/micronaut/settings/releases.h"
#include "model/client.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint::micronaut {

inline constexpr std::string_view kDefaultBlock = "default";

/// "kafka.consumers", below which each block has a name. Empty for a role that has no blocks.
std::string_view SectionOf(Role role);
/// The role whose section the line lies in, if any.
std::optional<Role> RoleOfSection(const Property& line);
/// Whether Micronaut itself reads this key of a block, or without a role this key below `kafka`.
bool IsOwnKey(std::optional<Role> role, std::string_view key);

/// The properties below `kafka`, as each kind of client gets them.
class KafkaProperties {
 public:
  KafkaProperties(PropertyResolver& resolver, KafkaRelease release) : resolver_(resolver), release_(release) {}

  PropertyResolver& resolver() const { return resolver_; }
  const KafkaRelease& release() const { return release_; }

  /// What every client starts from, and all that an admin client gets.
  Settings Common();
  /// With the block that has this name, which is a group or a client's id, or else with the default block.
  Settings For(Role role, const std::optional<Value>& name);
  /// The block that a name selects, if there is one.
  std::optional<std::string> BlockFor(Role role, std::string_view name) const;
  /// micronaut.application.name, as Micronaut spells it.
  std::optional<Value> ApplicationName();

 private:
  std::vector<std::string> Blocks(Role role) const;
  Settings Collect(const std::string& prefix, std::optional<Role> role);

  PropertyResolver& resolver_;
  KafkaRelease release_;
  std::optional<Settings> common_;
};

}  // namespace kafkalint::micronaut
