#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "model/loader.h"

// What the steps of `kustomize build` share. They follow Kustomize 5.8.
namespace kafkalint::kustomize {

struct ResourceId {
  std::string name;
  /// "default" where none is given.
  std::string space;
};

/// An object on its way through a build.
struct Resource {
  Node node;
  /// What it was called before each step that may rename it. Patches and references can still use those names.
  std::vector<ResourceId> earlier;
  std::vector<std::string> prefixes;
  std::vector<std::string> suffixes;
  /// A generator made it, and the build ends by adding a hash to its name.
  bool is_hashed = false;
  /// The entries of `vars` that read it.
  std::vector<const Node*> vars;
  /// Why it may have more than `node` shows.
  Cause doubt;

  const std::string& Kind() const { return node["kind"].text; }
  const std::string& Name() const { return node["metadata"]["name"].text; }
  std::string_view Group() const;
  std::string_view ApiVersion() const;
  ResourceId Id() const;
  ResourceId FirstId() const { return earlier.empty() ? Id() : earlier.front(); }
  bool HasId(const std::function<bool(const ResourceId&)>& fits) const;
  /// By the `group`, `version` and `kind` of a map, each of which may be left out.
  bool IsOfType(const Node& type) const;
  /// Makes its values unknown, as something that is not understood may change them.
  void Doubt(const Cause& cause);
};

/// What one kustomization has gathered so far.
struct Build {
  std::vector<Resource> resources;
  /// Why it may have further objects.
  Cause unseen;
  /// The files of `configurations`, which tell the built-in steps of further fields.
  std::vector<const Node*> configurations;
  /// A schema of its own decides how lists are merged.
  bool has_own_schema = false;

  /// Adds an object of which only the name is known, where it may be among the unseen ones.
  Resource* StandIn(const Node& kind, const Node& name);
  /// Visits the fields that `configurations` name for a step, such as "namePrefix".
  void ForCustomFields(std::string_view step, Resource& resource, const std::function<void(Node&)>& visit) const;
};

/// The files of a build, and the limit on its work.
class Inputs {
 public:
  static constexpr std::size_t kMostSteps = 2'000'000;

  Inputs(Loader& loader, std::set<FileId>& used) : loader_(loader), used_(used) {}

  Loader& loader() const { return loader_; }
  /// `path` is relative to the file that it stands in.
  const SourceFile* FileAt(const Node& path, std::string_view suffix = "") const;
  const SourceFile* KustomizationAt(const Node& folder) const;
  const Node& RootOf(FileId kustomization);
  /// A file, or the text of one. Null where it is not in the repository, or cannot be read to its end.
  const Document* DocumentAt(const Node& path);

  /// False once the build is past its limit.
  bool Spend(std::size_t steps);
  /// For a node that is about to be copied.
  bool SpendOn(const Node& node, int depth = 0);
  bool is_exhausted() const { return steps_ > kMostSteps; }
  void StartBuild() { steps_ = 0; }

 private:
  Loader& loader_;
  std::set<FileId>& used_;
  std::size_t steps_ = 0;
};

std::string SpaceOr(const Node& space);
/// Gives an entry of a map another value.
void Assign(Node& entry, Node value);
/// Visits what lies at a path such as "spec/containers/env", in every item of the lists on the way.
void ForFields(Node& node, std::string_view path, bool creates, const std::function<void(Node&)>& visit);
/// A text past 64 KiB is unknown.
void SetText(Node& scalar, std::string text);

/// Runs `configMapGenerator` and `secretGenerator`, and the entries of `generators` and `helmCharts`.
void RunGenerators(const Node& kustomization, Inputs& inputs, Build& build);
/// Runs the built-in transformers in Kustomize's order, and then the entries of `transformers`.
void RunTransformers(const Node& kustomization, Inputs& inputs, Build& build);
/// Applies an entry of `patches`, `patchesStrategicMerge` or `patchesJson6902`.
void RunPatch(const Node& entry, Inputs& inputs, Build& build);
void RunReplacements(const Node& entries, Inputs& inputs, Build& build);
/// Ties each entry of `vars` to its object. Its value is read at the end.
void BindVars(const Node& vars, Build& build);
/// The last steps: adds the hashes, renames references and fills in `vars`.
void FinishBuild(Inputs& inputs, Build& build);

}  // namespace kafkalint::kustomize
