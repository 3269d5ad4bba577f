#include "resolve/build/maven.h"

#include <algorithm>
#include <unordered_map>

#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"

namespace kafkalint {
namespace {

/// Bounds on chains of parents, BOMs and properties, which also end cycles.
constexpr std::size_t kMostAncestors = 32;
constexpr int kMostPropertySubstitutions = 32;

using NodesByName = std::unordered_map<std::string_view, const Node*>;

struct Pom {
  std::string_view path;
  const Node* project = nullptr;
  const Pom* parent = nullptr;
  NodesByName properties;
  NodesByName managed;
  std::vector<const Node*> imports;
};

/// A pom and then its parents in the repository.
using Lineage = std::vector<const Pom*>;

Pom ReadPom(Loader& loader, FileId file) {
  static const Node kEmpty;
  const Document& document = loader.ReadDocument(file, Syntax::kXml);
  Pom pom = {.path = loader.Path(file), .project = document.roots.empty() ? &kEmpty : document.roots.data()};
  for (const Node& property : (*pom.project)["properties"].children) pom.properties[property.key] = &property;
  for (const Node& entry : (*pom.project)["dependencyManagement"]["dependencies"].children) {
    if (entry["scope"].text == "import") {
      pom.imports.push_back(&entry);
    } else {
      pom.managed.emplace(entry["artifactId"].text, &entry);
    }
  }
  return pom;
}

Lineage LineageOf(const Pom& pom) {
  Lineage lineage;
  for (const Pom* next = &pom; next != nullptr && lineage.size() < kMostAncestors; next = next->parent) {
    lineage.push_back(next);
  }
  return lineage;
}

const Node& OwnOrParents(const Pom& pom, std::string_view element) {
  const Node& own = (*pom.project)[element];
  return own ? own : (*pom.project)["parent"][element];
}

const Node* FindProperty(const Lineage& lineage, std::string_view name) {
  if (name == "project.version" || name == "project.groupId") return &OwnOrParents(*lineage[0], AfterLast(name, '.'));
  if (name.starts_with("project.parent.")) return (*lineage[0]->project)["parent"].Find(AfterLast(name, '.'));
  for (const Pom* pom : lineage) {
    if (const auto found = pom->properties.find(name); found != pom->properties.end()) return found->second;
  }
  return nullptr;
}

/// The element's text with its properties filled in, at the line that gave the last of them.
Value Expand(const Node& element, const Lineage& lineage) {
  Value value = Value::Known(element.text, element.span);
  for (int i = 0; i < kMostPropertySubstitutions; ++i) {
    const std::size_t open = value.text.find("${");
    const std::size_t close = value.text.find('}', open);
    if (close == std::string::npos) break;
    const Node* property = FindProperty(lineage, std::string_view(value.text).substr(open + 2, close - open - 2));
    if (property == nullptr) break;
    value.text.replace(open, close + 1 - open, property->text);
    value.span = property->span;
  }
  return value;
}

const Framework* FrameworkOfBom(const Node& reference, const Lineage& lineage) {
  const std::string artifact = Expand(reference["artifactId"], lineage).text;
  if (artifact.empty()) return nullptr;
  return FindFramework(
      [&](const FrameworkBuild& build) { return IsAmong(artifact, build.parent) || IsAmong(artifact, build.bom); });
}

void NoteFramework(BuildFacts& facts, const Framework* framework, const Value& version) {
  if (framework == nullptr || facts.framework_version) return;
  // One framework's application may use a library of another.
  if (facts.framework != nullptr && facts.framework != framework) return;
  facts.framework = framework;
  facts.framework_version = ParseVersion(version.text);
  if (facts.framework_version) facts.framework_version_span = version.span;
}

/// The first element below this one that names a main class.
const Node* FindMainClass(const Node& element) {
  for (const Node& child : element.children) {
    if (child.key == "mainClass" || child.key == "Main-Class" || child.key == "Start-Class") return &child;
    if (const Node* deeper = FindMainClass(child)) return deeper;
  }
  return nullptr;
}

/// A plug-in may also name a main class to run it during the build, as for an integration test.
bool OnlyRunsDuringBuild(const Node& plugin) {
  const auto runs = [](const Node& execution) {
    return std::ranges::any_of(execution["goals"].children, [](const Node& goal) { return goal.text == "start"; });
  };
  const auto repackages = [](const Node& execution) {
    return std::ranges::any_of(execution["goals"].children, [](const Node& goal) { return goal.text == "repackage"; });
  };
  const std::vector<Node>& executions = plugin["executions"].children;
  return plugin["artifactId"].text == "exec-maven-plugin" ||
         (std::ranges::any_of(executions, runs) && std::ranges::none_of(executions, repackages));
}

/// A parent's plug-ins and properties reach all its modules, so only the pom's own say that this one is a program.
std::string MainClassOf(const Lineage& lineage) {
  const Node& project = *lineage[0]->project;
  const Node* start_class = FindProperty(lineage, "start-class");
  std::vector<const Node*> builds = {&project["build"]};
  for (const Node& profile : project["profiles"].children) builds.push_back(&profile["build"]);
  for (const Node* build : builds) {
    for (const Node& plugin : (*build)["plugins"].children) {
      const Node* named = FindMainClass(plugin);
      const auto is_its_plugin = [&](const FrameworkBuild& each) { return plugin["groupId"].text == each.group; };
      if (named == nullptr && FindFramework(is_its_plugin) != nullptr) named = start_class;
      if (named != nullptr && !OnlyRunsDuringBuild(plugin)) return Expand(*named, lineage).text;
    }
  }
  return lineage[0]->properties.contains("start-class") ? Expand(*start_class, lineage).text : "";
}

class Reactor {
 public:
  Reactor(Loader& loader, std::span<const FileId> files) : poms_(files.size()) {
    loader.ForEach(files.size(), [&](std::size_t i) { poms_[i] = ReadPom(loader, files[i]); });
    for (const Pom& pom : poms_) by_artifact_[(*pom.project)["artifactId"].text].push_back(&pom);
    for (Pom& pom : poms_) pom.parent = FindParent(pom);
  }

