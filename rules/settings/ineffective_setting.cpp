#include <fmt/core.h>

#include <utility>

#include "kafka/library/key_spelling.h"
#include "model/text.h"
#include "rules/connect/lines/checks.h"
#include "rules/rule.h"
#include "rules/support/dead_lines.h"
#include "rules/support/owner.h"

namespace kafkalint::ineffective_setting {
namespace {

/// Null where the owner has no such key, or the line says no more than its absence would.
const Setting* TellingLine(const Owner& owner, std::string_view key) {
  const Setting* setting = owner.Find(key);
  if (setting == nullptr || setting->route == Route::kImplied ||
      (owner.UsesConfigDef() && owner.Define(key) == nullptr))
    return nullptr;
  const std::string usual =
      owner.UsesConfigDef()
          ? std::string(owner.Define(key)->default_text)
          : EffectiveValue({.role = owner.role, .library = owner.client->library}, key, owner.release).value.text;
  return setting->value.IsKnown() && (Trim(setting->value.text).empty() || setting->value.Is(usual)) ? nullptr
                                                                                                     : setting;
}

/// One finding for all the keys that are set to more than their default.
void CheckCancellation(const Owner& owner, const Cancellation& cancellation, Findings& findings) {
  const auto& [keys, cause, outcome, help, consequence] = cancellation;
  // A deployment is expected to replace a fallback.
  if (cause.value.certainty != Certainty::kKnown) return;
  std::optional<Diagnostic> finding;
  for (const std::string_view key : keys) {
    const Setting* setting = TellingLine(owner, key);
    if (setting == nullptr) continue;
    if (finding) {
      finding->related.push_back({setting->key_span, "neither does this"});
    } else {
      finding = AtKey(*setting, SeverityOf(consequence),
                      fmt::format("{} does nothing, as {} {}", setting->key, Describe(cause), outcome), help);
      if (consequence == Consequence::kHarmful) SetLevelOfDeadLine(owner, {}, setting->value, *finding);
    }
  }
  if (!finding) return;
  finding->related.push_back({cause.value.span, fmt::format("{} is set here", cause.key)});
  findings.push_back(std::move(*finding));
}

void CheckBackoff(const Owner& owner, std::string_view first_key, std::string_view limit_key, Findings& findings) {
  const Effective first = owner.Get(first_key);
  const Effective limit = owner.Get(limit_key);
  if (first.setting == nullptr || !first.AsInteger() || !limit.AsInteger() || *first.AsInteger() <= *limit.AsInteger())
    return;
  findings.push_back(
      AtKey(*first.setting, Severity::kWarning,
            fmt::format("{} is above {}, so every wait is {} ms", Describe(first), Describe(limit), *limit.AsInteger()),
            fmt::format("set {} to {} or more", limit_key, *first.AsInteger())));
  findings.back().related.push_back({limit.value.span, "the maximum"});
}

void CheckIdleSettings(const Owner& owner, Findings& findings) {
  const IdleSettings idle = Ask(owner, &SettingChecks::idle_settings);
  for (const Cancellation& cancellation : idle.cancellations) CheckCancellation(owner, cancellation, findings);
  for (const auto& [first, limit] : idle.backoffs) CheckBackoff(owner, first, limit, findings);
  for (const KeyFault& line : idle.lines) findings.push_back(AtKey(owner, line));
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
    for (std::size_t i = 0; i < setting.duplicates.size(); ++i) {
      Diagnostic& finding = findings.emplace_back(
          Diagnostic{.span = setting.duplicates[i],
                     .subject = setting.key,
                     .message = fmt::format("{} is set again further on, so this line does nothing", setting.key),
                     .help = "keep one of the lines",
                     .related = {{setting.key_span, "this one counts"}}});
      const bool is_repeated = setting.duplicates.size() - i <= setting.repeats;
      SetLevelOfDeadLine(owner, {setting.key}, is_repeated ? setting.value : Value(), finding);
    }
  }
}

void Check(const System& system, Findings& findings) {
  CheckIdleLines(system, CheckIdleSettings, findings);
  CheckOwners(system, CheckLines, findings, Reach::kAll);
  CheckConnectPrefixes(system, findings);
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
- A client's key in a Connect worker without `producer.` or `consumer.`, or in a connector without `.override.`.
- A converter's setting in a connector that does not name the converter.
- A key that the same file sets again, or one with a byte order mark glued to it.

A line that works for another client or under another profile is not reported, and neither is one that is cancelled
by a fallback such as `${PROTOCOL:PLAINTEXT}`. A commit interval left over beside `enable.auto.commit=false` is
info. A line that changes nothing, or that is for a broker on a developer's machine, is info (see `docs/levels.md`).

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
