#include "rules/topics/policy/rules.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "kafka/broker/cluster_settings.h"
#include "kafka/catalog/catalog.h"
#include "kafka/connect/connector_keys.h"
#include "kafka/library/client_library.h"
#include "kafka/library/library_keys.h"
#include "model/text.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::policy_violation {
namespace {

/// One topic, client, cluster or connector, with its value of the rule's setting.
struct Governed {
  std::string title;
  std::vector<std::string_view> names;
  Span span;
  std::vector<std::string> profiles;
  std::string_view environment;
  Effective actual;
};

Effective PlainValue(const Settings& settings, std::string_view key, const Value& otherwise) {
  const Setting* setting = settings.Find(key);
  if (setting != nullptr) return {key, setting->value, setting};
  return {key, settings.visibility() == Visibility::kOpen ? settings.gap() : otherwise};
}

Value NoValue() { return Value::Known("", {}, ValueType::kNull); }

Effective GovernedValue(const Topic& topic, std::string_view key) {
  if (key == "partitions") return {key, PartitionCount(topic, topic.cluster)};
  if (key == "replication-factor") return {key, ReplicationFactor(topic, topic.cluster)};
  // Where no broker is in view, Kafka's own default is all that the topic can count on.
  if (topic.cluster == nullptr) return EffectiveValue(topic.settings, Role::kTopic, std::nullopt, key);
  return TopicValue(topic, topic.cluster, key);
}

void AddGovernedClients(const Application& application, const PolicyRule& rule, std::vector<Governed>& all) {
  for (std::size_t i = 0; i < application.clients.size(); ++i) {
    const Client& client = application.clients[i];
    if (client.role != rule.role || client.usage == Usage::kUnused) continue;
    Governed& governed = all.emplace_back(
        Governed{.title = fmt::format("the {}", RoleName(client.role)),
                 .names = {application.name},
                 .span = client.span.InSource() || client.uses.empty() ? client.span : client.uses[0].span,
                 .profiles = application.profiles,
                 .actual = EffectiveValue(client, rule.setting)});
    if (application.workload != nullptr) governed.environment = application.workload->environment;
    for (const std::string_view key : {"group.id", "application.id"}) {
      if (const Setting* id = FindSetting(client, key)) governed.names.push_back(id->value.text);
    }
    for (const Listener& listener : application.listeners) {
      if (listener.client == i && listener.group) governed.names.push_back(listener.group->text);
    }
    // A library cannot follow a rule about a key that it does not have.
    const bool has_key = FindKnownKey(client.role, client.library, rule.setting) ||
                         (client.library->uses_config_def && KeyLifetime(client.role, rule.setting));
    if (!has_key && governed.actual.setting == nullptr && !client.library->uses_config_def) all.pop_back();
  }
}

std::vector<Governed> GovernedBy(const PolicyRule& rule, const System& system) {
  std::vector<Governed> all;
  if (!rule.role) {
    for (const Connector& connector : system.connectors) {
      all.push_back({fmt::format("connector \"{}\"", connector.name),
                     {connector.name},
                     connector.span,
                     {},
                     connector.environment,
                     PlainValue(connector.settings, rule.setting,
                                ConnectorDefault(connector, rule.setting).value_or(NoValue()))});
    }
  } else if (rule.role == Role::kTopic) {
    for (const auto& [topic, profiles] : DeclaredTopics(system)) {
      all.push_back({TopicName(topic),
                     {topic.name.text},
                     topic.span,
                     profiles,
                     topic.environment,
                     GovernedValue(topic, rule.setting)});
    }
  } else if (rule.role == Role::kBroker) {
    for (const Cluster& cluster : system.clusters)
      all.push_back(
          {"the broker", {cluster.name}, cluster.span, {}, cluster.environment, ClusterValue(&cluster, rule.setting)});
  } else {
    for (const Application& application : system.applications) AddGovernedClients(application, rule, all);
  }
  return all;
}

/// An environment counts as a profile where its path has the profile's name as a word, as in `values-prod.yaml`.
bool IsInProfile(const Governed& governed, const std::string& profile) {
  if (std::ranges::count(governed.profiles, profile) > 0) return true;
  if (profile == "default") return governed.profiles.empty();
  const auto spaced = [](std::string text) {
    std::ranges::replace_if(text, [](char c) { return Contains("/#-_.", {&c, 1}); }, ' ');
    return " " + text + " ";
  };
  return Contains(spaced(std::string(governed.environment)), spaced(profile));
}

/// What the rule asks and the value is not. Empty where it meets the rule, or is not known.
std::string UnmetDemand(const PolicyRule& rule, const Effective& actual, const RE2& pattern) {
  const bool is_written = actual.setting != nullptr && actual.setting->route != Route::kImplied;
  if (rule.forbidden) return is_written ? "not set" : "";
  if (!actual.value.IsKnown()) return "";
  const std::string_view text = Trim(actual.value.text);
  if (rule.required && (actual.IsNull() || text.empty())) return "set";
  std::optional<double> number = actual.AsNumber();
  // To Kafka, -1 is a retention without end, and all replicas.
  if ((number == -1 && (Contains(actual.key, "retention") || actual.key == "acks")) ||
      (actual.key == "acks" && actual.Is("all")))
    number = KeyDef::kUnbounded;
  if (rule.min && (actual.IsNull() || (number && number < rule.min))) return fmt::format("at least {}", *rule.min);
  if (rule.max && number > rule.max) return fmt::format("at most {}", *rule.max);
  const auto is_actual = [&](const std::string& allowed) { return IsSameValue(actual.key, allowed, text); };
  if (!rule.one_of.empty() && std::ranges::none_of(rule.one_of, is_actual))
    return (rule.one_of.size() > 1 ? "one of " : "") + Join(rule.one_of, ", ");
  return rule.matches && !RE2::PartialMatch(text, pattern) ? "like " + rule.matches->text : "";
}

/// A broker may give the default in other units, under its own key.
Effective InTopicUnits(Effective actual, std::string_view key) {
  const std::int64_t factor = actual.key.ends_with(".hours")     ? 3'600'000
                              : actual.key.ends_with(".minutes") ? 60'000
                                                                 : 1;
  const std::int64_t count = actual.AsInteger().value_or(0);
  if (actual.key != key && count > 0 && count < INT64_MAX / factor) actual.value.text = std::to_string(count * factor);
  actual.key = key;
  return actual;
}

}  // namespace

