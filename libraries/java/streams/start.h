#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "resolve/code/call.h"

namespace kafkalint::java_client::streams {

/// Who runs a topology.
struct Start {
  /// What its listener is called.
  std::string name;
  /// Nowhere for the place of its first source.
  Span span;
  /// Absent where its settings were not found.
  std::optional<std::size_t> client;
  /// The starter builds it with the client's settings.
  bool builds_with_settings = false;
  /// Why the same calls may come in another order, and so get other numbers.
  std::optional<Value> unknown_order;
  /// See StreamsTopology::started_from.
  std::optional<Span> from;
};

/// Adds a topology or a builder to the application, with a listener for its sources, and its sends and joins.
void AddTopology(Evaluator& run, const Datum& topology, const Start& start);

}  // namespace kafkalint::java_client::streams
