#include "linter/commands/analysis_flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <istream>

#include "kafka/library/client_library.h"
#include "linter/files/read_file.h"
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
  flags.Add("--since", since_, "Compare partition counts with those at this git ref");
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
