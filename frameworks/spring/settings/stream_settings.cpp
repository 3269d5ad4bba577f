#include "frameworks/spring/settings/stream_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/catalog.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr char kBootstrapServers[] = "bootstrap.servers";

class BinderSettings {
 public:
  BinderSettings(SpringEnvironment& environment, const Binding& binding)
      : environment_(environment), binder_(environment), binding_(binding), prefix_(binding.BinderPrefix()) {}

  Settings Producer() const {
    Settings settings;
    SetOrImply(settings, "acks", binder_.Bind(prefix_ + "required-acks"), binder_.Since(4, 0) ? "all" : "1");
    if (!binder_.module().framework_version && !binder_.Bind(prefix_ + "required-acks")) {
      settings.Set(
          {.key = "acks", .value = Value::Unknown({Cause::kVersionedDefault, "the binder"}), .route = Route::kImplied});
    }
    settings.Overlay(Merged(Role::kProducer));
    Complete(settings, "batch.size", "buffer-size", "16384");
    Complete(settings, "linger.ms", "batch-timeout", "0");
    Complete(settings, "compression.type", "compression-type", "none");
    if (IsTransactional()) {
      settings.Overlay(binder_.Map(prefix_ + "transaction.producer.configuration"));
    } else {
      AddBindingConfiguration(settings);
    }
    return settings;
  }

  Settings Consumer() const {
    const std::optional<Setting> group = binding_.Core(binder_, "group");
    const bool anonymous = !group || (group->value.IsKnown() && Trim(group->value.text).empty());
    Settings settings;
    binder_.Imply(settings, "enable.auto.commit", "false", ValueType::kBool);
    binder_.Imply(settings, "auto.commit.interval.ms", "100", ValueType::kInt);
    binder_.Imply(settings, "auto.offset.reset", anonymous ? "latest" : "earliest");
    if (anonymous) {
      const Value random = Value::Unknown({Cause::kGenerated, "the group of a binding that names none"});
      settings.Set(
          {.key = "group.id", .value = Concatenate(Value::Known("anonymous."), random, {}), .route = Route::kImplied});
    } else {
      SetConverted(settings, "group.id", group);
    }
    settings.Overlay(Merged(Role::kConsumer));
    AddBindingConfiguration(settings);
    SetConverted(settings, "auto.offset.reset", binding_.Extended(binder_, "start-offset"));
    return settings;
  }

  Settings Admin() const {
    Settings settings = FromBoot(Role::kAdmin);
    ApplyBrokers(settings);
    AddSharedConfiguration(Role::kAdmin, settings);
    return settings;
  }

  Settings Streams() const {
    Settings settings = BuildKafkaProperties(environment_, binder_.module(), Role::kStreams);
    if (!binder_.Bind("spring.kafka.streams.application-id")) {
      std::optional<Setting> name = binder_.resolver().Bind("spring.application.name");
      if (name) name->route = Route::kConverted;
      SetConverted(settings, "application.id", name);
    }
    const Setting* servers = settings.Find(kBootstrapServers);
    if (servers == nullptr || servers->value.Is("localhost:9092")) {
      const std::optional<Setting> own = Brokers(prefix_);
      SetConverted(settings, kBootstrapServers, own ? own : Brokers("spring.cloud.stream.kafka.binder."));
    }
    SetConverted(settings, "application.id", binder_.Bind(prefix_ + "application-id"));
    for (const char* key : {"default.key.serde", "default.value.serde"}) {
      binder_.Imply(settings, key, "org.apache.kafka.common.serialization.Serdes$ByteArraySerde", ValueType::kClass);
    }
    settings.Overlay(WithStoresCopied(binder_.Map(prefix_ + "configuration")));
    AddPrefixed("consumer", settings);
    AddPrefixed("producer", settings);
    if (settings.Find("replication.factor") == nullptr) {
      SetConverted(settings, "replication.factor", binder_.Bind(prefix_ + "replication-factor"));
    }
    const std::string function = prefix_ + "functions." + binding_.function + ".";
    settings.Overlay(binder_.Map(function + "configuration"));
    SetConverted(settings, "application.id", binder_.Bind(function + "application-id"));
    AddBindingConfiguration(settings);
    SetConverted(settings, "application.id", binding_.Extended(binder_, "application-id"));
    if (settings.Find("application.id") == nullptr && binding_.is_channel) {
      settings.Set(
          {.key = "application.id", .value = Value::Unknown({Cause::kVersionedDefault}), .route = Route::kImplied});
    } else if (settings.Find("application.id") == nullptr) {
      binder_.Imply(settings, "application.id", binding_.function + "-applicationId");
    }
    SetConverted(settings, "num.stream.threads", binding_.Core(binder_, "consumer.concurrency"));
    return settings;
  }

