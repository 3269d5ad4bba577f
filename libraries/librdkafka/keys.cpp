#include <fmt/core.h>

#include <algorithm>

#include "kafka/library/key_spelling.h"
#include "libraries/java/foreign_keys.h"
#include "libraries/librdkafka/checks.h"
#include "libraries/librdkafka/properties.h"
#include "libraries/librdkafka/settings.h"
#include "libraries/librdkafka/wrappers.h"
#include "model/text.h"

namespace kafkalint::librdkafka {
namespace {

bool IsJavaClientKey(std::string_view key) {
  const std::vector<Role> roles = RolesKnowing(key);
  return !roles.empty() && roles.front() <= Role::kAdmin;
}

std::optional<std::string_view> Nearest(const Owner& owner, std::string_view key) {
  std::vector<std::string_view> candidates = WrapperKeys(*owner.client);
  for (const Property& property : AllProperties()) {
    if (property.releases.Has(owner.release) && property.type != Property::Type::kPointer &&
        !property.Is(Property::kHidden) && !IsForShareConsumers(property))
      candidates.push_back(property.name);
  }
  return NearestKey(key, candidates);
}

/// A program that loads a file may keep some of its lines for itself, and a plug-in may claim any key.
bool MayHaveOtherReader(const Owner& owner, const Setting& setting, bool has_plugins) {
  return WrapperOf(*owner.client) == Wrapper::kUnknown ||
         (setting.route == Route::kVerbatim && owner.client->maker == &kCodeMaker) || has_plugins ||
         IsBeyondCatalog(owner.client->library);
}

struct Explanation {
  /// Follows the key in a sentence.
  std::string what;
  std::string help;
  /// The key is Kafka's, or a slip for one, so no other reader can be meant.
  bool is_for_kafka = true;
};

Explanation Explain(const Owner& owner, const Setting& setting, const std::vector<std::string>& intended) {
  if (const Property* global = FindProperty(setting.key, owner.release); global != nullptr && setting.on_topic_conf)
    return {"is a global setting, and this is a topic conf", "set it on the global conf"};
  if (const Property* later = FindProperty(setting.key); later != nullptr && !IsForShareConsumers(*later)) {
    const std::string since =
        MinorRelease(std::ranges::find(AllProperties(), later->name, &Property::name)->releases.First());
    return {
        fmt::format("came in librdkafka {} and this is {}", since, MinorRelease(owner.version.value_or(owner.release))),
        fmt::format("upgrade to {} or later, or remove it", since)};
  }
  if (const auto advice = WrapperAdvice(*owner.client, setting.key))
    return {fmt::format("is not a setting of {}", owner.Name()), std::string(*advice)};
  if (IsJavaClientKey(setting.key)) {
    return {"is a setting of the Java client and not of librdkafka",
            intended.empty() ? "remove it" : fmt::format("librdkafka has {} for this", Join(intended, " and "))};
  }
  if (!intended.empty())
    return {"is not a setting of librdkafka", fmt::format("did you mean {}?", Join(intended, " and "))};
  if (const std::vector<Role> roles = RolesKnowing(setting.key); !roles.empty()) {
    return {fmt::format("is a {} setting and not one of librdkafka", RoleName(roles.front())),
            fmt::format("set it on the {}, or remove it", RoleName(roles.front())), false};
  }
  return {"is not a setting of librdkafka", "remove it", false};
}

/// Such a key gets one finding, whichever side of the release that brought it the client is on.
void AddShareKey(const Owner& owner, const Setting& setting, const Property& property, std::vector<KeyFault>& found) {
  if (!IsForShareConsumers(property) || Contains(owner.client->name, "Share")) return;
  found.push_back({.line = &setting,
                   .problem = fmt::format("does nothing here: librdkafka rejects it before {}, and from then on only a "
                                          "share consumer reads it",
                                          MinorRelease(property.releases.First())),
                   .remedy = property.name == "max.poll.records"
                                 ? "remove it; each call to poll or consume says how many records it takes"
                                 : "remove it"});
}

}  // namespace

std::string RejectionOutcome(const Owner& owner, const Setting& setting) {
  const Wrapper wrapper = WrapperOf(*owner.client);
  if (RunsOnWithout(*owner.client, setting)) {
    return fmt::format("it is rejected; {}, and {} runs on with the default",
                       wrapper == Wrapper::kModernCpp ? "modern-cpp-kafka only logs that" : "the result is dropped",
                       owner.Name());
  }
  return wrapper == Wrapper::kNone || wrapper == Wrapper::kUnknown ? "it is rejected" : owner.Failure();
}

std::vector<std::string> IntendedKeys(const Owner& owner, const Setting& setting) {
  const std::string dotted = ReplaceAll(ReplaceAll(Lower(setting.key), "_", "."), "-", ".");
  if (dotted.starts_with("sasl.plain.")) return {ReplaceAll(dotted, ".plain", "")};
  if (IsJavaClientKey(dotted) && FindProperty(dotted, owner.release) == nullptr)
    return java_client::LibrdkafkaKeysFor(dotted);
  const auto nearest = Nearest(owner, setting.key);
  return nearest ? std::vector{std::string(*nearest)} : std::vector<std::string>();
}

std::vector<KeyFault> UnknownKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  const bool has_plugins = owner.Find("plugin.library.paths") != nullptr;
  for (const Setting* setting : AllLines(*owner.client)) {
    if (setting->route == Route::kImplied || IsUnfitToJudge(setting->key) || IsWrapperKey(*owner.client, *setting))
      continue;
    if (const Property* property = PropertyOf(*owner.client, *setting, owner.release)) {
      AddShareKey(owner, *setting, *property, found);
      continue;
    }
    const std::vector<std::string> intended = IntendedKeys(owner, *setting);
    const auto [what, help, is_for_kafka] = Explain(owner, *setting, intended);
    const bool is_sure = !MayHaveOtherReader(owner, *setting, has_plugins);
    if (!is_sure && !is_for_kafka) continue;
    found.push_back({setting, is_sure ? Consequence::kRefused : Consequence::kHarmful, what,
                     RejectionOutcome(owner, *setting), help});
    // Java's other keys have counterparts that take other units or other kinds of file.
    const bool takes_same_value = !IsJavaClientKey(setting->key) || setting->key.ends_with(".ms") ||
                                  setting->key.ends_with(".bytes") || setting->key == "max.request.size";
    if (takes_same_value && intended.size() == 1 && FindProperty(setting->key) == nullptr &&
        owner.Find(intended[0]) == nullptr)
      found.back().intended = intended[0];
  }
  return found;
}

