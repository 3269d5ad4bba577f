#include "languages/csharp/host/environments.h"

#include "model/path.h"
#include "model/text.h"

namespace kafkalint::csharp {

std::vector<std::string> EnvironmentsIn(Loader& loader, std::string_view folder) {
  constexpr std::size_t kMostEnvironments = 12;
  constexpr std::string_view kStart = "appsettings.";
  constexpr std::string_view kTellingWords[] = {"opic", "roup", "ootstrap", "roker", "onsumer", "roducer"};
  std::vector<std::string> names;
  for (const SourceFile& file : loader.Below(folder)) {
    const std::string_view stem = Stem(file.path);
    if (Folder(file.path) != folder || !stem.starts_with(kStart) || Extension(file.path) != "json") continue;
    const std::string_view name = stem.substr(kStart.size());
    const bool is_sample = IsAmong(Lower(name), "example sample template schema");
    if (!is_sample && (file.mentions_kafka || loader.Mentions(file.id, kTellingWords)) && !name.empty() &&
        !Contains(name, ".") && names.size() < kMostEnvironments)
      names.emplace_back(name);
  }
  return names;
}

Value EnvironmentIn(const Workload* workload, bool is_web) {
  const Setting* general = workload != nullptr ? workload->variables.Find("DOTNET_ENVIRONMENT") : nullptr;
  const Setting* web = workload != nullptr && is_web ? workload->variables.Find("ASPNETCORE_ENVIRONMENT") : nullptr;
  // Which of the two wins depends on the builder and on the release.
  if (general != nullptr && web != nullptr && general->value.text != web->value.text)
    return Value::Unknown({Cause::kGivenTwice, "the environment"}, web->value.span);
  return general != nullptr ? general->value : web != nullptr ? web->value : Value::Known("Production");
}

}  // namespace kafkalint::csharp