bool IsSameValue(std::string_view key, std::string_view one, std::string_view other) {
  const auto spelling = [&](std::string_view text) {
    return key == "acks" && Trim(text) == "-1" ? "all" : Lower(Trim(text));
  };
  return spelling(one) == spelling(other);
}

void CheckPolicyRule(const System& system, const PolicyRule& rule, Findings& findings) {
  const RE2 name_pattern(rule.name.value_or(Value()).text, RE2::Quiet);
  const RE2 value_pattern(rule.matches.value_or(Value()).text, RE2::Quiet);
  for (const Governed& governed : GovernedBy(rule, system)) {
    const auto is_named = [&](std::string_view name) { return RE2::PartialMatch(name, name_pattern); };
    const auto is_in = [&](const std::string& profile) { return IsInProfile(governed, profile); };
    if (std::ranges::none_of(governed.names, is_named) ||
        (!rule.profiles.empty() && std::ranges::none_of(rule.profiles, is_in)))
      continue;
    const Effective actual = InTopicUnits(governed.actual, rule.setting);
    const std::string demand = UnmetDemand(rule, actual, value_pattern);
    if (demand.empty()) continue;
    const bool is_absent = actual.IsNull() || (actual.IsDefault() && actual.value.text.empty());
    const bool is_count = IsAmong(rule.setting, "partitions replication-factor");
    const std::string has = is_absent  ? "no " + rule.setting
                            : is_count ? fmt::format("{} ({})", rule.setting, actual.value.text)
                                       : Describe(actual);
    // A broker's default is not the topic's line to change.
    const bool is_own = actual.value.span.InSource() && governed.actual.key == rule.setting;
    Diagnostic& finding = findings.emplace_back(Diagnostic{
        .severity = *ParseSeverity(rule.level),
        .span = is_own ? actual.value.span : governed.span,
        .subject = rule.id + ": " + governed.title,
        .message = fmt::format("{}: {}; {} has {}", rule.id,
                               rule.message.empty() ? fmt::format("{} must be {}", rule.setting, demand) : rule.message,
                               governed.title, has),
        .label = "against [[policy.rules]] in kafkalint.toml",
        .help = rule.forbidden    ? "remove " + rule.setting
                : demand == "set" ? "set " + rule.setting
                                  : fmt::format("set {} to {}", rule.setting,
                                                demand.starts_with("like ") ? "a value " + demand : demand),
        .profiles = governed.profiles});
    AddPlaces(finding.related, actual.value, "the value");
  }
}

}  // namespace kafkalint::policy_violation
