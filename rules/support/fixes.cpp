#include "rules/support/fixes.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"

namespace kafkalint {
namespace {

using enum Change::Kind;

std::optional<Change> ToSection(const Owner& owner, const Setting& setting, std::optional<Role> role) {
  const FrameworkAdvice* advice = owner.client != nullptr ? AdviceForOwn(*owner.client) : nullptr;
  return advice != nullptr && advice->move_setting != nullptr
             ? advice->move_setting(*owner.application, *owner.client, setting, role)
             : std::nullopt;
}

bool IsSecuritySetting(const Setting& setting) {
  return setting.key.starts_with("security.") || setting.key.starts_with("sasl.") || setting.key.starts_with("ssl.");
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
  const bool is_secret = IsSecretKey(setting.key) || setting.value.is_secret;
  const bool appends = meant.starts_with(old_text) && is_secret;
  // An edit may cut a secret down, but never holds a part of it.
  if (is_secret && !appends && !Contains(old_text, meant)) return std::nullopt;
  // A constant, a variable or a property may have readers that are not in view.
  const auto is_around = [&](Span place) { return place.Contains(setting.value.span); };
  if (!appends && !std::ranges::all_of(setting.value.via, is_around)) return std::nullopt;
  const std::string ending = appends ? meant.substr(old_text.size()) : "";
  return Fix{.title = appends     ? fmt::format("end {} with {}", setting.key, ending)
                      : is_secret ? fmt::format("mend the value of {}", setting.key)
                                  : fmt::format("set {} to {}", setting.key, Display(Value::Known(meant, {}))),
             .safe = severity == Severity::kError && !refusal.is_guess,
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

}  // namespace kafkalint
