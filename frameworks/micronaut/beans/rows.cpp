// The part of Context that says what calls to Micronaut's own objects mean.

#include <array>

#include "frameworks/micronaut/beans/context.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

namespace kafkalint::micronaut {
namespace {

/// The arguments are a name, a class and perhaps a default.
Datum GetProperty(Call& call) {
  const TypeName type = {call[1].value.type == ValueType::kClass ? call[1].value.text : ""};
  Datum read = ContextOf(call).Read(call[0].value, call.scope.owner, type, call.span);
  return read.may_be_unset && call.size() == 3 ? AsFallback(call[2]) : read;
}

Datum GetProperties(Call& call) {
  return ContextOf(call).Read(call[0].value, call.scope.owner, {"java.util.Map"}, call.span);
}

/// It also holds the application's own lines below `kafka`, which are no fault of a client that is made of it.
Datum GetCommonSettings(Call& call) {
  Settings settings = ContextOf(call).properties().Common();
  settings.MarkPartial();
  return NewMap(call.run, std::move(settings), call.span);
}

Datum GetApplicationName(Call& call) {
  const std::optional<Value> name = ContextOf(call).properties().ApplicationName();
  return name ? Datum{*name} : NullDatum(call.span);
}

constexpr auto kContextRows = std::to_array<ApiRow>({
    {"<type>", "Acknowledgement|KafkaAcknowledgement",
     [](Call& call) { return call.run.NewObject("Acknowledgement", call.span); }},
    {"Acknowledgement", "ack",
     [](Call& call) {
       call.run.tracer().Note(Effect::Kind::kCommitted, call.span);
       return call.Unknown();
     }},
    {"Acknowledgement", "nack", ReturnUnknown},
    {"Environment", "getProperty|getRequiredProperty|get", GetProperty},
    {"Environment", "getProperties", GetProperties},
    {"Environment", "getEnvironment", ReturnReceiver},
    {"KafkaDefaultConfiguration", "getConfig", GetCommonSettings},
    {"ApplicationConfiguration", "getName", GetApplicationName},
    {"Environment|KafkaDefaultConfiguration|ApplicationConfiguration", "*", ReturnUnknown},
    {"StreamsBuilder", "getConfiguration", [](Call& call) { return call.self()["configuration"]; }},
});

}  // namespace

const ApiTable& Context::Rows() const {
  static const ApiTable kTable({kContextRows});
  return kTable;
}

}  // namespace kafkalint::micronaut
