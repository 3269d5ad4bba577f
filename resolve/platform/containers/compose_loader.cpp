#include "resolve/platform/containers/compose_loader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/limits.h"
#include "model/path.h"
#include "resolve/platform/containers/compose_syntax.h"
#include "resolve/platform/containers/interpolation.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

constexpr std::size_t kDeepestReference = 32;
constexpr int kMostReferences = 10'000;

ComposeNode& SectionOf(ComposeNode& model, std::string_view name) {
  if (!model[name]) model.Add({.kind = ComposeNode::Kind::kMap, .key = std::string(name)});
  return *model.Find(name);
}

/// A variable of an included file that is named in a list takes its value from that file's own `.env`.
void PassVariables(ComposeNode& model, const Settings& variables) {
  for (ComposeNode& service : SectionOf(model, "services").children) {
    ComposeNode* environment = service.Find("environment");
    if (environment == nullptr || !environment->is_list) continue;
    for (ComposeNode& variable : environment->children) {
      const Setting* passed = variable.is_passed ? variables.Find(variable.key) : nullptr;
      if (passed == nullptr) continue;
      variable.value = passed->value;
      variable.is_passed = false;
    }
  }
}

/// Compose rewrites the paths of a service that comes from another file, and then tells its files apart by the new
/// ones.
void RenameEnvFiles(ComposeNode& service, const std::string& folder) {
  ComposeNode* files = service.Find("env_file");
  if (files == nullptr) return;
  for (ComposeNode& file : std::exchange(files->children, {})) {
    if (file.value.IsKnown()) file.key = folder.empty() ? "/" + file.value.text : file.value.text;
    files->Add(std::move(file));
  }
}

/// Once a file is loaded, a service's list of networks is a map, so a later file's tags can take entries out.
void FinishLoading(ComposeNode& service) {
  if (ComposeNode* networks = service.Find("networks")) networks->is_list = false;
}

/// Where two included files give one name, the first is laid over the second.
void Import(ComposeNode entry, ComposeNode& section) {
  ComposeNode* first = section.Find(entry.key);
  if (first == nullptr) return section.Add(std::move(entry));
  const bool stays_map = first->key_span == entry.key_span && !(*first)["environment"].is_list;
  first->Merge(std::exchange(*first, std::move(entry)));
  if (ComposeNode* environment = first->Find("environment"); environment != nullptr && stays_map)
    environment->is_list = false;
}

/// Along a chain of `extends`, Compose 5 skips a variable that it has seen with the same value, even if that was
/// replaced since. This is not documented, so other releases may differ.
void DoubtRestoredVariables(const ComposeNode& base, ComposeNode& service) {
  ComposeNode* environment = service.Find("environment");
  if (environment == nullptr) return;
  for (ComposeNode& variable : environment->children) {
    const ComposeNode& earlier = base["environment"][variable.key];
    if (earlier.value.text != variable.value.text && std::ranges::count(earlier.former_texts, variable.value.text) > 0)
      variable.Doubt(Value::Unknown({Cause::kUnsupportedForm}, variable.key_span));
  }
}

ComposeNode LaidOver(ComposeNode base, const Node& written, ComposeNode later) {
  base.Clear(written);
  base.Merge(std::move(later));
  return base;
}

class ComposeLoader {
 public:
  ComposeLoader(Loader& loader, ComposeProject& project) : loader_(loader), project_(project) {}

  void Load(const std::vector<Value>& paths, const ComposeScope& scope, ComposeNode& model) {
    for (const Value& path : paths) {
      const SourceFile* file = FileAt(path);
      if (file == nullptr || !Enter({file->id}, path.span)) {
        model.Doubt(Value::Unknown({Cause::kNotFound, "a compose file"}, path.span));
        continue;
      }
      if (open_.size() > 1) project_.included.insert(file->id);
      const Document& document = loader_.ReadDocument(file->id, Syntax::kYaml);
      for (const Node& root : document.roots) Apply(root, scope, model);
      if (document.problem || document.is_template) {
        model.Doubt(Value::Unknown({document.problem ? Cause::kUnreadable : Cause::kTemplate, "a compose file"},
                                   document.problem ? document.problem->span : Span{file->id}));
      }
      open_.pop_back();
    }
    if (!model.gap) return;
    project_.is_partial = true;
    for (ComposeNode& service : SectionOf(model, "services").children) service.gap = service.gap.value_or(*model.gap);
  }

 private:
  const SourceFile* FileAt(const Value& path) const { return path.IsKnown() ? loader_.Find(path.text) : nullptr; }

  /// False for a file or a service that is being read already, and past the limits.
  bool Enter(Span what, Span from) {
    if (std::ranges::find(open_, what) != open_.end()) return false;
    if (open_.size() <= kDeepestReference && ++references_ <= kMostReferences) {
      open_.push_back(what);
      return true;
    }
    if (!std::exchange(has_passed_limit_, true)) {
      loader_.Report({FileProblem::Kind::kLimit,
                      fmt::format("include and extends go past the limit of {} levels, or of {} references in all",
                                  kDeepestReference, kMostReferences),
                      from});
    }
    return false;
  }

