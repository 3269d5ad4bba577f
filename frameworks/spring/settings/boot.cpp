#include "frameworks/spring/settings/boot.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "frameworks/spring/catalog/boot_mapping.h"
#include "frameworks/spring/framework.h"
#include "frameworks/spring/settings/binder.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

constexpr std::string_view kServers = "bootstrap.servers";
constexpr std::string_view kProtocol = "security.protocol";

std::string PrefixOf(Role role) { return std::string("spring.kafka.").append(RoleName(role)).append("."); }

bool HasText(const std::optional<Setting>& setting) {
  return setting && setting->value.IsKnown() && !Trim(setting->value.text).empty();
}

void RefuseTogether(const Binder& binder, const std::string& prefix, const char* one, const char* other) {
  const std::optional<Setting> first = binder.Bind(prefix + one);
  const std::optional<Setting> second = first ? binder.Bind(prefix + other) : std::nullopt;
  if (!HasText(first) || !HasText(second)) return;
  binder.Refuse({RefusedProperty::Kind::kExclusive, second->key, second->key_span, first->key, first->key_span});
}

void SetBundle(const Binder& binder, std::optional<Setting> bundle, Settings& settings) {
  if (!bundle || bundle->value.Is("")) return;
  const std::string_view package = binder.Since(4, 0) ? "kafka.autoconfigure" : "autoconfigure.kafka";
  bundle->value = Value::Known(fmt::format("org.springframework.boot.{}.SslBundleSslEngineFactory", package),
                               bundle->value.span, ValueType::kClass);
  SetConverted(settings, "ssl.engine.factory.class", std::move(bundle));
}

/// What follows a prefix of plain words in each line below it, without punctuation. Few of Boot's properties are set.
std::vector<std::string> WrittenBelow(const Binder& binder, std::string_view prefix) {
  std::vector<std::string> rests;
  for (const Property* line : binder.resolver().LinesBelow(prefix))
    std::erase(rests.emplace_back(line->uniform, prefix.size()), '.');
  return rests;
}

bool StartsWithLettersOf(std::string_view letters, std::string_view property) {
  for (const char c : property) {
    if (c == '.' || c == '-') continue;
    if (!letters.starts_with(c)) return false;
    letters.remove_prefix(1);
  }
  return true;
}

void AddMapped(const Binder& binder, const std::string& prefix, std::span<const BootMapping> mappings,
               Settings& settings) {
  const std::vector<std::string> written = WrittenBelow(binder, prefix);
  for (const BootMapping& mapping : mappings) {
    const auto may_set_it = [&](const std::string& line) { return StartsWithLettersOf(line, mapping.property); };
    if (std::ranges::none_of(written, may_set_it)) continue;
    std::optional<Setting> bound = binder.Bind(prefix + std::string(mapping.property));
    const std::optional<std::int64_t> number = bound ? bound->value.AsInteger() : std::nullopt;
    // Boot narrows every size and duration to an int, but for this one.
    if (number && bound->value.type == ValueType::kLong && mapping.key != "buffer.memory") {
      bound->value.text = std::to_string(static_cast<std::int32_t>(*number));
      bound->value.type = ValueType::kInt;
    }
    if (bound && mapping.key == "isolation.level") bound->value.text = Lower(bound->value.text);
    SetConverted(settings, std::string(mapping.key), std::move(bound));
  }
}

void AddSecurityAndMap(const Binder& binder, const std::string& prefix, Settings& settings) {
  const std::string ssl = prefix + "ssl.";
  if (!binder.resolver().NamesBelow(prefix + "ssl").empty()) {
    RefuseTogether(binder, ssl, "key-store-key", "key-store-location");
    RefuseTogether(binder, ssl, "trust-store-certificates", "trust-store-location");
    for (const char* store :
         {"key-store-key", "key-store-location", "trust-store-certificates", "trust-store-location"}) {
      RefuseTogether(binder, ssl, "bundle", store);
    }
    const std::optional<Setting> bundle = binder.Bind(ssl + "bundle");
    if (!HasText(bundle)) AddMapped(binder, prefix, SslMappings(), settings);
    if (!binder.Since(3, 5)) SetBundle(binder, bundle, settings);
  }
  SetConverted(settings, std::string(kProtocol), binder.Bind(prefix + "security.protocol"));
  settings.Overlay(binder.Map(prefix + "properties"));
}

