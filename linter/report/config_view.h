#pragma once

#include <array>
#include <deque>
#include <iosfwd>

#include "linter/analysis.h"
#include "linter/report/selection.h"

namespace kafkalint {

/// In the order of StreamsTopic::Kind.
inline constexpr std::array kStreamsTopicKinds = {"source", "global", "sink", "repartition", "changelog"};

/// What `kafkalint config` prints: applications with their clients, then topics, groups and unknowns.
void WriteConfigText(const std::deque<Project>& projects, const Filter& filter, bool color, std::ostream& out);
void WriteConfigJson(const std::deque<Project>& projects, const Filter& filter, std::ostream& out);

}  // namespace kafkalint
