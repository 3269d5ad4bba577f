#include "libraries/java/streams/graph.h"

#include <algorithm>

namespace kafkalint::java_client::streams {
namespace {

using Kind = StreamsTopic::Kind;

/// A function or an object chooses the topic for each record.
Value TopicNameIn(const Datum& name) {
  if (name.IsFunction()) return Value::Unknown({Cause::kRunTime, "the topic"}, name.value.span);
  return name.IsNull() ? Value() : name.value;
}

void AddOnce(std::vector<std::size_t>& indexes, std::size_t index) {
  if (std::ranges::find(indexes, index) == indexes.end()) indexes.push_back(index);
}

}  // namespace

Value Suffixed(const Value& text, std::string_view suffix) {
  return Concatenate(text, Value::Known(std::string(suffix)), text.span);
}

Graph::Part Graph::NewPart() { return parents_.emplace_back(parents_.size()); }

Graph::Part Graph::Root(Part part) {
  while (parents_[part] != part) part = parents_[part] = parents_[parents_[part]];
  return part;
}

void Graph::Unite(Part one, Part other) {
  const auto [first, second] = std::pair(Root(one), Root(other));
  parents_[std::max(first, second)] = std::min(first, second);
}

Graph::Reading Graph::Read(StreamsTopic topic) {
  std::size_t index = topology_.topics.size();
  if (topic.topic.name.IsKnown())
    index = read_by_name_.try_emplace({topic.kind, topic.topic.name.text}, index).first->second;
  if (index == topology_.topics.size()) {
    topology_.topics.push_back(std::move(topic));
    readers_[index] = NewPart();
  }
  return {readers_[index], {index}};
}

Graph::Reading Graph::ReadSources(const Datum& names, const SerdePair& serdes, Span span) {
  Reading all = {NewPart()};
  for (const Datum& name : ItemsOf(names)) {
    const Object* pattern = name.As("Pattern");
    const Reading one = Read({.topic = {pattern != nullptr ? (*pattern)["text"].value : TopicNameIn(name)},
                              .is_pattern = pattern != nullptr,
                              .span = span,
                              .key_serde = serdes.key,
                              .value_serde = serdes.value});
    Unite(all.part, one.part);
    all.topics.push_back(one.topics[0]);
  }
  return all;
}

void Graph::ConfigureSerde(const Reading& reading, const std::optional<Settings>& value_serde_settings) {
  for (const std::size_t index : reading.topics) topology_.topics[index].value_serde_settings = value_serde_settings;
}

void Graph::ReadGlobal(const Value& name, const SerdePair& serdes, Span span) {
  topology_.topics.push_back(
      {.kind = Kind::kGlobal, .topic = {name}, .span = span, .key_serde = serdes.key, .value_serde = serdes.value});
}

void Graph::WriteSink(Part part, const Datum& name, const SerdePair& serdes, Span span) {
  writers_.emplace_back(topology_.topics.size(), part);
  topology_.topics.push_back({.kind = Kind::kSink,
                              .topic = {TopicNameIn(name)},
                              .span = span,
                              .key_serde = serdes.key,
                              .value_serde = serdes.value});
}

Graph::Reading Graph::Repartition(Part writer, const Value& name, const std::optional<Value>& partitions,
                                  bool may_be_merged, Span span) {
  Reading reading = Read({.kind = Kind::kRepartition,
                          .topic = {name, partitions.value_or(Value())},
                          .has_stated_partitions = partitions.has_value(),
                          .span = span});
  writers_.emplace_back(reading.topics[0], writer);
  if (may_be_merged) mergeable_.push_back(reading.topics[0]);
  // It may be the same topic as another.
  if (!name.IsKnown()) Doubt(Value::Unknown(name.cause, name.span.InSource() ? name.span : span));
  return reading;
}

void Graph::Copartition(std::vector<std::size_t> topics) {
  if (topics.size() > 1) topology_.copartitioned.push_back(std::move(topics));
}

void Graph::Join(const std::vector<std::size_t>& left, const std::vector<std::size_t>& right, Span span) {
  const auto is_named_source = [&](const std::vector<std::size_t>& side) {
    if (side.empty()) return false;
    const StreamsTopic& first = topology_.topics[side[0]];
    return first.kind == Kind::kSource && !first.is_pattern && first.topic.name.IsKnown();
  };
  if (is_named_source(left) && is_named_source(right))
    joins_.push_back({span, topology_.topics[left[0]].topic, topology_.topics[right[0]].topic});
}

std::size_t Graph::AddStore(const Value& name, bool is_logged, Span span, bool may_be_dropped) {
  const std::size_t index =
      name.IsKnown() ? stores_by_name_.try_emplace(name.text, stores_.size()).first->second : stores_.size();
  if (index == stores_.size()) stores_.push_back({name, is_logged, may_be_dropped, span});
  return index;
}

std::size_t Graph::AddStore(const Datum& builder, Span span) {
  const std::optional<Options> options = OptionsIn(builder);
  if (options && options->name) return AddStore(*options->name, options->is_logged, span);
  const Value unknown = Value::Unknown({Cause::kUnfollowedSource, "a store"}, span);
  Doubt(unknown);
  return AddStore(unknown, false, span);
}

void Graph::Connect(Part part, std::size_t store) {
  std::optional<Part>& user = stores_[store].part;
  Unite(user.value_or(part), part);
  user = part;
}

void Graph::ConnectByName(Part part, const Value& store_name) {
  const auto found = store_name.IsKnown() ? stores_by_name_.find(store_name.text) : stores_by_name_.end();
  if (found != stores_by_name_.end()) return Connect(part, found->second);
  Doubt(Value::Unknown({Cause::kUnfollowedSource, "a store"}, store_name.span));
}

void Graph::ConnectOwnStores(Part part, const Step& step) {
  for (const Datum& builder : step.own_stores) Connect(part, AddStore(builder, step.SpanOf(0)));
}

void Graph::Name(Part part, const Value& name) {
  if (name.IsKnown()) processors_.emplace(name.text, part);
}

Graph::Part Graph::Named(const Value& name) {
  const auto found = name.IsKnown() ? processors_.find(name.text) : processors_.end();
  if (found != processors_.end()) return found->second;
  Doubt(Value::Unknown({Cause::kUnfollowedSource, "a processor"}, name.span));
  return NewPart();
}

void Graph::Doubt(const Value& reason) {
  if (!topology_.gap) topology_.gap = reason;
}

void Graph::DoubtSources(const Value& reason) {
  Doubt(reason);
  ReadSources({reason}, {reason, reason}, reason.span);
}

void Graph::Optimize(const Value& reason) {
  if (!mergeable_.empty()) Doubt(reason);
  // A merged topic takes its serdes from any of those that it replaces.
  std::erase_if(topology_.serde_uses, [](const SerdeUse& use) { return use.site == SerdeUse::Site::kRepartition; });
  for (const std::size_t index : mergeable_) topology_.topics[index].topic.name = reason;
  for (Store& store : stores_) {
    if (store.may_be_dropped && store.part && std::exchange(store.is_logged, false)) Doubt(reason);
  }
}

StreamsTopology Graph::Finish() && {
  for (const auto& [part, name] : wanted_stores_) ConnectByName(part, name);
  for (const Store& store : stores_) {
    if (!store.part || !store.is_logged) continue;
    writers_.emplace_back(topology_.topics.size(), *store.part);
    topology_.topics.push_back(
        {.kind = Kind::kChangelog, .topic = {Suffixed(store.name, "-changelog")}, .span = store.span});
  }
  if (topology_.gap) {
    topology_.copartitioned.clear();
    return std::move(topology_);
  }
  std::map<Part, SubTopology> parts;
  for (const auto& [topic, part] : readers_) parts[Root(part)].reads.push_back(topic);
  for (const auto& [topic, part] : writers_) AddOnce(parts[Root(part)].writes, topic);
  for (auto& [root, part] : parts) topology_.sub_topologies.push_back(std::move(part));
  return std::move(topology_);
}

}  // namespace kafkalint::java_client::streams
