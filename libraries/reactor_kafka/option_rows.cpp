#include <array>

#include "libraries/java/rows.h"
#include "libraries/reactor_kafka/library.h"
#include "libraries/reactor_kafka/rows.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"

// ReceiverOptions and SenderOptions. Each setter returns a copy, and leaves its receiver as it is.
namespace kafkalint::reactor_kafka {
namespace {

Datum NewOptions(Call& call) {
  Datum options = call.run.NewObject(call.self().api, call.span);
  Settings& settings = options.object->settings;
  if (call.size() > 0) settings = SettingsOf(call[0], call.span);
  if (options.object->api == "ReceiverOptions")
    settings.Set({.key = "enable.auto.commit", .value = Value::Known("false", call.span), .route = Route::kImplied});
  return options;
}

Datum CopyOf(Call& call) {
  // Before 1.3 a setter changes its receiver, so a dropped result may or may not count.
  if (call.is_dropped) {
    call.self().settings.Open({Cause::kUnfollowedChange, "the options"}, call.span);
    call.self().incomplete = true;
  }
  Datum copy = call.run.NewObject(call.self().api, call.span);
  copy.object->settings = call.self().settings;
  copy.object->fields = call.self().fields;
  copy.object->incomplete = call.self().incomplete;
  return copy;
}

Datum WithProperty(Call& call) {
  if (call.size() < 2) {
    const Setting* found = call[0].IsScalar() ? call.self().settings.Find(call[0].value.text) : nullptr;
    return found != nullptr ? Datum{found->value} : call.Unknown();
  }
  Datum copy = CopyOf(call);
  const Datum map = NewMap(call.run, std::move(copy.object->settings), call.span);
  PutEntry(call, *map.object, call[0], call[1]);
  copy.object->settings = map.object->settings;
  return copy;
}

/// Keeps the argument under the setter's name, with the place where it is written.
Datum Keep(Call& call) {
  if (call.size() == 0) return call.Unknown();
  Datum copy = CopyOf(call);
  auto& fields = copy.object->fields;
  if (call.name == "subscription" || call.name == "assignment")
    fields.erase(call.name == "assignment" ? "subscription" : "assignment");
  Datum written = call.run.NewList({call[0]}, call.SpanOf(0));
  fields[std::string(call.name)].datum = std::move(written);
  return copy;
}

Datum SetOther(Call& call) {
  Datum unknown = ReturnUnknown(call);
  return call.size() > 0 || call.name.starts_with("clear") || call.name == "toImmutable" ? CopyOf(call) : unknown;
}

constexpr std::string_view kOptions = "ReceiverOptions|SenderOptions";

constexpr auto kOptionRows = std::to_array<ApiRow>({
    {"ReceiverOptions::|SenderOptions::", "create", NewOptions},
    {kOptions, "consumerProperty|producerProperty", WithProperty},
    {kOptions, "consumerProperties|producerProperties",
     [](Call& call) { return NewMap(call.run, call.self().settings, call.span); }},
    {kOptions,
     "subscription|assignment|withKeyDeserializer|withValueDeserializer|withKeySerializer|withValueSerializer", Keep},
    {kOptions, "*", SetOther},
});

}  // namespace

std::span<const ApiRow> OptionRows() { return kOptionRows; }

void MakeClient(Call& call, Object& holder, Role role, const Datum& options) {
  const bool is_producer = role == Role::kProducer;
  const Object* known = options.As(is_producer ? "SenderOptions" : "ReceiverOptions");
  const Datum map = known != nullptr ? NewMap(call.run, known->settings, call.span) : Datum{options.value};
  Client& client = call.run.recorder().AddClient(holder, role, &kCodeMaker, map);
  client.library.description = &Description();
  if (known == nullptr) return;
  for (const bool for_key : {true, false}) {
    const std::string setter =
        std::string(for_key ? "withKey" : "withValue") + (is_producer ? "Serializer" : "Deserializer");
    if (const Object* given = (*known)[setter].object)
      java_client::SetSerde(client, for_key, given->items[0], given->span);
  }
}

}  // namespace kafkalint::reactor_kafka
