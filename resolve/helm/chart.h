#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "model/loader.h"

namespace kafkalint::helm {

/// Values that are laid over a chart's own.
struct Layer {
  enum class Kind : std::uint8_t {
    kValues,
    kUnknown,  ///< They are not in view, and may replace any value.
    kSecret,   ///< They are not in view, and are taken to hold addresses and logins.
  };

  Kind kind = Kind::kValues;
  /// A values file, or else `values`.
  FileId file = kNoFile;
  Node values;
};

struct Installation {
  /// Empty where it is not known.
  std::string name;
  std::string space;
  /// A later one wins.
  std::vector<Layer> layers;
};

/// What a chart or one of its subcharts gave.
struct RenderedChart {
  /// Its alias, where it has one.
  std::string name;
  std::string folder;
  std::vector<Node> objects;
  /// Without those of the subcharts that are in view.
  Node values;
  /// It has templates, and each was understood.
  bool is_complete = false;
  /// The keys of the values of subcharts that are not in view.
  std::vector<std::string> missing;
};

struct Chart;

/// Renders one chart, as often as it is installed. It reads only the loader's files.
class ChartRenderer {
 public:
  /// Without a folder, or without a Chart.yaml in it, only the values are worked out.
  ChartRenderer(Loader& loader, const std::optional<std::string>& folder, const std::string& name);
  ChartRenderer(const ChartRenderer&) = delete;
  ChartRenderer& operator=(const ChartRenderer&) = delete;
  ~ChartRenderer();

  /// The chart comes first. Once a limit is passed, it is reported, and nothing more is rendered.
  std::vector<RenderedChart> Render(const Installation& installation);

 private:
  const Chart* Load(const std::string& folder, int depth);

  Loader& loader_;
  std::map<std::string, std::unique_ptr<Chart>> charts_;
  std::unique_ptr<Chart> absent_;
  const Chart* root_ = nullptr;
  bool passed_limit_ = false;
};

/// A dependency, or a folder of `charts`.
struct Subchart {
  /// Of its values in its parent's.
  std::string key;
  /// Absent where it is not in view, or only as an archive.
  std::optional<std::string> folder;
  /// Its entry in Chart.yaml; a null node where it has none.
  const Node* entry = nullptr;
};

std::vector<Subchart> SubchartsOf(Loader& loader, std::string_view chart);
/// The first document of a YAML file, with `{{ }}` as text where the file can be read so. A null node if there is none.
const Node& RootAt(Loader& loader, std::string_view folder, std::string_view name);

}  // namespace kafkalint::helm
