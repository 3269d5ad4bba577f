#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "linter/plan/plan.h"
#include "linter/report/json.h"

namespace kafkalint {

struct PlanLine {
  /// '+', '-' or '~'; a space for the line that counts those left out.
  char sign = '~';
  /// Printable.
  std::string text;
};

/// At most `most` lines of each kind. What many programs or topics share is one line.
std::vector<PlanLine> PlanLines(const Plan& plan, std::size_t most);
/// What stands above the lines, or in their place where there are none.
std::string PlanHeading(const Plan& plan, bool has_lines);

Json PlanJson(const Plan& plan);

}  // namespace kafkalint
