#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/client.h"
#include "model/evidence.h"
#include "model/framework_facts.h"
#include "model/infrastructure.h"
#include "model/span.h"
#include "model/value.h"

namespace kafkalint {

/// A type as the source writes it, with its name made full where the imports or the project's classes tell.
struct TypeName {
  std::string name;
  std::vector<TypeName> arguments;
};

struct ListenerParameter {
  TypeName type;
  Span span;
  /// Simple names, such as "Payload" and "Header".
  std::vector<std::string> annotations;
};

/// How a framework's listener container runs. An absent value is the framework's default.
struct Container {
  std::optional<Value> concurrency;
  /// The name of a ContainerProperties.AckMode constant.
  std::optional<Value> ack_mode;
  /// "true" or "false".
  std::optional<Value> batch;
  /// A message converter or a batch-to-record adapter stands between the container and the method.
  bool converts_messages = false;
  /// Asynchronous acks, or a method that suspends or returns a future or a Mono: the container may then go manual by
  /// itself.
  bool asynchronous = false;
};

/// Consumers that read topics: a @KafkaListener, a binding, a call to subscribe or assign.
struct Listener {
  std::string name;
  Span span;
  /// Index into the application's clients. Absent where its factory was not found.
  std::optional<std::size_t> client;
  /// Absent where it has no group at all.
  std::optional<Value> group;
  /// The client.id that the listener itself asks for, before Spring adds a suffix for each thread.
  std::optional<Value> client_id_prefix;
  std::vector<TopicRef> topics;
  /// Where the topics are listed.
  Span topics_span;
  /// A regular expression in place of names. Linking adds the declared topics that match it to `topics`.
  std::optional<Value> pattern;
  /// It assigns itself partitions and so is no member of its group.
  bool assigns_manually = false;
  /// Consumers in one process.
  Value threads = Value::Number(1);
  /// Present where a framework runs it.
  std::optional<Container> container;
  /// The listening method's parameters; absent for a listener that is not one method.
  std::optional<std::vector<ListenerParameter>> parameters;
};

/// A partition that a send or a manual assignment names.
struct PartitionUse {
  TopicRef topic;
  /// The number, or the highest that `counter % n` or a counting loop reaches.
  Value highest;
  bool is_send = true;
};

enum class KeyKind : std::uint8_t { kNull, kConstant, kVarying, kUnknown };

struct Send {
  Span span;
  /// Index into the application's clients. Absent where the producer was not found.
  std::optional<std::size_t> client;
  TopicRef topic;
  bool names_partition = false;
  KeyKind key_kind = KeyKind::kUnknown;
  Value key;
  bool in_loop = false;
  /// The declared type of the record's value; the name is empty where it cannot be told.
  TypeName value_type;
};

/// A Streams join whose two sides come from topics with no repartitioning on the way.
struct StreamsJoin {
  Span span;
  TopicRef left;
  TopicRef right;
};

/// A class of the project that implements Kafka's Partitioner.
struct PartitionerClass {
  std::string name;
  /// Its `partition` method.
  Span span;
  bool reads_key = false;
  /// It may still keep related records together by something in the value.
  bool reads_value = false;
};

/// A class of the project that implements Kafka's Serializer or Deserializer, with no unknown supertype.
struct SerdeClass {
  std::string name;
  Span span;
  bool serializes = false;
  bool deserializes = false;
};

/// One program as it runs under one set of profiles, in one workload. Applications with the same `folder` and `name`
/// are ways to run the same program.
struct Application {
  /// Its folder, name, profiles and workload, such as "billing:api[prod]@k8s/prod:billing". Other modules do not change
  /// it.
  std::string id;
  std::string name;
  /// Its module's folder, or that of its file.
  std::string folder;
  /// The active profiles.
  std::vector<std::string> profiles;
  /// Empty where nothing deploys it.
  std::string workload_id;
  /// Set while its module is resolved, and again by linking. A module's result has only the id.
  const Workload* workload = nullptr;
  /// The script that it is taken to be a copy of. The listeners that both have count only there.
  std::string copy_of;
  std::vector<Client> clients;
  std::vector<Listener> listeners;
  std::vector<Send> sends;
  std::vector<PartitionUse> partition_uses;
  std::vector<StreamsJoin> joins;
  /// Topics that it creates itself.
  std::vector<Topic> topics;
  std::vector<PartitionerClass> partitioners;
  std::vector<SerdeClass> serdes;
  /// Its code names java.security.auth.login.config or installs a JAAS configuration itself.
  bool sets_jaas_file = false;
  std::optional<FrameworkFacts> framework_facts;
};

}  // namespace kafkalint
