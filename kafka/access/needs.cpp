#include "kafka/access/needs.h"

#include <algorithm>
#include <utility>

#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"

namespace kafkalint {
namespace {

using Lack = Need::Lack;
using enum AclOperation;
using enum AclResource;

Value AnyNameAfter(const Value& start) { return Concatenate(start, Value(), start.span); }

/// Something besides the client itself creates it.
bool IsProvided(const System& system, const Value& name) {
  return std::ranges::any_of(system.topics,
                             [&](const Topic& topic) { return !topic.if_absent && topic.name.Is(name.text); });
}

class NeedList {
 public:
  explicit NeedList(const System& system) : system_(system) {}

  void Add(AclResource resource, AclOperation operation, const Value& name, Span span, Lack lack = Lack::kFails,
           std::string purpose = "") {
    needs_.push_back({{resource, operation, name}, span, std::move(purpose), lack});
  }

  /// A topic that the client creates where it is missing.
  void AddOwnTopic(const Value& name, Span span, Lack lack, const std::string& purpose) {
    for (const AclOperation operation : {kRead, kWrite}) Add(kTopic, operation, name, span, lack, purpose);
    AddCreation(name, span, purpose);
  }

  void AddCreation(const Value& name, Span span, const std::string& purpose) {
    Add(kTopic, kCreate, name, span, IsProvided(system_, name) ? Lack::kHarmless : Lack::kMayFail, purpose);
  }

  void AddListener(const Listener& listener) {
    const Lack lack = listener.is_doubted ? Lack::kHarmless : Lack::kFails;
    const Span span = listener.topics_span.InSource() ? listener.topics_span : listener.span;
    // A pattern passes over the topics that the user may not see.
    for (const TopicRef& topic : listener.topics)
      Add(kTopic, kRead, topic.name, span, listener.pattern ? Lack::kHarmless : lack);
    if (listener.pattern || listener.topics.empty()) Add(kTopic, kRead, Value(), span, std::max(lack, Lack::kMayFail));
    // A consumer that assigns itself partitions needs its group only for offsets.
    if (listener.group)
      Add(kGroup, kRead, *listener.group, listener.span, listener.assigns_manually ? Lack::kHarmless : lack);
  }

  void AddTopology(const StreamsTopology& topology, const Value& id) {
    using enum StreamsTopic::Kind;
    const Lack lack = topology.gap ? Lack::kMayFail : Lack::kFails;
    for (const StreamsTopic& each : topology.topics) {
      if (each.kind == kGlobal) Add(kTopic, kRead, each.topic.name, each.span, lack, "its global table");
      if (each.IsInternal()) AddOwnTopic(each.topic.name, each.span, lack, "its internal topic");
      // Without it the topic only grows: its retention has no end.
      if (each.kind == kRepartition)
        Add(kTopic, kDelete, each.topic.name, each.span, Lack::kMayFail, "its internal topic");
    }
    if (topology.gap) Add(kTopic, kAll, AnyNameAfter(id), topology.span, Lack::kHarmless);
  }

  std::vector<Need> Take() { return std::move(needs_); }

 private:
  const System& system_;
  std::vector<Need> needs_;
};

std::optional<Value> TransactionalIdOf(const Client& client) {
  if (client.role == Role::kStreams) {
    const Effective guarantee = EffectiveValue(client, "processing.guarantee");
    if (!guarantee.value.text.starts_with("exactly_once")) return std::nullopt;
    const Value id = EffectiveValue(client, "application.id").value;
    return AnyNameAfter(Concatenate(id, Value::Known("-"), guarantee.value.span));
  }
  if (client.role != Role::kProducer) return std::nullopt;
  if (const std::optional<Value>& prefix = client.transaction_id_prefix)
    return prefix->text.empty() ? std::nullopt : std::optional(AnyNameAfter(*prefix));
  const Setting* id = FindSetting(client, client.library->transactions.id);
  return id == nullptr || id->value.text.empty() ? std::nullopt : std::optional(id->value);
}

/// Where the code does not show which client does a thing, the only one of its role does.
bool IsDoneBy(const Application& application, std::optional<std::size_t> shown, Role role, std::size_t index) {
  if (shown) return shown == index;
  return application.clients[index].role == role && std::ranges::count(application.clients, role, &Client::role) == 1;
}

void AddDeadLetters(const Application& application, const Listener& listener, std::size_t index, NeedList& needs) {
  if (!listener.container || listener.is_doubted) return;
  for (const DeadLetters& letters : listener.container->errors.dead_letters) {
    if (IsDoneBy(application, letters.client, Role::kProducer, index))
      needs.Add(kTopic, kWrite, letters.topic.name, letters.span, Lack::kFails, "dead letters");
  }
}

}  // namespace

std::vector<Need> NeedsOf(const System& system, const Application& application, std::size_t index) {
  const Client& client = application.clients[index];
  NeedList needs(system);
  for (const Listener& listener : application.listeners) {
    if (IsDoneBy(application, listener.client, Role::kConsumer, index)) needs.AddListener(listener);
    AddDeadLetters(application, listener, index, needs);
  }
  for (const Send& send : application.sends) {
    if (IsDoneBy(application, send.client, Role::kProducer, index))
      needs.Add(kTopic, kWrite, send.topic.name, send.span);
  }
  for (const StreamsTopology& topology : application.topologies) {
    if (topology.client == index) needs.AddTopology(topology, EffectiveValue(client, "application.id").value);
  }
  if (const std::optional<Value> id = TransactionalIdOf(client)) needs.Add(kTransactionalId, kWrite, *id, id->span);
  for (const Topic& topic : application.topics) {
    if (IsDoneBy(application, std::nullopt, Role::kAdmin, index)) needs.AddCreation(topic.name, topic.span, "");
  }
  if (const Setting* group = FindSetting(client, "group.id");
      group != nullptr && client.maker == &kFileMaker && client.role == Role::kConsumer)
    needs.Add(kGroup, kRead, group->value, group->value.span, Lack::kMayFail);
  if (!application.connector) return needs.Take();
  const Connector& connector = system.connectors[*application.connector];
  if (!connector.is_sink && application.sends.empty())
    needs.Add(kTopic, kWrite, Value(), connector.span, Lack::kMayFail);
  const Setting* letters = connector.settings.Find("errors.deadletterqueue.topic.name");
  if (connector.is_sink && letters != nullptr && !letters->value.text.empty()) {
    needs.Add(kTopic, kWrite, letters->value, letters->value.span, Lack::kFails, "dead letters");
    needs.AddCreation(letters->value, letters->value.span, "dead letters");
  }
  return needs.Take();
}

std::vector<Need> NeedsOf(const System& system, const ConnectWorker& worker) {
  NeedList needs(system);
  const Setting* group = worker.settings.Find("group.id");
  if (group == nullptr || worker.settings.Find("offset.storage.file.filename") != nullptr) return {};
  needs.Add(kGroup, kRead, group->value, group->value.span.Or(worker.span));
  for (const char* key : {"config.storage.topic", "offset.storage.topic", "status.storage.topic"}) {
    if (const Setting* topic = worker.settings.Find(key))
      needs.AddOwnTopic(topic->value, topic->value.span.Or(worker.span), Lack::kFails, "its internal topic");
  }
  return needs.Take();
}

}  // namespace kafkalint
