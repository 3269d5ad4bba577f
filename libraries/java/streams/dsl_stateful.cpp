#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libraries/java/streams/dsl.h"
#include "model/text.h"

// Tables, aggregations and joins: the operators that make stores and repartition topics by themselves.
namespace kafkalint::java_client::streams {
namespace {

std::optional<Value> SuffixedIfGiven(const std::optional<Value>& name, std::string_view suffix) {
  return name ? std::optional(Suffixed(*name, suffix)) : std::nullopt;
}

bool IsOfOptionType(const Datum& argument) {
  const std::string_view type = AfterLast(argument.type.name, '.');
  return type == "Named" || type == "Materialized" || type == "TableJoined";
}

/// A lambda, an object that implements an interface, or a value that is declared to be one.
bool IsCallback(const Datum& argument) {
  return !IsOfOptionType(argument) && (argument.object != nullptr || !argument.type.name.empty());
}

/// How many arguments of an aggregation are functions. `most` counts a session's merger too.
std::size_t CountCallbacks(const Step& step, std::size_t least, std::size_t most) {
  return most > least && IsCallback(step[least]) ? most : least;
}

Value LongSerde() {
  return Value::Known("org.apache.kafka.common.serialization.Serdes$LongSerde", {}, ValueType::kClass);
}

SerdePair AggregatedSerdes(const Step& step, const Options& store, SerdePair grouped, bool is_windowed) {
  if (step.method != "reduce") grouped.value = step.method == "count" ? std::optional(LongSerde()) : std::nullopt;
  SerdePair serdes = store.serdes.Or(grouped);
  if (is_windowed && serdes.key) serdes.key = Value::Unknown({Cause::kGenerated, "the serde of a window"}, step.span);
  return serdes;
}

}  // namespace

Value Dsl::StoreName(std::string_view prefix) {
  const std::optional<Value> given = Given("Materialized").name;
  return given ? *given : Next(fmt::format("{}STATE-STORE-", prefix));
}

void Dsl::AddStore(const Flow& flow, const Value& name, bool is_logged) {
  graph_.Connect(flow.part, graph_.AddStore(name, is_logged, span_));
}

void Dsl::OfferStore(Flow& table, const Value& name, bool may_be_dropped) {
  const Options store = Given("Materialized");
  table.store_on_demand = graph_.AddStore(name, store.is_logged, span_, may_be_dropped);
  if (store.name) DemandStore(table);
}

void Dsl::DemandStore(const Flow& table) {
  if (!table.store_on_demand) return;
  graph_.Connect(table.part, *table.store_on_demand);
  uses_.insert(uses_.end(), table.uses_on_demand.begin(), table.uses_on_demand.end());
}

void Dsl::Unite(Flow& flow, const Flow& other) {
  graph_.Unite(flow.part, other.part);
  for (const std::size_t source : other.sources) {
    if (std::ranges::find(flow.sources, source) == flow.sources.end()) flow.sources.push_back(source);
  }
}

void Dsl::JoinByKey(Flow& flow, const Flow& other) {
  Unite(flow, other);
  graph_.Copartition(flow.sources);
}

/// A join without a name takes the repartition topic of the stream's last join, whatever that was called.
Dsl::Flow Dsl::ReadyToJoin(const Object* stream, Flow flow, const std::optional<Value>& name, const SerdePair& stated,
                           std::string_view options) {
  if (!flow.is_rekeyed) return flow;
  flow.serdes = stated.Or(flow.serdes);
  const auto last = repartitioned_.find(stream);
  if (name || last == repartitioned_.end())
    return repartitioned_[stream] = Repartitioned(flow, name.value_or(flow.name), std::nullopt, options);
  Flow reused = last->second;
  // Streams still names a new source, and compares partitions only if the old one has that name.
  if (!NextRepartitionSource(flow.name).Is(reused.name.text)) reused.sources.clear();
  return reused;
}

Dsl::Flow Dsl::ToTable(const Step& step, Flow flow) {
  ReadOptions(step, 0, "Named|Materialized");
  const Value name = Next("KSTREAM-TOTABLE-", Given("Named").name);
  const Value store = StoreName("KSTREAM-TOTABLE-");
  const Options materialized = Given("Materialized");
  flow.serdes = materialized.serdes.Or(flow.serdes);
  if (flow.is_rekeyed) flow = Repartitioned(std::move(flow), name, std::nullopt, "Materialized");
  flow.kind = kTable;
  flow.name = name;
  flow.uses_on_demand.clear();
  NoteUse(SerdeUse::Site::kStore, "Materialized", materialized.type.empty() ? flow.serdes : materialized.serdes,
          flow.types, flow.uses_on_demand);
  OfferStore(flow, store);
  return flow;
}

Dsl::Flow Dsl::ChangeTable(const Step& step, Flow flow) {
  const bool transforms = step.method == "transformValues";
  ReadOptions(step, 1, "Named|Materialized", transforms);
  const Options store = Given("Materialized");
  // A store without a name takes a number, and is never made.
  Skip(!store.type.empty() && !store.name && !transforms ? 1 : 0);
  flow.name =
      Next(fmt::format("KTABLE-{}-", Upper(step.method == "filterNot" ? "filter" : step.method)), Given("Named").name);
  if (!step.method.starts_with("filter")) flow.serdes.value.reset();
  flow.serdes = store.serdes.Or(flow.serdes);
  if (store.name) {
    AddStore(flow, *store.name, store.is_logged);
    NoteUse(SerdeUse::Site::kStore, "Materialized", store.serdes,
            OrDeclared(TypesAfter(step, flow, flow), step.result));
    flow.store_on_demand.reset();
  }
  graph_.ConnectOwnStores(flow.part, step);
  for (const Value& name : store_names_) graph_.ConnectLater(flow.part, name);
  return flow;
}

Dsl::Flow Dsl::Suppress(const Step& step, Flow flow) {
  ReadOptions(step, 0, "Suppressed");
  const Options options = Given("Suppressed");
  flow.name = options.name ? *options.name : Next("KTABLE-SUPPRESS-");
  DemandStore(flow);
  AddStore(flow, options.name ? Suffixed(*options.name, "-store") : Next("KTABLE-SUPPRESS-STATE-STORE-"),
           options.is_logged);
  NoteUse(SerdeUse::Site::kStore, "Materialized", flow.serdes, flow.types);
  // Streams forgets where the table came from, and so does not compare its partitions in a join.
  flow.sources.clear();
  return flow;
}

Dsl::Flow Dsl::Group(const Step& step, Flow flow) {
  const bool selects_key = step.method == "groupBy";
  ReadOptions(step, selects_key ? 1 : 0, "Grouped");
  const Options grouped = Given("Grouped");
  if (selects_key) {
    Skip(1);
    flow.is_rekeyed = true;
    flow.serdes.key.reset();
  }
  if (!grouped.type.empty() || flow.kind == kTable) flow.serdes = grouped.serdes;
  DemandStore(flow);
  flow.store_on_demand.reset();
  flow.kind = flow.kind == kTable ? kGroupedTable : kGrouped;
  flow.topic_name = grouped.name;
  return flow;
}

Dsl::Flow Dsl::Window(const Step& step, Flow flow) {  // NOLINT(readability-convert-member-functions-to-static)
  if (step.method != "windowedBy") return flow;
  const std::string_view type = AfterLast(step[0].type.name, '.');
  flow.windows = type == "SlidingWindows"    ? Windows::kSliding
                 : type.ends_with("Windows") ? Windows::kOther
                                             : Windows::kUnknown;
  return flow;
}

Dsl::Flow Dsl::Cogroup(const Step& step, Flow flow) {  // NOLINT(readability-convert-member-functions-to-static)
  const Object* member = flow.kind == kGrouped ? step.input : step[0].object;
  if (std::ranges::find(flow.members, member) == flow.members.end()) flow.members.push_back(member);
  // It also adds to the cogroup that it is called on.
  if (flow.kind == kCogrouped) flows_[step.input].members = flow.members;
  flow.kind = kCogrouped;
  return flow;
}

Dsl::Flow Dsl::Aggregate(const Step& step, Flow flow) {
  const bool is_windowed = flow.windows != Windows::kNone;
  const std::size_t callbacks = step.method == "aggregate" ? CountCallbacks(step, 2, is_windowed ? 3 : 2)
                                : step.method == "reduce"  ? 1
                                                           : 0;
  ReadOptions(step, callbacks, "Named|Materialized");
  const Options store = Given("Materialized");
  if (step.method == "count" && !store.type.empty() && !store.name) {
    if (flow.windows == Windows::kUnknown) graph_.Doubt(Value::Unknown({Cause::kUnfollowedSource, "a window"}, span_));
    Skip(flow.windows == Windows::kSliding ? 0 : 1);
  }
  const Value store_name = StoreName(prefix_);
  const Value name = Next(prefix_, Given("Named").name);
  if (flow.is_rekeyed) flow = Repartitioned(flow, flow.topic_name.value_or(store_name), std::nullopt, "Grouped");
  AddStore(flow, store_name, store.is_logged);
  NoteUse(SerdeUse::Site::kAggregate, "Materialized", AggregatedSerdes(step, store, flow.serdes, false),
          AggregatedTypes(step, flow));
  return {.kind = kTable,
          .name = name,
          .part = flow.part,
          .sources = std::move(flow.sources),
          .serdes = AggregatedSerdes(step, store, flow.serdes, is_windowed)};
}

Dsl::Flow Dsl::AggregateTable(const Step& step, Flow flow) {
  ReadOptions(step, step.method == "aggregate" ? 3 : step.method == "reduce" ? 2 : 0, "Named|Materialized");
  const Options store = Given("Materialized");
  const Value store_name = StoreName("KTABLE-AGGREGATE-");
  // A sink and a source.
  Skip(2);
  const Value topic = Suffixed(flow.topic_name.value_or(store_name), "-repartition");
  Graph::Reading reading = graph_.Repartition(flow.part, topic, std::nullopt, false, span_);
  NoteUse(SerdeUse::Site::kRepartition, "Grouped", flow.serdes, flow.types);
  NoteUse(SerdeUse::Site::kAggregate, "Materialized", AggregatedSerdes(step, store, flow.serdes, false),
          AggregatedTypes(step, flow));
  Flow table = {.kind = kTable,
                .name = Next(step.method == "reduce" ? "KTABLE-REDUCE-" : "KTABLE-AGGREGATE-", Given("Named").name),
                .part = reading.part,
                .sources = std::move(reading.topics),
                .serdes = AggregatedSerdes(step, store, std::move(flow.serdes), false)};
  AddStore(table, store_name, store.is_logged);
  return table;
}

Dsl::Flow Dsl::AggregateCogroup(const Step& step, Flow flow) {
  const bool is_windowed = flow.windows != Windows::kNone;
  ReadOptions(step, CountCallbacks(step, 1, is_windowed ? 2 : 1), "Named|Materialized");
  const Options store = Given("Materialized");
  const Value store_name = StoreName("COGROUPKSTREAM-AGGREGATE-");
  Flow table = {.kind = kTable, .part = graph_.NewPart(), .serdes = AggregatedSerdes(step, store, {}, is_windowed)};
  const std::vector<const Object*> members = std::move(flow.members);
  for (const Object* each : members) {
    Flow member = FlowOf(each, kGrouped);
    // Streams compares the partitions of what the members read before any repartitioning.
    const std::vector<std::size_t> sources = member.sources;
    if (member.is_rekeyed)
      member = Repartitioned(member, member.topic_name.value_or(store_name), std::nullopt, "Grouped");
    member.sources = sources;
    Unite(table, member);
  }
  graph_.Copartition(std::exchange(table.sources, {}));
  Skip(static_cast<int>(members.size()));
  table.name = Next("COGROUPKSTREAM-MERGE-", SuffixedIfGiven(Given("Named").name, "-cogroup-merge"));
  NoteUse(SerdeUse::Site::kAggregate, "Materialized", store.serdes, AggregatedTypes(step, flow));
  AddStore(table, store_name, store.is_logged);
  return table;
}

Dsl::Flow Dsl::JoinStream(const Step& step, Flow flow) {
  const Flow other = FlowOf(step[0].object, kGlobalTable);
  if (other.kind == kGlobalTable) {
    ReadOptions(step, 3, "Named");
    flow.name = Next("KSTREAM-LEFTJOIN-", Given("Named").name);
    flow.serdes.value.reset();
    // An unknown side may as well be a table or a stream.
    if (!flows_.contains(step[0].object)) flow = {.name = other.name, .part = flow.part, .serdes = other.serdes};
    return flow;
  }
  if (!flow.is_rekeyed && !other.is_rekeyed) graph_.Join(flow.sources, other.sources, step.span);
  if (other.kind == kStream) return JoinTwoStreams(step, std::move(flow), other);
  ReadOptions(step, 2, "Joined");
  const Options joined = Given("Joined");
  flow = ReadyToJoin(step.input, std::move(flow), joined.name, joined.serdes, "Joined");
  JoinByKey(flow, other);
  DemandStore(other);
  flow.name = Next(step.method == "join" ? "KSTREAM-JOIN-" : "KSTREAM-LEFTJOIN-", joined.name);
  if (joined.holds_back) AddStore(flow, Suffixed(flow.name, "-Buffer"), true);
  flow.serdes = {joined.serdes.Or(flow.serdes).key};
  return flow;
}

Dsl::Flow Dsl::JoinTwoStreams(const Step& step, Flow flow, Flow other) {
  const bool is_left = step.method != "join";
  const bool is_outer = step.method == "outerJoin";
  ReadOptions(step, is_left ? 2 : 3, is_left ? "JoinWindows|StreamJoined" : "StreamJoined");
  // Older releases take a Joined here.
  const Options joined = Given(Given("Joined").type.empty() ? "StreamJoined" : "Joined");
  // Optimization gives the join of a stream with itself one store, also where it first merges two repartition topics.
  const bool may_be_self_join = flow.sources == other.sources || (flow.is_rekeyed && other.is_rekeyed);
  flow = ReadyToJoin(step.input, std::move(flow), SuffixedIfGiven(joined.name, "-left"), joined.serdes, "StreamJoined");
  const SerdePair other_serdes = {joined.serdes.key, joined.other_value_serde};
  other = ReadyToJoin(step[0].object, std::move(other), SuffixedIfGiven(joined.name, "-right"), other_serdes,
                      "StreamJoined");
  flow.types[0].may_be_absent = other.types[0].may_be_absent = false;
  NoteUse(SerdeUse::Site::kStore, "StreamJoined", joined.serdes, flow.types);
  NoteUse(SerdeUse::Site::kStore, "StreamJoined", other_serdes, other.types);
  JoinByKey(flow, other);
  // Each side is put into its window.
  Skip(2);
  const Value shared = Value::Known(fmt::format("KSTREAM-OUTERSHARED-{:010}", counter_), span_);
  const auto add_side = [&](std::string_view prefix, std::string_view suffix, const std::optional<Value>& supplied) {
    const Value name = Next(prefix, SuffixedIfGiven(joined.store_name, suffix));
    graph_.Connect(flow.part, graph_.AddStore(supplied.value_or(Suffixed(name, "-store")), joined.is_logged || supplied,
                                              span_, may_be_self_join));
  };
  add_side(is_outer ? "KSTREAM-OUTERTHIS-" : "KSTREAM-JOINTHIS-", is_outer ? "-outer-this-join" : "-this-join",
           joined.this_store);
  add_side(is_left ? "KSTREAM-OUTEROTHER-" : "KSTREAM-JOINOTHER-", is_left ? "-outer-other-join" : "-other-join",
           joined.other_store);
  if (is_left && Given("JoinWindows").holds_back) {
    const std::optional<Value> given = SuffixedIfGiven(joined.this_store ? joined.this_store : joined.store_name,
                                                       is_outer ? "-outer-shared-join" : "-left-shared-join");
    graph_.Connect(flow.part, graph_.AddStore(Suffixed(given.value_or(shared), "-store"), joined.is_logged, span_,
                                              may_be_self_join));
  }
  flow.name = Next("KSTREAM-MERGE-", SuffixedIfGiven(joined.name, "-merge"));
  flow.serdes = {joined.serdes.key};
  return flow;
}

Dsl::Flow Dsl::JoinTable(const Step& step, Flow flow) {
  const Flow other = FlowOf(step[0].object, kTable);
  DemandStore(flow);
  DemandStore(other);
  flow.store_on_demand.reset();
  if (step.arguments.size() > 2 && !IsOfOptionType(step[2])) {
    if (!IsCallback(step[2])) graph_.Doubt(Value::Unknown({Cause::kUnfollowedSource, "a joiner"}, step.SpanOf(2)));
    return JoinByForeignKey(step, std::move(flow), other);
  }
  ReadOptions(step, 2, "Named|Materialized");
  const Options store = Given("Materialized");
  graph_.Join(flow.sources, other.sources, step.span);
  JoinByKey(flow, other);
  if (!store.type.empty()) AddStore(flow, StoreName("KTABLE-MERGE-"), store.is_logged);
  flow.name = Next("KTABLE-MERGE-", Given("Named").name);
  // One processor for each side.
  Skip(2);
  flow.serdes = store.serdes.Or({flow.serdes.key});
  if (store.name)
    NoteUse(SerdeUse::Site::kStore, "Materialized", flow.serdes, OrDeclared(TypesAfter(step, flow, flow), step.result));
  return flow;
}

/// The left table sends subscriptions to the right one through one topic, and gets the answers through another.
Dsl::Flow Dsl::JoinByForeignKey(const Step& step, Flow flow, const Flow& other) {
  ReadOptions(step, 3, "TableJoined|Materialized");
  const std::optional<Value> name = Given("Named").name ? Given("Named").name : Given("TableJoined").name;
  const auto next = [&](std::string_view part, std::string_view suffix) {
    return Next(fmt::format("KTABLE-FK-JOIN-{}-", part), SuffixedIfGiven(name, suffix));
  };
  const auto send = [&](const Flow& from, Flow& to, const Value& topic) {
    Graph::Reading reading = graph_.Repartition(from.part, Suffixed(topic, "-topic"), std::nullopt, false, span_);
    JoinByKey(to, {.part = reading.part, .sources = std::move(reading.topics)});
  };
  // Three processors follow each topic, and three the store.
  Flow right = other;
  send(flow, right, next("SUBSCRIPTION-REGISTRATION", "-subscription-registration"));
  Skip(3);
  AddStore(right, next("SUBSCRIPTION-STATE-STORE", "-subscription-store"), true);
  Skip(3);
  send(right, flow, next("SUBSCRIPTION-RESPONSE", "-subscription-response"));
  Skip(3);
  flow.name = next("OUTPUT", "-result");
  flow.serdes.value = Given("Materialized").serdes.value;
  flow.uses_on_demand.clear();
  OfferStore(flow, StoreName("KTABLE-FK-JOIN-OUTPUT-"));
  return flow;
}

}  // namespace kafkalint::java_client::streams
