#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/infrastructure.h"
#include "model/loader.h"
#include "resolve/helm/chart.h"
#include "resolve/platform/kubernetes/manifests.h"

namespace kafkalint {

/// One installation of a chart.
struct Release {
  helm::Installation installation;
  /// The chart's folder, where it is in view.
  std::optional<std::string> chart;
  /// What the release goes by, even where its real name is not known.
  std::string title;
  std::string chart_name;
  EnvironmentName environment;
  /// The file that asks for it.
  FileId file = kNoFile;
  /// Why its objects may be changed after they are rendered.
  Cause doubt;
};

/// The charts that are in view.
class ChartIndex {
 public:
  explicit ChartIndex(Loader& loader);

  /// The chart at a path that counts from the root of some repository, and is written in the file `from`.
  std::optional<std::string> AtPath(std::string_view path, std::string_view from) const;
  /// The one chart that is published under this name and version. An empty version is the newest.
  std::optional<std::string> Published(std::string_view name, std::string_view version) const;
  const std::vector<std::string_view>& folders() const { return folders_; }

 private:
  Loader& loader_;
  std::vector<std::string_view> folders_;
};

/// An unknown layer where the file is not in view.
helm::Layer FileLayer(const Loader& loader, const std::optional<std::string>& path);
/// For values that stand in a resource, as a map or as text.
helm::Layer InlineLayer(Loader& loader, const Node& values);
/// As `--set path=value`.
helm::Layer SetLayer(std::string_view path, Node value);

/// Those of Flux's HelmRelease, and of Argo CD's Application and ApplicationSet.
std::vector<Release> GitOpsReleases(Loader& loader, const std::vector<Manifest>& manifests, const ManifestIndex& index);

bool IsHelmfile(std::string_view path);
/// Those of each of its environments.
std::vector<Release> HelmfileReleases(Loader& loader, FileId file);

}  // namespace kafkalint
