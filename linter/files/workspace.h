#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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
  std::size_t size() const { return files_.size(); }
  /// The ids below this are those of the constructor's paths.
  std::size_t listed() const { return listed_; }
  std::size_t jobs() const { return jobs_; }
  std::string_view Path(FileId file) const { return files_[file]->path; }
  /// Among the listed files, by a path that is absolute or relative to the root.
  std::optional<FileId> Find(std::string_view path) const;
  std::string AbsolutePath(std::string_view path) const;
  /// Relative to the working folder.
  std::string ShownPath(std::string_view path) const;

  /// A quick look that decides whether a file is worth parsing.
  SourceFile Skim(FileId file);
  void Scan(FileId file, const std::function<void(std::string_view)>& read);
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
    std::vector<std::uint32_t> line_starts;
  };
  struct File {
    std::string path;
    std::mutex mutex;
    std::unique_ptr<Content> content;
    std::optional<SourceFile> skimmed;
    std::function<std::optional<std::string>()> fetch;
    bool is_gone = false;
  };

  /// The caller holds the file's mutex.
  static void Store(File& file, FileBytes bytes);
  /// Of the context that holds the path; null for the project.
  const std::string* FolderOfContext(std::string_view path) const;
  Content& Load(File& file) const;
  const std::vector<std::uint32_t>& LineStarts(FileId file);

  std::string root_;
  std::string working_folder_;
  std::shared_ptr<const Contexts> contexts_;
  std::size_t jobs_;
  std::size_t listed_;
  std::vector<std::shared_ptr<File>> files_;
};

}  // namespace kafkalint