 private:
  void SetOrImply(Settings& settings, const std::string& key, std::optional<Setting> bound, const char* text) const {
    if (bound) return SetConverted(settings, key, std::move(bound));
    binder_.Imply(settings, key, text);
  }

  // The binding's own property counts only where Kafka's key is not set.
  void Complete(Settings& settings, const std::string& key, const std::string& property, const char* text) const {
    const Setting* set = settings.Find(key);
    if (set != nullptr && !set->value.Is("")) return;
    SetOrImply(settings, key,
               IsTransactional() ? binder_.Bind(prefix_ + "transaction.producer." + property)
                                 : binding_.Extended(binder_, property),
               text);
  }

  // All the bindings of a transactional binder share one producer, which has properties of its own.
  bool IsTransactional() const {
    const std::optional<Value> id = binder_.ValueOf(prefix_ + "transaction.transaction-id-prefix");
    return id && !id->Is("");
  }

  // From Boot 3.2 on the binder, too, takes its servers from KafkaConnectionDetails; from 4 on, only for its admin
  // client.
  Settings FromBoot(Role role) const {
    Settings settings = BuildKafkaProperties(environment_, binder_.module(), role);
    if (binder_.Since(3, 2) && (role == Role::kAdmin || !binder_.Since(4, 0))) {
      std::vector<DroppedProperty> reported_for_boot;
      const Client boot = AutoConfiguredClient(environment_, binder_.module(), role, reported_for_boot);
      if (const Setting* servers = boot.settings.Find(kBootstrapServers)) SetUnlessSame(settings, *servers);
    }
    return settings;
  }

  static void SetUnlessSame(Settings& settings, const Setting& setting) {
    const Setting* earlier = settings.Find(setting.key);
    if (earlier == nullptr || earlier->key_span != setting.key_span) settings.Set(setting);
  }

  std::optional<Setting> Brokers(const std::string& prefix) const {
    std::optional<Setting> brokers = binder_.Bind(prefix + "brokers");
    const std::optional<Setting> stated_port = binder_.Bind(prefix + "default-broker-port");
    if (!brokers && stated_port) {
      brokers = stated_port;
      brokers->value = Value::Known("localhost", stated_port->value.span);
    }
    if (!brokers || brokers->value.Is("")) return std::nullopt;
    brokers->shared = true;
    if (brokers->value.certainty == Certainty::kUnknown) return brokers;
    const Value port = stated_port ? stated_port->value : Value::Known("9092");
    if (!port.IsKnown()) {
      brokers->value = port;
      return brokers;
    }
    std::vector<std::string> addresses;
    for (const std::string_view host : Split(brokers->value.text, ',')) {
      const bool as_it_is = Contains(host, ":") || host.ends_with(kHole) || port.Is("");
      addresses.push_back(as_it_is ? std::string(host) : fmt::format("{}:{}", host, port.text));
    }
    brokers->value.text = Join(addresses, ",");
    brokers->value.type = ValueType::kText;
    return brokers;
  }

  // The binder cannot tell its own default from the same address written out, and yields to Boot's on both.
  void ApplyBrokers(Settings& settings) const {
    const std::optional<Setting> brokers = Brokers(prefix_);
    const Setting* boot = settings.Find(kBootstrapServers);
    const bool yields = brokers && brokers->value.Is("localhost:9092") && boot != nullptr && boot->key_span.InSource();
    if (!yields) SetConverted(settings, kBootstrapServers, brokers);
  }

