#include "linter/files/discovery.h"

#include <dirent.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "linter/files/git.h"
#include "linter/files/ignore_list.h"
#include "linter/files/kafka_mention.h"
#include "linter/files/read_file.h"
#include "linter/parallel.h"
#include "linter/project_config.h"
#include "model/language.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

using Names = std::span<const std::string_view>;

constexpr auto kBuildFiles = std::to_array<std::string_view>(
    {"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "build.sbt", "build.xml",
     "CMakeLists.txt", "go.mod", "pyproject.toml", "setup.py", "package.json", "Cargo.toml"});
constexpr auto kToolFolders =
    std::to_array<std::string_view>({".git", ".hg", ".svn", ".idea", ".vscode", ".settings", ".gradle", ".mvn", ".venv",
                                     ".tox", ".terraform", "__pycache__", "node_modules", "site-packages"});
constexpr auto kForeignFolders = std::to_array<std::string_view>(
    {"vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty", "testdata", "__tests__"});
/// Ordinary names anywhere else, such as a package `build` or an overlay `test`.
constexpr auto kSkippedBesideBuildFile =
    std::to_array<std::string_view>({"target", "build", "out", "dist", "test", "tests"});
constexpr auto kOutputFolders = std::to_array<std::string_view>(
    {"/target/classes", "/target/test-classes", "/build/classes", "/build/resources", "/out/production", "/out/test",
     "/bin/main", "/bin/test", "/bin/src", "/bin/target"});

bool IsOneOf(std::string_view name, Names names) { return std::ranges::find(names, name) != names.end(); }

bool IsTestSourceSet(std::string_view name) {
  return name == "it" || name == "test" || name == "tests" || name == "testFixtures" || name.ends_with("Test") ||
         name.ends_with("-test");
}

/// As "Billing.Tests" or "Billing.IntegrationTests".
bool IsDotnetTestProject(std::string_view name) {
  return Contains(name, ".") && (name.ends_with("Tests") || name.ends_with(".Test") || name.ends_with(".UnitTest"));
}

/// Beside a project file.
bool IsDotnetOutput(std::string_view name) { return name == "obj" || name == "bin"; }

bool IsSkippedFolder(std::string_view path, bool beside_build_file) {
  const std::string_view name = FileName(path);
  if (IsOneOf(name, kToolFolders)) return true;
  const std::string rooted = std::string("/").append(path);
  // Below a source root, folders are packages and may have any name.
  if (Contains(rooted, "/src/main/")) return false;
  return IsOneOf(name, kForeignFolders) || IsDotnetTestProject(name) ||
         (beside_build_file && IsOneOf(name, kSkippedBesideBuildFile)) ||
         (FileName(Folder(path)) == "src" && IsTestSourceSet(name)) ||
         std::ranges::any_of(kOutputFolders, [&](std::string_view end) { return rooted.ends_with(end); });
}

bool IsTestFile(std::string_view name) {
  const Language* language = LanguageOf(name);
  return language != nullptr && language->is_test != nullptr && language->is_test(name);
}

