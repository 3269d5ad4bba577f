#pragma once

#include "linter/lsp/snapshot.h"

namespace kafkalint {

/// Tells the spans that a request is about.
struct Pointer {
  Pointer(const Snapshot& snapshot, Span at);

  Span cursor;
  /// In a settings file, the rest of the line: a key stands for its value too.
  Span rest;

  bool At(Span span) const;
  /// At the value or at any place that it came through.
  bool At(const Value& value) const;
};

}  // namespace kafkalint
