#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/catalog.h"
#include "kafka/connect/connector_keys.h"
#include "model/text.h"
#include "rules/connect/lines/checks.h"
#include "rules/support/owner.h"

namespace kafkalint {
namespace {

/// The worker's own clients need these, so a bare one is in its place even where a connector needs it too.
bool IsForWorkersOwnClients(const Setting& setting) {
  if (setting.key == "security.protocol") return setting.value.Is("PLAINTEXT") || !setting.value.IsKnown();
  return IsWorkerKey(setting.key) || KeyLifetime(Role::kAdmin, setting.key) || setting.key.ends_with("serializer") ||
         setting.key == "max.poll.interval.ms" || setting.key == "interceptor.classes";
}

void CheckBareKey(const System& system, std::size_t index, const Setting& setting, Findings& findings) {
  const ConnectWorker& worker = system.workers[index];
  if (setting.route == Route::kImplied || IsForWorkersOwnClients(setting)) return;
  const auto is_set_for = [&](Role role) {
    return worker.settings.Find(fmt::format("{}.{}", RoleName(role), setting.key)) != nullptr;
  };
  const auto is_its_own = [&](const Connector& connector) { return std::ranges::count(connector.workers, index) > 0; };
  for (const Role role : {Role::kProducer, Role::kConsumer}) {
    if (!KeyLifetime(role, setting.key) || is_set_for(role)) continue;
    const auto lacks_it = [&](const Connector& connector) {
      return is_its_own(connector) && connector.is_sink == (role == Role::kConsumer) &&
             connector.settings.visibility() != Visibility::kOpen &&
             connector.settings.Find(fmt::format("{}.override.{}", RoleName(role), setting.key)) == nullptr;
    };
    const auto victim = std::ranges::find_if(system.connectors, lacks_it);
    const bool may_have_unseen = std::ranges::none_of(system.connectors, is_its_own) && !is_set_for(Role::kProducer) &&
                                 !is_set_for(Role::kConsumer);
    if (victim == system.connectors.end() && !may_have_unseen) continue;
    const bool has_victim = victim != system.connectors.end();
    findings.push_back(
        AtKey(setting, Severity::kWarning,
              fmt::format("{} reaches only the worker's own clients, and not the {} of {}", setting.key, RoleName(role),
                          has_victim ? fmt::format("connector \"{}\"", victim->name) : "its connectors"),
              fmt::format("also set {}.{}{}", RoleName(role), setting.key,
                          setting.key == "security.protocol" ? ", with the login under the same prefix" : "")));
    if (has_victim) findings.back().related.push_back({victim->span, "it keeps the default"});
    return;
  }
}

void CheckConnectorLine(const Connector& connector, const Setting& setting, Findings& findings) {
  const auto report = [&](const std::string& why, std::string help) {
    findings.push_back(
        AtKey(setting, Severity::kWarning, fmt::format("{} does nothing, as {}", setting.key, why), std::move(help)));
  };
  for (const std::string converter : {"key.converter", "value.converter"}) {
    if (setting.key.starts_with(converter + ".") && connector.settings.Find(converter) == nullptr)
      report(
          fmt::format("the connector does not set {}, and so takes the worker's with the worker's settings", converter),
          fmt::format("set {} here too, if the records that exist allow the change", converter));
  }
  // MirrorMaker and its like have clients of their own under these prefixes.
  const std::string type = ConnectorValue(connector, "connector.class").text;
  if (!connector.is_sink && !DatabaseOf(connector) && !Contains(type, "FileStream") && !Contains(type, "Jdbc")) return;
  const Role role = connector.is_sink ? Role::kConsumer : Role::kProducer;
  const std::string prefix = fmt::format("{}.", RoleName(role));
  if (!setting.key.starts_with(prefix) || !KeyLifetime(role, setting.key.substr(prefix.size()))) return;
  const std::string meant = fmt::format("{}override.{}", prefix, setting.key.substr(prefix.size()));
  if (connector.settings.Find(meant) == nullptr)
    report(fmt::format("a connector's own {} settings start with {}override.", RoleName(role), prefix),
           meant.ends_with(".group.id") ? "remove it; another group would start without offsets"
                                        : "rename it to " + meant);
}

}  // namespace

void CheckConnectPrefixes(const System& system, Findings& findings) {
  for (std::size_t i = 0; i < system.workers.size(); ++i) {
    if (system.workers[i].settings.visibility() == Visibility::kOpen) continue;
    for (const Setting& setting : system.workers[i].settings) CheckBareKey(system, i, setting, findings);
  }
  for (const Connector& connector : system.connectors) {
    if (connector.settings.visibility() == Visibility::kOpen) continue;
    for (const Setting& setting : connector.settings) CheckConnectorLine(connector, setting, findings);
  }
}

}  // namespace kafkalint
