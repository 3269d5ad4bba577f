#include "linter/context/facts_files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "linter/command_line.h"
#include "linter/files/read_file.h"
#include "linter/parallel.h"
#include "linter/stable_hash.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/coverage/text_lines.h"

namespace kafkalint {
namespace {

namespace fs = std::filesystem;

bool Exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

/// Two repositories may have one name, so it also takes most of the files.
bool HasSources(const std::string& folder, const Facts& facts) {
  const auto is_there = [&](const FactsSource& source) { return Exists(folder + "/" + source.path); };
  return 2 * std::ranges::count_if(facts.sources, is_there) > std::ssize(facts.sources);
}

const FactsSource* FirstChanged(const std::string& folder, const Facts& facts) {
  const auto changed = std::ranges::find_if(facts.sources, [&](const FactsSource& source) {
    const FileBytes bytes = ReadFile(folder + "/" + source.path);
    return bytes.error != 0 || DigestOf(bytes.text) != source.digest;
  });
  return changed != facts.sources.end() ? &*changed : nullptr;
}

bool ComesFrom(const Facts& facts, const std::string& name, const std::string& folder) {
  if (facts.sources.empty() || name == facts.repository) return HasSources(folder, facts);
  return FirstChanged(folder, facts) == nullptr;
}

/// A facts file can be held against its repository where it lies in that repository's folder, or beside it.
void RefuseStale(const std::string& path, const Facts& facts) {
  std::error_code ignored;
  const fs::path own = fs::canonical(path, ignored).parent_path();
  std::vector<fs::path> folders;
  if (JoinPath("", facts.repository) == facts.repository && !facts.repository.empty())
    folders.push_back(own / facts.repository);
  for (fs::path above = own; above.has_relative_path(); above = above.parent_path()) {
    if (above.filename() == facts.repository) folders.push_back(above);
  }
  for (const fs::path& folder : folders) {
    if (const FactsSource* changed = HasSources(folder, facts) ? FirstChanged(folder, facts) : nullptr) {
      throw UsageError(fmt::format("the facts file is stale: {} has changed since it was exported; export it again",
                                   fs::proximate(folder / changed->path, ignored).string()));
    }
  }
}

struct LoadedFacts {
  Facts facts;
  std::uint64_t hash = 0;
  bool is_in_view = false;
  std::string error;
};

LoadedFacts LoadFacts(const std::string& path, const std::vector<std::pair<std::string, std::string>>& in_view) {
  const FileBytes bytes = ReadFile(path);
  if (bytes.error == EFBIG)
    throw UsageError(fmt::format("the file is larger than the limit of {} MiB", kLargestFile >> 20U));
  if (bytes.error != 0) throw UsageError(Lower(std::generic_category().message(bytes.error)));
  if (IsUtf16(bytes.text)) throw UsageError("the file is saved as UTF-16; save it as UTF-8");
  LoadedFacts loaded = {.facts = ReadFacts(bytes.text), .hash = StableHash(bytes.text)};
  loaded.is_in_view =
      std::ranges::any_of(in_view, [&](const auto& each) { return ComesFrom(loaded.facts, each.first, each.second); });
  if (!loaded.is_in_view) RefuseStale(path, loaded.facts);
  return loaded;
}

}  // namespace

std::vector<std::string> FactsFilesIn(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || name.ends_with(".md")) continue;
    if (!name.ends_with(".json") || !entry.is_regular_file(ignored)) return {};
    files.push_back(entry.path());
  }
  std::ranges::sort(files);
  const auto is_facts = [](const std::string& path) { return LooksLikeFacts(ReadFile(path).text); };
  return std::ranges::any_of(files, is_facts) ? files : std::vector<std::string>();
}

std::vector<Facts> LoadFactsFiles(const std::vector<std::string>& paths,
                                  const std::vector<std::pair<std::string, std::string>>& in_view, std::size_t jobs,
                                  std::size_t& left_out) {
  std::vector<LoadedFacts> loaded(paths.size());
  ParallelFor(paths.size(), jobs, 4, [&](std::size_t i) {
    try {
      loaded[i] = LoadFacts(paths[i], in_view);
    } catch (const UsageError& error) {
      loaded[i].error = error.what();
    }
  });
  std::vector<Facts> all;
  std::set<std::uint64_t> seen;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (!loaded[i].error.empty()) throw UsageError(fmt::format("{}: {}", paths[i], loaded[i].error));
    if (!seen.insert(loaded[i].hash).second) continue;
    if (loaded[i].is_in_view) {
      ++left_out;
    } else {
      all.push_back(std::move(loaded[i].facts));
    }
  }
  return all;
}

}  // namespace kafkalint
