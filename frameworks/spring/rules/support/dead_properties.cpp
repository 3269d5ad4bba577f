#include "frameworks/spring/rules/support/dead_properties.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "frameworks/spring/catalog/boot_catalog.h"
#include "frameworks/spring/catalog/boot_mapping.h"
#include "frameworks/spring/settings/conversion.h"
#include "kafka/catalog/catalog.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"
#include "rules/support/dead_lines.h"
#include "rules/support/owner.h"

namespace kafkalint {
namespace {

/// Of the properties that set no key of Kafka's, from Boot 2.3 on. The names are uniform, below `spring.kafka`.
constexpr std::pair<std::string_view, std::string_view> kBootDefaults[] = {
    {"admin.autocreate", "true"},
    {"admin.failfast", "false"},
    {"admin.modifytopicconfigs", "false"},
    {"jaas.enabled", "false"},
    {"listener.ackmode", "batch"},
    {"listener.autostartup", "true"},
    {"listener.concurrency", "1"},
    {"listener.idlebetweenpolls", "0"},
    {"listener.immediatestop", "false"},
    {"listener.missingtopicsfatal", "false"},
    {"listener.observationenabled", "false"},
    {"listener.type", "single"},
    {"retry.topic.enabled", "false"},
    {"streams.autostartup", "true"},
    {"template.observationenabled", "false"},
};

/// The key of Kafka's that a property sets. `below` is its name below `spring.kafka` and any role.
std::optional<std::string> KafkaKeySetBy(std::span<const NameElement> below, std::optional<Role> role) {
  if (below.size() > 1 && below.front().text == "properties") return Dotted(below.subspan(1));
  std::string uniform = Uniform(below);
  if (uniform == "security.protocol") return uniform;
  for (const auto mappings : {role ? MappingsOf(*role) : CommonMappings(), SslMappings()}) {
    for (const BootMapping& mapping : mappings) {
      if (Uniform(mapping.property) == uniform) return std::string(mapping.key);
    }
  }
  return std::nullopt;
}

/// A property for all clients is for those that have the key. Where the code starts none, Boot's own speak for them.
bool ClientsHaveIt(const Application& application, std::optional<Role> role, const std::string& key,
                   const Value& value) {
  const std::vector<Role> roles = role ? std::vector{*role} : RolesKnowing(key);
  std::vector<const Client*> clients;
  for (const Client& client : application.clients) {
    if (roles.empty() || std::ranges::count(roles, client.role) > 0) clients.push_back(&client);
  }
  const auto is_unused = [](const Client* client) { return client->usage == Usage::kUnused; };
  if (!std::ranges::all_of(clients, is_unused)) std::erase_if(clients, is_unused);
  return !clients.empty() && std::ranges::all_of(clients, [&](const Client* client) {
    const std::optional<Owner> owner = OwnerOf(application, *client);
    return owner && HoldsAnyway(*owner, {key}, value);
  });
}

/// What a listener's container runs with, for the properties that code sets too. Absent for the default.
std::optional<Value> ValueOfContainer(const Container& container, std::string_view name) {
  if (name == "listener.ackmode") return container.ack_mode;
  if (name == "listener.concurrency") return container.concurrency;
  if (!container.batch || !container.batch->IsKnown()) return container.batch;
  return Value::Known(container.batch->Is("true") ? "batch" : "single");
}

bool BootHasIt(const Application& application, const FrameworkProperty& line, const BootProperty& property,
               const Value& value) {
  const FrameworkFacts& facts = *application.framework_facts;
  const std::string uniform = Uniform(property.name);
  const std::string_view name = std::string_view(uniform).substr(std::string_view("spring.kafka.").size());
  const auto* known = std::ranges::find(kBootDefaults, name, [](const auto& entry) { return entry.first; });
  const bool has_default = known != std::end(kBootDefaults) && (!facts.version || *facts.version >= Version{2, 3});
  const Value usual = has_default ? Value::Known(std::string(known->second)) : Value();
  const bool code_sets_it = name == "listener.ackmode" || name == "listener.concurrency" || name == "listener.type";
  if (code_sets_it && !application.listeners.empty()) {
    return std::ranges::all_of(application.listeners, [&](const Listener& listener) {
      return !listener.container ||
             AreSameValue(name, value, ValueOfContainer(*listener.container, name).value_or(usual));
    });
  }
  const auto stated = std::ranges::find_if(facts.properties, [&](const FrameworkProperty& other) {
    return &other != &line && other.bound && !other.shadowed &&
           Uniform(other.is_variable ? ParseVariableName(other.key) : ParsePropertyName(other.key)) == uniform;
  });
  return AreSameValue(
      name, value, stated != facts.properties.end() ? Convert(stated->value, property).value.value_or(Value()) : usual);
}

/// A consumer that names both a serializer and its deserializer has a producer's line too many, and lacks nothing.
bool IsSpareSerde(const Application& application, const FrameworkProperty& line, Role role, const std::string& key) {
  if (!key.ends_with("serializer") || ContainsIgnoreCase(line.key, "deserializer") == Contains(key, "deserializer") ||
      ContainsIgnoreCase(AfterLast(line.value.text, '.'), "deserializer") == Contains(key, "deserializer"))
    return false;
  const auto names_its_own = [&](const Client& client) {
    const Setting* own = client.settings.Find(key);
    return client.role == role && own != nullptr && own->route != Route::kImplied;
  };
  return std::ranges::any_of(application.clients, names_its_own);
}

}  // namespace

bool ChangesNothingAs(const Application& application, const FrameworkProperty& line, std::string_view property) {
  const PropertyName name = ParsePropertyName(property);
  const BootProperty* bound = FindBootProperty(name, application.framework_facts->version);
  if (bound == nullptr || !bound->name.starts_with("spring.kafka.")) return false;
  const std::optional<Value> value = bound->type == BootType::kMap ? line.value : Convert(line.value, *bound).value;
  if (!value) return false;
  const std::optional<Role> role = name.size() > 3 ? ParseRole(Lower(name[2].text)) : std::nullopt;
  const std::optional<std::string> key = KafkaKeySetBy(std::span(name).subspan(role ? 3 : 2), role);
  if (!key) return bound->type != BootType::kMap && BootHasIt(application, line, *bound, *value);
  return ClientsHaveIt(application, role, *key, *value) || (role && IsSpareSerde(application, line, *role, *key));
}

}  // namespace kafkalint
