#pragma once

#include <atomic>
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
  std::uint64_t Stamp(FileId file) const override { return workspace_.Stamp(file); }
  bool Mentions(FileId file, std::span<const std::string_view> words) override {
    return workspace_.Mentions(file, words);
  }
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
  std::vector<std::shared_ptr<const CodeFile>> Compile(const std::vector<TranslationUnit>& units) override;
  void ScanTests(std::string_view folder, std::string_view part,
                 const std::function<void(std::string_view, std::string_view)>& read) override;
  void Report(FileProblem problem) override;
  void ForEach(std::size_t count, const std::function<void(std::size_t)>& task) override;

  /// Those reported and those met in reading, in the order of their places.
  std::vector<FileProblem> TakeProblems();

 private:
  const void* BuildOnce(Indexes::Builder build) override { return indexes_.Of(build, static_cast<Loader*>(this)); }

  Workspace& workspace_;
  Progress& progress_;
  const Moves* moves_ = nullptr;
  std::vector<SourceFile> files_;
  CompileCommands compile_commands_;
  Indexes indexes_;
  std::atomic<int> loops_running_ = 0;
  std::mutex problems_mutex_;
  std::vector<FileProblem> problems_;
};

}  // namespace kafkalint
