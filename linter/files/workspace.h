#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "linter/files/line_index.h"
#include "linter/files/read_file.h"
#include "model/document.h"
#include "model/loader.h"
#include "model/span.h"

namespace kafkalint {

struct Contexts;

/// A span as people count: lines and columns from 1, columns in code points, the end exclusive.
struct Location {
  /// Relative to the working folder.
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
  std::size_t end_line = 0;
  std::size_t end_column = 0;

  auto operator<=>(const Location&) const = default;
};

/// Ends a run whose result nobody wants any more.
struct Cancelled : std::exception {};

/// The files under one root, each read and parsed at most once. But for those that add a file or replace its
/// content, any thread may call any method.
class Workspace {
 public:
  /// `root` is absolute; `paths` are relative to it and sorted, and get their indexes as ids.
  Workspace(std::string root, std::vector<std::string> paths, std::size_t jobs,
            std::shared_ptr<const Contexts> contexts = nullptr);

  /// The same listed files, sharing all that either of the two reads and parses until one of them supplies or forgets
  /// it.
  std::shared_ptr<Workspace> Fork() const;
  /// The same paths, none of which has been read yet, with room between their ids for later files. A path that
  /// `earlier` lists keeps its id and its parse from there, as long as that room lasts. `earlier` may be null.
  std::shared_ptr<Workspace> Following(const Workspace* earlier) const;
  /// ForEach then uses that many threads, and throws Cancelled once the flag is set. A fork has no flag.
  void LimitWork(std::size_t jobs, std::shared_ptr<const std::atomic<bool>> is_cancelled);
  /// As ParallelFor, with jobs() unless fewer are asked for.
  void ForEach(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& task,
               std::optional<std::size_t> jobs = {}) const;

  /// Takes in a file that discovery did not find, such as one that kafkalint.toml extends.
  FileId Add(std::string path);
  /// Makes this the file's content, in place of what is on disk. Call it before the file is first used.
  void Supply(FileId file, std::string_view text);
  /// As Supply, for a text that is fetched only if it is wanted. Nothing stands for one past the limit of size.
  void Defer(FileId file, std::function<std::optional<std::string>()> fetch);
  /// Makes it a file that only an earlier state had, so that a finding can still name it.
  void MarkGone(FileId file);
  /// Has the file read from disk again. Call it before the file is first used.
  void Forget(FileId file);

  const std::string& root() const { return root_; }
  /// Null where there is none.
  const Contexts* contexts() const { return contexts_.get(); }
  /// False for a file that is gone, or that only a facts file tells of. Its text is at most empty lines.
  bool IsAtHand(FileId file) const;
  /// The ids of the constructor's paths, sorted.
  std::span<const FileId> listed() const { return listing_->ids; }
  bool IsListed(FileId file) const { return file < kFirstAdded; }
  const std::vector<FileId>& added() const { return added_; }
  std::size_t jobs() const { return jobs_; }
  std::string_view Path(FileId file) const { return At(file)->path; }
  /// See Loader::Stamp. Zero for an id that stands for no file.
  std::uint64_t Stamp(FileId file) const;
  /// Among the listed files, by a path that is absolute or relative to the root.
  std::optional<FileId> Find(std::string_view path) const;
  std::string AbsolutePath(std::string_view path) const;
  /// Relative to the working folder.
  std::string ShownPath(std::string_view path) const;

  /// A quick look that decides whether a file is worth parsing.
  SourceFile Skim(FileId file);
  void Scan(FileId file, const std::function<void(std::string_view)>& read);
  bool Mentions(FileId file, std::span<const std::string_view> words);
  std::string_view Text(FileId file);
  /// Why a file's text was wanted and could not be had.
  std::optional<FileProblem> ReadProblem(FileId file) const;
  const Document& ReadDocument(FileId file, Syntax syntax);
  const Document& ReadEmbedded(const Node& scalar, Syntax syntax);
  const CodeFile& ReadCode(FileId file);

  Location Locate(Span span);
  /// A line without its ending or a byte order mark.
  Span Line(FileId file, std::size_t number);

 private:
  struct Content {
    std::string text;
    int error = 0;
    /// By where the text starts; an embedded one never starts at zero.
    /// An embedded one by its place and its text, as code may make several texts at one place.
    std::map<std::tuple<std::uint32_t, Syntax, std::string>, Document> documents;
    std::shared_ptr<const CodeFile> code;
    std::unique_ptr<const LineIndex> lines;
  };
  struct File {
    std::string path;
    std::uint64_t stamp = 0;
    std::mutex mutex;
    std::unique_ptr<Content> content;
    std::optional<SourceFile> skimmed;
    std::function<std::optional<std::string>()> fetch;
    /// What was asked of a long text.
    std::unique_ptr<std::map<std::string, bool, std::less<>>> mentions;
    bool is_gone = false;
  };
  /// It never changes, so a fork costs no more than the files that were replaced.
  struct Listing {
    std::vector<FileId> ids;
    std::vector<std::shared_ptr<File>> files;
    /// Where no file came or went, an id's position is the id without this many bits.
    unsigned room_bits = 0;
  };

  static constexpr FileId kFirstAdded = FileId{1} << 31U;

  static std::shared_ptr<File> NewFile(std::string path);
  /// Null for an id that stands for no file.
  const std::shared_ptr<File>& At(FileId file) const;
  /// The caller holds the file's mutex.
  std::string_view Peek(File& file) const;

  /// The caller holds the file's mutex.
  static void Store(File& file, FileBytes bytes);
  /// Of the context that holds the path; null for the project.
  const std::string* FolderOfContext(std::string_view path) const;
  Content& Load(File& file) const;
  const LineIndex& Lines(FileId file);

  std::string root_;
  std::string working_folder_;
  std::shared_ptr<const Contexts> contexts_;
  std::size_t jobs_;
  std::shared_ptr<const std::atomic<bool>> is_cancelled_;
  std::shared_ptr<const Listing> listing_;
  /// Those that were added or replaced since the listing.
  std::unordered_map<FileId, std::shared_ptr<File>> newer_;
  std::vector<FileId> added_;
};

}  // namespace kafkalint
