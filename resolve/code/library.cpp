#include "resolve/code/library.h"

#include <algorithm>
#include <array>

#include "kafka/catalog/java_constants.h"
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

ApiTable::ApiTable(std::initializer_list<std::span<const ApiRow>> groups) {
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

const ApiTable& JvmLibrary() {
  static const ApiTable kTable = {MapRows(),    ListRows(),  TextRows(),  RuntimeRows(),
                                  ClientRows(), SerdeRows(), TopicRows(), StreamsRows()};
  return kTable;
}

Datum ReturnReceiver(Call& call) { return call.receiver; }

Datum ReturnFirstArgument(Call& call) { return call[0]; }

Datum ReturnUnknown(Call& call) {
  for (const Datum& argument : call.arguments) {
    if (argument.object != nullptr && argument.object->kind == Object::Kind::kLambda)
      call.run.Escape(argument, call.span);
  }
  return call.Unknown();
}

std::optional<Datum> LibraryConstant(Evaluator& run, std::string_view api, std::string_view field, Span span) {
  static constexpr auto kEnums = std::to_array<std::string_view>(
      {"AckMode", "SecurityProtocol", "CompressionType", "IsolationLevel", "OffsetResetStrategy", "GroupProtocol",
       "TimeUnit", "DltStrategy", "TopicSuffixingStrategy", "SameIntervalTopicReuseStrategy", "FixedDelayStrategy"});
  if (const auto text = JavaConstant(api, field)) return KnownDatum(std::string(*text), span);
  if (field == "MAX_VALUE" && (api == "Integer" || api == "Int"))
    return KnownDatum("2147483647", span, ValueType::kInt);
  if (field == "MAX_VALUE" && api == "Long") return KnownDatum("9223372036854775807", span, ValueType::kLong);
  if (api == "Boolean" && (field == "TRUE" || field == "FALSE")) return BoolDatum(field == "TRUE", span);
  if (std::ranges::find(kEnums, api) == kEnums.end() || field != Upper(field)) return std::nullopt;
  Datum constant = run.NewObject("Enum", span);
  constant.object->class_name = api;
  constant.object->fields["<name>"].datum = KnownDatum(std::string(field), span);
  return constant;
}

}  // namespace kafkalint
