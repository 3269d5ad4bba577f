#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/other_keys.h"
#include "model/text.h"
#include "rules/support/fixes.h"
#include "rules/support/librdkafka/checks.h"
#include "rules/support/owner.h"
#include "rules/support/python/checks.h"
#include "rules/support/stray_keys.h"

namespace kafkalint::misplaced_setting {
namespace {

std::string Whose(const std::vector<Role>& roles) {
  std::vector<std::string> names;
  for (const Role role : roles) {
    // Streams defines again many of its clients' keys.
    if (role != Role::kStreams || roles.size() == 1) names.emplace_back(RoleName(role));
  }
  return names.size() > 2 ? "client" : Join(names, " and ");
}

std::optional<std::string_view> Counterpart(const Owner& owner, std::string_view key) {
  if (owner.role == Role::kTopic) return key == "max.request.size" ? "max.message.bytes" : TopicKeyFor(key);
  if (owner.role == Role::kBroker) return key == "max.request.size" ? "message.max.bytes" : BrokerKeyFor(key);
  if (const ForeignKey* foreign = FindForeignKey(key);
      foreign != nullptr && owner.Define(foreign->java_key) != nullptr) {
    return foreign->java_key;
  }
  return std::nullopt;
}

bool IsSharedOnPurpose(const Owner& owner, const std::vector<Role>& roles) {
  const bool for_clients = std::ranges::count(roles, Role::kProducer) + std::ranges::count(roles, Role::kConsumer) > 0;
  if (owner.client == nullptr || !for_clients) return false;
  const bool serializes = owner.settings->Find("value.serializer") != nullptr;
  const bool deserializes = owner.settings->Find("value.deserializer") != nullptr;
  return owner.role == Role::kAdmin ? serializes || deserializes : serializes && deserializes && !owner.IsManaged();
}

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const Setting& setting : *owner.settings) {
    if (WhyStray(owner, setting) != Stray::kMisplaced) continue;
    const auto inner = owner.role == Role::kStreams ? WithoutStreamsPrefix(setting.key) : std::nullopt;
    const std::vector<Role> roles = RolesKnowing(inner ? inner->key : setting.key);
    // A file of connection settings is taken for an admin client's, and may be for any.
    if (owner.role == Role::kAdmin && owner.settings->visibility() == Visibility::kAtItsWord && roles[0] < Role::kTopic)
      continue;
    const std::string whose = Whose(roles);
    const auto counterpart = Counterpart(owner, setting.key);
    const std::string outcome = owner.role == Role::kTopic ? owner.Failure()
                                : setting.shared           ? "every client ignores it"
                                                           : owner.Name() + " ignores it";
    findings.push_back(AtKey(
        setting, IsSharedOnPurpose(owner, roles) ? Severity::kInfo : StraySeverity(owner),
        fmt::format("{} is {} {} setting, so {}", setting.key, whose.starts_with("admin") ? "an" : "a", whose, outcome),
        counterpart ? fmt::format("{} has {} for this", owner.Name(), *counterpart)
                    : fmt::format("set it on the {}, or remove it", ReplaceAll(whose, " and ", " or "))));
    findings.back().fix = counterpart                   ? CounterpartFix(*owner.settings, setting, *counterpart)
                          : roles[0] <= Role::kConsumer ? SectionFix(owner, setting, roles[0])
                                                        : std::nullopt;
  }
}

void Check(const System& system, Findings& findings) {
  CheckIdleLines(system, CheckSettings, findings);
  CheckIdleLines(system, librdkafka::CheckMisplacedKeys, findings, Reach::kLibrdkafka);
  CheckOwners(system, python::CheckMisplacedArguments, findings, Reach::kPython);
}

}  // namespace

extern const Rule kRule = {
    .id = "misplaced-setting",
    .severity = Severity::kError,
    .summary = "A setting belongs to another kind of client, to a topic or to a broker.",
    .why = R"(A consumer ignores `acks`, a client ignores `auto.create.topics.enable`, and a broker ignores
`max.request.size`: the setting never takes effect where it was meant to. That is a warning. A broker refuses a
topic with a key that is not a topic's, which is an error.

A line that several clients share is fine as long as one of them has the key. Settings that name both serializers
and deserializers are taken to be shared on purpose, and so is what an admin client is given of another client's
keys; those are reported as info.

librdkafka ignores the other role's keys too, and its `request.timeout.ms` is a producer's alone. kafka-python and
aiokafka refuse another role's argument, which is an error.)",
    .exception =
        "org.apache.kafka.common.errors.InvalidConfigurationException: Unknown topic config name: log.retention.ms",
    .bad = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      log.retention.ms: 86400000
)",
    .good = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      retention.ms: 86400000
)",
    .check = Check,
};

}  // namespace kafkalint::misplaced_setting
