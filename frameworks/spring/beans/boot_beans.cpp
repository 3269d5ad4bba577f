#include <fmt/core.h>

#include <algorithm>

#include "frameworks/spring/beans/context.h"
#include "frameworks/spring/errors/boot_handlers.h"
#include "frameworks/spring/framework.h"
#include "frameworks/spring/settings/binder.h"
#include "frameworks/spring/settings/boot.h"
#include "resolve/builtins/maps.h"

namespace kafkalint {
namespace {

std::string FamilyOf(Role role) {
  return role == Role::kProducer ? "ProducerFactory" : role == Role::kConsumer ? "ConsumerFactory" : "KafkaAdmin";
}

bool IsObject(const TypeName& type) { return type.name == "Object" || type.name == "Any"; }

/// Boot asks for a `ContainerCustomizer<Object, Object, ConcurrentMessageListenerContainer<Object, Object>>`.
/// Nothing for a raw type, a wildcard or a type that is not in view.
std::optional<bool> IsBootsCustomizer(const BeanDefinition& bean) {
  for (const TypeName& type : bean.method != nullptr ? std::vector{bean.type} : bean.owner->supertypes) {
    if (!type.name.ends_with("ContainerCustomizer") || type.arguments.size() != 3) continue;
    if (type.arguments[0].name.size() == 1 || type.arguments[1].name.size() == 1) break;
    return IsObject(type.arguments[0]) && IsObject(type.arguments[1]) &&
           type.arguments[2].name.ends_with("ConcurrentMessageListenerContainer");
  }
  return std::nullopt;
}

void SetField(Object& object, const std::string& name, const std::optional<Value>& value) {
  if (value) object.fields[name] = {{*value}, object.born};
}

}  // namespace

bool SuitsBoot(const BeanDefinition& bean) {
  return std::ranges::all_of(bean.type.arguments, [](const TypeName& argument) {
    return argument.name == "?" || IsObject(argument) || argument.name.size() == 1;
  });
}

Datum SpringContext::BootFactory(Role role) {
  Datum factory = run().NewObject(FamilyOf(role), {});
  factory.object->born = 0;
  Client& client = recorder().AddClient(*factory.object, role, &spring::kBootMaker, {});
  client = AutoConfiguredClient(environment_, program().module(), role, facts_.dropped);
  client.usage = Usage::kUnused;
  for (const BeanDefinition* details : BeansOf("KafkaConnectionDetails")) {
    client.settings.Open({Cause::kSuppliedBy, "a KafkaConnectionDetails bean"}, details->span());
    for (const char* key : {"bootstrap.servers", "security.protocol"}) client.settings.Remove(key);
  }
  return factory;
}

void SpringContext::AutoConfigure() {
  if (!has_boot_ || !HasKafkaAutoConfiguration(environment_, program().module())) return;
  for (const Role role : {Role::kProducer, Role::kConsumer, Role::kAdmin}) {
    if (BeansOf(FamilyOf(role)).empty()) boot_beans_[FamilyOf(role)] = BootFactory(role);
  }
  boot_beans_["KafkaProperties"] = run().NewObject("KafkaProperties", {});
  for (const BeanDefinition* own : BeansOf("KafkaProperties")) LoseTrackOfProperties(own->span());
  for (const std::string family : {"ProducerFactory", "ConsumerFactory"}) {
    if (!boot_beans_.contains(family)) continue;
    const Datum factory = boot_beans_[family];
    for (const BeanDefinition* customizer : BeansOf("DefaultKafka" + family + "Customizer")) {
      const Datum function = Instance(*customizer);
      if (function.object != nullptr && function.object->kind == Object::Kind::kLambda) {
        run().Apply(function, {factory}, customizer->span());
      } else {
        const Datum unseen = UnknownDatum({Cause::kCustomizer, customizer->name}, customizer->span());
        PutAll(recorder().client(*factory.object->client).settings, unseen, true, customizer->span());
      }
    }
    PostProcess(factory, "kafka" + family);
  }
}

void SpringContext::Configure(Object& container_factory, const Datum& consumer_factory) {
  const Container container = AutoConfiguredContainer(environment_, program().module());
  container_factory.fields["setConsumerFactory"].datum = consumer_factory;
  container_factory.fields["configured"].datum = BoolDatum(true, {});
  SetField(container_factory, "setConcurrency", container.concurrency);
  SetField(container_factory, "setAckMode", container.ack_mode);
  SetField(container_factory, "setBatchListener", container.batch);
  SetField(container_factory, "setClientId", environment_.Bind("spring.kafka.listener.client-id", {}));
  SetField(container_factory, "setObservationEnabled",
           environment_.Bind("spring.kafka.listener.observation-enabled", {}));
  SetField(container_factory, "setAutoStartup", environment_.Bind("spring.kafka.listener.auto-startup", {}));
  const std::optional<Value> async_acks = Binder(environment_).ValueOf("spring.kafka.listener.async-acks");
  SetField(container_factory, "setAsyncAcks", async_acks ? async_acks : environment_.resolver().gap);
  if (!Implementers("RecordFilterStrategy").empty()) SetField(container_factory, "setRecordFilterStrategy", Value());
  const auto converts = [](const BeanDefinition& bean) { return bean.type.name.ends_with("MessageConverter"); };
  if (std::ranges::any_of(beans(), converts)) SetField(container_factory, "setMessageConverter", Value::Known("true"));
  ConfigureErrorHandling(*this, container_factory);
}

void SpringContext::AddBootCustomizer(Object& container_factory) {
  const std::optional<Version>& boot = program().module().framework_version;
  if (boot && *boot < Version{3, 1}) return;
  for (const BeanDefinition* bean : Implementers("ContainerCustomizer")) {
    const std::optional<bool> suits = IsBootsCustomizer(*bean);
    if (suits == false) continue;
    const bool is_first = container_factory["setContainerCustomizer"].unassigned;
    container_factory.fields["setContainerCustomizer"].datum =
        is_first ? Instance(*bean) : UnknownDatum({Cause::kCustomizer, bean->name}, bean->span());
    if (!suits || !boot || bean->is_doubtful) SetField(container_factory, "mayLackCustomizer", Value::Known("true"));
  }
}

Datum SpringContext::BootContainerFactory() {
  Datum consumers;
  std::vector<const BeanDefinition*> own = BeansOf("ConsumerFactory");
  std::erase_if(own, [](const BeanDefinition* bean) { return !SuitsBoot(*bean); });
  if (std::ranges::any_of(own, &BeanDefinition::is_primary))
    std::erase_if(own, [](auto* bean) { return !bean->is_primary; });
  if (own.size() == 1) consumers = Instance(*own[0]);
  if (boot_beans_.contains("ConsumerFactory")) {
    consumers = boot_beans_["ConsumerFactory"];
  } else if (own.empty()) {
    consumers = run().NewObject("ConsumerFactory", {});
    const Datum settings = NewMap(run(), BuildKafkaProperties(environment_, program().module(), Role::kConsumer), {});
    recorder().AddClient(*consumers.object, Role::kConsumer, &spring::kBootMaker, settings).name =
        "kafkaListenerContainerFactory";
  }
  Datum factory = run().NewObject("ContainerFactory", {});
  Configure(*factory.object, consumers);
  AddBootCustomizer(*factory.object);
  PostProcess(factory, "kafkaListenerContainerFactory");
  return factory;
}

std::optional<Datum> SpringContext::BootBean(std::string_view api, Span where) {
  if (api == "Environment" || api == "ConcurrentKafkaListenerContainerFactoryConfigurer")
    return run().NewObject(std::string(api), where);
  if (api == "StreamsBuilder" || api == "StreamsBuilderFactoryBean") {
    // It may be one of the application's own factory beans, which are listed as their builders.
    if (api != "StreamsBuilder" && !BeansOf("StreamsBuilder").empty()) return std::nullopt;
    const auto [builder, is_new] = boot_beans_.try_emplace("StreamsBuilder");
    if (is_new) (builder->second = run().NewObject("StreamsBuilder", {})).object->born = 0;
    if (api == "StreamsBuilder") return builder->second;
    Datum factory = run().NewObject("StreamsBuilderFactoryBean", where);
    factory.object->fields["builder"].datum = builder->second;
    return factory;
  }
  const bool is_needed =
      api == "KafkaTemplate" || api == "ProducerFactory" || api == "ConsumerFactory" || api == "KafkaAdmin";
  if (is_needed && where.InSource())
    facts_.needs_integration.push_back({Use::Kind::kInjected, where, std::string(api)});
  if (!boot_beans_.contains("KafkaProperties")) {
    // @EnableConfigurationProperties can supply it without the auto-configuration.
    return api == "KafkaProperties" ? std::optional(run().NewObject("KafkaProperties", where)) : std::nullopt;
  }
  if (const auto made = boot_beans_.find(api); made != boot_beans_.end()) return made->second;
  if (api == "ContainerFactory") return boot_beans_["ContainerFactory"] = BootContainerFactory();
  if (api == "KafkaAwareTransactionManager") return BootTransactionManager(*this);
  if (api != "KafkaTemplate") return std::nullopt;
  Datum kafka_template = boot_beans_["KafkaTemplate"] = run().NewObject("KafkaTemplate", {});
  const Datum producers =
      InjectLibraryType({"ProducerFactory"}, "", {.name = "kafkaProducerFactory"}).value_or(Datum());
  if (producers.object != nullptr) kafka_template.object->client = producers.object->client;
  SetField(*kafka_template.object, "setDefaultTopic", environment_.Bind("spring.kafka.template.default-topic", {}));
  const std::optional<Value> observes = environment_.Bind("spring.kafka.template.observation-enabled", {});
  if (observes && observes->AsBool() == true) UseAdmin({Use::Kind::kAsksForClusterId, observes->span});
  return kafka_template;
}

std::vector<Datum> SpringContext::Admins() {
  std::vector<Datum> admins;
  for (const BeanDefinition* bean : BeansOf("KafkaAdmin")) admins.push_back(Instance(*bean));
  if (boot_beans_.contains("KafkaAdmin")) admins.push_back(boot_beans_["KafkaAdmin"]);
  std::erase_if(admins, [](const Datum& admin) { return admin.object == nullptr; });
  return admins;
}

void SpringContext::UseAdmin(const Use& use) {
  for (const Datum& admin : Admins()) recorder().NoteUse(*admin.object, use);
}

void SpringContext::LoseTrackOfProperties(Span where) {
  lost_track_ = true;
  for (Client& client : recorder().application().clients) {
    if (client.maker != &spring::kBootMaker) continue;
    client.settings.Open({Cause::kAddedBy, "the code that changes KafkaProperties"}, where);
    for (Setting& setting : client.settings) {
      if (setting.route == Route::kImplied) setting.value = client.settings.gap();
    }
  }
}

}  // namespace kafkalint
