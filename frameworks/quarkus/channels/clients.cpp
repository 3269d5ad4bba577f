#include "frameworks/quarkus/channels/clients.h"

#include <fmt/core.h>

#include <algorithm>

#include "frameworks/quarkus/channels/serde_detection.h"
#include "frameworks/quarkus/framework.h"
#include "frameworks/quarkus/settings/naming.h"
#include "frameworks/quarkus/settings/slips.h"
#include "kafka/catalog/catalog.h"
#include "kafka/catalog/other_keys.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

// Up to the first, the application's name is the group only beside some other `kafka.*` key. From the second it always
// is.
constexpr Version kLastToNeedSharedKey = {3, 27, 99};
constexpr Version kAlwaysNamesGroupSince = {3, 33};

Setting Implied(std::string key, Value value) {
  return {.key = std::move(key), .value = std::move(value), .route = Route::kImplied};
}

Value ApplicationName(Config& config) {
  return config.resolver().Get("quarkus.application.name", {}).value_or(Value());
}

/// The group where the shared map is empty, or may be.
Value GroupWithoutSharedKeys(Config& config, bool has_brokers) {
  const Version version = config.version().value_or(kLastToNeedSharedKey);
  if (version < Version{2}) return Value::Unknown({Cause::kVersionedDefault, "Quarkus"});
  Value name = ApplicationName(config);
  if (version >= kAlwaysNamesGroupSince) return name;
  // Whatever runs it has to give it brokers, and kafka.bootstrap.servers is such a key.
  if (!has_brokers || (config.resolver().gap && (config.workload() == nullptr || !config.workload()->is_guess))) {
    name.certainty = std::max(name.certainty, Certainty::kReplaceable);
    return name;
  }
  const bool is_random = config.version() && version <= kLastToNeedSharedKey;
  return Value::Unknown(is_random ? Cause{Cause::kGenerated} : Cause{Cause::kVersionedDefault, "Quarkus"});
}

/// The connector passes each value through an Integer, else a Double, and then prints it.
void Reprint(Value& value) {
  if (!value.IsKnown() || value.type != ValueType::kText) return;
  value.text = std::string(Trim(value.text));
  const std::optional<std::int64_t> number = ParseInteger(value.text);
  constexpr std::int64_t kLargestExact = std::int64_t{1} << 53;
  if (value.AsBool()) value.text = Lower(value.text);
  if (!number || *number > kLargestExact || *number < INT32_MIN) return;
  value.text = std::to_string(*number);
  if (*number <= INT32_MAX) return;
  const std::size_t last = std::max<std::size_t>(value.text.find_last_not_of('0'), 1);
  value.text = fmt::format("{}.{}E{}", value.text[0], value.text.substr(1, last), value.text.size() - 1);
}

/// A variable has dots where an attribute has dashes.
const Attribute* AttributeBehind(std::string_view key, Direction direction) {
  for (const std::span<const Attribute> attributes : {ConnectorAttributes(), ChannelAttributes()}) {
    for (const Attribute& each : attributes) {
      if (each.direction == direction && each.name.size() == key.size() && AsVariableSeesIt(each.name) == key)
        return &each;
    }
  }
  return nullptr;
}

class ClientBuilder {
 public:
  ClientBuilder(jvm::JvmEvaluator& run, Config& config, Channel& channel)
      : run_(run), config_(config), channel_(channel) {}

  Settings Build(const Settings& shared, const NamedSettings& named) {
    Settings of_connector = config_.Below(kConnectorPrefix);
    for (const Setting& line : Settings(of_connector)) {
      if (line.value.Is("")) of_connector.Remove(line.key);
    }
    Lay(shared, Level::kShared);
    const Setting* chosen = channel_.lines.Find("kafka-configuration");
    if (chosen == nullptr) chosen = of_connector.Find("kafka-configuration");
    if (const std::optional<Settings> own = named(chosen != nullptr ? chosen->value.text : channel_.name)) {
      Lay(*own, Level::kShared);
    } else if (chosen != nullptr) {
      settings_.Open({Cause::kNoBean, chosen->value.text}, chosen->value.span);
    }
    Lay(of_connector, Level::kConnector);
    Lay(DetectedSettings(run_.classes(), config_, channel_), Level::kChannel);
    Lay(channel_.lines, Level::kChannel);
    if (const Value* gap = config_.Gap()) settings_.Open(gap->cause, gap->span);
    if (settings_.visibility() != Visibility::kOpen) AddDefaults();
    if (const std::optional<Value>& gap = config_.resolver().gap) settings_.Open(gap->cause, gap->span);
    if (!config_.files().CodeWith("ClientCustomizer").empty())
      settings_.Open({Cause::kCustomizer, "ClientCustomizer"}, {});
    if (config_.MayBeCompleted()) settings_.MarkPartial();
    return std::move(settings_);
  }

 private:
  enum class Level : std::uint8_t { kShared, kConnector, kChannel };

  bool IsIncoming() const { return channel_.direction == Direction::kIncoming; }

  /// The connector takes these out. A channel's own line stays here, so that it is reported as the other role's.
  bool IsForOtherRole(std::string_view key) const {
    return IsAmong(key, IsIncoming()
                            ? "key.serializer value.serializer"
                            : "key.deserializer value.deserializer enable.auto.commit group.id auto.offset.reset");
  }

