#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "linter/files/compile_commands.h"
#include "linter/files/workspace.h"
#include "model/loader.h"

namespace kafkalint {

class Moves;
class Progress;
struct StatedWrapper;

/// The part of a workspace that one system may see.
class ProjectLoader final : public Loader {
 public:
  /// `files` are in the order of their paths. Each is searched for a mention of Kafka.
  ProjectLoader(Workspace& workspace, const std::vector<FileId>& files, Progress& progress);
  /// Takes code that names one of these libraries as mentioning Kafka.
  void NoteWrappers(const std::vector<StatedWrapper>& wrappers);

  /// For an earlier state. Tests are read from the disk, in the folder where each module is today.
  void FollowMoves(const Moves* moves) { moves_ = moves; }

  std::span<const SourceFile> Below(std::string_view folder) const override;
  const SourceFile* Find(std::string_view path) const override;
  std::string_view Path(FileId file) const override { return workspace_.Path(file); }
  std::string_view Text(FileId file) override { return workspace_.Text(file); }
  void Scan(FileId file, const std::function<void(std::string_view)>& read) override { workspace_.Scan(file, read); }
  const Document& ReadDocument(FileId file, Syntax syntax) override { return workspace_.ReadDocument(file, syntax); }
  const Document& ReadEmbedded(const Node& scalar, Syntax syntax) override {
    return workspace_.ReadEmbedded(scalar, syntax);
  }
  Document ParseRendered(std::string_view text, FileId file, Syntax syntax) override;
  const CodeFile& ReadCode(FileId file) override { return workspace_.ReadCode(file); }
  GradleScript ReadGradleScript(FileId file) override;
  CompileFlags FlagsFor(FileId file) override;
  std::shared_ptr<const CodeFile> Compile(const TranslationUnit& unit) override;
  void ScanTests(std::string_view folder, std::string_view part,
                 const std::function<void(std::string_view, std::string_view)>& read) override;
  void Report(FileProblem problem) override;
  void ForEach(std::size_t count, const std::function<void(std::size_t)>& task) override;

  /// Those reported and those met in reading, in the order of their places.
  std::vector<FileProblem> TakeProblems();

 private:
  struct SharedIndex {
    std::once_flag once;
    std::shared_ptr<const void> index;
  };

  const void* BuildOnce(Builder build) override;

  Workspace& workspace_;
  Progress& progress_;
  const Moves* moves_ = nullptr;
  std::vector<SourceFile> files_;
  CompileCommands compile_commands_;
  std::mutex indexes_mutex_;
  std::map<Builder, SharedIndex> indexes_;
  std::mutex problems_mutex_;
  std::vector<FileProblem> problems_;
};

}  // namespace kafkalint