  BuildFacts FactsOf(std::size_t index) const {
    const Lineage lineage = LineageOf(poms_[index]);
    BuildFacts facts = {.name = Expand((*lineage[0]->project)["artifactId"], lineage).text};
    const Node& outer_parent = (*lineage.back()->project)["parent"];
    facts.complete =
        lineage[0]->project->IsMap() && (!outer_parent || FrameworkOfBom(outer_parent, lineage) != nullptr);
    const std::vector<Lineage> managers = Managers(lineage);
    for (const Lineage& manager : managers) ReadFrameworkBom(manager, facts);
    if (const std::optional<Value> managed = ManagedVersion("kafka-clients", managers)) {
      facts.stated_kafka = managed->text;
    }
    for (const Pom* pom : lineage) ReadDependencies(*pom, managers, facts);
    facts.main_class = MainClassOf(lineage);
    const std::string sources = Expand((*lineage[0]->project)["build"]["sourceDirectory"], lineage).text;
    if (const std::size_t at = sources.find("src/main/"); at != std::string::npos && sources.starts_with(".."))
      facts.sources_of = JoinPath(Folder(lineage[0]->path), sources.substr(0, at));
    facts.is_web_archive = (*lineage[0]->project)["packaging"].text == "war";
    return facts;
  }

 private:
  /// Unrelated samples in one repository may share their coordinates, so the nearest is meant.
  const Pom* Find(const Node& reference, const Lineage& from) const {
    const auto found = by_artifact_.find(Expand(reference["artifactId"], from).text);
    if (found == by_artifact_.end() || found->first.empty()) return nullptr;
    const Pom* pom = *Nearest(found->second, from[0]->path, [](const Pom* candidate) { return candidate->path; });
    const std::string group = Expand(reference["groupId"], from).text;
    const std::string& own_group = OwnOrParents(*pom, "groupId").text;
    return group == own_group || Contains(group, "${") || Contains(own_group, "${") ? pom : nullptr;
  }

  const Pom* FindParent(const Pom& pom) const {
    const Node& parent = (*pom.project)["parent"];
    const auto named = by_artifact_.find(parent["artifactId"].text);
    if (!parent || named == by_artifact_.end()) return nullptr;
    const Node& relative = parent["relativePath"];
    std::string path = JoinPath(Folder(pom.path), relative ? relative.text : "..").value_or("");
    if (!path.ends_with(".xml")) path = JoinPath(path, "pom.xml").value_or("");
    const auto at_path = std::ranges::lower_bound(named->second, std::string_view(path), {}, &Pom::path);
    const Pom* found = at_path != named->second.end() && (*at_path)->path == path ? *at_path : Find(parent, {&pom});
    return found == &pom ? nullptr : found;
  }