Settings CommonSettings(const Binder& binder) {
  Settings settings;
  binder.Imply(settings, std::string(kServers), "localhost:9092", ValueType::kList);
  AddMapped(binder, "spring.kafka.", CommonMappings(), settings);
  AddSecurityAndMap(binder, "spring.kafka.", settings);
  for (Setting& setting : settings) setting.shared = true;
  return settings;
}

// The defaults of a role's own properties, which outrank the common map.
std::vector<Setting> DefaultsOf(const Binder& binder, Role role) {
  std::vector<Setting> defaults;
  if (role != Role::kProducer && role != Role::kConsumer) return defaults;
  // The Kafka binder changes them for the whole application.
  const bool has_binder = HasKafkaBinder(binder);
  const std::string_view kind = role == Role::kProducer ? "Serializer" : "Deserializer";
  const Value type =
      Value::Known(fmt::format("org.apache.kafka.common.serialization.{}{}", has_binder ? "ByteArray" : "String", kind),
                   {}, ValueType::kClass);
  for (const char* part : {"key.", "value."}) defaults.push_back({.key = part + Lower(kind), .value = type});
  if (role == Role::kConsumer && binder.Since(2, 2)) {
    defaults.push_back({.key = "isolation.level", .value = Value::Known("read_uncommitted")});
  }
  return defaults;
}

Settings OwnSettings(const Binder& binder, Role role) {
  Settings settings;
  for (const Setting& setting : DefaultsOf(binder, role)) {
    binder.Imply(settings, setting.key, setting.value.text, setting.value.type);
  }
  AddMapped(binder, PrefixOf(role), MappingsOf(role), settings);
  AddSecurityAndMap(binder, PrefixOf(role), settings);
  return settings;
}

// Notes a line whose value Boot replaces by another.
void NoteOverwritten(const Setting* line, const Setting& replacement, Role role, const std::string& property,
                     std::vector<DroppedProperty>& dropped) {
  if (line == nullptr || !line->key_span.InSource() || line->key_span == replacement.key_span) return;
  const bool is_default = replacement.route == Route::kImplied;
  const bool may_agree = line->value.IsKnown() && replacement.value.IsKnown()
                             ? ReplaceAll(line->value.text, " ", "") == ReplaceAll(replacement.value.text, " ", "")
                             : !is_default;
  if (may_agree || std::ranges::count(dropped, line->key_span, &DroppedProperty::key_span) > 0) return;
  dropped.push_back(
      {is_default ? DroppedProperty::Kind::kOverwrittenByDefault : DroppedProperty::Kind::kOverwrittenByProperty,
       line->key, line->key_span, replacement.key_span, property, role, Display(replacement),
       line->route == Route::kVerbatim && is_default});
}

// The role's own property, else the common one.
std::optional<Setting> Nearest(const Binder& binder, Role role, const std::string& property) {
  std::optional<Setting> bound = binder.Bind(PrefixOf(role) + property);
  if (bound && (!bound->value.Is("") || bound->value.type == ValueType::kList)) return bound;
  bound = binder.Bind("spring.kafka." + property);
  if (bound) bound->shared = true;
  return bound;
}

void Overwrite(Settings& settings, std::string_view key, Setting replacement, Role role,
               std::vector<DroppedProperty>& dropped) {
  const std::string property = std::exchange(replacement.key, key);
  const Setting* line = settings.Find(key);
  if (line != nullptr && line->key_span == replacement.key_span) return;
  NoteOverwritten(line, replacement, role, property, dropped);
  if (line != nullptr) replacement.overrode.clear();
  settings.Set(std::move(replacement));
}

