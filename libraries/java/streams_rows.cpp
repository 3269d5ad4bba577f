#include <array>

#include "libraries/java/rows.h"
#include "resolve/code/call.h"
#include "resolve/code/evaluator.h"

// A "Stream" is a KStream or a KTable that is still partitioned as its source topic is.
namespace kafkalint::java_client {
namespace {

Datum NewStreams(Call& call) {
  call.run.recorder().AddClient(call.self(), Role::kStreams, &kCodeMaker, call[1]);
  return call.receiver;
}

Datum Source(Call& call) {
  const std::vector<Datum> topics = ItemsOf(call[0]);
  if (topics.size() != 1 || !topics[0].IsScalar()) return call.Unknown();
  Datum stream = call.run.NewObject("Stream", call.span);
  stream.object->fields["topic"].datum = topics[0];
  stream.object->fields["is_table"].datum = BoolDatum(call.name == "table", call.span);
  return stream;
}

Datum KeepsKey(Call& call) {
  ReturnUnknown(call);
  Datum stream = call.run.NewObject("Stream", call.span);
  stream.object->fields = call.self().fields;
  if (call.name == "toStream" && call.size() > 0) return call.Unknown();
  if (call.name.starts_with("to"))
    stream.object->fields["is_table"].datum = BoolDatum(call.name == "toTable", call.span);
  return stream;
}

Datum JoinStreams(Call& call) {
  const Object* other = call[0].As("Stream");
  // Between tables, a second function makes it a foreign-key join, which repartitions by itself.
  const bool may_be_foreign = call.self()["is_table"].value.Is("true") && call.size() > 2 &&
                              !(call.written.size() > 2 && call.written[2].kind == Expr::Kind::kCall &&
                                (call.written[2][0].text == "Materialized" || call.written[2][0].text == "Named"));
  if (other != nullptr && !may_be_foreign) {
    call.run.recorder().application().joins.push_back(
        {call.span, {call.self()["topic"].value}, {(*other)["topic"].value}});
  }
  return KeepsKey(call);
}

constexpr auto kStreamsRows = std::to_array<ApiRow>({
    {"KafkaStreams", "<init>", NewStreams},
    {"StreamsConfig", "<init>", ReturnFirstArgument},
    {"StreamsBuilder", "<init>", ReturnReceiver},
    {"StreamsBuilder", "stream|table", Source},
    {"Stream", "filter|filterNot|mapValues|flatMapValues|peek|toStream|toTable", KeepsKey},
    {"Stream", "join|leftJoin|outerJoin", JoinStreams},
    {"KafkaStreams|StreamsBuilder|Stream", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> StreamsRows() { return kStreamsRows; }

}  // namespace kafkalint::java_client
