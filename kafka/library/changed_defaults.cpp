#include "kafka/library/changed_defaults.h"

#include <algorithm>
#include <functional>

#include "kafka/catalog/catalog.h"
#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "kafka/library/library_keys.h"
#include "kafka/library/owner.h"
#include "kafka/library/releases.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Their defaults are only written in another way, follow the release by design, or belong to a feature that is off.
bool ChangesOnlyOnPaper(std::string_view key) {
  return IsAmong(
             key,
             "builtin.features group.consumer.assignors inter.broker.protocol.version listener.security.protocol.map "
             "listeners log.message.format.version metric.reporters node.id principal.builder.class") ||
         key.starts_with("remote.log.") || key.starts_with("share.") || key.starts_with("group.share.");
}

std::vector<ChangedDefault> DefaultsBetween(Role role, const Library& before, const Library& after,
                                            const std::function<bool(const std::string&)>& relies_on) {
  std::vector<ChangedDefault> changed;
  if (!before.version || !after.version || MinorRelease(*before.version) == MinorRelease(*after.version))
    return changed;
  const std::vector<KnownKey> earlier = KnownKeys(role, before);
  for (const KnownKey& key : KnownKeys(role, after)) {
    auto old = std::ranges::find(earlier, key.name, &KnownKey::name);
    // Before 3.6, one key was the limit in both directions.
    if (old == earlier.end() && key.name == "log.message.timestamp.after.max.ms")
      old = std::ranges::find(earlier, "log.message.timestamp.difference.max.ms", &KnownKey::name);
    if (old == earlier.end() || old->default_text.value_or("") == key.default_text.value_or("")) continue;
    if (!ChangesOnlyOnPaper(key.name) && relies_on(key.name))
      changed.push_back(
          {key.name, old->default_text.value_or(""), key.default_text.value_or(""), *before.version, *after.version});
  }
  return changed;
}

bool LeavesToDefault(const Client& client, const std::string& key) {
  if (client.settings.visibility() == Visibility::kOpen || client.settings.Find(key) != nullptr ||
      FindSetting(client, key) != nullptr)
    return false;
  // Java turns idempotence off by itself where acks is weak.
  if (key == "enable.idempotence" && client.settings.Find("acks") != nullptr)
    return !HasWeakAcks(EffectiveValue(client, "acks"));
  const Setting* protocol = FindSetting(client, "security.protocol");
  const auto speaks = [&](std::string_view layer) {
    return protocol != nullptr && (!protocol->value.IsKnown() || ContainsIgnoreCase(protocol->value.text, layer));
  };
  if (key.starts_with("ssl")) return speaks("SSL");
  return !key.starts_with("sasl") || speaks("SASL");
}

}  // namespace

std::vector<ChangedDefault> ChangedDefaults(const Counterparts<Client>& client, UnknownVersion unknown) {
  Library before = client.before->library;
  if (before->Core() != client.after->library->Core() || client.after->usage == Usage::kUnused) return {};
  if (!before.version && unknown == UnknownVersion::kOldestCurrent) {
    const std::vector<Version> possible =
        before->uses_config_def ? PossibleReleases(std::nullopt) : PossibleReleases(*client.before);
    if (!possible.empty() && possible.back() < client.after->library.version) before.version = possible.back();
  }
  return DefaultsBetween(client.after->role, before, client.after->library, [&](const std::string& key) {
    return LeavesToDefault(*client.before, key) && LeavesToDefault(*client.after, key);
  });
}

std::vector<ChangedDefault> ChangedDefaults(const Counterparts<Cluster>& cluster, UnknownVersion unknown) {
  Library before = {.version = cluster.before->version};
  const Version oldest = PossibleReleases(std::nullopt).back();
  if (!before.version && unknown == UnknownVersion::kOldestCurrent && oldest < cluster.after->version)
    before.version = oldest;
  return DefaultsBetween(Role::kBroker, before, {.version = cluster.after->version}, [&](const std::string& key) {
    const auto leaves_it = [&](const Broker& broker) {
      const auto is_of_tls = [](const Setting& line) { return Contains(line.key, "ssl."); };
      return broker.settings.visibility() != Visibility::kOpen && broker.settings.Find(key) == nullptr &&
             (!key.starts_with("ssl.") || std::ranges::any_of(broker.settings, is_of_tls));
    };
    return std::ranges::any_of(cluster.before->brokers, leaves_it) &&
           std::ranges::any_of(cluster.after->brokers, leaves_it);
  });
}

}  // namespace kafkalint
