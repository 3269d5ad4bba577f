#include "resolve/builtins/builtins.h"

#include <array>
#include <utility>

#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"
#include "resolve/settings/injected_variables.h"

namespace kafkalint {
namespace {

Datum Variables(Call& call) {
  const Workload* workload = call.run.recorder().application().workload;
  Datum map = NewMap(call.run, workload != nullptr ? workload->variables : Settings(), call.span);
  map.object->settings.Open({Cause::kAddedBy, "the environment"}, call.span);
  return map;
}

Datum GetVariable(Call& call) {
  if (call.size() == 0) return Variables(call);
  const Workload* workload = call.run.recorder().application().workload;
  const Setting* variable =
      workload != nullptr && call[0].IsScalar() ? workload->variables.Find(call[0].value.text) : nullptr;
  if (variable == nullptr && workload != nullptr) {
    const auto is_set = [&](std::string_view other) { return workload->variables.Find(other) != nullptr; };
    if (Cause cause = WhyItMayBeSet(call[0].value.text, workload->variables.gap().cause, is_set); !cause.empty())
      return {.value = Value::Unknown(std::move(cause), call.span)};
  }
  if (variable == nullptr) {
    return {.value = Value::Unknown({Cause::kVariable, Display(call[0].value)}, call.span), .may_be_unset = true};
  }
  Datum value{variable->value};
  NoteOrigin(value.value, Value::Unknown({}, call.span));
  return value;
}

constexpr auto kSystemRows = std::to_array<ApiRow>({
    {"System::", "getenv", GetVariable},
    {"Pattern::", "compile",
     [](Call& call) {
       Datum pattern = call.run.NewObject("Pattern", call.span);
       pattern.object->fields["text"].datum = call.size() == 1 ? call[0] : call.Unknown();
       return pattern;
     }},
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
  Datum result = kTable.Find(type, method)->run(same);
  // The cause must name the function that the code calls.
  if (result.value.cause == same.Unknown().value.cause) result.value.cause = call.Unknown().value.cause;
  return result;
}

}  // namespace kafkalint
