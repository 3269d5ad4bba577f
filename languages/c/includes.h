#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "model/translation_unit.h"

namespace kafkalint::c {

bool IsHeader(std::string_view path);

/// Follows the `#include` lines of C and C++ through the repository, without a preprocessor.
class Includes {
 public:
  /// What one file names itself.
  struct Direct {
    std::vector<const SourceFile*> headers;
    /// The folders in which those were found.
    std::set<std::string> folders;
    std::set<std::string> stand_ins;
    std::set<std::string> skipped;
    /// Of C++'s standard library.
    std::set<std::string> standard;
  };

  explicit Includes(Loader& loader);

  /// Whether the file is part of a copy of librdkafka or of a wrapper, and so not the project's own.
  bool IsOfLibrary(const SourceFile& file);
  const Direct& Of(const SourceFile& file);
  /// The source with the project's headers that it leads to, the nearest first.
  TranslationUnit UnitFor(const SourceFile& source);

 private:
  const SourceFile* Locate(std::string_view name, std::string_view from, std::span<const std::string> folders) const;
  Direct Scan(const SourceFile& file, std::span<const std::string> folders);

  Loader& loader_;
  std::multimap<std::string_view, const SourceFile*> by_name_;
  std::map<FileId, Direct> direct_;
  std::map<FileId, bool> of_library_;
};

}  // namespace kafkalint::c
