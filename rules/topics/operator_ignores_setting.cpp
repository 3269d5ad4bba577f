#include <fmt/core.h>

#include "rules/rule.h"

namespace kafkalint::operator_ignores_setting {
namespace {

void Check(const System& system, Findings& findings) {
  for (const WithheldSetting& withheld : system.withheld) {
    findings.push_back({.span = withheld.line.key_span,
                        .subject = withheld.line.key,
                        .message = fmt::format("{} does nothing, as {} forbids it in the config of a {} and drops it",
                                               withheld.line.key, withheld.operator_name, withheld.kind),
                        .help = withheld.field.empty()
                                    ? "remove it; only the operator sets this"
                                    : fmt::format("remove it; the resource sets this in {}", withheld.field)});
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "operator-ignores-setting",
    .severity = Severity::kWarning,
    .summary = "Strimzi drops a key from a resource's config.",
    .why =
        R"(Strimzi manages listeners, storage, TLS, logins and node ids itself. It drops such keys from the `config` of a
`Kafka`, `KafkaConnect`, `KafkaConnector` or `KafkaBridge`, and only logs a warning. So `ssl.client.auth: required`
demands no certificate, and `tasks.max` in a connector's `config` starts no further task.

The keys are those of `FORBIDDEN_PREFIXES` and its exceptions in Strimzi's `api` module, releases 0.28 to 1.2. A key is
reported only if every release that runs the resource's Kafka version drops it. A line that repeats what the resource's
own field says is not reported.)",
    .bad = R"(-- connector.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: archive
spec:
  class: org.apache.kafka.connect.file.FileStreamSinkConnector
  config:
    topics: receipts
    tasks.max: 4
)",
    .good = R"(-- connector.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: archive
spec:
  class: org.apache.kafka.connect.file.FileStreamSinkConnector
  tasksMax: 4
  config:
    topics: receipts
)",
    .check = Check,
};

}  // namespace kafkalint::operator_ignores_setting
