#pragma once

#include <span>
#include <string_view>

#include "resolve/helm/datum.h"
#include "resolve/helm/machine.h"

// The functions of Go's templates, Sprig and Helm.
namespace kafkalint::helm {

struct Arguments {
  Machine& machine;
  Heap& heap;
  std::span<const Datum> all;

  const Datum& operator[](std::size_t i) const { return all[i]; }
  const std::string& Bytes(std::size_t i) const { return all[i].Bytes(); }
  /// Where the value is written that a result is made of.
  Span Source() const;
  /// A text that is made of the arguments.
  Datum Derived(std::string_view bytes) const { return heap.String(bytes, Source()); }
};

struct Function {
  /// With a space between them. `mustMerge` is found by `merge`.
  std::string_view names;
  /// A letter for each parameter. A `*` lets the last come any number of times.
  /// - `s`, `i`, `b`, `l` and `m` take a string, an integer, a truth, a list and a map.
  /// - `v` takes any value whose own kind and text are known, and `w` one of which all parts are.
  /// - `T` takes a string that may have holes, and `A` anything.
  ///
  /// Any other argument makes the result unknown. A guess for a small letter makes it a guess.
  std::string_view parameters;
  Datum (*run)(const Arguments& arguments);
};

std::span<const Function> TextFunctions();
std::span<const Function> CollectionFunctions();
std::span<const Function> LogicFunctions();
std::span<const Function> ChartFunctions();

/// Unknown for a function that is not modelled, or whose result is random or comes from the cluster.
Datum CallFunction(Machine& machine, std::string_view name, std::span<const Datum> arguments);

}  // namespace kafkalint::helm
