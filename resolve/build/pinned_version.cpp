#include "resolve/build/pinned_version.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <set>

#include "model/language.h"
#include "model/memo.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/build/npm_version.h"

namespace kafkalint {
namespace {

/// Pipfile.lock lists the hash of each wheel before the version.
constexpr std::size_t kLongestEntry = 16384;

/// What follows the package's name where it is pinned: `==2.3.0`, `~=2.3.0`, `= "2.3.0"`, a lock's next line, or
/// the rest of its object in Pipfile.lock.
std::optional<Version> PinAfterName(std::string_view rest) {
  static const RE2 kPin(
      R"re((?:\[[^\]]*\])?[ (]*(?:===? *(\d+\.\d+(?:\.\d+)?)|~= *(\d+\.\d+)\.\d|"? *= *(?:\{[^}\n]*version *= *)?"(?:==|~)?(\d+\.\d+)|"\s+version = "(\d+\.\d+(?:\.\d+)?)|"\s*:\s*\{[^{}]*"version"\s*:\s*"==(\d+\.\d+(?:\.\d+)?)))re",
      RE2::Latin1);
  std::array<std::string, 5> groups;
  re2::StringPiece text(rest.data(), rest.size());
  if (!RE2::Consume(&text, kPin, groups.data(), &groups[1], &groups[2], &groups[3], &groups[4])) return std::nullopt;
  return ParseVersion(Join(groups, ""));
}

bool IsInName(char c) { return (c >= 'a' && c <= 'z') || c == '-'; }

struct Mention {
  bool is_there = false;
  std::optional<Version> pin;
};

/// By a file and a package. A lock file is long, and is asked for each client.
struct PinsByFile : Memo<std::pair<FileId, std::string>, Mention> {
  explicit PinsByFile(Loader& /*loader*/) {}
};

Mention FindPackage(std::string_view written, std::string_view package) {
  const std::string text = ReplaceAll(Lower(written), "_", "-");
  Mention mention;
  for (std::size_t at = text.find(package); at != std::string::npos && !mention.pin; at = text.find(package, at + 1)) {
    const std::size_t end = at + package.size();
    const std::size_t line = text.rfind('\n', at) + 1;
    const std::string_view before = std::string_view(text).substr(line, at - line);
    if ((!before.empty() && IsInName(before.back())) || IsInName(text[end]) || Contains(before, "#") ||
        Contains(before, "//"))
      continue;
    mention = {true, PinAfterName(std::string_view(text).substr(end, kLongestEntry))};
  }
  return mention;
}

/// Modules that the program imports count before indirect ones. Where those differ, as an old path, a new path or a
/// replacement may, the version is open. So it is for a commit between releases.
Mention FindGoModule(std::string_view go_mod, std::string_view package) {
  const RE2 requirement("/" + RE2::QuoteMeta(std::string(package)) + R"((?:[/.]v\d+)?\s+(\S+))", RE2::Latin1);
  std::set<std::string> direct;
  std::set<std::string> indirect;
  for (const std::string_view line : Split(go_mod, '\n')) {
    const std::string code(line.substr(0, line.find("//")));
    std::string version;
    if (!RE2::PartialMatch(code, requirement, &version)) continue;
    (Contains(line, "// indirect") ? indirect : direct).insert(Contains(code, "=>") ? "" : version);
  }
  const std::set<std::string>& versions = direct.empty() ? indirect : direct;
  if (versions.size() != 1 || !versions.begin()->starts_with('v') || std::ranges::count(*versions.begin(), '-') > 1)
    return {!versions.empty()};
  return {true, ParseVersion(versions.begin()->substr(1))};
}

}  // namespace

std::optional<Version> PinnedVersion(Loader& loader, FileId source, std::string_view package) {
  if (package.empty() || source == kNoFile) return std::nullopt;
  const Language* language = LanguageOf(loader.Path(source));
  if (language == nullptr) return std::nullopt;
  if (std::ranges::count(language->version_files, "package.json") > 0) {
    const NpmVersion found = FindNpmVersion(loader, source, package);
    return found.is_lowest ? std::nullopt : found.version;
  }
  for (std::string_view folder = loader.Path(source); !folder.empty();) {
    folder = Folder(folder);
    for (const std::string_view name : language->version_files) {
      const SourceFile* file = loader.Find(JoinPath(folder, name).value_or(""));
      if (file == nullptr || !loader.Mentions(file->id, std::array<std::string_view, 3>{"kafka", "Kafka", package}))
        continue;
      const Mention& mention = loader.Shared<PinsByFile>().Of({file->id, std::string(package)}, [&] {
        return (name == "go.mod" ? FindGoModule : FindPackage)(loader.Text(file->id), package);
      });
      if (mention.is_there) return mention.pin;
    }
  }
  return std::nullopt;
}

}  // namespace kafkalint
