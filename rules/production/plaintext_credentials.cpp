#include <fmt/core.h>

#include "rules/support/owner.h"
#include "rules/support/security.h"

namespace kafkalint::plaintext_credentials {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  const Protocol protocol = ProtocolOf(owner);
  const Effective mechanism = owner.Get("sasl.mechanism");
  if (owner.client == nullptr || !protocol.sasl || protocol.ssl ||
      !(mechanism.Is("PLAIN") || mechanism.Is("OAUTHBEARER")))
    return;
  findings.push_back(AtSettings(owner, {&protocol.setting, &mechanism}, Severity::kWarning,
                                fmt::format("{} under {} sends the {} unencrypted", Describe(mechanism),
                                            Describe(protocol.setting), mechanism.Is("PLAIN") ? "password" : "token"),
                                std::string(owner.library().security.tls_remedy)));
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings, Reach::kAll); }

}  // namespace

extern const Rule kRule = {
    .id = "plaintext-credentials",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A password or token crosses the network unencrypted.",
    .why = R"(The PLAIN mechanism sends the password as it is, and OAUTHBEARER does the same with its token. Under
`SASL_PLAINTEXT` anyone on the path can read them and log in with them.)",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SASL_PLAINTEXT
sasl.mechanism=PLAIN
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SASL_SSL
sasl.mechanism=PLAIN
)",
    .check = Check,
};

}  // namespace kafkalint::plaintext_credentials
