#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/assignor_change.h"
#include "rules/support/group_wording.h"
#include "rules/support/rival_handlers.h"

namespace kafkalint::mixed_subscriptions {
namespace {

using Sets = std::vector<const MemberSet*>;

bool ReadsInCommon(const MemberSet& a, const MemberSet& b) {
  const auto theirs = TopicNamesOf(b);
  return std::ranges::any_of(TopicNamesOf(a), [&](const auto& topic) { return std::ranges::count(theirs, topic) > 0; });
}

bool HaveSameCode(const Application& a, const Application& b) { return a.folder == b.folder && a.name == b.name; }

/// One program may be deployed twice, to read other topics.
bool InOtherProgram(const MemberSet& a, const MemberSet& b) {
  if (a.application == nullptr || b.application == nullptr) return false;
  const Workload* one = a.application->workload;
  const Workload* other = b.application->workload;
  return !HaveSameCode(*a.application, *b.application) ||
         (one != nullptr && other != nullptr && one->name != other->name && one->environment == other->environment &&
          !one->is_guess && !other->is_guess && !ReadsInCommon(a, b));
}

// Where any two sets differ in both ways, some such pair holds the first set or the first that is unlike it.
std::optional<std::pair<const MemberSet*, const MemberSet*>> UnlikeInOtherPrograms(const Sets& sets,
                                                                                   const MemberSet* first_unlike) {
  for (const MemberSet* one : {sets.front(), first_unlike}) {
    for (const MemberSet* other : sets) {
      if (InOtherProgram(*one, *other) && TopicNamesOf(*one) != TopicNamesOf(*other)) return std::pair(one, other);
    }
  }
  return std::nullopt;
}

std::string Reads(const MemberSet& set) { return QuotedNames(TopicNamesOf(set)); }

void WordAsTwoPrograms(Diagnostic& finding, const Group& group, const MemberSet& one, const MemberSet& other) {
  finding.severity = Severity::kWarning;
  finding.span = SubscriptionSpan(other);
  const auto name_of = [is_one_program = HaveSameCode(*one.application, *other.application)](const MemberSet& set) {
    return is_one_program ? set.application->workload->name : set.application->name;
  };
  finding.message = fmt::format(
      "{} is shared by \"{}\", which reads {}, and \"{}\", which reads {}, so a restart of either rebalances both",
      GroupName(group), name_of(one), Reads(one), name_of(other), Reads(other));
  finding.label = "another application, the same group";
  finding.help = fmt::format("give each application a group id of its own {}", kNewGroupCaution);
}

void WordAsUnread(Diagnostic& finding, const Group& group, const MemberSet& one, const MemberSet& other) {
  finding.severity = Severity::kWarning;
  finding.message = fmt::format(
      "some consumers of {} read {} and others {}, but KafkaJS deals out only the leader's topics, and to every "
      "member, "
      "so some partitions are never read",
      GroupName(group), Reads(one), Reads(other));
  for (const MemberSet* set : {&one, &other}) AddGroupIdPlaces(finding.related, *set);
}

bool HasOtherLoadFault(const Group& group, const GroupAssignor& assignor) {
  return std::ranges::any_of(JudgeLoad(group, assignor),
                             [](const LoadVerdict& verdict) { return verdict.fault >= LoadFault::kRangeImbalance; });
}

// Rewords the finding where the group's assignor spreads the load worse than a sticky one.
void WeighSpread(Diagnostic& finding, const Group& group) {
  const Sets sets = ConsumerSetsOf(group);
  const std::optional<GroupAssignor> assignor = AssignorOf(group);
  if (!assignor || !std::ranges::all_of(sets, IsFullyKnown) || HasOtherLoadFault(group, *assignor)) return;
  for (const Scale scale : ScalesOf(sets)) {
    const std::vector<Headcount> counts = RunningAt(sets, scale);
    if (ExceededLimit(SizeOf(counts))) return;
    const GroupSpec spec = PlanGroup(counts);
    const Assignor sticky = StickyCounterpart(assignor->assignor);
    const LoadColumn actual{AssignorTitle(*assignor), LoadsUnder(assignor->assignor, spec).loads};
    const LoadColumn better{std::string(NameOf(sticky)), LoadsUnder(sticky, spec).loads};
    const GroupBalance now = BalanceOf(actual.loads);
    const GroupBalance possible = BalanceOf(better.loads);
    if (now.Spread() <= possible.Spread()) continue;
    finding.severity = Severity::kWarning;
    if (assignor->span.InSource()) finding.span = assignor->span;
    finding.message = fmt::format("the consumers of {} subscribe differently, and {} gives one {} and another {}{}: {}",
                                  GroupName(group), NameOf(assignor->assignor), Counted(now.heaviest, "partition"),
                                  now.lightest, AtScale(scale), LoadArithmetic(counts));
    finding.label = fmt::format("the busiest gets {} with {}", possible.heaviest, better.title);
    finding.help = BalanceRemedy(group, assignor->assignor);
    finding.related = LoadPlaces(counts, scale);
    finding.chart = {actual, better};
    finding.extent = finding.weight = now.Spread();
    return;
  }
}

void CheckGroup(const Group& group, Findings& findings) {
  Sets sets = ConsumerSetsOf(group);
  std::erase_if(sets, [](const MemberSet* set) { return !KnowsTopicNames(*set); });
  const auto unlike = std::ranges::find_if(
      sets, [&](const MemberSet* set) { return TopicNamesOf(*set) != TopicNamesOf(*sets.front()); });
  // handlers-share-group has the same cause and remedy, and the worse harm.
  if (unlike == sets.end() || !FindRivalHandlers(sets).empty()) return;

  Diagnostic finding{
      .severity = Severity::kInfo,
      .span = SubscriptionSpan(**unlike),
      .subject = group.identity,
      .message = fmt::format("some consumers of {} read {} and others {}, so a rebalance of either involves both",
                             GroupName(group), Reads(*sets.front()), Reads(**unlike)),
      .label = "other topics, the same group",
      .help = fmt::format("give each subscription a group id of its own {}", kNewGroupCaution),
      .profiles = group.profiles,
      .spans_files = true};
  for (const MemberSet* set : sets) finding.related.push_back({SubscriptionSpan(*set), "subscribes to " + Reads(*set)});
  if (const std::optional<GroupAssignor> assignor = AssignorOf(group);
      assignor && IgnoresSubscriptions(assignor->assignor)) {
    WordAsUnread(finding, group, *sets.front(), **unlike);
  } else if (const auto pair = UnlikeInOtherPrograms(sets, *unlike)) {
    WordAsTwoPrograms(finding, group, *pair->first, *pair->second);
    for (const MemberSet* set : {pair->first, pair->second}) AddGroupIdPlaces(finding.related, *set);
  } else {
    WeighSpread(finding, group);
  }
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  for (const Group& group : system.groups) {
    if (group.members.size() > 1) CheckGroup(group, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "mixed-subscriptions",
    .severity = Severity::kWarning,
    .summary = "The consumers of one group subscribe to different topics.",
    .why = R"(A group rebalances as a whole, so a consumer that restarts or stalls also interrupts those that read
other topics. Where two applications share a group, each gets only a part of any topic that both read. Range and
RoundRobin also take no account of what else a consumer carries, and can load it far more than a sticky assignor would.

KafkaJS does worse. Its leader deals out only its own topics, and to all members. A topic that the leader lacks is not
read at all, and neither is a partition that goes to a member without that topic.

It is a warning for KafkaJS, where the consumers belong to different applications or to workloads with no topic in common,
or where the group's assignor spreads the load worse than a sticky one. Otherwise it is an info.

A group of its own for each subscription also mends it. A new group starts where `auto.offset.reset` says, and so skips
or repeats records. Stop the consumers that move, copy their offsets to the new group, and then start them.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=shop
-- src/main/java/Listeners.java --
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
class Listeners {
  @KafkaListener(topics = "orders")
  void ship(String order) {}

  @KafkaListener(topics = {"orders", "refunds"})
  void book(String event) {}
}
-- kafkalint.toml --
[topics.orders]
partitions = 4

[topics.refunds]
partitions = 4
)",
    .good = R"(-- src/main/java/Listeners.java --
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
class Listeners {
  @KafkaListener(topics = "orders", groupId = "shipping")
  void ship(String order) {}

  @KafkaListener(topics = {"orders", "refunds"}, groupId = "books")
  void book(String event) {}
}
)",
    .check = Check,
};

}  // namespace kafkalint::mixed_subscriptions
