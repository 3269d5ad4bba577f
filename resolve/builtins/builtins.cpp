#include "resolve/builtins/builtins.h"

#include <array>
#include <utility>

#include "resolve/builtins/variables.h"
#include "resolve/code/evaluator.h"

namespace kafkalint {
namespace {

constexpr auto kSystemRows = std::to_array<ApiRow>({
    {"System::", "getenv",
     [](Call& call) { return call.size() == 0 ? Environment(call) : EnvironmentVariable(call, call[0]); }},
    {"Pattern::", "compile",
     [](Call& call) {
       Datum pattern = call.run.NewObject("Pattern", call.span);
       pattern.object->fields["text"].datum = call.size() == 1 ? call[0] : call.Unknown();
       return pattern;
     }},
    {"Pattern", "pattern|toString", [](Call& call) { return call.self()["text"]; }},
});

}  // namespace

std::vector<std::span<const ApiRow>> BuiltinRows() { return {MapRows(), ListRows(), TextRows(), kSystemRows}; }

Datum Builtin(Call& call, std::string_view type, std::string_view method) {
  return Builtin(call, type, method, call.receiver, call.arguments);
}

Datum Builtin(Call& call, std::string_view type, std::string_view method, Datum receiver,
              std::vector<Datum> arguments) {
  static const ApiTable kTable(BuiltinRows());
  Call same{call.run, call.scope, call.span, method, std::move(receiver), std::move(arguments), call.written};
  const ApiRow* row = kTable.Find(type, method);
  Datum result = (row != nullptr ? row : kTable.Find(type, "*"))->run(same);
  // The cause must name the function that the code calls.
  if (result.value.cause == same.Unknown().value.cause) result.value.cause = call.Unknown().value.cause;
  return result;
}

}  // namespace kafkalint
