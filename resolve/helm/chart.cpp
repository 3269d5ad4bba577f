#include "resolve/helm/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/path.h"
#include "model/text.h"
#include "resolve/helm/machine.h"
#include "resolve/helm/printing.h"
#include "resolve/helm/residual.h"
#include "resolve/helm/scalars.h"
#include "resolve/helm/syntax.h"
#include "resolve/helm/values.h"

namespace kafkalint::helm {

struct Chart {
  struct File {
    /// From the chart's folder.
    std::string path;
    FileId id = kNoFile;
    /// It may give an object that matters, or change the values.
    bool is_run = false;
    /// Null where it cannot be parsed.
    std::unique_ptr<Template> parsed;
  };

  std::string folder;
  std::string name;
  const Node* metadata = nullptr;
  const Node* values = nullptr;
  std::vector<File> templates;
  /// A null chart is not in view.
  std::vector<std::pair<Subchart, const Chart*>> subcharts;
};

namespace {

constexpr std::size_t kMostSubcharts = 200;
const Node kNoNode;

const Node& RootOf(Loader& loader, FileId file) {
  const Document* document =
      &loader.ReadDocument(file, Contains(loader.Text(file), "{{") ? Syntax::kPlainYaml : Syntax::kYaml);
  if (document->problem) document = &loader.ReadDocument(file, Syntax::kYaml);
  return document->roots.empty() ? kNoNode : document->roots[0];
}

bool MayMatter(std::string_view text) {
  constexpr std::string_view kBystanders =
      "Ingress ServiceAccount Role RoleBinding ClusterRole ClusterRoleBinding NetworkPolicy PodDisruptionBudget "
      "ServiceMonitor PodMonitor PrometheusRule PersistentVolumeClaim CustomResourceDefinition Service Certificate";
  std::size_t at = text.find("\nkind:");
  if (at == std::string_view::npos || Contains(text, "set ") || Contains(text, "erge")) return true;
  for (; at != std::string_view::npos; at = text.find("\nkind:", at + 1)) {
    if (!IsAmong(Trim(text.substr(at + 6, text.find('\n', at + 1) - at - 6)), kBystanders)) return true;
  }
  return false;
}

/// A chart in one place of the tree of a release.
struct Instance {
  const Chart* chart = nullptr;
  std::string name;
  /// Such as "shop/charts/billing".
  std::string path;
  std::vector<Instance> children;
  /// Its entry in its parent's dependencies.
  const Node* entry = nullptr;
  Datum values;
  Datum dot;
};

class Installer {
 public:
  explicit Installer(Loader& loader) : loader_(loader), machine_(loader), heap_(machine_.heap()) {}

  std::vector<RenderedChart> Install(const Chart& chart, const Installation& installation) {
    Instance root = Instantiate(chart, chart.name, chart.name);
    const Datum given = Given(installation);
    Coalesce(root, given);
    if (DropDisabled(root, ValueAt(root.values, "tags"))) Coalesce(root, given);
    if (std::ranges::count(installation.layers, Layer::Kind::kSecret, &Layer::kind) > 0) HideSecrets(root.values);
    Prepare(root, ReleaseOf(installation, chart.name));
    // In Helm's order. A later definition replaces an earlier one, so a parent's replaces its subchart's.
    std::ranges::sort(files_, std::greater(), [](const Placed& file) {
      return std::pair(std::ranges::count(file.name, '/'), std::string_view(file.name));
    });
    for (const Placed& file : files_) {
      if (file.file->parsed) machine_.Define(file.name, *file.file->parsed);
    }
    for (const Placed& file : files_) Run(file);
    return std::move(results_);
  }

 private:
  struct Placed {
    std::string name;
    const Chart::File* file = nullptr;
    const Instance* instance = nullptr;
    std::size_t result = 0;
  };

  void Set(const Datum& map, const std::string& key, const Datum& value) { map.map->entries[key] = {value}; }

  Instance Instantiate(const Chart& chart, const std::string& name, const std::string& path) {
    const Heap::Level level(heap_);
    if (++instances_ > kMostSubcharts) throw LimitPassed();
    Instance instance = {&chart, name, path};
    for (const auto& [subchart, loaded] : chart.subcharts) {
      if (loaded == nullptr) continue;
      instance.children.push_back(Instantiate(*loaded, subchart.key, path + "/charts/" + subchart.key));
      instance.children.back().entry = subchart.entry;
    }
    return instance;
  }

  Datum MapOf(const Node& values) { return values.IsMap() ? DatumOf(machine_, values) : heap_.NewMap(); }

