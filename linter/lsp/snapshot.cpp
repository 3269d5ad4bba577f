#include "linter/lsp/snapshot.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "linter/lsp/positions.h"
#include "linter/suppress/baseline.h"
#include "model/context.h"

namespace kafkalint {

std::string OpenFile::Bytes() const { return std::string(hides_mark ? kByteOrderMark : "") + text; }

Snapshot::Snapshot(RunInputs inputs, std::shared_ptr<Workspace> workspace, std::span<const FileId> files)
    : inputs_(std::move(inputs)), workspace_(std::move(workspace)) {
  try {
    projects_ = AnalyseFiles(workspace_, files, inputs_.cache.get());
  } catch (const ConfigError& error) {
    findings_[error.span.file] = {{.severity = Severity::kError,
                                   .span = error.span,
                                   .message = error.problem,
                                   .help = "nothing is checked until this is mended"}};
  }
  for (const Project& project : projects_) {
    std::vector<Diagnostic> findings = RunRules(project, inputs_.rules);
    try {
      DropBaselined(project, findings);
    } catch (const UsageError& error) {
      findings.push_back({.severity = Severity::kError,
                          .span = project.config.baseline->span,
                          .message = error.what(),
                          .help = "all findings are shown until this is mended"});
    }
    for (Diagnostic& finding : findings) findings_[finding.span.file].push_back(std::move(finding));
  }
  for (auto& [file, findings] : findings_) {
    std::ranges::stable_sort(findings, {},
                             [](const Diagnostic& one) { return std::tie(one.span, one.rule, one.message); });
  }
}

std::span<const Diagnostic> Snapshot::FindingsIn(FileId file) const {
  const auto found = findings_.find(file);
  return found == findings_.end() ? std::span<const Diagnostic>() : found->second;
}

const OpenFile* Snapshot::Open(FileId file) const {
  const auto found = inputs_.open.find(PathOf(file));
  return found == inputs_.open.end() ? nullptr : found->second.get();
}

std::string Snapshot::UriOf(FileId file) const {
  if (const OpenFile* open = Open(file)) return open->uri;
  const std::string path(workspace_->Path(file));
  const bool is_below = workspace_->IsListed(file) && !IsContext(path);
  return UriOfPath(is_below ? inputs_.editor_root + "/" + path : PhysicalPath(PathOf(file)));
}

bool Snapshot::HidesMark(FileId file) const {
  const OpenFile* open = Open(file);
  return workspace_->Text(file).starts_with(kByteOrderMark) && (open == nullptr || open->hides_mark);
}

LspJson Snapshot::RangeOf(Span span) const {
  const std::string_view text = workspace_->Text(span.file);
  const auto position = [&](std::size_t offset, std::size_t line) -> LspJson {
    const std::size_t begin = line == 1 && !HidesMark(span.file) ? 0 : workspace_->Line(span.file, line).begin;
    return {{"line", line - 1}, {"character", Utf16Length(text.substr(begin, std::max(offset, begin) - begin))}};
  };
  const Location at = workspace_->Locate(span);
  return {{"start", position(span.begin, at.line)}, {"end", position(std::max(span.begin, span.end), at.end_line)}};
}

LspJson Snapshot::LocationOf(Span span) const { return {{"uri", UriOf(span.file)}, {"range", RangeOf(span)}}; }

std::uint32_t Snapshot::OffsetIn(FileId file, const LspJson& position) const {
  const std::size_t hidden = HidesMark(file) ? kByteOrderMark.size() : 0;
  return static_cast<std::uint32_t>(hidden + OffsetOf(workspace_->Text(file).substr(hidden), position));
}

}  // namespace kafkalint
