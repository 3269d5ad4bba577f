#include "resolve/build/npm_version.h"

#include <re2/re2.h>

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::string_view kLockFiles[] = {"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock"};

/// A lock file has megabytes, and each run of each program asks.
struct LockedVersions {
  explicit LockedVersions(Loader& /*loader*/) {}

  mutable std::mutex mutex;
  mutable std::map<std::pair<FileId, std::string>, std::set<std::string>> found;
};

std::string EntryPattern(std::string_view lock_name, const std::string& package) {
  if (lock_name == "pnpm-lock.yaml") return R"(\n +['"]?/?)" + package + R"([@/](\d+\.\d+\.\d+))";
  if (lock_name == "yarn.lock") return R"(\n"?)" + package + R"(@[^\n]*\n +version:? "?(\d+\.\d+\.\d+))";
  // "@types/name" is another package.
  return R"((?:"|node_modules/))" + package + R"re(": \{\s*"version": "(\d+\.\d+\.\d+))re";
}

std::set<std::string> LockedIn(Loader& loader, const SourceFile& lock, std::string_view package) {
  const auto& cache = loader.Shared<LockedVersions>();
  const std::lock_guard guard(cache.mutex);
  const auto [entry, is_new] = cache.found.try_emplace({lock.id, std::string(package)});
  std::set<std::string>& versions = entry->second;
  if (!is_new) return versions;
  const RE2 pattern(EntryPattern(FileName(lock.path), RE2::QuoteMeta(std::string(package))), RE2::Latin1);
  loader.Scan(lock.id, [&](std::string_view text) {
    re2::StringPiece rest(text.data(), text.size());
    for (std::string version; RE2::FindAndConsume(&rest, pattern, &version);) versions.insert(version);
  });
  return versions;
}

std::string_view RangeIn(Loader& loader, const SourceFile* manifest, std::string_view package) {
  for (const Node& root :
       manifest != nullptr ? loader.ReadDocument(manifest->id, Syntax::kJson).roots : std::span<const Node>()) {
    for (const char* section : {"dependencies", "optionalDependencies", "devDependencies"}) {
      if (root[section][package].IsScalar()) return root[section][package].text;
    }
  }
  return "";
}

NpmVersion VersionOfRange(std::string_view range) {
  static const RE2 kRange(R"(([\^~=]?)v?(\d+(?:\.\d+)?(?:\.\d+)?))");
  std::string mark;
  std::string number;
  if (!RE2::FullMatch(re2::StringPiece(range.data(), range.size()), kRange, &mark, &number)) return {};
  const bool has_minor = Contains(number, ".");
  return {ParseVersion(has_minor ? number : number + ".0"), !has_minor || (mark == "^" && !number.starts_with("0."))};
}

}  // namespace

NpmVersion FindNpmVersion(Loader& loader, FileId source, std::string_view package) {
  std::string_view range;
  for (std::string_view folder = loader.Path(source); !folder.empty();) {
    folder = Folder(folder);
    const auto here = [&](std::string_view name) { return loader.Find(JoinPath(folder, name).value_or("")); };
    if (range.empty()) range = RangeIn(loader, here("package.json"), package);
    for (const std::string_view name : kLockFiles) {
      std::set<std::string> locked =
          here(name) != nullptr ? LockedIn(loader, *here(name), package) : std::set<std::string>();
      // Another package may bring another major release.
      if (const std::optional<Version> stated = VersionOfRange(range).version)
        std::erase_if(locked, [&](const std::string& each) {
          return ParseVersion(each).value_or(Version()).major != stated->major;
        });
      if (locked.size() == 1) return {ParseVersion(*locked.begin())};
    }
  }
  return VersionOfRange(range);
}

}  // namespace kafkalint
