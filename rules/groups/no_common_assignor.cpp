#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/group_wording.h"

namespace kafkalint::no_common_assignor {
namespace {

struct Offering {
  const MemberSet* set = nullptr;
  AssignorList list;
};

bool MixesProtocols(const Client& client, const AssignorList& list) {
  return client.library->groups.refuses_mixed_protocols && std::ranges::any_of(list.assignors, IsCooperative) &&
         !std::ranges::all_of(list.assignors, IsCooperative);
}

std::string Names(const AssignorList& list) {
  return Join(OfferOf(list, 1).names, ", ") + (list.is_default ? " (the default)" : "");
}

void CheckClient(const Application& application, const Client& client, Findings& findings) {
  if (!client.library->groups.refuses_mixed_protocols) return;
  const std::optional<AssignorList> list = ClassicAssignors(client);
  if (!list || !MixesProtocols(client, *list)) return;
  findings.push_back(
      {.severity = Severity::kError,
       .span = list->span,
       .subject = "partition.assignment.strategy",
       .message =
           fmt::format("{} ({}) mixes eager and cooperative assignors, so {} refuses to create the client",
                       FindSetting(client, "partition.assignment.strategy")->key, Names(*list), client.library->Core()),
       .label = "only cooperative-sticky is cooperative",
       .help = "list only the kind that the running members have; to change the kind, stop the whole group first",
       .profiles = application.profiles});
}

// Those whose lists are known: if they share no assignor, no other member can mend that.
std::vector<Offering> OfferingsOf(const Group& group) {
  std::vector<Offering> offerings;
  for (const MemberSet* set : ConsumerSetsOf(group)) {
    std::optional<AssignorList> list = set->client != nullptr ? AssignorsOf(*set->client) : std::nullopt;
    if (!list || MixesProtocols(*set->client, *list)) continue;
    // One member of the new protocol hands the work to the broker, which ignores the others' lists.
    if (RunsOnBroker(list->assignors.front())) return {};
    offerings.push_back({set, std::move(*list)});
  }
  return offerings;
}

void CheckGroup(const Group& group, Findings& findings) {
  const std::vector<Offering> offerings = OfferingsOf(group);
  std::vector<AssignorOffer> offers;
  offers.reserve(offerings.size());
  for (const Offering& offering : offerings) offers.push_back(OfferOf(offering.list, 1));
  if (offers.empty() || ElectAssignor(offers)) return;

  Diagnostic finding{
      .severity = Severity::kError, .subject = group.identity, .profiles = group.profiles, .spans_files = true};
  std::vector<std::string> lists;
  for (const auto& [set, list] : offerings) {
    const std::string offer = "offers " + Names(list);
    if (std::ranges::find(lists, Names(list)) == lists.end()) lists.push_back(Names(list));
    if (list.span.InSource()) {
      finding.span = list.span;
      finding.label = offer;
    }
    finding.related.push_back({list.span.InSource() ? list.span : SubscriptionSpan(*set), offer});
    AddGroupIdPlaces(finding.related, *set);
  }
  finding.message =
      fmt::format("the consumers of {} share no assignor, so those that start later are refused: some offer {}",
                  GroupName(group), Join(lists, "; others "));
  const auto is_only_cooperative = [](const Offering& offering) {
    return offering.set->client->library->groups.refuses_mixed_protocols && IsCooperative(offering.list.assignors[0]);
  };
  finding.help =
      std::ranges::any_of(offerings, is_only_cooperative)
          ? "give every consumer the assignor of the running members; to change its kind, stop the whole group first"
          : "put one assignor in every consumer's partition.assignment.strategy; to switch, list both for one release";
  if (std::ranges::any_of(offerings, [](const Offering& each) { return IgnoresSubscriptions(each.list.assignors[0]); }))
    finding.help = fmt::format("no other library has the assignor of KafkaJS; give one side a group id of its own {}",
                               kNewGroupCaution);
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) CheckClient(application, client, findings);
  }
  for (const Group& group : system.groups) {
    if (group.members.size() > 1 && !group.strategy) CheckGroup(group, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "no-common-assignor",
    .severity = Severity::kError,
    .summary = "The consumers of a group share no assignor, or a librdkafka list mixes eager and cooperative ones.",
    .why = R"(The coordinator picks an assignor that every member lists. A consumer whose list has none in common with
the members already there is refused, so which one fails depends on the order in which they start. A consumer that sets
nothing offers its library's default: Range and CooperativeSticky in Java from 3.0, Range and RoundRobin in librdkafka,
kafka-python and kafka-go, Range alone in sarama and RoundRobin alone in aiokafka. KafkaJS offers only
`RoundRobinAssigner`, a name that no other library has.

librdkafka and kafka-python also refuse to create a client whose own list holds both `cooperative-sticky` and an eager
assignor, which Java allows.

Consumers with an assignor of their own making, or with unknown settings, are left out.)",
    .exception =
        "org.apache.kafka.common.errors.InconsistentGroupProtocolException: The group member's supported "
        "protocols are incompatible with those of existing members",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=indexer
-- src/main/java/Indexers.java --
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
class Indexers {
  @KafkaListener(topics = "logs")
  void stable(String line) {}

  @KafkaListener(topics = "logs", properties =
      "partition.assignment.strategy=org.apache.kafka.clients.consumer.RoundRobinAssignor")
  void canary(String line) {}
}
)",
    .good = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=indexer
spring.kafka.consumer.properties.partition.assignment.strategy=\
  org.apache.kafka.clients.consumer.RoundRobinAssignor,org.apache.kafka.clients.consumer.RangeAssignor
)",
    .check = Check,
};

}  // namespace kafkalint::no_common_assignor
