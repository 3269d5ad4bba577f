#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rules/rule.h"
#include "rules/support/group_wording.h"

namespace kafkalint::shared_application_id {
namespace {

using Names = std::set<std::string_view>;

/// One topology among the members of a group.
struct Member {
  const MemberSet* set = nullptr;
  /// Null for a framework's function, of which only the inputs are known.
  const StreamsTopology* topology = nullptr;
  Names sources;
  /// Absent where some are unknown.
  std::optional<Names> sinks;
};

std::optional<Names> SinksOf(const StreamsTopology& topology) {
  Names sinks;
  for (const StreamsTopic& each : topology.topics) {
    if (each.kind != StreamsTopic::Kind::kSink) continue;
    if (!each.topic.name.IsKnown()) return std::nullopt;
    sinks.insert(each.topic.name.text);
  }
  return topology.gap ? std::nullopt : std::optional(std::move(sinks));
}

/// Those whose sources are all known. A function has a listener for each input.
std::vector<Member> MembersOf(const Group& group) {
  std::vector<Member> members;
  std::set<const Client*> unknown;
  for (const MemberSet& set : group.members) {
    if (set.client == nullptr || set.client->role != Role::kStreams || set.application->is_guess ||
        set.replicas.count.Is("0"))
      continue;
    const StreamsTopology* topology =
        set.listener->topology ? &set.application->topologies[*set.listener->topology] : nullptr;
    const auto is_it = [&](const Member& each) { return each.set->client == set.client && each.topology == topology; };
    auto member = std::ranges::find_if(members, is_it);
    if (member == members.end())
      member = members.insert(member, {&set, topology, {}, topology != nullptr ? SinksOf(*topology) : std::nullopt});
    if (set.listener->pattern) unknown.insert(set.client);
    for (const TopicRef& topic : set.listener->topics) {
      if (!topic.name.IsKnown()) unknown.insert(set.client);
      member->sources.insert(topic.name.text);
    }
  }
  std::erase_if(members, [&](const Member& member) { return unknown.contains(member.set->client); });
  return members;
}

bool RunAtOnce(const Application& application, const Member& one, const Member& other) {
  if (one.topology == nullptr || other.topology == nullptr) return true;
  const auto [first, second] = std::minmax(one.topology, other.topology);
  if (!first->started_from || !second->started_from) return false;
  // A framework calls all the functions that start its objects. A plain program's uncalled ones may be alternatives.
  return (application.framework_facts || first->started_from == second->started_from) &&
         first->closed_after > static_cast<std::size_t>(second - application.topologies.data());
}

bool Clash(const Member& one, const Member& other) {
  if (one.sources == other.sources && (!one.sinks || !other.sinks || one.sinks == other.sinks)) return false;
  const Application& ours = *one.set->application;
  const Application& theirs = *other.set->application;
  if (&ours == &theirs) return RunAtOnce(ours, one, other);
  // A framework makes up the same id for any two samples, and the programs of one launcher take turns.
  const Span our_id = one.set->listener->group->span;
  const Span their_id = other.set->listener->group->span;
  const bool are_samples =
      !our_id.InSource() || !their_id.InSource() || (our_id == their_id && ours.folder == theirs.folder);
  if (are_samples && (ours.workload == nullptr || theirs.workload == nullptr)) return false;
  // Programs of one name with a topic in common are most likely two versions of one.
  const auto is_others = [&](std::string_view topic) { return other.sources.contains(topic); };
  return ours.name != theirs.name || std::ranges::none_of(one.sources, is_others);
}

std::string Quoted(const Names& names) {
  return names.empty() ? "no topic" : QuotedNames(std::vector(names.begin(), names.end()));
}

std::string Title(const Member& member, bool by_sources) {
  return by_sources ? "reads " + Quoted(member.sources) : "writes " + Quoted(*member.sinks);
}

Diagnostic Describe(const Group& group, const Member& one, const Member& other) {
  const bool has_other_sources = one.sources != other.sources;
  const Listener& second = *other.set->listener;
  Diagnostic finding = {
      .span = second.group->span.InSource() ? second.group->span : second.span,
      .subject = group.identity,
      .message = fmt::format("a topology that {} and one that {} share the application.id \"{}\", so {}",
                             Title(one, has_other_sources), Title(other, has_other_sources), Display(group.id),
                             has_other_sources
                                 ? "their group never stops rebalancing and one of them reads nothing"
                                 : fmt::format("each record of {} reaches only one of them", Quoted(one.sources))),
      .label = "two topologies, one application",
      .help =
          "give one of them an application.id of its own; that one starts without offsets and state, so choose the one "
          "that can do without or copy its offsets first",
      .profiles = group.profiles,
      .spans_files = true};
  for (const Member* member : {&one, &other}) {
    AddGroupIdPlaces(finding.related, *member->set);
    finding.related.push_back({SubscriptionSpan(*member->set), "reads " + Quoted(member->sources)});
  }
  return finding;
}

void CheckGroup(const Group& group, Findings& findings) {
  const std::vector<Member> members = MembersOf(group);
  for (auto other = members.begin(); other != members.end(); ++other) {
    const auto one = std::find_if(members.begin(), other, [&](const Member& each) { return Clash(each, *other); });
    if (one != other) return findings.push_back(Describe(group, *one, *other));
  }
}

void Check(const System& system, Findings& findings) {
  for (const Group& group : system.groups) CheckGroup(group, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "shared-application-id",
    .severity = Severity::kWarning,
    .summary = "Two different Kafka Streams topologies have one application.id.",
    .why =
        R"(The `application.id` is the consumer group, and the prefix of the internal topics. Streams takes all members of the
group for instances of one topology. The leader deals out the tasks of its own topology to all of them. A member with
other sources turns those tasks down and joins again, without end. Nothing throws, and nothing reads its own topics.

Two topologies that read the same topics and write different ones split the partitions. Each output then lacks some
records.

Replicas, profiles and copies of one topology are not reported. Neither are two topologies of which a condition chooses
one, or of which the first is closed before the second starts.)",
    .bad = R"(-- src/main/java/Cleaners.java --
import java.util.List;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;

public class Cleaners {
  public static List<KafkaStreams> create() {
    return List.of(copy(Ids.REVIEWS, "raw-reviews", "reviews"), copy(Ids.SEARCHES, "raw-searches", "searches"));
  }

  static KafkaStreams copy(String id, String from, String to) {
    Properties settings = new Properties();
    settings.put("application.id", id);
    settings.put("bootstrap.servers", "kafka.example.com:9092");
    settings.put("default.key.serde", Serdes.StringSerde.class);
    settings.put("default.value.serde", Serdes.StringSerde.class);
    StreamsBuilder builder = new StreamsBuilder();
    builder.stream(from).to(to);
    return new KafkaStreams(builder.build(), settings);
  }
}
-- src/main/java/Ids.java --
class Ids {
  static final String REVIEWS = "cleaner";
  static final String SEARCHES = "cleaner";
}
)",
    .good = R"(-- src/main/java/Ids.java --
class Ids {
  static final String REVIEWS = "cleaner";
  static final String SEARCHES = "cleaner-of-searches";
}
)",
    .check = Check,
};

}  // namespace kafkalint::shared_application_id
