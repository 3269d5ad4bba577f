#include "resolve/platform/kubernetes/helm.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/image.h"
#include "resolve/platform/kubernetes/chart_values.h"
#include "resolve/platform/kubernetes/pods.h"
#include "resolve/platform/kubernetes/template_file.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

const Node& RootAt(Loader& loader, std::string_view folder, std::string_view name) {
  static const Node kEmpty;
  const SourceFile* file = loader.Find(JoinPath(folder, name).value_or(""));
  if (file == nullptr) return kEmpty;
  const Document& document = loader.ReadDocument(file->id, Syntax::kYaml);
  return document.roots.empty() ? kEmpty : document.roots[0];
}

/// Helm merges maps, and replaces all else.
void MergeValues(Node& base, const Node& over) {
  if (!base.IsMap() || !over.IsMap()) {
    base = over;
    return;
  }
  for (const Node& entry : over.children) MergeValues(ChildOf(base, entry.key), entry);
}

/// What `.` is at the top of a template.
Node TemplateRoot(Node values, const std::string& chart_name) {
  Node root;
  ChildOf(ChildOf(root, "Chart"), "Name") = {.kind = Node::Kind::kScalar, .key = "Name", .text = chart_name};
  values.key = "Values";
  values.key_span = {};
  values.kind = Node::Kind::kMap;
  root.children.push_back(std::move(values));
  return root;
}

struct Subchart {
  /// Of its values in its parent's.
  std::string key;
  std::string folder;
  std::string condition;
};

std::vector<Subchart> SubchartsOf(Loader& loader, std::string_view chart) {
  std::vector<Subchart> subcharts;
  for (const Node& entry : RootAt(loader, chart, "Chart.yaml")["dependencies"].children) {
    const std::string& source = entry["repository"].text;
    const auto folder =
        JoinPath(chart, source.starts_with("file://") ? source.substr(7) : "charts/" + entry["name"].text);
    if (folder && *folder != chart && RootAt(loader, *folder, "Chart.yaml"))
      subcharts.push_back({entry[entry["alias"] ? "alias" : "name"].text, *folder, entry["condition"].text});
  }
  return subcharts;
}

/// Finds the containers that one chart runs under each of its values files.
class ChartReader {
 public:
  explicit ChartReader(Loader& loader) : loader_(loader) {}

  std::vector<ContainerSpec> Read(std::string_view chart, FileId file) {
    const std::string_view path = loader_.Path(file);
    const Node& own = RootAt(loader_, Folder(path), FileName(path));
    const Node& name = RootAt(loader_, chart, "Chart.yaml")["name"];
    file_ = file;
    charts_ = 0;
    const std::string chart_name = name ? name.text : std::string(FileName(chart));
    if (own.IsMap() || FileName(path) == "values.yaml") Add(chart, chart_name, IsHelmValues(path) ? own : Node());
    return std::exchange(containers_, {});
  }

 private:
  static constexpr int kMostSubcharts = 200;

  void Add(std::string_view chart, const std::string& name, const Node& given) {
    if (++charts_ > kMostSubcharts) return;
    Node values = RootAt(loader_, chart, "values.yaml");
    if (given.IsMap()) MergeValues(values, given);
    const Node root = TemplateRoot(std::move(values), name);
    Node own = root["Values"];
    for (const Subchart& subchart : SubchartsOf(loader_, chart)) {
      const Node* condition = &root["Values"];
      for (const std::string_view step : Split(subchart.condition, '.')) condition = &(*condition)[step];
      Node part = own[subchart.key];
      if (own["global"]) MergeValues(ChildOf(part, "global"), own["global"]);
      if (condition->text != "false") Add(subchart.folder, subchart.key, part);
      std::erase_if(own.children, [&](const Node& entry) { return entry.key == subchart.key; });
    }
    std::vector<ValuesSection> sections = SectionsOf(own, name);
    std::set<const Node*> rendered;
    for (ContainerSpec& container : Render(chart, name, root)) {
      const auto has_its_image = [&](const ValuesSection& section) {
        return !section.image.empty() && Contains(container.deployed.image, section.image);
      };
      const auto section = std::ranges::find_if(sections, has_its_image);
      Complete(container.deployed, section != sections.end() ? *section->values : own, chart);
      for (const ValuesSection& each : sections) {
        const bool is_its_own = has_its_image(each) || each.image.empty() || each.values == &own;
        if (is_its_own && !ParseImage(container.deployed.image).third_party) rendered.insert(each.values);
      }
      containers_.push_back(std::move(container));
    }
    for (const ValuesSection& section : sections) {
      // Brokers get their settings from their charts' templates, so only programs are taken.
      if (rendered.contains(section.values) || ParseImage(section.image).third_party ||
          ParseImage(section.name).third_party)
        continue;
      containers_.push_back(ContainerOf(section, std::string(loader_.Path(file_)), file_));
      AddNamedInTemplates(chart, containers_.back().deployed.workload.variables);
    }
  }

