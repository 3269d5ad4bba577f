#pragma once

#include <cstddef>
#include <string>

#include "linter/analysis.h"
#include "linter/secrets/secrets.h"
#include "model/span.h"

namespace kafkalint {

/// One source line made fit to show, and the cells in it that a span covers.
struct Excerpt {
  std::string text;
  std::size_t first_cell = 0;
  std::size_t cells = 1;
};

/// Cuts lines out of a project's files, with secrets masked and long lines shortened around the span.
class Excerpts {
 public:
  explicit Excerpts(const Project& project);

  /// Of a span over several lines, the first.
  Excerpt At(Span span) const;

 private:
  Workspace& workspace_;
  Secrets secrets_;
};

}  // namespace kafkalint