  Datum Given(const Installation& installation) {
    Datum given = heap_.NewMap();
    for (const Layer& layer : installation.layers) {
      const Node& values = layer.file != kNoFile ? RootOf(loader_, layer.file) : layer.values;
      const Datum over = MapOf(values);
      const bool is_broken =
          layer.file != kNoFile && !values && loader_.ReadDocument(layer.file, Syntax::kYaml).problem;
      if (layer.kind == Layer::Kind::kUnknown || is_broken || values.IsScalar()) over.map->is_open = true;
      given = Overlaid(heap_, given, over, false);
    }
    return given;
  }

  void HideSecrets(const Datum& values) {
    const Heap::Level level(heap_);
    if (values.map == nullptr) return;
    for (auto& [key, entry] : values.map->entries) {
      HideSecrets(entry.value);
      for (const std::string_view word : {"broker", "server", "host", "url", "user", "password", "secret", "jaas"}) {
        if (entry.value.text != nullptr && ContainsIgnoreCase(key, word)) entry.value = {};
      }
    }
  }

  /// What `import-values` takes from the subcharts' defaults.
  Datum Imported(const Instance& instance, const Datum& defaults) {
    Datum imported = heap_.NewMap();
    for (const auto& [subchart, chart] : instance.chart->subcharts) {
      for (const Node& each : (*subchart.entry)["import-values"].children) {
        Datum part = chart == nullptr
                         ? Datum()
                         : ValueAt(Overlaid(heap_, MapOf(*chart->values), TableAt(defaults, subchart.key), false),
                                   each.IsMap() ? each["child"].text : "exports." + each.text);
        const std::vector<std::string_view> keys = Split(each["parent"].text, '.');
        for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
          if (key->empty()) continue;
          const Datum outer = heap_.NewMap();
          Set(outer, std::string(*key), part);
          part = outer;
        }
        if (part.map != nullptr) imported = Overlaid(heap_, part, imported, false);
        if (part.Is(Datum::Kind::kUnknown)) imported.map->is_open = true;
      }
    }
    return imported;
  }

  Datum TableAt(const Datum& values, std::string_view key) {
    const Datum value = values.map->At(key);
    if (value.map != nullptr) return value;
    const Datum table = heap_.NewMap();
    table.map->is_open = value.Is(Datum::Kind::kUnknown);
    return table;
  }

  void Coalesce(Instance& instance, const Datum& given) {
    Datum defaults = MapOf(*instance.chart->values);
    const Datum imported = Imported(instance, defaults);
    if (imported.Truth() != false) defaults = Overlaid(heap_, imported, defaults, false);
    const Datum values = instance.values = Overlaid(heap_, defaults, given, true);
    for (Instance& child : instance.children) {
      // A null is kept for the subchart, whose own default it removes.
      const Datum part = Overlaid(heap_, TableAt(defaults, child.name), TableAt(given, child.name), false);
      Set(part, "global", Overlaid(heap_, TableAt(part, "global"), TableAt(values, "global"), false));
      Coalesce(child, part);
      values.map->entries[child.name].value = child.values;
    }
    for (const auto& [subchart, chart] : instance.chart->subcharts) {
      if (chart != nullptr) continue;
      const Datum part = TableAt(values, subchart.key);
      OpenMaps(heap_, part);
      values.map->entries[subchart.key].value = part;
    }
  }

  static bool IsEnabled(const Node& entry, const Datum& values, const Datum& tags) {
    for (const std::string_view path : Split(Trim(entry["condition"].text), ',')) {
      const Datum condition = ValueAt(values, path);
      if (condition.Is(Datum::Kind::kBool)) return condition.integer != 0;
    }
    const auto has_tag = [&](std::int64_t truth) {
      return std::ranges::any_of(entry["tags"].children, [&](const Node& tag) {
        const Datum value = ValueAt(tags, tag.text);
        return value.Is(Datum::Kind::kBool) && value.integer == truth;
      });
    };
    return has_tag(1) || !has_tag(0);
  }

  static bool DropDisabled(Instance& instance, const Datum& tags) {
    bool dropped = std::erase_if(instance.children, [&](const Instance& child) {
                     return !IsEnabled(*child.entry, instance.values, tags);
                   }) > 0;
    for (Instance& child : instance.children) dropped = DropDisabled(child, tags) || dropped;
    return dropped;
  }

