#include "libraries/sarama/rows.h"

#include <algorithm>
#include <array>

#include "languages/go/structs.h"
#include "libraries/sarama/checks.h"
#include "libraries/sarama/clients.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

namespace kafkalint::sarama {
namespace {

using enum Effect::Kind;
using go::FieldOf;
using go::Named;
using go::NewStruct;
using go::PartitionIn;
using go::WithoutError;

/// A sarama.Client is no client of ours: those are made of it.
Datum NewSharedClient(Call& call) {
  Datum client = call.run.NewObject("SaramaClient", call.span);
  const Datum config = call[1].IsNull() ? NewConfig(call) : call[1];
  client.object->fields = {{"brokers", {call[0]}}, {"config", {config}}};
  return WithoutError(call, client);
}

/// From the first and last argument, or from a client that is the last.
Connection ConnectionOf(Call& call) {
  const Datum& last = call[call.size() - 1];
  if (call.name.ends_with("FromClient")) return {FieldOf(last, "brokers"), FieldOf(last, "config")};
  if (!last.IsNull()) return {call[0], last};
  const Datum config = NewConfig(call);
  if (call.name == "sarama.NewSyncProducer") SetField(config, "Producer.Return.Successes", BoolDatum(true, call.span));
  return {call[0], config};
}

/// The constructor's name tells the type of its client.
template <Role kRole>
Datum Construct(Call& call) {
  std::string_view api = call.name.substr(std::string_view("sarama.New").size());
  api = api.substr(0, api.find("FromClient"));
  Datum group = call[call.size() - 2];
  group.unassigned = api != kConsumerGroup;
  return WithoutError(call, NewClient(call, api, kRole, ConnectionOf(call), group));
}

/// Gives the name of the constant for a text such as "2.1.0" or "0.11.0.2".
Datum ParseKafkaVersion(Call& call) {
  Datum version = call[0];
  const std::string& text = call[0].value.text;
  const bool is_old = text.starts_with("0.");
  if (!version.IsScalar() || text.find_first_not_of("0123456789.") != std::string::npos ||
      std::ranges::count(text, '.') != (is_old ? 3 : 2))
    return call.Unknown();
  version.value.text = "V" + ReplaceAll(text, ".", "_") + (is_old ? "" : "_0");
  version.value.type = ValueType::kClass;
  return WithoutError(call, version);
}

Datum SaramaSend(Call& call) {
  const Completion completion = call.name == "<send>" ? Completion::kBackground : Completion::kBlocks;
  const Setting* partitioner = call.run.recorder().client(*call.self().client).settings.Find("partitioner");
  const bool is_manual = partitioner != nullptr && partitioner->value.Is("sarama.NewManualPartitioner");
  for (const Datum& message : ItemsOf(call[0])) {
    const Datum sent = SendTo(
        call, call.receiver, FieldOf(message, "Topic"), is_manual ? PartitionIn(message) : Datum{.unassigned = true},
        message.As("Struct") != nullptr ? FieldOf(message, "Key") : Datum{.may_be_unset = true}, completion);
    if (sent.result_of) call.run.tracer().EffectOf(*sent.result_of).is_batch = call.name == "SendMessages";
  }
  return call.Unknown();
}

/// The session and each claim stand for the group's client. A claim has a goroutine of its own.
void RunHandler(Call& call, const Datum& handler) {
  Evaluator& run = call.run;
  const Object* own = handler.object;
  const auto has_method = [&](std::string_view name) {
    return own != nullptr && own->kind == Object::Kind::kInstance && !own->is_assumed &&
           !own->owner->FunctionsNamed(name).empty();
  };
  if (!has_method("ConsumeClaim")) {
    run.tracer().Add(&call.self(), kHandedOn, call.span);
    return;
  }
  const Datum session = run.NewObject("SaramaSession", call.span);
  session.object->client = call.self().client;
  run.tracer().Note(kLingered, call.span);
  for (const std::string_view name : {"Setup", "ConsumeClaim", "Cleanup"}) {
    const bool is_claim = name == "ConsumeClaim";
    const InFrame inside(run.tracer(), {is_claim ? Frame::Kind::kThread : Frame::Kind::kCallback, call.span});
    Call method{run, call.scope, call.span, name, handler, std::vector(is_claim ? 2 : 1, session)};
    if (has_method(name)) run.Perhaps([&] { run.Dispatch(method); });
  }
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"::", "sarama.ProducerMessage|sarama.TopicDetail", NewStruct},
    {"::",
     "sarama.StringEncoder|sarama.ByteEncoder|sarama.RequiredAcks|sarama.CompressionCodec|sarama.SASLMechanism|"
     "sarama.IsolationLevel",
     ReturnFirstArgument},
    {"::",
     "sarama.NewBalanceStrategyRange|sarama.NewBalanceStrategyRoundRobin|sarama.NewBalanceStrategySticky|"
     "sarama.NewBalanceStrategyCooperativeSticky",
     Named},
    {"=",
     "sarama.BalanceStrategyRange|sarama.BalanceStrategyRoundRobin|sarama.BalanceStrategySticky|"
     "sarama.NewHashPartitioner|sarama.NewReferenceHashPartitioner|sarama.NewConsistentCRCHashPartitioner|"
     "sarama.NewMurmur2Partitioner|sarama.NewRandomPartitioner|sarama.NewRoundRobinPartitioner|"
     "sarama.NewManualPartitioner",
     Named},
    {"::", "sarama.ParseKafkaVersion", ParseKafkaVersion},
    {"::", "sarama.NewConfig", NewConfig},
    {"::", "sarama.NewClient", NewSharedClient},
    {"SaramaClient", "Config", [](Call& call) { return call.self()["config"]; }},
    {"::", "sarama.NewConsumerGroup|sarama.NewConsumerGroupFromClient|sarama.NewConsumer|sarama.NewConsumerFromClient",
     Construct<Role::kConsumer>},
    {"::",
     "sarama.NewSyncProducer|sarama.NewAsyncProducer|sarama.NewSyncProducerFromClient|"
     "sarama.NewAsyncProducerFromClient",
     Construct<Role::kProducer>},
    {"::", "sarama.NewClusterAdmin|sarama.NewClusterAdminFromClient", Construct<Role::kAdmin>},
    {"SaramaConsumer", "ConsumePartition",
     [](Call& call) {
       ReadPartition(call, call.receiver, call[0], call[1]);
       return call.Unknown();
     }},
    {"ConsumerGroup", "Consume",
     [](Call& call) {
       call.run.tracer().Add(&call.self(), kJoined, call.span);
       // It is called again after each rebalance.
       if (!call.self()["listener"].unassigned) return call.Unknown();
       call.written = call.written.subspan(std::min<std::size_t>(1, call.written.size()));
       SubscribeTo(call, call.receiver, call[1]);
       RunHandler(call, call[2]);
       return call.Unknown();
     }},
    {"SyncProducer|AsyncProducer", "SendMessage|SendMessages|<send>", SaramaSend},
    {"ClusterAdmin", "CreateTopic",
     [](Call& call) {
       CreateTopic(call, call[0], call[1]);
       return call.Unknown();
     }},
    {"SaramaSession", "Messages", Traced<kPolled>},
    {"SaramaSession", "MarkMessage|MarkOffset", Traced<kStored>},
    {"SaramaSession", "Commit", Traced<kCommitted>},
    {"SaramaSession", "ResetOffset", Traced<kSought>},
    {"SaramaSession", "*", ReturnUnknown},
    {"AsyncProducer", "Successes", Traced<kPolled>},
    {"AsyncProducer", "Errors", Traced<kErrorsRead>},
    {"SyncProducer|AsyncProducer", "AddOffsetsToTxn|AddMessageToTxn", Traced<kEnlisted>},
    {"SyncProducer|AsyncProducer", "Input", ReturnReceiver},
    {"SyncProducer|AsyncProducer", "CommitTxn", Traced<kFlushed>},
    {"SyncProducer|AsyncProducer", "AsyncClose", Traced<kClosed, Completion::kBackground>},
    {"SyncProducer|AsyncProducer|ConsumerGroup|SaramaConsumer", "Close", Traced<kClosed>},
    {"ConsumerGroup|SyncProducer|AsyncProducer|ClusterAdmin|SaramaConsumer|SaramaClient", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> Rows() { return kRows; }

}  // namespace kafkalint::sarama
