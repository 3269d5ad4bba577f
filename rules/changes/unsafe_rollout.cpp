#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "kafka/assign/group_assignor.h"
#include "kafka/broker/cluster_settings.h"
#include "kafka/library/client_library.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/changes.h"

namespace kafkalint::unsafe_rollout {
namespace {

constexpr std::string_view kStopFirst = "stop the whole group before the first new member starts";

/// The ways to take part in a group that do not always mix.
enum class Protocol : std::uint8_t { kClassic, kConsumer, kClassicStreams, kStreams, kShare };

struct Side {
  const Client* client = nullptr;
  Protocol protocol = Protocol::kClassic;
  /// Known for the classic protocol only.
  std::optional<AssignorList> list;
  /// The line that chooses the protocol.
  Span chosen_at;
};

std::optional<Side> SideOf(const Joiner& joiner) {
  if (joiner.client == nullptr) return std::nullopt;
  if (joiner.listener != nullptr && joiner.listener->shares_partitions)
    return Side{joiner.client, Protocol::kShare, {}, joiner.listener->span};
  const Client& client = *joiner.client;
  const Setting* line = FindSetting(client, "group.protocol");
  if (line != nullptr ? !line->value.IsKnown()
                      : client.settings.visibility() == Visibility::kOpen && client.role == Role::kStreams)
    return std::nullopt;
  Side side = {.client = &client, .chosen_at = line != nullptr ? line->value.span : Span()};
  if (client.role == Role::kStreams) {
    const bool is_new = line != nullptr && EqualsIgnoreCase(Trim(line->value.text), "streams") &&
                        client.library.version.value_or(Version{4, 1}) >= Version{4, 1};
    side.protocol = is_new ? Protocol::kStreams : Protocol::kClassicStreams;
  } else if (UsesConsumerProtocol(client)) {
    side.protocol = Protocol::kConsumer;
  } else {
    side.list = ClassicAssignors(client);
  }
  return side;
}

/// Why the group turns the new members away.
struct Clash {
  std::string problem;
  std::string help;
  std::vector<Place> related;
  bool holds_in_every_release = true;
};

std::string Names(const AssignorList& list) {
  return Join(OfferOf(list, 1).names, ", ") + (list.is_default ? " (the default)" : "");
}

/// As the new member's library names them.
std::optional<std::string> BothLists(const Side& before, const Side& after) {
  const Library& library = after.client->library;
  std::vector<Assignor> both = after.list->assignors;
  both.push_back(before.list->assignors.front());
  if ((library->groups.refuses_mixed_protocols && IsCooperative(both.front()) != IsCooperative(both.back())) ||
      (library.version && *library.version < library->groups.lists_assignors_since))
    return std::nullopt;
  std::vector<std::string> names;
  for (const Assignor assignor : both) {
    const NamedAssignor* row = library->groups.Find(assignor, library.version);
    if (row == nullptr) return std::nullopt;
    names.emplace_back(row->name);
  }
  return Join(names, library->groups.assignors_are_code ? " and " : ",");
}

std::optional<Clash> ClashOfAssignors(const Side& before, const Side& after) {
  if (!before.list || !after.list) return std::nullopt;
  if (ElectAssignor(std::array{OfferOf(*before.list, 1), OfferOf(*after.list, 1)})) return std::nullopt;
  const std::optional<std::string> both = BothLists(before, after);
  return Clash{
      fmt::format("they offer {} and the running ones {}", Names(*after.list), Names(*before.list)),
      both
          ? fmt::format("deploy twice: first list {}; once every member runs with that list, deploy this change", *both)
          : fmt::format("{}; {} cannot list both assignors", kStopFirst, after.client->library->Core())};
}

/// Unknown unless a line sets it, on brokers that are surely the client's.
Effective MigrationPolicyFor(const Client& client) {
  const Effective policy = ClusterValue(client.cluster, "group.consumer.migration.policy");
  const bool is_its_cluster = IsFor(client.cluster_evidence) && client.cluster_evidence <= Evidence::kSameAddress;
  return is_its_cluster && policy.setting != nullptr ? policy : Effective();
}

/// A group of the new protocol takes classic members, unless brokers of 4.4 or later have migration turned off.
std::optional<Clash> ClashOfReturn(const Side& after) {
  const Effective policy = MigrationPolicyFor(*after.client);
  if (!policy.Is("disabled")) return std::nullopt;
  const std::optional<Version> version = after.client->cluster->version;
  if (version && *version < Version{4, 4}) return std::nullopt;
  return Clash{fmt::format("they have the classic protocol, and from Kafka 4.4 the brokers' {} keeps such members out",
                           Describe(policy)),
               fmt::format("set that policy to bidirectional first, or {}", kStopFirst),
               {{policy.value.span, "the brokers' policy"}},
               version.has_value()};
}

std::optional<Clash> ClashOfConversion(const Side& before, const Side& after) {
  const Effective policy = MigrationPolicyFor(*after.client);
  if (policy.Is("disabled") || policy.Is("downgrade")) {
    return Clash{fmt::format("they have group.protocol=consumer, and the brokers' {} lets no running group convert",
                             Describe(policy)),
                 fmt::format("set that policy to bidirectional first, or {}", kStopFirst),
                 {{policy.value.span, "the brokers' policy"}}};
  }
  if (!before.client->library->groups.blocks_conversion_when_cooperative || !before.list ||
      !std::ranges::all_of(before.list->assignors, IsCooperative))
    return std::nullopt;
  return Clash{fmt::format("they have group.protocol=consumer, and the broker cannot convert a running group that "
                           "{}'s cooperative-sticky has rebalanced",
                           before.client->library->Core()),
               std::string(kStopFirst)};
}

std::string_view Title(Protocol protocol) {
  constexpr std::array kTitles = {"consumers", "consumers", "Streams clients of the classic protocol",
                                  "Streams clients with group.protocol=streams", "share consumers"};
  return kTitles.at(static_cast<std::size_t>(protocol));
}

std::optional<Clash> FindClash(const Side& before, const Side& after) {
  using enum Protocol;
  if (before.protocol == kClassic && after.protocol == kClassic) return ClashOfAssignors(before, after);
  if (before.protocol == kClassic && after.protocol == kConsumer) return ClashOfConversion(before, after);
  if (before.protocol == kConsumer && after.protocol == kClassic) return ClashOfReturn(after);
  if (before.protocol == after.protocol) return std::nullopt;
  const bool is_share = before.protocol == kShare || after.protocol == kShare;
  return Clash{fmt::format("they are {} and the running ones are {}", Title(after.protocol), Title(before.protocol)),
               is_share ? "give them another group id: a share group and a consumer group cannot have one name"
                        : std::string(kStopFirst)};
}

/// An id that a deployment gives stays the same. Any other that is not known may differ with each start.
bool IsGivenAlike(const Value& before, const Value& after) {
  const Cause::Kind kind = after.cause.kind;
  return before.cause == after.cause && before.text == after.text &&
         (kind == Cause::kVariable || kind == Cause::kVariablePlaceholder || kind == Cause::kSecret);
}

/// Compose stops a service's only container before it starts the new one.
bool IsOneContainer(const Workload& workload) { return workload.wiring && workload.replicas.count.Is("1"); }

/// A workload of the program, where none of them ever runs old and new copies together. A way to run it that nothing
/// deploys goes by all the others.
const Workload* WithoutOverlap(const System& system, const Application& application) {
  const Workload* found = nullptr;
  for (const Application& other : system.applications) {
    const bool counts =
        application.workload != nullptr
            ? &other == &application
            : other.workload != nullptr && other.folder == application.folder && other.name == application.name;
    if (!counts) continue;
    if (!other.workload->stops_for_update && !IsOneContainer(*other.workload)) return nullptr;
    if (found == nullptr || other.workload->stops_for_update) found = other.workload;
  }
  return found;
}

void CheckJoiner(const System& system, const JoinerChange& change, Findings& findings) {
  const Transition& transition = *system.transition;
  const Value& id = change.after.group;
  const Value& earlier_id = change.before.group;
  const bool is_same = id.IsKnown() ? earlier_id.Is(id.text) : IsGivenAlike(earlier_id, id);
  if (!is_same && (id.IsKnown() || earlier_id.IsKnown() || id.text != earlier_id.text)) return;
  const bool may_be_random =
      !is_same && (id.cause.kind == Cause::kCall || id.cause.kind == Cause::kRunTime ||
                   id.cause.kind == Cause::kRandomPlaceholder || id.cause.kind == Cause::kGenerated);
  const std::optional<Side> before = SideOf(change.before);
  const std::optional<Side> after = SideOf(change.after);
  std::optional<Clash> clash = before && after ? FindClash(*before, *after) : std::nullopt;
  if (!clash) return;
  const bool is_of_lists = before->protocol == after->protocol;
  const Span old_line = PlaceNow(transition, is_of_lists ? before->list->span : before->chosen_at);
  const Span line = is_of_lists ? after->list->span : after->chosen_at;
  const std::string group = id.IsKnown() ? fmt::format("group \"{}\"", Display(id))
                            : is_same    ? "the group"
                                         : "a group that keeps its id";
  Diagnostic finding = {
      .severity = is_same && clash->holds_in_every_release ? Severity::kError
                  : may_be_random                          ? Severity::kInfo
                                                           : Severity::kWarning,
      .span = line.Or(old_line).Or(after->client->span).Or(id.span),
      .subject = id.IsKnown() ? id.text : ProgramTitle(*change.after.application),
      .message = fmt::format("during a rolling restart, {} refuses the new members: {}", group, clash->problem),
      .label = "differs from what runs " + transition.when,
      .help = std::move(clash->help),
      .related = std::move(clash->related),
      .profiles = change.after.application->profiles};
  finding.related.push_back({id.span, "the group"});
  const bool is_mended_by_stop = after->protocol != Protocol::kShare && before->protocol != Protocol::kShare;
  if (const Workload* workload = is_mended_by_stop ? WithoutOverlap(system, *change.after.application) : nullptr) {
    // Many programs have Compose only for development, and are deployed from elsewhere.
    finding.severity = std::min(finding.severity, workload->stops_for_update ? Severity::kInfo : Severity::kWarning);
    finding.related.push_back({workload->span, "this stops the old copy before it starts the new one"});
  }
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  if (system.transition == nullptr) return;
  for (const JoinerChange& change : JoinerChanges(*system.transition)) CheckJoiner(system, change, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "unsafe-rollout",
    .severity = Severity::kError,
    .needs = Compared::kRef,
    .summary = "Old and new members cannot be in one group during a rolling restart.",
    .why =
        R"(In a rolling restart, the first new pod joins a group that is full of old ones. Where the group refuses it, a
Java consumer stops. Its pod often stays ready, so the restart goes on and leaves consumers that read nothing.

| From | To | The safe way |
| --- | --- | --- |
| One list of assignors | A list with none of them | Deploy twice: list both, and then only the new one |
| The same in librdkafka or kafka-python, between an eager assignor and `cooperative-sticky` | | Stop the group first. These libraries refuse a list with both kinds |
| The classic protocol | `group.protocol=consumer`, where the brokers' `group.consumer.migration.policy` is `disabled` or `downgrade` | Change the policy first |
| `group.protocol=consumer` | The classic protocol, on brokers of 4.4 or later whose policy is `disabled` | Change the policy first |
| librdkafka's `cooperative-sticky` | `group.protocol=consumer` | Stop the group first. The broker takes that assignor for a custom one |
| Streams on the classic protocol | `group.protocol=streams`, or back | Stop the group first |
| A consumer | A Streams application with the group's id, or back | Stop the group first |
| A consumer group | A share group, or back | Use another id |

Java's default list has had Range and CooperativeSticky since 3.0. So one step from that default to CooperativeSticky is safe.
Any other move to `group.protocol=consumer`, and the move back, is safe on brokers of 4.0 and later.

It is a warning where the group's id is not known, and where only a Compose service with one container is seen to run the
program. It is an info where the id may differ with each start, and where the workload stops all old pods first, as `strategy: Recreate` does.)",
    .exception =
        "org.apache.kafka.common.errors.InconsistentGroupProtocolException: The group member's supported "
        "protocols are incompatible with those of existing members",
    .earlier = R"(-- consumer.properties --
group.id=billing
partition.assignment.strategy=org.apache.kafka.clients.consumer.RangeAssignor
)",
    .bad = R"(-- consumer.properties --
group.id=billing
partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor
)",
    .good = R"(-- consumer.properties --
group.id=billing
partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor,\
  org.apache.kafka.clients.consumer.RangeAssignor
)",
    .check = Check,
};

}  // namespace kafkalint::unsafe_rollout
