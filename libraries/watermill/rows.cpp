#include "libraries/watermill/rows.h"

#include <algorithm>
#include <array>
#include <utility>

#include "languages/go/field_settings.h"
#include "languages/go/structs.h"
#include "libraries/sarama/checks.h"
#include "libraries/sarama/clients.h"
#include "resolve/build/pinned_version.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

namespace kafkalint::watermill {
namespace {

using enum Effect::Kind;
using go::FieldOf;
using go::WithoutError;

constexpr Field kConfigFields[] = {{"ConsumerGroup"}, {"Marshaler"}};

Datum NewConfigStruct(Call& call) {
  Datum config = go::NewStruct(call);
  go::AddDefaults(call, config, kConfigFields);
  return config;
}

Datum DefaultConfig(Call& call, Role role) {
  Datum config = sarama::NewConfig(call);
  if (role == Role::kProducer) {
    sarama::SetField(config, "Producer.Retry.Max", KnownDatum("10", call.span, ValueType::kLong));
    sarama::SetField(config, "Producer.Return.Successes", BoolDatum(true, call.span));
  }
  const std::optional<Version> release = PinnedVersion(call.run.program().loader(), call.span.file, "watermill-kafka");
  if (!release) {
    sarama::SetField(config, "Version", UnknownDatum({Cause::kVersionedDefault, "Watermill"}, call.span));
  } else if (*release < Version{3, 1}) {
    sarama::SetField(config, "Version", KnownDatum("V1_0_0_0", call.span, ValueType::kClass));
  }
  return config;
}

/// A copy of what the constructor takes from its config, which it gets by value.
Datum NewEndpoint(Call& call, std::string api, Role role) {
  Datum made = call.run.NewObject(std::move(api), call.span);
  for (const char* name : {"Brokers", "OverwriteSaramaConfig", "ConsumerGroup", "InitializeTopicDetails", "Marshaler"})
    made.object->fields[name].datum = FieldOf(call[0], name);
  Datum& config = made.object->fields["OverwriteSaramaConfig"].datum;
  if (config.unassigned) config = DefaultConfig(call, role);
  return made;
}

sarama::Connection ConnectionOf(const Object& endpoint) {
  return {endpoint["Brokers"], endpoint["OverwriteSaramaConfig"]};
}

Datum NewPublisher(Call& call) {
  const Datum made = NewEndpoint(call, "WatermillPublisher", Role::kProducer);
  made.object->client =
      sarama::NewClient(call, sarama::kSyncProducer, Role::kProducer, ConnectionOf(*made.object)).object->client;
  return WithoutError(call, made);
}

/// What a function returns before its error.
Datum ResultOf(Call& call, const Datum& function, std::vector<Datum> arguments) {
  const Datum results = call.run.Apply(function, std::move(arguments), call.span);
  const Object* pair = results.As("Tuple");
  return pair != nullptr && !pair->items.empty() ? pair->items[0] : call.Unknown();
}

/// The default marshaler gives no key, and what one of the project's own gives is not known.
Datum KeyFrom(Call& call, const Datum& marshaler) {
  if (marshaler.unassigned || marshaler.As("WatermillDefaultMarshaler") != nullptr) return {.unassigned = true};
  const Object* keyed = marshaler.As("WatermillKeyMarshaler");
  if (keyed == nullptr) return {.may_be_unset = true};
  const Datum key = ResultOf(call, (*keyed)["key"], {call[0], call.Unknown()});
  return key.IsScalar() ? key : call.Unknown();
}

Datum Publish(Call& call) {
  SendTo(call, call.receiver, call[0], {.unassigned = true}, KeyFrom(call, call.self()["Marshaler"]),
         Completion::kBlocks);
  return call.Unknown();
}

/// Each subscription has a client of its own, and so is a member of its own.
void AddMember(Call& call, const Object& subscriber, const Datum& topic, const Value& copies) {
  const Datum& group = subscriber["ConsumerGroup"];
  const Datum member = sarama::NewClient(call, group.unassigned ? "Consumer" : sarama::kConsumerGroup, Role::kConsumer,
                                         ConnectionOf(subscriber), group);
  call.run.recorder().client(*member.object->client).span = subscriber.span;
  member.object->fields["copies"].datum.value = copies;
  Call subscribing = call;
  subscribing.arguments.clear();
  subscribing.written = call.written.subspan(std::min<std::size_t>(1, call.written.size()));
  const auto subscribe = [&] {
    if (group.unassigned) return sarama::ReadPartition(subscribing, member, topic, {});
    SubscribeTo(subscribing, member, topic);
  };
  // Two that are alike run side by side, unless a condition may choose between them.
  call.run.IsCertain(subscriber.born) ? call.run.Concurrently(call.span, subscribe) : subscribe();
  call.run.tracer().Add(member.object, kHandedOn, call.span);
}

/// A loop that starts no goroutines may subscribe many times, or only try until it succeeds.
Datum Subscribe(Call& call) {
  const bool is_counted = call.run.Times().Is(call.run.Copies().text);
  AddMember(call, call.self(), call[1], is_counted ? call.run.Copies() : Value::Unknown({Cause::kLoop}, call.span));
  return call.Unknown();
}

/// Calls a method of what may be the project's own wrapper.
void CallOn(const Call& call, const Datum& receiver, std::string_view method, std::vector<Datum> arguments) {
  Call inner{call.run, call.scope, call.span, method, receiver, std::move(arguments), call.written};
  call.run.Dispatch(inner);
}

/// Zero for a function that is not in view.
std::size_t DigestOfHandler(const Datum& handler) {
  if (!handler.IsFunction()) return 0;
  return (handler.object->function != nullptr ? handler.object->function->span : handler.object->span).end;
}

/// The arguments are a name, a topic and its subscriber, perhaps a topic and its publisher, and the handler.
Datum AddHandler(Call& call) {
  if (const Object* subscriber = call[2].As("WatermillSubscriber")) {
    AddMember(call, *subscriber, call[1], call.run.Times());
    call.run.recorder().application().listeners.back().code_digest = DigestOfHandler(call[call.size() - 1]);
  } else {
    CallOn(call, call[2], "Subscribe", {call.Unknown(), call[1]});
  }
  if (call.name == "AddHandler" && !call[3].value.Is("")) CallOn(call, call[4], "Publish", {call[3], call.Unknown()});
  return ReturnUnknown(call);
}

/// A CQRS processor subscribes once for each of its handlers, which are not counted.
Datum NewProcessorConfig(Call& call) {
  const Datum subscriber = ResultOf(call, call.Given("SubscriberConstructor"), {call.Unknown()});
  if (const Object* made = subscriber.As("WatermillSubscriber")) {
    Call subscribing = call;
    subscribing.written = {};
    AddMember(subscribing, *made, ResultOf(call, call.Given("GenerateSubscribeTopic"), {call.Unknown()}),
              Value::Unknown({Cause::kRunTime, "the number of handlers"}, call.span));
  }
  return go::NewStruct(call);
}

Datum NewRouter(Call& call) { return call.run.NewObject("WatermillRouter", call.span); }

constexpr auto kRows = std::to_array<ApiRow>({
    {"::", "watermill.SubscriberConfig|watermill.PublisherConfig", NewConfigStruct},
    {"::", "watermill.DefaultSaramaSubscriberConfig", [](Call& call) { return DefaultConfig(call, Role::kConsumer); }},
    {"::", "watermill.DefaultSaramaSyncPublisherConfig",
     [](Call& call) { return DefaultConfig(call, Role::kProducer); }},
    {"::", "watermill.DefaultMarshaler",
     [](Call& call) { return call.run.NewObject("WatermillDefaultMarshaler", call.span); }},
    {"::", "watermill.NewWithPartitioningMarshaler",
     [](Call& call) {
       Datum marshaler = call.run.NewObject("WatermillKeyMarshaler", call.span);
       marshaler.object->fields["key"].datum = call[0];
       return marshaler;
     }},
    {"::", "watermill.NewSubscriber",
     [](Call& call) { return WithoutError(call, NewEndpoint(call, "WatermillSubscriber", Role::kConsumer)); }},
    {"::", "watermill.NewPublisher", NewPublisher},
    {"WatermillSubscriber", "Subscribe", Subscribe},
    {"WatermillSubscriber", "SubscribeInitialize",
     [](Call& call) {
       const Datum& detail = call.self()["InitializeTopicDetails"];
       if (detail.As("Struct") != nullptr) sarama::CreateTopic(call, call[0], detail);
       return call.Unknown();
     }},
    {"WatermillPublisher", "Publish", Publish},
    {"WatermillPublisher", "Close", Traced<kClosed>},
    {"::", "github.com/ThreeDotsLabs/watermill/message.NewRouter",
     [](Call& call) { return WithoutError(call, NewRouter(call)); }},
    {"::", "github.com/ThreeDotsLabs/watermill/message.NewDefaultRouter", NewRouter},
    {"::",
     "github.com/ThreeDotsLabs/watermill/components/cqrs.CommandProcessorConfig|"
     "github.com/ThreeDotsLabs/watermill/components/cqrs.EventProcessorConfig|"
     "github.com/ThreeDotsLabs/watermill/components/cqrs.EventGroupProcessorConfig",
     NewProcessorConfig},
    {"<type>", "github.com/ThreeDotsLabs/watermill/message:Router", NewRouter},
    {"WatermillRouter", "AddHandler|AddNoPublisherHandler|AddConsumerHandler", AddHandler},
    {"WatermillSubscriber|WatermillPublisher|WatermillRouter", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> Rows() { return kRows; }

}  // namespace kafkalint::watermill
