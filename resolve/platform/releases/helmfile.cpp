#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "model/path.h"
#include "model/text.h"
#include "resolve/helm/machine.h"
#include "resolve/helm/residual.h"
#include "resolve/helm/values.h"
#include "resolve/platform/nodes.h"
#include "resolve/platform/releases/release.h"

namespace kafkalint {
namespace {

using helm::Datum;

/// Reads a helmfile for one of its environments.
class HelmfileReader {
 public:
  HelmfileReader(Loader& loader, FileId file, std::string environment)
      : loader_(loader),
        machine_(loader),
        heap_(machine_.heap()),
        file_(file),
        environment_(std::move(environment)),
        values_(heap_.NewMap()) {}

  /// The first reading finds the environments' values, and the second uses them.
  void Read(std::vector<Release>& releases) {
    const std::vector<Node> first = WithBases();
    for (const Node& root : first) AddValues(root["values"]);
    for (const Node& root : first) AddValues(root["environments"][environment_]["values"]);
    for (const Node& root : WithBases()) {
      for (const Node& entry : root["releases"].children) {
        const bool is_off = entry["condition"] && helm::ValueAt(values_, entry["condition"].text).Truth() == false;
        if (entry["name"] && entry["installed"].text != "false" && !is_off) releases.push_back(ReleaseOf(entry));
      }
    }
  }

  std::vector<Node> WithBases() {
    std::vector<Node> roots;
    for (Node& root : Rendered(file_, Datum())) {
      for (const Node& base : root["bases"].children) {
        if (const SourceFile* file = Beside(base.text))
          std::ranges::move(Rendered(file->id, Datum()), std::back_inserter(roots));
      }
      roots.push_back(std::move(root));
    }
    return roots;
  }

 private:
  std::optional<std::string> PathOf(std::string_view relative) const {
    return JoinPath(Folder(loader_.Path(file_)), relative);
  }
  const SourceFile* Beside(std::string_view relative) const { return loader_.Find(PathOf(relative).value_or("")); }

  std::vector<Node> Rendered(FileId file, const Datum& release) {
    const Datum environment = heap_.NewMap();
    environment.map->entries = {{"Name", {heap_.String(environment_)}}, {"Values", {values_}}};
    const Datum dot = heap_.NewMap();
    dot.map->entries = {
        {"Environment", {environment}}, {"Values", {values_}}, {"StateValues", {values_}}, {"Release", {release}}};
    dot.map->is_open = true;
    const Datum text = machine_.Expand(helm::FileText(loader_, file), dot);
    if (text.text == nullptr) return {Scalar(std::string(1, kHole))};
    helm::RenderedDocuments documents = helm::ReadRendered(loader_, *text.text, file);
    if (!documents.is_complete) documents.roots.push_back(Scalar(std::string(1, kHole)));
    return std::move(documents.roots);
  }

  void AddValues(const Node& list) {
    for (const Node& entry : list.children) {
      const SourceFile* file = entry.IsScalar() ? Beside(entry.text) : nullptr;
      for (const Node& root : file != nullptr ? Rendered(file->id, Datum()) : std::vector{entry}) {
        const Datum over = root.IsMap() ? helm::DatumOf(machine_, root) : heap_.NewMap();
        over.map->is_open = over.map->is_open || !root.IsMap();
        values_ = helm::Overlaid(heap_, values_, over, false);
      }
    }
  }

  Release ReleaseOf(const Node& entry) {
    const std::string& chart = entry["chart"].text;
    Release release = {.installation = {entry["name"].ToValue().IsKnown() ? entry["name"].text : "",
                                        entry["namespace"].ToValue().IsKnown() ? entry["namespace"].text : ""},
                       .title = entry["name"].text,
                       .chart_name = std::string(FileName(chart)),
                       .environment = std::string(loader_.Path(file_)),
                       .file = file_};
    if (environment_ != "default") release.environment += "#" + environment_;
    if (Beside(chart + "/Chart.yaml") != nullptr) release.chart = PathOf(chart);
    if (!release.chart)
      release.chart = loader_.Shared<ChartIndex>().Published(release.chart_name, entry["version"].text);
    std::vector<helm::Layer>& layers = release.installation.layers;
    if (entry["inherit"] || entry["valuesTemplate"] || HasUnknownEntry(entry))
      layers.push_back({.kind = helm::Layer::Kind::kUnknown});
    const Datum own = heap_.NewMap();
    own.map->is_open = true;
    own.map->entries = {{"Name", {helm::DatumOf(machine_, entry["name"])}},
                        {"Namespace", {helm::DatumOf(machine_, entry["namespace"])}}};
    for (const Node* values : ItemsOf(entry["values"])) {
      const SourceFile* file = values->text.ends_with(".gotmpl") ? Beside(values->text) : nullptr;
      if (file == nullptr)
        layers.push_back(values->IsMap() ? helm::Layer{.values = *values} : FileLayer(loader_, PathOf(values->text)));
      for (Node& root : file != nullptr ? Rendered(file->id, own) : std::vector<Node>())
        layers.push_back({.values = std::move(root)});
    }
    if (entry["secrets"]) layers.push_back({.kind = helm::Layer::Kind::kSecret});
    for (const Node& each : entry["set"].children)
      layers.push_back(
          SetLayer(each["name"].text, each["value"] ? each["value"] : Scalar(std::string(1, kHole), each.span)));
    if (entry["strategicMergePatches"] || entry["jsonPatches"] || entry["transformers"] || entry["postRenderer"])
      release.doubt = {Cause::kChangedBy, "a patch of helmfile's"};
    return release;
  }

  Loader& loader_;
  helm::Machine machine_;
  helm::Heap& heap_;
  FileId file_;
  std::string environment_;
  Datum values_;
};

}  // namespace

bool IsHelmfile(std::string_view path) {
  if (!Contains(path, "helmfile")) return false;
  const bool is_yaml = path.ends_with(".yaml") || path.ends_with(".yml") || path.ends_with(".gotmpl");
  return is_yaml && (FileName(path).starts_with("helmfile") || FileName(Folder(path)) == "helmfile.d");
}

std::vector<Release> HelmfileReleases(Loader& loader, FileId file) {
  constexpr std::size_t kMostEnvironments = 50;
  std::vector<Release> releases;
  try {
    std::vector<std::string> names;
    for (const Node& root : HelmfileReader(loader, file, "default").WithBases()) {
      for (const Node& each : root["environments"].children) {
        if (!HasHole(each.key) && std::ranges::count(names, each.key) == 0) names.push_back(each.key);
        if (names.size() > kMostEnvironments) throw helm::LimitPassed();
      }
    }
    if (names.empty()) names.emplace_back("default");
    for (const std::string& name : names) HelmfileReader(loader, file, name).Read(releases);
  } catch (const helm::LimitPassed&) {
    loader.Report(
        {FileProblem::Kind::kLimit, "the helmfile passes a limit of charts, or has more than 50 environments", {file}});
  }
  return releases;
}

}  // namespace kafkalint
