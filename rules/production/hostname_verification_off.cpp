#include <fmt/core.h>

#include "rules/support/owner.h"
#include "rules/support/security.h"

namespace kafkalint::hostname_verification_off {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  if (const Protocol protocol = ProtocolOf(owner);
      owner.client != nullptr && protocol.setting.value.IsKnown() && !protocol.ssl)
    return;
  for (const auto& [key, off, passes] : owner.library().security.verification) {
    const Effective check = owner.Get(key);
    if (!IsStated(check) || !check.Is(off)) continue;
    findings.push_back(
        AtKey(*check.setting, Severity::kWarning,
              fmt::format("{} is {}, so {} passes for a broker's", key, off.empty() ? "empty" : off, passes),
              "remove it, and put the brokers' names in their certificates"));
  }
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings, Reach::kAll); }

}  // namespace

extern const Rule kRule = {
    .id = "hostname-verification-off",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "TLS does not check that a certificate is the broker's own.",
    .why = R"(With an empty `ssl.endpoint.identification.algorithm`, anyone who holds any certificate from a trusted
authority can pose as a broker. Put the brokers' names in their certificates instead.)",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SSL
ssl.endpoint.identification.algorithm=
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SSL
)",
    .check = Check,
};

}  // namespace kafkalint::hostname_verification_off
