#include "libraries/java/rows.h"

#include <array>

#include "frameworks/spring/beans/container_rows.h"
#include "frameworks/spring/beans/context.h"
#include "frameworks/spring/beans/payloads.h"
#include "frameworks/spring/beans/retry_plan.h"
#include "frameworks/spring/beans/unseen_properties.h"
#include "frameworks/spring/errors/error_rows.h"
#include "frameworks/spring/framework.h"
#include "frameworks/spring/settings/boot.h"
#include "languages/jvm/payload_types.h"
#include "languages/jvm/runtime_rows.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/clients.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

Client* ClientOf(const Call& call) {
  return call.self().client ? &call.run.recorder().client(*call.self().client) : nullptr;
}

// Factories.

Datum NewFactory(Call& call) {
  Object& self = call.self();
  self.api = std::string(SpringFamily(self.api));
  const Role role = self.api == "ProducerFactory" ? Role::kProducer
                    : self.api == "KafkaAdmin"    ? Role::kAdmin
                                                  : Role::kConsumer;
  Client& client = call.run.recorder().AddClient(self, role, &spring::kFactoryMaker, call[0]);
  // What a consumer cannot do without is not known to hold for a share consumer.
  if (self.api == "ShareConsumerFactory") client.settings.MarkPartial();
  if (call.size() >= 3) {
    java_client::SetSerde(client, true, call[1], call.SpanOf(1));
    java_client::SetSerde(client, false, call[2], call.SpanOf(2));
  }
  return call.receiver;
}

Datum SetFactorySerde(Call& call) {
  if (Client* client = ClientOf(call))
    java_client::SetSerde(*client, call.name.starts_with("setKey"), call[0], call.SpanOf(0));
  return call.Unknown();
}

Datum UpdateFactory(Call& call) {
  Client* client = ClientOf(call);
  if (client == nullptr) return call.Unknown();
  const bool is_certain = call.run.IsCertain(call.self().born);
  if (call.name == "updateConfigs") PutAll(client->settings, call[0], is_certain, call.span);
  if (call.name == "setTransactionIdPrefix" && !call[0].IsNull())
    client->transaction_id_prefix = is_certain ? call.Passed(0) : call.Unknown().value;
  if (call.name == "removeConfig")
    client->settings.Set({.key = call[0].value.text, .value = call.Unknown().value, .route = Route::kImplied});
  if (call.name == "setBootstrapServersSupplier")
    client->settings.Set(
        {.key = "bootstrap.servers", .key_span = call.span, .value = call.Unknown().value, .route = Route::kCode});
  return call.Unknown();
}

Datum CopyOfSettings(Call& call) {
  const Client* client = ClientOf(call);
  if (client == nullptr) return call.Unknown();
  Datum map = NewMap(call.run, client->settings, call.span);
  ContextOf(call).built_maps().push_back(map.object);
  return map;
}

Datum CreateClient(Call& call) {
  call.run.recorder().NoteUse(call.self(), {Use::Kind::kWrapped, call.span});
  Datum client = call.run.NewObject(call.name == "createConsumer" ? "KafkaConsumer" : "KafkaProducer", call.span);
  client.object->client = call.self().client;
  if (call.size() > 1) client.object->fields["group"].datum = call[0];
  return client;
}

/// Whether a factory is an instance of a library's type. Only the names of the families tell.
Datum IsOfFamily(Call& call) {
  const std::string_view family = SpringFamily(call[0].value.text);
  const bool is_other_kind = !call.self()["<share>"].unassigned || call[0].value.text.starts_with("Share");
  if (family == call.self().api) return is_other_kind ? call.Unknown() : BoolDatum(true, call.span);
  const bool is_a_family = family.ends_with("erFactory") || family == "KafkaTemplate" || family == "KafkaAdmin";
  return is_a_family ? BoolDatum(false, call.span) : call.Unknown();
}

// Templates.

Datum NewTemplate(Call& call) {
  Object& self = call.self();
  self.api = "KafkaTemplate";
  if (call[0].object == nullptr || !call[0].object->client) return call.receiver;
  Recorder& recorder = call.run.recorder();
  self.client = call[0].object->client;
  const Datum& overrides = call[call.size() - 1];
  if (call.size() > 1 && !overrides.value.IsKnown() && overrides.As("ContainerFactory") == nullptr) {
    Client copy = recorder.client(*self.client);
    PutAll(copy.settings, overrides, true, call.span);
    copy.maker = &spring::kFactoryMaker;
    copy.name += " with overrides";
    copy.span = call.span;
    recorder.AddClient(self, Role::kProducer, copy.maker, {}) = copy;
  }
  recorder.NoteUse(self, {Use::Kind::kWrapped, call.span});
  return call.receiver;
}

/// An object that unknown code hands over is the container's, where that has only one.
Datum OnlyBeanOfType(Call& call) {
  const std::string_view api = SpringFamily(AfterLast(call.name, '.'));
  std::optional<Datum> only = ContextOf(call).Only(api, call.span);
  return only ? *std::move(only) : jvm::UnseenObject(call, std::string(api));
}

