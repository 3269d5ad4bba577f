#include "resolve/platform/containers/compose_files.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/compose_syntax.h"

namespace kafkalint {
namespace {

// Each in the order in which compose looks for them.
constexpr auto kDefaultComposeFiles =
    std::to_array<std::string_view>({"compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"});
constexpr auto kDefaultOverrideFiles = std::to_array<std::string_view>(
    {"compose.override.yml", "compose.override.yaml", "docker-compose.override.yml", "docker-compose.override.yaml"});

const SourceFile* FirstPresent(Loader& loader, std::string_view folder, std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    if (const SourceFile* file = loader.Find(JoinPath(folder, name).value_or(""))) return file;
  }
  return nullptr;
}

const SourceFile* FindYaml(Loader& loader, std::string_view folder, const std::string& stem) {
  return FirstPresent(loader, folder, std::array<std::string_view, 2>{stem + ".yaml", stem + ".yml"});
}

bool ClearsAnything(const Node& node) {
  return node.tag == Node::Tag::kReset || node.tag == Node::Tag::kOverride ||
         std::ranges::any_of(node.children, ClearsAnything);
}

/// Whether the file makes sense only on top of another.
bool Amends(Loader& loader, FileId file) {
  const Node& root = loader.ReadDocument(file, Syntax::kYaml).roots[0];
  const auto amends = [&](const Node& service) {
    return !service["extends"] && ((!service["image"] && !service["build"]) || ClearsAnything(service));
  };
  return Stem(loader.Path(file)).ends_with(".override") ||
         (!root["include"] && std::ranges::any_of(root["services"].children, amends));
}

/// The file that this one amends, if it does.
const SourceFile* BaseOf(Loader& loader, FileId file) {
  const std::string_view path = loader.Path(file);
  if (!Amends(loader, file)) return nullptr;
  const SourceFile* base = FindYaml(loader, Folder(path), std::string(Stem(Stem(path))));
  if (base == nullptr || base->id == file) base = FirstPresent(loader, Folder(path), kDefaultComposeFiles);
  return base != nullptr && base->id != file ? base : nullptr;
}

class ProjectFinder {
 public:
  explicit ProjectFinder(Loader& loader) : loader_(loader) {}

  /// The project that COMPOSE_FILE in a folder's `.env` names.
  void AddListed(std::string_view folder) {
    const ComposeScope scope = {std::string(folder), std::make_shared<Settings>(WithDotEnv(loader_, folder, {}))};
    const Setting* listed = scope.variables->Find("COMPOSE_FILE");
    if (listed == nullptr || listed->value.certainty == Certainty::kUnknown) return;
    const Setting* stated = scope.variables->Find("COMPOSE_PATH_SEPARATOR");
    // Windows has a semicolon.
    const char usual = Contains(listed->value.text, ";") ? ';' : ':';
    std::vector<Value> paths;
    for (const std::string_view piece :
         Split(listed->value.text, stated != nullptr && stated->value.text.size() == 1 ? stated->value.text[0] : usual))
      paths.push_back(scope.PathOf(Value::Known(std::string(piece), listed->value.span)));
    if (!paths[0].IsKnown() || loader_.Find(paths[0].text) == nullptr) return;
    Add(paths[0].text, paths, *scope.variables);
  }

  void AddDefault(FileId file) {
    const SourceFile* base = FirstPresent(loader_, Folder(loader_.Path(file)), kDefaultComposeFiles);
    if (base != nullptr && base->id == file && !taken_.contains(base->path))
      AddFiles(base->path, {base, FirstPresent(loader_, Folder(base->path), kDefaultOverrideFiles)});
  }

  void AddAlternative(FileId file) {
    const std::string_view path = loader_.Path(file);
    if (taken_.contains(path)) return;
    AddFiles(path, {BaseOf(loader_, file), loader_.Find(path),
                    FindYaml(loader_, Folder(path), std::string(Stem(path)) + ".override")});
  }

  std::vector<ComposeProject> Take() { return std::move(projects_); }

 private:
  void AddFiles(std::string_view name, const std::vector<const SourceFile*>& files) {
    std::vector<Value> paths;
    for (const SourceFile* file : files) {
      if (file != nullptr) paths.push_back(Value::Known(std::string(file->path), {file->id}));
    }
    Add(std::string(name), paths, {});
  }

  void Add(const std::string& name, const std::vector<Value>& paths, const Settings& outer) {
    const std::string folder(Folder(paths[0].text));
    // Two `.env` files may name one file.
    const bool is_new = names_.insert(name).second;
    projects_.push_back({.environment = is_new ? name : name + "#" + std::to_string(projects_.size()),
                         .folder = folder,
                         .variables = std::make_shared<Settings>(WithDotEnv(loader_, folder, outer)),
                         .files = paths});
    // A base that is only read below another file still runs alone.
    for (auto path = std::ranges::find(paths, name, &Value::text); path != paths.end(); ++path)
      taken_.insert(path->text);
  }

  Loader& loader_;
  std::vector<ComposeProject> projects_;
  std::set<std::string> names_;
  std::set<std::string, std::less<>> taken_;
};

std::set<std::string_view> FoldersAbove(Loader& loader, const std::vector<FileId>& files) {
  std::set<std::string_view> folders;
  for (const FileId file : files) {
    std::string_view folder = Folder(loader.Path(file));
    while (folders.insert(folder).second) folder = Folder(folder);
  }
  return folders;
}

/// A file that another includes or extends is a part of that one. A folder's default file also runs by itself, though
/// a file beside it extends its services.
void DropParts(Loader& loader, std::vector<ComposeProject>& projects) {
  std::set<std::string_view> parts;
  for (const ComposeProject& project : projects) {
    const SourceFile* usual = FirstPresent(loader, project.folder, kDefaultComposeFiles);
    for (const FileId file : project.included) parts.insert(loader.Path(file));
    for (const FileId file : project.extended) {
      if (loader.Path(file) != project.environment && (usual == nullptr || usual->id != file))
        parts.insert(loader.Path(file));
    }
  }
  std::erase_if(projects, [&](const ComposeProject& project) { return parts.contains(project.environment); });
}

}  // namespace

bool IsComposeFile(std::string_view path, const Document& document) {
  if (document.roots.empty() || document.is_template) return false;
  const Node& root = document.roots[0];
  if (Contains(FileName(path), "compose")) return root["services"].IsMap() || root["include"].IsList();
  const auto names_image = [](const Node& service) { return service["image"].IsScalar() || service["build"]; };
  return document.roots.size() == 1 && root["services"].IsMap() && !root["stages"] &&
         !FileName(path).starts_with("values") && std::ranges::any_of(root["services"].children, names_image);
}

std::vector<ComposeProject> ComposeProjects(Loader& loader, const std::vector<FileId>& files) {
  ProjectFinder finder(loader);
  for (const std::string_view folder : FoldersAbove(loader, files)) finder.AddListed(folder);
  for (const FileId file : files) finder.AddDefault(file);
  // An override file comes last, as its base may take it.
  for (const bool overrides : {false, true}) {
    for (const FileId file : files) {
      if (Stem(loader.Path(file)).ends_with(".override") == overrides) finder.AddAlternative(file);
    }
  }
  std::vector<ComposeProject> projects = finder.Take();
  std::ranges::sort(projects, {}, &ComposeProject::environment);
  loader.ForEach(projects.size(), [&](std::size_t i) { LoadComposeProject(loader, projects[i]); });
  DropParts(loader, projects);
  return projects;
}

}  // namespace kafkalint
