#include "frameworks/spring/settings/config_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frameworks/spring/settings/active_profiles.h"
#include "frameworks/spring/settings/build_tokens.h"
#include "frameworks/spring/settings/sources.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::string_view kResources = "src/main/resources";
constexpr std::size_t kMostDocuments = 500;

std::optional<FileProblem> TooManyDocuments(const Document& document) {
  if (document.roots.size() <= kMostDocuments) return std::nullopt;
  return FileProblem{FileProblem::Kind::kLimit,
                     fmt::format("the file has more than the limit of {} documents", kMostDocuments),
                     document.roots[kMostDocuments].span};
}

std::string Under(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() || name.empty() ? "" : "/").append(name);
}

std::string ResourcesOf(const Loader& loader, const Module& module) {
  const bool is_bare = !module.build_file && loader.Below(Under(module.folder, "src/main")).empty();
  return is_bare ? module.folder : Under(module.folder, kResources);
}

bool Strip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// The file or the folder in the container that a path means. The working folder is not known.
std::optional<std::string> MountedPath(const Workload* workload, std::string_view written) {
  Strip(written, "./");
  while (written.starts_with("//")) written.remove_prefix(1);
  if (written.ends_with('/')) written.remove_suffix(1);
  for (const MountedFile& mount :
       workload != nullptr && !written.empty() ? workload->files : std::span<const MountedFile>()) {
    for (const std::string_view path : {std::string_view(mount.path), Folder(mount.path)}) {
      const bool is_it = written.starts_with('/') ? path == written : path.ends_with("/" + std::string(written));
      if (is_it && mount.file != kNoFile) return std::string(path);
    }
  }
  return std::nullopt;
}

const Node* FindRepeatedKey(const Node& node) {
  std::set<std::string_view> keys;
  for (const Node& child : node.children) {
    if (node.IsMap() && !keys.insert(child.key).second) return &child;
    if (const Node* repeated = FindRepeatedKey(child)) return repeated;
  }
  return nullptr;
}

void ReportProblems(Loader& loader, const ConfigFile& file, const Document& document) {
  if (!file.file->mentions_kafka || document.is_template) return;
  if (document.problem) loader.Report(*document.problem);
  if (file.syntax != Syntax::kYaml) return;
  for (const Node& root : document.roots) {
    if (const Node* repeated = FindRepeatedKey(root)) {
      const std::string message = fmt::format(
          "the key \"{}\" is repeated in one map, so Spring Boot refuses the file and does not start", repeated->key);
      loader.Report({FileProblem::Kind::kSyntax, message, repeated->key_span});
    }
  }
}

}  // namespace

std::optional<Syntax> SpringSyntax(std::string_view extension) {
  const std::string lower = Lower(extension);
  if (lower == "properties") return Syntax::kSpringProperties;
  if (lower == "yml" || lower == "yaml") return Syntax::kYaml;
  return std::nullopt;
}

ConfigFiles::ConfigFiles(Loader& loader, const Module& module)
    : ModuleText(loader, module), classpath_{ResourcesOf(loader, module)} {
  for (const Module* library : module.libraries) classpath_.push_back(ResourcesOf(loader, *library));
}

std::optional<ConfigLocation> ConfigFiles::Locate(std::string_view written, const ConfigFile* importer,
                                                  const Workload* workload) const {
  ConfigLocation location;
  if (const std::size_t hint = written.rfind("[."); hint != std::string_view::npos && written.ends_with(']')) {
    location.syntax = SpringSyntax(written.substr(hint + 2, written.size() - hint - 3));
    written = written.substr(0, hint);
  }
  std::string base;
  std::optional<std::string> mounted;
  if (Strip(written, "file:")) {
    base = module().folder;
    mounted = MountedPath(workload, written);
  } else if (importer != nullptr && importer->mounted_in != nullptr && !Contains(written, ":")) {
    mounted = MountedPath(workload, written);
  } else if (Strip(written, "classpath:") || Strip(written, "classpath*:") || written.starts_with('/') ||
             importer == nullptr) {
    location.on_classpath = true;
    Strip(written, "/");
  } else {
    location.on_classpath = importer->on_classpath;
    base = importer->folder;
  }
  const std::optional<std::string> path = mounted ? mounted : JoinPath(base, written);
  if (mounted) location.mounted_in = workload;
  if (!path || Contains(written, ":") || Contains(written, "*")) return std::nullopt;
  location.path = *path;
  if (written.empty() || written.ends_with('/')) {
    location.names = {"application"};
  } else if (!location.syntax) {
    location.syntax = SpringSyntax(Extension(*path));
    if (!location.syntax) return std::nullopt;
    location.extension = fmt::format(".{}", Extension(*path));
    location.path.resize(path->size() - location.extension.size());
  }
  return location;
}

std::vector<std::string> ConfigFiles::Candidates(bool on_classpath, std::string_view path) const {
  if (!on_classpath) return {std::string(path)};
  std::vector<std::string> paths;
  paths.reserve(classpath_.size());
  for (const std::string& root : classpath_) paths.push_back(Under(root, path));
  return paths;
}

