#pragma once

#include <string>
#include <string_view>

namespace kafkalint {

/// A hover's Markdown without its marks: bold, links, code spans and fences. What stands in code stays as it is.
std::string AsPlainText(std::string_view markdown);

}  // namespace kafkalint
