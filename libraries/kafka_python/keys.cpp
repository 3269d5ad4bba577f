#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "kafka/library/key_spelling.h"
#include "libraries/kafka_python/arguments.h"
#include "libraries/kafka_python/checks.h"
#include "libraries/librdkafka/properties.h"
#include "model/text.h"

namespace kafkalint::kafka_python {
namespace {

bool IsRefused(const Owner& owner, const Setting& setting) {
  return setting.route != Route::kImplied && !IsUnfitToJudge(setting.key) &&
         FindArgument(PackageOf(*owner.client), owner.role, setting.key, owner.release) == nullptr;
}

/// From the release that brought the owner's argument to the one that dropped it.
std::optional<Stretch> Lifetime(const Owner& owner, std::string_view name) {
  std::optional<Stretch> lifetime;
  for (const Argument& argument : ArgumentHistory(PackageOf(*owner.client), name)) {
    if (argument.role == owner.role) lifetime = {lifetime.value_or(argument.releases).first, argument.releases.end};
  }
  return lifetime;
}

bool IsAnotherRoles(const Owner& owner, std::string_view name) {
  return !Lifetime(owner, name) && !ArgumentHistory(PackageOf(*owner.client), name).empty();
}

std::optional<std::string> Intended(const Owner& owner, std::string_view name) {
  std::vector<std::string> dotted;
  for (const Argument& argument : AllArguments(PackageOf(*owner.client))) {
    if (argument.role == owner.role && argument.releases.Has(owner.release))
      dotted.push_back(ReplaceAll(argument.name, "_", "."));
  }
  const std::vector<std::string_view> candidates(dotted.begin(), dotted.end());
  // The two libraries, and librdkafka, differ in these names.
  const std::string key = ReplaceAll(name, "_", ".");
  for (const std::string& other :
       {"max." + key, ReplaceAll(key, "max.batch", "batch"), ReplaceAll(key, "sasl.", "sasl.plain.")}) {
    if (std::ranges::count(candidates, other) > 0) return KeywordFor(other);
  }
  const auto nearest = NearestKey(key, candidates);
  return nearest ? std::optional(KeywordFor(*nearest)) : std::nullopt;
}

std::string Origin(const Owner& owner, std::string_view name) {
  const bool is_aiokafka = PackageOf(*owner.client) == Package::kAiokafka;
  const Package other = is_aiokafka ? Package::kKafkaPython : Package::kAiokafka;
  const std::string key = ReplaceAll(name, "_", ".");
  if (!ArgumentHistory(other, name).empty()) return std::string(Description(other).name);
  if (!KeyHistory(key).empty()) return "the Java client";
  return librdkafka::FindProperty(key) != nullptr ? "librdkafka" : "";
}

}  // namespace

std::vector<KeyFault> UnknownKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  const std::string library(owner.library().name);
  for (const Setting& setting : *owner.settings) {
    if (!IsRefused(owner, setting) || IsAnotherRoles(owner, setting.key)) continue;
    const auto report = [&](std::string problem, std::string remedy) {
      found.push_back({&setting, Consequence::kRefused, std::move(problem), owner.Failure(), std::move(remedy)});
    };
    const std::optional<Stretch> lifetime = Lifetime(owner, setting.key);
    const std::optional<std::string> intended = Intended(owner, setting.key);
    if (lifetime && owner.release < lifetime->First()) {
      report(fmt::format("came in {} {} and this is {}", library, MinorRelease(lifetime->First()),
                         MinorRelease(owner.release)),
             fmt::format("upgrade to {} or later, or remove it", MinorRelease(lifetime->First())));
    } else if (lifetime) {
      report(fmt::format("is not an argument in {} {}", library, MinorRelease(owner.release)), "remove it");
    } else if (intended || !IsBeyondCatalog(owner.client->library)) {
      const std::string origin = intended ? "" : Origin(owner, setting.key);
      report(origin.empty() ? "is not an argument of " + library
                            : fmt::format("belongs to {} and not to {}", origin, library),
             intended ? fmt::format("did you mean {}?", *intended) : "remove it");
      found.back().intended = intended.value_or("");
    }
  }
  return found;
}

std::vector<KeyFault> MisplacedKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  for (const Setting& setting : *owner.settings) {
    if (!IsRefused(owner, setting) || !IsAnotherRoles(owner, setting.key) || MayDependOnRole(owner, setting)) continue;
    const Role whose =
        std::ranges::min(ArgumentHistory(PackageOf(*owner.client), setting.key), {}, &Argument::role).role;
    const std::optional<std::string> intended =
        setting.key.ends_with("serializer") ? Intended(owner, setting.key) : std::nullopt;
    found.push_back({&setting, Consequence::kRefused, fmt::format("is an argument of the {}", RoleName(whose)),
                     owner.Failure(), intended ? fmt::format("did you mean {}?", *intended) : "remove it"});
  }
  return found;
}

std::vector<KeyFault> OutdatedKeys(const Owner& owner) {
  std::vector<KeyFault> found;
  for (const Setting& setting : *owner.settings) {
    const Argument* argument = FindArgument(PackageOf(*owner.client), owner.role, setting.key, owner.release);
    if (argument == nullptr) continue;
    const std::optional<Version> end = Lifetime(owner, setting.key)->End();
    const bool is_ignored = owner.version && argument->kind == Argument::Default::kIgnored;
    if (!end || (owner.version && !is_ignored)) continue;
    const std::string refusal = fmt::format("{} {} refuses it", owner.library().name, MinorRelease(*end));
    found.push_back(
        {.line = &setting,
         .consequence = is_ignored ? Consequence::kHarmful : Consequence::kHarmless,
         .problem =
             (is_ignored ? "is no longer read, and " : "needs an older version than may be installed: ") + refusal,
         .remedy = is_ignored ? "remove it" : "remove it, or pin the version"});
  }
  return found;
}

}  // namespace kafkalint::kafka_python