// From 3.1 on, KafkaConnectionDetails has the last word, and it knows only Boot's own properties.
void ApplyConnectionDetails(const Binder& binder, Role role, Settings& settings,
                            std::vector<DroppedProperty>& dropped) {
  if (!binder.Since(3, 1)) return;
  if (const std::optional<Setting> servers = Nearest(binder, role, "bootstrap-servers")) {
    Overwrite(settings, kServers, *servers, role, dropped);
  } else if (binder.resolver().gap) {
    settings.Remove(kServers);
  } else {
    const Value local = Value::Known("localhost:9092", {}, ValueType::kList);
    Overwrite(settings, kServers, {.key = "spring.kafka.bootstrap-servers", .value = local, .route = Route::kImplied},
              role, dropped);
  }
  if (!binder.Since(3, 5)) return;
  // 3.5 gives the consumer the common protocol even where it has its own.
  const bool ignores_own = role == Role::kConsumer && !binder.Since(4, 0);
  const std::optional<Setting> protocol =
      ignores_own ? binder.Bind("spring.kafka.security.protocol") : Nearest(binder, role, "security.protocol");
  if (protocol && !protocol->value.Is("")) Overwrite(settings, kProtocol, *protocol, role, dropped);
  SetBundle(binder, Nearest(binder, role, "ssl.bundle"), settings);
}

void NoteDefaultsOverCommonMap(const Binder& binder, Role role, const Settings& settings,
                               std::vector<DroppedProperty>& dropped) {
  const Settings common = binder.Map("spring.kafka.properties");
  for (const BootMapping& mapping : MappingsOf(role)) {
    const Setting* effective = settings.Find(mapping.key);
    if (effective == nullptr || effective->route != Route::kImplied || mapping.key == kServers) continue;
    NoteOverwritten(common.Find(mapping.key), *effective, role, PrefixOf(role) + std::string(mapping.property),
                    dropped);
  }
}

// Where profiles may be meant to complete this environment, what only they give is unknown rather than missing.
void LeaveRoomForProfiles(const Binder& binder, Role role, Settings& settings) {
  if (!binder.sources().may_be_partial) return;
  for (const std::string key : {"group.id", "application.id", "schema.registry.url"}) {
    if (settings.Find(key) != nullptr) continue;
    const auto sets_it = [&](const Property* line) {
      const std::string name = ReplaceAll(line->uniform, ".", "");
      return name.ends_with(ReplaceAll(key, ".", "")) || line->key.ends_with(key + "]");
    };
    for (const PropertySource* document : binder.sources().files->Documents()) {
      if (std::ranges::count(binder.resolver().sources, document) > 0) continue;
      const bool is_common = key == "schema.registry.url";
      if (std::ranges::any_of(document->Below(Uniform(is_common ? "spring.kafka" : PrefixOf(role))), sets_it)) {
        settings.Set(
            {.key = key, .value = Value::Unknown({Cause::kSuppliedBy, "another profile"}), .route = Route::kImplied});
      }
    }
  }
}

Span FirstLine(const Settings& settings) {
  for (const bool shared : {false, true}) {
    for (const Setting& setting : settings) {
      if (setting.shared == shared && setting.key_span.InSource()) return setting.key_span;
    }
  }
  return {};
}

// Any starter that is not Boot's own may, as may whatever else has Kafka in its name.
bool MayBringKafkaModule(const Dependency& dependency, const std::vector<const Module*>& in_sight) {
  const std::string_view artifact = dependency.artifact;
  if (std::ranges::any_of(in_sight, [&](const Module* module) { return module->name == artifact; })) return false;
  if (dependency.group == "org.springframework.boot")
    return Contains(artifact, "kafka") || Contains(artifact, "classic");
  constexpr std::string_view kPlain[] = {"org.springframework.kafka", "org.apache.kafka", "io.confluent"};
  if (std::ranges::count(kPlain, dependency.group) > 0) return false;
  const bool is_known_project = dependency.group.starts_with("org.") || dependency.group.starts_with("io.");
  return Contains(artifact, "kafka") || (Contains(artifact, "starter") && !is_known_project);
}

