#include "libraries/franz_go/rows.h"

#include <algorithm>
#include <array>
#include <utility>

#include "languages/go/field_settings.h"
#include "languages/go/structs.h"
#include "libraries/franz_go/library.h"
#include "libraries/franz_go/options.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

namespace kafkalint::franz_go {
namespace {

using enum Effect::Kind;
using go::FieldOf;

/// An option that matters, with its arguments as a list.
Datum NewOption(Call& call) {
  Datum option = call.run.NewObject("FranzOption", call.span);
  option.object->class_name = call.name;
  Datum arguments = call.run.NewList(call.arguments, call.span);
  arguments.object->incomplete = call.more.has_value();
  option.object->fields["arguments"].datum = arguments;
  // The client calls them.
  ReturnUnknown(call);
  return option;
}

/// Lists of options that two branches have grown from one. An option past their common start has unknown arguments.
Datum MergeOptionLists(Call& call) {
  const Object& one = call.self();
  const Object& other = *call[0].object;
  const auto has_options = [](const Object& list) {
    return std::ranges::any_of(list.items, [](const Datum& item) { return item.As("FranzOption") != nullptr; });
  };
  if (!has_options(one) && !has_options(other)) return {.unassigned = true};
  const auto [rest, other_rest] = std::ranges::mismatch(one.items, other.items, [](const Datum& a, const Datum& b) {
    return a.object == b.object && a.value.span == b.value.span;
  });
  std::vector<Datum> items = one.items;
  items.insert(items.end(), other_rest, other.items.end());
  for (Datum& item : std::span(items).subspan(static_cast<std::size_t>(rest - one.items.begin()))) {
    const Object* option = item.As("FranzOption");
    if (option == nullptr) continue;
    item = call.run.NewObject("FranzOption", option->span);
    item.object->class_name = option->class_name;
    item.object->fields["arguments"].datum = UnknownDatum({Cause::kCondition}, option->span);
  }
  Datum merged = call.run.NewList(std::move(items), other.span);
  merged.object->incomplete = one.incomplete || other.incomplete;
  return merged;
}

/// The arguments of the last option of this name; unassigned where the client was not given it.
const Datum& OptionList(const Object& client, std::string_view name) { return client[name]; }

Datum Option(const Object& client, std::string_view name) {
  const Datum& arguments = OptionList(client, name);
  return arguments.As("List") == nullptr || arguments.object->items.empty() ? arguments : arguments.object->items[0];
}

bool IsPerhapsGiven(const Object& client, std::string_view name) {
  return !OptionList(client, name).unassigned && OptionList(client, name).object == nullptr;
}

/// What an option's check needs to know of its argument.
Datum CheckedValue(const Object& client, const Field& option) {
  const Datum& arguments = OptionList(client, option.name);
  const Object* list = arguments.As("List");
  if (list == nullptr) return arguments;
  if (option.kind == Field::Kind::kSwitch) return BoolDatum(true, list->span);
  Datum given = Option(client, option.name);
  if (option.kind != Field::Kind::kOther) return given;
  const Object* map = given.As("Map");
  const bool is_there = map != nullptr ? !map->settings.empty() : given.IsFunction();
  return is_there ? KnownDatum(map != nullptr ? "a map" : "a function", list->span)
                  : UnknownDatum({Cause::kObject}, list->span);
}

/// Whether the client has an option from `first` on in the table, which is ordered by role.
bool HasOptionFrom(const Object& client, std::string_view first) {
  return std::any_of(FindField(kOptions, first), kOptions.data() + kOptions.size(),
                     [&](const Field& option) { return !OptionList(client, option.name).unassigned; });
}

/// One kgo.Client is both a producer and a consumer. Each is made when the program first shows that it is needed.
Datum ClientIn(Call& call, Object& client, Role role) {
  const std::string part(RoleName(role));
  if (!client[part].unassigned) return client[part];
  const Datum unset = {.unassigned = true};
  const bool reads = role == Role::kConsumer;
  const Datum balancers =
      OptionList(client, "kgo.ServerSideBalancer").unassigned ? OptionList(client, "kgo.Balancers") : call.Unknown();
  const Datum group =
      OptionList(client, "kgo.ShareGroup").unassigned ? Option(client, "kgo.ConsumerGroup") : call.Unknown();
  const Datum settings =
      go::SettingsFrom(call, {{"bootstrap.servers", OptionList(client, "kgo.SeedBrokers")},
                              {"group.id", reads ? group : unset},
                              {"group.instance.id", reads ? Option(client, "kgo.InstanceID") : unset},
                              {"partition.assignment.strategy", reads ? balancers : unset},
                              {"partitioner", reads ? unset : Option(client, "kgo.RecordPartitioner")}});
  settings.object->settings.Overlay(client.settings);
  // An option that is not in sight may replace any other.
  for (const Field& option : client.settings.visibility() == Visibility::kClosed ? std::span<const Field>(kOptions)
                                                                                 : std::span<const Field>()) {
    if (option.key.empty()) go::PutField(call, settings.object->settings, option, CheckedValue(client, option));
  }
  Datum made = NewUnitClient(call, "Client", role, Description(), settings);
  call.run.recorder().client(*made.object->client).span = client.span;
  client.fields[part].datum = made;
  // Code that gets the kgo.Client gets its items too.
  client.items.push_back(made);
  return made;
}

/// Go's expressions match anywhere in a name.
Datum AsPattern(Call& call, const Object& client, const Datum& expressions) {
  Value pattern = Value::Known(".*(?:", expressions.value.span);
  std::string_view separator;
  for (const Datum& expression : ItemsOf(expressions)) {
    pattern = Concatenate(pattern, Value::Known(std::string(std::exchange(separator, "|"))), pattern.span);
    pattern = Concatenate(pattern, expression.value, pattern.span);
  }
  if (!OptionList(client, "kgo.ConsumeExcludeTopics").unassigned) return call.Unknown();
  return {Concatenate(pattern, Value::Known(")"), pattern.span)};
}

void Consume(Call& call, Object& client) {
  Datum topics = OptionList(client, "kgo.ConsumeTopics");
  const bool may_be_patterns = IsPerhapsGiven(client, "kgo.ConsumeRegex");
  if (may_be_patterns) topics = UnknownDatum({Cause::kCondition}, topics.value.span);
  const Datum consumer = ClientIn(call, client, Role::kConsumer);
  const Settings& settings = call.run.recorder().client(*consumer.object->client).settings;
  const bool has_no_group = settings.Find("group.id") == nullptr && settings.visibility() == Visibility::kClosed;
  const bool by_pattern = !may_be_patterns && !OptionList(client, "kgo.ConsumeRegex").unassigned;
  Call subscribing = call;
  subscribing.span = topics.value.span;
  subscribing.written = {};
  if (has_no_group) {
    AssignTo(subscribing, consumer, by_pattern ? call.Unknown() : topics);
  } else if (by_pattern) {
    SubscribeToPattern(subscribing, consumer, AsPattern(call, client, topics));
  } else {
    SubscribeTo(subscribing, consumer, topics);
  }
}

/// The keys of the map are topics.
void ConsumePartitions(Call& call, Object& client) {
  const Datum places = Option(client, "kgo.ConsumePartitions");
  std::vector<Datum> topics;
  if (const Object* map = places.As("Map")) {
    for (const Setting& entry : map->settings) topics.push_back(KnownDatum(entry.key, entry.key_span));
  }
  if (topics.empty() || places.object->settings.visibility() == Visibility::kOpen) topics.push_back(call.Unknown());
  Call assigning = call;
  assigning.written = {};
  AssignTo(assigning, ClientIn(call, client, Role::kConsumer), call.run.NewList(std::move(topics), call.span));
}

Datum NewClient(Call& call) {
  const Datum made = call.run.NewObject("FranzClient", call.span);
  Object& client = *made.object;
  if (call.more) client.settings.Open(call.more->cause, call.more->span);
  for (const Datum& argument : call.arguments) {
    const Cause& cause = argument.value.cause;
    if (const Object* option = argument.As("FranzOption")) {
      client.fields[option->class_name].datum = (*option)["arguments"];
    } else if (cause.kind != Cause::kCall || !cause.name.starts_with("kgo.")) {
      // Any other function of the package makes an option that does not matter here.
      client.settings.Open({Cause::kUnfollowedSource, "an option"}, argument.value.span);
    }
  }
  if (!OptionList(client, "kgo.ConsumeTopics").unassigned) {
    Consume(call, client);
  } else if (!OptionList(client, "kgo.ConsumePartitions").unassigned) {
    ConsumePartitions(call, client);
  } else if (HasOptionFrom(client, kFirstProducerOption)) {
    ClientIn(call, client, HasOptionFrom(client, kFirstConsumerOption) ? Role::kConsumer : Role::kProducer);
  }
  return go::WithoutError(call, made);
}

Datum AddTopics(Call& call) {
  Datum added = call.run.NewList(call.arguments, call.span);
  added.object->incomplete = call.more.has_value() || call.run.RepeatsOn(call.self().born);
  const Datum earlier = OptionList(call.self(), "kgo.ConsumeTopics");
  if (!earlier.unassigned) added = Builtin(call, "List", "plus", earlier, {added});
  call.self().fields["kgo.ConsumeTopics"].datum = added;
  Consume(call, call.self());
  return call.Unknown();
}

/// A client that is in a group ignores the call.
Datum AddPartitions(Call& call) {
  if (!OptionList(call.self(), "kgo.ConsumerGroup").unassigned) return call.Unknown();
  call.self().fields["kgo.ConsumePartitions"].datum = call.run.NewList({call[0]}, call.span);
  ConsumePartitions(call, call.self());
  return call.Unknown();
}

/// Both hash keys as Java does where their hasher is nil, and the second only where it is told to use keys.
Datum KeyPartitioner(Call& call) {
  const bool uses_keys = call.size() == 1 || call[2].value.Is("true");
  const bool is_standard = uses_keys && call[call.size() - 1].IsNull();
  return is_standard ? KnownDatum(std::string(call.name), call.span, ValueType::kClass) : call.Unknown();
}

Datum NewRecord(Call& call) {
  if (call.size() == 2) call.keywords.push_back({KnownDatum("Key", call.span), call[0]});
  call.arguments.clear();
  return go::NewStruct(call);
}

/// The context comes first. Produce takes one record and a callback, and ProduceSync any number of records.
Datum Produce(Call& call) {
  Object& client = call.self();
  const bool is_sync = call.name == "ProduceSync";
  const Datum producer = ClientIn(call, client, Role::kProducer);
  const Datum fallback = Option(client, "kgo.DefaultProduceTopic");
  const bool is_manual = Option(client, "kgo.RecordPartitioner").value.Is("kgo.ManualPartitioner");
  for (std::size_t i = 1; i < (is_sync ? call.size() : 2); ++i) {
    Datum topic = FieldOf(call[i], "Topic");
    if (topic.unassigned || !OptionList(client, "kgo.DefaultProduceTopicAlways").unassigned) topic = fallback;
    if (IsPerhapsGiven(client, "kgo.DefaultProduceTopicAlways")) topic = call.Unknown();
    const Datum sent = SendTo(call, producer, topic, is_manual ? go::PartitionIn(call[i]) : Datum{.unassigned = true},
                              call[i].As("Struct") != nullptr ? FieldOf(call[i], "Key") : Datum{.may_be_unset = true},
                              is_sync ? Completion::kBlocks : Completion::kBackground);
    WithCallback(call, sent, call.Given("", 2));
  }
  return call.Unknown();
}

template <Effect::Kind kKind, Completion kCompletion = Completion::kBlocks>
Datum OnConsumer(Call& call) {
  return TraceCall(call, call.self()["consumer"], kKind, kCompletion);
}

/// A GroupTransactSession flushes, and commits the offsets in the transaction.
Datum EndSession(Call& call) {
  TraceCall(call, call.self()["producer"], kFlushed);
  return TraceCall(call, call.self()["consumer"], kEnlisted);
}

Datum Close(Call& call) {
  for (const Datum& part : call.self().items) call.run.tracer().Add(part.object, kClosed, call.span);
  return call.Unknown();
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"::",
     "kgo.SeedBrokers|kgo.ShareGroup|kgo.Balancers|kgo.ServerSideBalancer|"
     "kgo.ConsumeTopics|kgo.ConsumeRegex|kgo.ConsumeExcludeTopics|kgo.RecordPartitioner|kgo.DefaultProduceTopic|"
     "kgo.DefaultProduceTopicAlways",
     NewOption},
    {"::",
     "kgo.RangeBalancer|kgo.RoundRobinBalancer|kgo.StickyBalancer|kgo.CooperativeStickyBalancer|"
     "kgo.StickyPartitioner|kgo.RoundRobinPartitioner|kgo.LeastBackupPartitioner|kgo.ManualPartitioner",
     go::Named},
    {"::", "kgo.NoAck|kgo.LeaderAck|kgo.AllISRAcks|kgo.ReadCommitted|kgo.ReadUncommitted",
     [](Call& call) { return KnownDatum(std::string(AfterLast(call.name, '.')), call.span, ValueType::kClass); }},
    {"::", "kgo.StickyKeyPartitioner|kgo.UniformBytesPartitioner", KeyPartitioner},
    {"::", "kgo.NewClient|kgo.NewGroupTransactSession", NewClient},
    {"::", "kgo.Record|kgo.EpochOffset", go::NewStruct},
    {"::", "kgo.StringRecord|kgo.SliceRecord|kgo.KeyStringRecord|kgo.KeySliceRecord", NewRecord},
    {"List", "<merge>", MergeOptionLists},
    {"FranzClient", "Client", ReturnReceiver},
    {"FranzClient", "AddConsumeTopics", AddTopics},
    {"FranzClient", "AddConsumePartitions", AddPartitions},
    {"FranzClient", "Produce|TryProduce|ProduceSync", Produce},
    {"FranzClient", "PollFetches|PollRecords", OnConsumer<kPolled>},
    {"FranzClient", "MarkCommitRecords|MarkCommitOffsets", OnConsumer<kStored>},
    {"FranzClient", "CommitUncommittedOffsets",
     [](Call& call) {
       call.arguments.clear();
       return OnConsumer<kCommitted>(call);
     }},
    {"FranzClient", "CommitRecords|CommitMarkedOffsets|CommitOffsetsSync", OnConsumer<kCommitted>},
    {"FranzClient", "CommitOffsets", OnConsumer<kCommitted, Completion::kBackground>},
    {"FranzClient", "SetOffsets", OnConsumer<kSought>},
    {"FranzClient", "PauseFetchTopics|PauseFetchPartitions", OnConsumer<kPaused>},
    {"FranzClient", "Flush|EndTransaction",
     [](Call& call) { return TraceCall(call, call.self()["producer"], kFlushed); }},
    {"FranzClient", "End", EndSession},
    {"FranzClient", "Close|CloseAllowingRebalance", Close},
    {"FranzClient", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> Rows() {
  static const std::vector<ApiRow> kAll = [] {
    std::vector<ApiRow> rows(kRows.begin(), kRows.end());
    for (const Field& option : kOptions) rows.push_back({"::", option.name, NewOption});
    return rows;
  }();
  return kAll;
}

}  // namespace kafkalint::franz_go
