#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/system.h"

namespace kafkalint {

/// The places in the files from which a system took something.
class UsedPlaces {
 public:
  /// What was taken. Each is a bit.
  enum Yield : std::uint8_t { kSetting = 1, kClient = 2, kListener = 4, kResource = 8, kAnything = 15 };

  explicit UsedPlaces(const System& system);

  bool InFile(FileId file, unsigned yields = kAnything) const {
    const auto found = files_.find(file);
    return found != files_.end() && (found->second & yields) != 0;
  }
  /// Whether a topic, a cluster, a connector or a deployed program is declared within the span.
  bool HasResource(Span span) const;
  /// The same for a workload, whether or not its program is in view.
  bool HasWorkload(Span span) const;
  /// Whether a program in this folder has a client that may run.
  bool HasProgram(std::string_view folder) const { return programs_.contains(folder); }

 private:
  void Note(Span span, Yield yield);
  void Note(const Value& value);
  void Note(const Settings& settings);
  void Note(const Topic& topic);
  void Note(const Application& application);

  std::unordered_map<FileId, std::uint8_t> files_;
  std::vector<Span> resources_;
  std::vector<Span> workloads_;
  std::unordered_set<std::string_view> programs_;
};

}  // namespace kafkalint
