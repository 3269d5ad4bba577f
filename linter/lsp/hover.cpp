#include "linter/lsp/hover.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "linter/lsp/plain_text.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostSections = 6;

}  // namespace

LspJson HoverAt(const Snapshot& snapshot, Span cursor, Markup markup) {
  const Pointer pointer(snapshot, cursor);
  std::vector<std::string> sections;
  for (const auto describe : {DescribeSettings, DescribeTopics, DescribeGroups})
    std::ranges::move(describe(snapshot, pointer), std::back_inserter(sections));
  if (sections.empty()) return nullptr;
  if (sections.size() > kMostSections) {
    sections[kMostSections - 1] = "and " + std::to_string(sections.size() - kMostSections + 1) + " more";
    sections.resize(kMostSections);
  }
  const std::string markdown = Join(sections, "\n\n---\n\n");
  if (markup == Markup::kPlainText) return {{"contents", {{"kind", "plaintext"}, {"value", AsPlainText(markdown)}}}};
  return {{"contents", {{"kind", "markdown"}, {"value", markdown}}}};
}

}  // namespace kafkalint
