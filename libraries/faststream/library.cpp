#include "libraries/faststream/library.h"

#include <algorithm>
#include <array>

#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"
#include "resolve/units/unit_clients.h"

// FastStream makes one consumer of aiokafka or confluent-kafka for each subscriber, and one producer for each broker.
// A broker and a router are both a "FastStream". One that is included in another has that as its "parent".
namespace kafkalint::faststream {
namespace {

constexpr int kDeepestRouter = 16;

/// The arguments of `subscriber` that go to the consumer under their own names.
constexpr std::string_view kConsumerArguments[] = {
    "group_id",           "group_instance_id",     "auto_offset_reset",    "isolation_level",
    "session_timeout_ms", "heartbeat_interval_ms", "max_poll_interval_ms", "partition_assignment_strategy"};
constexpr std::string_view kProducerArguments[] = {"acks",      "compression_type", "enable_idempotence",
                                                   "linger_ms", "transactional_id", "partitioner"};

bool IsConfluent(const Object& broker) { return broker.class_name.starts_with("faststream.confluent"); }

const Object& RootOf(const Object& router) {
  const Object* root = &router;
  for (int depth = 0; depth < kDeepestRouter && (*root)["parent"].object != nullptr; ++depth)
    root = (*root)["parent"].object;
  return *root;
}

Datum Prefixed(Call& call, const Datum& prefix, const Datum& topic) {
  return prefix.unassigned || prefix.value.Is("") ? topic : ApplyBinary("+", prefix, topic, call.span);
}

/// FastStream adds settings of its own, such as those of `security`.
Datum NewClient(Call& call, const Object& broker, Role role, std::span<const Keyword> arguments) {
  const bool is_confluent = IsConfluent(broker);
  const Datum map = NewMap(call.run, {}, call.span);
  const auto put = [&](const std::string& name, Span place, const Datum& value) {
    if (value.unassigned || value.IsNull()) return;
    PutSetting(call, *map.object, KnownDatum(is_confluent ? ReplaceAll(name, "_", ".") : name, place), value);
  };
  const Datum& servers = RootOf(broker)["servers"];
  put("bootstrap_servers", servers.value.span, servers);
  for (const Keyword& argument : arguments) put(argument.name.value.text, argument.name.value.span, argument.value);
  for (Setting& setting : map.object->settings) {
    if (setting.value.type == ValueType::kList) setting.value.type = is_confluent ? ValueType::kText : ValueType::kList;
  }
  map.object->settings.Open({Cause::kAddedBy, "FastStream"}, call.span);
  const Library library = *ParseLibrary(is_confluent ? "confluent-kafka-python" : "aiokafka");
  Datum client = NewUnitClient(call, "FastStreamClient", role, *library.description, map);
  call.run.recorder().client(*client.object->client).name = role == Role::kConsumer ? "subscriber" : "KafkaBroker";
  return client;
}

std::vector<Keyword> Among(const Call& call, std::span<const std::string_view> names) {
  std::vector<Keyword> chosen;
  std::ranges::copy_if(call.keywords, std::back_inserter(chosen),
                       [&](const Keyword& each) { return std::ranges::count(names, each.name.value.text) > 0; });
  return chosen;
}

/// With more than one worker and manual commits, the aiokafka flavour starts a consumer for each.
Value ConsumersOf(Call& call) {
  const Datum workers = call.Given("max_workers");
  if (IsConfluent(call.self()) || workers.unassigned || workers.IsNull() || workers.value.Is("1"))
    return Value::Number(1);
  Datum policy = call.Given("ack_policy");
  if (policy.unassigned) policy = RootOf(call.self())["ack_policy"];
  const Datum commits = call.Given("auto_commit");
  const std::string name = policy.object != nullptr ? policy.object->api : "";
  if (name.ends_with(".ACK_FIRST") || (policy.unassigned && (commits.unassigned || commits.value.Is("true"))))
    return Value::Number(1);
  return Contains(name, "AckPolicy.") || commits.value.Is("false") ? workers.value : call.Unknown().value;
}

Datum Subscriber(Call& call) {
  Object& router = call.self();
  const bool is_confluent = IsConfluent(router);
  std::vector<Keyword> arguments = Among(call, kConsumerArguments);
  const Datum group = call.Given("group_id");
  const bool has_group = !group.unassigned && !group.IsNull();
  if (!has_group && is_confluent)
    arguments.push_back({KnownDatum("group_id", {}), KnownDatum("faststream-consumer-group", call.span)});
  for (Keyword& argument : arguments) {
    if (argument.name.value.Is("partition_assignment_strategy") && !is_confluent) argument.value = call.Unknown();
  }
  if (call.Given("partition_assignment_strategy").unassigned && is_confluent)
    arguments.push_back({KnownDatum("partition_assignment_strategy", {}), KnownDatum("roundrobin", {})});
  const Datum consumer = NewClient(call, router, Role::kConsumer, arguments);
  if (call.Given("partition_assignment_strategy").unassigned && !is_confluent) {
    call.run.recorder()
        .client(*consumer.object->client)
        .settings.Set({.key = "partition_assignment_strategy",
                       .value = Value::Known("RoundRobinPartitionAssignor", {}, ValueType::kList),
                       .route = Route::kImplied});
  }
  if (has_group) consumer.object->fields["group"].datum = group;
  const Value consumers = ConsumersOf(call);
  if (!consumers.Is("1")) consumer.object->fields["copies"].datum.value = consumers;
  std::vector<Datum> topics;
  topics.reserve(call.arguments.size());
  for (const Datum& topic : call.arguments) topics.push_back(Prefixed(call, router["prefix"], topic));
  const Datum names = call.run.NewList(std::move(topics), call.span);
  names.object->incomplete = call.more && std::ranges::count(call.written, "*", &Expr::text) > 0;
  call.run.Concurrently(call.span, [&] {
    if (call.size() > 0 || names.object->incomplete) {
      SubscribeTo(call, consumer, names);
    } else if (const Datum partitions = call.Given("partitions"); partitions.object != nullptr) {
      AssignTo(call, consumer, partitions);
    } else {
      // A pattern has a syntax of its own, with named parts.
      SubscribeToPattern(call, consumer, UnknownDatum({Cause::kUnsupportedForm, "the pattern"}, call.span));
    }
  });
  Listener& listener = call.run.recorder().application().listeners.back();
  if (!has_group && !is_confluent) listener.group.reset();
  // Each decorator stands on a handler of its own.
  listener.code_digest = call.span.end;
  call.run.tracer().Add(consumer.object, Effect::Kind::kHandedOn, call.span);
  router.items.push_back(consumer);
  return call.Unknown();
}

/// A router's prefix comes before the topics of all that it includes, earlier or later.
void AddPrefix(Call& call, const Object& router, const Datum& prefix, int depth) {
  for (const Datum& part : router.items) {
    if (part.As("FastStream") != nullptr && depth < kDeepestRouter) AddPrefix(call, *part.object, prefix, depth + 1);
    const std::optional<std::int64_t> index = (*part.object)["listener"].value.AsInteger();
    if (!index) continue;
    for (TopicRef& topic : call.run.recorder().application().listeners[static_cast<std::size_t>(*index)].topics)
      topic.name = Prefixed(call, prefix, {topic.name}).value;
  }
}

Datum Include(Call& call) {
  for (const Datum& router : call.arguments) {
    if (router.As("FastStream") == nullptr || router.object == &call.self()) continue;
    const Datum given = call.Given("prefix");
    const Datum outer = given.unassigned ? call.self()["prefix"] : Prefixed(call, call.self()["prefix"], given);
    AddPrefix(call, *router.object, outer, 0);
    const Datum own = (*router.object)["prefix"];
    router.object->fields["prefix"].datum = own.unassigned ? outer : Prefixed(call, outer, own);
    router.object->fields["parent"].datum = call.receiver;
    call.self().items.push_back(router);
  }
  return call.Unknown();
}

Datum NewBroker(Call& call) {
  Datum broker = call.run.NewObject("FastStream", call.span);
  Object& made = *broker.object;
  made.class_name = call.name;
  // FastAPI's router is a broker too, and its prefix is that of the HTTP paths.
  const bool is_router = call.name.ends_with("Router") && !Contains(call.name, "fastapi");
  made.fields[is_router ? "prefix" : "servers"].datum = call.Given(is_router ? "prefix" : "bootstrap_servers", 0);
  made.fields["ack_policy"].datum = call.Given("ack_policy");
  made.fields["broker"].datum = broker;
  for (const Keyword& argument : Among(call, kProducerArguments))
    made.fields["=" + argument.name.value.text].datum = NewTuple(call, {argument.name, argument.value});
  if (const Datum routers = call.Given("routers"); routers.object != nullptr) {
    Call including{call.run, call.scope, call.span, "include_routers", broker, ItemsOf(routers)};
    Include(including);
  }
  return broker;
}

Datum ProducerOf(Call& call, Object& broker) {
  if (!broker["producer"].unassigned) return broker["producer"];
  std::vector<Keyword> arguments;
  for (const auto& [name, slot] : RootOf(broker).fields) {
    if (name.starts_with('=')) arguments.push_back({slot.datum.object->items[0], slot.datum.object->items[1]});
  }
  Datum producer = broker.fields["producer"].datum = NewClient(call, broker, Role::kProducer, arguments);
  call.run.recorder().client(*producer.object->client).span = broker.span;
  call.run.tracer().Add(producer.object, Effect::Kind::kHandedOn, broker.span);
  return producer;
}

Datum Publish(Call& call) {
  const Datum topic = call.name == "publish" ? call.Given("topic", 1) : call.Given("topic");
  return SendTo(call, ProducerOf(call, call.self()), topic, call.Given("partition"), call.Given("key"),
                Completion::kFuture);
}

/// As a decorator it sends what the handler returns, which may bring a key. A later prefix is not known yet.
Datum NewPublisher(Call& call) {
  const bool is_router = call.self()["servers"].unassigned && !call.self().class_name.ends_with("Broker");
  const Datum topic = is_router ? call.Unknown() : call.Given("topic", 0);
  const Datum key = call.Given("key");
  SendTo(call, ProducerOf(call, call.self()), topic, call.Given("partition"),
         key.unassigned ? Datum{.may_be_unset = true} : key, Completion::kFuture);
  return call.Unknown();
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"::",
     "faststream.kafka.KafkaBroker|faststream.kafka.KafkaRouter|faststream.kafka.fastapi.KafkaRouter|"
     "faststream.kafka.broker.KafkaBroker|faststream.confluent.KafkaBroker|faststream.confluent.KafkaRouter|"
     "faststream.confluent.fastapi.KafkaRouter",
     NewBroker},
    {"::", "faststream.TopicPartition",
     [](Call& call) { return NewTopicPartition(call, call.Given("topic", 0), call.Given("partition", 1)); }},
    {"FastStream", "subscriber", Subscriber},
    {"FastStream", "include_router|include_routers", Include},
    {"FastStream", "publish|publish_batch", Publish},
    {"FastStream", "publisher", NewPublisher},
    {"FastStream", "*", ReturnUnknown},
});

constexpr std::string_view kImportWords[] = {"faststream.kafka", "faststream.confluent"};

}  // namespace

constexpr ClientApi kApi = {.language = "python",
                            .rows = [] { return std::span<const ApiRow>(kRows); },
                            .import_words = kImportWords,
                            .package = "faststream"};

}  // namespace kafkalint::faststream
