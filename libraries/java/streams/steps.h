#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "resolve/code/call.h"

// While code runs, each call that builds a topology is only written down. What the calls mean is worked out when the
// topology starts, as only then is it known whether other code got hold of a part.
namespace kafkalint::java_client::streams {

struct Step {
  std::string_view method;
  Span span;
  /// What the call was made on, and what it returned. The input is null for a builder's or a topology's own methods.
  const Object* input = nullptr;
  const Object* result = nullptr;
  /// The declared type of the input, where the call is made on a variable.
  TypeName input_type;
  std::span<const Datum> arguments;
  std::span<const Datum> places;
  /// The stores that a processor's supplier brings with it.
  std::vector<Datum> own_stores;
  /// Why the call may not happen, or why more may be done with its result.
  std::optional<Value> doubt;

  /// Unknown past the last argument.
  const Datum& operator[](std::size_t index) const;
  /// Where an argument is written. A call's own span starts with the whole chain that leads to it.
  Span SpanOf(std::size_t index) const { return index < places.size() ? places[index].value.span : span; }
};

std::span<const ApiRow> StepRows();

/// The calls on a builder or a topology and on all that came of it, in order.
std::vector<Step> StepsOf(const Object& builder);
/// Says that the calls on a builder may be others than those that were seen.
void DoubtBuilder(Object& builder, const Value& reason);
std::optional<Value> DoubtOn(const Object& builder);
/// Why code that cannot be followed may do more with a builder, a topology or a stream.
std::optional<Value> EscapeOf(const Object& object);

}  // namespace kafkalint::java_client::streams
