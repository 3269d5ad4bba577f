#include "libraries/java/streams/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "model/text.h"
#include "resolve/code/evaluator.h"

namespace kafkalint::java_client::streams {
namespace {

constexpr std::string_view kOptionsApi = "StreamsOptions";
constexpr std::string_view kSerializationPackage = "org.apache.kafka.common.serialization.";

/// The fields that a method's arguments fill, in their order. The first row that fits counts.
struct Signature {
  std::string_view types;
  std::string_view methods;
  /// Zero for any number.
  std::size_t arguments = 0;
  std::string_view fields;
};

constexpr Signature kSignatures[] = {
    {"StreamJoined", "as|withStoreName", 0, "store"},
    {"StreamJoined", "with", 2, "this|other"},
    {"StreamJoined", "with", 3, "key|value|other value"},
    {"StreamJoined", "withThisStoreSupplier", 0, "this"},
    {"StreamJoined", "withOtherStoreSupplier", 0, "other"},
    {"Grouped", "with", 3, "name|key|value"},
    {"Joined", "with", 0, "key|value|other value|name|grace"},
    {"Joined", "withGracePeriod", 0, "grace"},
    {"JoinWindows", "ofTimeDifferenceWithNoGrace|ofTimeDifferenceAndGrace", 0, "grace"},
    {"Branched", "withFunction", 0, "function|name"},
    {"Branched", "withConsumer", 0, "consumer|name"},
    {"Suppressed", "untilWindowCloses", 0, "buffer"},
    {"Suppressed", "untilTimeLimit", 0, "|buffer"},
    {"TableJoined", "with", 0, ""},
    {"", "with", 1, ""},
    {"", "with", 0, "key|value"},
    {"", "as|withName", 0, "name"},
    {"", "keySerde|withKeySerde", 0, "key"},
    {"", "valueSerde|withValueSerde", 0, "value"},
    {"", "otherValueSerde|withOtherValueSerde", 0, "other value"},
    {"", "numberOfPartitions|withNumberOfPartitions", 0, "partitions"},
};

/// `Materialized.as` also takes the kind of store, which names nothing.
bool IsKindOfStore(const Call& call) {
  const auto says_so = [](std::string_view text) {
    return text == "IN_MEMORY" || text == "ROCKS_DB" || text.ends_with("StoreType") || text.ends_with("StoreSuppliers");
  };
  return says_so(call[0].type.name) || (!call[0].IsScalar() && !call.written.empty() && says_so(call.written[0].text));
}

void Fill(Object& options, Call& call) {
  // Kotlin must quote `as`.
  const std::string method = ReplaceAll(call.name, "`", "");
  if (method.starts_with("withLogging")) options.fields["logged"].datum = BoolDatum(method.ends_with("Enabled"), {});
  if (method == "as" && IsKindOfStore(call)) return;
  for (const Signature& each : kSignatures) {
    const std::vector<std::string_view> methods = Split(each.methods, '|');
    if ((!each.types.empty() && each.types != options.class_name) || std::ranges::count(methods, method) == 0 ||
        (each.arguments != 0 && each.arguments != call.size()))
      continue;
    const std::vector<std::string_view> fields = Split(each.fields, '|');
    for (std::size_t i = 0; i < std::min(fields.size(), call.size()); ++i)
      options.fields[std::string(fields[i])].datum = call[i];
    return;
  }
}

Datum MakeOptions(Call& call, std::string_view type) {
  Datum made = call.run.NewObject(std::string(kOptionsApi), call.span);
  made.object->class_name = made.type.name = type;
  Fill(*made.object, call);
  return made;
}

Datum ChangeOptions(Call& call) {
  if (!call.name.starts_with("with") && !call.self().class_name.ends_with("Windows") &&
      call.self().class_name != "BufferConfig")
    return call.name == "name" && !call.self()["name"].unassigned ? call.self()["name"] : ReturnUnknown(call);
  const bool changes_itself = call.self().class_name == "Materialized" || call.self().class_name == "StoreBuilder";
  Datum changed = changes_itself ? call.receiver : Frozen(call.run, call.receiver);
  Fill(*changed.object, call);
  if (call.name.starts_with("withLogging") && !call.run.IsCertain(changed.object->born))
    changed.object->incomplete = true;
  return changed;
}

/// A text, or the name of a store's supplier.
std::optional<Value> NameIn(const Datum& datum) {
  if (datum.unassigned || datum.IsNull()) return std::nullopt;
  const Object* supplier = datum.As(kOptionsApi);
  return supplier != nullptr ? (*supplier)["name"].value : datum.value;
}

TypeName TypeOfSerde(const Datum& serde) {
  if (serde.object != nullptr && !(*serde.object)["target"].unassigned)
    return {ReplaceAll((*serde.object)["target"].value.text, "$", ".")};
  return serde.type.name.ends_with("Serde") && serde.type.arguments.size() == 1 ? serde.type.arguments[0] : TypeName();
}

std::optional<Settings> SettingsOfSerde(const Datum& serde) {
  if (serde.unassigned || serde.IsNull()) return std::nullopt;
  Settings settings = serde.object != nullptr ? serde.object->settings : Settings();
  if (serde.object == nullptr) settings.Open({Cause::kObject}, serde.value.span);
  return settings;
}

Datum NewStore(Call& call) {
  Datum store = MakeOptions(call, Contains(call.name, "Builder") ? "StoreBuilder" : "StoreSupplier");
  store.object->fields["name"].datum.value = NameIn(call[0]).value_or(Value());
  return store;
}

Datum NewSerde(Call& call, std::string_view name) {
  Datum serde = call.run.NewObject("BuiltInSerde", call.span);
  serde.object->class_name = fmt::format("{}{}", kSerializationPackage, name);
  return serde;
}

Datum HalfOfSerde(Call& call) {
  const std::string_view serde = AfterLast(call.self().class_name, '$');
  if (serde == "WrapperSerde" || !serde.ends_with("Serde")) return call.Unknown();
  return NewSerde(call, fmt::format("{}{}", serde.substr(0, serde.rfind("Serde")),
                                    call.name == "serializer" ? "Serializer" : "Deserializer"));
}

constexpr std::string_view kFactories =
    "as|`as`|with|keySerde|valueSerde|otherValueSerde|streamPartitioner|numberOfPartitions|*";

constexpr auto kOptionRows = std::to_array<ApiRow>({
    {"Named::", "as|`as`", [](Call& call) { return MakeOptions(call, "Named"); }},
    {"Consumed::", kFactories, [](Call& call) { return MakeOptions(call, "Consumed"); }},
    {"Produced::", kFactories, [](Call& call) { return MakeOptions(call, "Produced"); }},
    {"Grouped::", kFactories, [](Call& call) { return MakeOptions(call, "Grouped"); }},
    {"Materialized::", kFactories, [](Call& call) { return MakeOptions(call, "Materialized"); }},
    {"Repartitioned::", kFactories, [](Call& call) { return MakeOptions(call, "Repartitioned"); }},
    {"Joined::", kFactories, [](Call& call) { return MakeOptions(call, "Joined"); }},
    {"StreamJoined::", kFactories, [](Call& call) { return MakeOptions(call, "StreamJoined"); }},
    {"TableJoined::", kFactories, [](Call& call) { return MakeOptions(call, "TableJoined"); }},
    {"Branched::", "as|`as`|withFunction|withConsumer", [](Call& call) { return MakeOptions(call, "Branched"); }},
    {"JoinWindows::", "of|ofTimeDifferenceWithNoGrace|ofTimeDifferenceAndGrace",
     [](Call& call) { return MakeOptions(call, "JoinWindows"); }},
    {"Suppressed::", "untilWindowCloses|untilTimeLimit", [](Call& call) { return MakeOptions(call, "Suppressed"); }},
    {"BufferConfig::", "unbounded|maxRecords|maxBytes", [](Call& call) { return MakeOptions(call, "BufferConfig"); }},
    {"Stores::",
     "persistentKeyValueStore|persistentTimestampedKeyValueStore|persistentVersionedKeyValueStore|"
     "inMemoryKeyValueStore|lruMap|persistentWindowStore|persistentTimestampedWindowStore|inMemoryWindowStore|"
     "persistentSessionStore|inMemorySessionStore|keyValueStoreBuilder|timestampedKeyValueStoreBuilder|"
     "versionedKeyValueStoreBuilder|windowStoreBuilder|timestampedWindowStoreBuilder|sessionStoreBuilder|*",
     NewStore},
    {"TimeWindows::|SessionWindows::|SlidingWindows::|UnlimitedWindows::", "*",
     [](Call& call) { return MakeOptions(call, call.self().api); }},
    {kOptionsApi, "*", ChangeOptions},
    {"Serdes::", "String|Long|Integer|Short|Float|Double|Boolean|ByteArray|ByteBuffer|Bytes|UUID|Void",
     [](Call& call) { return NewSerde(call, fmt::format("Serdes${}Serde", call.name)); }},
    {"Serdes::", "serdeFrom",
     [](Call& call) { return call.size() == 2 ? NewSerde(call, "Serdes$WrapperSerde") : call.Unknown(); }},
    {"BuiltInSerde", "serializer|deserializer", HalfOfSerde},
    {"BuiltInSerde", "getClass|getJavaClass",
     [](Call& call) { return KnownDatum(call.self().class_name, call.span, ValueType::kClass); }},
    {"BuiltInSerde", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> OptionRows() { return kOptionRows; }

std::optional<Options> OptionsIn(const Datum& datum) {
  const Object* object = datum.As(kOptionsApi);
  if (object == nullptr || object->incomplete) return std::nullopt;
  const Object& given = *object;
  Options options = {.type = given.class_name,
                     .name = NameIn(given["name"]),
                     .serdes = {SerdeClassOf(given["key"]), SerdeClassOf(given["value"])},
                     .serde_types = {TypeOfSerde(given["key"]), TypeOfSerde(given["value"])},
                     .value_serde_settings = SettingsOfSerde(given["value"]),
                     .other_value_serde = SerdeClassOf(given["other value"]),
                     .is_logged = !given["logged"].value.Is("false"),
                     .partitions = NameIn(given["partitions"]),
                     .store_name = NameIn(given["store"]),
                     .this_store = NameIn(given["this"]),
                     .other_store = NameIn(given["other"]),
                     .holds_back = !given["grace"].unassigned && !given["grace"].IsNull()};
  if (given["buffer"].unassigned) return options;
  const std::optional<Options> buffer = OptionsIn(given["buffer"]);
  if (!buffer) return std::nullopt;
  options.is_logged = buffer->is_logged;
  return options;
}

Options UnknownOptions(std::string_view type, const Value& cause) {
  const Value unknown = Value::Unknown(cause.cause.Or({Cause::kUnfollowedSource}), cause.span);
  return {.type = type,
          .name = unknown,
          .serdes = {unknown, unknown},
          .other_value_serde = unknown,
          .partitions = unknown,
          .store_name = unknown};
}

Datum Frozen(Evaluator& run, const Datum& datum) {
  const Object* options = datum.As(kOptionsApi);
  if (options == nullptr) return datum;
  Datum copy = run.NewObject(options->api, options->span);
  copy.type = datum.type;
  copy.object->class_name = options->class_name;
  copy.object->fields = options->fields;
  copy.object->incomplete = options->incomplete;
  return copy;
}

const Datum& ChainOf(const Datum& branched, std::string_view kind) {
  static const Object kNone;
  return (branched.As(kOptionsApi) != nullptr ? *branched.object : kNone)[kind];
}

std::optional<Value> SerdeClassOf(const Datum& serde) {
  if (serde.unassigned || serde.IsNull()) return std::nullopt;
  if (serde.object == nullptr || serde.object->class_name.empty())
    return Value::Unknown(serde.value.cause.Or({Cause::kObject}), serde.value.span);
  return Value::Known(serde.object->class_name, serde.value.span, ValueType::kClass);
}

}  // namespace kafkalint::java_client::streams
