#include "resolve/platform/containers/ignored_variables.h"

#include <optional>

#include "kafka/catalog/catalog.h"
#include "resolve/platform/containers/image_variables.h"
#include "resolve/platform/scripts/read_variables.h"

namespace kafkalint {
namespace {

std::optional<IgnoredVariable> IgnoredByBitnami(const ContainerSpec& container, const BrokerLaunch& launch,
                                                const Settings& final_variables, const Setting& variable) {
  using Reason = IgnoredVariable::Reason;
  const Image& image = launch.image;
  const std::string name = BitnamiAliasOf(image, variable.key).value_or(variable.key);
  const std::optional<std::string> written = BrokerKeyOf(image, name);
  const std::string key = written.value_or(KeyOfVariable(image.family, std::string_view(variable.key).substr(6)));
  // The prefix came during the life of 2.2.
  if (!KeyLifetime(Role::kBroker, key) || IsForScripts(variable.key) || image.releases.AllBefore({2, 3}))
    return std::nullopt;
  if (container.mounted_settings) {
    if (*container.mounted_settings == kNoFile) return std::nullopt;
    return IgnoredVariable{Reason::kHasFile, variable, key};
  }
  if (!written) return IgnoredVariable{Reason::kLacksPrefix, variable, key};
  const Span winner = final_variables.Find(name) != nullptr ? final_variables.Find(name)->key_span : Span();
  if (!winner.InSource() || winner == variable.key_span) return std::nullopt;
  return IgnoredVariable{Reason::kHasAlias, variable, key, winner};
}

}  // namespace

std::vector<IgnoredVariable> FindIgnoredVariables(Loader& loader, const ContainerSpec& container,
                                                  const BrokerLaunch& launch) {
  const ImageFamily family = launch.image.family;
  const Settings final_variables = WithScriptChanges(launch.image, launch.variables);
  std::vector<IgnoredVariable> found;
  for (const Setting& variable : launch.variables) {
    if (!variable.key.starts_with("KAFKA_") || container.shared_env_files.contains(variable.key_span.file)) continue;
    std::optional<IgnoredVariable> ignored;
    if (variable.key == "KAFKA_CREATE_TOPICS") {
      if (family != ImageFamily::kWurstmeister && !variable.value.Is(""))
        ignored = IgnoredVariable{IgnoredVariable::Reason::kNoTopics, variable};
    } else if (family == ImageFamily::kBitnami) {
      ignored = IgnoredByBitnami(container, launch, final_variables, variable);
    }
    if (ignored && !loader.Shared<ReadVariables>().Has(variable.key)) found.push_back(std::move(*ignored));
  }
  return found;
}

}  // namespace kafkalint
