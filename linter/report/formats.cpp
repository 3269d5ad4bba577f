#include "linter/report/formats.h"

#include <algorithm>

namespace kafkalint {
namespace {

constexpr ReportFormat kFormats[] = {
    {"text", WriteText},
    {"json", WriteJson},
    {"sarif", WriteSarif},
    {"github", WriteGithub, false},
    {"gitlab", WriteGitlab, false},
    {"junit", WriteJunit},
    {"html", WriteHtml},
    {"markdown", WriteMarkdown},
};

}  // namespace

const ReportFormat* FindFormat(std::string_view name) {
  const auto* found = std::ranges::find(kFormats, name, &ReportFormat::name);
  return found == std::end(kFormats) ? nullptr : found;
}

std::vector<std::string> FormatNames() {
  std::vector<std::string> names;
  for (const ReportFormat& format : kFormats) names.emplace_back(format.name);
  return names;
}

}  // namespace kafkalint
