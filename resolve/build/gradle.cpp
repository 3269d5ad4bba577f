#include "resolve/build/gradle.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <unordered_map>

#include "kafka/library/key_spelling.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/build/gradle_project.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostExtensions = 64;

/// What the projects of one settings file share.
struct Build {
  std::string_view root;
  VersionCatalog catalog;
  /// Convention plug-ins by their ids.
  std::unordered_map<std::string_view, const GradleScript*> plugins;
  /// The other scripts and the constants of buildSrc and build-logic.
  std::vector<const GradleScript*> logic;
  /// Folders by the letters of their names, for projects that the settings file has moved.
  std::unordered_map<std::string, std::string_view> projects;
};

std::string Inside(std::string_view folder, std::string_view relative) {
  return JoinPath(folder, relative).value_or("");
}

/// Of a project such as ":libs:core".
std::string ProjectFolder(std::string_view root, std::string_view path) {
  return Inside(root, ReplaceAll(path.substr(path.starts_with(':') ? 1 : 0), ":", "/"));
}

class GradleReader {
 public:
  GradleReader(Loader& loader, std::span<const std::string_view> folders) : loader_(loader) {
    for (const std::string_view folder : folders) BuildOf(folder).projects.emplace(Letters(FileName(folder)), folder);
  }

  BuildFacts FactsOf(std::string_view folder) {
    const Build& build = BuildOf(folder);
    GradleScope scope = ScopeOf(folder, build);
    GradleProject project(scope);
    const GradleScript* own = ScriptIn(folder, "build");
    if (own == nullptr) project.MarkIncomplete();
    if (own != nullptr) project.Read(own->own);
    for (std::string_view above = folder; above != build.root;) {
      above = Folder(above);
      if (const GradleScript* script = ScriptIn(above, "build")) ReadAncestor(*script, folder, build, project);
    }
    ReadExtensions(folder, build, scope, project);
    FindFrameworkVersion(build, project);
    if (own != nullptr) project.ReadMainClass(own->own);
    BuildFacts facts = project.Finish();
    for (const std::string_view path : project.projects()) AddSibling(path, build, facts);
    const GradleScript* settings = ScriptIn(folder, "settings");
    if (settings != nullptr && settings->variables.contains("rootProject.name")) {
      facts.name = settings->variables.at("rootProject.name").text;
    }
    return facts;
  }

 private:
  const GradleScript* Script(std::string_view path) {
    const SourceFile* file = loader_.Find(path);
    if (file == nullptr) return nullptr;
    const auto [entry, is_new] = scripts_.try_emplace(file->id);
    if (is_new && Extension(path) == "properties") {
      for (const Node& root : loader_.ReadDocument(file->id, Syntax::kProperties).roots) {
        for (const Node& property : root.children) entry->second.variables[property.key] = property.ToValue();
      }
    } else if (is_new) {
      entry->second = loader_.ReadGradleScript(file->id);
    }
    return &entry->second;
  }

  const GradleScript* ScriptIn(std::string_view folder, const std::string& stem) {
    const GradleScript* groovy = Script(Inside(folder, stem + ".gradle"));
    return groovy != nullptr ? groovy : Script(Inside(folder, stem + ".gradle.kts"));
  }

  std::optional<std::string_view> NearestSettings(std::string_view folder) {
    while (!folder.empty() && ScriptIn(folder, "settings") == nullptr) folder = Folder(folder);
    return ScriptIn(folder, "settings") != nullptr ? std::optional(folder) : std::nullopt;
  }

  bool Includes(std::string_view root, std::string_view folder) {
    const auto names_it = [&](const GradleToken& token) { return ProjectFolder(root, token.text) == folder; };
    return std::ranges::any_of(ScriptIn(root, "settings")->own, [&](const GradleStatement& statement) {
      return statement.tokens[0].text == "include" && std::ranges::any_of(statement.tokens, names_it);
    });
  }

  Build& BuildOf(std::string_view folder) {
    std::string_view root = NearestSettings(folder).value_or(folder);
    // A build does not read the settings script of a project that it includes.
    const std::optional<std::string_view> outer = root.empty() ? std::nullopt : NearestSettings(Folder(root));
    if (outer && ScriptIn(root, "settings") != nullptr && Includes(*outer, root)) root = *outer;
    const auto [entry, is_new] = builds_.try_emplace(root, Build{.root = root});
    if (is_new) ReadSharedFiles(entry->second);
    return entry->second;
  }

