#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "resolve/code/datum.h"

namespace kafkalint {

class Evaluator;

struct Keyword {
  Datum name;
  Datum value;
};

/// A call with its receiver and arguments evaluated.
struct Call {
  Evaluator& run;
  Scope& scope;
  Span span;
  std::string_view name;
  Datum receiver;
  std::vector<Datum> arguments;
  /// Where the source shows the call: each argument's expression, a kNamed if it has a name.
  std::span<const Expr> written;
  /// In Python, Go and C, named arguments are here and not among `arguments`.
  std::vector<Keyword> keywords;
  /// Something unknown is spread into the call, so it may have more arguments.
  std::optional<Value> more;
  /// Nothing acts on its result.
  bool is_dropped = false;

  std::size_t size() const { return arguments.size(); }
  /// Unknown past the last argument.
  const Datum& operator[](std::size_t index) const;
  /// The argument with this name, else the one at `index`; unassigned where there is none.
  Datum Given(std::string_view keyword, std::size_t index = SIZE_MAX) const;
  /// Whether an argument, as it is written, stands exactly there.
  bool IsWritten(Span place) const;
  /// The named ones come last.
  std::vector<Datum> AllArguments() const;
  Object& self() const { return *receiver.object; }
  Span SpanOf(std::size_t index) const { return index < written.size() ? written[index].span : span; }
  /// The value of an argument, remembering that it passed through this call.
  Value Passed(std::size_t index) const;
  Datum Unknown() const;
  /// The result where it is unknown because `source` is.
  Datum UnknownFrom(const Datum& source) const;
};

/// What a library's methods mean. `types` and `methods` are lists with '|' between names. A type is an object's
/// `api`, "Name::" for static methods, "String" for any scalar, "Any", or "::" for a function without a receiver.
/// The method "<init>" is a constructor, and "*" any that no other row names.
struct ApiRow {
  std::string_view types;
  std::string_view methods;
  Datum (*run)(Call& call);
};

class ApiTable {
 public:
  /// A later row replaces an earlier one.
  explicit ApiTable(const std::vector<std::span<const ApiRow>>& groups);
  const ApiRow* Find(std::string_view type, std::string_view method) const;

 private:
  std::unordered_map<std::string_view, std::unordered_map<std::string_view, const ApiRow*>> rows_;
};

std::vector<ApiRow> JoinRows(const std::vector<std::span<const ApiRow>>& groups);

/// Rows for methods that change nothing of interest.
Datum ReturnReceiver(Call& call);
Datum ReturnFirstArgument(Call& call);
Datum ReturnUnknown(Call& call);

}  // namespace kafkalint
