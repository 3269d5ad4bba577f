#include "frameworks/micronaut/settings/kafka_properties.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "frameworks/micronaut/settings/naming.h"
#include "kafka/catalog/other_keys.h"
#include "model/limits.h"
#include "model/text.h"
#include "resolve/plain/client_maps.h"

namespace kafkalint::micronaut {

std::string_view SectionOf(Role role) {
  if (role == Role::kConsumer) return "kafka.consumers";
  if (role == Role::kProducer) return "kafka.producers";
  return role == Role::kStreams ? "kafka.streams" : "";
}

std::optional<Role> RoleOfSection(const Property& line) {
  for (const Role role : {Role::kConsumer, Role::kProducer, Role::kStreams}) {
    if (IsBelow(line.uniform, SectionOf(role))) return role;
  }
  return std::nullopt;
}

bool IsOwnKey(std::optional<Role> role, std::string_view key) {
  if (role == Role::kProducer) return key == "executor";
  if (role == Role::kStreams) return IsAmong(key, "name close-timeout start-kafka-streams uncaught-exception-handler");
  const auto starts_it = [&](std::string_view start) { return key.starts_with(start); };
  constexpr std::string_view kStarts[] = {"embedded", "consumers", "producers",
                                          "streams",  "health",    "default-listener-exception-handler"};
  return !role && (IsAmong(key, "enabled admin.enabled") || std::ranges::any_of(kStarts, starts_it));
}

/// A consumer's or a producer's block is read as it is written: without variables, and with YAML's types. The rest is
/// read by its hyphenated keys, as text.
Settings KafkaProperties::Collect(const std::string& prefix, std::optional<Role> role) {
  const bool as_written = role == Role::kConsumer || role == Role::kProducer;
  std::vector<Setting> lines;
  std::map<std::string, std::size_t> by_key;
  for (const PropertySource* source : resolver_.sources) {
    for (const Property* line : source->Below(prefix)) {
      if (as_written && (line->is_variable || !line->key.starts_with(prefix + "."))) continue;
      const std::string& name = as_written ? line->key : line->uniform;
      std::string key = name.substr(std::min(prefix.size() + 1, name.size()));
      // Other programs have variables that start with KAFKA_ too.
      const bool is_foreign = line->is_variable && !IsClientKey(key) && !IsPluginKey(Role::kConsumer, key) &&
                              !IsPluginKey(Role::kProducer, key) && !role;
      if (key.empty() || IsOwnKey(role, key) || is_foreign) continue;
      if (const auto [known, is_new] = by_key.try_emplace(key, lines.size()); !is_new) {
        lines[known->second].overrode.push_back(line->key_span);
        continue;
      }
      Value value = resolver_.Expand(line->value, IsSecretKey(key) ? Audience::kKafkaSecret : Audience::kKafkaBinder);
      if (!as_written || (release_.IsBeyondCatalog() && value.type != ValueType::kList)) value.type = ValueType::kText;
      if (value.type == ValueType::kLong && std::in_range<std::int32_t>(value.AsInteger().value_or(0)))
        value.type = ValueType::kInt;
      // Kafka checks the class of what is no text, as it does where code puts it.
      const Route route = value.type == ValueType::kText ? Route::kVerbatim : Route::kCode;
      lines.push_back({.key = std::move(key),
                       .key_span = line->key_span,
                       .value = std::move(value),
                       .route = route,
                       .shared = !role,
                       .overrode = line->duplicates,
                       .duplicates = line->duplicates});
    }
  }
  Settings settings;
  if (lines.size() > kMostSettings) {
    settings.Open({Cause::kTooManySettings}, lines[kMostSettings].key_span);
    lines.resize(kMostSettings);
  }
  for (Setting& line : lines) settings.Set(std::move(line));
  return settings;
}

Settings KafkaProperties::Common() {
  if (common_) return *common_;
  Settings& settings = common_.emplace(Collect("kafka", std::nullopt));
  if (resolver_.gap) {
    settings.Open(resolver_.gap->cause, resolver_.gap->span);
  } else if (settings.Find("bootstrap.servers") == nullptr) {
    settings.Set({.key = "bootstrap.servers",
                  .value = Value::Known("localhost:9092"),
                  .route = Route::kImplied,
                  .shared = true});
  }
  return settings;
}

std::vector<std::string> KafkaProperties::Blocks(Role role) const {
  std::vector<std::string> names;
  for (const NameElement& name : resolver_.NamesBelow(SectionOf(role))) names.push_back(Hyphenate(name.text));
  return names;
}

std::optional<std::string> KafkaProperties::BlockFor(Role role, std::string_view name) const {
  const std::vector<std::string> blocks = Blocks(role);
  const bool tries_hyphens = role != Role::kStreams && release_.Since(5, 2);
  for (const std::string& wanted : {std::string(name), tries_hyphens ? Hyphenate(name) : std::string(name)}) {
    const auto found =
        std::ranges::find_if(blocks, [&](const std::string& block) { return EqualsIgnoreCase(block, wanted); });
    if (found != blocks.end()) return *found;
  }
  return std::nullopt;
}

Settings KafkaProperties::For(Role role, const std::optional<Value>& name) {
  Settings settings = Common();
  const std::string section(SectionOf(role));
  const std::optional<std::string> own = name && name->IsKnown() ? BlockFor(role, name->text) : std::nullopt;
  settings.Overlay(Collect(fmt::format("{}.{}", section, own.value_or(std::string(kDefaultBlock))), role));
  const std::vector<std::string> blocks = Blocks(role);
  if (!name || name->IsKnown() || std::ranges::count(blocks, kDefaultBlock) == std::ssize(blocks)) return settings;
  // Any block may be its own.
  const Value unknown = Value::Unknown(name->cause.Or({Cause::kRunTime}), name->span);
  for (const std::string& block : blocks) {
    for (const Setting& line : Collect(fmt::format("{}.{}", section, block), role)) {
      settings.Remove(line.key);
      settings.Set({.key = line.key, .value = unknown, .route = Route::kImplied});
    }
  }
  return settings;
}

std::optional<Value> KafkaProperties::ApplicationName() {
  std::optional<Value> name = resolver_.Get("micronaut.application.name", {});
  if (!name) return resolver_.gap;
  name->text = Hyphenate(name->text);
  return name;
}

}  // namespace kafkalint::micronaut
