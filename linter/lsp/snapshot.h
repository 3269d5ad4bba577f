#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "linter/analysis.h"
#include "linter/files/workspace.h"
#include "linter/lsp/connection.h"
#include "linter/run_rules.h"
#include "resolve/reuse/module_cache.h"

namespace kafkalint {

/// A file as the editor has it.
struct OpenFile {
  std::string uri;
  std::int64_t version = 0;
  std::string text;
  /// The file has a byte order mark, which the editor hides and will write back.
  bool hides_mark = false;

  std::string Bytes() const;
};

/// By physical path.
using OpenFiles = std::map<std::string, std::shared_ptr<const OpenFile>>;

/// What a run is made of, besides the disk.
struct RunInputs {
  /// Without links, and as the editor knows it.
  std::string root;
  std::string editor_root;
  OpenFiles open;
  RuleChoice rules;
  /// Physical paths of folders and facts files.
  std::vector<std::string> contexts;
  /// The root is only the folder of open files that belong to no project, so nothing else in it is read.
  bool is_loose = false;
  /// All the runs of a root share it.
  std::shared_ptr<ModuleCache> cache = std::make_shared<ModuleCache>();
};

/// The outcome of one run over some of a root's files. It never changes, so any thread may read it.
class Snapshot {
 public:
  /// `workspace` holds the texts of `inputs.open`.
  Snapshot(RunInputs inputs, std::shared_ptr<Workspace> workspace, std::span<const FileId> files);

  const RunInputs& inputs() const { return inputs_; }
  Workspace& workspace() const { return *workspace_; }
  const std::deque<Project>& projects() const { return projects_; }
  /// By the file in which they stand. A bad kafkalint.toml is the only finding.
  const std::map<FileId, std::vector<Diagnostic>>& findings() const { return findings_; }
  std::span<const Diagnostic> FindingsIn(FileId file) const;

  /// Absolute.
  std::string PathOf(FileId file) const { return workspace_->AbsolutePath(workspace_->Path(file)); }
  /// Null for a file that is not open.
  const OpenFile* Open(FileId file) const;
  std::string UriOf(FileId file) const;
  LspJson RangeOf(Span span) const;
  LspJson LocationOf(Span span) const;
  /// Into the workspace's text of the file.
  std::uint32_t OffsetIn(FileId file, const LspJson& position) const;

 private:
  /// Whether the workspace's text starts with a byte order mark that the editor does not count.
  bool HidesMark(FileId file) const;

  RunInputs inputs_;
  std::shared_ptr<Workspace> workspace_;
  std::deque<Project> projects_;
  std::map<FileId, std::vector<Diagnostic>> findings_;
};

}  // namespace kafkalint