  void Lay(const Settings& lines, Level level) {
    const Direction direction = channel_.direction;
    for (Setting line : lines) {
      const bool is_kafkas = IsKafkaKey(line.key);
      const Attribute* spelled =
          !is_kafkas && level != Level::kShared && IsVariable(line) ? AttributeBehind(line.key, direction) : nullptr;
      if (spelled != nullptr) line.key = spelled->name;
      if (!is_kafkas && IsReadBySmallRye(line.key, direction)) {
        channel_.attributes.Set(std::move(line));
        continue;
      }
      line.shared = level != Level::kChannel;
      if ((line.shared && IsForOtherRole(line.key)) || (!is_kafkas && IsReadBySmallRye(line.key, Opposite(direction))))
        continue;
      // What is spelled like an attribute may be one of a release that the catalog lacks.
      const bool may_be_attribute =
          Contains(line.key, "-") && !KnowsAllAttributes(config_.version()) && !NearestKafkaKey(line.key);
      if (may_be_attribute) line.route = Route::kConverted;
      if (IsTooLarge(line)) {
        channel_.too_large.push_back(line);
        line.value = Value::Unknown({Cause::kRefused, line.key}, line.value.span);
      }
      Reprint(line.value);
      settings_.Set(std::move(line));
    }
    if (lines.visibility() == Visibility::kOpen) settings_.Open(lines.gap().cause, lines.gap().span);
  }

  /// Kafka would take the number, but not the decimal that the connector makes of it.
  bool IsTooLarge(const Setting& line) const {
    const auto is_long = [&](const KeyDef& each) {
      return each.type == KeyType::kLong && each.Serves(RoleOf(channel_.direction));
    };
    return line.value.IsKnown() && ParseInteger(Trim(line.value.text)) > INT32_MAX &&
           std::ranges::any_of(KeyHistory(line.key), is_long);
  }

  bool IsVariable(const Setting& line) const {
    return std::ranges::any_of(config_.resolver().sources, [&](const PropertySource* source) {
      const std::vector<Property>& all = source->properties();
      return !all.empty() && all[0].is_variable && std::ranges::count(all, line.key_span, &Property::key_span) > 0;
    });
  }

  void AddDefault(std::string key, Value value) {
    if (settings_.Find(key) == nullptr) settings_.Set(Implied(std::move(key), std::move(value)));
  }

  Value DefaultBrokers() {
    const bool has_services = config_.HasProfile("dev") &&
                              config_.IsOn("quarkus.kafka.devservices.enabled", true) != false &&
                              config_.IsOn("quarkus.devservices.enabled", true) != false;
    if (has_services) return Value::Unknown({Cause::kSuppliedBy, "Dev Services"});
    Value local = Value::Known("localhost:9092");
    local.certainty = Certainty::kReplaceable;
    return config_.MayBeCompleted() ? Value::Unknown({Cause::kNotSet, "kafka.bootstrap.servers"}) : local;
  }

  void AddDefaults() {
    const bool has_brokers = settings_.Find("bootstrap.servers") != nullptr;
    if (!config_.resolver().gap) AddDefault("bootstrap.servers", DefaultBrokers());
    AddDefault("reconnect.backoff.max.ms", Value::Known("10000"));
    const std::string kind = IsIncoming() ? "Deserializer" : "Serializer";
    AddDefault("key." + Lower(kind), Value::Known("org.apache.kafka.common.serialization.String" + kind));
    // The build detects it in code that is not in view, or that has no need of the channel.
    if (channel_.ends.empty())
      AddDefault("value." + Lower(kind), Value::Unknown({Cause::kSuppliedBy, "Quarkus's build"}));
    if (IsIncoming()) {
      AddDefault("group.id", GroupWithoutSharedKeys(config_, has_brokers));
      AddDefault("enable.auto.commit", Value::Known("false"));
    } else {
      AddDefault("acks", Value::Known("1"));
    }
  }

  jvm::JvmEvaluator& run_;
  Config& config_;
  Channel& channel_;
  Settings settings_;
};

}  // namespace

Settings SharedSettings(Config& config) {
  Settings shared;
  for (Setting line : config.Below(kSharedPrefix)) {
    if (line.key.starts_with("ui.")) continue;
    const Property* written = config.resolver().FindForPlaceholder(std::string(kSharedPrefix) + line.key);
    line.key = ReplaceAll(Lower(line.key), "_", ".");
    line.shared = true;
    // Many variables start with KAFKA_ and are meant for a script, a placeholder or another container.
    const bool is_anothers = written != nullptr && written->is_variable && !IsKafkaKey(line.key) &&
                             !IsPluginKey(Role::kConsumer, line.key) && !NearestKafkaKey(line.key);
    if (is_anothers) line.route = Route::kConverted;
    if (!line.key_span.InSource()) line.route = Route::kImplied;
    shared.Set(std::move(line));
  }
  // Quarkus takes every name that starts with "kafka".
  const bool has_any = !shared.empty() || !config.NamesAfter(kStreamsPrefix).empty();
  if (has_any && shared.Find("group.id") == nullptr && config.Gap() == nullptr &&
      config.version().value_or(Version{2}) >= Version{2}) {
    Setting group = Implied("group.id", ApplicationName(config));
    group.shared = true;
    shared.Set(std::move(group));
  }
  return shared;
}

void AddChannelClients(jvm::JvmEvaluator& run, Config& config, Messaging& messaging, const NamedSettings& named) {
  const Settings shared = named("default-kafka-broker").value_or(SharedSettings(config));
  for (Channel& channel : messaging.channels) {
    if (!channel.IsKafkas() || channel.is_enabled == false) continue;
    Settings settings = ClientBuilder(run, config, channel).Build(shared, named);
    std::vector<Client>& clients = run.recorder().application().clients;
    channel.client = clients.size();
    clients.push_back({.role = RoleOf(channel.direction),
                       .library = {.version = config.files().module().kafka_version},
                       .maker = &kChannelMaker,
                       .name = channel.name,
                       .span = channel.span,
                       .settings = std::move(settings),
                       .usage = channel.is_enabled ? Usage::kUsed : Usage::kUnknown});
  }
}

}  // namespace kafkalint::quarkus
