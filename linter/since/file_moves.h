#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "linter/files/workspace.h"
#include "model/transition.h"

namespace kafkalint {

/// Follows renamed files and folders, and moved lines, between two workspaces with the same ids.
class FileMoves final : public Moves {
 public:
  /// `files` are the project's own in `earlier`, and `gone` those of them that `today` lacks.
  FileMoves(std::shared_ptr<Workspace> earlier, std::shared_ptr<Workspace> today, std::span<const FileId> files = {},
            std::span<const FileId> gone = {});

  std::string PathNow(std::string_view earlier) const override;
  Span SpanNow(Span earlier) const override;
  std::string LineOf(Span today) const override;

 private:
  /// A line of the earlier text, and where it starts today.
  struct MovedLine {
    std::uint32_t begin = 0;
    std::uint32_t now = 0;
    bool is_same = false;
  };

  void FindFolders(std::span<const FileId> files);
  /// Empty where the text is the same.
  const std::vector<MovedLine>& LinesOf(FileId file, FileId now) const;

  std::shared_ptr<Workspace> earlier_;
  std::shared_ptr<Workspace> today_;
  std::map<FileId, FileId> renames_;
  std::map<std::string, std::string, std::less<>> paths_;
  mutable std::mutex mutex_;
  mutable std::map<FileId, std::vector<MovedLine>> lines_;
};

}  // namespace kafkalint
