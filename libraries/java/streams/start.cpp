#include "libraries/java/streams/start.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "kafka/catalog/effective.h"
#include "languages/jvm/evaluator.h"
#include "libraries/java/rows.h"
#include "libraries/java/streams/dsl.h"
#include "libraries/java/streams/processor_api.h"
#include "resolve/code/evaluator.h"

namespace kafkalint::java_client {
namespace streams {
namespace {

/// The oldest release whose numbering was compared with today's.
constexpr Version kOldestNumbering = {2, 8};
constexpr std::size_t kMostTopologies = 100;
constexpr std::size_t kMostTopicsInAll = 2'000;
constexpr std::size_t kDigitsOfNumber = 10;

Value SettingOf(const Client* client, std::string_view key, Span where) {
  return client != nullptr ? EffectiveValue(*client, key).value
                           : Value::Unknown({Cause::kNotFound, "the Streams configuration"}, where);
}

bool IsUnset(const Value& value) { return value.IsKnown() && value.type == ValueType::kNull; }

std::optional<Value> OptimizationIn(const Settings& settings, Span where) {
  const Effective stated = EffectiveValue(settings, Role::kStreams, std::nullopt, "topology.optimization");
  if (stated.Is("none")) return std::nullopt;
  return Value::Unknown({Cause::kChangedBy, std::string(stated.key)},
                        stated.value.span.InSource() ? stated.value.span : where);
}

void ForgetNumbers(Value& name, const Cause& cause) {
  const auto is_digit = [](char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; };
  for (std::size_t at = 0; at + kDigitsOfNumber < name.text.size(); ++at) {
    if (name.text[at] != '-' || !std::ranges::all_of(name.text.substr(at + 1, kDigitsOfNumber), is_digit)) continue;
    name.text.replace(at + 1, kDigitsOfNumber, 1, kHole);
    name.certainty = Certainty::kHoles;
    name.cause = name.cause.Or(cause);
  }
}

SerdePair DefaultSerdes(const Client* client, Span where) {
  const auto unless_unset = [](Value serde) { return IsUnset(serde) ? std::nullopt : std::optional(std::move(serde)); };
  return {unless_unset(SettingOf(client, "default.key.serde", where)),
          unless_unset(SettingOf(client, "default.value.serde", where))};
}

Graph FollowSteps(jvm::ClassPath& classes, const Datum& topology, const Start& start, const Client* client) {
  Graph graph;
  const Object* built = topology.object;
  if (built == nullptr || (built->api != "Topology" && !built->api.starts_with("StreamsBuilder"))) {
    graph.DoubtSources(Value::Unknown({Cause::kUnfollowedSource, "the topology"}, start.span));
    return graph;
  }
  const std::vector<Step> steps = StepsOf(*built);
  if (const std::optional<Value> doubt = DoubtOn(*built))
    steps.empty() || doubt->cause.kind == Cause::kLimit ? graph.DoubtSources(*doubt) : graph.Doubt(*doubt);
  Dsl dsl(graph, classes, DefaultSerdes(client, start.span), steps);
  for (const Step& step : steps) {
    if (step.doubt) graph.Doubt(*step.doubt);
    if (step.input != nullptr || !FollowProcessorApi(step, graph)) dsl.Follow(step);
  }
  if (const std::optional<Value> escape = EscapeOf(*built)) graph.DoubtSources(*escape);
  std::optional<Value> optimization;
  if (!(*built)["settings"].unassigned) {
    optimization = OptimizationIn(SettingsOf((*built)["settings"], built->span), built->span);
  } else if (start.builds_with_settings) {
    optimization = client != nullptr ? OptimizationIn(client->settings, start.span) : SettingOf(client, "", start.span);
  }
  if (optimization) graph.Optimize(*optimization);
  return graph;
}

/// Gives internal topics the application's prefix, and the others their default serdes.
void ApplySettings(const Client* client, const Start& start, StreamsTopology& topology) {
  Value id = SettingOf(client, "application.id", topology.span);
  if (IsUnset(id)) id = Value::Unknown({Cause::kNotSet, "application.id"});
  std::optional<Value> other_numbers = topology.gap ? topology.gap : start.unknown_order;
  if (client != nullptr && client->library.version && *client->library.version < kOldestNumbering)
    other_numbers = Value::Unknown({Cause::kVersionedDefault, "Kafka Streams"});
  const SerdePair defaults = DefaultSerdes(client, topology.span);
  for (StreamsTopic& each : topology.topics) {
    Value& name = each.topic.name;
    if (each.IsInternal()) {
      if (other_numbers) ForgetNumbers(name, other_numbers->cause);
      name = Concatenate(Suffixed(id, "-"), name, each.span);
    } else {
      if (!each.key_serde) each.key_serde = defaults.key;
      if (!each.value_serde) each.value_serde = defaults.value;
    }
  }
}

/// A global table is read by a consumer of its own, which is in no group.
std::optional<Listener> ListenerOf(const StreamsTopology& topology, const Client* client) {
  Listener listener = {.span = topology.span,
                       .client = topology.client,
                       .group = SettingOf(client, "application.id", topology.span),
                       .threads = SettingOf(client, "num.stream.threads", topology.span)};
  if (IsUnset(*listener.group)) listener.group.reset();
  for (const StreamsTopic& each : topology.topics) {
    if (each.kind != StreamsTopic::Kind::kSource) continue;
    if (!listener.topics_span.InSource()) listener.topics_span = each.span;
    if (!each.is_pattern) {
      listener.topics.push_back(each.topic);
    } else {
      listener.pattern = listener.pattern
                             ? Concatenate(Suffixed(*listener.pattern, "|"), each.topic.name, listener.pattern->span)
                             : each.topic.name;
    }
  }
  return listener.topics.empty() && !listener.pattern ? std::nullopt : std::optional(std::move(listener));
}

bool HasRoom(const Application& application) {
  if (application.topologies.size() >= kMostTopologies) return false;
  std::size_t topics = 0;
  for (const StreamsTopology& topology : application.topologies) topics += topology.topics.size();
  return topics < kMostTopicsInAll;
}

void EndTopologyOf(Call& call, const Object& streams) {
  std::vector<StreamsTopology>& topologies = call.run.recorder().application().topologies;
  for (StreamsTopology& topology : topologies) {
    if (topology.client == streams.client) topology.closed_after = std::min(topology.closed_after, topologies.size());
  }
}

Datum NewStreams(Call& call) {
  const Span entry = ThreadOf(call.run.tracer().path());
  std::vector<Datum>& started = call.run.Global("started streams", "List").items;
  // One from another branch of the same code is an alternative to this one.
  for (const Datum& earlier : std::span(started).first(std::min(started.size(), kMostTopologies))) {
    if (earlier.value.span == entry && !call.run.IsCertain(earlier.object->born)) EndTopologyOf(call, *earlier.object);
  }
  started.push_back({Value::Unknown({}, entry), &call.self()});
  const bool is_certain = call[0].object != nullptr && call.run.IsCertain(call[0].object->born);
  call.run.recorder().AddClient(call.self(), Role::kStreams, &kCodeMaker, call[1]);
  AddTopology(call.run, call[0],
              {.name = call.scope.owner ? std::string(call.scope.owner.SimpleName()) : "streams",
               .span = call.span,
               .client = call.self().client,
               .from = is_certain ? std::optional(entry) : std::nullopt});
  return call.receiver;
}

/// A shutdown hook is not certain to run, and runs when all the others have long started.
Datum CloseStreams(Call& call) {
  if (call.run.IsCertain(call.self().born)) EndTopologyOf(call, call.self());
  return ReturnUnknown(call);
}

/// Spring's factory bean only keeps what it is given. The framework starts it.
Datum KeepConfiguration(Call& call) {
  if (call.size() > 0) call.run.WriteField(call.self(), "configuration", call[0]);
  return call.receiver;
}

Datum SpringBeanName(Call& call) {
  if (call.name == "DEFAULT_STREAMS_CONFIG_BEAN_NAME") return KnownDatum("defaultKafkaStreamsConfig", call.span);
  if (call.name == "DEFAULT_STREAMS_BUILDER_BEAN_NAME") return KnownDatum("defaultKafkaStreamsBuilder", call.span);
  return {.unassigned = true};
}

constexpr auto kStartRows = std::to_array<ApiRow>({
    {"KafkaStreams", "<init>", NewStreams},
    {"KafkaStreams", "close", CloseStreams},
    {"StreamsConfig", "<init>", ReturnFirstArgument},
    {"KafkaStreams|StreamsBuilderFactoryBean", "*", ReturnUnknown},
    {"StreamsBuilderFactoryBean", "<init>|setStreamsConfiguration", KeepConfiguration},
    {"StreamsBuilderFactoryBean", "getObject",
     [](Call& call) { return call.self()["builder"].unassigned ? call.receiver : call.self()["builder"]; }},
    {"=", "KafkaStreamsDefaultConfiguration", SpringBeanName},
});

}  // namespace

void AddTopology(Evaluator& run, const Datum& topology, const Start& start) {
  Application& application = run.recorder().application();
  const Client* client = start.client ? &application.clients[*start.client] : nullptr;
  Graph graph = FollowSteps(static_cast<jvm::JvmEvaluator&>(run).classes(), HasRoom(application) ? topology : Datum(),
                            start, client);
  std::ranges::copy(graph.joins(), std::back_inserter(application.joins));
  StreamsTopology added = std::move(graph).Finish();
  if (added.topics.empty()) return;
  added.client = start.client;
  added.started_from = start.from;
  added.span = start.span.InSource() ? start.span : added.topics[0].span;
  ApplySettings(client, start, added);
  if (std::optional<Listener> listener = ListenerOf(added, client)) {
    listener->name = start.name;
    listener->topology = application.topologies.size();
    application.listeners.push_back(*std::move(listener));
  }
  for (const StreamsTopic& each : added.topics) {
    if (each.kind == StreamsTopic::Kind::kSink)
      run.recorder().AddSend({.span = each.span, .client = start.client, .topic = each.topic});
  }
  application.topologies.push_back(std::move(added));
}

}  // namespace streams

std::span<const ApiRow> StreamsRows() {
  static const std::vector<ApiRow> kAll = JoinRows({streams::OptionRows(), streams::StepRows(), streams::kStartRows});
  return kAll;
}

}  // namespace kafkalint::java_client