  /// Whatever may manage versions, strongest first: the lineage, then the repository's BOMs that it imports.
  std::vector<Lineage> Managers(const Lineage& lineage) const {
    std::vector<Lineage> managers = {lineage};
    for (std::size_t i = 0; i < managers.size(); ++i) {
      const Lineage importer = managers[i];
      for (const Pom* pom : importer) {
        for (const Node* import : pom->imports) {
          const Pom* bom = Find(*import, importer);
          if (bom != nullptr && managers.size() < kMostAncestors) managers.push_back(LineageOf(*bom));
        }
      }
    }
    return managers;
  }

  static std::optional<Value> ManagedVersion(std::string_view artifact, const std::vector<Lineage>& managers) {
    for (const Lineage& lineage : managers) {
      for (const Pom* pom : lineage) {
        const auto found = pom->managed.find(artifact);
        if (found != pom->managed.end()) return Expand((*found->second)["version"], lineage);
      }
    }
    return std::nullopt;
  }

  static void ReadFrameworkBom(const Lineage& lineage, BuildFacts& facts) {
    if (facts.framework_manages) return;
    for (const Pom* pom : lineage) {
      for (const Node* import : pom->imports) {
        if (FrameworkOfBom(*import, lineage) == nullptr) continue;
        facts.framework_manages = true;
        NoteFramework(facts, FrameworkOfBom(*import, lineage), Expand((*import)["version"], lineage));
      }
    }
    const Node& parent = (*lineage.back()->project)["parent"];
    if (FrameworkOfBom(parent, lineage) == nullptr) return;
    // What a parent manages wins over any import, and only a parent's properties can be overridden.
    facts.framework_manages = true;
    facts.framework = nullptr;
    facts.framework_version.reset();
    NoteFramework(facts, FrameworkOfBom(parent, lineage), Expand(parent["version"], lineage));
    if (const Node* version = FindProperty(lineage, "kafka.version"))
      facts.stated_kafka = Expand(*version, lineage).text;
  }

  void ReadDependencies(const Pom& pom, const std::vector<Lineage>& managers, BuildFacts& facts) const {
    for (const Node& entry : (*pom.project)["dependencies"].children) ReadDependency(entry, managers, facts);
    for (const Node& profile : (*pom.project)["profiles"].children) {
      const bool active = profile["activation"]["activeByDefault"].text == "true";
      for (const Node& entry : profile["dependencies"].children) {
        if (active) ReadDependency(entry, managers, facts);
        if (!active && entry["scope"].text != "test") facts.complete = false;
      }
    }
  }

  void ReadDependency(const Node& entry, const std::vector<Lineage>& managers, BuildFacts& facts) const {
    const Lineage& lineage = managers[0];
    // A jar of test helpers is another artifact, with a version of its own.
    if (!entry.IsMap() || entry["scope"].text == "test" || entry["classifier"].text == "test") return;
    Dependency dependency = {.group = Expand(entry["groupId"], lineage).text,
                             .artifact = Expand(entry["artifactId"], lineage).text,
                             .span = entry["artifactId"].span};
    const std::optional<Value> version =
        entry["version"] ? Expand(entry["version"], lineage) : ManagedVersion(dependency.artifact, managers);
    if (version) {
      dependency.version = ParseVersion(version->text);
      NoteFramework(facts, FindFramework([&](const FrameworkBuild& build) { return dependency.group == build.group; }),
                    *version);
      const auto same = [&](const Dependency& other) { return other.artifact == dependency.artifact; };
      if (dependency.artifact == "kafka-clients" && std::ranges::none_of(facts.dependencies, same)) {
        facts.stated_kafka = version->text;
      }
    }
    if (const Pom* sibling = Find(entry, lineage)) {
      // Maven fetches the release that is asked for. The repository's code stands in only for a near one.
      const std::optional<Version> built = ParseVersion(OwnOrParents(*sibling, "version").text);
      if (!built || !dependency.version || built->major == dependency.version->major)
        facts.siblings.emplace_back(Folder(sibling->path));
    }
    facts.dependencies.push_back(std::move(dependency));
  }

  std::vector<Pom> poms_;
  std::unordered_map<std::string_view, std::vector<const Pom*>> by_artifact_;
};

}  // namespace

std::vector<BuildFacts> ReadMavenBuilds(Loader& loader, std::span<const FileId> files) {
  const Reactor reactor(loader, files);
  std::vector<BuildFacts> builds(files.size());
  loader.ForEach(files.size(), [&](std::size_t i) { builds[i] = reactor.FactsOf(i); });
  return builds;
}

}  // namespace kafkalint
