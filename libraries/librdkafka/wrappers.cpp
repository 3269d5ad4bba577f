#include "libraries/librdkafka/wrappers.h"

#include <algorithm>
#include <cstdint>

#include "libraries/librdkafka/node.h"
#include "model/text.h"

namespace kafkalint::librdkafka {
namespace {

enum class Accepts : std::uint8_t { kAnything, kFunction, kBool, kInt };

struct WrapperKey {
  Wrapper wrapper;
  /// A name that ends in a dot is a prefix.
  std::string_view name;
  Accepts takes = Accepts::kAnything;
  /// Absent where every role takes it.
  std::optional<Role> role;
  /// For a key that the plain Python classes leave to librdkafka, the class that takes it.
  std::string_view advice;
};

constexpr std::string_view kUseSerializing = "use a SerializingProducer, or serialize before you produce";
constexpr std::string_view kUseDeserializing = "use a DeserializingConsumer, or deserialize what you poll";

constexpr WrapperKey kWrapperKeys[] = {
    {Wrapper::kPython, "error_cb", Accepts::kFunction},
    {Wrapper::kPython, "throttle_cb", Accepts::kFunction},
    {Wrapper::kPython, "stats_cb", Accepts::kFunction},
    {Wrapper::kPython, "oauth_cb", Accepts::kFunction},
    {Wrapper::kPython, "logger"},
    {Wrapper::kPython, "default.topic.config"},
    {Wrapper::kPython, "on_delivery", Accepts::kFunction, Role::kProducer},
    {Wrapper::kPython, "delivery.report.only.error", Accepts::kBool, Role::kProducer},
    {Wrapper::kPython, "on_commit", Accepts::kFunction, Role::kConsumer},
    {Wrapper::kPython, "key.serializer", Accepts::kAnything, Role::kProducer, kUseSerializing},
    {Wrapper::kPython, "value.serializer", Accepts::kAnything, Role::kProducer, kUseSerializing},
    {Wrapper::kPython, "key.deserializer", Accepts::kAnything, Role::kConsumer, kUseDeserializing},
    {Wrapper::kPython, "value.deserializer", Accepts::kAnything, Role::kConsumer, kUseDeserializing},
    {Wrapper::kPython, "schema.registry.", Accepts::kAnything, std::nullopt, "give it to the SchemaRegistryClient"},

    {Wrapper::kGo, "default.topic.config"},
    {Wrapper::kGo, "go.logs.channel.enable", Accepts::kBool},
    {Wrapper::kGo, "go.logs.channel"},
    {Wrapper::kGo, "go.events.channel.size", Accepts::kInt, Role::kProducer},
    {Wrapper::kGo, "go.events.channel.size", Accepts::kInt, Role::kConsumer},
    {Wrapper::kGo, "go.batch.producer", Accepts::kBool, Role::kProducer},
    {Wrapper::kGo, "go.delivery.reports", Accepts::kBool, Role::kProducer},
    {Wrapper::kGo, "go.delivery.report.fields", Accepts::kAnything, Role::kProducer},
    {Wrapper::kGo, "go.produce.channel.size", Accepts::kInt, Role::kProducer},
    {Wrapper::kGo, "go.application.rebalance.enable", Accepts::kBool, Role::kConsumer},
    {Wrapper::kGo, "go.events.channel.enable", Accepts::kBool, Role::kConsumer},

    {Wrapper::kDotnet, "dotnet.cancellation.delay.max.ms"},
    {Wrapper::kDotnet, "dotnet.consumer.consume.result.fields", Accepts::kAnything, Role::kConsumer},
    {Wrapper::kDotnet, "dotnet.producer.enable.background.poll", Accepts::kAnything, Role::kProducer},
    {Wrapper::kDotnet, "dotnet.producer.enable.delivery.reports", Accepts::kAnything, Role::kProducer},
    {Wrapper::kDotnet, "dotnet.producer.delivery.report.fields", Accepts::kAnything, Role::kProducer},
    {Wrapper::kModernCpp, "max.poll.records"},
    {Wrapper::kModernCpp, "enable.manual.events.poll"},
};

bool NamesKey(const WrapperKey& row, std::string_view key) {
  return row.name.ends_with('.') ? key.starts_with(row.name) : key == row.name;
}

bool Applies(const WrapperKey& row, const Client& client) {
  if (WrapperOf(client) == Wrapper::kUnknown) return true;
  const std::string_view type = AfterLast(client.name, '.');
  const bool is_plain = type == "Producer" || type == "Consumer" || type == "AdminClient";
  // Only the Avro classes make a registry client of their own.
  if (row.name == "schema.registry." && (type == "SerializingProducer" || type == "DeserializingConsumer"))
    return false;
  return row.wrapper == WrapperOf(client) && row.role.value_or(client.role) == client.role &&
         (row.advice.empty() || !is_plain);
}

const WrapperKey* FindWrapperKey(const Client& client, std::string_view key) {
  const auto* found = std::ranges::find_if(
      kWrapperKeys, [&](const WrapperKey& row) { return NamesKey(row, key) && Applies(row, client); });
  return found == std::end(kWrapperKeys) ? nullptr : found;
}

/// The C++ wrappers have overloads that take a callback or a conf under a name.
bool IsCppObject(const Client& client, const Setting& setting) {
  const bool is_text = setting.value.IsKnown() && setting.value.type == ValueType::kText;
  const bool is_cpp = WrapperOf(client) != Wrapper::kPython && WrapperOf(client) != Wrapper::kGo;
  return is_cpp && !is_text &&
         (setting.key.ends_with("_cb") || setting.key == "default_topic_conf" || setting.key == "interceptors");
}

}  // namespace

bool IsWrapperKey(const Client& client, const Setting& setting) {
  if (IsNode(WrapperOf(client))) return IsNodeKey(client, setting);
  return FindWrapperKey(client, setting.key) != nullptr || IsCppObject(client, setting);
}

std::vector<std::string_view> WrapperKeys(const Client& client) {
  std::vector<std::string_view> keys;
  for (const WrapperKey& row : kWrapperKeys) {
    if (Applies(row, client) && !row.name.ends_with('.')) keys.push_back(row.name);
  }
  return keys;
}

std::optional<Refusal> CheckWrapperValue(const Client& client, const Setting& setting) {
  const ValueType type = setting.value.type;
  if (WrapperOf(client) == Wrapper::kUnknown || setting.route != Route::kCode || !setting.value.IsKnown())
    return std::nullopt;
  if (WrapperOf(client) == Wrapper::kGo && client.role == Role::kProducer &&
      setting.key == "delivery.report.only.error" && type == ValueType::kBool && setting.value.Is("true"))
    return Refusal{"is not supported by the Go client", "remove it, and skip the reports that have no error"};
  const WrapperKey* row = FindWrapperKey(client, setting.key);
  if (row == nullptr || type == ValueType::kObject || type == ValueType::kClass) return std::nullopt;
  if (row->takes == Accepts::kFunction) return Refusal{"is not a function", "pass a function, or leave the key out"};
  if (row->takes == Accepts::kBool && type != ValueType::kBool) return Refusal{"is not a bool", "pass a bool"};
  if (row->takes == Accepts::kInt && type != ValueType::kInt && type != ValueType::kLong)
    return Refusal{"is not an int", "pass an int"};
  return std::nullopt;
}

std::optional<std::string_view> WrapperAdvice(const Client& client, std::string_view key) {
  for (const WrapperKey& row : kWrapperKeys) {
    if (row.wrapper != WrapperOf(client) || !NamesKey(row, key)) continue;
    if (row.role.value_or(client.role) == client.role) return row.advice;
    return row.role == Role::kProducer ? "only a producer takes it; remove it" : "only a consumer takes it; remove it";
  }
  return std::nullopt;
}

bool RunsOnWithout(const Client& client, const Setting& setting) {
  // modern-cpp-kafka only logs a rejection, but checks these two itself.
  if (WrapperOf(client) == Wrapper::kModernCpp) return setting.key != "partitioner" && setting.key != "log_level";
  return setting.result_dropped;
}

}  // namespace kafkalint::librdkafka
