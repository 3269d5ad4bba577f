#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/classes.h"
#include "kafka/catalog/other_keys.h"
#include "model/text.h"
#include "rules/support/fixes.h"
#include "rules/support/librdkafka/checks.h"
#include "rules/support/owner.h"
#include "rules/support/python/checks.h"
#include "rules/support/stray_keys.h"

namespace kafkalint::unknown_setting {
namespace {

bool IsKnownClass(const Value& name) {
  return name.IsKnown() && (name.text.empty() || name.text.starts_with("org.apache.kafka.") ||
                            name.text.starts_with("kafka.") || name.text.starts_with("org.springframework.kafka."));
}

/// Kafka hands all the settings to each class that they name.
bool NamesOtherClass(const Owner& owner, const Setting& setting) {
  const KeyDef* key = owner.Define(setting.key);
  const bool names_classes = (key != nullptr && ClassKindOf(*key)) || setting.key.ends_with(".class") ||
                             setting.key.ends_with(".class.name") || setting.key.ends_with(".reporters") ||
                             setting.key == "security.providers" || setting.key.starts_with("spring.deserializer.") ||
                             setting.key.starts_with("spring.kafka.");
  return names_classes && !std::ranges::all_of(setting.value.AsList(), IsKnownClass);
}

bool MayHaveOtherReader(const Owner& owner, const Setting& setting, bool has_other_class) {
  if (owner.role == Role::kTopic) return false;
  if (owner.client != nullptr) {
    const bool loaded_by_code = setting.route == Route::kVerbatim && owner.client->maker == Maker::kCode;
    // A topology's processors can read any setting of their Streams client.
    if (!owner.IsClosed() || loaded_by_code || owner.role == Role::kStreams) return true;
  }
  return has_other_class;
}

/// The key without a prefix such as "spring.kafka.producer.", where the rest is one of the owner's.
std::optional<std::string> WithoutPrefix(const Owner& owner, std::string_view key) {
  for (std::size_t dot = key.find('.'); dot != std::string_view::npos; dot = key.find('.', dot + 1)) {
    if (owner.Define(key.substr(dot + 1)) != nullptr) return std::string(key.substr(dot + 1));
  }
  return std::nullopt;
}

std::optional<std::string> Intended(const Owner& owner, const Setting& setting) {
  if (auto own = IntendedKey(owner, setting.key)) return own;
  if (!setting.shared) return std::nullopt;
  Owner any_client = owner;
  any_client.role = Role::kStreams;
  return IntendedKey(any_client, setting.key);
}

void ReportUnknown(const Owner& owner, const Setting& setting, bool has_other_class, Findings& findings) {
  const auto report = [&](const std::string& what, std::string help) {
    findings.push_back(AtKey(setting, StraySeverity(owner),
                             fmt::format("{} {}, so {}", setting.key, what, StrayOutcome(owner)), std::move(help)));
  };
  if (const ForeignKey* foreign = owner.client != nullptr ? FindForeignKey(setting.key) : nullptr) {
    report(fmt::format("is a setting of {} and not of the Java client", foreign->origin),
           foreign->java_key.empty() ? "remove it" : fmt::format("the Java client has {} for this", foreign->java_key));
    findings.back().fix = CounterpartFix(*owner.settings, setting, foreign->java_key);
    return;
  }
  const auto intended = Intended(owner, setting);
  // A key may be newer than the catalog.
  const bool beyond_catalog = Version{owner.release.major, owner.release.minor} > CatalogReleases().back();
  if (!intended && (beyond_catalog || MayHaveOtherReader(owner, setting, has_other_class))) return;
  const auto suggestion = intended ? intended : WithoutPrefix(owner, setting.key);
  report(fmt::format("is not a setting of {}", setting.shared ? "any client" : owner.Name()),
         suggestion ? fmt::format("did you mean {}?", *suggestion) : "remove it");
  if (suggestion) findings.back().fix = RenameFix(*owner.settings, setting, *suggestion);
}

/// Bitnami's KAFKA_CFG_ variables in another image, which takes "cfg." for a part of each key.
bool HasBitnamiPrefix(const Owner& owner, const Setting& setting) {
  return owner.role == Role::kBroker && setting.key.starts_with("cfg.");
}

void ReportBitnamiPrefix(const Owner& owner, Findings& findings) {
  Diagnostic* finding = nullptr;
  for (const Setting& setting : *owner.settings) {
    if (!HasBitnamiPrefix(owner, setting)) continue;
    if (finding != nullptr) {
      finding->related.push_back({setting.key_span, "so is this"});
    } else {
      finding = &findings.emplace_back(AtKey(
          setting, Severity::kWarning, "only Bitnami's image reads KAFKA_CFG_ variables, so this broker ignores them",
          "write KAFKA_ in place of KAFKA_CFG_"));
    }
  }
}

void CheckSettings(const Owner& owner, Findings& findings) {
  ReportBitnamiPrefix(owner, findings);
  const bool has_other_class =
      std::ranges::any_of(*owner.settings, [&](const Setting& any) { return NamesOtherClass(owner, any); });
  for (const Setting& setting : *owner.settings) {
    if (HasBitnamiPrefix(owner, setting)) continue;
    const auto stray = WhyStray(owner, setting);
    if (stray == Stray::kUnknown) ReportUnknown(owner, setting, has_other_class, findings);
    if (stray != Stray::kTooNew) continue;
    const std::string since = MinorRelease(LifetimeFor(owner, setting.key)->First());
    findings.push_back(AtKey(setting, StraySeverity(owner),
                             fmt::format("{} came in Kafka {} and this is {}, so {}", setting.key, since,
                                         MinorRelease(owner.release), StrayOutcome(owner)),
                             fmt::format("upgrade to {} or later, or remove it", since)));
  }
}

void Check(const System& system, Findings& findings) {
  CheckOwners(system, CheckSettings, findings);
  CheckOwners(system, librdkafka::CheckUnknownKeys, findings, Reach::kLibrdkafka);
  CheckOwners(system, python::CheckUnknownArguments, findings, Reach::kPython);
}

}  // namespace

extern const Rule kRule = {
    .id = "unknown-setting",
    .severity = Severity::kError,
    .summary = "Nothing reads a setting's key.",
    .why = R"(Clients and brokers ignore a key that they do not know, so a misspelt one leaves the default in force.
That is a warning. A broker refuses a topic with such a key, which is an error. The finding gives the near spelling,
the Java name of a librdkafka key, or the release that brought the key.

The keys of Spring's and Confluent's serializers, config providers, cloud logins and vendors' brokers are known.
Where something else may read the settings (a class of your own or of another library, or code that loads the file),
only near misses are reported.

librdkafka, kafka-python and aiokafka refuse such a key, which is an error too. For a key of the Java client the
finding gives librdkafka's name. Where a C or C++ program drops the result of `set`, it runs on with the default, and
the finding says so.)",
    .exception =
        "org.apache.kafka.common.errors.InvalidConfigurationException: Unknown topic config name: retention.msec",
    .bad = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      retention.msec: 86400000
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

}  // namespace kafkalint::unknown_setting
