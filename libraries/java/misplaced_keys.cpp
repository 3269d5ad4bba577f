#include <fmt/core.h>

#include <algorithm>

#include "libraries/java/checks.h"
#include "libraries/java/foreign_keys.h"
#include "libraries/java/stray_keys.h"
#include "model/text.h"

namespace kafkalint::java_client {
namespace {

std::string Whose(const std::vector<Role>& roles) {
  std::vector<std::string> names;
  for (const Role role : roles) {
    // Streams defines again many of its clients' keys.
    if (role != Role::kStreams || roles.size() == 1) names.emplace_back(RoleName(role));
  }
  return names.size() > 2 ? "client" : Join(names, " and ");
}

std::optional<std::string_view> Counterpart(const Owner& owner, std::string_view key) {
  if (owner.role == Role::kTopic) return key == "max.request.size" ? "max.message.bytes" : TopicKeyFor(key);
  if (owner.role == Role::kBroker) return key == "max.request.size" ? "message.max.bytes" : BrokerKeyFor(key);
  if (const ForeignKey* foreign = FindForeignKey(key);
      foreign != nullptr && owner.Define(foreign->java_key) != nullptr) {
    return foreign->java_key;
  }
  return std::nullopt;
}

bool IsSharedOnPurpose(const Owner& owner, const std::vector<Role>& roles) {
  const bool for_clients = std::ranges::count(roles, Role::kProducer) + std::ranges::count(roles, Role::kConsumer) > 0;
  if (owner.client == nullptr || !for_clients) return false;
  const bool serializes = owner.settings->Find("value.serializer") != nullptr;
  const bool deserializes = owner.settings->Find("value.deserializer") != nullptr;
  return owner.role == Role::kAdmin ? serializes || deserializes : serializes && deserializes && !owner.IsManaged();
}

}  // namespace

std::vector<KeyFault> MisplacedKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  for (const Setting& setting : *owner.settings) {
    if (WhyStray(owner, setting) != Stray::kMisplaced) continue;
    const auto inner = owner.role == Role::kStreams ? WithoutStreamsPrefix(setting.key) : std::nullopt;
    const std::vector<Role> roles = RolesKnowing(inner ? inner->key : setting.key);
    // A file of connection settings is taken for an admin client's, and may be for any.
    if (owner.role == Role::kAdmin && owner.settings->visibility() == Visibility::kPartial && roles[0] < Role::kTopic)
      continue;
    const std::string whose = Whose(roles);
    const auto counterpart = Counterpart(owner, setting.key);
    const std::string outcome = owner.role == Role::kTopic ? owner.Failure()
                                : setting.shared           ? "every client ignores it"
                                                           : owner.Name() + " ignores it";
    KeyFault& fault = found.emplace_back(
        KeyFault{&setting, IsSharedOnPurpose(owner, roles) ? Consequence::kHarmless : StrayConsequence(owner),
                 fmt::format("is {} {} setting", whose.starts_with("admin") ? "an" : "a", whose), outcome,
                 counterpart ? fmt::format("{} has {} for this", owner.Name(), *counterpart)
                             : fmt::format("set it on the {}, or remove it", ReplaceAll(whose, " and ", " or "))});
    fault.aim = AimAt(owner, counterpart.value_or(setting.key));
    if (counterpart && TakesSameValue(setting.key, *counterpart)) fault.intended = *counterpart;
    if (!counterpart && roles[0] <= Role::kConsumer) fault.belongs_to = roles[0];
  }
  return found;
}

}  // namespace kafkalint::java_client
