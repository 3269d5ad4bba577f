#include "frameworks/spring/beans/containers.h"

#include <algorithm>
#include <utility>

#include "frameworks/spring/errors/handlers.h"
#include "frameworks/spring/framework.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"

namespace kafkalint {
namespace {

/// The setters of an endpoint, and those of the container that it overrides.
constexpr std::pair<const char*, const char*> kOverrides[] = {
    {"setGroupId", "setGroupId"}, {"setClientIdPrefix", "setClientId"},     {"setConcurrency", "setConcurrency"},
    {"setAckMode", "setAckMode"}, {"setBatchListener", "setBatchListener"}, {"setAutoStartup", "setAutoStartup"}};

std::optional<Value> Setup(const Object& container, std::string_view setter) {
  const Datum& set = container[setter];
  if (!set.unassigned) return set.IsNull() ? std::nullopt : std::optional(set.value);
  if (!container.incomplete) return std::nullopt;
  return container["<gap>"].unassigned
             ? Value::Unknown({Cause::kUnfollowedChange, "its container factory"}, container.span)
             : container["<gap>"].value;
}

void Customize(SpringContext& context, const Datum& customizer, std::string_view method, Object& container) {
  if (customizer.unassigned || customizer.IsNull()) return;
  const Span span = customizer.value.span;
  const auto call = [&] { context.run().CallBack(customizer, method, {{.object = &container}}, span); };
  if (LosesTrackOf(container, call))
    ForgetSetUp(container, Value::Unknown({Cause::kChangedBy, "a customizer of the container"}, span));
}

/// A factory hands its containers no consumer properties from 2.5 on. An endpoint's replace them in any case.
void GiveProperties(SpringContext& context, const Object& endpoint, Object& container) {
  const Datum of_factory = container["consumerProperties"];
  Datum own = NewMap(context.run(), {}, container.span);
  if (!endpoint["consumerProperties"].unassigned && container["<share>"].unassigned) {
    PutAll(own.object->settings, endpoint["consumerProperties"], true, container.span);
  } else if (!of_factory.unassigned && context.Since(2, 5) != true) {
    own.object->settings.Open({Cause::kAddedBy, "the listener container"}, of_factory.value.span);
  }
  if (!of_factory.unassigned && context.Since(2, 5) == true) container.fields["<not copied>"].datum = of_factory;
  container.fields["consumerProperties"] = {own, container.born};
}

/// Settings of its own make it a client of its own.
void ApplyProperties(SpringContext& context, const Object& container, Listener& listener) {
  std::vector<Setting>& ignored = listener.container->ignored;
  if (const Object* dropped = container["<not copied>"].As("Map"))
    std::ranges::copy(dropped->settings, std::back_inserter(ignored));
  if (container["consumerProperties"].unassigned) return;
  Settings properties = SettingsOf(container["consumerProperties"], container.span);
  std::erase_if(ignored, [&](const Setting& line) { return properties.Find(line.key) != nullptr; });
  for (const char* key : {"group.id", "client.id"}) {
    if (const Setting* line = properties.Find(key)) ignored.push_back(*line);
    properties.Remove(key);
  }
  if (!listener.client || (properties.empty() && properties.visibility() != Visibility::kOpen)) return;
  std::vector<Client>& clients = context.recorder().application().clients;
  Client own = clients[*listener.client];
  own.name += " for " + listener.name;
  own.maker = &spring::kFactoryMaker;
  own.uses = {{Use::Kind::kReads, listener.span}};
  PutAll(own.settings, NewMap(context.run(), std::move(properties), listener.span), true, listener.span);
  listener.client = clients.size();
  clients.push_back(std::move(own));
}

void ReadGroup(SpringContext& context, const Object& container, Listener& listener) {
  if (!container["setGroupId"].unassigned) listener.group = Setup(container, "setGroupId");
  if (listener.group) return;
  const Settings* settings = listener.client ? &context.recorder().client(*listener.client).settings : nullptr;
  if (const Setting* group = settings != nullptr ? settings->Find("group.id") : nullptr) {
    listener.group = group->value;
  } else if (settings == nullptr || settings->visibility() != Visibility::kClosed || container.incomplete) {
    listener.group = Value::Unknown({Cause::kNotFound, "a part of the consumer's configuration"}, listener.span);
  }
}

bool MayBePartition(const TypeName& type) {
  return Contains(type.name, "TopicPartition") || std::ranges::any_of(type.arguments, MayBePartition);
}

/// Returns the number of the partitions that it assigns itself.
Value ReadSubscription(const Datum& topics, Listener& listener) {
  if (const Object* pattern = topics.As("Pattern")) {
    listener.pattern = (*pattern)["text"].value;
    return {};
  }
  Value count = Value::Number(0, listener.topics_span);
  for (const Datum& item : topics.unassigned ? std::vector<Datum>() : ItemsOf(topics)) {
    const Object* run = item.As("TopicPartitionOffset");
    listener.assigns_manually |= run != nullptr || MayBePartition(item.type) || MayBePartition(topics.type);
    const Value name = run != nullptr ? (*run)["topic"].value : item.IsNull() ? Value() : item.value;
    const auto is_same = [&](const TopicRef& topic) { return name.IsKnown() && topic.name.Is(name.text); };
    if (std::ranges::none_of(listener.topics, is_same)) listener.topics.push_back({name});
    const std::optional<std::int64_t> more = run != nullptr ? (*run)["count"].value.AsInteger() : std::nullopt;
    count = more && count.IsKnown() ? Value::Number(*count.AsInteger() + *more, count.span)
                                    : Value::Unknown({Cause::kRunTime, "the number of its partitions"}, count.span);
  }
  return count;
}

Value ThreadsOf(const Object& container, const Listener& listener, const Value& assigned) {
  if (const Value& starts = container["setAutoStartup"].value; starts.AsBool() == false)
    return Value::Unknown({Cause::kStartedByCode}, starts.span);
  if (!listener.threads.IsKnown() || !listener.container->concurrency) return listener.threads;
  const Value& concurrency = *listener.container->concurrency;
  if (!listener.assigns_manually || concurrency.AsInteger().value_or(1) == 1) return concurrency;
  return !assigned.IsKnown() || assigned.AsInteger() < concurrency.AsInteger() ? assigned : concurrency;
}

/// `holds` says whether there is a reason for the container to go manual by itself, from that release on.
void GoManual(std::optional<bool> holds, std::optional<bool> since, Span where, Container& container) {
  if (holds == false || since == false) return;
  const Cause cause = since ? Cause{Cause::kRunTime, "the ack mode"} : Cause{Cause::kVersionedDefault, "Spring Kafka"};
  if (holds && since) {
    container.ack_mode = Value::Known("MANUAL", where);
  } else if (!container.ack_mode || !container.ack_mode->Is("MANUAL")) {
    container.ack_mode = Value::Unknown(cause, where);
  }
}

void SettleAckMode(const SpringContext& context, const Object& container, Listener& listener) {
  std::optional<Value>& mode = listener.container->ack_mode;
  if (mode && mode->IsKnown()) mode->text = Upper(mode->text);
  for (const char* reason : {"setAsyncAcks", "<replies later>"}) {
    const Datum& is_asynchronous = container[reason];
    if (is_asynchronous.unassigned || (mode && (!mode->IsKnown() || mode->text.starts_with("MANUAL")))) continue;
    GoManual(is_asynchronous.value.AsBool(), context.Since(3, 2), is_asynchronous.value.span, *listener.container);
  }
  if (listener.assigns_manually && (!listener.group || listener.group->certainty == Certainty::kUnknown)) {
    GoManual(listener.group ? std::nullopt : std::optional(true), context.Since(3, 1), listener.topics_span,
             *listener.container);
  }
}

}  // namespace

Object& CopyOf(Evaluator& run, const Object& original, Span span) {
  Object& copy = *run.NewObject(original.api, span).object;
  copy.fields = original.fields;
  copy.incomplete = original.incomplete;
  for (auto& [name, slot] : copy.fields) slot.born = copy.born;
  return copy;
}

bool LosesTrackOf(Object& object, const std::function<void()>& action) {
  const bool was_lost = std::exchange(object.incomplete, false);
  action();
  return std::exchange(object.incomplete, object.incomplete || was_lost);
}

void ForgetSetUp(Object& container, const Value& unknown) {
  for (const char* name : {"setGroupId", "setClientId", "setConcurrency", "setAckMode", "consumerProperties", "<gap>"})
    container.fields[name] = {{unknown}, container.born};
}

Object& MakeContainer(SpringContext& context, const Object* factory, const Object& endpoint) {
  Object& container = factory != nullptr ? CopyOf(context.run(), *factory, factory->span)
                                         : *context.run().NewObject("ContainerFactory", endpoint.span).object;
  if (factory == nullptr) {
    container.incomplete = true;
    container.fields["<gap>"].datum = UnknownDatum({Cause::kNotFound, "the container factory"}, {});
  }
  const Datum unseen = UnknownDatum({Cause::kUnfollowedChange, "its endpoint"}, endpoint.span);
  for (const auto& [from, to] : kOverrides) {
    const Datum& asked = endpoint[from].unassigned && endpoint.incomplete ? unseen : endpoint[from];
    const bool is_blank = asked.IsNull() || (asked.value.IsKnown() && Trim(asked.value.text).empty());
    if (!asked.unassigned && !is_blank) container.fields[to] = {asked, container.born};
  }
  container.fields["topics"] = {endpoint["topics"].unassigned ? unseen : endpoint["topics"], container.born};
  container.fields["setId"] = {endpoint["setId"], container.born};
  if (!endpoint["<replies later>"].unassigned) {
    // Before 4.0 an adapter around the method hides that from the container.
    const bool may_be_wrapped = !endpoint["<wrapped>"].unassigned || !container["setRecordFilterStrategy"].unassigned;
    container.fields["<replies later>"].datum =
        may_be_wrapped && context.Since(4, 0) != true ? unseen : endpoint["<replies later>"];
  }
  GiveProperties(context, endpoint, container);
  const auto customize = [&] {
    Customize(context, Datum(container["setContainerCustomizer"]), "configure", container);
  };
  container["mayLackCustomizer"].unassigned ? customize() : context.run().Perhaps(customize);
  if (container["<share>"].unassigned)
    Customize(context, endpoint["setContainerPostProcessor"], "postProcess", container);
  return container;
}

void AddContainer(SpringContext& context, const Object& container, Listener listener) {
  listener.client_id_prefix = Setup(container, "setClientId");
  listener.shares_partitions = !container["<share>"].unassigned;
  listener.container = {.concurrency = Setup(container, "setConcurrency"),
                        .ack_mode = Setup(container, "setAckMode"),
                        .batch = Setup(container, "setBatchListener"),
                        .converts_messages = container.incomplete};
  for (const char* setter :
       {"setMessageConverter", "setRecordMessageConverter", "setBatchMessageConverter", "setBatchToRecordAdapter"}) {
    listener.container->converts_messages |= !container[setter].unassigned;
  }
  if (const Object* consumers = container["setConsumerFactory"].object; consumers != nullptr && consumers->client) {
    listener.client = consumers->client;
    context.recorder().NoteUse(*consumers, {Use::Kind::kReads, listener.span});
  }
  if (const Value& observes = container["setObservationEnabled"].value; observes.AsBool() == true)
    context.UseAdmin({Use::Kind::kAsksForClusterId, observes.span});
  ReadGroup(context, container, listener);
  ApplyProperties(context, container, listener);
  const Value assigned = ReadSubscription(container["topics"], listener);
  listener.threads = ThreadsOf(container, listener, assigned);
  SettleAckMode(context, container, listener);
  ReadErrorHandling(context, container, listener);
  // The container polls and commits, and is not followed.
  const Object consumer = {.client = listener.client};
  context.run().tracer().Add(&consumer, Effect::Kind::kSubscribed, listener.span);
  context.run().tracer().Add(&consumer, Effect::Kind::kHandedOn, listener.span);
  context.recorder().application().listeners.push_back(std::move(listener));
}

}  // namespace kafkalint
