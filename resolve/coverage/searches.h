#pragma once

#include <deque>
#include <vector>

#include "model/gap.h"
#include "model/loader.h"
#include "model/module.h"
#include "resolve/coverage/ecosystems.h"
#include "resolve/coverage/manifests.h"
#include "resolve/coverage/used_places.h"

// Each search adds what one file shows, whatever other files say. gaps.cpp fills in the folders and weighs the result.
namespace kafkalint {

struct GapSearch {
  Loader& loader;
  const UsedPlaces& used;
  const SourceFile& file;
  std::vector<Gap>& gaps;

  void Add(Gap::Kind kind, std::string_view name, Span place, std::string_view detail = "") const {
    gaps.push_back({.kind = kind, .name = std::string(name), .detail = std::string(detail), .places = {place}});
  }
};

/// Source code in any language.
void SearchCode(const GapSearch& search, const Ecosystem& ecosystem);
/// A dependency that IsKafkaPackage. For the JVM, its name is "group:artifact".
void NotePackage(const GapSearch& search, const Ecosystem& ecosystem, const Package& package);
/// Settings, scripts and queries.
void SearchToolFile(const GapSearch& search);
/// Kubernetes objects and Terraform resources.
void SearchResources(const GapSearch& search);

}  // namespace kafkalint