std::vector<KeyFault> MisplacedKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  // A file of connection settings is taken for an admin client's, and may be for any.
  if (owner.role == Role::kAdmin && owner.settings->visibility() == Visibility::kPartial) return found;
  const auto other = owner.role == Role::kConsumer ? Property::Side::kProducer : Property::Side::kConsumer;
  const std::string_view whose = owner.role == Role::kConsumer ? "producer" : "consumer";
  for (const Setting* setting : AllLines(*owner.client)) {
    const Property* property = PropertyOf(*owner.client, *setting, owner.release);
    if (property == nullptr || property->side != other || IsForShareConsumers(*property)) continue;
    const bool is_conditional = setting->value.cause.kind == Cause::kCondition;
    if (setting->shared && (!is_conditional || MayDependOnRole(owner, *setting))) continue;
    found.push_back({setting, owner.role == Role::kAdmin ? Consequence::kHarmless : Consequence::kHarmful,
                     fmt::format("is a {} setting in librdkafka", whose), owner.Name() + " ignores it",
                     setting->key == "request.timeout.ms" ? "the consumer has socket.timeout.ms for this"
                                                          : fmt::format("set it on the {}, or remove it", whose)});
    const Role taker = owner.role == Role::kConsumer ? Role::kProducer : Role::kConsumer;
    found.back().aim = setting->key == "request.timeout.ms" ? Aim{"socket.timeout.ms"} : Aim{setting->key, {taker}};
  }
  return found;
}

std::vector<KeyFault> OutdatedKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  for (const Setting* setting : AllLines(*owner.client)) {
    const Property* property = PropertyOf(*owner.client, *setting, owner.release);
    // The legacy commit switch is among the idle settings.
    if (property == nullptr || !property->Is(Property::kDeprecated) || property->canonical == "auto.commit.enable")
      continue;
    found.push_back({setting, Consequence::kHarmless, "is deprecated", "",
                     "remove it; librdkafka logs a warning for it at every start"});
  }
  return found;
}

}  // namespace kafkalint::librdkafka
