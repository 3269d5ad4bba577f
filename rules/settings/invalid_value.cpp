#include <fmt/core.h>

#include <set>

#include "kafka/catalog/classes.h"
#include "kafka/values.h"
#include "model/text.h"
#include "rules/support/fixes.h"
#include "rules/support/librdkafka/checks.h"
#include "rules/support/owner.h"
#include "rules/support/python/checks.h"
#include "rules/support/security.h"

namespace kafkalint::invalid_value {
namespace {

void Report(const Owner& owner, const Setting& setting, const Refusal& refusal, Findings& findings) {
  findings.push_back(AtValue(setting, Severity::kError,
                             fmt::format("{} {}, so {}", KeyAndValue(setting), refusal.problem, owner.Failure()),
                             refusal.remedy));
  findings.back().fix = ValueFix(setting, refusal, Severity::kError);
}

/// From 3.8 only a consumer on the classic protocol loads its assignors.
std::optional<Refusal> CheckAssignors(const Owner& owner, const Effective& assignors) {
  const Effective protocol = owner.Get("group.protocol");
  const bool classic = protocol.setting == nullptr || protocol.Is("classic") || owner.release < Version{3, 8};
  if (!classic || !assignors.value.IsKnown() || assignors.value.text.empty()) return std::nullopt;
  if (assignors.value.type != ValueType::kText && assignors.value.type != ValueType::kList) return std::nullopt;
  std::set<std::string_view> seen;
  for (const std::string_view item : Split(assignors.value.text, ',')) {
    const std::string_view name = Trim(item);
    if (auto refusal = CheckClassName(name, ClassKind::kAssignor, owner.release)) {
      return name.empty() ? Refusal{"has an empty item", "remove the stray comma"}
                          : InList(*refusal, assignors.value.text, name);
    }

    const bool refuses_repeats = owner.release >= Version{3, 0} && owner.release < Version{4, 2};
    if (!seen.insert(name).second && refuses_repeats) return Refusal{"names one assignor twice", "name each once"};
  }
  return std::nullopt;
}

std::optional<Refusal> CheckGroup(const Owner& owner, const Effective& group) {
  const bool refuses_empty =
      owner.release >= Version{4, 0} || (owner.release >= Version{3, 7} && owner.Get("group.protocol").Is("consumer"));
  if (owner.IsManaged() || !owner.IsClosed() || !refuses_empty || !group.Is("")) return std::nullopt;
  return Refusal{"may not be empty", "name the group, or remove the setting"};
}

std::optional<Refusal> CheckSslProtocol(const Owner& owner, const Effective& protocol) {
  const bool has_own_provider =
      owner.settings->Find("ssl.provider") != nullptr || owner.settings->Find("security.providers") != nullptr;
  if (!protocol.value.IsKnown() || has_own_provider || !LoadsSslStores(owner)) return std::nullopt;
  for (const std::string_view name : {"TLS", "TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3", "SSL", "SSLv3", "DTLS",
                                      "DTLSv1.0", "DTLSv1.2", "SSL_TLS", "SSL_TLSv2"}) {
    if (protocol.Is(name)) return std::nullopt;
  }
  return Refusal{"is not a protocol that Java knows", "use TLSv1.3 or TLSv1.2, or remove the setting"};
}

/// The values that are refused only beside certain others.
std::optional<Refusal> CheckInContext(const Owner& owner, std::string_view key) {
  if (owner.role == Role::kConsumer && key == "partition.assignment.strategy")
    return CheckAssignors(owner, owner.Get(key));
  if (owner.role == Role::kConsumer && key == "group.id") return CheckGroup(owner, owner.Get(key));
  return key == "ssl.protocol" ? CheckSslProtocol(owner, owner.Get(key)) : std::nullopt;
}

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const Setting& setting : *owner.settings) {
    const KeyDef* key = owner.Define(setting.key);
    if (key == nullptr) continue;
    auto refusal = CheckValue(*key, setting, owner.release);
    if (!refusal) refusal = CheckInContext(owner, setting.key);
    if (refusal) Report(owner, setting, *refusal, findings);
  }
}

void Check(const System& system, Findings& findings) {
  CheckOwners(system, CheckSettings, findings);
  for (const Application& application : system.applications) {
    if (!application.spring) continue;
    for (const RefusedProperty& refused : application.spring->refused) {
      findings.push_back({.severity = Severity::kError,
                          .span = refused.span,
                          .subject = refused.key,
                          .message = refused.problem,
                          .help = refused.remedy,
                          .related = refused.related,
                          .profiles = application.profiles});
    }
  }
  CheckOwners(system, librdkafka::CheckValues, findings, Reach::kLibrdkafka);
  CheckOwners(system, python::CheckValues, findings, Reach::kPython);
}

}  // namespace

extern const Rule kRule = {
    .id = "invalid-value",
    .severity = Severity::kError,
    .summary = "A setting has a value of the wrong type, range or spelling.",
    .why = R"(Kafka checks every value when it creates a client, creates a topic or starts a broker, and stops at
the first that is wrong. The types, bounds and words are those of the version in use. Common causes:

- A unit, as in `16KB`. Only Spring's own properties take units; Kafka's keys take bare numbers.
- A `# comment` after the value, or quotes around it. In a `.properties` file both are part of the value.
- The wrong Java type in code: a `long` for a key of type int, or the number 1 for `acks`, which is a string.
- A broker address without a port, or one of Kafka's classes misspelt or without its package.

A value that Spring Boot cannot bind is reported here too. Placeholders such as `${file:...}` and `<broker>` are not
judged.

librdkafka has words of its own: `cooperative-sticky` and not a class's name, `error` for Java's `none`. The Python
clients compare theirs in one letter case, and take no string for a number of `acks`.)",
    .exception =
        "org.apache.kafka.common.config.ConfigException: Invalid value 16KB for configuration batch.size: Not a number "
        "of type INT",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
batch.size=16KB
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
batch.size=16384
)",
    .check = Check,
};

}  // namespace kafkalint::invalid_value
