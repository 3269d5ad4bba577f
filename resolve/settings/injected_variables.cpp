#include "resolve/settings/injected_variables.h"

#include <algorithm>
#include <array>
#include <string>

#include "model/infrastructure.h"
#include "model/text.h"

namespace kafkalint {
namespace {

struct InjectedVariables {
  Injection injection;
  std::string_view platform;
  /// The first is set by this platform alone, and so tells that a program runs on it.
  std::string_view names;
  /// The start or the end of further names, which depend on what else is deployed.
  std::string_view prefix;
  std::string_view suffixes;
};

constexpr auto kInjected = std::to_array<InjectedVariables>({
    {Injection::kKubernetes, "Kubernetes", "KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT", "",
     "_SERVICE_HOST _SERVICE_PORT"},
    {Injection::kNais, "NAIS",
     "NAIS_APP_NAME NAIS_NAMESPACE NAIS_APP_IMAGE NAIS_CLUSTER_NAME NAIS_CLIENT_ID NAIS_POD_NAME PORT BIND_ADDRESS "
     "NAV_TRUSTSTORE_PATH NAV_TRUSTSTORE_PASSWORD",
     "NAIS_"},
    {Injection::kNaisKafka, "NAIS",
     "KAFKA_CREDSTORE_PASSWORD KAFKA_BROKERS KAFKA_CA KAFKA_CA_PATH KAFKA_CERTIFICATE KAFKA_CERTIFICATE_PATH "
     "KAFKA_PRIVATE_KEY KAFKA_PRIVATE_KEY_PATH KAFKA_KEYSTORE_PATH KAFKA_TRUSTSTORE_PATH KAFKA_SCHEMA_REGISTRY "
     "KAFKA_SCHEMA_REGISTRY_USER KAFKA_SCHEMA_REGISTRY_PASSWORD AIVEN_CA"},
    {Injection::kNaisStreams, "NAIS", "KAFKA_STREAMS_APPLICATION_ID"},
    {Injection::kKnative, "Knative", "K_REVISION K_CONFIGURATION K_SERVICE PORT"},
    // Clowder's libraries turn the file that ACG_CONFIG names into properties.
    {Injection::kClowder, "Clowder", "ACG_CONFIG", "CLOWDER_"},
    {Injection::kCloudFoundry, "Cloud Foundry",
     "VCAP_APPLICATION VCAP_SERVICES CF_INSTANCE_INDEX CF_INSTANCE_GUID PORT", "VCAP_"},
    {Injection::kHeroku, "Heroku", "DYNO PORT"},
});

}  // namespace

void Inject(Injection injection, Span where, Settings& variables) {
  const InjectedVariables& row = *std::ranges::find(kInjected, injection, &InjectedVariables::injection);
  for (const std::string_view name : Split(row.names, ' ')) {
    if (variables.Find(name) != nullptr) continue;
    variables.Set({.key = std::string(name),
                   .value = Value::Unknown({Cause::kSuppliedBy, std::string(row.platform)}, where),
                   .route = Route::kImplied});
  }
}

Cause WhyItMayBeSet(std::string_view name, const Cause& gap, const std::function<bool(std::string_view)>& is_set) {
  if (MaySetAnyVariable(gap)) return gap;
  std::string variable = Upper(name);
  std::ranges::replace(variable, '.', '_');
  const auto is_its_end = [&](std::string_view suffix) { return variable.ends_with(suffix); };
  for (const InjectedVariables& row : kInjected) {
    const bool fits = (!row.prefix.empty() && variable.starts_with(row.prefix)) ||
                      (!row.suffixes.empty() && std::ranges::any_of(Split(row.suffixes, ' '), is_its_end));
    if (fits && is_set(row.names.substr(0, row.names.find(' ')))) return {Cause::kChangedBy, std::string(row.platform)};
  }
  return {};
}

}  // namespace kafkalint
