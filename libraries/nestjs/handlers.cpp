#include "libraries/nestjs/handlers.h"

#include <algorithm>
#include <array>

#include "languages/javascript/properties.h"
#include "libraries/kafkajs/clients.h"
#include "libraries/nestjs/modules.h"
#include "model/text.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint::nestjs {
namespace {

struct Handler {
  Datum controller;
  MethodRef method;
};

/// The arguments after the pattern are a transport and an object of extras, in either order.
bool IsForAnotherTransport(Call& call, ClassRef owner, const Annotation& decorator) {
  return std::ranges::any_of(std::span(decorator.arguments).subspan(1), [&](const Expr& argument) {
    const Datum given = call.run.EvaluateIn(owner, argument);
    return given.As("Map") == nullptr && !given.IsNull() && !NamesKafkaTransport(given);
  });
}

/// A decorator of the project may apply one of NestJS's.
bool MayHidePattern(Call& call, ClassRef owner, const Annotation& decorator) {
  static constexpr std::string_view kWords[] = {"EventPattern", "MessagePattern", "PATTERN_METADATA"};
  Units& units = UnitRun(call).units();
  const Symbol symbol = units.FindType(owner, owner.file->id, decorator.name);
  return symbol.owner && units.loader().Mentions(symbol.owner.file->id, kWords);
}

void AddHandlers(Call& call, const Datum& controller, std::vector<Handler>& handlers, std::vector<Datum>& topics) {
  for (const ClassRef owner : std::vector(call.run.program().Lineage(controller.object->owner))) {
    for (const Function& method : owner->functions) {
      const Annotation* decorator = FindDecorator(call, owner, method.annotations, "EventPattern MessagePattern");
      if (decorator != nullptr && !decorator->arguments.empty() && !IsForAnotherTransport(call, owner, *decorator)) {
        for (const Datum& pattern : ItemsOf(call.run.EvaluateIn(owner, decorator->arguments[0])))
          topics.push_back(TopicOfPattern(pattern));
      } else if (std::ranges::any_of(method.annotations,
                                     [&](const Annotation& each) { return MayHidePattern(call, owner, each); })) {
        topics.push_back(UnknownDatum({Cause::kUnsupportedForm, "the decorator"}, method.span));
      } else {
        continue;
      }
      handlers.push_back({controller, {owner, &method}});
    }
  }
}

void Handle(Call& call, const Object& server, const Handler& handler, const Datum& record) {
  const Function& method = *handler.method.function;
  const Datum context = call.run.NewObject("KafkaContext", method.span);
  context.object->fields = server.fields;
  context.object->fields["record"].datum = record;
  // Unseen code that gets it may commit.
  context.object->client = server["consumer"].object->client;
  std::vector<Datum> arguments;
  for (const Variable& parameter : method.parameters) {
    const bool is_context =
        parameter.annotations.empty() ? arguments.size() == 1 : parameter.annotations[0].name.ends_with("Ctx");
    arguments.push_back(is_context ? context : record);
  }
  Call handling{call.run, call.scope, method.span, method.name};
  const Datum function = javascript::PropertyOf(handling, handler.controller, method.name);
  call.run.tracer().Await(javascript::CallWith(handling, function, std::move(arguments)));
}

Datum Heartbeat(Call& call) {
  call.run.tracer().Add(&call.self(), Effect::Kind::kAsked, call.span);
  return call.Unknown();
}

constexpr auto kContextRows = std::to_array<ApiRow>({
    {"KafkaContext", "getConsumer", [](Call& call) { return call.self()["consumer"]; }},
    {"KafkaContext", "getProducer", [](Call& call) { return call.self()["producer"]; }},
    {"KafkaContext", "getMessage|getTopic|getPartition", [](Call& call) { return call.self()["record"]; }},
    {"KafkaContext", "getHeartbeat", Heartbeat},
});

}  // namespace

std::span<const ApiRow> ContextRows() { return kContextRows; }

bool NamesKafkaTransport(const Datum& transport) {
  return transport.object != nullptr ? transport.object->api.ends_with("Transport.KAFKA") : transport.value.Is("6");
}

Datum TopicOfPattern(const Datum& pattern) {
  if (pattern.object != nullptr) return UnknownDatum({Cause::kUnsupportedForm, "the pattern"}, pattern.value.span);
  return {.value = TextOf(pattern), .one_of = pattern.one_of};
}

void RunHandlers(Call& call, const Object& server, std::span<const Datum> controllers, bool is_subclass) {
  std::vector<Handler> handlers;
  std::vector<Datum> topics;
  for (const Datum& controller : controllers) {
    if (controller.object->owner) AddHandlers(call, controller, handlers, topics);
  }
  const Datum& consumer = server["consumer"];
  // The server sends the replies, and its interceptors and filters may commit.
  call.run.tracer().Add(server["producer"].object, Effect::Kind::kHandedOn, call.span);
  if (handlers.empty() || is_subclass) call.run.tracer().Add(consumer.object, Effect::Kind::kHandedOn, call.span);
  if (handlers.empty()) return;
  for (Datum& topic : topics) {
    if (is_subclass && topic.value.text.find_first_of("/*^$\\") != std::string::npos)
      topic = UnknownDatum({Cause::kUnsupportedForm, "the pattern"}, topic.value.span);
  }
  kafkajs::AddTopics(call, consumer, call.run.NewList(std::move(topics), call.span));
  kafkajs::ForEachRecord(call, consumer, [&](const Datum& record) {
    for (const Handler& handler : handlers) {
      const auto branch = static_cast<std::uint32_t>(&handler - handlers.data());
      const InFrame for_its_topic(call.run.tracer(), {.span = call.span, .branch = branch});
      call.run.Perhaps([&] { Handle(call, server, handler, record); });
    }
  });
}

}  // namespace kafkalint::nestjs
