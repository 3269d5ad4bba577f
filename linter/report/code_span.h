#pragma once

#include <string>
#include <string_view>

#include "linter/terminal.h"

namespace kafkalint {

/// A Markdown code span, which nothing in the text can end.
inline std::string Code(std::string_view text) {
  if (text.empty()) return "empty";
  std::string fence = "`";
  while (text.find(fence) != std::string_view::npos) fence += fence;
  const std::string padding = fence.size() > 1 ? " " : "";
  return fence + padding + Printable(text) + padding + fence;
}

}  // namespace kafkalint
