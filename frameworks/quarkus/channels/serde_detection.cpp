#include "frameworks/quarkus/channels/serde_detection.h"

#include <fmt/core.h>

#include <algorithm>

#include "frameworks/quarkus/settings/naming.h"
#include "kafka/catalog/serializations.h"
#include "languages/jvm/library_types.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

bool IsLibrarys(const TypeName& type, std::string_view names) {
  const std::string_view api = jvm::ApiNameOf(type.name);
  return !api.empty() && IsAmong(api, names) && !type.arguments.empty();
}

bool AreSameClass(const TypeName& one, const TypeName& other) {
  const std::string_view basic = jvm::BasicNameOf(one);
  return basic.empty() ? one.name == other.name : basic == jvm::BasicNameOf(other);
}

/// The project's classes with a supertype such as `Serializer<Order>`.
std::vector<ClassRef> ClassesFor(jvm::ClassPath& program, const std::string& supertypes, const TypeName& type) {
  std::vector<ClassRef> found;
  for (const ClassRef each : program.kafka_classes()) {
    const auto is_for_it = [&](const TypeName& above) {
      return above.arguments.size() == 1 && IsAmong(AfterLast(above.name, '.'), supertypes) &&
             AreSameClass(program.FullType(each, above.arguments[0]), type);
    };
    if (std::ranges::any_of(each->supertypes, is_for_it)) found.push_back(each);
  }
  return found;
}

/// `kind` is "Serializer" or "Deserializer". For any other type Quarkus picks an Avro class, or generates one.
Value DetectedClass(jvm::ClassPath& program, const TypeName& type, std::string_view kind) {
  Value unknown = Value::Unknown({Cause::kSuppliedBy, "Quarkus's build"});
  if (type.name.empty()) return unknown;
  std::vector<ClassRef> own = ClassesFor(program, std::string(kind), type);
  const Serialization* basic = SerializationFor(jvm::BasicNameOf(type));
  if (own.empty() && basic != nullptr && basic->type != "Boolean")
    return Value::Known(fmt::format("org.apache.kafka.common.serialization.{}{}", basic->stem, kind));
  if (own.empty()) own = ClassesFor(program, fmt::format("ObjectMapper{0} Jsonb{0}", kind), type);
  return own.size() == 1 ? Value::Known(own[0].BinaryName()) : unknown;
}

void Imply(Settings& settings, std::string key, Value value) {
  const Setting* earlier = settings.Find(key);
  // Of several ends that differ, the build takes whichever it meets first.
  if (earlier != nullptr && !earlier->value.Is(value.text))
    value = Value::Unknown({Cause::kSuppliedBy, "Quarkus's build"});
  settings.Set({.key = std::move(key), .value = std::move(value), .route = Route::kImplied});
}

}  // namespace

RecordTypes RecordTypesOf(const TypeName& carried) {
  if (IsLibrarys(carried, "Message")) {
    const TypeName& payload = carried.arguments[0];
    const bool is_list = IsLibrarys(payload, "List");
    return {.value = is_list                     ? payload.arguments[0]
                     : payload.arguments.empty() ? payload
                                                 : TypeName(),
            .is_batch = is_list,
            .is_message = true};
  }
  if (IsLibrarys(carried, "List")) return {.value = carried.arguments[0], .is_batch = true};
  const bool is_batch = IsLibrarys(carried, "ConsumerRecords KafkaRecordBatch IncomingKafkaRecordBatch");
  const bool is_message = IsLibrarys(
      carried, "KafkaRecord IncomingKafkaRecord OutgoingKafkaRecord KafkaRecordBatch IncomingKafkaRecordBatch");
  if (is_batch || is_message || IsLibrarys(carried, "Record ConsumerRecord ProducerRecord"))
    return {carried.arguments[0], jvm::TypeArgumentOf(carried, 1), is_batch, is_message};
  if (IsAmong(AfterLast(carried.name, '.'), "Message KafkaRecord"))
    return {.is_message = !jvm::ApiNameOf(carried.name).empty()};
  return {.value = carried.arguments.empty() || !jvm::BasicNameOf(carried).empty() ? carried : TypeName()};
}

Settings DetectedSettings(jvm::ClassPath& program, Config& config, const Channel& channel) {
  Settings detected;
  const std::string_view kind = channel.direction == Direction::kIncoming ? "Deserializer" : "Serializer";
  const bool detects = config.version().value_or(Version{2}) >= Version{2} &&
                       config.IsOn("quarkus.messaging.kafka.serializer-autodetection.enabled", true) == true &&
                       config.IsOn("quarkus.reactive-messaging.kafka.serializer-autodetection.enabled", true) == true;
  for (const ChannelEnd* end : detects ? channel.ends : std::vector<const ChannelEnd*>()) {
    const RecordTypes types = RecordTypesOf(end->carried);
    for (const auto& [part, type] : {std::pair("key", &types.key), std::pair("value", &types.value)}) {
      const std::string key = fmt::format("{}.{}", part, Lower(kind));
      const bool is_stated = type == &types.value || !type->name.empty();
      if (is_stated && !config.Find(std::string(kConnectorPrefix) + key))
        Imply(detected, key, DetectedClass(program, *type, kind));
    }
    if (types.is_batch && channel.direction == Direction::kIncoming) Imply(detected, "batch", Value::Known("true"));
    if (!end->IsEmitter() || !end->point->type.name.ends_with("KafkaTransactions")) continue;
    const Value name = config.resolver().Get("quarkus.application.name", {}).value_or(Value());
    Imply(detected, "transactional.id", Concatenate(name, Value::Known("-" + channel.name), end->span));
    Imply(detected, "enable.idempotence", Value::Known("true"));
    Imply(detected, "acks", Value::Known("all"));
  }
  return detected;
}

}  // namespace kafkalint::quarkus
