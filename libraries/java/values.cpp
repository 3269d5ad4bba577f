#include "kafka/values.h"

#include <fmt/core.h>

#include <set>

#include "kafka/addresses.h"
#include "kafka/catalog/classes.h"
#include "kafka/catalog/other_keys.h"
#include "libraries/java/checks.h"
#include "model/text.h"

namespace kafkalint::java_client {
namespace {

/// From 3.8 only a consumer on the classic protocol loads its assignors.
std::optional<Refusal> CheckAssignors(const Owner& owner, const Effective& assignors) {
  const Effective protocol = owner.Get("group.protocol");
  const bool classic = protocol.setting == nullptr || protocol.Is("classic") || owner.release < Version{3, 8};
  if (!classic || !assignors.value.IsKnown() || assignors.value.text.empty()) return std::nullopt;
  if (assignors.value.type != ValueType::kText && assignors.value.type != ValueType::kList) return std::nullopt;
  std::set<std::string_view> seen;
  for (const std::string_view item : Split(assignors.value.text, ',')) {
    const std::string_view name = Trim(item);
    if (auto refusal = CheckClassName(name, ClassKind::kAssignor, owner.release)) {
      return name.empty() ? Refusal{"has an empty item", "remove the stray comma"}
                          : InList(*refusal, assignors.value.text, name);
    }

    const bool refuses_repeats = owner.release >= Version{3, 0} && owner.release < Version{4, 2};
    if (!seen.insert(name).second && refuses_repeats) return Refusal{"names one assignor twice", "name each once"};
  }
  return std::nullopt;
}

std::optional<Refusal> CheckGroupId(const Owner& owner, const Effective& group) {
  const bool refuses_empty =
      owner.release >= Version{4, 0} || (owner.release >= Version{3, 7} && owner.Get("group.protocol").Is("consumer"));
  if (owner.IsManaged() || !owner.IsClosed() || !refuses_empty || !group.Is("")) return std::nullopt;
  return Refusal{"may not be empty", "name the group, or remove the setting"};
}

std::optional<Refusal> CheckSslProtocol(const Owner& owner, const Effective& protocol) {
  const bool has_own_provider =
      owner.settings->Find("ssl.provider") != nullptr || owner.settings->Find("security.providers") != nullptr;
  if (!protocol.value.IsKnown() || has_own_provider || !LoadsSslStores(owner)) return std::nullopt;
  for (const std::string_view name : {"TLS", "TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3", "SSL", "SSLv3", "DTLS",
                                      "DTLSv1.0", "DTLSv1.2", "SSL_TLS", "SSL_TLSv2"}) {
    if (protocol.Is(name)) return std::nullopt;
  }
  return Refusal{"is not a protocol that Java knows", "use TLSv1.3 or TLSv1.2, or remove the setting"};
}

/// The values that are refused only beside certain others.
std::optional<Refusal> CheckInContext(const Owner& owner, std::string_view key) {
  if (owner.role == Role::kConsumer && key == "partition.assignment.strategy")
    return CheckAssignors(owner, owner.Get(key));
  if (owner.role == Role::kConsumer && key == "group.id") return CheckGroupId(owner, owner.Get(key));
  return key == "ssl.protocol" ? CheckSslProtocol(owner, owner.Get(key)) : std::nullopt;
}

std::optional<Refusal> Misreading(const Owner& owner, std::string_view key, std::string_view text) {
  if (IsQuoted(text)) return Refusal{"keeps its quotes as part of the value", "remove the quotes", Unquoted(text)};
  // A password may have any characters in it, but hardly a sign with a blank on both sides.
  if (FindInlineComment(text) != std::string_view::npos && (!IsSecretKey(key) || Contains(text, " # "))) {
    Refusal comment = {"keeps its comment as part of the value", "move the comment to a line of its own"};
    if (!IsSecretKey(key)) comment.meant = Trim(text.substr(0, FindInlineComment(text)));
    return comment;
  }
  if (owner.client == nullptr) return std::nullopt;
  if (key == "bootstrap.servers") {
    for (const std::string_view item : Split(text, ',')) {
      const std::size_t gap = Trim(item).find_last_of(" ;\t|");
      if (gap == std::string_view::npos || !IsPlainAddress(Trim(item).substr(gap + 1))) continue;
      return Refusal{
          fmt::format("is read as if it began at {}, and what comes before is dropped", Trim(item).substr(gap + 1)),
          "put commas between the brokers"};
    }
  }
  if (key.ends_with("store.location") && text.starts_with("file:") && LoadsSslStores(owner)) {
    return Refusal{"is opened as a path, so the file is not found", "remove file: from the value"};
  }
  if (key == "ssl.endpoint.identification.algorithm" && ProtocolOf(owner).ssl && !text.empty() &&
      !EqualsIgnoreCase(text, "https") && !EqualsIgnoreCase(text, "ldaps") && !EqualsIgnoreCase(text, "ldap")) {
    return Refusal{"is taken for the name of an algorithm, so every handshake fails",
                   "use https, or an empty value to turn the check off"};
  }
  return std::nullopt;
}

}  // namespace

std::vector<ValueFault> InvalidValues(const Owner& owner) {
  std::vector<ValueFault> found;
  for (const Setting& setting : *owner.settings) {
    const KeyDef* key = owner.Define(setting.key);
    if (key == nullptr) continue;
    auto refusal = CheckValue(*key, setting, owner.release);
    if (!refusal) refusal = CheckInContext(owner, setting.key);
    if (refusal) found.push_back({&setting, Consequence::kRefused, *refusal, owner.Failure()});
  }
  return found;
}

std::vector<ValueFault> MisreadValues(const Owner& owner) {
  std::vector<ValueFault> found;
  for (const Setting& setting : *owner.settings) {
    // These two have grammars of their own, and rules that know them.
    if (setting.key.ends_with("sasl.jaas.config") || setting.key == "partition.assignment.strategy") continue;
    const auto misreading = Misreading(owner, setting.key, Trim(setting.value.text));
    if (!misreading || !IsStated(owner.Get(setting.key))) continue;
    if (owner.Define(setting.key) == nullptr && !IsPluginKey(owner.role, setting.key)) continue;
    found.push_back({&setting, Consequence::kHarmful, *misreading});
  }
  return found;
}

}  // namespace kafkalint::java_client
