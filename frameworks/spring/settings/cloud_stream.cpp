// The clients, listeners, sends and topics that Spring Cloud Stream's Kafka binders make.

#include <algorithm>

#include "frameworks/spring/framework.h"
#include "frameworks/spring/settings/boot.h"
#include "frameworks/spring/settings/channel_payloads.h"
#include "frameworks/spring/settings/stream_settings.h"

namespace kafkalint {
namespace {

std::optional<Value> ValueIn(const std::optional<Setting>& setting) {
  return setting ? std::optional(setting->value) : std::nullopt;
}

bool IsSetTo(const std::optional<Setting>& setting, bool wanted) {
  return setting && setting->value.AsBool() == wanted;
}

std::optional<Value> Larger(const std::optional<Value>& one, const std::optional<Value>& other) {
  if (!one || !other) return one ? one : other;
  if (!one->AsInteger() || !other->AsInteger()) return one->AsInteger() ? other : one;
  return *one->AsInteger() >= *other->AsInteger() ? one : other;
}

class BindingResolver {
 public:
  BindingResolver(SpringEnvironment& environment, const Binding& binding, const std::vector<FileId>& customizers,
                  Application& application)
      : environment_(environment),
        binder_(environment),
        scope_(binder_, binding.binder),
        binding_(binding),
        customizers_(customizers),
        application_(application) {}

  void Run() {
    if (binding_.is_input) {
      AddListeners();
    } else if (!binding_.is_streams) {
      AddSend();
    }
    if (!Provisions() || IsPattern()) return;
    const std::string binder_name =
        binding_.binder.empty() ? (binding_.is_streams ? "kstream" : "kafka") : binding_.binder;
    if (!binding_.is_streams) ClientNamed(binder_name + " binder", Role::kAdmin);
    for (const Value& name : Destinations()) AddTopic(name);
  }

 private:
  std::size_t ClientNamed(const std::string& name, Role role) {
    std::vector<Client>& clients = application_.clients;
    const auto found = std::ranges::find_if(clients, [&](const Client& client) {
      return client.maker == &spring::kStreamMaker && client.role == role && client.name == name;
    });
    if (found != clients.end()) return static_cast<std::size_t>(found - clients.begin());
    const Use::Kind use = role == Role::kAdmin      ? Use::Kind::kCreatesChannelTopic
                          : role == Role::kConsumer ? Use::Kind::kReads
                                                    : Use::Kind::kSends;
    clients.push_back({.role = role,
                       .library = {.version = binder_.module().kafka_version},
                       .maker = &spring::kStreamMaker,
                       .name = name,
                       .span = binding_.span,
                       .settings = BindingSettings(environment_, binding_, role),
                       .uses = {{use, binding_.span}}});
    return clients.size() - 1;
  }

  bool Provisions() const { return !binder_.Is(binding_.BinderPrefix() + "auto-create-topics", false); }

  /// "true" where the binder raises a topic that has too few partitions.
  Value AddsPartitions() const {
    const std::optional<Value> creates = binder_.ValueOf(binding_.BinderPrefix() + "auto-create-topics");
    const Value adds = binder_.ValueOf(binding_.BinderPrefix() + "auto-add-partitions")
                           .value_or(binder_.resolver().gap.value_or(Value::Known("false")));
    return creates && creates->AsBool() != true && adds.AsBool() != false ? *creates : adds;
  }

  std::optional<PartitionDemand> Demand() const {
    const std::optional<Value> count = PartitionsAskedFor();
    if (!count || binding_.is_streams || IsPattern() || AddsPartitions().AsBool() != false) return std::nullopt;
    return PartitionDemand{*count, binding_.is_bound_at_start, Provisions()};
  }

  /// Unknown where the module has a ListenerContainerCustomizer that calls this setter.
  std::optional<Value> UnlessCustomized(std::string_view setter, std::optional<Value> value) const {
    for (const FileId file : customizers_) {
      if (binder_.sources().files->loader().Mentions(file, {&setter, 1}))
        return Value::Unknown({Cause::kChangedBy, "a ListenerContainerCustomizer"}, {file});
    }
    return value;
  }

  /// A batch has no records to acknowledge one by one, so the binder leaves RECORD out.
  std::optional<Value> AckMode(const std::optional<Value>& batch) const {
    std::optional<Value> stated = ValueIn(binding_.Extended(binder_, "ack-mode"));
    if (!stated || !stated->Is("RECORD") || !batch || batch->AsBool() == false) return stated;
    return batch->IsKnown() ? std::nullopt : batch;
  }

  bool IsPattern() const {
    return binding_.is_input && IsSetTo(binding_.Extended(binder_, "destination-is-pattern"), true);
  }

