#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libraries/java/rows.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/clients.h"
#include "resolve/code/evaluator.h"

// io.vertx.kafka.client, with its RxJava and Mutiny variants. Each client wraps one of Java's, and adds no setting.
namespace kafkalint::java_client {
namespace {

/// A Class in place of a serializer stands for the usual serializer of that type.
Datum SerdeFor(Call& call, const Datum& given, Role role) {
  if (!given.IsScalar() || given.value.type != ValueType::kClass) return given;
  const std::string_view type = AfterLast(given.value.text, '.');
  const bool is_own = given.value.text.starts_with("io.vertx.core.") &&
                      Contains(" Buffer JsonObject JsonArray ", fmt::format(" {} ", type));
  const bool is_kafkas =
      Contains(" String Short Integer Long Float Double ByteBuffer Bytes UUID ", fmt::format(" {} ", type));
  if (!is_own && !is_kafkas) return call.Unknown();
  const Datum serde = call.run.NewObject("", call.span);
  serde.object->class_name =
      fmt::format("{}.serialization.{}{}", is_own ? "io.vertx.kafka.client" : "org.apache.kafka.common", type,
                  role == Role::kProducer ? "Serializer" : "Deserializer");
  return serde;
}

/// `first` is the index of the settings among the arguments.
Datum NewVertxClient(Call& call, std::size_t first) {
  const std::string& type = call.self().api;
  const Role role = type == "KafkaAdminClient"                              ? Role::kAdmin
                    : type == "KafkaProducer" || type == "KafkaWriteStream" ? Role::kProducer
                                                                            : Role::kConsumer;
  const Datum made = call.run.NewObject(type, call.span);
  Object& self = *made.object;
  const Object* given = call[first].object;
  if (given != nullptr && given->client) {
    self.client = given->client;
  } else {
    const bool has_options = call[first].As("KafkaClientOptions") != nullptr && !given->incomplete;
    Client& client =
        call.run.recorder().AddClient(self, role, &kCodeMaker, has_options ? (*given)["config"] : call[first]);
    for (std::size_t i = 1; i <= 2 && call.size() == first + 3; ++i)
      SetSerde(client, i == 1, SerdeFor(call, call[first + i], role), call.SpanOf(first + i));
    if (role == Role::kAdmin) client.uses.push_back({Use::Kind::kMade, call.span});
  }
  // None of its calls blocks, so each consumer that a loop makes runs beside the others.
  self.fields["copies"].datum.value = call.run.Times();
  self.api = role == Role::kAdmin ? "AdminClient" : role == Role::kProducer ? "VertxProducer" : "VertxConsumer";
  return made;
}

/// The first call for a name makes the producer, and the settings of later ones are not looked at.
Datum SharedProducer(Call& call) {
  if (!call[1].IsScalar()) return NewVertxClient(call, 2);
  Datum& shared = call.run.Global("shared producers", "").fields[call[1].value.text].datum;
  if (shared.object == nullptr) shared = NewVertxClient(call, 2);
  return shared;
}

Datum NewOptions(Call& call) {
  const Datum config = call.size() == 0 ? NewMap(call.run, {}, call.span) : call.Unknown();
  call.self().fields["config"] = {config, call.self().born};
  return call.receiver;
}

Datum SetOptionsConfig(Call& call) {
  if (call.size() == 1) {
    call.run.WriteField(call.self(), "config", call[0]);
  } else if (call.self()["config"].As("Map") != nullptr) {
    Builtin(call, "Map", "put", call.self()["config"], call.arguments);
  }
  return call.receiver;
}

Datum NewVertxRecord(Call& call) {
  const Datum none = NullDatum(call.span);
  if (call.size() == 2) return NewRecord(call.run, call.span, call[0], none, none, call[1]);
  return NewRecord(call.run, call.span, call[0], call.size() > 3 ? call[call.size() - 1] : none, call[1], call[2]);
}

/// Its handlers run later, on the event loop.
Datum Fluently(Call& call) {
  ReturnUnknown(call);
  return call.receiver;
}

Datum SetRecordHandler(Call& call) {
  if (!call[0].IsFunction()) return Fluently(call);
  const InFrame on_loop(call.run.tracer(), {Frame::Kind::kEventLoop, call.span});
  call.run.HandleRecords(call[0], call[0].object->span);
  return call.receiver;
}

constexpr auto kVertxClientRows = std::to_array<ApiRow>({
    {"KafkaConsumer::|KafkaProducer::|KafkaReadStream::|KafkaWriteStream::", "create",
     [](Call& call) { return NewVertxClient(call, 1); }},
    {"KafkaProducer::", "createShared", SharedProducer},
    {"KafkaClientOptions", "<init>", NewOptions},
    {"KafkaClientOptions", "setConfig", SetOptionsConfig},
    {"KafkaClientOptions", "setTracingPolicy|setTracePeerAddress", ReturnReceiver},
    {"KafkaProducerRecord::", "create", NewVertxRecord},
    {"ProducerRecord", "addHeader|addHeaders", ReturnReceiver},
    {"VertxProducer", "send|write|rxSend|rxWrite|sendAndAwait|writeAndAwait|sendAndForget|writeAndForget",
     [](Call& call) {
       ReturnUnknown(call);
       // Vert.x sends it from a thread of its own, and answers with a future of its own.
       call.run.tracer().Add(call.receiver.object, Effect::Kind::kHandedOn, call.span);
       return SendRecord(call, call[0], call.name.ends_with("Await") ? Completion::kBlocks : Completion::kBackground);
     }},
    {"VertxConsumer", "subscribe|rxSubscribe|subscribeAndAwait|subscribeAndForget",
     [](Call& call) {
       Subscribe(call, call.self(), call[0]);
       // From here on Vert.x polls it, on a thread of its own.
       call.run.tracer().Add(call.receiver.object, Effect::Kind::kHandedOn, call.span);
       return Fluently(call);
     }},
    {"VertxConsumer", "assign|rxAssign|assignAndAwait|assignAndForget",
     [](Call& call) {
       AssignPartitions(call, call.self(), call[0]);
       call.run.tracer().Add(call.receiver.object, Effect::Kind::kHandedOn, call.span);
       return Fluently(call);
     }},
    {"VertxConsumer|VertxProducer", "close|rxClose", Traced<Effect::Kind::kClosed, Completion::kBackground>},
    {"VertxConsumer", "handler|batchHandler", SetRecordHandler},
    {"VertxConsumer|VertxProducer",
     "exceptionHandler|endHandler|drainHandler|partitionsAssignedHandler|partitionsRevokedHandler|"
     "pollTimeout|pause|resume|fetch|setWriteQueueMaxSize|asStream|getDelegate",
     Fluently},
    {"VertxConsumer|VertxProducer", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> VertxClientRows() { return kVertxClientRows; }

Datum NewVertxAdmin(Call& call) { return NewVertxClient(call, 1); }

}  // namespace kafkalint::java_client
