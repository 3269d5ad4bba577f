#include "frameworks/micronaut/beans/streams.h"

#include "frameworks/micronaut/beans/attributes.h"
#include "libraries/java/streams/start.h"
#include "resolve/builtins/maps.h"

namespace kafkalint::micronaut {

Datum InjectStreamBuilder(Context& context, ClassRef scope, const Variable& point) {
  const Annotation* named = context.program().Annotated(scope, point.annotations, "Named");
  std::optional<Value> name;
  if (named != nullptr) name = context.run().EvaluateIn(scope, (*named)["value"]).value;
  if (name) context.NoteName(Role::kStreams, *name);
  Datum& builder = context.stream_builders()[name ? name->text : std::string(kDefaultBlock)];
  if (builder.object != nullptr) {
    builder.object->fields["<shared at>"].datum = UnknownDatum({Cause::kRunTime, "the order of the beans"}, point.span);
    return builder;
  }
  Settings settings = context.properties().For(Role::kStreams, name);
  if (settings.Find("application.id") == nullptr) {
    const Value id = context.properties().ApplicationName().value_or(Value::Known("application"));
    settings.Set(SettingFrom("application.id", id, {}));
  }
  builder = context.run().NewObject("StreamsBuilder", point.span);
  builder.object->fields["configuration"].datum = NewMap(context.run(), std::move(settings), point.span);
  return builder;
}

void StartStreams(Context& context) {
  for (const auto& [name, builder] : context.stream_builders()) {
    const Object& made = *builder.object;
    if (!context.HasKafka() || (made.items.empty() && !made.incomplete)) continue;
    const Datum client = context.NewClient("KafkaStreams", Role::kStreams, SettingsOf(made["configuration"], made.span),
                                           name, made.span);
    context.recorder().NoteUse(*client.object, {Use::Kind::kMade, made.span});
    const Datum& shared = made["<shared at>"];
    java_client::streams::AddTopology(context.run(), builder,
                                      {.name = name,
                                       .client = client.object->client,
                                       .builds_with_settings = true,
                                       .unknown_order = shared.unassigned ? std::nullopt : std::optional(shared.value),
                                       .from = Span()});
  }
}

}  // namespace kafkalint::micronaut
