#include <fmt/core.h>

#include "kafka/addresses.h"
#include "kafka/catalog/other_keys.h"
#include "kafka/values.h"
#include "model/text.h"
#include "rules/support/fixes.h"
#include "rules/support/librdkafka/checks.h"
#include "rules/support/owner.h"
#include "rules/support/python/checks.h"
#include "rules/support/security.h"

namespace kafkalint::misread_value {
namespace {

std::optional<Refusal> Misreading(const Owner& owner, std::string_view key, std::string_view text) {
  if (IsQuoted(text)) return Refusal{"keeps its quotes as part of the value", "remove the quotes", Unquoted(text)};
  // A password may have any characters in it, but hardly a sign with a blank on both sides.
  if (IsSecretKey(key) ? Contains(text, " # ") : FindInlineComment(text) != std::string_view::npos) {
    Refusal comment = {"keeps its comment as part of the value", "move the comment to a line of its own"};
    if (!IsSecretKey(key)) comment.meant = Trim(text.substr(0, FindInlineComment(text)));
    return comment;
  }
  if (owner.client == nullptr) return std::nullopt;
  if (key == "bootstrap.servers") {
    for (const std::string_view item : Split(text, ',')) {
      const std::size_t gap = Trim(item).find_last_of(" ;\t|");
      if (gap == std::string_view::npos || !IsPlainAddress(Trim(item).substr(gap + 1))) continue;
      return Refusal{
          fmt::format("is read as if it began at {}, and what comes before is dropped", Trim(item).substr(gap + 1)),
          "put commas between the brokers"};
    }
  }
  if (key.ends_with("store.location") && text.starts_with("file:") && LoadsSslStores(owner)) {
    return Refusal{"is opened as a path, so the file is not found", "remove file: from the value"};
  }
  if (key == "ssl.endpoint.identification.algorithm" && ProtocolOf(owner).ssl && !text.empty() &&
      !EqualsIgnoreCase(text, "https") && !EqualsIgnoreCase(text, "ldaps") && !EqualsIgnoreCase(text, "ldap")) {
    return Refusal{"is taken for the name of an algorithm, so every handshake fails",
                   "use https, or an empty value to turn the check off"};
  }
  return std::nullopt;
}

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const Setting& setting : *owner.settings) {
    // These two have grammars of their own, and rules that know them.
    if (setting.key.ends_with("sasl.jaas.config") || setting.key == "partition.assignment.strategy") continue;
    const Effective effective = owner.Get(setting.key);
    if (!IsStated(effective)) continue;
    const auto misreading = Misreading(owner, setting.key, effective.value.text);
    if (!misreading || (owner.Define(setting.key) == nullptr && !IsPluginKey(owner.role, setting.key))) continue;
    findings.push_back(AtValue(setting, Severity::kWarning,
                               fmt::format("{} {}", Describe(effective), misreading->problem), misreading->remedy));
    findings.back().fix = ValueFix(setting, *misreading, Severity::kWarning);
  }
}

void Check(const System& system, Findings& findings) {
  CheckOwners(system, CheckSettings, findings);
  CheckOwners(system, librdkafka::CheckMisreadValues, findings, Reach::kLibrdkafka);
  CheckOwners(system, python::CheckMisreadValues, findings, Reach::kPython);
}

}  // namespace

extern const Rule kRule = {
    .id = "misread-value",
    .severity = Severity::kWarning,
    .summary = "Kafka accepts a value, and takes it for something other than was meant.",
    .why = R"(A `.properties` file has no quotes and no comments after a value, so `group.id="billing"` joins a
group whose name has quotes in it, and the password in `ssl.key.password=secret # old` ends in `# old`. Nothing
fails until the name or the password is used.

Also reported are brokers separated by spaces or semicolons, of which clients up to 3.9 keep only the last; a URL
where Kafka wants the path of a store; and a word such as `none` for `ssl.endpoint.identification.algorithm`, which
only an empty value turns off.

librdkafka reads a number up to the first character that is no digit, so `16KB` is 16 and `1,000` is 1, and it takes
`010` for 8. It drops a broker whose `PROTOCOL://` is not its `security.protocol`, and gets a Python list with its
brackets. kafka-python and aiokafka take any unknown `auto_offset_reset` for `none`, and the string `"false"` for true.)",
    .bad = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
group.id="billing"
)",
    .good = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
group.id=billing
)",
    .check = Check,
};

}  // namespace kafkalint::misread_value
