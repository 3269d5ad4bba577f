#include "rules/rule.h"
#include "rules/support/owner.h"

namespace kafkalint::misread_value {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const ValueFault& fault : Ask(owner, &SettingChecks::misread_values)) findings.push_back(AtValue(fault));
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings, Reach::kAll); }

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
