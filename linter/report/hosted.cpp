#include "linter/report/hosted.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "linter/files/discovery.h"
#include "linter/terminal.h"
#include "model/context.h"
#include "model/path.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

std::string Line(const Location& at, std::string_view text) {
  return Printable(fmt::format("{}:{}:{}: {}", at.file, at.line, at.column, text));
}

}  // namespace

const std::string& RepositoryPaths::Of(const Workspace& workspace, FileId file) {
  const auto [path, is_new] = known_.try_emplace(workspace.AbsolutePath(workspace.Path(file)));
  if (!is_new) return path->second;
  // From its own root, the path of a context's file could be taken for one of the project.
  if (IsContext(workspace.Path(file))) return path->second = workspace.ShownPath(workspace.Path(file));
  std::error_code error;
  fs::path physical = fs::weakly_canonical(path->first, error);
  if (error) physical = path->first;
  // The working folder's repository comes first, as a submodule has a root of its own.
  std::optional<std::string> root = GitRootOf(fs::current_path());
  if (!root || !IsInside(physical.string(), *root)) root = GitRootOf(physical.parent_path());
  return path->second = physical.lexically_relative(root.value_or(fs::current_path())).generic_string();
}

std::vector<const ReportedFinding*> WorstFirst(const Report& report) {
  std::vector<const ReportedFinding*> findings;
  findings.reserve(report.findings.size());
  for (const ReportedFinding& finding : report.findings) findings.push_back(&finding);
  std::ranges::stable_sort(findings, std::greater(), [](auto* finding) { return finding->diagnostic.severity; });
  return findings;
}

std::string Headline(const Diagnostic& diagnostic) {
  const std::string note = ProfileNote(diagnostic);
  return note.empty() ? diagnostic.message : fmt::format("{} ({})", diagnostic.message, note);
}

std::string Details(const ReportedFinding& finding) {
  const Diagnostic& diagnostic = finding.diagnostic;
  std::string text = Line(finding.location, Headline(diagnostic));
  for (const Place& place : diagnostic.related) {
    text += "\n  " + Line(finding.project->workspace->Locate(place.span), place.message);
  }
  return diagnostic.help.empty() ? text : text + "\nhelp: " + Printable(diagnostic.help);
}

}  // namespace kafkalint