std::optional<fs::path> NearestWith(fs::path folder, Names names) {
  for (std::error_code ignored;; folder = folder.parent_path()) {
    if (std::ranges::any_of(names, [&](std::string_view name) { return fs::exists(folder / name, ignored); })) {
      return folder;
    }
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

struct Listing {
  std::vector<std::string> files;
  std::vector<std::string> folders;
};

std::optional<Listing> List(const std::string& folder, const std::string& root) {
  DIR* stream = opendir(folder.c_str());
  if (stream == nullptr) return std::nullopt;
  Listing listing;
  while (const dirent* entry = readdir(stream)) {
    const std::string_view name = entry->d_name;
    bool is_file = entry->d_type == DT_REG;
    bool is_folder = entry->d_type == DT_DIR && name != "." && name != "..";
    if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN) {
      std::error_code ignored;
      const fs::path path = fs::path(folder) / name;
      is_file = fs::is_regular_file(path, ignored) && IsInside(fs::canonical(path, ignored).string(), root);
      is_folder = name != "." && name != ".." && fs::is_directory(fs::symlink_status(path, ignored));
    }
    if (is_file) listing.files.emplace_back(name);
    if (is_folder) listing.folders.emplace_back(name);
  }
  closedir(stream);
  return listing;
}

/// The pattern for a Go program's binary also matches the folders of its source and its chart, and git may not be there
/// to ask. These are the patterns that keep such folders.
std::string KeepGoPrograms(const std::string& cmd, const std::string& root) {
  std::string patterns;
  for (const std::string& name : List(cmd, root).value_or(Listing()).folders) {
    const auto is_go = [](const std::string& file) { return file.ends_with(".go"); };
    if (std::ranges::any_of(List(cmd + name, root).value_or(Listing()).files, is_go)) patterns += "\n!" + name + "/";
  }
  return patterns;
}

/// Ignore patterns are kept by absolute path, as those of folders above the root apply too.
using SharedIgnores = std::shared_ptr<const IgnoreList>;

SharedIgnores IgnoresFromAbove(const fs::path& root) {
  auto ignores = std::make_shared<IgnoreList>();
  const std::optional<fs::path> git_root = GitRootOf(root);
  if (!git_root) return ignores;
  fs::path folder = *git_root;
  ignores->Add(folder.string(), ReadFile(folder / ".git/info/exclude").text);
  for (const fs::path& step : root.lexically_relative(*git_root)) {
    if (step.string() == ".") break;
    ignores->Add(folder.string(), ReadFile(folder / ".gitignore").text);
    folder /= step;
    // Whoever names an ignored folder wants it checked.
    if (ignores->Ignores(folder.string(), true)) return std::make_shared<IgnoreList>();
  }
  return ignores;
}

struct PendingFolder {
  std::string path;
  SharedIgnores ignores;
  /// It is ignored, and is visited only for the files in it that are kept.
  bool is_ignored = false;
};

struct Visit {
  std::vector<std::string> files;
  std::vector<PendingFolder> folders;
  /// .gitignore hid something here that could have been read.
  bool hid = false;
};

bool HasFileBelow(const std::vector<std::string>& files, const std::string& folder) {
  const auto first = std::ranges::lower_bound(files, folder + "/");
  return first != files.end() && IsInside(*first, folder);
}

/// `kept` are sorted files that .gitignore does not hide.
Visit VisitFolder(const std::string& root, const PendingFolder& folder, const std::vector<std::string>& kept) {
  const std::string prefix = folder.path.empty() ? "" : folder.path + "/";
  const std::string absolute = root + "/" + prefix;
  std::optional<Listing> listing = List(absolute, root);
  if (!listing) return {.files = {prefix}};
  std::ranges::sort(listing->files);
  std::ranges::sort(listing->folders, {}, [](const std::string& name) { return name + "/"; });

  SharedIgnores ignores = folder.ignores;
  std::string patterns;
  if (std::ranges::count(listing->files, ".gitignore") > 0) patterns = ReadFile(absolute + ".gitignore").text;
  if (std::ranges::count(listing->folders, "cmd") > 0) patterns += KeepGoPrograms(absolute + "cmd/", root);
  if (!patterns.empty()) {
    auto extended = std::make_shared<IgnoreList>(*ignores);
    extended->Add(Folder(absolute), patterns);
    ignores = std::move(extended);
  }
  Visit visit;
  bool has_build_file = false;
  bool has_dotnet_project = false;
  for (const std::string& name : listing->files) {
    has_build_file = has_build_file || IsOneOf(name, kBuildFiles);
    has_dotnet_project = has_dotnet_project || name.ends_with(".csproj");
    if (IsTestFile(name)) continue;
    const bool is_ignored = folder.is_ignored || (!ignores->empty() && ignores->Ignores(absolute + name, false));
    std::string path;
    path.reserve(prefix.size() + name.size());
    path.append(prefix).append(name);
    if (!is_ignored || std::ranges::binary_search(kept, path)) visit.files.push_back(std::move(path));
    visit.hid = visit.hid || (is_ignored && KindOfFile(name) != FileKind::kOther);
  }
  for (const std::string& name : listing->folders) {
    if (IsSkippedFolder(prefix + name, has_build_file) || (has_dotnet_project && IsDotnetOutput(name))) continue;
    const bool is_ignored = folder.is_ignored || ignores->Ignores(absolute + name, true);
    if (!is_ignored || HasFileBelow(kept, prefix + name)) visit.folders.push_back({prefix + name, ignores, is_ignored});
    visit.hid = visit.hid || is_ignored;
  }
  return visit;
}

/// The files, and whether .gitignore hid any.
std::pair<std::vector<std::string>, bool> Walk(const std::string& root, const std::vector<std::string>& kept,
                                               std::size_t jobs) {
  std::vector<std::string> files;
  bool hid = false;
  std::vector<PendingFolder> level = {{"", IgnoresFromAbove(root)}};
  while (!level.empty()) {
    std::vector<Visit> visits(level.size());
    ParallelFor(level.size(), jobs, 16, [&](std::size_t i) { visits[i] = VisitFolder(root, level[i], kept); });
    level.clear();
    const std::ptrdiff_t above = std::ssize(files);
    for (Visit& visit : visits) {
      std::ranges::move(visit.files, std::back_inserter(files));
      std::ranges::move(visit.folders, std::back_inserter(level));
      hid = hid || visit.hid;
    }
    std::ranges::inplace_merge(files, files.begin() + above);
  }
  return {std::move(files), hid};
}

}  // namespace

