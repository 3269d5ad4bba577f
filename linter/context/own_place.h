#pragma once

#include "linter/files/workspace.h"
#include "model/application.h"
#include "model/context.h"

namespace kafkalint {

/// A library in a context reads or sends for its caller. The caller's own place is then where it names the topic.
inline Span OwnPlace(const Workspace& workspace, const Application& application, Span use, const Value& topic) {
  const auto is_own = [&](Span span) {
    return span.InSource() && RepositoryOf(workspace.Path(span.file)) == RepositoryOf(application.folder);
  };
  return !is_own(use) && is_own(topic.span) ? topic.span : use;
}

}  // namespace kafkalint
