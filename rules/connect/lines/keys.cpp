#include <fmt/core.h>

#include <algorithm>

#include "kafka/connect/connector_keys.h"
#include "model/text.h"
#include "rules/connect/lines/checks.h"
#include "rules/support/owner.h"

namespace kafkalint {

void CheckConnectorSlips(const System& system, Findings& findings) {
  const std::vector<std::string_view> of_any_class = ConnectorKeys();
  for (const Connector& connector : system.connectors) {
    // Any other class has keys that are not known.
    if (!DatabaseOf(connector)) continue;
    const std::vector<std::string_view> own = ConnectorKeys(&connector);
    for (const Setting& setting : connector.settings) {
      if (std::ranges::count(of_any_class, setting.key) > 0) continue;
      const auto meant = std::ranges::find_if(own, [&](std::string_view key) {
        return EditDistance(Lower(setting.key), key, 2) <= (key.size() > 12 ? 2U : 1U);
      });
      if (meant == own.end() || connector.settings.Find(*meant) != nullptr) continue;
      // The database's driver gets every other key with this prefix.
      if (setting.key.starts_with("database.") && Lower(setting.key) != setting.key) continue;
      findings.push_back(AtKey(setting, Severity::kWarning,
                               fmt::format("{} is not a setting of the connector, so it is ignored", setting.key),
                               fmt::format("did you mean {}?", *meant)));
    }
  }
}

void CheckRemovedConnectorKeys(const System& system, Findings& findings) {
  for (const Connector& connector : system.connectors) {
    // Only Debezium 2.0 and later have this key.
    const Setting* prefix = connector.settings.Find("topic.prefix");
    for (const Setting& setting : connector.settings) {
      const ConnectorKey* known = prefix != nullptr ? FindConnectorKey(connector, setting.key) : nullptr;
      if (known == nullptr || !known->is_removed) continue;
      const std::string successor =
          ReplaceAll(ReplaceAll(ReplaceAll(setting.key, "whitelist", "include.list"), "blacklist", "exclude.list"),
                     "database.history", "schema.history.internal");
      const bool is_missed = successor != setting.key && connector.settings.Find(successor) == nullptr;
      // A file with both names may be for either release.
      const bool is_for_both = connector.settings.Find("database.server.name") != nullptr;
      findings.push_back(AtKey(setting, is_missed && !is_for_both ? Severity::kWarning : Severity::kInfo,
                               fmt::format("{} was removed in Debezium 2, so it is ignored", setting.key),
                               is_missed ? "rename it to " + successor : "remove it"));
      findings.back().related.push_back({prefix->key_span, "this is a key of Debezium 2 and later"});
    }
  }
}

}  // namespace kafkalint