  std::span<const SourceFile> TemplatesOf(std::string_view chart) const {
    return RootAt(loader_, chart, "Chart.yaml") ? loader_.Below(*JoinPath(chart, "templates"))
                                                : std::span<const SourceFile>();
  }

  std::vector<ContainerSpec> Render(std::string_view chart, const std::string& name, const Node& root) {
    static constexpr auto kWords =
        std::to_array<std::string_view>({"containers:", "kind: ConfigMap", "kind: Secret", "scaleTargetRef"});
    std::deque<Node> store;
    std::vector<Manifest> manifests;
    for (const SourceFile& file : TemplatesOf(chart)) {
      if (SyntaxOf(file.path) != Syntax::kYaml || !loader_.Mentions(file.id, kWords)) continue;
      const Document& document = loader_.ReadDocument(file.id, Syntax::kYaml);
      const TemplateFile& source = templates_.try_emplace(file.id, loader_.Text(file.id), document).first->second;
      for (const Node* object : ObjectsOf(document)) {
        for (Node& filled : source.Fill(*object, &root)) {
          manifests.push_back({.root = &store.emplace_back(std::move(filled)),
                               .environment = std::string(loader_.Path(file_)),
                               .assembled = true,
                               .partial = true,
                               .aliases = {name}});
        }
      }
    }
    return ContainersOf(manifests, ManifestIndex(manifests));
  }

  /// The values tell what the container's template leaves to a helper or to a library chart.
  void Complete(Deployed& deployed, const Node& section, std::string_view chart) {
    Workload& workload = deployed.workload;
    deployed.file = file_;
    for (const std::string_view key : {"fullnameOverride", "nameOverride"}) {
      if (section[key] && !deployed.is_sidecar) deployed.aliases.push_back(section[key].text);
    }
    if (deployed.is_sidecar && ParseImage(deployed.image).third_party) return;
    const Replicas usual = ReplicasOf(section);
    if (usual.ceiling && !workload.replicas.ceiling && !workload.replicas.count.span.InSource())
      workload.replicas = usual;
    if (!MaySetAnyVariable(workload.variables.gap().cause)) return;
    AddConventionalVariables(section, workload.variables);
    AddNamedInTemplates(chart, workload.variables);
  }

  void AddNamedInTemplates(std::string_view chart, Settings& variables) {
    for (const SourceFile& file : TemplatesOf(chart)) {
      if (Extension(file.path) != "txt") AddNamedVariables(loader_.Text(file.id), file.id, variables);
    }
  }

  Loader& loader_;
  std::map<FileId, TemplateFile> templates_;
  FileId file_ = kNoFile;
  int charts_ = 0;
  std::vector<ContainerSpec> containers_;
};

std::string_view ChartOfValues(Loader& loader, std::string_view path) {
  const std::string_view folder = Folder(path);
  const bool is_below = !RootAt(loader, folder, "values.yaml") && RootAt(loader, Folder(folder), "Chart.yaml");
  return is_below ? Folder(folder) : folder;
}

