#include <fmt/core.h>

#include <algorithm>

#include "kafka/jaas.h"
#include "kafka/values.h"
#include "model/text.h"
#include "rules/support/owner.h"

namespace kafkalint::secret_in_config {
namespace {

bool IsLiteral(std::string_view text) {
  return !Trim(text).empty() && text.find(kHole) == std::string_view::npos &&
         !IsStandIn(Value::Known(std::string(text)));
}

bool IsSecretOption(const JaasOption& option) {
  // A broker lists the accounts of the PLAIN mechanism as user_NAME="password".
  return (IsSecretKey(option.name) || option.name.starts_with("user_")) && IsLiteral(option.value);
}

bool HoldsSecret(const Setting& setting) {
  if (!IsSecretKey(setting.key) || setting.value.certainty == Certainty::kUnknown || setting.value.AsBool())
    return false;
  if (setting.value.type == ValueType::kNull || setting.value.type == ValueType::kObject) return false;
  if (setting.key.ends_with("sasl.jaas.config"))
    return std::ranges::any_of(ParseJaas(setting.value.text).options, IsSecretOption);
  return IsLiteral(setting.value.text);
}

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const Setting& setting : *owner.settings) {
    if (!HoldsSecret(setting)) continue;
    findings.push_back(AtKey(setting, Severity::kWarning,
                             fmt::format("the secret of {} is written in the repository", setting.key),
                             "take it from the environment or a config provider, and change it"));
  }
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings, Reach::kAll); }

}  // namespace

extern const Rule kRule = {
    .id = "secret-in-config",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A password or key is written in the repository.",
    .why = R"(Everyone who can read the repository or its history has it. A fallback such as `${PASSWORD:secret}`
counts too. Take the value from the environment, or from one of Kafka's config providers. The finding never shows
the value.)",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SSL
ssl.keystore.location=/etc/kafka/keystore.jks
ssl.keystore.password=correct-horse
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SSL
ssl.keystore.location=/etc/kafka/keystore.jks
ssl.keystore.password=${env:KEYSTORE_PASSWORD}
config.providers=env
config.providers.env.class=org.apache.kafka.common.config.provider.EnvVarConfigProvider
)",
    .check = Check,
};

}  // namespace kafkalint::secret_in_config
