#include "resolve/reuse/read_log.h"

#include <algorithm>

#include "model/gradle_script.h"
#include "model/translation_unit.h"
#include "resolve/reuse/digest.h"

namespace kafkalint {
namespace {

std::uint64_t DigestOfFile(const SourceFile* file) { return file != nullptr ? DigestOf(*file) : 0; }

std::uint64_t DigestOfFlags(const CompileFlags& flags) {
  const auto& [include_folders, forced_includes, options] = flags;
  return DigestOf(include_folders, forced_includes, options);
}

}  // namespace

class LoggedRun::LoggingLoader final : public Loader {
 public:
  explicit LoggingLoader(LoggedRun& run) : run_(run), loader_(run.loader_) {}

  const std::shared_ptr<ReadLog>& log() const { return log_; }

  std::span<const SourceFile> Below(std::string_view folder) const override {
    const std::lock_guard lock(mutex_);
    if (!log_->folders.contains(folder)) log_->folders.emplace(folder, run_.DigestOfFolder(folder));
    return loader_.Below(folder);
  }
  const SourceFile* Find(std::string_view path) const override {
    const SourceFile* file = loader_.Find(path);
    const std::lock_guard lock(mutex_);
    if (!log_->paths.contains(path)) log_->paths.emplace(path, DigestOfFile(file));
    return file;
  }
  std::string_view Path(FileId file) const override { return loader_.Path(Noted(file)); }
  std::uint64_t Stamp(FileId file) const override { return loader_.Stamp(Noted(file)); }
  std::string_view Text(FileId file) override { return loader_.Text(Noted(file)); }
  void Scan(FileId file, const std::function<void(std::string_view)>& read) override {
    loader_.Scan(Noted(file), read);
  }
  bool Mentions(FileId file, std::span<const std::string_view> words) override {
    return loader_.Mentions(Noted(file), words);
  }
  const Document& ReadDocument(FileId file, Syntax syntax) override {
    return loader_.ReadDocument(Noted(file), syntax);
  }
  const Document& ReadEmbedded(const Node& scalar, Syntax syntax) override {
    Noted(scalar.span.file);
    return loader_.ReadEmbedded(scalar, syntax);
  }
  Document ParseRendered(std::string_view text, FileId file, Syntax syntax) override {
    return loader_.ParseRendered(text, file, syntax);
  }
  GradleScript ReadGradleScript(FileId file) override { return loader_.ReadGradleScript(Noted(file)); }
  const CodeFile& ReadCode(FileId file) override { return loader_.ReadCode(Noted(file)); }
  std::vector<std::shared_ptr<const CodeFile>> Compile(const std::vector<TranslationUnit>& units) override {
    return loader_.Compile(units);
  }
  void ForEach(std::size_t count, const std::function<void(std::size_t)>& task) override {
    loader_.ForEach(count, task);
  }

  CompileFlags FlagsFor(FileId file) override {
    CompileFlags flags = loader_.FlagsFor(Noted(file));
    NoteRepeat(
        [file, digest = DigestOfFlags(flags)](Loader& now) { return DigestOfFlags(now.FlagsFor(file)) == digest; });
    return flags;
  }

  void ScanTests(std::string_view folder, std::string_view part,
                 const std::function<void(std::string_view, std::string_view)>& read) override {
    std::uint64_t digest = 0;
    loader_.ScanTests(folder, part, [&](std::string_view path, std::string_view text) {
      digest = DigestOf(digest, path, text);
      read(path, text);
    });
    NoteRepeat([digest, folder = std::string(folder), part = std::string(part)](Loader& now) {
      std::uint64_t again = 0;
      now.ScanTests(folder, part,
                    [&](std::string_view path, std::string_view text) { again = DigestOf(again, path, text); });
      return again == digest;
    });
  }

  void Report(FileProblem problem) override {
    loader_.Report(problem);
    const std::lock_guard lock(mutex_);
    log_->problems.push_back(std::move(problem));
  }

 private:
  const void* BuildOnce(Indexes::Builder build) override;

  FileId Noted(FileId file) const {
    const std::lock_guard lock(mutex_);
    if (!log_->stamps.contains(file)) log_->stamps.emplace(file, loader_.Stamp(file));
    return file;
  }

  void NoteRepeat(std::function<bool(Loader&)> repeat) {
    const std::lock_guard lock(mutex_);
    log_->repeats.push_back(std::move(repeat));
  }

  LoggedRun& run_;
  Loader& loader_;
  mutable std::mutex mutex_;
  std::shared_ptr<ReadLog> log_ = std::make_shared<ReadLog>();
};

struct LoggedRun::LoggedIndex {
  explicit LoggedIndex(LoggedRun& run) : loader(run) {}

  mutable LoggingLoader loader;
  Indexes built;
};

const void* LoggedRun::LoggingLoader::BuildOnce(Indexes::Builder build) {
  const LoggedIndex& index = run_.IndexOf(build);
  if (&index.loader != this) {
    const std::lock_guard lock(mutex_);
    log_->indexes.try_emplace(build, index.loader.log());
  }
  return index.built.Of(build, static_cast<Loader*>(&index.loader));
}

LoggedRun::LoggedRun(Loader& loader) : loader_(loader) {}

LoggedRun::~LoggedRun() = default;

const LoggedRun::LoggedIndex& LoggedRun::IndexOf(Indexes::Builder build) {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<LoggedIndex>& index = indexes_[build];
  if (!index) index = std::make_unique<LoggedIndex>(*this);
  return *index;
}

std::uint64_t LoggedRun::DigestOfFolder(std::string_view folder) const {
  return folders_.Of(std::string(folder), [&] { return DigestOf(loader_.Below(folder)); });
}

std::shared_ptr<const ReadLog> LoggedRun::Log(const std::function<void(Loader&)>& work) {
  LoggingLoader loader(*this);
  work(loader);
  return loader.log();
}

bool LoggedRun::Holds(const ReadLog& log) {
  const auto index_holds = [&](const auto& used) {
    return earlier_indexes_.Of(used.second, [&] { return Replay(*used.second); });
  };
  return std::ranges::all_of(log.stamps, [&](auto& read) { return loader_.Stamp(read.first) == read.second; }) &&
         std::ranges::all_of(log.folders, [&](auto& read) { return DigestOfFolder(read.first) == read.second; }) &&
         std::ranges::all_of(log.paths,
                             [&](auto& read) { return DigestOfFile(loader_.Find(read.first)) == read.second; }) &&
         std::ranges::all_of(log.repeats, [&](auto& repeat) { return repeat(loader_); }) &&
         std::ranges::all_of(log.indexes, index_holds);
}

bool LoggedRun::Replay(const ReadLog& log) {
  if (!Holds(log)) return false;
  for (const FileProblem& problem : log.problems) loader_.Report(problem);
  return true;
}

}  // namespace kafkalint