Datum SendWithTemplate(Call& call) {
  const std::size_t written = call.size();
  if (call.name == "sendDefault") call.arguments.insert(call.arguments.begin(), call.self()["setDefaultTopic"]);
  const std::size_t count = call.size();
  if (count < 2) {
    return SendRecord(
        call, call[0], Completion::kFuture,
        call[0].As("ProducerRecord") != nullptr ? jvm::PayloadsOf(call, call[0]) : PayloadsOfMessage(call));
  }
  const Datum none = NullDatum(call.span);
  const Datum record = NewRecord(call.run, call.span, call[0], count > 3 ? call[1] : none,
                                 count > 2 ? call[count - 2] : none, call[count - 1]);
  if (count > written) call.arguments.erase(call.arguments.begin());
  jvm::WithPayloadTypes(call, record, count > 2 ? written - 2 : SIZE_MAX, written - 1);
  return SendRecord(call, record, Completion::kFuture, jvm::PayloadsOf(call, record));
}

/// To refuse a record also commits those before it.
Datum Acknowledge(Call& call) {
  call.run.tracer().Note(call.name == "nack" ? Effect::Kind::kSought : Effect::Kind::kCommitted, call.span);
  return call.Unknown();
}

Datum EnableObservation(Call& call) {
  if (call[0].value.Is("true")) ContextOf(call).UseAdmin({Use::Kind::kAsksForClusterId, call.span});
  return call.Unknown();
}

// KafkaProperties.

std::optional<Role> RoleIn(std::string_view name) {
  for (const Role role : {Role::kProducer, Role::kConsumer, Role::kAdmin, Role::kStreams}) {
    if (ContainsIgnoreCase(name, RoleName(role))) return role;
  }
  return std::nullopt;
}

std::string PrefixOf(const Object& properties) {
  return properties["prefix"].unassigned ? "spring.kafka" : properties["prefix"].value.text;
}

Datum BuildProperties(Call& call) {
  SpringContext& context = ContextOf(call);
  const bool is_nested = call.name == "buildProperties";
  const std::optional<Role> role = RoleIn(is_nested ? AfterLast(PrefixOf(call.self()), '.') : call.name);
  if (!role || call.self().incomplete || context.lost_track_of_properties()) {
    context.environment().BindMap(PrefixOf(call.self()), call.span);
    return call.Unknown();
  }
  Datum map = NewMap(
      call.run, BuildKafkaProperties(context.environment(), context.program().module(), *role, !is_nested), call.span);
  context.built_maps().push_back(map.object);
  return map;
}

Datum ReadProperty(Call& call) {
  SpringContext& context = ContextOf(call);
  if (!call.name.starts_with("get") && !call.name.starts_with("is")) {
    context.LoseTrackOfProperties(call.span);
    return call.Unknown();
  }
  const std::string part = Lower(call.name.substr(call.name.starts_with("is") ? 2 : 3));
  const std::string name = PrefixOf(call.self()) + "." + part;
  if (call.self().incomplete) return call.Unknown();
  if (ParseRole(part) || part == "listener" || part == "template" || part == "ssl" || part == "security" ||
      part == "jaas" || part == "retry") {
    Datum nested = call.run.NewObject("KafkaProperties", call.span);
    nested.object->fields["prefix"].datum = KnownDatum(name, call.span);
    return nested;
  }
  if (part == "properties") {
    Datum map = NewMap(call.run, context.environment().BindMap(name, call.span), call.span);
    map.object->fields["<live>"].datum = call.receiver;
    context.built_maps().push_back(map.object);
    return map;
  }
  const std::optional<Value> value = context.environment().Bind(name, call.span);
  if (!value) return UnknownDatum({Cause::kFrameworkDefault, std::string(call.name)}, call.span);
  if (part == "bootstrapservers") return context.binder().ConvertTo({*value}, call.scope.owner, {"List"});
  if (part.ends_with("serializer")) return context.binder().ConvertTo({*value}, call.scope.owner, {"Class"});
  if (part == "concurrency" || part == "retries" || part == "maxpollrecords") return Convert({*value}, ValueType::kInt);
  if (part == "enableautocommit") return Convert({*value}, ValueType::kBool);
  const bool is_text = part.ends_with("id") || part == "acks" || part == "autooffsetreset" ||
                       part == "compressiontype" || part == "protocol" || part == "defaulttopic";
  return is_text ? Datum{*value} : context.binder().ConvertTo({*value}, call.scope.owner, {"Duration"});
}

Datum GetProperty(Call& call) {
  SpringContext& context = ContextOf(call);
  if (!call[0].IsScalar()) return call.Unknown();
  const std::optional<Value> value = context.environment().Get(call[0].value.text, call.span);
  const bool has_type = call.size() > 1 && call[1].value.type == ValueType::kClass;
  if (value) {
    Datum found{*value};
    NoteOrigin(found.value, Value::Unknown({}, call.span));
    return has_type ? context.binder().ConvertTo(found, call.scope.owner, {call[1].value.text}) : found;
  }
  if (context.environment().Gap() != nullptr) return {*context.environment().Gap()};
  if (call.size() > (has_type ? 2U : 1U)) return AsFallback(call[call.size() - 1]);
  return {.value = Value::Unknown({Cause::kNotSet, call[0].value.text}, call.span), .may_be_unset = true};
}

