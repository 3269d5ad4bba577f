#include <algorithm>
#include <map>
#include <utility>

#include "model/path.h"
#include "model/stage.h"
#include "model/text.h"
#include "resolve/platform/kubernetes/parameters.h"
#include "resolve/platform/nodes.h"
#include "resolve/platform/releases/release.h"

namespace kafkalint {
namespace {

std::string KnownText(const Node& node) {
  const Value value = Filled(node);
  return value.IsKnown() ? value.text : "";
}

/// A path that counts from the root of a repository, which is some folder above `from`.
std::optional<std::string> FromRoot(const Loader& loader, std::string_view path, std::string_view from) {
  std::optional<std::string> found = JoinPath("", path);
  for (std::string_view folder = Folder(from); !folder.empty() && loader.Find(found.value_or("")) == nullptr;
       folder = Folder(folder))
    found = JoinPath(folder, path);
  return found;
}

Release NewRelease(const Node& object, const Manifest& manifest) {
  return {.title = object["metadata"]["name"].text,
          .environment = manifest.environment,
          .file = object["spec"].key_span.file,
          .doubt = manifest.doubt};
}

helm::Layer FluxReference(Loader& loader, const Node& reference, const Manifest& manifest, const ManifestIndex& index) {
  const bool is_secret = reference["kind"].text == "Secret";
  const std::vector<const Manifest*> maps = index.Find("ConfigMap", reference["name"].text, manifest);
  const Node* entry =
      is_secret || maps.size() != 1
          ? nullptr
          : (*maps[0]->root)["data"].Find(reference["valuesKey"] ? reference["valuesKey"].text : "values.yaml");
  if (const Node& target = reference["targetPath"])
    return SetLayer(target.text, entry != nullptr ? *entry : Scalar(std::string(1, kHole), target.span));
  if (entry != nullptr) return InlineLayer(loader, *entry);
  return {.kind = is_secret ? helm::Layer::Kind::kSecret : helm::Layer::Kind::kUnknown};
}

Release FluxRelease(Loader& loader, const Manifest& manifest, const ManifestIndex& index) {
  const Node& spec = manifest.Spec();
  const Node& chart = spec["chart"]["spec"];
  const ChartIndex& charts = loader.Shared<ChartIndex>();
  Release release = NewRelease(*manifest.root, manifest);
  const std::string_view from = loader.Path(release.file);
  const bool is_published = chart["sourceRef"]["kind"].text == "HelmRepository";
  release.chart_name = FileName(chart["chart"].text);
  if (chart["chart"])
    release.chart = is_published ? charts.Published(chart["chart"].text, chart["version"].text)
                                 : charts.AtPath(chart["chart"].text, from);
  helm::Installation& installation = release.installation;
  const Node& metadata = (*manifest.root)["metadata"];
  installation.space = KnownText(spec["targetNamespace"] ? spec["targetNamespace"] : metadata["namespace"]);
  installation.name = KnownText(spec["releaseName"] ? spec["releaseName"] : metadata["name"]);
  if (!spec["releaseName"] && spec["targetNamespace"])
    installation.name =
        installation.name.empty() || installation.space.empty() ? "" : installation.space + "-" + installation.name;
  for (const Node& file : chart["valuesFiles"].children) {
    // Without the chart, its own files are no more unknown than its defaults.
    if (release.chart)
      installation.layers.push_back(FileLayer(loader, is_published
                                                          ? JoinPath(*release.chart, file.text)
                                                          : FromRoot(loader, file.text, *release.chart + "/")));
  }
  for (const bool has_target : {false, true}) {
    if (has_target) installation.layers.push_back(InlineLayer(loader, spec["values"]));
    for (const Node& reference : spec["valuesFrom"].children) {
      if (static_cast<bool>(reference["targetPath"]) == has_target)
        installation.layers.push_back(FluxReference(loader, reference, manifest, index));
    }
  }
  if (spec["postRenderers"]) release.doubt = {Cause::kChangedBy, "a post-renderer"};
  return release;
}

void AddArgoFiles(Loader& loader, const Node& options, Release& release) {
  for (const Node& file : options["valueFiles"].children) {
    const std::string_view path = file.text;
    const bool is_from_root = path.starts_with('$') || path.starts_with('/');
    // Without the chart, its own files are not in view either.
    const std::optional<std::string> found =
        is_from_root    ? FromRoot(loader, path.substr(path.find('/') + 1), loader.Path(release.file))
        : release.chart ? JoinPath(*release.chart, path)
                        : std::nullopt;
    helm::Layer layer = FileLayer(loader, found);
    const bool is_skipped = options["ignoreMissingValueFiles"].text == "true" && release.chart && !HasHole(path);
    if (layer.file != kNoFile || !is_skipped) release.installation.layers.push_back(std::move(layer));
  }
}

void AddArgoReleases(Loader& loader, const Node& application, const Manifest& manifest,
                     std::vector<Release>& releases) {
  const Node& spec = application["spec"];
  const ChartIndex& charts = loader.Shared<ChartIndex>();
  for (const Node* source : ItemsOf(spec[spec["sources"] ? "sources" : "source"])) {
    const Node& options = (*source)["helm"];
    const Node& chart = (*source)["chart"];
    const Node& path = (*source)["path"];
    Release release = NewRelease(application, manifest);
    if (release.file == kNoFile) continue;
    release.chart_name = FileName(chart ? chart.text : path.text);
    if (chart) release.chart = charts.Published(chart.text, (*source)["targetRevision"].text);
    if (!chart && path) release.chart = charts.AtPath(path.text, loader.Path(release.file));
    if (!release.chart && !options) continue;
    helm::Installation& installation = release.installation;
    installation.name = KnownText(options["releaseName"] ? options["releaseName"] : application["metadata"]["name"]);
    installation.space = KnownText(spec["destination"]["namespace"]);
    AddArgoFiles(loader, options, release);
    installation.layers.push_back(InlineLayer(loader, options[options["valuesObject"] ? "valuesObject" : "values"]));
    for (const std::string_view key : {"parameters", "fileParameters"}) {
      for (const Node& parameter : options[key].children) {
        Node value = parameter["value"];
        if (key != "parameters" || Contains(value.text, "$")) value = Scalar(std::string(1, kHole), parameter.span);
        const bool is_typed = IsAmong(Lower(value.text), "true false null") || ParseInteger(value.text);
        value.quoted = parameter["forceString"].text == "true" || !is_typed;
        installation.layers.push_back(SetLayer(parameter["name"].text, std::move(value)));
      }
    }
    if (HasUnknownEntry(options) || (*source)["plugin"])
      installation.layers.push_back({.kind = helm::Layer::Kind::kUnknown});
    const Node& destination = spec["destination"][spec["destination"]["name"] ? "name" : "server"];
    if (destination && !Contains(destination.text, "kubernetes.default.svc") && destination.text != "in-cluster" &&
        !HasHole(destination.text))
      release.environment += "#" + std::string(AfterLast(destination.text, '/'));
    releases.push_back(std::move(release));
  }
}

/// Only a list's elements are known. What any other generator fills in stays unknown.
void AddSetReleases(Loader& loader, const Manifest& manifest, std::vector<Release>& releases) {
  constexpr std::size_t kMostElements = 200;
  std::vector<const Node*> elements;
  for (const Node& generator : manifest.Spec()["generators"].children) {
    std::ranges::copy(ItemsOf(generator["list"]["elements"]), std::back_inserter(elements));
  }
  if (elements.empty() || elements.size() > kMostElements) elements = {&manifest.Spec()["generators"]};
  for (const Node* element : elements) {
    Node application = manifest.Spec()["template"];
    FillActions(loader, application, [&](std::string_view path) {
      const Node* value = element;
      for (const std::string_view key : Split(path.substr(path.starts_with('.') ? 1 : 0), '.')) value = &(*value)[key];
      return value;
    });
    AddArgoReleases(loader, application, manifest, releases);
  }
}

/// Releases of one folder run together, unless their own names tell their stages, or they are of one program.
void SeparateStages(const Loader& loader, std::vector<Release>& releases) {
  for (Release& release : releases) {
    if (StageOf(release.environment) != Stage::kAny) continue;
    std::vector<std::string_view> names = {release.installation.space, release.title};
    for (const helm::Layer& layer : release.installation.layers) {
      if (layer.file != kNoFile) names.push_back(loader.Path(layer.file));
    }
    for (const std::string_view name : names) {
      const std::vector<std::string> words = WordsOf(name);
      const auto word =
          std::ranges::find_if(words, [](const std::string& each) { return StageOf(each) != Stage::kAny; });
      if (word == words.end()) continue;
      release.environment += "#" + *word;
      break;
    }
  }
  std::map<std::pair<std::string, std::string>, std::string> spaces;
  for (Release& release : releases) {
    const std::string& name = release.installation.name.empty() ? release.title : release.installation.name;
    if (!spaces.try_emplace({release.environment, name}).second)
      release.environment += "#" + (release.installation.space.empty() ? release.title : release.installation.space);
  }
}

}  // namespace

std::vector<Release> GitOpsReleases(Loader& loader, const std::vector<Manifest>& manifests,
                                    const ManifestIndex& index) {
  std::vector<Release> releases;
  for (const Manifest& manifest : manifests) {
    if (!manifest.Spec().key_span.InSource()) continue;
    if (manifest.Kind() == "HelmRelease") releases.push_back(FluxRelease(loader, manifest, index));
    if (!manifest.IsFrom("argoproj.io")) continue;
    if (manifest.Kind() == "Application") AddArgoReleases(loader, *manifest.root, manifest, releases);
    if (manifest.Kind() == "ApplicationSet") AddSetReleases(loader, manifest, releases);
  }
  SeparateStages(loader, releases);
  return releases;
}

}  // namespace kafkalint
