#include "resolve/platform/kubernetes/kustomize.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "model/path.h"
#include "resolve/platform/kubernetes/kustomize/build.h"

namespace kafkalint {
namespace {

using kustomize::Build;
using kustomize::Inputs;
using kustomize::Resource;

constexpr std::size_t kDeepestBase = 16;
constexpr std::size_t kMostObjects = 20'000;

/// The kustomizations that this one includes.
std::vector<FileId> BasesOf(FileId file, Inputs& inputs) {
  std::vector<FileId> bases;
  for (const std::string_view key : {"resources", "bases", "components", "generators", "transformers"}) {
    for (const Node& entry : inputs.RootOf(file)[key].children) {
      if (const SourceFile* base = inputs.KustomizationAt(entry)) bases.push_back(base->id);
    }
  }
  return bases;
}

/// Builds one overlay.
class Kustomizer {
 public:
  explicit Kustomizer(Inputs& inputs) : inputs_(inputs) {}

  /// Empty where the build stops, which is reported.
  std::vector<Resource> Run(FileId file) {
    inputs_.StartBuild();
    Build build;
    Apply(file, build);
    if (!IsStopped()) FinishBuild(inputs_, build);
    if (!IsStopped()) return std::move(build.resources);
    const std::string message = fmt::format("its bases and patches go past the limit of {} objects or {} steps",
                                            kMostObjects, Inputs::kMostSteps);
    inputs_.loader().Report(problem_.value_or(FileProblem{FileProblem::Kind::kLimit, message, {file}}));
    return {};
  }

 private:
  bool IsStopped() const { return problem_ || objects_ > kMostObjects || inputs_.is_exhausted(); }

  void Apply(FileId file, Build& build) {
    const Node& root = inputs_.RootOf(file);
    open_.push_back(file);
    ++objects_;
    if (!root.IsMap()) build.unseen = build.unseen.Or({Cause::kChangedBy, "a kustomization that cannot be read"});
    for (const std::string_view key : {"resources", "bases"}) {
      for (const Node& entry : root[key].children) AddResource(entry, build);
    }
    for (const Node& path : root["configurations"].children) {
      const Document* document = inputs_.DocumentAt(path);
      if (document != nullptr && !document->roots.empty()) AddConfiguration(document->roots[0], build);
    }
    build.has_own_schema = build.has_own_schema || root["openapi"]["path"];
    RunGenerators(root, inputs_, build);
    for (const Node& entry : root["components"].children) AddComponent(entry, build);
    if (!IsStopped()) RunTransformers(root, inputs_, build);
    if (inputs_.Spend(build.resources.size() * (1 + root["vars"].children.size()))) BindVars(root["vars"], build);
    open_.pop_back();
  }

  void Include(const Node& entry, FileId base, Build& build) {
    if (IsStopped()) return;
    if (std::ranges::find(open_, base) != open_.end()) {
      problem_ = {FileProblem::Kind::kLimit, "its bases form a cycle here, so Kustomize cannot build it", entry.span,
                  "remove the entry that leads back"};
    } else if (open_.size() > kDeepestBase) {
      problem_ = {FileProblem::Kind::kLimit,
                  fmt::format("its bases nest deeper than the limit of {} levels", kDeepestBase),
                  {open_.front()}};
    } else {
      Apply(base, build);
    }
  }

  static void AddConfiguration(const Node& configuration, Build& build) {
    if (std::ranges::find(build.configurations, &configuration) == build.configurations.end())
      build.configurations.push_back(&configuration);
  }

  void AddResource(const Node& entry, Build& build) {
    if (const SourceFile* base = inputs_.KustomizationAt(entry)) {
      Build own;
      Include(entry, base->id, own);
      std::ranges::move(own.resources, std::back_inserter(build.resources));
      for (const Node* configuration : own.configurations) AddConfiguration(*configuration, build);
      build.unseen = build.unseen.Or(own.unseen);
      build.has_own_schema = build.has_own_schema || own.has_own_schema;
    } else if (const Document* document = inputs_.DocumentAt(entry)) {
      for (const Node* object : ObjectsOf(*document)) {
        if (++objects_ <= kMostObjects && inputs_.SpendOn(*object)) build.resources.push_back({.node = *object});
      }
    } else {
      build.unseen = build.unseen.Or({Cause::kChangedBy, "a base that is not in the analysed files"});
    }
  }

  void AddComponent(const Node& entry, Build& build) {
    const SourceFile* component = inputs_.KustomizationAt(entry);
    if (component != nullptr) Include(entry, component->id, build);
    if (component != nullptr && inputs_.RootOf(component->id).IsMap()) return;
    const Cause cause = {Cause::kChangedBy, "a component that cannot be read"};
    build.unseen = build.unseen.Or(cause);
    for (Resource& resource : build.resources) resource.Doubt(cause);
  }

  Inputs& inputs_;
  /// The kustomizations that are being applied, from the overlay down.
  std::vector<FileId> open_;
  std::size_t objects_ = 0;
  std::optional<FileProblem> problem_;
};

/// Also takes their files, so that those of a build that stopped are not read as plain manifests.
void Reach(FileId overlay, Inputs& inputs, std::set<FileId>& reached) {
  for (std::vector<FileId> waiting = {overlay}; !waiting.empty();) {
    const FileId file = waiting.back();
    waiting.pop_back();
    if (!reached.insert(file).second) continue;
    std::ranges::copy(BasesOf(file, inputs), std::back_inserter(waiting));
    for (const std::string_view key : {"resources", "bases", "patches", "patchesStrategicMerge"}) {
      for (const Node& entry : inputs.RootOf(file)[key].children)
        inputs.DocumentAt(entry.IsMap() ? entry["path"] : entry);
    }
  }
}

}  // namespace

bool IsKustomization(std::string_view path) {
  const std::string_view name = FileName(path);
  return name == "kustomization.yaml" || name == "kustomization.yml" || name == "Kustomization";
}

std::vector<Manifest> BuildOverlays(Loader& loader, const std::vector<FileId>& kustomizations, std::deque<Node>& store,
                                    std::set<FileId>& used) {
  Inputs inputs(loader, used);
  std::set<FileId> included;
  for (const FileId file : kustomizations) {
    for (const FileId base : BasesOf(file, inputs)) included.insert(base);
  }
  // What is left after the overlays is on a cycle, or below one.
  std::vector<FileId> ordered = kustomizations;
  std::ranges::stable_partition(ordered, [&](FileId file) { return !included.contains(file); });
  std::set<FileId> reached;
  std::vector<Manifest> manifests;
  for (const FileId file : ordered) {
    if (reached.contains(file)) continue;
    Reach(file, inputs, reached);
    for (Resource& resource : Kustomizer(inputs).Run(file)) {
      std::string first_name = resource.FirstId().name;
      manifests.push_back({.root = &store.emplace_back(std::move(resource.node)),
                           .environment = std::string(loader.Path(file)),
                           .assembled = true,
                           .partial = !resource.doubt.empty(),
                           .doubt = std::move(resource.doubt),
                           .aliases = {std::move(first_name)}});
    }
  }
  return manifests;
}

}  // namespace kafkalint