  // The binder copies a store that is no file, such as one on the class path, to a temporary one.
  static Settings WithStoresCopied(Settings configuration) {
    for (Setting& setting : configuration) {
      if (setting.key.ends_with("store.location") && Contains(setting.value.text, ":")) {
        setting.value = Value::Unknown({Cause::kChangedBy, "the binder"}, setting.value.span);
      }
    }
    return configuration;
  }

  bool Passes(Role role, std::string_view key) const {
    if (key.starts_with("schema.registry.")) {
      const bool is_listed = key == "schema.registry.url" || key.ends_with(".location") || key.ends_with(".password");
      return role != Role::kAdmin && is_listed && binder_.Since(3, 0);
    }
    return std::ranges::any_of(PossibleReleases(binder_.module().kafka_version),
                               [&](Version release) { return FindKey(role, key, release) != nullptr; });
  }

  void AddSharedConfiguration(Role role, Settings& settings) const {
    for (Setting setting : WithStoresCopied(binder_.Map(prefix_ + "configuration"))) {
      setting.shared = true;
      if (setting.key == kBootstrapServers && !binding_.is_streams) {
        binder_.Refuse({RefusedProperty::Kind::kInSharedMap, kBootstrapServers, setting.key_span, prefix_});
      }
      if (Passes(role, setting.key)) {
        settings.Set(std::move(setting));
      } else if (!binding_.is_streams && !Passes(Role::kProducer, setting.key) &&
                 !Passes(Role::kConsumer, setting.key) && !Passes(Role::kAdmin, setting.key)) {
        binder_.Drop({DroppedProperty::Kind::kFilteredOut, setting.key, setting.key_span, {}, prefix_});
      }
    }
  }

  // The binder manages the group and the commits itself.
  void RemoveManagedKeys(Settings& settings) const {
    const Setting* commits = settings.Find("enable.auto.commit");
    if (commits != nullptr && commits->value.AsBool() == true) settings.Remove("enable.auto.commit");
    const Setting* group = settings.Find("group.id");
    // A listener beside the bindings may use Boot's property, but nothing else reads the binder's maps.
    if (group != nullptr && group->route == Route::kVerbatim && !Boots(group->key_span)) {
      binder_.Drop({DroppedProperty::Kind::kGroupInSharedMap, "group.id", group->key_span, {}, binding_.name});
    }
    settings.Remove("group.id");
  }

  bool Boots(Span line) const {
    const Settings boot = BuildKafkaProperties(environment_, binder_.module(), Role::kConsumer);
    return std::ranges::count(boot, line, &Setting::key_span) > 0;
  }

  Settings Merged(Role role) const {
    Settings settings = FromBoot(role);
    AddSharedConfiguration(role, settings);
    settings.Overlay(binder_.Map(fmt::format("{}{}-properties", prefix_, RoleName(role))));
    if (role == Role::kConsumer) RemoveManagedKeys(settings);
    ApplyBrokers(settings);
    return settings;
  }

  void AddPrefixed(const std::string& side, Settings& settings) const {
    for (Setting setting : binder_.Map(prefix_ + side + "-properties")) {
      if (!setting.key.starts_with(side + ".")) setting.key = side + "." + setting.key;
      settings.Set(std::move(setting));
    }
  }

  void AddBindingConfiguration(Settings& settings) const {
    const Settings configuration = binding_.ExtendedMap(binder_, "configuration");
    if (const Setting* servers = configuration.Find(kBootstrapServers); servers != nullptr && binder_.Since(2, 4)) {
      binder_.Refuse({RefusedProperty::Kind::kOnChannel, kBootstrapServers, servers->key_span, binding_.name});
    }
    settings.Overlay(configuration);
  }

  SpringEnvironment& environment_;
  Binder binder_;
  const Binding& binding_;
  std::string prefix_;
};

}  // namespace

Settings BindingSettings(SpringEnvironment& environment, const Binding& binding, Role role) {
  const BinderSettings settings(environment, binding);
  if (role == Role::kProducer) return settings.Producer();
  if (role == Role::kConsumer) return settings.Consumer();
  return role == Role::kStreams ? settings.Streams() : settings.Admin();
}

}  // namespace kafkalint
