#include "resolve/platform/releases/installed.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/image.h"
#include "resolve/platform/kubernetes/operators.h"
#include "resolve/platform/kubernetes/pods.h"
#include "resolve/platform/kubernetes/template_text.h"
#include "resolve/platform/nodes.h"
#include "resolve/platform/releases/chart_values.h"

namespace kafkalint {
namespace {

/// Whether something unknown may add to it, outside labels and the like.
bool MayHoldMore(const Node& node) {
  if (IsAmong(node.key, "labels annotations matchLabels resources affinity")) return false;
  return HasUnknownEntry(node) || std::ranges::any_of(node.children, MayHoldMore);
}

class ReleaseReader {
 public:
  ReleaseReader(Loader& loader, const Release& release, const StatedFacts& stated)
      : loader_(loader), release_(release), stated_(stated) {}

  void Read(const std::vector<helm::RenderedChart>& charts, Installed& installed) {
    std::vector<Manifest> manifests;
    for (const helm::RenderedChart& chart : charts) {
      for (const Node& object : chart.objects) {
        if (Contains(object["metadata"]["annotations"]["helm.sh/hook"].text, "test")) continue;
        for (const Node* each : object["kind"].text == "List" ? ItemsOf(object["items"]) : std::vector{&object})
          manifests.push_back(ManifestOf(*each, chart, &chart == charts.data()));
      }
    }
    const ManifestIndex index(manifests);
    const std::size_t topics = installed.inventory.topics.size();
    ReadOperatorResources(manifests, index, stated_, installed.inventory);
    if (installed.inventory.topics.size() > topics) NoteTopicLists(charts, installed.inventory);
    std::ranges::move(GitOpsReleases(loader_, manifests, index), std::back_inserter(installed.releases));
    std::vector<ContainerSpec> containers = ContainersOf(manifests, index, stated_);
    const std::size_t rendered = containers.size();
    for (const helm::RenderedChart& chart : charts)
      AddConventional(chart, &chart == charts.data(), rendered, containers);
    for (ContainerSpec& container : containers) container.deployed.file = release_.file;
    AddContainers(loader_, std::move(containers), installed.inventory);
  }

 private:
  Manifest ManifestOf(const Node& object, const helm::RenderedChart& chart, bool is_root) const {
    const bool has_secrets =
        std::ranges::count(release_.installation.layers, helm::Layer::Kind::kSecret, &helm::Layer::kind) > 0;
    Manifest manifest = {.root = &object,
                         .environment = release_.environment,
                         .assembled = true,
                         .partial = has_secrets || MayHoldMore(object),
                         .doubt = release_.doubt,
                         .aliases = {chart.name},
                         .space = release_.installation.space};
    // A chart that many services share says less than the release's own name.
    if (is_root && release_.title != chart.name) manifest.aliases.insert(manifest.aliases.begin(), release_.title);
    return manifest;
  }

  /// The lists of topics in these files have been read as the templates read them.
  void NoteTopicLists(const std::vector<helm::RenderedChart>& charts, Inventory& inventory) const {
    for (const helm::Layer& layer : release_.installation.layers) inventory.rendered_values.push_back(layer.file);
    for (const helm::RenderedChart& chart : charts) {
      if (const SourceFile* file = loader_.Find(*JoinPath(chart.folder, "values.yaml")))
        inventory.rendered_values.push_back(file->id);
    }
  }