  Datum ReleaseOf(const Installation& installation, const std::string& chart_name) {
    const auto named = [&](const std::string& name, const std::string& stand_in) {
      return name.empty() ? heap_.Guessed(heap_.String(stand_in)) : heap_.String(name);
    };
    const Datum release = heap_.NewMap();
    release.map->is_open = true;
    Set(release, "Name", named(installation.name, chart_name));
    Set(release, "Namespace", named(installation.space, "default"));
    Set(release, "Service", heap_.String("Helm"));
    return release;
  }

  Datum MetadataOf(const Instance& instance) {
    const Datum chart = heap_.NewMap();
    chart.map->is_open = true;
    for (const auto& [field, key] : {std::pair("Version", "version"), std::pair("AppVersion", "appVersion")}) {
      const Node& value = (*instance.chart->metadata)[key];
      if (value.quoted || !PlainScalar(value.text)) Set(chart, field, heap_.String(value.text));
    }
    Set(chart, "Name", heap_.String(instance.name));
    return chart;
  }

  Datum FilesOf(const Chart& chart) {
    const Datum files = heap_.NewMap();
    files.map->holds_files = true;
    const auto reads_files = [&](const Placed& file) { return Contains(loader_.Text(file.file->id), "Files"); };
    if (!*chart.metadata || std::ranges::none_of(files_, reads_files)) return files;
    for (const SourceFile& file : loader_.Below(chart.folder)) {
      heap_.Step();
      const std::string_view path = file.path.substr(chart.folder.empty() ? 0 : chart.folder.size() + 1);
      if (!path.starts_with("templates/") && !path.starts_with("charts/") && path != "Chart.yaml" &&
          path != "values.yaml")
        Set(files, std::string(path), {.span = {file.id}});
    }
    return files;
  }

  void Prepare(Instance& instance, const Datum& release) {
    const Chart& chart = *instance.chart;
    const std::size_t index = results_.size();
    RenderedChart& result =
        results_.emplace_back(RenderedChart{.name = instance.name,
                                            .folder = chart.folder,
                                            .is_complete = !chart.templates.empty() || !instance.children.empty()});
    const Datum own = heap_.NewMap();
    own.map->entries = instance.values.map->entries;
    for (const auto& [subchart, loaded] : chart.subcharts) {
      const bool is_missing = loaded == nullptr && IsEnabled(*subchart.entry, instance.values, Datum::Nil());
      if (is_missing) result.missing.push_back(subchart.key);
      if (!is_missing) own.map->entries.erase(subchart.key);
    }
    result.values = NodeOf(heap_, own);
    for (const Chart::File& file : chart.templates)
      files_.push_back({instance.path + "/" + file.path, &file, &instance, index});
    const Datum subcharts = heap_.NewMap();
    subcharts.map->is_open = !result.missing.empty();
    for (Instance& child : instance.children) {
      Prepare(child, release);
      Set(subcharts, child.name, child.dot);
    }
    const Datum dot = instance.dot = heap_.NewMap();
    Set(dot, "Values", instance.values);
    Set(dot, "Release", release);
    Set(dot, "Chart", MetadataOf(instance));
    Set(dot, "Files", FilesOf(chart));
    Set(dot, "Subcharts", subcharts);
    Set(dot, "Capabilities", {});
  }

  void Run(const Placed& placed) {
    RenderedChart& result = results_[placed.result];
    if (!placed.file->parsed) result.is_complete = false;
    if (!placed.file->parsed || !placed.file->is_run) return;
    const Datum own = heap_.NewMap();
    Set(own, "Name", heap_.String(placed.name));
    Set(own, "BasePath", heap_.String(placed.instance->path + "/templates"));
    Set(placed.instance->dot, "Template", own);
    const Text text = Replace(*machine_.Include(placed.name, placed.instance->dot).text, kNoValue, "");
    heap_.Step(text.text.size() / 16);
    RenderedDocuments documents = ReadRendered(loader_, text, placed.file->id);
    for (Node& root : documents.roots) {
      if (root["kind"].ToValue().IsKnown()) {
        result.objects.push_back(std::move(root));
      } else {
        documents.is_complete = false;
      }
    }
    result.is_complete = result.is_complete && documents.is_complete;
  }

  Loader& loader_;
  Machine machine_;
  Heap& heap_;
  std::size_t instances_ = 0;
  std::vector<Placed> files_;
  std::vector<RenderedChart> results_;
};

}  // namespace

const Node& RootAt(Loader& loader, std::string_view folder, std::string_view name) {
  const SourceFile* file = loader.Find(JoinPath(folder, name).value_or(""));
  return file == nullptr ? kNoNode : RootOf(loader, file->id);
}

