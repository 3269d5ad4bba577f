#include <fmt/core.h>

#include <map>

#include "kafka/broker/cluster_settings.h"
#include "kafka/library/client_library.h"
#include "kafka/partition/client_partitioner.h"
#include "kafka/partition/partitioner.h"
#include "model/text.h"
#include "rules/support/end_changes.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::keys_remapped {
namespace {

/// For each topic that is seen to have keys, a place that shows it.
std::map<const Topic*, Place> KeyedTopics(const System& system) {
  std::map<const Topic*, Place> keyed;
  for (const Application& application : system.applications) {
    for (const Send& send : application.sends) {
      if (send.key_kind == KeyKind::kVarying && !send.names_partition)
        keyed.emplace(send.topic.declaration, Place{send.span, "sent with a key"});
    }
    for (const StreamsJoin& join : application.joins) {
      for (const TopicRef* side : {&join.left, &join.right})
        keyed.emplace(side->declaration, Place{join.span, "joined by key"});
    }
  }
  return keyed;
}

void CheckGrowth(const System& system, Findings& findings) {
  const std::map<const Topic*, Place> keyed = KeyedTopics(system);
  for (const auto& [topic, profiles] : DeclaredTopics(system)) {
    if (!topic.partitions || !topic.earlier_partitions) continue;
    const auto now = topic.partitions->AsInteger();
    const auto before = topic.earlier_partitions->AsInteger();
    const Value policy = TopicValue(topic, topic.cluster, "cleanup.policy").value;
    const bool is_compacted = Contains(policy.text, "compact");
    if (before < 1 || now <= before || now > INT32_MAX || (!is_compacted && !keyed.contains(&topic))) continue;
    const double share = RemappedShare(static_cast<int>(*before), static_cast<int>(*now));
    findings.push_back(
        {.span = topic.partitions->span,
         .subject = topic.name.text,
         .message =
             fmt::format("{} grows from {} {} to {}, so {:.0f}% of its keys change partition and {}", TopicName(topic),
                         Counted(*before, "partition"), topic.earlier_source, *now, 100 * share,
                         is_compacted ? "their old values are never compacted away" : "lose their order"),
         .label = fmt::format("up from {}", *before),
         .help = "let the consumers catch up before it grows, or copy the records to a new topic",
         .related = {is_compacted ? Place{policy.span, "the topic is compacted"} : keyed.at(&topic),
                     {topic.earlier_partitions->span, fmt::format("{} {}", *before, topic.earlier_source)}},
         .profiles = profiles});
  }
}

/// What decides the partition of a key's bytes.
struct Mapping {
  /// "murmur2", or a class. Empty where it is not known.
  std::string name;
  Span span;
  bool is_own_class = false;
};

constexpr std::string_view kNoHash = "a partitioner that ignores them";

Mapping MappingOf(const TopicUse& use) {
  const Client& producer = *use.client;
  const Setting* ignores = producer.settings.Find("partitioner.ignore.keys");
  const Setting* named = producer.library->uses_config_def ? producer.settings.Find("partitioner.class") : nullptr;
  if (named != nullptr && named->value.IsKnown() && !named->value.text.empty() &&
      !named->value.text.starts_with("org.apache.kafka."))
    return {ShortName(named->value.text), named->value.span, true};
  if (named == nullptr && ignores != nullptr && ignores->value.AsBool() == true)
    return {std::string(kNoHash), ignores->value.span};
  const Partitioning known = PartitioningOf(producer, use.topic != nullptr ? use.topic->name : Value());
  return {std::string(known.kind == Partitioning::Kind::kIgnoresKey ? kNoHash : known.hash),
          known.chosen_by.value.span};
}

bool MayHashKeys(const TopicUse& use) {
  if (!use.Writes() || use.client->role != Role::kProducer) return false;
  return use.send == nullptr || (use.send->key_kind != KeyKind::kNull && !use.send->names_partition &&
                                 use.send->topic.partitions.AsInteger() != 1);
}

Diagnostic Remapping(const Transition& transition, const UseChange& change, std::string_view verb,
                     const Mapping& before, const Mapping& after, bool is_certain) {
  const TopicUse& use = change.after;
  return {.severity = is_certain ? Severity::kWarning : Severity::kInfo,
          .span = after.span.Or(PlaceNow(transition, before.span)).Or(use.client->span).Or(use.Where()),
          .subject = use.topic != nullptr ? use.topic->name.text : std::string(verb),
          .message = fmt::format(
              "the keys of {} are now {} by {} in place of {}, so {}they change partition and lose their order",
              use.Title(), verb, after.name, before.name,
              is_certain && !before.is_own_class && !after.is_own_class ? "" : "unless the two agree "),
          .label = fmt::format("{} {}", before.name, transition.when),
          .help =
              "keep the old way; or stop the producers, let the consumers catch up, and then deploy; a compacted topic "
              "needs a new topic",
          .related = {{use.Where(), "sent here"}},
          .profiles = change.program->after->profiles};
}

void CheckProducers(const System& system, Findings& findings) {
  const Transition& transition = *system.transition;
  const Programs earlier = ProgramsOf(*transition.earlier);
  const Programs programs = ProgramsOf(system);
  for (const UseChange& change : UseChanges(transition)) {
    if (!MayHashKeys(change.before) || !MayHashKeys(change.after)) continue;
    const Mapping before = MappingOf(change.before);
    const Mapping after = MappingOf(change.after);
    // Keys that had no partition of their own have no order to lose.
    if (before.name == kNoHash) continue;
    if (!before.name.empty() && !after.name.empty() && before.name != after.name) {
      findings.push_back(
          Remapping(transition, change, "placed", before, after, !before.is_own_class || !after.is_own_class));
      continue;
    }
    const TopicEncoding from = EncodingOf(earlier, *change.program->before, change.before, RecordPart::kKey);
    const TopicEncoding to = EncodingOf(programs, *change.program->after, change.after, RecordPart::kKey);
    const FormatChange kind = CompareFormats(from, to);
    if (kind == FormatChange::kNone) continue;
    const bool is_certain = kind == FormatChange::kOther ||
                            (kind == FormatChange::kTextOrJson && !SendsOtherClass(change, RecordPart::kKey));
    findings.push_back(Remapping(transition, change, "written",
                                 {ShortName(from.class_name->text), from.class_name->span},
                                 {ShortName(to.class_name->text), to.class_name->span}, is_certain));
  }
}

void Check(const System& system, Findings& findings) {
  CheckGrowth(system, findings);
  if (system.transition != nullptr) CheckProducers(system, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "keys-remapped",
    .severity = Severity::kWarning,
    .needs = Compared::kRef,
    .summary = "A topic's keys move to other partitions, as it grows or as a producer places them in another way.",
    .why =
        R"(A key's partition is its hash modulo the partition count, and Kafka moves no records when the count grows. A
key's new records can then be read before its old ones, and in a compacted topic its old value stays for ever in the
old partition.

A topic counts as keyed where code in the repository sends to it with a key or joins it. The earlier count is the one at
the git ref of `--since`, or the one in a saved output of `kafka-topics --describe` or `kcat -L -J`.

With `--since`, keys also move where a producer gets another partitioner, another library with another hash, or a key
serializer that writes other bytes. That is an info where the two may well agree, such as two classes of the project.)",
    .bad = R"(-- topics-on-cluster.txt --
Topic: balances  PartitionCount: 6  ReplicationFactor: 3  Configs: cleanup.policy=compact
-- topics.yaml --
topics:
  - name: balances
    partitions: 8
    config:
      cleanup.policy: compact
)",
    .good = R"(-- topics.yaml --
topics:
  - name: balances
    partitions: 6
    config:
      cleanup.policy: compact
)",
    .check = Check,
};

}  // namespace kafkalint::keys_remapped
