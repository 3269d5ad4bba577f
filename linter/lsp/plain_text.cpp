#include "linter/lsp/plain_text.h"

#include <vector>

#include "model/text.h"

namespace kafkalint {
namespace {

/// The reverse of Code in linter/report/code_span.h. It takes the span off the front of `line`.
std::string_view TakeCodeSpan(std::string_view& line) {
  const std::string_view fence = line.substr(0, line.find_first_not_of('`'));
  const std::size_t end = std::min(line.find(fence, fence.size()), line.size());
  const std::size_t padding = fence.size() > 1 && end >= fence.size() + 2 ? 1 : 0;
  const std::string_view text = line.substr(fence.size() + padding, end - fence.size() - 2 * padding);
  line.remove_prefix(std::min(end + fence.size(), line.size()));
  return text;
}

std::string WithoutMarks(std::string_view line) {
  constexpr std::string_view kLink = "[Reference](";
  std::string plain;
  while (!line.empty()) {
    if (line.starts_with('`')) {
      plain += TakeCodeSpan(line);
    } else if (line.starts_with("**")) {
      line.remove_prefix(2);
    } else if (line.starts_with(kLink) && line.ends_with(')')) {
      return plain.append("Reference: ").append(line.substr(kLink.size(), line.size() - kLink.size() - 1));
    } else {
      plain += line[0];
      line.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace

std::string AsPlainText(std::string_view markdown) {
  std::vector<std::string> lines;
  bool is_fenced = false;
  for (const std::string_view line : Split(markdown, '\n')) {
    if (line == "```text" || line == "```") {
      is_fenced = !is_fenced;
    } else {
      lines.push_back(is_fenced ? std::string(line) : WithoutMarks(line));
    }
  }
  return Join(lines, "\n");
}

}  // namespace kafkalint