  Value Destination() const {
    if (const std::optional<Setting> stated = binding_.Core(binder_, "destination")) return stated->value;
    return binder_.resolver().gap.value_or(Value::Known(binding_.name, binding_.span));
  }

  std::vector<Value> Destinations() const {
    return binding_.is_input ? Destination().AsList() : std::vector{Destination()};
  }

  Value Concurrency() const {
    const std::optional<Value> stated = ValueIn(binding_.Core(binder_, "consumer.concurrency"));
    return stated.value_or(binder_.resolver().gap.value_or(Value::Number(1)));
  }

  bool CodeMentions(std::initializer_list<std::string_view> words) const {
    const auto is_written = [&](std::string_view word) { return !binder_.sources().files->CodeWith(word).empty(); };
    return std::ranges::any_of(words, is_written);
  }

  /// The reactive binder starts a receiver for each unit of concurrency. It neither retries nor writes dead letters,
  /// and unless it is told to, it leaves each acknowledgment to the function.
  void MakeReactive(Listener& listener) {
    listener.assigns_manually = false;
    Settings& settings = application_.clients[*listener.client].settings;
    settings.Set({.key = "enable.auto.commit", .value = Value::Known("false"), .route = Route::kImplied});
    if (CodeMentions({"ReceiverOptionsCustomizer"}))
      settings.Open({Cause::kCustomizer, "a ReceiverOptionsCustomizer"}, {});
    const auto may_be_on = [&](const char* property) {
      const std::optional<Setting> setting = binding_.Extended(binder_, property);
      return setting ? setting->value.AsBool() != false : binder_.resolver().gap.has_value();
    };
    // Its first releases, for Boot 3.0, had neither property.
    if (!binder_.Since(3, 1) || !binding_.is_bound_at_start || may_be_on("reactive-auto-commit") ||
        may_be_on("reactive-at-most-once") ||
        CodeMentions({"ReceiverOffset", "ACKNOWLEDGMENT", "kafka_acknowledgment"}))
      return;
    listener.container = {.concurrency = listener.threads,
                          .waits_because = "the reactive binder commits only what is acknowledged",
                          .commit_remedy =
                              "take each Message's ReceiverOffset from the header KafkaHeaders.ACKNOWLEDGMENT, "
                              "and acknowledge it after the work",
                          .converts_messages = true};
    listener.parameters.emplace();
    listener.methods = {binding_.span};
    application_.trace.push_back(
        {.kind = Effect::Kind::kPolled, .span = binding_.span, .path = {{Frame::Kind::kRecord, binding_.span}}});
  }

  void AddListeners() {
    const std::string& client_name =
        binding_.is_streams && !binding_.function.empty() ? binding_.function : binding_.name;
    Listener listener{.name = binding_.name,
                      .span = binding_.span,
                      .client = ClientNamed(client_name, binding_.is_streams ? Role::kStreams : Role::kConsumer),
                      .topics_span = Destination().span,
                      .assigns_manually = IsSetTo(binding_.Extended(binder_, "auto-rebalance-enabled"), false),
                      .threads = Concurrency()};
    const Settings& settings = application_.clients[*listener.client].settings;
    const Setting* group = settings.Find(binding_.is_streams ? "application.id" : "group.id");
    listener.group = group != nullptr ? group->value : settings.gap();
    if (binding_.is_reactive) {
      MakeReactive(listener);
    } else if (!binding_.is_streams) {
      const std::optional<Value> batch = ValueIn(binding_.Core(binder_, "consumer.batch-mode"));
      listener.threads = *UnlessCustomized("setConcurrency", listener.threads);
      listener.container = {.concurrency = listener.threads,
                            .ack_mode = UnlessCustomized("setAckMode", AckMode(batch)),
                            .batch = batch,
                            .converts_messages = true};
      if (!batch) listener.expects = ExpectedPayloadOf(binder_, binding_);
      listener.capped_at_partitions = !IsPattern();
      if (listener.assigns_manually) listener.demand = Demand();
    } else if (const Setting* threads = settings.Find("num.stream.threads")) {
      listener.threads = threads->value;
    }
    if (IsPattern()) {
      listener.pattern = Destination();
      return application_.listeners.push_back(std::move(listener));
    }
    // Each destination gets a container of its own, unless they are multiplexed.
    const bool together = binding_.is_streams || IsSetTo(binding_.Core(binder_, "consumer.multiplex"), true);
    for (const Value& name : Destinations()) {
      if (!together) listener.topics.clear();
      listener.topics.push_back({.name = name});
      if (!together) application_.listeners.push_back(listener);
    }
    if (together) application_.listeners.push_back(std::move(listener));
  }

