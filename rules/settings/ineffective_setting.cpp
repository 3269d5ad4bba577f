#include <fmt/core.h>

#include "kafka/values.h"
#include "model/text.h"
#include "rules/support/cancelled.h"
#include "rules/support/librdkafka/checks.h"
#include "rules/support/owner.h"
#include "rules/support/python/checks.h"
#include "rules/support/security.h"
#include "rules/support/stray_keys.h"

namespace kafkalint::ineffective_setting {
namespace {

void CheckSecurity(const Owner& owner, Findings& findings) {
  const Protocol protocol = ProtocolOf(owner);
  // Confluent's registry client falls back on the same stores.
  const Effective registry = owner.Get("schema.registry.url");
  if (!protocol.ssl && (registry.setting == nullptr || registry.value.text.starts_with("http:"))) {
    Cancel(owner,
           {"ssl.truststore.location", "ssl.truststore.certificates", "ssl.keystore.location", "ssl.keystore.key"},
           protocol.setting, fmt::format("leaves {} without TLS", owner.Name()),
           fmt::format("set security.protocol to {}",
                       protocol.sasl || owner.settings->Find("sasl.jaas.config") != nullptr ? "SASL_SSL" : "SSL"),
           findings);
  }
  if (!protocol.sasl) {
    Cancel(owner, {"sasl.jaas.config", "sasl.mechanism"}, protocol.setting,
           fmt::format("has {} connect without a login", owner.Name()),
           protocol.ssl ? "set security.protocol to SASL_SSL" : "set security.protocol to SASL_SSL or SASL_PLAINTEXT",
           findings);
  }
}

void CheckLevels(const Owner& owner, Findings& findings) {
  const Effective codec = owner.Get("compression.type");
  if (owner.role == Role::kTopic && codec.setting == nullptr) return;
  for (const std::string_view name : {"gzip", "lz4", "zstd"}) {
    if (codec.Is(name)) continue;
    Cancel(owner, {fmt::format("compression.{}.level", name)}, codec, fmt::format("is not {}", name),
           fmt::format("set compression.type to {}, or remove the level", name), findings);
  }
}

void CheckClient(const Owner& owner, Findings& findings) {
  CheckSecurity(owner, findings);
  if (owner.release >= Version{3, 7}) {
    CheckBackoff(owner, "retry.backoff.ms", "retry.backoff.max.ms", findings);
    // Without a maximum of its own, the reconnect backoff is used as it is.
    if (owner.settings->Find("reconnect.backoff.max.ms") != nullptr) {
      CheckBackoff(owner, "reconnect.backoff.ms", "reconnect.backoff.max.ms", findings);
    }
  }
  if (const Effective partitioner = owner.Get("partitioner.class"); IsStated(partitioner)) {
    Cancel(
        owner,
        {"partitioner.ignore.keys", "partitioner.adaptive.partitioning.enable", "partitioner.availability.timeout.ms"},
        partitioner, "replaces the built-in partitioner", "remove one of the two", findings);
  }
  if (const Effective commits = owner.Get("enable.auto.commit"); commits.Is("false") && owner.role == Role::kConsumer) {
    Cancel(owner, {"auto.commit.interval.ms"}, commits, "turns those commits off", "remove it", findings,
           Severity::kInfo);
  }
}

void CheckStreams(const Owner& owner, Findings& findings) {
  for (const Setting& setting : *owner.settings) {
    const auto inner = WithoutStreamsPrefix(setting.key);
    const std::string_view key = inner ? inner->key : setting.key;
    if (setting.shared || !(key == "group.id" || (key == "enable.auto.commit" && setting.value.AsBool() == true)))
      continue;
    findings.push_back(
        AtKey(setting, Severity::kWarning,
              fmt::format("{} does nothing, as Streams {}", setting.key,
                          key == "group.id" ? "names its group after application.id" : "commits by itself"),
              "remove it"));
  }
}

void CheckTopic(const Owner& owner, Findings& findings) {
  // The default policy is the broker's, so only a stated one counts.
  const Effective policy = owner.Get("cleanup.policy");
  if (policy.setting == nullptr) return;
  const auto limits = [&](std::string_view key) { return owner.Get(key).Is("-1") ? "" : key; };
  if (policy.Is("compact")) {
    Cancel(owner, {limits("retention.ms"), limits("retention.bytes")}, policy, "never deletes by age or size",
           "set cleanup.policy to compact,delete, or remove the limit", findings);
  } else if (policy.Is("delete")) {
    Cancel(owner,
           {"min.compaction.lag.ms", "max.compaction.lag.ms", "min.cleanable.dirty.ratio", "delete.retention.ms"},
           policy, "never compacts",
           "add compact to cleanup.policy, or remove it; retention.ms sets how long records stay", findings);
  }
}

void CheckBroker(const Owner& owner, Findings& findings) {
  const Effective millis = owner.Get("log.retention.ms");
  const Effective minutes = owner.Get("log.retention.minutes");
  if (IsStated(millis)) {
    Cancel(owner, {"log.retention.minutes", "log.retention.hours"}, millis, "comes first", "keep one of them",
           findings);
  } else if (IsStated(minutes)) {
    Cancel(owner, {"log.retention.hours"}, minutes, "comes first", "keep one of them", findings);
  }
}

void CheckCancelled(const Owner& owner, Findings& findings) {
  if (owner.client != nullptr) CheckClient(owner, findings);
  if (owner.role == Role::kStreams) CheckStreams(owner, findings);
  if (owner.role == Role::kProducer || owner.role == Role::kTopic) CheckLevels(owner, findings);
  if (owner.role == Role::kTopic) CheckTopic(owner, findings);
  if (owner.role == Role::kBroker) CheckBroker(owner, findings);
}

void CheckLines(const Owner& owner, Findings& findings) {
  for (const Setting& setting : *owner.settings) {
    if (setting.key.starts_with(kByteOrderMark) && owner.Define(setting.key.substr(kByteOrderMark.size())) != nullptr) {
      findings.push_back(
          AtKey(setting, Severity::kWarning,
                fmt::format("{} does nothing, as Java takes the file's byte order mark for part of the key",
                            setting.key.substr(kByteOrderMark.size())),
                "save the file as UTF-8 without a byte order mark"));
    }
    for (const Span earlier : setting.duplicates) {
      findings.push_back({.span = earlier,
                          .subject = setting.key,
                          .message = fmt::format("{} is set again further on, so this line does nothing", setting.key),
                          .help = "keep one of the lines",
                          .related = {{setting.key_span, "this one counts"}}});
    }
  }
}

void Check(const System& system, Findings& findings) {
  CheckIdleLines(system, CheckCancelled, findings);
  CheckIdleLines(system, librdkafka::CheckCancelledLines, findings, Reach::kLibrdkafka);
  CheckIdleLines(system, python::CheckCancelledArguments, findings, Reach::kPython);
  CheckOwners(system, CheckLines, findings, Reach::kAll);
}

}  // namespace

extern const Rule kRule = {
    .id = "ineffective-setting",
    .severity = Severity::kWarning,
    .summary = "A setting does nothing, because another one cancels it.",
    .why = R"(The line looks as if it were in force, and is not:

- SSL stores or a SASL login under a `security.protocol` that does not use them. The default is PLAINTEXT.
- Retention on a topic that is only compacted, or compaction settings on one that is not.
- A backoff above its maximum, the level of a codec that is not in use, or options of the built-in partitioner
  beside another.
- A broker's retention in hours beside one in milliseconds, or a consumer setting that Streams replaces.
- A key that the same file sets again, or one with a byte order mark glued to it.

A line that works for another client or under another profile is not reported, and neither is one that is cancelled
by a fallback such as `${PROTOCOL:PLAINTEXT}`. A commit interval left over beside `enable.auto.commit=false` is
info.

In librdkafka a line also does nothing where a later one sets the same property under another name, where a topic conf
replaces it, and where it is the legacy `auto.commit.enable`.)",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
ssl.truststore.location=/etc/kafka/truststore.jks
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SSL
ssl.truststore.location=/etc/kafka/truststore.jks
)",
    .check = Check,
};

}  // namespace kafkalint::ineffective_setting
