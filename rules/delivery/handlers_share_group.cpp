#include <fmt/core.h>

#include <algorithm>

#include "rules/rule.h"
#include "rules/support/group_wording.h"
#include "rules/support/rival_handlers.h"

namespace kafkalint::handlers_share_group {
namespace {

/// By the names of their programs, else by their own, else by their number.
std::string NamesOf(const std::vector<const MemberSet*>& sets) {
  std::vector<std::string_view> programs;
  std::vector<std::string_view> listeners;
  for (const MemberSet* set : sets) {
    programs.emplace_back(set->application->name);
    listeners.emplace_back(set->listener->name);
  }
  for (const std::vector<std::string_view>& names : {programs, listeners}) {
    const auto is_unique = [&](std::string_view name) { return !name.empty() && std::ranges::count(names, name) == 1; };
    if (std::ranges::all_of(names, is_unique)) return QuotedNames(names);
  }
  return fmt::format("{} different handlers", sets.size());
}

Diagnostic Describe(const Group& group, const RivalHandlers& rivals) {
  Diagnostic finding{
      .span = SubscriptionSpan(*rivals.sets[1]),
      .subject = fmt::format("{} {}", group.identity, rivals.topic),
      .message = fmt::format("{} read \"{}\" in {}, so each record reaches only one of them", NamesOf(rivals.sets),
                             rivals.topic, GroupName(group)),
      .label = "another handler, the same group",
      .help = fmt::format("give each handler a group id of its own {}, or call them all from one", kNewGroupCaution),
      .profiles = group.profiles,
      .spans_files = true};
  for (const MemberSet* set : rivals.sets)
    finding.related.push_back({SubscriptionSpan(*set), "gets only some of the partitions, or none"});
  for (const MemberSet* set : rivals.sets) AddGroupIdPlaces(finding.related, *set);
  return finding;
}

void Check(const System& system, Findings& findings) {
  for (const Group& group : system.groups) {
    std::vector<const MemberSet*> sets = ConsumerSetsOf(group);
    const std::vector<MemberSet> twins = TwinsOfMembers(group);
    for (const MemberSet& twin : twins) sets.push_back(&twin);
    for (const RivalHandlers& rivals : FindRivalHandlers(sets)) findings.push_back(Describe(group, rivals));
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "handlers-share-group",
    .severity = Severity::kWarning,
    .summary = "Different handlers read one topic in one group, so each record reaches only one of them.",
    .why = R"(A group gives each partition to one of its members. Two handlers that are both meant to see every record
then each get a part of them. With one partition, one handler gets nothing. More partitions do not help, so the rules on a
group's load are silent about these consumers.

Handlers differ where they are different listener methods, bindings, poll loops or programs. These count as one handler:

- Replicas and threads, and methods with the same code.
- Names that differ only by a number or a letter, such as `listen1` and `listen2`.
- Programs that are not both deployed and are named like variants, such as `consumer.py` and `async_consumer.py`.

A new group starts where `auto.offset.reset` says. Stop the handler that moves, copy the offsets to its new group, and then
start it. The records that it has missed lie before those offsets.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=shop
-- src/main/java/Sales.java --
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Sales {
  @KafkaListener(topics = "sales")
  void invoice(String sale) {
    System.out.println("invoice for " + sale);
  }

  @KafkaListener(topics = "sales")
  void mail(String sale) {
    System.out.println("mail about " + sale);
  }
}
)",
    .good = R"(-- src/main/java/Sales.java --
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Sales {
  @KafkaListener(topics = "sales")
  void invoice(String sale) {
    System.out.println("invoice for " + sale);
  }

  @KafkaListener(topics = "sales", groupId = "shop-mail")
  void mail(String sale) {
    System.out.println("mail about " + sale);
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::handlers_share_group