  void Apply(const Node& root, const ComposeScope& scope, ComposeNode& model) {
    ComposeNode own = ComposeNode::Map();
    for (const Node* include : ItemsOf(root["include"])) Include(*include, scope, own);
    const ComposeNode included = own["services"];
    for (const char* section : {"configs", "secrets"}) {
      for (const Node& config : root[section].children) SectionOf(own, section).Add(ReadComposeConfig(config, scope));
    }
    const Node& services = root["services"];
    ComposeNode& section = SectionOf(own, "services");
    for (const Node& service : services.children) {
      if (!service || service.tag == Node::Tag::kReset) continue;
      ComposeNode whole = Extended(service, services, scope, included);
      FinishLoading(whole);
      ComposeNode* earlier = section.Find(service.key);
      if (earlier != nullptr) {
        *earlier = std::move(whole);
      } else {
        section.Add(std::move(whole));
      }
    }
    if (section.gap && section.gap->cause.kind == Cause::kTooManySettings) {
      loader_.Report({FileProblem::Kind::kLimit,
                      fmt::format("the project has more than the limit of {} services", kMostSettings),
                      section.gap->span});
    }
    for (const Node* part : {&root, &services}) {
      if (part->tag == Node::Tag::kUnknown) own.Doubt(Value::Unknown({Cause::kUnsupportedForm}, part->span));
    }
    model.Clear(root);
    model.Merge(std::move(own));
  }

  Settings VariablesOfInclude(const Node& include, const ComposeScope& outer, std::string_view folder) {
    if (!include["env_file"]) return WithDotEnv(loader_, folder, *outer.variables);
    Settings variables;
    for (const Node* item : ItemsOf(include["env_file"])) {
      if (const SourceFile* file = FileAt(outer.PathOf(outer.ValueOf(*item)))) {
        ReadEnvFile(loader_, file->id, *outer.variables, variables);
      } else if (item->text != "/dev/null") {
        DoubtVariables(variables, {Cause::kUnreadable, "an environment file"}, item->span);
      }
    }
    variables.Overlay(*outer.variables);
    return variables;
  }

  /// An included file is a project of its own.
  void Include(const Node& include, const ComposeScope& outer, ComposeNode& model) {
    std::vector<Value> paths;
    for (const Node* path : ItemsOf(include.IsMap() ? include["path"] : include))
      paths.push_back(outer.PathOf(outer.ValueOf(*path)));
    if (paths.empty()) return;
    const Node& directory = include["project_directory"];
    const Value folder =
        directory ? outer.PathOf(outer.ValueOf(directory)) : Value::Known(std::string(Folder(paths[0].text)));
    if (!folder.IsKnown()) paths = {folder};
    const ComposeScope scope = {folder.text,
                                std::make_shared<Settings>(VariablesOfInclude(include, outer, folder.text))};
    ComposeNode included = ComposeNode::Map();
    Load(paths, scope, included);
    PassVariables(included, *scope.variables);
    for (ComposeNode& service : SectionOf(included, "services").children) {
      RenameEnvFiles(service, outer.folder);
      ComposeNode* build = service.Find("build");
      if (build != nullptr && !build->gap && !(*build)["context"])
        build->Add({.kind = ComposeNode::Kind::kValue, .key = "context", .value = folder});
    }
    for (ComposeNode& section : included.children) {
      for (ComposeNode& entry : section.children) Import(std::move(entry), SectionOf(model, section.key));
    }
  }

  /// `services` are those of the service's own file, and `included` those that the file includes.
  ComposeNode Extended(const Node& service, const Node& services, const ComposeScope& scope,
                       const ComposeNode& included) {
    ComposeNode own = ReadComposeService(service, scope);
    if (included[service.key]) own = LaidOver(included[service.key], service, std::move(own));
    const Node& extends = service["extends"];
    if (!extends || extends.tag == Node::Tag::kReset) return own;
    ComposeNode base;
    if (Enter(service.key_span, extends.span)) {
      base = Base(extends, services, scope, included);
      open_.pop_back();
    }
    if (!base)
      base = {.kind = ComposeNode::Kind::kMap,
              .gap = Value::Unknown({Cause::kNotFound, "the extended service"}, extends.span)};
    DoubtRestoredVariables(base, own);
    base.key = own.key;
    base.key_span = own.key_span;
    return LaidOver(std::move(base), service, std::move(own));
  }

  ComposeNode Base(const Node& extends, const Node& services, const ComposeScope& scope, const ComposeNode& included) {
    const std::string name = scope.ValueOf(extends.IsMap() ? extends["service"] : extends).text;
    if (!extends["file"]) return services[name] ? Extended(services[name], services, scope, included) : included[name];
    const SourceFile* file = FileAt(scope.PathOf(scope.ValueOf(extends["file"])));
    if (file == nullptr) return {};
    project_.extended.insert(file->id);
    const Document& document = loader_.ReadDocument(file->id, Syntax::kYaml);
    if (document.roots.size() != 1 || document.is_template) return {};
    const Node& others = document.roots[0]["services"];
    if (!others[name]) return {};
    ComposeNode base = Extended(others[name], others, {std::string(Folder(file->path)), scope.variables}, {});
    RenameEnvFiles(base, scope.folder);
    FinishLoading(base);
    return base;
  }

  Loader& loader_;
  ComposeProject& project_;
  std::vector<Span> open_;
  int references_ = 0;
  bool has_passed_limit_ = false;
};

}  // namespace

void LoadComposeProject(Loader& loader, ComposeProject& project) {
  ComposeLoader(loader, project).Load(project.files, {project.folder, project.variables}, project.model);
}

Settings WithDotEnv(Loader& loader, std::string_view folder, const Settings& outer) {
  Settings variables;
  if (const SourceFile* file = loader.Find(JoinPath(folder, ".env").value_or("")))
    ReadEnvFile(loader, file->id, outer, variables);
  variables.Overlay(outer);
  return variables;
}

}  // namespace kafkalint
