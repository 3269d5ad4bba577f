#pragma once

#include <vector>

#include "model/document.h"
#include "model/loader.h"
#include "resolve/helm/text.h"

namespace kafkalint::helm {

struct RenderedDocuments {
  /// With the spans of the files that each part comes from.
  std::vector<Node> roots;
  /// False where a document could not be parsed, or is itself unknown.
  bool is_complete = true;
};

/// Parses the YAML that a template of `file` gave. What stayed unknown is first written as actions again, so it is
/// read as in any other template that is not rendered.
RenderedDocuments ReadRendered(Loader& loader, const Text& text, FileId file);

}  // namespace kafkalint::helm
