#include <fmt/core.h>

#include <utility>

#include "libraries/java/checks.h"
#include "libraries/java/stray_keys.h"
#include "model/framework.h"
#include "model/text.h"

namespace kafkalint::java_client {
namespace {

void Add(const Owner& owner, std::string_view key, const Effective* needed_by, std::string remedy,
         std::vector<MissingKey>& found, Consequence consequence = Consequence::kRefused) {
  MissingKey missing = {.key = std::string(key), .remedy = std::move(remedy), .consequence = consequence};
  if (needed_by != nullptr) missing.needed_by = *needed_by;
  for (const Setting& setting : *owner.settings) {
    if (WhyStray(owner, setting) && IntendedKey(owner, setting.key) == key)
      missing.misspelt.push_back(setting.key_span);
  }
  found.push_back(std::move(missing));
}

bool IsEmptyList(const Effective& list) {
  return list.value.IsKnown() && list.value.text.find_first_not_of(", \t") == std::string::npos &&
         list.value.type != ValueType::kObject;
}

void CheckBrokers(const Owner& owner, std::vector<MissingKey>& found) {
  const bool has_controllers =
      owner.Define("bootstrap.controllers") != nullptr && !IsEmptyList(owner.Get("bootstrap.controllers"));
  if (IsEmptyList(owner.Get("bootstrap.servers")) && !(owner.role == Role::kAdmin && has_controllers)) {
    Add(owner, "bootstrap.servers", nullptr, "set bootstrap.servers to the brokers, as host:port", found);
  }
}

bool UsesRegistry(std::string_view name) {
  const std::string_view simple = AfterLast(name, '.');
  return name.starts_with("io.confluent.kafka.") &&
         (Contains(simple, "Avro") || Contains(simple, "Protobuf") || Contains(simple, "JsonSchema"));
}

void CheckSerializer(const Owner& owner, std::string_view key, std::vector<MissingKey>& found) {
  const std::string_view delegate =
      key.starts_with("key") ? "spring.deserializer.key.delegate.class" : "spring.deserializer.value.delegate.class";
  Effective named = owner.Get(key);
  if (named.IsNull()) Add(owner, key, nullptr, fmt::format("set {}, or pass one to the constructor", key), found);
  // An object may have been given what it needs when it was made.
  if (!named.value.IsKnown() || named.value.type == ValueType::kObject) return;
  if (named.value.text.starts_with("org.springframework.kafka.support.serializer.ErrorHandlingDeserializer")) {
    if (owner.Get(delegate).IsNull()) {
      Add(owner, delegate, &named, fmt::format("set {} to the deserializer that it wraps", delegate), found);
    }
    named = owner.Get(delegate);
  }
  if (UsesRegistry(named.value.text) && owner.Get("schema.registry.url").IsNull()) {
    Add(owner, "schema.registry.url", &named, "set schema.registry.url beside it", found);
  }
}

void CheckSslStores(const Owner& owner, std::vector<MissingKey>& found) {
  const auto needs = [&](std::string_view stated_key, std::string_view key,
                         Consequence consequence = Consequence::kRefused) {
    const Effective stated = owner.Get(stated_key);
    if (IsStated(stated) && owner.Define(stated_key) != nullptr && owner.Get(key).IsNull()) {
      Add(owner, key, &stated, fmt::format("set {}, or remove {}", key, stated_key), found, consequence);
    }
  };
  const auto lacks = [&](std::string_view key) {
    return owner.settings->Find(key) == nullptr || owner.Define(key) == nullptr;
  };
  needs("ssl.keystore.key", "ssl.keystore.certificate.chain");
  needs("ssl.keystore.certificate.chain", "ssl.keystore.key");
  if (lacks("ssl.truststore.certificates")) needs("ssl.truststore.password", "ssl.truststore.location");
  if (!lacks("ssl.keystore.key") || !lacks("ssl.keystore.certificate.chain")) return;
  needs("ssl.keystore.password", "ssl.keystore.location");
  if (const Effective type = owner.Get("ssl.keystore.type"); type.value.IsKnown() && !type.value.Is("PEM")) {
    needs("ssl.keystore.location", "ssl.keystore.password",
          owner.IsManaged() ? Consequence::kHarmful : Consequence::kRefused);
  }
}

/// Before 2.2 the default group was the empty name.
bool NeedsNamedGroup(const Owner& owner) { return owner.IsManaged() || owner.release >= Version{2, 2}; }

void CheckGroup(const Owner& owner, std::vector<MissingKey>& found) {
  if (!NeedsNamedGroup(owner) || owner.settings->Find("group.id") != nullptr) return;
  if (const Effective commits = owner.Get("enable.auto.commit");
      !owner.IsManaged() && IsStated(commits) && commits.Is("true")) {
    Add(owner, "group.id", &commits, "set group.id, or turn auto commit off", found);
    return;
  }
  const Framework* framework = owner.client->maker->framework;
  for (const Listener& listener : owner.application->listeners) {
    if (!owner.Serves(listener) || listener.group || listener.assigns_manually) continue;
    found.push_back({.key = "group.id",
                     .remedy = std::string(listener.container && framework != nullptr
                                               ? framework->advice.group_remedy
                                               : "set group.id, or assign partitions instead"),
                     .listener = &listener});
  }
}

}  // namespace

std::vector<MissingKey> MissingKeys(const Owner& owner) {
  std::vector<MissingKey> found;
  CheckBrokers(owner, found);
  if (owner.role == Role::kProducer || owner.role == Role::kConsumer) {
    const bool writes = owner.role == Role::kProducer;
    CheckSerializer(owner, writes ? "key.serializer" : "key.deserializer", found);
    CheckSerializer(owner, writes ? "value.serializer" : "value.deserializer", found);
  }
  if (owner.role == Role::kConsumer) CheckGroup(owner, found);
  if (const Effective aware = owner.Get("partitioner.rack.aware");
      owner.Define(aware.key) != nullptr && aware.Is("true") && owner.Get("client.rack").Is("")) {
    Add(owner, "client.rack", &aware, "set client.rack to the producer's rack", found);
  }
  if (owner.role == Role::kStreams && owner.Get("application.id").IsNull()) {
    Add(owner, "application.id", nullptr, "set application.id, which also names its group", found);
  }
  if (LoadsSslStores(owner)) CheckSslStores(owner, found);
  return found;
}

}  // namespace kafkalint::java_client
