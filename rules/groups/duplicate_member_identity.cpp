#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "model/framework.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/group_wording.h"

namespace kafkalint::duplicate_member_identity {
namespace {

// A fallback, as in ${POD_NAME:local}, is surely used only where the workload's whole environment is known.
bool IsFixed(const Value& value, const Application* application) {
  if (!value.IsKnown() || value.type == ValueType::kNull || Trim(value.text).empty()) return false;
  if (Contains(value.text, "${")) return false;
  if (value.certainty == Certainty::kKnown) return true;
  const Workload* workload = application != nullptr ? application->workload : nullptr;
  const bool set_by_runtime = Contains(value.cause.name, "HOSTNAME");
  return workload != nullptr && workload->variables.visibility() == Visibility::kClosed && !set_by_runtime;
}

const Value* FixedSetting(const Client* client, std::string_view key, const Application* application) {
  const Setting* setting = client != nullptr ? FindSetting(*client, key) : nullptr;
  const bool written = setting != nullptr && setting->route != Route::kImplied;
  return written && IsFixed(setting->value, application) ? &setting->value : nullptr;
}

bool IsInContainer(const Listener* listener) { return listener != nullptr && listener->container.has_value(); }

const Value& MostReplicas(const Replicas& replicas) {
  return replicas.count.AsInteger() < 2 && replicas.ceiling ? *replicas.ceiling : replicas.count;
}

Diagnostic SharedId(std::string_view key, const Value& id, const std::vector<std::string>& profiles) {
  Diagnostic finding{.severity = Severity::kError, .span = id.span, .subject = std::string(key), .profiles = profiles};
  AddPlaces(finding.related, id, std::string(key));
  return finding;
}

// Spring numbers the threads of one container, so only its replicas collide.
std::optional<std::pair<const Value*, std::string>> CopiesOf(const MemberSet& set) {
  const Value& replicas = MostReplicas(set.replicas);
  if (replicas.AsInteger() > 1) return std::pair(&replicas, Counted(*replicas.AsInteger(), set.replicas.noun));
  const std::optional<int64_t> numbered = IsInContainer(set.listener) ? set.listener->threads.AsInteger() : 1;
  if (!numbered || set.threads.AsInteger() <= numbered) return std::nullopt;
  return std::pair(&set.threads, Counted(*set.threads.AsInteger(), "consumer"));
}

void CheckInstanceIds(const Group& group, Findings& findings) {
  constexpr std::string_view kKey = "group.instance.id";
  std::map<std::pair<std::string_view, bool>, const MemberSet*> holders;
  for (const MemberSet& set : group.members) {
    const Value* id = FixedSetting(set.client, kKey, set.application);
    if (id == nullptr || set.client->role != Role::kConsumer || CountAt(set, Scale::kCeiling).Consumers() == 0)
      continue;
    const MemberSet* first =
        holders.emplace(std::pair(std::string_view(id->text), IsInContainer(set.listener)), &set).first->second;
    Diagnostic finding = SharedId(kKey, *id, group.profiles);
    std::string who;
    if (const auto copies = CopiesOf(set)) {
      who = copies->second;
      AddPlaces(finding.related, *copies->first, who);
      finding.help =
          "build it from a name that is different for each and survives a restart, such as a StatefulSet pod's";
    } else if (first != &set && IsInContainer(set.listener) && first->application == set.application) {
      who = "two listeners";
      for (const MemberSet* holder : {first, &set})
        finding.related.push_back({SubscriptionSpan(*holder), "joins with it"});
      finding.help = "give each listener a group.instance.id of its own";
    } else {
      continue;
    }
    finding.message = fmt::format("{} of {} share group.instance.id \"{}\", so each one that joins fences out the last",
                                  who, GroupName(group), id->text);
    finding.label = "the same in " + who;
    findings.push_back(std::move(finding));
  }
}

void CheckTransactionalId(const Application& application, const Client& client, Findings& findings) {
  const Replicas& replicas = application.replicas;
  const Value& copies = MostReplicas(replicas);
  if (client.role != Role::kProducer || client.usage == Usage::kUnused || copies.AsInteger() < 2) return;
  const Framework* framework = client.maker->framework;
  if (framework != nullptr && framework->advice.shares_transaction_prefix != nullptr &&
      framework->advice.shares_transaction_prefix(application))
    return;
  const std::string_view key = client.transaction_id_prefix ? "transaction-id-prefix" : "transactional.id";
  const Value* id =
      client.transaction_id_prefix ? &*client.transaction_id_prefix : FixedSetting(&client, key, &application);
  if (id == nullptr || !IsFixed(*id, &application)) return;

  const std::string who = Counted(*copies.AsInteger(), replicas.noun);
  Diagnostic finding = SharedId(key, *id, application.profiles);
  finding.message = fmt::format(
      "{} share {} \"{}\", so each one's producer fences the others' and their transactions fail", who, key, id->text);
  finding.label = "the same in " + who;
  finding.help = fmt::format("add something that is different for each {}, such as its host name", replicas.noun);
  AddPlaces(finding.related, copies, who);
  findings.push_back(std::move(finding));
}

struct ClientIdUse {
  Role role = Role::kConsumer;
  const Value* id = nullptr;
  /// The framework adds a number, which starts afresh in each container and each producer factory.
  bool numbered = false;
  Span span;
  /// Null where the use stands for several clients at once.
  const Client* client = nullptr;
};

/// Where the client's life ends in the thread that made it. Code that gets it after its last use may close it too.
const Effect* EndOf(const Client& client) {
  const auto ends = [&](const Effect& effect) {
    const bool is_given_away =
        effect.kind == Effect::Kind::kHandedOn && &effect == &client.trace.back() && client.trace.size() > 2;
    return (effect.kind == Effect::Kind::kClosed || is_given_away) && !effect.IsIn(Frame::Kind::kCatch) &&
           effect.thread() == client.trace.front().thread();
  };
  const auto end = std::ranges::find_if(client.trace, ends);
  return end != client.trace.end() ? &*end : nullptr;
}

/// A closed client gives its id back.
bool AreOpenTogether(const Client* earlier, const Client* later) {
  const Effect* end = earlier != nullptr ? EndOf(*earlier) : nullptr;
  if (end == nullptr || later == nullptr || later->trace.empty()) return true;
  const Effect& made = later->trace.front();
  if (made.step < end->step) return true;
  // Threads have no order, so only a client that stays at work is sure to meet another thread's.
  const auto repeats = [&](const Effect& effect) { return effect.loop() != earlier->trace.front().loop(); };
  return made.thread() != end->thread() && std::ranges::any_of(earlier->trace, repeats);
}

std::vector<ClientIdUse> ClientIdUses(const Application& application) {
  std::vector<ClientIdUse> uses;
  const auto id_of = [](const Client& client) -> const Value* {
    const Setting* setting = client.settings.Find("client.id");
    const bool counts = client.library->registers_client_id && client.maker->keeps_client_id;
    return counts && setting != nullptr && setting->route != Route::kImplied ? &setting->value : nullptr;
  };
  for (const Listener& listener : application.listeners) {
    // Streams gives each of its threads a client.id of its own.
    if (!listener.client || listener.topology) continue;
    const Value* id =
        listener.client_id_prefix ? &*listener.client_id_prefix : id_of(application.clients[*listener.client]);
    if (IsInContainer(&listener)) {
      uses.push_back({Role::kConsumer, id, true, listener.span});
    } else if (listener.threads.AsInteger() > 1 && application.clients[*listener.client].maker == &kCodeMaker) {
      uses.push_back({Role::kConsumer, id, false, listener.threads.span});
    }
  }
  for (const Client& client : application.clients) {
    const bool numbered = client.role == Role::kProducer && client.maker->numbers_producers;
    const bool plain =
        client.maker == &kCodeMaker && (client.role == Role::kProducer || client.role == Role::kConsumer);
    // One call that is reached twice may well close its client in between.
    const bool is_repeat = std::ranges::find(uses, client.span, &ClientIdUse::span) != uses.end();
    if (client.usage == Usage::kUsed && (numbered || (plain && !is_repeat)))
      uses.push_back({client.role, id_of(client), numbered, client.span, numbered ? nullptr : &client});
  }
  std::erase_if(uses,
                [](const ClientIdUse& use) { return use.id == nullptr || !use.id->IsKnown() || use.id->text.empty(); });
  return uses;
}

/// `uses` are in the order in which they are made.
std::vector<ClientIdUse> ThoseThatOverlap(const std::vector<ClientIdUse>& uses) {
  std::vector<ClientIdUse> overlapping;
  for (const ClientIdUse& use : uses) {
    const auto overlaps = [&](const ClientIdUse& other) {
      return &other != &use && AreOpenTogether(std::min(&use, &other)->client, std::max(&use, &other)->client);
    };
    if (std::ranges::any_of(uses, overlaps)) overlapping.push_back(use);
  }
  return overlapping;
}

void CheckClientIds(const Application& application, Findings& findings) {
  std::map<std::tuple<Role, std::string_view, bool>, std::vector<ClientIdUse>> by_id;
  for (const ClientIdUse& use : ClientIdUses(application)) by_id[{use.role, use.id->text, use.numbered}].push_back(use);
  for (const auto& [name, all] : by_id) {
    const std::vector<ClientIdUse> uses = ThoseThatOverlap(all);
    if (uses.size() < 2) continue;
    const ClientIdUse& last = uses.back();
    const bool listeners = last.role == Role::kConsumer && last.numbered;
    const std::string_view suffix = !last.numbered ? "" : listeners ? "-0" : "-1";
    Diagnostic finding = SharedId("client.id", *last.id, application.profiles);
    finding.severity = Severity::kWarning;
    finding.subject += fmt::format(" {}", RoleName(last.role));
    finding.message = fmt::format(
        "several {}s in one process get client.id \"{}{}\", so their metrics collide and each later one logs a warning",
        RoleName(last.role), last.id->text, suffix);
    finding.label = "used more than once";
    finding.help =
        listeners ? "give each listener its own clientIdPrefix" : "give each its own client.id, or remove it";
    for (const ClientIdUse& use : uses) {
      finding.related.push_back({use.span, "gets this id"});
      AddPlaces(finding.related, *use.id, "client.id");
    }
    findings.push_back(std::move(finding));
  }
}

void Check(const System& system, Findings& findings) {
  for (const Group& group : system.groups) CheckInstanceIds(group, findings);
  for (const Application& application : system.applications) {
    CheckClientIds(application, findings);
    for (const Client& client : application.clients) CheckTransactionalId(application, client, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "duplicate-member-identity",
    .severity = Severity::kError,
    .summary = "Copies of a client share an id that must be each one's own.",
    .why = R"(The broker takes a second client with the same `group.instance.id` or `transactional.id` for a restart of
the first, and fences the first out. With a fixed id and several replicas they keep throwing each other out. Spring only
adds a counter to `group.instance.id` and `transaction-id-prefix`, and it starts afresh in every process and every
listener.

An id with a part from the environment is not reported. Neither is the prefix of an application with listeners before
Spring Boot 3, which was meant to be the same everywhere.

One `client.id` on two Java consumers, or two producers, of one process is a warning: both run, but their JMX metrics
collide and the broker's logs and quotas cannot tell them apart. A client that is closed before the next one is made
gives its id back.)",
    .exception = "org.apache.kafka.common.errors.FencedInstanceIdException",
    .bad = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
group.id=billing
group.instance.id=billing
-- kafkalint.toml --
[groups.billing]
members = 3
topics = ["invoices"]
)",
    .good = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
group.id=billing
# Each pod's start-up script fills this in.
group.instance.id=${POD_NAME}
)",
    .check = Check,
};

}  // namespace kafkalint::duplicate_member_identity
