#include "libraries/java/streams/dsl.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"

// Sources, sinks and the operators that keep no state of their own.
namespace kafkalint::java_client::streams {
namespace {

constexpr std::size_t kMostSourcesOfStream = 500;

bool Lists(std::string_view list, std::string_view name) {
  return std::ranges::count(kafkalint::Split(list, '|'), name) > 0;
}

Value RepartitionTopic(const Value& name) {
  constexpr std::string_view kSuffix = "-repartition";
  return name.text.ends_with(kSuffix) ? name : Suffixed(name, kSuffix);
}

/// What is true of a serde after an operator that may not run.
void Widen(std::optional<Value>& serde, const std::optional<Value>& other, const Value& doubt) {
  if (serde.has_value() != other.has_value() || (serde && !serde->Is(other->text))) serde = doubt;
}

}  // namespace

const Dsl::Operator* Dsl::FindOperator(Kind kind, std::string_view method) {
  static constexpr Operator kOperators[] = {
      {kBuilder, "stream", &Dsl::Source},
      {kBuilder, "table|globalTable", &Dsl::TableSource},
      {kBuilder, "addGlobalStore", &Dsl::GlobalStore},
      {kStream, "filter|filterNot", &Dsl::Stateless, "KSTREAM-FILTER-"},
      {kStream, "peek", &Dsl::Stateless, "KSTREAM-PEEK-"},
      {kStream, "foreach", &Dsl::Stateless, "KSTREAM-FOREACH-"},
      {kStream, "print", &Dsl::Stateless, "KSTREAM-PRINTER-"},
      {kStream, "selectKey", &Dsl::Stateless, "KSTREAM-KEY-SELECT-"},
      {kStream, "map", &Dsl::Stateless, "KSTREAM-MAP-"},
      {kStream, "flatMap", &Dsl::Stateless, "KSTREAM-FLATMAP-"},
      {kStream, "mapValues", &Dsl::Stateless, "KSTREAM-MAPVALUES-"},
      {kStream, "flatMapValues", &Dsl::Stateless, "KSTREAM-FLATMAPVALUES-"},
      {kStream, "process", &Dsl::Process, "KSTREAM-PROCESSOR-"},
      {kStream, "processValues", &Dsl::Process, "KSTREAM-PROCESSVALUES-"},
      {kStream, "transform|flatTransform", &Dsl::Process, "KSTREAM-TRANSFORM-"},
      {kStream, "transformValues|flatTransformValues", &Dsl::Process, "KSTREAM-TRANSFORMVALUES-"},
      {kStream, "merge", &Dsl::Merge},
      {kStream, "split", &Dsl::Split},
      {kSplit, "<branch>|<predicate>", &Dsl::Branch},
      {kStream, "to|through", &Dsl::Sink},
      {kStream, "repartition", &Dsl::Repartition},
      {kStream, "toTable", &Dsl::ToTable},
      {kStream, "join|leftJoin|outerJoin", &Dsl::JoinStream},
      {kStream | kTable, "groupBy|groupByKey", &Dsl::Group},
      {kTable, "toStream", &Dsl::ToStream},
      {kTable, "filter|filterNot|mapValues|transformValues", &Dsl::ChangeTable},
      {kTable, "suppress", &Dsl::Suppress},
      {kTable, "join|leftJoin|outerJoin", &Dsl::JoinTable},
      {kGrouped | kCogrouped, "windowedBy|emitStrategy", &Dsl::Window},
      {kGrouped | kCogrouped, "cogroup", &Dsl::Cogroup},
      {kGrouped, "count|aggregate", &Dsl::Aggregate, "KSTREAM-AGGREGATE-"},
      {kGrouped, "reduce", &Dsl::Aggregate, "KSTREAM-REDUCE-"},
      {kGroupedTable, "count|aggregate|reduce", &Dsl::AggregateTable},
      {kCogrouped, "aggregate", &Dsl::AggregateCogroup},
  };
  const auto* found = std::ranges::find_if(
      kOperators, [&](const Operator& each) { return (each.kinds & kind) != 0 && Lists(each.methods, method); });
  return found != std::end(kOperators) ? found : nullptr;
}

Dsl::Dsl(Graph& graph, jvm::ClassPath& classes, SerdePair defaults, std::span<const Step> steps)
    : graph_(graph), uses_(graph.serde_uses()), classes_(classes), defaults_(std::move(defaults)) {
  for (const Step& step : steps) {
    if (step.input_type.arguments.size() == 2) declared_.try_emplace(step.input, step.input_type);
  }
  // One object stands for streams of several types there.
  for (const Step& step : steps) {
    if (step.result == step.input) declared_.erase(step.input);
  }
}

void Dsl::Follow(const Step& step) {
  method_ = step.method;
  span_ = step.SpanOf(0);
  options_.clear();
  store_names_.clear();
  const auto known = flows_.find(step.input);
  if (known != flows_.end()) NoteFunction(step, known->second);
  const Flow input = step.input == nullptr ? Flow{.kind = kBuilder} : FlowOf(step.input, kStream);
  const Operator* found = FindOperator(input.kind, step.method);
  Flow result;
  if (found != nullptr) {
    prefix_ = found->prefix;
    result = (this->*found->follow)(step, input);
    result.types = OrDeclared(TypesAfter(step, input, result), step.result);
    if (Lists("stream|table|globalTable", step.method)) NoteUse(SerdeUse::Site::kSource, "Consumed", result.serdes, {});
    graph_.Name(result.part, result.name);
  } else {
    graph_.Doubt(Value::Unknown({Cause::kUnfollowedSource, fmt::format("{}()", step.method)}, span_));
    result = FlowOf(nullptr, kStream);
  }
  if (result.sources.size() > kMostSourcesOfStream) {
    graph_.Doubt(Value::Unknown({Cause::kLimit, "the number of a stream's topics"}, span_));
    result.sources = std::vector<std::size_t>();
  }
  if (step.result != step.input || known == flows_.end()) {
    if (step.result != nullptr) flows_[step.result] = std::move(result);
    return;
  }
  Flow& either = known->second;
  if (result.is_rekeyed || result.sources != either.sources) either.sources.clear();
  const Value doubt = Value::Unknown({Cause::kCondition}, span_);
  Widen(either.serdes.key, result.serdes.key, doubt);
  Widen(either.serdes.value, result.serdes.value, doubt);
  for (std::size_t i = 0; i < either.types.size(); ++i) {
    if (either.types[i].type.name != result.types[i].type.name) either.types[i] = {};
  }
}

Dsl::Flow Dsl::FlowOf(const Object* object, Kind expected) {
  if (const auto found = flows_.find(object); found != flows_.end()) return found->second;
  const Value unknown = Value::Unknown({Cause::kUnfollowedSource, "a stream or a table"}, span_);
  graph_.Doubt(unknown);
  return {.kind = expected, .name = unknown, .part = graph_.NewPart(), .serdes = {unknown, unknown}};
}

void Dsl::ReadOptions(const Step& step, std::size_t first, std::string_view types, bool takes_stores) {
  for (std::size_t i = first; i < step.arguments.size(); ++i) {
    const Datum& argument = step[i];
    if (std::optional<Options> options = OptionsIn(argument)) {
      options_.push_back(*std::move(options));
      continue;
    }
    std::string_view type = AfterLast(argument.type.name, '.');
    if (takes_stores && !Lists(types, type)) {
      for (const Datum& name : ItemsOf(argument)) store_names_.push_back(name.value);
      continue;
    }
    const std::vector<std::string_view> choices = kafkalint::Split(types, '|');
    const bool is_told = choices.size() == 1 || Lists(types, type) || step.arguments.size() - first == choices.size();
    if (!Lists(types, type)) type = is_told ? choices[std::min(i - first, choices.size() - 1)] : choices.back();
    options_.push_back(UnknownOptions(type, argument.value));
    // These change names and serdes, but neither the shape of the topology nor its numbers.
    if (!is_told || !Lists("Named|Consumed|Produced", type))
      graph_.Doubt(Value::Unknown({Cause::kUnfollowedSource, fmt::format("a {}", type)}, step.SpanOf(i)));
  }
}

Options Dsl::Given(std::string_view type) const {
  const auto found = std::ranges::find(options_, type, &Options::type);
  return found != options_.end() ? *found : Options();
}

Value Dsl::Next(std::string_view prefix, const std::optional<Value>& given) {
  const int number = counter_++;
  return given ? *given : Value::Known(fmt::format("{}{:010}", prefix, number), span_);
}

Value Dsl::NextRepartitionSource(const Value& name) {
  // A sink and a filter come first.
  Skip(2);
  const bool is_generated = name.text.starts_with("KSTREAM") && name.text.size() > 10 &&
                            ParseInteger(name.text.substr(name.text.size() - 10)).has_value();
  return Next("KSTREAM-SOURCE-",
              is_generated ? std::nullopt : std::optional(Suffixed(RepartitionTopic(name), "-source")));
}

Dsl::Flow Dsl::Repartitioned(Flow flow, const Value& name, const std::optional<Value>& partitions,
                             std::string_view options) {
  const bool is_implicit = options != "Repartitioned";
  // Records without a key are dropped before a topic that Streams adds itself.
  if (is_implicit) flow.types[0].may_be_absent = false;
  // repartition() passes the key's serde on to what follows, but not to its own topic.
  const SerdePair serdes = {is_implicit ? flow.serdes.key : Given(options).serdes.key, flow.serdes.value};
  NoteUse(SerdeUse::Site::kRepartition, options, serdes, flow.types);
  Graph::Reading reading = graph_.Repartition(flow.part, RepartitionTopic(name), partitions, is_implicit, span_);
  flow.name = NextRepartitionSource(name);
  flow.part = reading.part;
  flow.sources = std::move(reading.topics);
  flow.is_rekeyed = false;
  return flow;
}

// NOLINTBEGIN(performance-unnecessary-value-param): all operators have one signature.
Dsl::Flow Dsl::Source(const Step& step, Flow /*builder*/) {
  ReadOptions(step, 1, "Consumed");
  const Options consumed = Given("Consumed");
  Graph::Reading reading = graph_.ReadSources(step[0], consumed.serdes, span_);
  graph_.ConfigureSerde(reading, consumed.value_serde_settings);
  return {.name = Next("KSTREAM-SOURCE-", consumed.name),
          .part = reading.part,
          .sources = std::move(reading.topics),
          .serdes = consumed.serdes};
}

Dsl::Flow Dsl::TableSource(const Step& step, Flow /*builder*/) {
  ReadOptions(step, 1, "Consumed|Materialized");
  const Options consumed = Given("Consumed");
  const Value store = Concatenate(step[0].value, Next("-STATE-STORE-"), span_);
  const std::optional<Value> own_name = Given("Materialized").name;
  Skip(own_name ? 0 : 1);
  Flow table = {.kind = step.method == "table" ? kTable : kGlobalTable,
                .name = Next("KTABLE-SOURCE-", consumed.name),
                .serdes = consumed.type.empty() ? Given("Materialized").serdes : consumed.serdes};
  if (table.kind == kGlobalTable) {
    graph_.ReadGlobal(step[0].value, table.serdes, span_);
    table.part = graph_.NewPart();
    return table;
  }
  Graph::Reading reading = graph_.ReadSources(step[0], table.serdes, span_);
  graph_.ConfigureSerde(reading, (consumed.type.empty() ? Given("Materialized") : consumed).value_serde_settings);
  table.part = reading.part;
  table.sources = std::move(reading.topics);
  OfferStore(table, own_name.value_or(store), true);
  return table;
}

Dsl::Flow Dsl::GlobalStore(const Step& step, Flow /*builder*/) {
  // An older form also takes the names of the source and of the processor, and so no numbers.
  const std::size_t topic = step.arguments.size() == 6 ? 2 : 1;
  const Options consumed = OptionsIn(step[topic + 1]).value_or(UnknownOptions("Consumed", step[topic + 1].value));
  graph_.ReadGlobal(step[topic].value, consumed.serdes, step.SpanOf(topic));
  Skip(topic == 1 ? 2 : 0);
  return {.kind = kGlobalTable, .part = graph_.NewPart()};
}
// NOLINTEND(performance-unnecessary-value-param)

Dsl::Flow Dsl::Stateless(const Step& step, Flow flow) {
  ReadOptions(step, 1, "Named");
  flow.name = Next(prefix_, Given("Named").name);
  if (Lists("selectKey|map|flatMap", step.method)) {
    flow.is_rekeyed = true;
    flow.serdes.key.reset();
  }
  if (ContainsIgnoreCase(step.method, "map")) flow.serdes.value.reset();
  return flow;
}

Dsl::Flow Dsl::Process(const Step& step, Flow flow) {
  ReadOptions(step, 1, "Named", true);
  const std::optional<Value> name = Given("Named").name;
  flow.name = name && !step.method.ends_with("ransformValues") ? *name : Next(prefix_, name);
  flow.serdes.value.reset();
  if (!step.method.ends_with("Values")) {
    flow.is_rekeyed = true;
    flow.serdes.key.reset();
  }
  graph_.ConnectOwnStores(flow.part, step);
  for (const Value& store : store_names_) graph_.ConnectLater(flow.part, store);
  return flow;
}

Dsl::Flow Dsl::Merge(const Step& step, Flow flow) {
  ReadOptions(step, 1, "Named");
  const Flow other = FlowOf(step[0].object, kStream);
  Unite(flow, other);
  flow.name = Next("KSTREAM-MERGE-", Given("Named").name);
  flow.is_rekeyed = flow.is_rekeyed || other.is_rekeyed;
  flow.serdes = {};
  return flow;
}

Dsl::Flow Dsl::Split(const Step& step, Flow flow) {
  ReadOptions(step, 0, "Named");
  flow.kind = kSplit;
  flow.name = Next("KSTREAM-BRANCH-", Given("Named").name);
  return flow;
}

Dsl::Flow Dsl::Branch(const Step& step, Flow flow) {
  const bool is_in_array = step.method == "<predicate>";
  const Value name = Concatenate(Suffixed(flow.name, is_in_array ? "-predicate-" : ""), step[0].value, span_);
  flow.kind = kStream;
  flow.name = Next("KSTREAM-BRANCHCHILD-", step[1].value.Is("false") ? std::nullopt : std::optional(name));
  return flow;
}

Dsl::Flow Dsl::Sink(const Step& step, Flow flow) {
  ReadOptions(step, 1, "Produced");
  flow.serdes = Given("Produced").serdes.Or(flow.serdes);
  graph_.WriteSink(flow.part, step[0], flow.serdes, span_);
  NoteUse(SerdeUse::Site::kSink, "Produced", flow.serdes, flow.types);
  Skip(1);
  if (step.method == "to") return flow;
  Graph::Reading reading = graph_.ReadSources(step[0], flow.serdes, span_);
  return {.name = Next("KSTREAM-SOURCE-"),
          .part = reading.part,
          .sources = std::move(reading.topics),
          .serdes = flow.serdes};
}

Dsl::Flow Dsl::Repartition(const Step& step, Flow flow) {
  ReadOptions(step, 0, "Repartitioned");
  const Options options = Given("Repartitioned");
  flow.serdes = options.serdes.Or(flow.serdes);
  return Repartitioned(std::move(flow), options.name ? *options.name : Next("KSTREAM-REPARTITION-"), options.partitions,
                       "Repartitioned");
}

Dsl::Flow Dsl::ToStream(const Step& step, Flow flow) {
  const bool selects_key = !step.arguments.empty() && !OptionsIn(step[0]) && !step[0].type.name.ends_with("Named");
  if (selects_key && step[0].object == nullptr && step[0].type.name.empty() && step.arguments.size() == 1)
    graph_.Doubt(Value::Unknown({Cause::kUnfollowedSource, "the argument of toStream()"}, span_));
  ReadOptions(step, selects_key ? 1 : 0, "Named");
  Flow stream = {.name = Next("KTABLE-TOSTREAM-", Given("Named").name),
                 .part = flow.part,
                 .sources = std::move(flow.sources),
                 .is_rekeyed = selects_key,
                 .serdes = std::move(flow.serdes)};
  if (selects_key) {
    stream.name = Next("KSTREAM-KEY-SELECT-");
    stream.serdes.key.reset();
  }
  return stream;
}

}  // namespace kafkalint::java_client::streams