std::vector<Subchart> SubchartsOf(Loader& loader, std::string_view chart) {
  std::map<std::string_view, std::string_view> unpacked;
  const std::string charts = *JoinPath(chart, "charts");
  for (const SourceFile& file : loader.Below(charts)) {
    if (file.path.ends_with("/Chart.yaml") && Folder(Folder(file.path)) == charts)
      unpacked[RootOf(loader, file.id)["name"].text] = Folder(file.path);
  }
  const Node& own = RootAt(loader, chart, "Chart.yaml")["dependencies"];
  const Node& entries = own ? own : RootAt(loader, chart, "requirements.yaml")["dependencies"];
  std::vector<Subchart> subcharts;
  for (const Node& entry : entries.children) {
    const std::string& source = entry["repository"].text;
    std::optional<std::string> folder =
        source.starts_with("file://") ? JoinPath(chart, source.substr(7)) : std::nullopt;
    if (unpacked.contains(entry["name"].text)) folder = unpacked.at(entry["name"].text);
    if (folder && (*folder == chart || !RootAt(loader, *folder, "Chart.yaml"))) folder.reset();
    subcharts.push_back({entry[entry["alias"] ? "alias" : "name"].text, folder, &entry});
  }
  for (const Node& entry : entries.children) unpacked.erase(entry["name"].text);
  for (const auto& [name, folder] : unpacked) subcharts.push_back({std::string(name), std::string(folder), &kNoNode});
  return subcharts;
}

ChartRenderer::ChartRenderer(Loader& loader, const std::optional<std::string>& folder, const std::string& name)
    : loader_(loader) {
  if (folder && RootAt(loader, *folder, "Chart.yaml")) root_ = Load(*folder, 0);
  if (root_ != nullptr) return;
  absent_ = std::make_unique<Chart>(folder.value_or(""), name, &kNoNode,
                                    folder ? &RootAt(loader, *folder, "values.yaml") : &kNoNode);
  root_ = absent_.get();
}

ChartRenderer::~ChartRenderer() = default;

const Chart* ChartRenderer::Load(const std::string& folder, int depth) {
  constexpr int kDeepestSubchart = 10;
  if (const auto known = charts_.find(folder); known != charts_.end()) return known->second.get();
  if (depth > kDeepestSubchart || charts_.size() > kMostSubcharts) return nullptr;
  // While it is null, a chart that depends on itself finds itself missing.
  std::unique_ptr<Chart>& slot = charts_[folder];
  const Node& metadata = RootAt(loader_, folder, "Chart.yaml");
  auto chart = std::make_unique<Chart>(folder, metadata["name"] ? metadata["name"].text : std::string(FileName(folder)),
                                       &metadata, &RootAt(loader_, folder, "values.yaml"));
  for (const SourceFile& file : loader_.Below(*JoinPath(folder, "templates"))) {
    if (file.path.ends_with("NOTES.txt") || file.path.ends_with('/')) continue;
    const Text text = FileText(loader_, file.id);
    const bool is_run =
        !FileName(file.path).starts_with('_') && metadata["type"].text != "library" && MayMatter(text.text);
    // One that is not run may still be included, but most often only for its checksum.
    if (!is_run && !FileName(file.path).starts_with('_') && !Contains(text.text, "define")) continue;
    chart->templates.push_back(
        {std::string(file.path.substr(folder.empty() ? 0 : folder.size() + 1)), file.id, is_run, ParseTemplate(text)});
  }
  for (Subchart& subchart : SubchartsOf(loader_, folder)) {
    const Chart* loaded = subchart.folder ? Load(*subchart.folder, depth + 1) : nullptr;
    chart->subcharts.emplace_back(std::move(subchart), loaded);
  }
  slot = std::move(chart);
  return slot.get();
}

std::vector<RenderedChart> ChartRenderer::Render(const Installation& installation) {
  try {
    if (!passed_limit_) return Installer(loader_).Install(*root_, installation);
  } catch (const LimitPassed&) {
    passed_limit_ = true;
    const Node& first = *root_->metadata ? *root_->metadata : *root_->values;
    // A repository may hold large charts that have nothing to do with Kafka.
    if (!first.span.InSource() ||
        std::ranges::none_of(loader_.Below(Folder(loader_.Path(first.span.file))), &SourceFile::mentions_kafka))
      return {};
    loader_.Report(
        {FileProblem::Kind::kLimit,
         fmt::format("the chart passes a limit ({} steps, {} MiB, {} levels or {} subcharts), so it is not checked",
                     Heap::kMostSteps, Heap::kMostMegabytes, Heap::kDeepest, kMostSubcharts),
         {first.span.file}});
  }
  return {};
}

}  // namespace kafkalint::helm
