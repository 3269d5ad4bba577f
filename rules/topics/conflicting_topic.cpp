#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::conflicting_topic {
namespace {

struct Difference {
  std::string what;
  Value ours;
  Value theirs;
};

bool CountsDiffer(const std::optional<Value>& a, const std::optional<Value>& b) {
  return a && b && a->AsInteger() > 0 && b->AsInteger() > 0 && a->AsInteger() != b->AsInteger();
}

std::vector<std::string> SortedItems(const Value& value) {
  std::vector<std::string> items;
  for (const Value& item : value.AsList()) items.push_back(Lower(item.text));
  std::ranges::sort(items);
  return items;
}

std::optional<Difference> FirstDifference(const Topic& ours, const Topic& theirs) {
  if (CountsDiffer(ours.partitions, theirs.partitions))
    return Difference{"partition count", *ours.partitions, *theirs.partitions};
  if (CountsDiffer(ours.replication_factor, theirs.replication_factor)) {
    return Difference{"replication factor", *ours.replication_factor, *theirs.replication_factor};
  }
  for (const Setting& setting : ours.settings) {
    const Setting* other = theirs.settings.Find(setting.key);
    if (other == nullptr || !setting.value.IsKnown() || !other->value.IsKnown() || IsSecretKey(setting.key)) continue;
    if (SortedItems(setting.value) != SortedItems(other->value))
      return Difference{setting.key, setting.value, other->value};
  }
  return std::nullopt;
}

void Check(const System& system, Findings& findings) {
  for (const auto& [topic, profiles] : DeclaredTopics(system)) {
    for (const Topic* twin : topic.twins) {
      const std::optional<Difference> difference = FirstDifference(topic, *twin);
      if (!difference) continue;
      Diagnostic& finding = findings.emplace_back(
          Diagnostic{.span = difference->ours.span.InSource() ? difference->ours.span : topic.span,
                     .subject = topic.name.text,
                     .message = fmt::format(
                         "{} is declared twice, with a {} of {} and of {}, so what it gets depends on which runs first",
                         TopicName(topic), difference->what, difference->ours.text, difference->theirs.text),
                     .label = fmt::format("{} here", difference->ours.text),
                     .help = "declare the topic in one place, or make the declarations agree",
                     .profiles = profiles});
      AddPlaces(finding.related, difference->theirs, fmt::format("{} here", difference->theirs.text));
      finding.related.insert(finding.related.end(),
                             {{twin->span, "the other declaration"}, {topic.span, "this declaration"}});
      break;
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "conflicting-topic",
    .severity = Severity::kWarning,
    .summary = "One topic of one cluster is declared twice, differently.",
    .why = R"(Whichever declaration runs first creates the topic. The other is then ignored, fails, or changes the topic
back and forth, so no file says what the topic really is, and its partition count is unknown to the other rules.

Declarations for different clusters, stages, overlays or compose files are alternatives, and do not conflict.)",
    .bad = R"(-- create-topics.sh --
kafka-topics.sh --bootstrap-server kafka.example.com:9092 --create --topic orders --partitions 6
-- main.tf --
provider "kafka" {
  bootstrap_servers = ["kafka.example.com:9092"]
}

resource "kafka_topic" "orders" {
  name               = "orders"
  partitions         = 12
  replication_factor = 3
}
)",
    .good = R"(-- create-topics.sh --
kafka-topics.sh --bootstrap-server kafka.example.com:9092 --create --topic orders --partitions 12
)",
    .check = Check,
};

}  // namespace kafkalint::conflicting_topic
