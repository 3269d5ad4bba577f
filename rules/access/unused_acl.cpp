#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "kafka/access/needs.h"
#include "model/path.h"
#include "rules/rule.h"
#include "rules/support/acl_wording.h"

namespace kafkalint::unused_acl {
namespace {

struct Uses {
  std::vector<Need> needs;
  std::vector<Place> logins;
  bool is_whole = true;
};

/// Whether its code may do more with Kafka than was seen.
bool MayDoMore(const System& system, const Application& application) {
  const auto is_its_own = [&](const Gap& gap) {
    return IsInside(application.folder, gap.folder) || IsInside(gap.folder, application.folder);
  };
  const auto is_unseen = [&](const Client& client) {
    if (client.usage == Usage::kUnused) return false;
    const bool is_idle = client.role == Role::kProducer
                             ? application.sends.empty()
                             : client.role == Role::kConsumer && application.listeners.empty();
    return client.usage == Usage::kUnknown || !client.maker->is_program || is_idle || client.login.principals.empty() ||
           std::ranges::count(client.trace, Effect::Kind::kHandedOn, &Effect::kind) > 0;
  };
  const auto lacks_client = [](const auto& use) { return !use.client; };
  return application.is_guess || application.is_exported || std::ranges::any_of(system.gaps, is_its_own) ||
         std::ranges::any_of(application.clients, is_unseen) || std::ranges::any_of(application.sends, lacks_client) ||
         std::ranges::any_of(application.listeners, lacks_client);
}

/// A program that gets the user's Secret, and whose code is not in view.
bool HasUnseenUser(const System& system, const Principal& principal) {
  return std::ranges::any_of(system.workloads, [&](const Workload& workload) {
    return !workload.module && std::ranges::count(workload.secrets, principal.secret, &Value::text) > 0;
  });
}

bool IsUsed(const Grant& grant, const Need& need) {
  Access access = need.access;
  if (access.operation == AclOperation::kAll) access.operation = *grant.operation;
  return Covers(grant, access) != Match::kNo;
}

void CheckPrincipal(const Principal& principal, const Uses& uses, Findings& findings) {
  using enum AclOperation;
  for (const Grant& grant : GrantsOf(principal)) {
    const bool gives_data = grant.operation == kRead || grant.operation == kWrite || grant.operation == kAll;
    if (!gives_data || grant.allows != true || !grant.resource || !grant.is_prefix ||
        grant.resource == AclResource::kCluster || !grant.acl->name.IsKnown() ||
        std::ranges::any_of(uses.needs, [&](const Need& need) { return IsUsed(grant, need); }))
      continue;
    const std::string what = fmt::format("{} on {}", NameOf(*grant.operation),
                                         ResourceTitle(*grant.resource, grant.acl->name, *grant.is_prefix));
    findings.push_back({.span = grant.acl->operation.span.Or(grant.acl->span),
                        .subject = what,
                        .message = fmt::format("{} has {}, which its code never uses", UserTitle(principal.name), what),
                        .help = "remove it once no running version and no other program needs it",
                        .related = uses.logins});
  }
}

void Check(const System& system, Findings& findings) {
  std::map<const Principal*, Uses> by_principal;
  for (const Application& application : system.applications) {
    for (std::size_t i = 0; i < application.clients.size(); ++i) {
      const Login& login = application.clients[i].login;
      for (const Principal* principal : login.principals) {
        Uses& uses = by_principal[principal];
        std::ranges::move(NeedsOf(system, application, i), std::back_inserter(uses.needs));
        uses.logins.push_back({login.name.span, "the login"});
        uses.is_whole = uses.is_whole && principal->name.Is(login.name.text) && !MayDoMore(system, application);
      }
    }
  }
  for (const ConnectWorker& worker : system.workers) {
    for (const Principal* principal : worker.login.principals) by_principal[principal].is_whole = false;
  }
  for (const Principal& principal : system.principals) {
    const auto uses = by_principal.find(&principal);
    if (uses != by_principal.end() && uses->second.is_whole && !HasUnseenUser(system, principal))
      CheckPrincipal(principal, uses->second, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "unused-acl",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A user may read or write something that its code never touches.",
    .why = R"(A grant that nothing uses only widens what a stolen password can do. Read, Write and All are compared with
what the user's clients need (see [Access control](../access.md)).

It is reported only where all of that code is in view. A name that is not known counts as a use of every ACL that it
could match. Nothing is reported for the user of a Connect worker, or for one whose Secret goes to another program.)",
    .bad = R"(-- acls.sh --
kafka-acls --add --allow-principal User:shop --operation Write --topic orders --topic payments
-- shop.py --
import os
from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka.example.com:9093", "security.protocol": "SASL_SSL",
                     "sasl.mechanism": "PLAIN", "sasl.username": "shop", "sasl.password": os.environ["PASSWORD"]})
producer.produce("orders", b"1")
producer.flush()
)",
    .good = R"(-- acls.sh --
kafka-acls --add --allow-principal User:shop --operation Write --topic orders
)",
    .check = Check,
};

}  // namespace kafkalint::unused_acl
