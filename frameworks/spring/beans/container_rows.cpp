#include "frameworks/spring/beans/container_rows.h"

#include <array>

#include "frameworks/spring/beans/containers.h"
#include "languages/jvm/runtime_rows.h"
#include "resolve/builtins/maps.h"

namespace kafkalint {
namespace {

Datum TopicsIn(Call& call) { return call.size() == 1 ? call[0] : call.run.NewList(call.arguments, call.span); }

Datum NewContainerProperties(Call& call) {
  call.self().api = "ContainerFactory";
  if (call.size() > 0) call.self().fields["topics"].datum = TopicsIn(call);
  return call.receiver;
}

Datum NewShareFactory(Call& call) {
  call.self().api = "ContainerFactory";
  call.self().fields = {{"setConsumerFactory", {call[0]}}, {"<share>", {BoolDatum(true, call.span)}}};
  return call.receiver;
}

Datum NewContainer(Call& call) {
  Object* properties = call[1].As("ContainerFactory");
  if (properties == nullptr) {
    call.run.Escape(call[0], call.span);
    return call.Unknown();
  }
  properties->fields["setConsumerFactory"].datum = call[0];
  if (call.self().api.starts_with("Share")) properties->fields["<share>"].datum = BoolDatum(true, call.span);
  ContextOf(call).containers().push_back(properties);
  return call[1];
}

Datum NewPartition(Call& call) {
  call.self().fields = {{"topic", {call[0]}}, {"count", {{Value::Number(1)}}}};
  if (call[0].object != nullptr) call.self().fields["topic"].datum = (*call[0].object)["topic"];
  return call.receiver;
}

Datum ConsumerProperties(Call& call) {
  Object& container = call.self();
  if (container["consumerProperties"].unassigned) {
    Datum empty = NewMap(call.run, {}, call.span);
    empty.object->born = container.born;
    container.fields["consumerProperties"] = {empty, container.born};
  }
  return container["consumerProperties"];
}

Datum SetConsumerProperties(Call& call) {
  call.run.WriteField(call.self(), "consumerProperties", call[0]);
  return call.Unknown();
}

Datum SetCustomizer(Call& call) {
  // Boot's way is to take one only where there is such a bean.
  if (call[0].value.cause.kind != Cause::kNoBean) return StoreSetter(call);
  call.self().incomplete = true;
  return call.Unknown();
}

Datum IdOfContainer(Call& call) { return call.self()["setId"].IsScalar() ? call.self()["setId"] : call.Unknown(); }

// Endpoints.

Datum NewEndpoint(Call& call) {
  call.self().api = "Endpoint";
  return call.receiver;
}

Datum SetTopics(Call& call) {
  if (!call[0].IsNull()) call.run.WriteField(call.self(), "topics", TopicsIn(call));
  return call.Unknown();
}

/// The endpoint as it is at this call. It may not run where the call is not sure to happen exactly once.
Object& EndpointIn(Call& call) {
  const Object* given = call[0].As("Endpoint");
  Object& endpoint =
      given != nullptr ? CopyOf(call.run, *given, given->span) : *jvm::UnseenObject(call, "Endpoint").object;
  if (!call.run.IsCertain(0) || !call.run.Times().Is("1"))
    endpoint.fields["setAutoStartup"].datum = BoolDatum(false, call.span);
  return endpoint;
}

Datum Contain(Call& call, const Object* factory, const Object& endpoint) {
  Object& container = MakeContainer(ContextOf(call), factory, endpoint);
  container.span = call.span;
  ContextOf(call).containers().push_back(&container);
  return {.value = Value::Unknown({Cause::kObject}, call.span), .object = &container};
}

Datum CreateContainer(Call& call) {
  Object& endpoint = *call.run.NewObject("Endpoint", call.span).object;
  endpoint.fields["topics"].datum = TopicsIn(call);
  return Contain(call, &call.self(), endpoint);
}

/// The registrar's default factory may be set later.
Datum RegisterEndpoint(Call& call) {
  Object& endpoint = EndpointIn(call);
  if (call.size() > 1 && !call[1].IsNull()) endpoint.fields["<factory>"].datum = call[1];
  call.self().items.push_back({.object = &endpoint});
  return call.Unknown();
}

constexpr auto kContainerRows = std::to_array<ApiRow>({
    {"ConcurrentKafkaListenerContainerFactory|ContainerProperties", "<init>", NewContainerProperties},
    {"ShareKafkaListenerContainerFactory", "<init>", NewShareFactory},
    {"ConcurrentMessageListenerContainer|KafkaMessageListenerContainer|ShareKafkaMessageListenerContainer", "<init>",
     NewContainer},
    {"TopicPartitionOffset|TopicPartitionInitialOffset", "<init>",
     [](Call& call) {
       call.self().api = "TopicPartitionOffset";
       return NewPartition(call);
     }},
    {"ContainerFactory", "createContainer", CreateContainer},
    {"ContainerFactory", "createListenerContainer",
     [](Call& call) { return Contain(call, &call.self(), EndpointIn(call)); }},
    {"ContainerFactory", "getContainerProperties", ReturnReceiver},
    {"ContainerFactory", "getListenerId|getBeanName", IdOfContainer},
    {"ContainerFactory",
     "setConsumerFactory|setConcurrency|setAckMode|setBatchListener|setGroupId|setClientId|setAsyncAcks|setAutoStartup|"
     "setMessageConverter|setRecordMessageConverter|setBatchMessageConverter|setBatchToRecordAdapter|"
     "setRecordFilterStrategy",
     StoreSetter},
    {"ContainerFactory", "setContainerCustomizer", SetCustomizer},
    {"ContainerFactory", "getKafkaConsumerProperties|getConsumerProperties", ConsumerProperties},
    {"ContainerFactory|Endpoint", "setKafkaConsumerProperties|setConsumerProperties", SetConsumerProperties},
    {"ContainerFactory", "getConsumerFactory",
     [](Call& call) {
       return call.self()["setConsumerFactory"].unassigned ? call.Unknown() : call.self()["setConsumerFactory"];
     }},
    {"ConcurrentKafkaListenerContainerFactoryConfigurer", "configure",
     [](Call& call) {
       if (Object* factory = call[0].As("ContainerFactory")) ContextOf(call).Configure(*factory, call[1]);
       return call.Unknown();
     }},
    {"<callback>",
     "ContainerCustomizer|ContainerPostProcessor|BeanPostProcessor|KafkaListenerConfigurer|AnnotationEnhancer",
     ReturnUnknown},
    {"MethodKafkaListenerEndpoint", "<init>", NewEndpoint},
    {"Endpoint",
     "setId|setGroupId|setClientIdPrefix|setConcurrency|setAckMode|setBatchListener|setAutoStartup|"
     "setContainerPostProcessor",
     StoreSetter},
    {"Endpoint", "setTopics|setTopicPattern|setTopicPartitions", SetTopics},
    {"KafkaListenerEndpointRegistrar", "registerEndpoint", RegisterEndpoint},
    {"KafkaListenerEndpointRegistrar", "setContainerFactory", StoreSetter},
    {"KafkaListenerEndpointRegistry", "registerListenerContainer",
     [](Call& call) { return Contain(call, call[1].As("ContainerFactory"), EndpointIn(call)); }},
    {"<type>", "KafkaListenerEndpointRegistrar", [](Call& call) { return ContextOf(call).registrar(); }},
    {"<type>", "KafkaListenerEndpointRegistry",
     [](Call& call) { return jvm::UnseenObject(call, "KafkaListenerEndpointRegistry"); }},
    {"Endpoint|KafkaListenerEndpointRegistrar", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> ListenerContainerRows() { return kContainerRows; }

Datum StoreSetter(Call& call) {
  const Object* constant = call[0].As("Enum");
  Datum value = constant != nullptr ? (*constant)["<name>"] : call[0];
  if (value.object == nullptr && constant == nullptr) value.value = call.Passed(0);
  call.run.WriteField(call.self(), call.name, std::move(value));
  return call.Unknown();
}

}  // namespace kafkalint
