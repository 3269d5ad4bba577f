#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

struct YamlEvent {
  enum class Kind : std::uint8_t { kNull, kScalar, kMap, kList, kFlowMap, kFlowList, kEnd };

  Kind kind = Kind::kEnd;
  std::size_t offset = 0;
  /// A scalar's, without its quotes.
  std::string text;
  /// It is written as a block, and so is a string whatever it holds.
  bool is_block = false;
};

/// yaml-cpp takes two thousand instructions a byte, more than all else in a run. Most files are only indented maps and
/// lists of plain, quoted and block values, which this reads as yaml-cpp does. Any other text, faulty or not, yields
/// nothing.
std::optional<std::vector<YamlEvent>> ScanSimpleYaml(std::string_view text);

}  // namespace kafkalint
