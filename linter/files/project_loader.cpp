#include "linter/files/project_loader.h"

#include <algorithm>
#include <tuple>

#include "linter/files/clang_process.h"
#include "linter/files/discovery.h"
#include "linter/files/read_file.h"
#include "linter/progress.h"
#include "model/context.h"
#include "model/language.h"
#include "model/stated_facts.h"
#include "model/transition.h"
#include "parsers/documents.h"
#include "parsers/gradle_script.h"

namespace kafkalint {

ProjectLoader::ProjectLoader(Workspace& workspace, const std::vector<FileId>& files, Progress& progress)
    : workspace_(workspace), progress_(progress), files_(files.size()), compile_commands_(workspace.AbsolutePath("")) {
  progress.Begin("reading files", files.size());
  workspace.ForEach(files.size(), 64, [&](std::size_t i) {
    files_[i] = workspace.Skim(files[i]);
    progress.Advance();
  });
}

void ProjectLoader::NoteWrappers(const std::vector<StatedWrapper>& wrappers) {
  std::vector<std::string_view> libraries;
  libraries.reserve(wrappers.size());
  for (const StatedWrapper& wrapper : wrappers) libraries.emplace_back(wrapper.library);
  workspace_.ForEach(libraries.empty() ? 0 : files_.size(), 64, [&](std::size_t i) {
    SourceFile& file = files_[i];
    if (!file.mentions_kafka && LanguageOf(file.path) != nullptr) file.mentions_kafka = Mentions(file.id, libraries);
  });
}

std::span<const SourceFile> ProjectLoader::Below(std::string_view folder) const {
  if (folder.empty()) return files_;
  const auto first_from = [&](char after) {
    return std::ranges::lower_bound(files_, std::string(folder) + after, {}, &SourceFile::path);
  };
  return {first_from('/'), first_from('/' + 1)};
}

const SourceFile* ProjectLoader::Find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(files_, path, {}, &SourceFile::path);
  return found != files_.end() && found->path == path ? &*found : nullptr;
}

Document ProjectLoader::ParseRendered(std::string_view text, FileId file, Syntax syntax) {
  return ParseDocument(text, file, syntax);
}

GradleScript ProjectLoader::ReadGradleScript(FileId file) { return ScanGradleScript(Text(file), file); }

CompileFlags ProjectLoader::FlagsFor(FileId file) { return compile_commands_.FlagsFor(Path(file)); }

std::vector<std::shared_ptr<const CodeFile>> ProjectLoader::Compile(const std::vector<TranslationUnit>& units) {
  return RunClang(units, *this);
}

void ProjectLoader::ScanTests(std::string_view folder, std::string_view part,
                              const std::function<void(std::string_view, std::string_view)>& read) {
  // Tests only speak against findings, and those of a context are not reported.
  if (IsContext(folder)) return;
  const std::string today = moves_ != nullptr ? moves_->PathNow(folder) : std::string(folder);
  for (const std::string& path : DiscoverTestFiles(workspace_.root(), today, part))
    read(path, ReadFile(workspace_.AbsolutePath(path)).text);
}

void ProjectLoader::Report(FileProblem problem) {
  const std::lock_guard lock(problems_mutex_);
  problems_.push_back(std::move(problem));
}

void ProjectLoader::ForEach(std::size_t count, const std::function<void(std::size_t)>& task) {
  // Most indexes are small, and the other threads are busy already.
  if (loops_running_ > 0) return workspace_.ForEach(count, 16, task);
  progress_.Begin("following settings", count);
  ++loops_running_;
  workspace_.ForEach(count, 1, [&](std::size_t i) {
    task(i);
    progress_.Advance();
  });
  --loops_running_;
}

std::vector<FileProblem> ProjectLoader::TakeProblems() {
  // An unread file is empty to its parser, whose complaint about that would only mislead.
  std::erase_if(problems_, [&](const FileProblem& problem) {
    return !problem.span.InSource() || workspace_.ReadProblem(problem.span.file);
  });
  const bool has_kafka = std::ranges::any_of(files_, &SourceFile::mentions_kafka);
  for (const SourceFile& file : files_) {
    std::optional<FileProblem> problem = workspace_.ReadProblem(file.id);
    // A file with a remedy of its own was seen, and does not mention Kafka.
    if (problem && (has_kafka || problem->help.empty())) problems_.push_back(std::move(*problem));
  }
  std::ranges::sort(problems_, {}, [](const FileProblem& problem) { return std::tie(problem.span, problem.message); });
  return std::move(problems_);
}

}  // namespace kafkalint
