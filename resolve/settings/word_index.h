#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"

namespace kafkalint {

/// Tells whether any of some files holds a phrase, without reading all of them for each question.
class WordIndex {
 public:
  WordIndex(Loader& loader, bool (*is_wanted)(std::string_view path));

  /// The phrase must begin and end with whole words: "APP_NAME" is found in "MY_APP_NAME", but may be missed in
  /// "APP_NAMES". Any thread may call it.
  bool Holds(const std::string& phrase) const;

 private:
  Loader& loader_;
  /// The files that hold a word, by the word's hash. Words that share a bucket only add candidates.
  std::vector<std::vector<FileId>> buckets_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, bool> answers_;
};

}  // namespace kafkalint