  void AddSend() {
    const std::size_t client = ClientNamed(binding_.name, Role::kProducer);
    application_.clients[client].transaction_id_prefix =
        binder_.ValueOf(binding_.BinderPrefix() + "transaction.transaction-id-prefix");
    const bool partitioned = binding_.Core(binder_, "producer.partition-key-expression") ||
                             binding_.Core(binder_, "producer.partition-key-extractor-name");
    application_.sends.push_back({.span = binding_.span,
                                  .client = client,
                                  .topic = {.name = Destination()},
                                  .names_partition = partitioned,
                                  .demand = Demand(),
                                  .payloads = SentPayloads(binder_, binding_)});
  }

  // An input asks for a partition for each thread of each instance.
  std::optional<Value> PartitionsAskedFor() const {
    if (!binding_.is_input) return ValueIn(binding_.Core(binder_, "producer.partition-count"));
    std::optional<Value> instances = ValueIn(binding_.Core(binder_, "consumer.instance-count"));
    if (!instances || instances->AsInteger().value_or(0) < 0)
      instances = binder_.ValueOf("spring.cloud.stream.instance-count");
    Value threads = Concurrency();
    if (!instances || !threads.AsInteger()) return threads;
    if (!instances->AsInteger()) return instances;
    Value product = Value::Number(*instances->AsInteger() * *threads.AsInteger(), instances->span);
    NoteOrigin(product, threads);
    return product;
  }

  void AddTopic(const Value& name) {
    const std::optional<Value> least = binder_.ValueOf(binding_.BinderPrefix() + "min-partition-count");
    const std::optional<Value> asked = PartitionsAskedFor();
    Topic topic{.name = name, .span = name.span, .partitions = Larger(least, asked), .if_absent = true};
    // Where no line chooses a count, whoever owns the topic has most likely made it already.
    if (!least && (binding_.is_input || !asked)) {
      topic.partitions = Value::Unknown({Cause::kChangedBy, "an earlier creator of the topic"}, name.span);
    }
    if (const Value adds = AddsPartitions();
        adds.AsBool() != false && Larger(least, asked).value_or(Value::Number(1)).AsInteger() != 1)
      topic.grows_to = adds.IsKnown() ? Larger(least, asked) : adds;
    if (!binding_.ExtendedMap(binder_, "topic.replicas-assignments").empty())
      topic.partitions = Value::Unknown({Cause::kChangedBy, "replicas-assignments"}, name.span);
    topic.replication_factor = ValueIn(binding_.Extended(binder_, "topic.replication-factor"));
    if (!topic.replication_factor)
      topic.replication_factor = binder_.ValueOf(binding_.BinderPrefix() + "replication-factor");
    if (topic.replication_factor && topic.replication_factor->Is("-1")) topic.replication_factor.reset();
    topic.settings = binding_.ExtendedMap(binder_, "topic.properties");
    application_.topics.push_back(std::move(topic));
  }

  SpringEnvironment& environment_;
  Binder binder_;
  BinderScope scope_;
  const Binding& binding_;
  const std::vector<FileId>& customizers_;
  Application& application_;
};

std::vector<FileId> FilesWithContainerCustomizers(Loader& loader, const Module& module) {
  static constexpr std::string_view kWords[] = {"ListenerContainerCustomizer", "WithDlqAndRetryCustomizer"};
  std::vector<FileId> files;
  std::vector<const Module*> parts = module.libraries;
  parts.push_back(&module);
  for (const Module* part : parts) {
    for (const SourceFile* file : part->files) {
      if (file->mentions_kafka && loader.Mentions(file->id, kWords)) files.push_back(file->id);
    }
  }
  return files;
}

void NoteIgnoredGroup(const Binder& binder, const Binding& binding) {
  const std::optional<Setting> boots = binder.Bind("spring.kafka.consumer.group-id");
  if (!boots || !binding.is_input || binding.is_streams || binding.Core(binder, "group") || binder.resolver().gap)
    return;
  binder.Drop({DroppedProperty::Kind::kChannelHasNoGroup, boots->key, boots->key_span, binding.span, binding.name});
}

}  // namespace

void AddCloudStreamBindings(SpringEnvironment& environment, const Module& module,
                            const std::vector<FunctionBean>& functions, Application& application) {
  const Binder binder(environment);
  const bool has_other_listeners = !application.listeners.empty();
  const std::vector<Binding> bindings = FindBindings(binder, functions);
  if (bindings.empty()) return;
  const std::vector<FileId> customizers = FilesWithContainerCustomizers(binder.sources().files->loader(), module);
  for (const Binding& binding : bindings) {
    BindingResolver(environment, binding, customizers, application).Run();
    if (!has_other_listeners) NoteIgnoredGroup(binder, binding);
  }
}

}  // namespace kafkalint