  void AddConventional(const helm::RenderedChart& chart, bool is_root, std::size_t rendered,
                       std::vector<ContainerSpec>& containers) {
    std::vector<ValuesSection> sections =
        SectionsOf(chart.values, is_root && !release_.chart ? release_.title : chart.name);
    std::set<const Node*> taken;
    for (ContainerSpec& container : std::span(containers).first(rendered)) {
      Workload& workload = container.deployed.workload;
      if (std::ranges::count(workload.aliases, chart.name) == 0) continue;
      const auto has_its_image = [&](const ValuesSection& section) {
        return !section.image.empty() && Contains(workload.image, section.image);
      };
      const auto section = std::ranges::find_if(sections, has_its_image);
      Complete(workload, section != sections.end() ? *section->values : chart.values, chart);
      for (const ValuesSection& each : sections) {
        const bool is_its_own = has_its_image(each) || each.image.empty() || each.values == &chart.values;
        if (is_its_own && !ParseImage(workload.image).third_party) taken.insert(each.values);
      }
    }
    for (const ValuesSection& section : sections) {
      const bool is_of_missing = std::ranges::count(chart.missing, section.top_key) > 0;
      // Brokers get their settings from their charts' templates, so only programs are taken.
      if ((!is_of_missing && (chart.is_complete || taken.contains(section.values))) ||
          ParseImage(section.image).third_party || ParseImage(section.name).third_party ||
          (section.values == &chart.values && ParseImage(release_.chart_name).third_party))
        continue;
      containers.push_back(ContainerOf(section, release_.environment, release_.file));
      AddNamedInTemplates(chart, containers.back().deployed.workload.variables);
    }
  }

  /// The values tell what the container's template leaves to a library chart that is not in view.
  void Complete(Workload& workload, const Node& section, const helm::RenderedChart& chart) {
    for (const std::string_view key : {"fullnameOverride", "nameOverride"}) {
      if (!section[key].text.empty()) workload.aliases.push_back(section[key].text);
    }
    if (chart.missing.empty() && chart.is_complete) return;
    const Replicas usual = ReplicasOf(section);
    if (usual.ceiling && !workload.replicas.ceiling && !workload.replicas.count.span.InSource())
      workload.replicas = usual;
    if (!MaySetAnyVariable(workload.variables.gap().cause)) return;
    AddConventionalVariables(section, workload.variables);
    AddNamedInTemplates(chart, workload.variables);
  }

  void AddNamedInTemplates(const helm::RenderedChart& chart, Settings& variables) {
    if (!release_.chart || !helm::RootAt(loader_, chart.folder, "Chart.yaml")) return;
    for (const SourceFile& file : loader_.Below(*JoinPath(chart.folder, "templates"))) {
      if (Extension(file.path) != "txt") AddNamedVariables(loader_.Text(file.id), file.id, variables);
    }
  }

  Loader& loader_;
  const Release& release_;
  const StatedFacts& stated_;
};

/// Their values are unknown. That is only worth saying for a chart that has to do with Kafka.
void ReportBrokenValues(Loader& loader, std::span<const Release> releases) {
  const std::optional<std::string>& chart = releases[0].chart;
  const SourceFile* metadata = chart ? loader.Find(*JoinPath(*chart, "Chart.yaml")) : nullptr;
  if (metadata == nullptr || std::ranges::none_of(loader.Below(*chart), &SourceFile::mentions_kafka)) return;
  std::set<FileId> files = {metadata->id};
  if (const SourceFile* defaults = loader.Find(*JoinPath(*chart, "values.yaml"))) files.insert(defaults->id);
  for (const Release& release : releases) {
    for (const helm::Layer& layer : release.installation.layers) files.insert(layer.file);
  }
  files.erase(kNoFile);
  for (const FileId file : files) {
    const Document& document = loader.ReadDocument(file, Syntax::kYaml);
    if (document.problem && !Contains(loader.Text(file), "{{")) loader.Report(*document.problem);
  }
}

}  // namespace

Installed InstallChart(Loader& loader, std::span<const Release> releases, const StatedFacts& stated) {
  helm::ChartRenderer renderer(loader, releases[0].chart, releases[0].title);
  ReportBrokenValues(loader, releases);
  Installed installed;
  for (const Release& release : releases)
    ReleaseReader(loader, release, stated).Read(renderer.Render(release.installation), installed);
  return installed;
}

}  // namespace kafkalint
