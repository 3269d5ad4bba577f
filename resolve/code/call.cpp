#include "resolve/code/call.h"

#include <algorithm>
#include <array>

#include "model/text.h"
#include "resolve/code/evaluator.h"

namespace kafkalint {

const Datum& Call::operator[](std::size_t index) const {
  static const Datum kMissing;
  return index < arguments.size() ? arguments[index] : kMissing;
}

Datum Call::Given(std::string_view keyword, std::size_t index) const {
  for (const Keyword& each : keywords) {
    if (each.name.value.text == keyword) return each.value;
  }
  if (index < size()) return arguments[index];
  return more ? Datum{*more} : Datum{.unassigned = true};
}

bool Call::IsWritten(Span place) const {
  return std::ranges::any_of(written, [&](const Expr& argument) {
    const Expr& value = argument.kind == Expr::Kind::kNamed ? argument[0] : argument;
    return value.span == place && ContainsIgnoreCase(value.text, "offset");
  });
}

std::vector<Datum> Call::AllArguments() const {
  std::vector<Datum> all = arguments;
  for (const Keyword& keyword : keywords) all.push_back(keyword.value);
  return all;
}

Value Call::Passed(std::size_t index) const {
  Value value = SettingValue((*this)[index]);
  if (!value.span.InSource()) value.span = SpanOf(index);
  NoteOrigin(value, Value::Unknown({}, SpanOf(index)));
  return value;
}

Datum Call::Unknown() const {
  // The front ends' own functions have no name in the source.
  if (name.starts_with('<') && name != kConstructor) return UnknownDatum({Cause::kRunTime}, span);
  return UnknownDatum(name == kConstructor ? Cause{Cause::kObject} : Cause{Cause::kCall, std::string(PlainName(name))},
                      span);
}

Datum Call::UnknownFrom(const Datum& source) const {
  const bool is_traced = source.value.cause.kind == Cause::kCondition || !VariableBehind(source.value).empty();
  if (!is_traced || source.value.IsKnown()) return Unknown();
  Datum result = UnknownDatum(source.value.cause, span);
  NoteOrigin(result.value, source.value);
  result.may_be_unset = source.may_be_unset;
  return result;
}

ApiTable::ApiTable(const std::vector<std::span<const ApiRow>>& groups) {
  for (const std::span<const ApiRow> group : groups) {
    for (const ApiRow& row : group) {
      const std::vector<std::string_view> methods = Split(row.methods, '|');
      for (const std::string_view type : Split(row.types, '|')) {
        for (const std::string_view method : methods) rows_[type][method] = &row;
      }
    }
  }
}

const ApiRow* ApiTable::Find(std::string_view type, std::string_view method) const {
  const auto methods = rows_.find(type);
  if (methods == rows_.end()) return nullptr;
  const auto row = methods->second.find(method);
  return row == methods->second.end() ? nullptr : row->second;
}

std::vector<ApiRow> JoinRows(const std::vector<std::span<const ApiRow>>& groups) {
  std::vector<ApiRow> rows;
  for (const std::span<const ApiRow> group : groups) rows.insert(rows.end(), group.begin(), group.end());
  return rows;
}

Datum ReturnReceiver(Call& call) { return call.receiver; }

Datum ReturnFirstArgument(Call& call) { return call[0]; }

Datum ReturnUnknown(Call& call) {
  for (const Datum& argument : call.arguments) {
    if (argument.IsFunction()) call.run.Escape(argument, call.span);
  }
  return call.Unknown();
}

}  // namespace kafkalint
