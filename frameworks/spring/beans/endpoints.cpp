#include "frameworks/spring/beans/endpoints.h"

#include <algorithm>
#include <set>

#include "model/text.h"
#include "resolve/builtins/maps.h"

namespace kafkalint {
namespace {

constexpr std::int64_t kMostPartitionsInRange = 10'000;

/// How many partitions a list of numbers and ranges, such as "0-5, 7", names.
Value CountPartitions(const Value& list) {
  std::set<std::int64_t> numbers;
  for (const Value& range : list.AsList()) {
    const std::optional<std::int64_t> first = ParseInteger(Trim(range.text.substr(0, range.text.find('-'))));
    const std::optional<std::int64_t> last = ParseInteger(Trim(AfterLast(range.text, '-')));
    if (!range.IsKnown() || !first || !last || *last - *first > kMostPartitionsInRange) return {};
    for (std::int64_t i = 0; i <= *last - *first; ++i) numbers.insert(*first + i);
  }
  return Value::Number(std::ssize(numbers));
}

void AddAssignment(SpringContext& context, const Attributes& assignment, std::vector<Datum>& runs) {
  std::vector<Value> lists = assignment.Texts("partitions");
  for (const Attributes& offset : assignment.Nested("partitionOffsets")) {
    std::ranges::copy_if(offset.Texts("partition"), std::back_inserter(lists), [](auto& any) { return !any.Is("*"); });
  }
  if (lists.empty()) lists.emplace_back();
  const Value topic = assignment.Text("topic").value_or(Value());
  for (const Value& list : lists) {
    runs.push_back(context.run().NewObject("TopicPartitionOffset", assignment.span()));
    runs.back().object->fields = {{"topic", {{topic}}}, {"count", {{CountPartitions(list)}}}};
    for (Value range : list.AsList()) {
      range.text = std::string(AfterLast(range.text, '-'));
      context.recorder().AddPartitionUse(topic, {range}, false);
    }
  }
}

Datum SubscriptionOf(SpringContext& context, const Attributes& listener) {
  std::vector<Datum> items;
  for (const Attributes& assignment : listener.Nested("topicPartitions")) AddAssignment(context, assignment, items);
  for (const Value& name : listener.Texts("topics")) items.push_back({name});
  const std::vector<Datum> patterns = listener.Resolved("topicPattern");
  if (!items.empty() || patterns.empty()) return context.run().NewList(std::move(items), listener.span());
  if (patterns[0].As("Pattern") != nullptr) return patterns[0];
  Datum pattern = context.run().NewObject("Pattern", listener.span());
  pattern.object->fields["text"].datum = {*listener.Text("topicPattern")};
  return pattern;
}

/// Each text is read as a .properties file.
void ReadLines(const Value& text, Settings& settings) {
  const auto give_up = [&] { settings.Open({Cause::kRunTime, "a property of the listener"}, text.span); };
  if (text.certainty == Certainty::kUnknown || Contains(text.text, "\\")) return give_up();
  const std::string lines = ReplaceAll(text.text, "\r", "\n");
  for (std::string_view line : Split(lines, '\n')) {
    const auto skip_blanks = [&] { line.remove_prefix(std::min(line.find_first_not_of(" \t\f"), line.size())); };
    skip_blanks();
    if (line.empty() || line.starts_with('#') || line.starts_with('!')) continue;
    const std::string key(line.substr(0, line.find_first_of("=: \t\f")));
    if (key.find(kHole) != std::string::npos) return give_up();
    line.remove_prefix(key.size());
    skip_blanks();
    if (line.starts_with('=') || line.starts_with(':')) line.remove_prefix(1);
    skip_blanks();
    Value value = text;
    value.text = line;
    if (!text.IsKnown() && line.find(kHole) == std::string_view::npos) value.certainty = Certainty::kKnown;
    settings.Set({.key = key, .key_span = text.span, .value = value});
  }
}

/// An id is the group only where no groupId is written, even one that turns out empty.
std::optional<Value> GroupOfEndpoint(const Attributes& listener) {
  if (std::optional<Value> group = listener.Text("groupId")) return group;
  const Datum id_is_group = listener.Written("idIsGroup");
  std::optional<Value> id = listener.Text("id");
  if (!id || id_is_group.unassigned || id_is_group.value.AsBool() == true) return id;
  return id_is_group.value.IsKnown() ? std::nullopt : std::optional(id_is_group.value);
}

/// As Boolean.parseBoolean reads it.
std::optional<Value> AsFlag(std::optional<Value> text) {
  if (text && text->IsKnown()) text->text = EqualsIgnoreCase(text->text, "true") ? "true" : "false";
  return text;
}

}  // namespace

Object& EndpointOf(SpringContext& context, const Attributes& listener) {
  Object& endpoint = *context.run().NewObject("Endpoint", listener.span()).object;
  const auto set = [&](const char* setter, const std::optional<Value>& value) {
    if (value) endpoint.fields[setter].datum = {*value};
  };
  endpoint.fields["topics"].datum = SubscriptionOf(context, listener);
  set("setId", listener.Text("id"));
  set("setGroupId", GroupOfEndpoint(listener));
  set("setClientIdPrefix", listener.Text("clientIdPrefix"));
  set("setConcurrency", listener.Text("concurrency"));
  set("setAckMode", listener.Text("ackMode"));
  set("setAutoStartup", AsFlag(listener.Text("autoStartup")));
  set("<wrapped>", listener.Text("filter"));
  // Spring Kafka resolves no placeholder in this one.
  if (const Datum batch = listener.Written("batch"); !batch.unassigned && !batch.value.Is(""))
    set("setBatchListener", AsFlag(batch.value));
  endpoint.fields["setContainerPostProcessor"].datum = listener.Bean("containerPostProcessor");
  if (const std::vector<Value> texts = listener.Texts("properties"); !texts.empty()) {
    Settings properties;
    for (const Value& text : texts) ReadLines(text, properties);
    endpoint.fields["consumerProperties"].datum = NewMap(context.run(), std::move(properties), listener.span());
  }
  return endpoint;
}

}  // namespace kafkalint