Datum NewStreamsConfiguration(Call& call) {
  call.run.recorder().AddClient(call.self(), Role::kStreams, &spring::kFactoryMaker, call[0]).usage = Usage::kUsed;
  return call.receiver;
}

Datum IfAvailable(Call& call) {
  const Datum bean = call.self()["bean"];
  const auto apply = [&] { call.run.Apply(call[0], {bean}, call.span); };
  bean.object != nullptr ? apply() : call.run.Perhaps(apply);
  return call.Unknown();
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"DefaultKafkaProducerFactory|DefaultKafkaConsumerFactory|DefaultShareConsumerFactory|KafkaAdmin", "<init>",
     NewFactory},
    {"ProducerFactory|ConsumerFactory|ShareConsumerFactory",
     "setKeySerializer|setValueSerializer|setKeyDeserializer|setValueDeserializer|setKeySerializerSupplier|"
     "setValueSerializerSupplier|setKeyDeserializerSupplier|setValueDeserializerSupplier",
     SetFactorySerde},
    {"ProducerFactory|ConsumerFactory|KafkaAdmin",
     "updateConfigs|removeConfig|setTransactionIdPrefix|setBootstrapServersSupplier", UpdateFactory},
    {"ProducerFactory|ConsumerFactory|KafkaAdmin", "getConfigurationProperties|getConfig", CopyOfSettings},
    {"ProducerFactory|ConsumerFactory", "createProducer|createConsumer", CreateClient},
    {"KafkaTemplate|ReplyingKafkaTemplate", "<init>", NewTemplate},
    {"KafkaTemplate", "send|sendDefault|sendAndReceive", SendWithTemplate},
    {"<type>", "Acknowledgment", [](Call& call) { return call.run.NewObject("Acknowledgment", call.span); }},
    {"Acknowledgment", "acknowledge|nack", Acknowledge},
    {"KafkaTemplate", "setAllowNonTransactional|inTransaction|isTransactional", Traced<Effect::Kind::kBegun>},
    {"KafkaTemplate", "flush", Traced<Effect::Kind::kFlushed>},
    {"<type>", "KafkaTemplate|KafkaOperations|KafkaProperties|KafkaAdmin", OnlyBeanOfType},
    {"=", "AckMode|DltStrategy|TopicSuffixingStrategy|SameIntervalTopicReuseStrategy|FixedDelayStrategy",
     jvm::EnumConstant},
    {"KafkaTemplate", "executeInTransaction",
     [](Call& call) {
       const InFrame inside(call.run.tracer(), {Frame::Kind::kTransaction, call.span});
       call.run.Apply(call[0], {call.receiver}, call.span);
       return call.Unknown();
     }},
    {"KafkaTemplate|ContainerFactory", "setObservationEnabled", EnableObservation},
    {"KafkaTemplate|KafkaAdmin", "setDefaultTopic|setAutoCreate|setModifyTopicConfigs", StoreSetter},
    {"ProducerFactory|ConsumerFactory|ContainerFactory", "<is>", IsOfFamily},
    {"ProducerFactory|ConsumerFactory|KafkaAdmin|KafkaTemplate|ContainerFactory|Environment", "*", ReturnUnknown},
    {"MicrometerConsumerListener|MicrometerProducerListener", "<init>", ReturnUnknown},
    {"KafkaProperties",
     "buildProducerProperties|buildConsumerProperties|buildAdminProperties|buildStreamsProperties|buildProperties",
     BuildProperties},
    {"KafkaProperties", "*", ReadProperty},
    {"KafkaStreamsConfiguration", "<init>", NewStreamsConfiguration},
    {"Environment", "getProperty|getRequiredProperty|get", GetProperty},
    {"Environment", "resolvePlaceholders|resolveRequiredPlaceholders",
     [](Call& call) { return Datum{ContextOf(call).environment().Expand(call[0].value, false)}; }},
    {"Any", "getBean",
     [](Call& call) {
       if (call.size() == 1 && call[0].value.type == ValueType::kClass && call[0].IsScalar())
         return ContextOf(call).BeanOfClass(call.scope.owner, call[0].value.text, call.span);
       const bool is_named = call[0].IsScalar() && (call.size() == 1 || call[1].value.type == ValueType::kClass);
       return (is_named ? ContextOf(call).Named(call[0].value.text, call.span) : std::nullopt)
           .value_or(ReturnUnknown(call));
     }},
    {"ObjectProvider", "ifAvailable|ifUnique", IfAvailable},
    {"ObjectProvider", "getIfAvailable|getIfUnique|getObject", [](Call& call) { return call.self()["bean"]; }},
});

}  // namespace

const ApiTable& SpringContext::Rows() const {
  static const ApiTable kTable(
      {kRows, ListenerContainerRows(), RetryBuilderRows(), UnseenPropertiesRows(), ErrorHandlingRows()});
  return kTable;
}

}  // namespace kafkalint