/// Flux and Argo CD hold a release's values in a resource, as a map or as text.
const Node& ValuesOfRelease(Loader& loader, const Manifest& manifest) {
  const Node& helm = manifest.Spec()["source"]["helm"];
  const Node& values = manifest.Kind() == "HelmRelease" ? manifest.Spec()["values"]
                                                        : helm[helm["valuesObject"] ? "valuesObject" : "values"];
  if (!values.IsScalar() || !values.span.InSource()) return values;
  const Document& document = loader.ReadEmbedded(values, Syntax::kYaml);
  return document.roots.empty() ? values : document.roots[0];
}

}  // namespace

bool IsHelmValues(std::string_view path) {
  const std::string_view stem = Stem(path);
  return stem.starts_with("values") || stem.ends_with("values") || FileName(Folder(path)) == "values";
}

std::optional<std::string_view> ChartOfTemplate(const Loader& loader, std::string_view path) {
  for (std::string_view folder = Folder(path); !folder.empty(); folder = Folder(folder)) {
    if (FileName(folder) == "templates" && loader.Find(JoinPath(folder, "../Chart.yaml").value_or("")) != nullptr)
      return Folder(folder);
  }
  return std::nullopt;
}

void ReadHelmCharts(Loader& loader, const std::vector<FileId>& values, const std::vector<FileId>& templates,
                    Inventory& inventory) {
  std::map<std::string, std::vector<FileId>, std::less<>> by_chart;
  for (const FileId file : values) by_chart[std::string(ChartOfValues(loader, loader.Path(file)))].push_back(file);
  for (const FileId file : templates) {
    const std::string_view chart = *ChartOfTemplate(loader, loader.Path(file));
    by_chart.try_emplace(std::string(chart), 1, loader.Find(*JoinPath(chart, "Chart.yaml"))->id);
  }
  std::set<std::string> included;
  for (const auto& [chart, own] : by_chart) {
    for (Subchart& subchart : SubchartsOf(loader, chart)) included.insert(std::move(subchart.folder));
  }
  const std::vector<std::pair<std::string, std::vector<FileId>>> charts(by_chart.begin(), by_chart.end());
  std::vector<Inventory> parts(charts.size());
  loader.ForEach(charts.size(), [&](std::size_t i) {
    ChartReader reader(loader);
    for (const FileId file : charts[i].second) {
      // A subchart's own values are only the defaults of its parent's.
      if (!included.contains(charts[i].first) || FileName(loader.Path(file)) != "values.yaml")
        AddContainers(loader, reader.Read(charts[i].first, file), parts[i]);
    }
  });
  for (Inventory& part : parts) inventory.Take(std::move(part));
}

void AddReleaseContainers(Loader& loader, const Manifest& manifest, std::vector<ContainerSpec>& containers) {
  if (manifest.Kind() != "HelmRelease" && !manifest.IsFrom("argoproj.io")) return;
  for (const ValuesSection& section : SectionsOf(ValuesOfRelease(loader, manifest), manifest.Name())) {
    if (!ParseImage(section.image).third_party && !ParseImage(section.name).third_party)
      containers.push_back(ContainerOf(section, manifest.environment, manifest.Where().file));
  }
}

std::vector<Manifest> TemplateManifests(Loader& loader, FileId file, std::string_view chart, std::deque<Node>& store) {
  const Document& document = loader.ReadDocument(file, Syntax::kYaml);
  const TemplateFile source(loader.Text(file), document);
  const Node root = TemplateRoot(RootAt(loader, chart, "values.yaml"), std::string(FileName(chart)));
  std::vector<Manifest> manifests;
  for (const Node* object : ObjectsOf(document)) {
    Node& filled = store.emplace_back(*object);
    source.FillScalars(filled, &root);
    manifests.push_back({.root = &filled,
                         .environment = JoinPath(chart, "values.yaml").value_or(""),
                         .assembled = true,
                         .partial = document.is_template});
  }
  return manifests;
}

}  // namespace kafkalint
