#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "kafka/catalog/classes.h"
#include "kafka/catalog/other_keys.h"
#include "libraries/java/checks.h"
#include "libraries/java/foreign_keys.h"
#include "libraries/java/stray_keys.h"
#include "model/text.h"

namespace kafkalint::java_client {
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
                             (setting.key.starts_with("spring.kafka.") && IsPluginKey(owner.role, setting.key));
  return names_classes && !std::ranges::all_of(setting.value.AsList(), IsKnownClass);
}

bool MayHaveOtherReader(const Owner& owner, const Setting& setting, bool has_other_class) {
  if (owner.role == Role::kTopic) return false;
  if (owner.client != nullptr) {
    const bool loaded_by_code = setting.route == Route::kVerbatim && owner.client->maker == &kCodeMaker;
    // A topology's processors can read any setting of their Streams client.
    if (!owner.IsClosed() || loaded_by_code || owner.role == Role::kStreams) return true;
  }
  return has_other_class;
}

/// The key without a prefix such as "kafka.producer.", where the rest is one of the owner's.
std::optional<std::string> WithoutPrefix(const Owner& owner, std::string_view key) {
  for (std::size_t dot = key.find('.'); dot != std::string_view::npos; dot = key.find('.', dot + 1)) {
    const std::string_view rest = key.substr(dot + 1);
    if (owner.Define(rest) != nullptr || (Contains(rest, ".") && IsPluginKey(owner.role, rest)))
      return std::string(rest);
  }
  return std::nullopt;
}

/// The whole path of one of Boot's properties, in a map that takes Kafka's keys. No class that reads a client's
/// settings asks for one. A plain file does not count, since code that loads Boot's own file hands on every line of it.
bool IsPathOfProperty(const Owner& owner, const Setting& setting) {
  return (owner.IsManaged() || setting.route == Route::kCode) &&
         (setting.key.starts_with("spring.kafka.") || setting.key.starts_with("spring.cloud.stream."));
}

/// Boot's own name for a key, as in `spring.kafka.producer.batch-size`, is only a slip away from Kafka's.
std::optional<std::string> KeyInPath(const Owner& owner, std::string_view path) {
  const std::optional<std::string> exact = WithoutPrefix(owner, path);
  return exact ? exact : IntendedKey(owner, AfterLast(path, '.'));
}

std::optional<std::string> Intended(const Owner& owner, const Setting& setting) {
  const auto in = [&](const Owner& reader) {
    const std::optional<std::string> near = IntendedKey(reader, setting.key);
    return near || !IsPathOfProperty(owner, setting) ? near : KeyInPath(reader, setting.key);
  };
  if (auto own = in(owner)) return own;
  if (!setting.shared) return std::nullopt;
  Owner any_client = owner;
  any_client.role = Role::kStreams;
  return in(any_client);
}

void AddUnknown(const Owner& owner, const Setting& setting, bool has_other_class, std::vector<KeyFault>& found) {
  const auto add = [&](std::string problem, std::string remedy, std::string_view meant, bool takes_same_value) {
    found.push_back({&setting, StrayConsequence(owner), std::move(problem), StrayOutcome(owner), std::move(remedy),
                     std::string(takes_same_value ? meant : "")});
    found.back().aim = AimAt(owner, meant);
  };
  if (const ForeignKey* foreign = owner.client != nullptr ? FindForeignKey(setting.key) : nullptr) {
    return add(
        fmt::format("is a setting of {} and not of the Java client", foreign->origin),
        foreign->java_key.empty() ? "remove it" : fmt::format("the Java client has {} for this", foreign->java_key),
        foreign->java_key, TakesSameValue(setting.key, foreign->java_key));
  }
  const auto intended = Intended(owner, setting);
  // A key may be newer than the catalog.
  const bool beyond_catalog = Version{owner.release.major, owner.release.minor} > CatalogReleases().back();
  const bool is_path = IsPathOfProperty(owner, setting);
  if (!intended && !is_path && (beyond_catalog || MayHaveOtherReader(owner, setting, has_other_class))) return;
  const auto suggestion = intended ? intended : WithoutPrefix(owner, setting.key);
  add(fmt::format("is not a setting of {}", setting.shared ? "any client" : owner.Name()),
      suggestion ? fmt::format("did you mean {}?", *suggestion) : "remove it", suggestion.value_or(""),
      // Boot's own properties take units, and Kafka's keys do not.
      !is_path || (suggestion && setting.key.ends_with(*suggestion)));
}

}  // namespace

std::vector<KeyFault> UnknownKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  const bool has_other_class =
      std::ranges::any_of(*owner.settings, [&](const Setting& any) { return NamesOtherClass(owner, any); });
  for (const Setting& setting : *owner.settings) {
    const auto stray = WhyStray(owner, setting);
    if (stray == Stray::kUnknown) AddUnknown(owner, setting, has_other_class, found);
    if (stray != Stray::kTooNew) continue;
    const std::string since = MinorRelease(LifetimeFor(owner, setting.key)->First());
    found.push_back({&setting, StrayConsequence(owner),
                     fmt::format("came in Kafka {} and this is {}", since, MinorRelease(owner.release)),
                     StrayOutcome(owner), fmt::format("upgrade to {} or later, or remove it", since)});
  }
  return found;
}

std::vector<KeyFault> OutdatedKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  for (const Setting& setting : *owner.settings) {
    if (WhyStray(owner, setting) == Stray::kRemoved) {
      const bool may_be_older = owner.client == nullptr && !owner.version;
      found.push_back({&setting, may_be_older ? Consequence::kHarmless : Consequence::kHarmful,
                       "was removed in Kafka " + MinorRelease(*LifetimeFor(owner, setting.key)->End()),
                       (owner.version ? "" : "from then on ") + StrayOutcome(owner),
                       "remove it; that release's upgrade notes say what replaces it"});
      if (owner.role != Role::kTopic) found.back().aim = {setting.key};
    }
    const KeyDef* key = owner.Define(setting.key);
    if (key == nullptr || !key->Is(KeyDef::kDeprecated) || setting.route == Route::kImplied) continue;
    const auto end = LifetimeFor(owner, setting.key)->End();
    found.push_back({.line = &setting,
                     .consequence = Consequence::kHarmless,
                     .problem = end ? "is deprecated, and is gone in Kafka " + MinorRelease(*end) : "is deprecated",
                     .remedy = "replace it before you upgrade"});
  }
  return found;
}

}  // namespace kafkalint::java_client
