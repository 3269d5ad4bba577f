#include "libraries/nestjs/transport.h"

#include <algorithm>
#include <array>

#include "languages/javascript/properties.h"
#include "libraries/kafkajs/clients.h"
#include "libraries/nestjs/handlers.h"
#include "libraries/nestjs/modules.h"
#include "libraries/nestjs/providers.h"
#include "resolve/build/npm_version.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

namespace kafkalint::nestjs {
namespace {

using javascript::PropertyOf;

/// Until then an empty `postfixId` meant the default.
constexpr Version kEmptyPostfixSince = {9, 0};

Datum PostfixOf(Call& call, const Datum& options, std::string_view usual) {
  Datum given = PropertyOf(call, options, "postfixId");
  // Hardly any program sets it, so options that are partly unknown are taken not to.
  const bool is_absent = options.As("Map") != nullptr && options.object->settings.Find("postfixId") == nullptr;
  if (given.IsNull() || is_absent) return KnownDatum(std::string(usual), {});
  if (!given.value.Is("")) return given;
  const std::optional<Version> release =
      FindNpmVersion(call.run.program().loader(), call.span.file, "@nestjs/microservices").version;
  return release && *release < kEmptyPostfixSince ? KnownDatum(std::string(usual), {}) : given;
}

/// A copy of a part of the options, in which a name has its default and its postfix.
Datum WithName(Call& call, const Datum& part, const std::string& key, std::string_view usual, const Datum& postfix) {
  const Datum copy = javascript::SpreadOf(call, {&part, 1});
  Datum name = PropertyOf(call, part, key);
  if (name.IsNull() || name.value.Is("")) name = KnownDatum(std::string(usual), call.span);
  const Setting* line = copy.object->settings.Find(key);
  const Datum written = KnownDatum(key, line != nullptr ? line->key_span : Span());
  copy.object->settings.Remove(key);
  javascript::SetProperty(call, copy, written, ApplyBinary("+", name, postfix, name.value.span));
  return copy;
}

/// A server or a client, with the "consumer" and the "producer" that it makes.
Datum NewEnd(Call& call, std::string api, const Datum& options, std::string_view usual_postfix, bool consumes) {
  Datum end = call.run.NewObject(std::move(api), call.span);
  const Datum postfix = PostfixOf(call, options, usual_postfix);
  const Datum client = WithName(call, PropertyOf(call, options, "client"), "clientId", "nestjs-consumer", postfix);
  if (PropertyOf(call, client, "brokers").IsNull()) {
    javascript::SetProperty(call, client, KnownDatum("brokers", {}),
                            call.run.NewList({KnownDatum("localhost:9092", call.span)}, call.span));
  }
  const Datum producer = kafkajs::NewClient(call, Role::kProducer, client, PropertyOf(call, options, "producer"));
  end.object->fields = {{"options", {options}}, {"producer", {producer}}};
  end.object->client = producer.object->client;
  if (!consumes) return end;
  const Datum own = WithName(call, PropertyOf(call, options, "consumer"), "groupId", "nestjs-group", postfix);
  if (end.object->api == "NestClient" && own.object->settings.Find("partitionAssigners") == nullptr) {
    javascript::SetProperty(call, own, KnownDatum("partitionAssigners", {}),
                            UnknownDatum({Cause::kSuppliedBy, "NestJS"}, call.span));
  }
  const Datum consumer = end.object->fields["consumer"].datum = kafkajs::NewClient(call, Role::kConsumer, client, own);
  kafkajs::AddOptions(call, consumer, kafkajs::Site::kSubscribe, PropertyOf(call, options, "subscribe"));
  kafkajs::AddOptions(call, consumer, kafkajs::Site::kRun, PropertyOf(call, options, "run"));
  return end;
}

bool IsForKafka(Call& call, const Datum& settings) {
  const Datum transport = PropertyOf(call, settings, "transport");
  if (transport.object != nullptr || transport.value.IsKnown()) return NamesKafkaTransport(transport);
  const Datum client = PropertyOf(call, PropertyOf(call, settings, "options"), "client");
  return client.As("Map") != nullptr && client.object->settings.Find("brokers") != nullptr;
}

Datum NewKafkaClient(Call& call, const Datum& options) {
  const bool consumes = !PropertyOf(call, options, "producerOnlyMode").value.Is("true");
  return NewEnd(call, "NestClient", options, "-client", consumes);
}

Datum SendThrough(Call& call) {
  const Datum& options = call.self()["options"];
  const Datum& producer = call.self()["producer"];
  kafkajs::AddOptions(call, producer, kafkajs::Site::kSend, PropertyOf(call, options, "send"));
  // Data with a `key` or a `value` is a message, and any other data is the value of one.
  Datum message = call.name == "emitBatch" ? PropertyOf(call, call[1], "messages") : call[1];
  const bool is_plain = message.value.IsKnown() || (message.As("List") != nullptr && call.name != "emitBatch");
  if (is_plain) message = javascript::SpreadOf(call, {});
  if (!PropertyOf(call, options, "serializer").IsNull()) message = call.Unknown();
  return kafkajs::SendMessages(call, producer, TopicOfPattern(call[0]), message);
}

Datum SubscribeToReplies(Call& call) {
  const Datum topic = ApplyBinary("+", TopicOfPattern(call[0]), KnownDatum(".reply", {}), call.SpanOf(0));
  kafkajs::AddTopics(call, call.self()["consumer"], topic);
  // The client polls for replies by itself.
  call.run.tracer().Add(call.self()["consumer"].object, Effect::Kind::kHandedOn, call.span);
  return call.Unknown();
}

Datum RegisterClients(Call& call) {
  const Datum module = call.run.NewObject("NestModule", call.span);
  for (const Datum& entry : ItemsOf(call[0].As("Map") != nullptr ? PropertyOf(call, call[0], "clients") : call[0])) {
    for (const Datum& imported : ItemsOf(PropertyOf(call, entry, "imports"))) {
      if (Object* other = ModuleOf(call, imported)) module.object->items.push_back({.object = other});
    }
    if (Object* provider = AddProvider(call, *module.object, entry, false)) provider->class_name = kClientProvider;
    if (const Datum factory = PropertyOf(call, entry, "useFactory"); factory.IsFunction())
      factory.object->touched = true;
  }
  return module;
}

void Serve(Call& call, const Object& application, Datum settings) {
  if (PropertyOf(call, settings, "useFactory").IsFunction())
    settings = RunFactory(call, *application["module"].object, settings);
  const Datum strategy = PropertyOf(call, settings, "strategy");
  const bool is_subclass = strategy.object != nullptr && (*strategy.object)["<base>"].object != nullptr;
  const Object* given = (is_subclass ? (*strategy.object)["<base>"] : strategy).As("NestServerOptions");
  if (given == nullptr && !IsForKafka(call, settings)) return;
  const Datum options = given != nullptr ? (*given)["options"] : PropertyOf(call, settings, "options");
  const Datum server = NewEnd(call, "NestServer", options, "-server", true);
  RunHandlers(call, *server.object, application.items, is_subclass);
}

Datum CreateApplication(Call& call) {
  Object* root = ModuleOf(call, call[0]);
  if (root == nullptr) root = call.run.NewObject("NestModule", call.span).object;
  Datum application = call.run.NewObject("NestApplication", call.span);
  application.object->fields["module"].datum = {.object = root};
  application.object->items = StartProviders(call, *root);
  if (call.name.ends_with("Microservice")) Serve(call, *application.object, call[1]);
  return application;
}

constexpr auto kTransportRows = std::to_array<ApiRow>({
    {"::",
     "@nestjs/core.NestFactory.create|@nestjs/core.NestFactory.createMicroservice|"
     "@nestjs/core.NestFactory.createApplicationContext",
     CreateApplication},
    {"NestApplication", "connectMicroservice",
     [](Call& call) {
       Serve(call, call.self(), call[0]);
       return call.receiver;
     }},
    {"NestApplication", "get|resolve", [](Call& call) { return Inject(call, *call.self()["module"].object, call[0]); }},
    {"NestApplication", "select|init", ReturnReceiver},
    {"NestApplication", "*", ReturnUnknown},
    {"::", "@nestjs/microservices.ServerKafka",
     [](Call& call) {
       Datum server = call.run.NewObject("NestServerOptions", call.span);
       server.object->fields["options"].datum = call[0];
       return server;
     }},
    {"::", "@nestjs/microservices.ClientsModule.register|@nestjs/microservices.ClientsModule.registerAsync",
     RegisterClients},
    {"::", "@nestjs/microservices.ClientProxyFactory.create", [](Call& call) { return NewClientProxy(call, call[0]); }},
    {"::", "@nestjs/microservices.ClientKafka", [](Call& call) { return NewKafkaClient(call, call[0]); }},
    {"NestClient", "emit|emitBatch|send", SendThrough},
    {"NestClient", "subscribeToResponseOf", SubscribeToReplies},
    {"NestClient", "connect", [](Call& call) { return call.self()["producer"]; }},
    {"NestClient", "close", Traced<Effect::Kind::kClosed>},
    {"NestClient", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> TransportRows() { return kTransportRows; }

Datum NewClientProxy(Call& call, const Datum& settings) {
  const Object* custom = PropertyOf(call, settings, "customClass").object;
  const Datum options = PropertyOf(call, settings, "options");
  if (custom != nullptr) return javascript::CallWith(call, PropertyOf(call, settings, "customClass"), {options});
  return IsForKafka(call, settings) ? NewKafkaClient(call, options) : call.Unknown();
}

Datum NewRegisteredClient(Call& call, Object& module, const Datum& entry) {
  Call here{call.run, call.scope, entry.object->span, "ClientsModule"};
  if (PropertyOf(here, entry, "useFactory").object != nullptr)
    return NewClientProxy(here, RunFactory(here, module, entry));
  for (const std::string_view key : {"useClass", "useExisting"}) {
    if (const Datum type = PropertyOf(here, entry, key); type.object != nullptr)
      return NewClientProxy(here, javascript::CallMethod(here, Inject(here, module, type), "createClientOptions", {}));
  }
  return NewClientProxy(here, entry);
}

}  // namespace kafkalint::nestjs
