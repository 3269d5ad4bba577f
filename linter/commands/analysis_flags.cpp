#include "linter/commands/analysis_flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <istream>

#include "kafka/catalog/catalog.h"
#include "kafka/library/client_library.h"
#include "linter/files/read_file.h"
#include "model/framework.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::string ReadInput(std::istream& in) {
  std::string text;
  for (std::array<char, 4096> chunk{}; in.read(chunk.data(), chunk.size()).gcount() > 0;) {
    text.append(chunk.data(), static_cast<std::size_t>(in.gcount()));
    if (text.size() > kLargestFile) {
      throw UsageError(fmt::format("standard input is larger than the limit of {} MiB", kLargestFile >> 20U));
    }
  }
  return text;
}

/// Whether what the release changes is known. A later one would be taken for the newest, and pass unjudged.
bool IsInCatalog(std::string_view name, Version version) {
  const auto framework = std::ranges::find(Frameworks(), name, &Framework::name);
  if (framework != Frameworks().end()) return (*framework)->build.managed_kafka(version).has_value();
  const Library library = ParseLibrary(name).value_or(Library());
  const std::span<const Version> releases = library->uses_config_def ? CatalogReleases() : library->catalog.releases;
  const Version minor = {version.major, version.minor};
  return minor >= Version{releases.front().major, releases.front().minor} && minor <= releases.back();
}

}  // namespace

void DeclareContexts(Flags& flags, std::vector<std::string>& contexts) {
  flags.Add("--context", contexts, "Link with another repository: its folder, or its facts file from `export`");
}

void AnalysisFlags::Declare(Flags& flags) {
  flags.Add("PATH", paths_, "Folders, or files within their projects (default: .)");
  DeclareContexts(flags, contexts_);
  flags.Add("--role", role_, "Take each named file as the whole configuration of one such thing",
            {"producer", "consumer", "admin", "streams", "topic", "broker"});
  flags.Add("--client", client_, "The client library, such as java-3.9");
  flags.Add("--profile", profiles_, "Judge these Spring profiles together, instead of each in turn");
  flags.Add("--since", since_, "Also judge the change from this git ref, and show what it does");
  flags.Add("--stdin-filename", stdin_filename_, "Standard input stands in for this file's content");
  flags.Add("--jobs", jobs_, "Threads to use (default: all cores)", 1, 1024);
}

AnalysisOptions AnalysisFlags::Options(std::istream& in) const {
  const std::optional<Library> library = ParseLibrary(client_);
  if (!client_.empty() && !library) {
    throw UsageError("--client takes java or librdkafka, with or without a version (java-3.9), not " + client_);
  }
  AnalysisOptions options = {.paths = paths_,
                             .contexts = contexts_,
                             .role = ParseRole(role_),
                             .library = library,
                             .profiles = SplitCommas(profiles_),
                             .since = since_,
                             .jobs = static_cast<std::size_t>(jobs_.value_or(0))};
  if (stdin_filename_.empty()) return options;
  if (std::error_code ignored; std::filesystem::is_directory(stdin_filename_, ignored)) {
    throw UsageError(fmt::format("--stdin-filename takes a file, and {} is a folder", stdin_filename_));
  }
  // Other linters want "-" beside this flag, so editors pass it.
  std::ranges::replace(options.paths, "-", stdin_filename_);
  if (options.paths.empty()) options.paths = {stdin_filename_};
  options.overlays[PhysicalPath(stdin_filename_)] = ReadInput(in);
  return options;
}

Upgrades ParseUpgrades(const std::vector<std::string>& values) {
  std::vector<std::string> names = {"broker"};
  for (const ClientLibrary* library : ClientLibraries()) {
    if (library->wraps.empty() && (library->uses_config_def || !library->catalog.releases.empty()))
      names.emplace_back(library->name);
  }
  for (const Framework* framework : Frameworks()) {
    if (framework->build.managed_kafka != nullptr) names.emplace_back(framework->name);
  }
  Upgrades upgrades;
  for (const std::string& value : SplitCommas(values)) {
    const std::string name = value.substr(0, value.rfind('-'));
    const std::string number(AfterLast(value, '-'));
    const std::optional<Version> version = ParseVersion(Contains(number, ".") ? number : number + ".0");
    if (!version || std::ranges::count(names, name) == 0) {
      throw UsageError(fmt::format("--upgrade-to takes NAME-VERSION, such as java-4.1, not {}; the names are {}", value,
                                   Join(names, ", ")));
    }
    if (!IsInCatalog(name, *version))
      throw UsageError(fmt::format("--upgrade-to {}: this kafkalint does not know that release", value));
    if (upgrades.targets.emplace(name, *version).first->second != *version)
      throw UsageError(fmt::format("--upgrade-to names two releases of {}", name));
  }
  return upgrades;
}

std::vector<std::string> SplitCommas(const std::vector<std::string>& values) {
  std::vector<std::string> items;
  for (const std::string& value : values) {
    for (const std::string_view item : Split(value, ',')) {
      if (!Trim(item).empty()) items.emplace_back(Trim(item));
    }
  }
  return items;
}

}  // namespace kafkalint
