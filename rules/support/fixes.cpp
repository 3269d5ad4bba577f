#include "rules/support/fixes.h"

#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "model/text.h"
#include "rules/support/group_load.h"

namespace kafkalint {
namespace {

using enum Change::Kind;

constexpr std::string_view kStrategy = "partition.assignment.strategy";

std::optional<Change> ToSection(const Owner& owner, const Setting& setting, std::optional<Role> role) {
  const FrameworkAdvice* advice = owner.client != nullptr ? AdviceForOwn(*owner.client) : nullptr;
  return advice != nullptr ? advice->move_setting(*owner.application, *owner.client, setting, role) : std::nullopt;
}

bool IsSecuritySetting(const Setting& setting) {
  return setting.key.starts_with("security.") || setting.key.starts_with("sasl.") || setting.key.starts_with("ssl.");
}

std::optional<Change> AddConsumerSetting(const System& system, const MemberSet& set, std::string_view key,
                                         std::string value) {
  const Client& client = *set.client;
  for (const std::string_view name :
       {"value.deserializer", "key.deserializer", "auto.offset.reset", "group.id", "bootstrap.servers"}) {
    const Setting* line = client.settings.Find(name);
    if (line == nullptr || !line->key_span.InSource() || line->shared) continue;
    if (line->route == Route::kCode || (line->route == Route::kVerbatim && AdviceForOwn(client) == nullptr)) {
      return Change{kAdd, line->key_span, line->key, std::string(key), std::move(value)};
    }
  }
  const Framework* framework = client.maker->framework;
  if (framework == nullptr) return std::nullopt;
  return framework->advice.add_consumer_setting(system, *set.application, client, key, std::move(value));
}

std::optional<Change> UseAssignor(const System& system, const MemberSet& set, Assignor assignor) {
  if (set.client == nullptr || set.application == nullptr || set.client->maker == &kConnectMaker) return std::nullopt;
  const GroupBehaviour& groups = set.client->library->groups;
  if (groups.assignors_are_code) return std::nullopt;
  const std::string_view key = RunsOnBroker(assignor) ? "group.remote.assignor" : kStrategy;
  std::string value(RunsOnBroker(assignor) ? NameOf(assignor) : groups.NameFor(assignor));
  const Setting* line = FindSetting(*set.client, key);
  if (line == nullptr) return AddConsumerSetting(system, set, key, std::move(value));
  return Change{kSetValue, line->value.span, std::string(Trim(line->value.text)), std::move(value)};
}

}  // namespace

const FrameworkAdvice* AdviceForOwn(const Client& client) {
  const Framework* framework = client.maker->framework;
  return framework != nullptr && framework->advice.own_maker == client.maker ? &framework->advice : nullptr;
}

std::optional<Fix> RenameFix(const Settings& settings, const Setting& setting, std::string_view key) {
  const Setting* other = settings.Find(key);
  if (key.empty() || (other != nullptr && other->key_span.InSource())) return std::nullopt;
  return Fix{.title = fmt::format("rename {} to {}", setting.key, key),
             .changes = {{kRename, setting.key_span, setting.key, std::string(key)}}};
}

std::optional<Fix> ValueFix(const Setting& setting, const Refusal& refusal, Severity severity) {
  if (!refusal.meant) return std::nullopt;
  const std::string old_text(Trim(setting.value.text));
  const std::string& meant = *refusal.meant;
  const bool appends = meant.starts_with(old_text) && IsSecretKey(setting.key);
  // An edit may cut a secret down, but never holds a part of it.
  if (IsSecretKey(setting.key) && !appends && !Contains(old_text, meant)) return std::nullopt;
  const std::string ending = appends ? meant.substr(old_text.size()) : "";
  return Fix{.title = appends ? fmt::format("end {} with {}", setting.key, ending)
                      : IsSecretKey(setting.key)
                          ? fmt::format("mend the value of {}", setting.key)
                          : fmt::format("set {} to {}", setting.key, Display(Value::Known(meant, {}))),
             .safe = severity == Severity::kError && !refusal.is_guess && (appends || setting.value.via.empty()),
             .changes = {appends ? Change{kAppend, setting.value.span, "", ending}
                                 : Change{kSetValue, setting.value.span, old_text, meant}}};
}

std::optional<Fix> SectionFix(const Owner& owner, const Setting& setting, std::optional<Role> role) {
  const std::optional<Change> change = ToSection(owner, setting, role);
  if (!change) return std::nullopt;
  return Fix{.title = fmt::format("move {} to {}", change->from, change->to), .changes = {*change}};
}

std::optional<Fix> ShareSecurityFix(const Owner& admin, const AdminGap& gap) {
  const FrameworkAdvice* advice = AdviceForOwn(*admin.client);
  if (advice == nullptr) return std::nullopt;
  // A client of other brokers must not get them.
  const auto goes_elsewhere = [&](const Owner& peer) {
    return peer.client->maker == admin.client->maker && !peer.IsUnused() && !SameBrokers(admin, peer);
  };
  if (std::ranges::any_of(PeersOf(admin), goes_elsewhere)) return std::nullopt;
  Fix fix = {.title = fmt::format("give all of {} {}'s security settings", advice->own_clients, gap.peer.Name())};
  for (const Setting& setting : *gap.peer.settings) {
    if (!IsSecuritySetting(setting) || setting.shared || !setting.key_span.InSource()) continue;
    const Setting* own = admin.settings->Find(setting.key);
    if (own != nullptr && std::ranges::count(gap.missing, &setting) == 0) continue;
    const std::optional<Change> change =
        own == nullptr || own->shared ? ToSection(gap.peer, setting, {}) : std::nullopt;
    if (!change) return std::nullopt;
    fix.changes.push_back(*change);
  }
  return fix;
}

std::optional<Fix> StickyFix(const System& system, const Group& group, Assignor present) {
  if (group.strategy) return std::nullopt;
  const Assignor sticky = StickyCounterpart(present);
  Fix fix = {.title = fmt::format("switch to the {} assignor", NameOf(sticky))};
  for (const MemberSet& set : group.members) {
    const std::optional<Change> change = UseAssignor(system, set, sticky);
    if (!change) return std::nullopt;
    if (change->from != change->to && std::ranges::count(fix.changes, change->span, &Change::span) == 0) {
      fix.changes.push_back(*change);
    }
  }
  return fix;
}

}  // namespace kafkalint