std::vector<std::string> DiscoverFiles(const std::string& root, std::size_t jobs, std::vector<std::string> named) {
  std::ranges::sort(named);
  auto [files, hid] = Walk(root, named, jobs);
  // Starting git takes as long as a small run, so it is asked only where it could add something.
  std::vector<std::string> kept = hid && GitRootOf(root) ? TrackedIgnoredFiles(root) : std::vector<std::string>();
  std::erase_if(kept, [&](const std::string& path) {
    return KindOfFile(path) == FileKind::kOther || IsSkippedByName(Folder(path)) ||
           std::ranges::binary_search(files, path);
  });
  if (kept.empty()) return std::move(files);
  kept.insert(kept.end(), named.begin(), named.end());
  std::ranges::sort(kept);
  return Walk(root, kept, jobs).first;
}

bool IsLeftOutOf(const std::vector<std::string>& tree, std::string_view file) {
  for (std::string_view folder = Folder(file); !folder.empty(); folder = Folder(folder)) {
    const std::string beside(folder.substr(0, folder.size() - FileName(folder).size()));
    const auto is_there = [&](std::string_view name) {
      return std::ranges::binary_search(tree, beside + std::string(name));
    };
    if (IsSkippedFolder(folder, false) || (IsSkippedFolder(folder, true) && std::ranges::any_of(kBuildFiles, is_there)))
      return true;
    if (!IsDotnetOutput(FileName(folder))) continue;
    for (auto other = std::ranges::lower_bound(tree, beside); other != tree.end() && other->starts_with(beside);
         ++other) {
      if (other->ends_with(".csproj") && Folder(*other) == Folder(folder)) return true;
    }
  }
  return IsTestFile(FileName(file));
}

bool IsSkippedByName(std::string_view folder) {
  while (!folder.empty() && !IsSkippedFolder(folder, false)) folder = Folder(folder);
  return !folder.empty();
}

std::vector<std::string> DiscoverTestFiles(const std::string& root, std::string_view folder, std::string_view part) {
  std::vector<std::string> files;
  // Each level is listed, so that no link to a folder is followed.
  std::vector<std::pair<std::string, int>> pending = {{folder.empty() ? "" : std::string(folder) + "/", 0}};
  while (!pending.empty()) {
    const auto [path, depth] = pending.back();
    pending.pop_back();
    const Listing listing = List(std::string(root).append("/").append(path), root).value_or(Listing());
    for (const std::string& name : listing.folders) {
      const bool is_wanted = depth == 0   ? name == "src"
                             : depth == 1 ? IsTestSourceSet(name)
                                          : depth > 2 || name == part;
      if (is_wanted) pending.emplace_back(path + name + "/", depth + 1);
    }
    if (depth <= 2) continue;
    for (const std::string& name : listing.files) files.push_back(path + name);
  }
  return files;
}

std::optional<std::string> GitRootOf(const std::string& folder) {
  return NearestWith(folder, std::array<std::string_view, 1>{".git"});
}

std::optional<std::string> ProjectRootOf(const std::string& absolute_file) {
  const fs::path folder = fs::path(absolute_file).parent_path();
  std::optional<fs::path> root = NearestWith(folder, std::array{kProjectFile});
  if (!root) root = GitRootOf(folder);
  if (!root) root = NearestWith(folder, kBuildFiles);
  return root;
}

}  // namespace kafkalint
