#include "libraries/sarama/rows.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "languages/go/structs.h"
#include "libraries/sarama/library.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

namespace kafkalint::sarama {
namespace {

using enum Effect::Kind;
using go::FieldOf;
using go::Named;
using go::NewStruct;
using go::PartitionIn;
using go::SettingsFrom;
using go::WithoutError;

/// An empty text stands for each default, so that a field that is set under a condition becomes unknown.
Datum NewSaramaConfig(Call& call) {
  const auto part = [&](std::initializer_list<std::pair<std::string_view, Datum>> fields) {
    Datum made = call.run.NewObject("Struct", call.span);
    for (const auto& [name, field] : fields) made.object->fields[std::string(name)] = {field, made.object->born};
    return made;
  };
  const Datum unset = KnownDatum("", {});
  const Datum group =
      part({{"InstanceId", unset}, {"Rebalance", part({{"Strategy", unset}, {"GroupStrategies", unset}})}});
  return part({{"Consumer", part({{"Group", group}})}, {"Producer", part({{"Partitioner", unset}})}});
}

Datum NewSaramaClient(Call& call) {
  Datum client = call.run.NewObject("Struct", call.span);
  client.object->fields = {{"brokers", {call[0]}}, {"config", {call[1]}}};
  return WithoutError(call, client);
}

/// The brokers and the config, from the first and last argument or from a client that is the last.
std::pair<Datum, Datum> SaramaArguments(const Call& call) {
  const Datum& last = call[call.size() - 1];
  if (call.name.ends_with("FromClient")) return {FieldOf(last, "brokers"), FieldOf(last, "config")};
  return {call[0], last.IsNull() ? Datum{.unassigned = true} : last};
}

Datum NewSaramaGroup(Call& call) {
  const auto [brokers, config] = SaramaArguments(call);
  const Datum group = FieldOf(FieldOf(config, "Consumer"), "Group");
  const Datum older = FieldOf(FieldOf(group, "Rebalance"), "Strategy");
  const Datum instance = FieldOf(group, "InstanceId");
  const Datum settings =
      SettingsFrom(call, {{"bootstrap.servers", brokers},
                          {"group.id", call[call.size() - 2]},
                          {"group.instance.id", instance.IsScalar() ? instance : Datum{.unassigned = true}},
                          {"partition.assignment.strategy",
                           older.unassigned ? FieldOf(FieldOf(group, "Rebalance"), "GroupStrategies") : older}});
  return WithoutError(call, NewUnitClient(call, "ConsumerGroup", Role::kConsumer, Description(), settings));
}

Datum NewSaramaProducer(Call& call) {
  const auto [brokers, config] = SaramaArguments(call);
  const Datum settings = SettingsFrom(
      call, {{"bootstrap.servers", brokers}, {"partitioner", FieldOf(FieldOf(config, "Producer"), "Partitioner")}});
  return WithoutError(call, NewUnitClient(call, "SaramaProducer", Role::kProducer, Description(), settings));
}

Datum SaramaSend(Call& call) {
  const Completion completion = call.name == "<send>" ? Completion::kBackground : Completion::kBlocks;
  const Setting* partitioner = call.run.recorder().client(*call.self().client).settings.Find("partitioner");
  const bool is_manual = partitioner != nullptr && partitioner->value.Is("sarama.NewManualPartitioner");
  for (const Datum& message : ItemsOf(call[0])) {
    SendTo(call, call.receiver, FieldOf(message, "Topic"), is_manual ? PartitionIn(message) : Datum{.unassigned = true},
           message.As("Struct") != nullptr ? FieldOf(message, "Key") : Datum{.may_be_unset = true}, completion);
  }
  return call.Unknown();
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"::", "sarama.ProducerMessage|sarama.TopicDetail", NewStruct},
    {"::", "sarama.StringEncoder|sarama.ByteEncoder", ReturnFirstArgument},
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
    {"::", "sarama.NewConfig", NewSaramaConfig},
    {"::", "sarama.NewClient", NewSaramaClient},
    {"::", "sarama.NewConsumerGroup|sarama.NewConsumerGroupFromClient", NewSaramaGroup},
    {"::",
     "sarama.NewSyncProducer|sarama.NewAsyncProducer|sarama.NewSyncProducerFromClient|sarama."
     "NewAsyncProducerFromClient",
     NewSaramaProducer},
    {"::", "sarama.NewClusterAdmin|sarama.NewClusterAdminFromClient",
     [](Call& call) { return WithoutError(call, call.run.NewObject("ClusterAdmin", call.span)); }},
    {"::", "sarama.NewConsumer", ReturnUnknown},
    {"ConsumerGroup", "Consume",
     [](Call& call) {
       // It is called again after each rebalance.
       if (!call.self()["listener"].unassigned) return call.Unknown();
       call.written = call.written.subspan(std::min<std::size_t>(1, call.written.size()));
       SubscribeTo(call, call.receiver, call[1]);
       // The handler polls, marks and commits, and is not followed.
       call.run.tracer().Add(&call.self(), kHandedOn, call.span);
       return call.Unknown();
     }},
    {"SaramaProducer", "SendMessage|SendMessages|<send>", SaramaSend},
    {"ClusterAdmin", "CreateTopic",
     [](Call& call) {
       DeclareTopic(call, call[0], FieldOf(call[1], "NumPartitions"), FieldOf(call[1], "ReplicationFactor"),
                    FieldOf(call[1], "ConfigEntries"));
       return call.Unknown();
     }},
    {"SaramaProducer", "Input", ReturnReceiver},
    {"SaramaProducer", "CommitTxn", Traced<kFlushed>},
    {"SaramaProducer", "AsyncClose", Traced<kClosed, Completion::kBackground>},
    {"SaramaProducer|ConsumerGroup", "Close", Traced<kClosed>},
    {"ConsumerGroup|SaramaProducer|ClusterAdmin", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> Rows() { return kRows; }

}  // namespace kafkalint::sarama