std::string BeanName(Role role) {
  if (role == Role::kProducer) return "kafkaProducerFactory";
  if (role == Role::kConsumer) return "kafkaConsumerFactory";
  return role == Role::kAdmin ? "kafkaAdmin" : "defaultKafkaStreamsConfig";
}

}  // namespace

Settings BuildKafkaProperties(SpringEnvironment& environment, const Module& /*module*/, Role role, bool with_common) {
  const Binder binder(environment);
  Settings settings = with_common ? CommonSettings(binder) : Settings();
  if (binder.resolver().gap) {
    for (const Setting& setting : DefaultsOf(binder, role)) settings.Remove(setting.key);
  }
  settings.Overlay(OwnSettings(binder, role));
  LeaveRoomForProfiles(binder, role, settings);
  return settings;
}

Client AutoConfiguredClient(SpringEnvironment& environment, const Module& module, Role role,
                            std::vector<DroppedProperty>& dropped) {
  const Binder binder(environment);
  Client client{.role = role,
                .library = {.version = module.kafka_version},
                .maker = &spring::kBootMaker,
                .name = BeanName(role),
                .settings = BuildKafkaProperties(environment, module, role)};
  client.span = FirstLine(client.settings);
  NoteDefaultsOverCommonMap(binder, role, client.settings, dropped);
  ApplyConnectionDetails(binder, role, client.settings, dropped);
  if (role == Role::kProducer) {
    client.transaction_id_prefix = binder.ValueOf("spring.kafka.producer.transaction-id-prefix");
  }
  if (role == Role::kStreams && !binder.Bind("spring.kafka.streams.application-id") && !binder.resolver().gap) {
    if (std::optional<Setting> name = binder.resolver().Bind("spring.application.name")) {
      name->route = Route::kConverted;
      name->value.type = ValueType::kText;
      Overwrite(client.settings, "application.id", *name, role, dropped);
    }
  }
  return client;
}

Container AutoConfiguredContainer(SpringEnvironment& environment, const Module& /*module*/) {
  const Binder binder(environment);
  const auto bind = [&](const char* name) {
    const std::optional<Value> value = binder.ValueOf(std::string("spring.kafka.listener.") + name);
    return value ? value : binder.resolver().gap;
  };
  Container container{.concurrency = bind("concurrency"), .ack_mode = bind("ack-mode"), .batch = bind("type")};
  if (container.batch && container.batch->IsKnown()) {
    container.batch->text = container.batch->Is("BATCH") ? "true" : "false";
  }
  return container;
}

bool HasKafkaAutoConfiguration(const SpringEnvironment& environment, const Module& module) {
  const std::vector<Value> excluded = Binder(environment).resolver().BindList("spring.autoconfigure.exclude");
  return (module.is_upgraded || !FindBareSpringKafka(module)) && std::ranges::none_of(excluded, [](const Value& name) {
           return name.text.ends_with(".KafkaAutoConfiguration");
         });
}

std::optional<Span> FindBareSpringKafka(const Module& module) {
  if (!module.framework_version || module.framework_version->major < 4 || !module.dependencies_complete)
    return std::nullopt;
  std::vector<const Module*> modules = module.libraries;
  modules.insert(modules.begin(), &module);
  std::optional<Span> bare;
  for (const Module* each : modules) {
    for (const Dependency& dependency : each->dependencies) {
      if (!bare && dependency.artifact == "spring-kafka") bare = dependency.span;
      if (MayBringKafkaModule(dependency, modules)) return std::nullopt;
    }
  }
  return bare;
}

}  // namespace kafkalint