  void ReadSharedFiles(Build& build) {
    for (const SourceFile& file : loader_.Below(Inside(build.root, "gradle"))) {
      if (!file.path.ends_with(".versions.toml")) continue;
      for (const Node& root : loader_.ReadDocument(file.id, Syntax::kToml).roots) {
        AddToCatalog(Stem(Stem(file.path)), root, build.catalog);
      }
    }
    for (const std::string_view logic : {"buildSrc", "build-logic"}) {
      for (const SourceFile& file : loader_.Below(Inside(build.root, logic))) {
        const std::string_view name = FileName(file.path);
        if (Contains(name, ".gradle") && Contains(file.path, "/src/main/")) {
          build.plugins[name.substr(0, name.rfind(".gradle"))] = Script(file.path);
        } else if (Contains(name, ".gradle") || name.ends_with(".kt")) {
          build.logic.push_back(Script(file.path));
        }
      }
    }
  }

  GradleScope ScopeOf(std::string_view folder, const Build& build) {
    GradleScope scope = {.catalog = &build.catalog};
    for (;; folder = Folder(folder)) {
      for (const GradleScript* script :
           {ScriptIn(folder, "build"), Script(Inside(folder, "gradle.properties")), ScriptIn(folder, "settings")}) {
        if (script == nullptr) continue;
        scope.variables.push_back(&script->variables);
        AddAppliedVariables(*script, folder, build, scope);
      }
      if (folder == build.root) break;
    }
    for (const GradleScript* script : build.logic) scope.variables.push_back(&script->variables);
    return scope;
  }

  /// Versions often stand in a script of their own, which the root project applies.
  void AddAppliedVariables(const GradleScript& script, std::string_view folder, const Build& build,
                           GradleScope& scope) {
    for (const GradleStatement& statement : script.own) {
      if (statement.tokens[0].text != "apply") continue;
      const GradleScript* applied = AppliedScript(statement.tokens.back().text, folder, build);
      if (applied != nullptr) scope.variables.push_back(&applied->variables);
    }
  }

  const GradleScript* AppliedScript(std::string_view path, std::string_view folder, const Build& build) {
    if (!Contains(path, ".gradle")) return nullptr;
    if (path.starts_with('$')) return Script(Inside(build.root, path.substr(path.find('/') + 1)));
    const GradleScript* beside = Script(Inside(folder, path));
    return beside != nullptr ? beside : Script(Inside(build.root, path));
  }

  static void ReadAncestor(const GradleScript& script, std::string_view folder, const Build& build,
                           GradleProject& project) {
    const std::string path = ReplaceAll(folder.substr(build.root.empty() ? 0 : build.root.size() + 1), "/", ":");
    for (const std::string& spelling : {path, ":" + path}) {
      const auto block = script.for_project.find(spelling);
      if (block != script.for_project.end()) project.Read(block->second);
    }
    project.Read(script.for_subprojects);
  }

  void ReadExtensions(std::string_view folder, const Build& build, GradleScope& scope, GradleProject& project) {
    for (std::size_t i = 0; i < std::min(project.extensions().size(), kMostExtensions); ++i) {
      const std::string name = project.extensions()[i];
      const auto plugin = build.plugins.find(name);
      const GradleScript* script = plugin != build.plugins.end() ? plugin->second : AppliedScript(name, folder, build);
      if (script != nullptr) {
        scope.variables.push_back(&script->variables);
        project.Read(script->own);
      } else if (Contains(name, ".") || Contains(name, "convention")) {
        project.MarkIncomplete();
      }
    }
  }

  void FindFrameworkVersion(const Build& build, GradleProject& project) {
    std::vector<const GradleScript*> scripts = {ScriptIn(build.root, "build"), ScriptIn(build.root, "settings")};
    scripts.insert(scripts.end(), build.logic.begin(), build.logic.end());
    for (const GradleScript* script : scripts) {
      if (script != nullptr && project.LacksFrameworkVersion()) project.ReadFrameworkVersion(script->own);
    }
  }

  void AddSibling(std::string_view path, const Build& build, BuildFacts& facts) {
    const std::string folder = ProjectFolder(build.root, path);
    const auto named = build.projects.find(Letters(AfterLast(path, path.starts_with("projects.") ? '.' : ':')));
    if (!loader_.Below(folder).empty()) {
      facts.siblings.push_back(folder);
    } else if (named != build.projects.end()) {
      facts.siblings.emplace_back(named->second);
    } else {
      // The settings script may put the build's name before that of each project.
      const auto renamed = build.projects.find(Letters(path.substr(path.find('-') + 1)));
      if (renamed != build.projects.end()) facts.siblings.emplace_back(renamed->second);
      facts.complete = false;
    }
  }

  Loader& loader_;
  std::unordered_map<FileId, GradleScript> scripts_;
  std::map<std::string_view, Build> builds_;
};

}  // namespace

std::vector<BuildFacts> ReadGradleBuilds(Loader& loader, std::span<const std::string_view> folders) {
  GradleReader reader(loader, folders);
  std::vector<BuildFacts> builds;
  builds.reserve(folders.size());
  for (const std::string_view folder : folders) builds.push_back(reader.FactsOf(folder));
  return builds;
}

}  // namespace kafkalint
