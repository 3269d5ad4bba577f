#include <array>

#include "frameworks/quarkus/beans/container.h"
#include "frameworks/quarkus/channels/sends.h"
#include "kafka/catalog/catalog.h"
#include "model/text.h"
#include "resolve/code/clients.h"

// What the calls to MicroProfile's and SmallRye's objects mean.
namespace kafkalint::quarkus {
namespace {

CdiContainer& ContainerOf(const Call& call) { return static_cast<CdiContainer&>(*call.run.injector()); }

Datum Emit(Call& call) {
  CdiContainer& container = ContainerOf(call);
  const auto index = [&](std::string_view field) {
    return static_cast<std::size_t>(*call.self()[field].value.AsInteger());
  };
  const Channel& channel = container.messaging().channels[index("channel")];
  AddSend(container.run(), container.config(), channel, *channel.ends[index("end")], call.span, call[0]);
  call.run.tracer().NotePassed(call.arguments, call.span, true);
  if (call.name.ends_with("AndAwait")) call.run.tracer().Note(Effect::Kind::kBlocked, call.span);
  return call.Unknown();
}

/// The function gets an emitter of the same channel.
Datum InTransaction(Call& call) {
  call.run.Apply(call[call.size() - 1], {call.receiver}, call.span);
  return call.Unknown();
}

/// `Record.of(key, value)`, and `KafkaRecord.of` with a topic before them.
Datum RecordOf(Call& call) {
  if (call.size() != 2 && call.size() != 3) return call.Unknown();
  const Datum none = NullDatum(call.span);
  return NewRecord(call.run, call.span, call.size() == 3 ? call[0] : none, none, call[call.size() - 2],
                   call[call.size() - 1]);
}

Datum ValueOfConfig(Call& call) {
  const std::string_view named = AfterLast(call[1].value.text, '.');
  TypeName type = {std::string(call[1].value.IsKnown() ? named : "Object")};
  if (call.name.ends_with("Values")) type = {"List", {type}};
  if (Contains(call.name, "Optional")) type = {"Optional", {type}};
  return ContainerOf(call).PropertyAs(call[0].value, std::nullopt, call.scope.owner, type, call.span);
}

/// Its value is null where the key is not set, and an empty text stays one.
Datum ConfigValueOf(Call& call) {
  Datum holder = call.run.NewObject("ConfigValue", call.span);
  Datum value = ContainerOf(call).PropertyAs(call[0].value, std::nullopt, call.scope.owner, {"String"}, call.span);
  value.may_be_unset = value.value.cause.kind == Cause::kNotSet;
  holder.object->fields["value"].datum = std::move(value);
  return holder;
}

/// Code picks a client's own keys from the shared map by `ConsumerConfig.configNames().contains(key)`.
template <Role kRole>
Datum ConfigNames(Call& call) {
  Datum names = call.run.NewObject("ConfigNames", call.span);
  names.object->fields["role"].datum = KnownDatum(std::string(RoleName(kRole)), call.span);
  return names;
}

Datum HasConfigName(Call& call) {
  if (!call[0].IsScalar()) return call.Unknown();
  return BoolDatum(KeyLifetime(*ParseRole(call.self()["role"].value.text), call[0].value.text).has_value(), call.span);
}

/// Mutiny's `await().indefinitely()`.
Datum AwaitUni(Call& call) {
  call.run.tracer().Note(Effect::Kind::kBlocked, call.span);
  return {.unassigned = true};
}

constexpr auto kCdiRows = std::to_array<ApiRow>({
    {"ChannelEmitter", "send|sendAndAwait|sendAndForget|sendMessage|sendMessageAndAwait|sendMessageAndForget|request",
     Emit},
    {"ChannelEmitter", "withTransaction|withTransactionAndAck", InTransaction},
    {"ChannelEmitter|MicroProfileConfig", "*", ReturnUnknown},
    {"Record::|KafkaRecord::", "of", RecordOf},
    {"ConfigProvider::", "getConfig", [](Call& call) { return call.run.NewObject("MicroProfileConfig", call.span); }},
    {"MicroProfileConfig", "getValue|getValues|getOptionalValue|getOptionalValues", ValueOfConfig},
    {"MicroProfileConfig", "getConfigValue", ConfigValueOf},
    {"ConfigValue", "getValue", [](Call& call) { return call.self()["value"]; }},
    {"ConsumerConfig::", "configNames", ConfigNames<Role::kConsumer>},
    {"ProducerConfig::", "configNames", ConfigNames<Role::kProducer>},
    {"AdminClientConfig::", "configNames", ConfigNames<Role::kAdmin>},
    {"ConfigNames", "contains", HasConfigName},
    {"MicroProfileConfig", "unwrap", ReturnReceiver},
    {"ConfigMapping", "*", [](Call& call) { return ContainerOf(call).CallMapping(call); }},
    {"Any", "indefinitely", AwaitUni},
});

}  // namespace

const ApiTable& CdiContainer::Rows() const {
  static const ApiTable kTable({kCdiRows});
  return kTable;
}

}  // namespace kafkalint::quarkus
