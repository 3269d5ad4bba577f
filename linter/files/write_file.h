#pragma once

#include <string>
#include <string_view>

namespace kafkalint {

/// A file's new content, written in full beside it, so that a failure or a kill never leaves half a file.
class StagedFile {
 public:
  /// Where `path` is a link, its target is meant. The new file gets the old one's mode and owner.
  /// Throws UsageError where it cannot be written, or is there and is no regular, writable file.
  StagedFile(const std::string& path, std::string_view text);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  /// Puts it in the file's place.
  void Commit();

 private:
  [[noreturn]] void Fail(int error);

  std::string name_;
  std::string target_;
  /// Empty once it is gone.
  std::string temporary_;
};

/// Throws UsageError where the way to `path` has a link that lies in `tree` or in the working folder. Whoever wrote
/// the repository chose where such a link leads.
void RefuseLinkBelow(const std::string& tree, const std::string& path);

}  // namespace kafkalint
