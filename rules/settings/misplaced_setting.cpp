#include "rules/rule.h"
#include "rules/support/fixes.h"
#include "rules/support/owner.h"

namespace kafkalint::misplaced_setting {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const KeyFault& fault : Ask(owner, &SettingChecks::misplaced_keys)) {
    findings.push_back(AtKey(owner, fault));
    if (fault.belongs_to) findings.back().fix = SectionFix(owner, *fault.line, fault.belongs_to);
  }
}

void Check(const System& system, Findings& findings) { CheckIdleLines(system, CheckSettings, findings); }

}  // namespace

extern const Rule kRule = {
    .id = "misplaced-setting",
    .severity = Severity::kError,
    .summary = "A setting belongs to another kind of client, to a topic or to a broker.",
    .why = R"(A consumer ignores `acks`, a client ignores `auto.create.topics.enable`, and a broker ignores
`max.request.size`: the setting never takes effect where it was meant to. That is a warning. A broker refuses a
topic with a key that is not a topic's, which is an error.
A line that changes nothing, or that is for a broker on a developer's machine, is info (see `docs/levels.md`).

A line that several clients share is fine as long as one of them has the key. Settings that name both serializers
and deserializers are taken to be shared on purpose, and so is what an admin client is given of another client's
keys; those are reported as info.

librdkafka ignores the other role's keys too, and its `request.timeout.ms` is a producer's alone. kafka-python and
aiokafka refuse another role's argument, which is an error. In these libraries, a key that is set under a condition
is reported only where the program makes clients of one role.)",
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
