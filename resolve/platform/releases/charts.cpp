#include "resolve/platform/releases/charts.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "model/context.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/releases/installed.h"

namespace kafkalint {
namespace {

bool IsChart(const Loader& loader, std::string_view folder) {
  return loader.Find(*JoinPath(folder, "Chart.yaml")) != nullptr;
}

class ChartReader {
 public:
  ChartReader(Loader& loader, const StatedFacts& stated, Inventory& inventory)
      : loader_(loader), stated_(stated), inventory_(inventory), charts_(loader.Shared<ChartIndex>().folders()) {
    for (const std::string_view chart : charts_) {
      for (const helm::Subchart& subchart : helm::SubchartsOf(loader, chart)) {
        if (subchart.folder) installed_.insert(*subchart.folder);
      }
    }
  }

  /// A chart may hold releases of others, as an app of apps does.
  void Install(std::vector<Release> releases) {
    constexpr int kMostRounds = 4;
    constexpr std::size_t kMostReleases = 5'000;
    for (int round = 0; round < kMostRounds && !releases.empty(); ++round) {
      if (round > 0 && releases.size() > kMostReleases) {
        return loader_.Report(
            {FileProblem::Kind::kLimit, "charts hold more than the limit of 5000 releases", {releases[0].file}});
      }
      std::map<std::pair<std::optional<std::string>, std::string>, std::vector<Release>> by_chart;
      for (Release& release : releases) {
        if (release.chart) installed_.insert(*release.chart);
        for (const helm::Layer& layer : release.installation.layers) used_.insert(layer.file);
        by_chart[{release.chart, release.chart && IsChart(loader_, *release.chart) ? "" : release.title}].push_back(
            std::move(release));
      }
      std::vector<const std::vector<Release>*> batches;
      batches.reserve(by_chart.size());
      for (const auto& [chart, batch] : by_chart) batches.push_back(&batch);
      std::vector<Installed> parts(batches.size());
      loader_.ForEach(batches.size(), [&](std::size_t i) { parts[i] = InstallChart(loader_, *batches[i], stated_); });
      releases.clear();
      for (Installed& part : parts) {
        inventory_.Take(std::move(part.inventory));
        std::ranges::move(part.releases, std::back_inserter(releases));
      }
    }
  }

  /// The installations that no release states. Charts that hold releases come first, as those may use the others.
  std::vector<Release> Unstated(const std::vector<FileId>& values, bool holding_releases) {
    std::vector<Release> releases;
    const auto add = [&](std::string_view chart, FileId file, bool is_default) {
      if (HoldsReleases(chart) != holding_releases || used_.contains(file)) return;
      // A subchart's own values are only the defaults of its parent's, and a released chart's those of the release.
      if (is_default && installed_.contains(chart)) return;
      releases.push_back({.chart = std::string(chart),
                          .title = std::string(FileName(chart)),
                          .environment = std::string(loader_.Path(file)),
                          .file = file});
      if (!is_default) releases.back().installation.layers.push_back({.file = file});
    };
    for (const FileId file : values) {
      const std::string_view path = loader_.Path(file);
      const std::string_view chart = ChartOfValues(path);
      add(chart, file, chart == Folder(path) && FileName(path) == "values.yaml");
    }
    for (const std::string_view chart : charts_) {
      if (loader_.Find(*JoinPath(chart, "values.yaml")) == nullptr)
        add(chart, loader_.Find(*JoinPath(chart, "Chart.yaml"))->id, true);
    }
    return releases;
  }

 private:
  bool HoldsReleases(std::string_view chart) {
    static constexpr auto kKinds = std::to_array<std::string_view>({"kind: Application", "kind: HelmRelease"});
    const auto [known, is_new] = holds_releases_.try_emplace(chart);
    if (is_new && IsChart(loader_, chart)) {
      known->second = std::ranges::any_of(loader_.Below(*JoinPath(chart, "templates")), [&](const SourceFile& file) {
        const std::string_view text = loader_.Text(file.id);
        return Contains(text, kKinds[0]) || Contains(text, kKinds[1]);
      });
    }
    return known->second;
  }

  /// The chart above the file, or the only one beside it if that has all its keys. Otherwise the file's own folder.
  std::string_view ChartOfValues(std::string_view path) const {
    constexpr int kMostLevels = 3;
    const std::string_view own = Folder(path);
    if (IsChart(loader_, own)) return own;
    const Node& values = helm::RootAt(loader_, own, FileName(path));
    const auto has_its_keys = [&](std::string_view chart) {
      const Node& defaults = helm::RootAt(loader_, chart, "values.yaml");
      return std::ranges::all_of(values.children,
                                 [&](const Node& entry) { return defaults.Find(entry.key) != nullptr; });
    };
    std::string_view folder = own;
    for (int level = 0; level < kMostLevels; ++level, folder = Folder(folder)) {
      if (IsChart(loader_, folder) && (folder != RepositoryOf(path) || level == 1 || has_its_keys(folder)))
        return folder;
      if (folder == RepositoryOf(path)) break;
    }
    std::vector<std::string_view> near;
    for (const std::string_view around : {own, own == RepositoryOf(path) ? own : Folder(own)}) {
      if (near.empty())
        std::ranges::copy_if(charts_, std::back_inserter(near), [&](auto chart) {
          return IsInside(chart, around) && RepositoryOf(chart) == RepositoryOf(path);
        });
    }
    return near.size() == 1 && !values.children.empty() && has_its_keys(near[0]) ? near[0] : own;
  }

  Loader& loader_;
  const StatedFacts& stated_;
  Inventory& inventory_;
  const std::vector<std::string_view>& charts_;
  std::set<std::string, std::less<>> installed_;
  std::set<FileId> used_;
  std::map<std::string_view, bool> holds_releases_;
};

}  // namespace

bool IsHelmValues(std::string_view path) {
  const std::string_view stem = Stem(path);
  return stem.starts_with("values") || stem.ends_with("values") || FileName(Folder(path)) == "values";
}

bool IsChartTemplate(const Loader& loader, std::string_view path) {
  for (std::string_view folder = Folder(path); !folder.empty(); folder = Folder(folder)) {
    if (FileName(folder) == "templates" && IsChart(loader, Folder(folder))) return true;
  }
  return false;
}

void ReadCharts(Loader& loader, std::vector<Release> releases, const std::vector<FileId>& values,
                const StatedFacts& stated, Inventory& inventory) {
  ChartReader reader(loader, stated, inventory);
  reader.Install(std::move(releases));
  for (const bool holding_releases : {true, false}) reader.Install(reader.Unstated(values, holding_releases));
}

}  // namespace kafkalint
