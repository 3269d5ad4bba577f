#include "resolve/platform/containers/compose_files.h"

#include <algorithm>
#include <set>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

constexpr int kDeepestInclude = 8;
constexpr int kMostLoads = 2000;

bool IsComplete(const Node& service) { return service["image"] || service["build"] || service["extends"]; }

Node Normalised(Node service) {
  Node* environment = FindChild(service, "environment");
  if (environment != nullptr && environment->IsList()) {
    environment->kind = Node::Kind::kMap;
    for (Node& item : environment->children) item = EntryOf(item);
  }
  return service;
}

void MergeService(Node& base, Node patch) {
  for (const std::string_view key : {"ports", "volumes", "env_file"}) {
    Node* later = FindChild(patch, key);
    if (later == nullptr || !*later) continue;
    Node all = {.kind = Node::Kind::kList, .key = later->key, .span = later->span};
    for (const Node* item : ItemsOf(base[key])) all.children.push_back(*item);
    for (const Node* item : ItemsOf(*later)) all.children.push_back(*item);
    *later = std::move(all);
  }
  MergeNodes(base, patch);
}

class ProjectBuilder {
 public:
  ProjectBuilder(Loader& loader, std::set<FileId>& referenced) : loader_(loader), referenced_(referenced) {}

  void Add(FileId file, Node& services, int depth = 0) {
    if (depth > kDeepestInclude || ++loads_ > kMostLoads) return;
    const Node& root = RootOf(file);
    for (const Node* include : ItemsOf(root["include"])) {
      for (const Node* path : ItemsOf(include->IsMap() ? (*include)["path"] : *include)) {
        if (const SourceFile* included = Refer(file, *path)) Add(included->id, services, depth + 1);
      }
    }
    for (const Node& service : root["services"].children) {
      if (service.IsMap()) MergeService(ChildOf(services, service.key), Extended(service, file, 0));
    }
  }

 private:
  const Node& RootOf(FileId file) {
    static const Node kEmpty;
    const Document& document = loader_.ReadDocument(file, Syntax::kYaml);
    return document.roots.empty() ? kEmpty : document.roots[0];
  }

  const SourceFile* Refer(FileId from, const Node& path) {
    const SourceFile* file = loader_.Find(JoinPath(Folder(loader_.Path(from)), path.text).value_or(""));
    if (file != nullptr && file->id != from) referenced_.insert(file->id);
    return file;
  }

  Node Extended(const Node& service, FileId file, int depth) {
    const Node& extends = service["extends"];
    if (!extends) return Normalised(service);
    const SourceFile* other = extends["file"] ? Refer(file, extends["file"]) : loader_.Find(loader_.Path(file));
    const std::string& name = extends.IsMap() ? extends["service"].text : extends.text;
    const Node* parent = other == nullptr ? nullptr : RootOf(other->id)["services"].Find(name);
    if (parent == nullptr || depth > kDeepestInclude) return Normalised(service);
    Node merged = Extended(*parent, other->id, depth + 1);
    Node own = Normalised(service);
    // An `extends` that is left marks a service whose base was not found.
    std::erase_if(own.children, [](const Node& entry) { return entry.key == "extends"; });
    MergeService(merged, std::move(own));
    merged.key = service.key;
    merged.key_span = service.key_span;
    return merged;
  }

  Loader& loader_;
  std::set<FileId>& referenced_;
  int loads_ = 0;
};

const SourceFile* FindYaml(Loader& loader, std::string_view folder, const std::string& stem) {
  const SourceFile* file = loader.Find(JoinPath(folder, stem + ".yaml").value_or(""));
  return file != nullptr ? file : loader.Find(JoinPath(folder, stem + ".yml").value_or(""));
}

/// The file that this one amends, if it does.
const SourceFile* BaseOf(Loader& loader, FileId file) {
  const std::string_view path = loader.Path(file);
  const std::vector<Node>& services = loader.ReadDocument(file, Syntax::kYaml).roots[0]["services"].children;
  if (std::ranges::all_of(services, IsComplete) && !Stem(path).ends_with(".override")) return nullptr;
  for (const std::string& stem :
       {std::string(Stem(Stem(path))), std::string("compose"), std::string("docker-compose")}) {
    const SourceFile* base = FindYaml(loader, Folder(path), stem);
    if (base != nullptr && base->id != file) return base;
  }
  return nullptr;
}

}  // namespace

bool IsComposeFile(std::string_view path, const Document& document) {
  if (document.roots.size() != 1 || document.is_template) return false;
  const Node& root = document.roots[0];
  if (Contains(FileName(path), "compose")) return root["services"].IsMap() || root["include"].IsList();
  const auto names_image = [](const Node& service) { return service["image"].IsScalar() || service["build"]; };
  return root["services"].IsMap() && !root["stages"] && !FileName(path).starts_with("values") &&
         std::ranges::any_of(root["services"].children, names_image);
}

std::vector<ComposeProject> ComposeProjects(Loader& loader, const std::vector<FileId>& files) {
  std::vector<std::pair<FileId, ComposeProject>> all;
  std::set<FileId> referenced;
  for (const FileId file : files) {
    const std::string_view path = loader.Path(file);
    const SourceFile* base = BaseOf(loader, file);
    if (base != nullptr && Stem(path).ends_with(".override")) continue;
    ComposeProject project = {.environment = std::string(path), .folder = std::string(Folder(path))};
    ProjectBuilder builder(loader, referenced);
    if (base != nullptr) builder.Add(base->id, project.services);
    builder.Add(file, project.services);
    if (const SourceFile* override = FindYaml(loader, project.folder, std::string(Stem(path)) + ".override")) {
      builder.Add(override->id, project.services);
    }
    all.emplace_back(file, std::move(project));
  }
  std::vector<ComposeProject> projects;
  for (auto& [file, project] : all) {
    if (!referenced.contains(file)) projects.push_back(std::move(project));
  }
  return projects;
}

}  // namespace kafkalint