void ConfigFiles::NoteProfiles(const std::string& stem_path) {
  if (!noted_stems_.insert(stem_path).second) return;
  const std::span<const SourceFile> files = loader().Below(Folder(stem_path));
  const std::string prefix = stem_path + "-";
  for (auto at = std::ranges::lower_bound(files, std::string_view(prefix), {}, &SourceFile::path);
       at != files.end() && at->path.starts_with(prefix); ++at) {
    if (Folder(at->path) != Folder(stem_path) || !SpringSyntax(Extension(at->path))) continue;
    const std::string_view profile = Stem(at->path).substr(FileName(prefix).size());
    if (!profile.empty() && std::ranges::find(profiles_, profile) == profiles_.end()) profiles_.emplace_back(profile);
  }
}

std::vector<ConfigFile> ConfigFiles::Find(const ConfigLocation& location, std::string_view profile) {
  std::vector<std::string> stems;
  std::vector<std::string> extensions = {".yaml", ".yml", ".properties"};
  stems.reserve(location.names.size());
  for (const std::string& name : location.names) stems.push_back(Under(location.path, name));
  if (location.names.empty()) {
    stems = {location.path};
    extensions = {location.extension};
  }
  std::vector<ConfigFile> found;
  std::string path;
  for (const std::string& stem : stems) {
    const std::vector<std::string> candidates = Candidates(location.on_classpath, stem);
    if (profile.empty()) std::ranges::for_each(candidates, [this](const std::string& path) { NoteProfiles(path); });
    const std::string suffix = profile.empty() ? "" : std::string("-").append(profile);
    for (const std::string& extension : extensions) {
      if (location.mounted_in != nullptr) {
        const std::vector<MountedFile>& files = location.mounted_in->files;
        const auto mount =
            std::ranges::find(files, path.assign(stem).append(suffix).append(extension), &MountedFile::path);
        if (mount == files.end() || mount->file == kNoFile) continue;
        found.push_back({loader().Find(loader().Path(mount->file)),
                         location.syntax.value_or(SpringSyntax(Extension(path)).value_or(Syntax::kYaml)), false,
                         std::string(Folder(stem)), location.mounted_in, mount->text.get()});
        continue;
      }
      // The class path yields only its first file of a name.
      for (const std::string& candidate : candidates) {
        const SourceFile* file = loader().Find(path.assign(candidate).append(suffix).append(extension));
        if (file == nullptr) continue;
        const Syntax syntax = location.syntax ? *location.syntax : *SpringSyntax(extension.substr(1));
        found.push_back({file, syntax, location.on_classpath, std::string(Folder(stem))});
        break;
      }
    }
  }
  return found;
}

const Document& ConfigFiles::Parse(const ConfigFile& file) const {
  return file.text != nullptr ? loader().ReadEmbedded(*file.text, file.syntax)
                              : loader().ReadDocument(file.file->id, file.syntax);
}

const std::vector<PropertySource>& ConfigFiles::Read(const ConfigFile& file) {
  const auto [entry, is_new] = documents_.try_emplace(file.Identity());
  if (!is_new) return entry->second;
  const Document& document = Parse(file);
  ReportProblems(loader(), file, document);
  if (const std::optional<FileProblem> excess = TooManyDocuments(document)) {
    loader().Report(*excess);
    return entry->second;
  }
  const bool has_repeats = std::ranges::any_of(document.roots, FindRepeatedKey);
  for (const Node& root : document.roots) {
    PropertySource source = FlattenDocument(root, file.syntax);
    for (Property& property : source.properties()) {
      FillBuildTokens(property.value, loader(), module());
      // A key that is repeated in YAML is already reported, as the file's problem.
      if (file.syntax == Syntax::kYaml && has_repeats) property.duplicates.clear();
    }
    // To the old loader, `#---` is a comment.
    if (file.syntax != Syntax::kYaml && !entry->second.empty() && IsLegacy(module().framework_version)) {
      for (Property& property : source.properties()) entry->second.back().Add(std::move(property));
    } else {
      entry->second.push_back(std::move(source));
    }
  }
  return entry->second;
}

std::optional<Value> ConfigFiles::GapIn(const ConfigFile& file) const {
  const Document& document = Parse(file);
  if (const std::optional<FileProblem> excess = TooManyDocuments(document))
    return Value::Unknown({Cause::kLimit, "the number of documents"}, excess->span);
  if (!document.problem) return std::nullopt;
  const Cause::Kind kind = document.is_template ? Cause::kTemplate : Cause::kUnreadable;
  return Value::Unknown({kind, std::string(FileName(file.file->path))}, document.problem->span);
}

std::vector<FileId> ConfigFiles::FilesRead() const {
  std::vector<FileId> files;
  files.reserve(documents_.size());
  for (const auto& [file, documents] : documents_) files.push_back(file.first);
  return files;
}

std::vector<const PropertySource*> ConfigFiles::Documents() const {
  std::vector<const PropertySource*> all;
  for (const auto& [file, documents] : documents_) {
    for (const PropertySource& document : documents) all.push_back(&document);
  }
  return all;
}

}  // namespace kafkalint
