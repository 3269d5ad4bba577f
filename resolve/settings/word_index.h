#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/loader.h"
#include "model/memo.h"

namespace kafkalint {

/// Tells which of some files hold a phrase, without reading all of them for each question. The phrase must begin and
/// end with whole words: "APP_NAME" is found in "MY_APP_NAME", but may be missed in "APP_NAMES". Any thread may ask.
class WordIndex {
 public:
  WordIndex(Loader& loader, std::span<const SourceFile* const> files);

  /// The files that have the rarest of its words.
  std::span<const FileId> Candidates(std::string_view phrase) const;
  bool Holds(const std::string& phrase) const;

 private:
  Loader& loader_;
  /// By a word's hash.
  std::unordered_map<std::size_t, std::vector<FileId>> holders_;
  Memo<std::string, bool> answers_;
};

}  // namespace kafkalint
