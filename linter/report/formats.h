#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "linter/report/report.h"

namespace kafkalint {

struct Output {
  std::ostream& stream;
  bool color = false;
};

/// A way to write a report, as `--format` and `--report` name it.
struct ReportFormat {
  std::string_view name;
  void (*write)(const Report& report, const Output& output);
  /// It has a place to say what was checked.
  bool has_summary = true;
};

const ReportFormat* FindFormat(std::string_view name);
std::vector<std::string> FormatNames();

void WriteText(const Report& report, const Output& output);
void WriteJson(const Report& report, const Output& output);
void WriteSarif(const Report& report, const Output& output);
void WriteGithub(const Report& report, const Output& output);
void WriteGitlab(const Report& report, const Output& output);
void WriteJunit(const Report& report, const Output& output);
void WriteMarkdown(const Report& report, const Output& output);
void WriteHtml(const Report& report, const Output& output);

}  // namespace kafkalint
