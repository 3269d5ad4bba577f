#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frameworks/spring/settings/environment.h"
#include "model/application.h"
#include "model/client.h"
#include "model/framework_facts.h"
#include "model/module.h"
#include "model/settings.h"

namespace kafkalint {

/// What `KafkaProperties.buildProducerProperties()` and its siblings return. `with_common` is false for those of the
/// nested objects, as in `getProducer().buildProperties()`.
Settings BuildKafkaProperties(SpringEnvironment& environment, const Module& module, Role role, bool with_common = true);

/// The client that the auto-configuration makes where the application has no such bean of its own.
/// The caller fills in its usage. Lines that Boot itself overwrites are added to `dropped`.
Client AutoConfiguredClient(SpringEnvironment& environment, const Module& module, Role role,
                            std::vector<DroppedProperty>& dropped);

/// `spring.kafka.listener.*` as Boot's configurer applies it to a container factory.
Container AutoConfiguredContainer(SpringEnvironment& environment, const Module& module);

/// Whether Boot's Kafka auto-configuration runs: it is on the class path, as far as can be told, and no property
/// excludes it.
bool HasKafkaAutoConfiguration(const SpringEnvironment& environment, const Module& module);

/// On Boot 4, the dependency on spring-kafka, where nothing can bring in Boot's own Kafka module.
std::optional<Span> FindBareSpringKafka(const Module& module);

/// A bean that Spring Cloud Stream can bind: a Supplier, a Consumer or a Function.
struct FunctionBean {
  std::string name;
  Span span;
  TypeName type;
  /// Set for a method with @Input or @Output, which is one binding of this name and type.
  std::optional<bool> is_input_channel;
  /// The method with @StreamListener that reads such a channel.
  std::string reader;
  /// What a function with one input takes, and what a function returns.
  ExpectedPayload input;
  ExpectedPayload output;
};

/// Adds the clients, listeners, sends and topics of the Kafka binders' bindings.
void AddCloudStreamBindings(SpringEnvironment& environment, const Module& module,
                            const std::vector<FunctionBean>& functions, Application& application);

}  // namespace kafkalint
