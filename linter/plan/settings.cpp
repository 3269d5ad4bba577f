#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "kafka/broker/cluster_settings.h"
#include "kafka/library/changed_defaults.h"
#include "kafka/library/client_library.h"
#include "linter/plan/planner.h"
#include "model/framework.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Whose settings are compared.
struct SettingsOwner {
  std::string kind;
  std::string name;
  std::string environment;
  /// What Planner::Exists knows it by.
  std::string id = name;
};

/// The value of a key that no line sets, in the earlier state or today.
using DefaultOf = std::function<Value(std::string_view key, bool is_earlier)>;

void CompareSettings(Planner& planner, const SettingsOwner& owner, const Settings& before, const Settings& after,
                     const DefaultOf& default_of) {
  const auto compare = [&](const std::string& key, const Setting* old, const Setting* now) {
    if (old != nullptr && now != nullptr && old->value.text == now->value.text) return;
    const Value from = old != nullptr ? old->value : default_of(key, true);
    const Value to = now != nullptr ? now->value : default_of(key, false);
    if (Trim(from.text) == Trim(to.text)) return;
    const auto shown = [&](const Value& value, const Setting* line) -> std::optional<std::string> {
      if (line == nullptr && (!value.IsKnown() || value.type == ValueType::kNull)) return std::nullopt;
      Setting masked = {.key = key, .value = value};
      masked.value.is_secret = from.is_secret || to.is_secret;
      return std::string(Trim(Display(masked)));
    };
    const auto is_default = [](const Setting* line) { return line == nullptr || line->route == Route::kImplied; };
    planner.Add(planner.plan().settings,
                {owner.kind, key, shown(from, old), shown(to, now), is_default(old), is_default(now), owner.name},
                owner.id, owner.environment);
  };
  std::map<std::string_view, const Setting*> earlier;
  for (const Setting& line : before) earlier.emplace(line.key, &line);
  for (const Setting& line : after) {
    const auto old = earlier.extract(line.key);
    compare(line.key, old ? old.mapped() : nullptr, &line);
  }
  for (const auto& [key, line] : earlier) compare(line->key, line, nullptr);
}

void AddDefaults(Planner& planner, const SettingsOwner& owner, const std::vector<ChangedDefault>& defaults) {
  const auto shown = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
  for (const ChangedDefault& changed : defaults) {
    planner.Add(planner.plan().settings,
                {owner.kind, changed.key, shown(changed.before), shown(changed.after), true, true, owner.name},
                owner.id, owner.environment);
  }
}

void PlanClient(Planner& planner, const Application& application, const Counterparts<Client>& client) {
  if (!client.Stays() || client.before->usage == Usage::kUnused || client.after->usage == Usage::kUnused ||
      client.before->library->Core() != client.after->library->Core())
    return;
  const SettingsOwner owner = {std::string(RoleName(client.after->role)), planner.NameOf(application),
                               planner.EnvironmentOf(application)};
  CompareSettings(planner, owner, client.before->settings, client.after->settings, [&](std::string_view key, bool old) {
    return EffectiveValue(old ? *client.before : *client.after, key).value;
  });
  AddDefaults(planner, owner, ChangedDefaults(client, UnknownVersion::kNothing));
}

Settings WithReplication(const Topic& topic) {
  Settings settings = topic.settings;
  if (topic.replication_factor) settings.Set({.key = "replication factor", .value = *topic.replication_factor});
  return settings;
}

void PlanCluster(Planner& planner, const Counterparts<Cluster>& cluster) {
  const SettingsOwner owner = {"broker", cluster.after->name, planner.Shown(cluster.after->environment)};
  const auto default_of = [&](std::string_view key, bool old) {
    return ClusterValue(old ? cluster.before : cluster.after, key).value;
  };
  for (const Broker& broker : cluster.after->brokers) {
    const auto old = std::ranges::find(cluster.before->brokers, broker.name, &Broker::name);
    if (old != cluster.before->brokers.end())
      CompareSettings(planner, owner, old->settings, broker.settings, default_of);
  }
  const auto size = [](const Cluster& one) {
    Settings settings;
    settings.Set({.key = "count", .value = one.broker_count});
    return settings;
  };
  CompareSettings(planner, owner, size(*cluster.before), size(*cluster.after), default_of);
  AddDefaults(planner, owner, ChangedDefaults(cluster, UnknownVersion::kNothing));
}

std::string ReleaseTitle(std::string_view name, std::optional<Version> version) {
  return fmt::format("{} {}", name, version ? MinorRelease(*version) : "?");
}

}  // namespace

void PlanSettings(Planner& planner) {
  const Transition& transition = planner.transition();
  for (const ProgramTransition& program : transition.programs) {
    if (!program.is_firm || program.after->connector) continue;
    for (const Counterparts<Client>& client : program.clients) PlanClient(planner, *program.after, client);
  }
  for (const Counterparts<Topic>& topic : transition.topics) {
    if (!topic.Stays()) continue;
    const std::string name = Display(topic.after->name);
    CompareSettings(planner, {"topic", name, planner.Shown(topic.after->environment), "topic " + name},
                    WithReplication(*topic.before), WithReplication(*topic.after), [&](std::string_view key, bool old) {
                      const Topic& one = old ? *topic.before : *topic.after;
                      return TopicValue(one, one.cluster, key).value;
                    });
  }
  for (const Counterparts<Cluster>& cluster : transition.clusters) {
    if (cluster.Stays()) PlanCluster(planner, cluster);
  }
  for (const Counterparts<Connector>& connector : transition.connectors) {
    if (!connector.Stays()) continue;
    const SettingsOwner owner = {"connector", connector.after->name, planner.Shown(connector.after->environment),
                                 "connector " + connector.after->name};
    planner.Exists(owner.id, owner.environment);
    CompareSettings(planner, owner, connector.before->settings, connector.after->settings,
                    [](std::string_view, bool) { return Value(); });
  }
}

void PlanVersions(Planner& planner) {
  const auto add = [&](VersionPlan entry, const std::string& environment) {
    const std::string owner = entry.owner;
    if (entry.before != entry.after) planner.Add(planner.plan().versions, std::move(entry), owner, environment);
  };
  for (const ProgramTransition& program : planner.transition().programs) {
    if (!program.Stays()) continue;
    const std::string name = planner.NameOf(*program.after);
    const std::string environment = planner.EnvironmentOf(*program.after);
    const auto& [from, to] = std::tie(program.before->framework_facts, program.after->framework_facts);
    if (from && to)
      add({ReleaseTitle(from->framework->name, from->version), ReleaseTitle(to->framework->name, to->version), name},
          environment);
    for (const auto& [before, after] : program.clients) {
      if (before == nullptr || after == nullptr || after->usage == Usage::kUnused) continue;
      add({ReleaseTitle(before->library->Core(), before->library.version),
           ReleaseTitle(after->library->Core(), after->library.version), name},
          environment);
    }
  }
  for (const auto& [before, after] : planner.transition().clusters) {
    if (before != nullptr && after != nullptr)
      add({ReleaseTitle("broker", before->version), ReleaseTitle("broker", after->version), after->name},
          planner.Shown(after->environment));
  }
}

}  // namespace kafkalint
