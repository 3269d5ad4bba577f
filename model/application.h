#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/client.h"
#include "model/error_handling.h"
#include "model/evidence.h"
#include "model/framework_facts.h"
#include "model/infrastructure.h"
#include "model/payload.h"
#include "model/span.h"
#include "model/streams_topology.h"
#include "model/trace.h"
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

/// One of the methods between which a listener chooses by the type of the record.
struct ListenerHandler {
  std::string name;
  std::vector<ListenerParameter> parameters;
};

/// A framework's demand that a topic has so many partitions. With fewer it does not connect to the topic.
struct PartitionDemand {
  Value count;
  /// False where the program may never ask for this connection.
  bool is_certain = true;
  /// The framework may create topics, and so could be told to add partitions.
  bool provisions = true;
};

/// How a framework's listener container runs. An absent value is the framework's default.
struct Container {
  std::optional<Value> concurrency;
  /// The name of a ContainerProperties.AckMode constant: the one in force, which the container may choose by itself.
  std::optional<Value> ack_mode;
  /// Where the mode has other names: why only an acknowledgment commits, as in "its offset strategy is DISABLED".
  std::string waits_because;
  /// How to have such a listener's records committed.
  std::string_view commit_remedy;
  /// "true" or "false".
  std::optional<Value> batch;
  /// A message converter or a batch-to-record adapter stands between the container and the method.
  bool converts_messages = false;
  /// Consumer settings that are written for it and never reach its consumers.
  std::vector<Setting> ignored;
  ErrorHandling errors;
  /// "true" or "false": it commits offsets in the Kafka transaction that holds the listener's sends.
  Value is_transactional;
  /// Another thread polls while the listener works, so slow work does not cost the consumer its partitions.
  bool polls_meanwhile = false;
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
  /// It is in a share group, whose members read the same partitions together.
  bool shares_partitions = false;
  /// It may not run at all, or under other names. So it counts in no group.
  bool is_doubted = false;
  /// Consumers in one process.
  Value threads = Value::Number(1);
  /// It starts no more threads than its topics have partitions. Linking lowers `threads` to that.
  bool capped_at_partitions = false;
  std::optional<PartitionDemand> demand;
  /// For a retry or dead-letter listener, the index of the listener whose failed records it gets.
  std::optional<std::size_t> retries;
  /// Set by linking: the next retry listener is the same but for its names, so a finding on load is made there.
  bool is_like_next = false;
  std::optional<ExpectedPayload> expects;
  /// Present where a framework runs it.
  std::optional<Container> container;
  /// The listening method's parameters; absent for a listener that is not one method.
  std::optional<std::vector<ListenerParameter>> parameters;
  std::vector<ListenerHandler> handlers;
  /// Equal for listening methods whose code differs at most in its numbers. Zero where no method is known.
  std::size_t code_digest = 0;
  /// The functions that a framework runs for its records, where they return when they are done.
  std::vector<Span> methods;
  /// For the sources of a Streams topology, its index among the application's.
  std::optional<std::size_t> topology;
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
  std::optional<PartitionDemand> demand;
  KeyKind key_kind = KeyKind::kUnknown;
  Value key;
  bool in_loop = false;
  /// The declared type of the record's value; the name is empty where it cannot be told.
  TypeName value_type;
  /// Each type of key and of value that it is seen to send.
  std::vector<Payload> payloads;
  bool may_add_headers = true;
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

/// A class of the project that implements Kafka's Serializer for one type.
struct TypedSerializer {
  std::string name;
  PayloadType takes;
};

/// A class of the project that implements Kafka's Serializer or Deserializer, with no unknown supertype.
struct SerdeClass {
  std::string name;
  Span span;
  bool serializes = false;
  bool deserializes = false;
  /// A `throw` in its `deserialize`. Nowhere if there is none.
  Span rejects_at;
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
  /// It is no run that the repository states, and holds only likely topics and groups.
  bool is_guess = false;
  /// It comes from a facts file, which leaves out what its code does besides reading and sending.
  bool is_exported = false;
  /// As Module::name, or else that of the package at the root.
  std::string module_name;
  /// Empty where nothing deploys it.
  std::string workload_id;
  /// Set while its module is resolved, and again by linking. A module's result has only the id.
  const Workload* workload = nullptr;
  /// Those of the workload, unless the project file states them. Set by linking.
  Replicas replicas;
  /// The script that it is taken to be a copy of. The listeners that both have count only there.
  std::string copy_of;
  std::vector<Client> clients;
  std::vector<Listener> listeners;
  std::vector<Send> sends;
  std::vector<PartitionUse> partition_uses;
  std::vector<StreamsJoin> joins;
  std::vector<StreamsTopology> topologies;
  /// Topics that it creates itself.
  std::vector<Topic> topics;
  std::vector<PartitionerClass> partitioners;
  std::vector<SerdeClass> serdes;
  std::vector<TypedSerializer> typed_serializers;
  /// The folders of its module and of that module's libraries. Empty where its build may add others.
  std::vector<std::string> class_path;
  /// What its threads do besides using a client, and what the functions do that a framework runs for a record.
  std::vector<Effect> trace;
  /// What calls that were not traced may do to any of its clients.
  std::set<Effect::Kind> untraced;
  /// The same for those in branches that a known condition skips, and for those that run only at the exit.
  std::set<Effect::Kind> skipped;
  /// How many steps it took to follow its code. A program that takes many is run again less often.
  std::size_t steps = 0;
  /// The variables that its code reads, and that nothing is seen to set.
  std::vector<std::string> unset_variables;
  /// The variables that would turn on the listeners which a setting turns off.
  Settings switches;
  /// Its code names java.security.auth.login.config or installs a JAAS configuration itself.
  bool sets_jaas_file = false;
  std::optional<FrameworkFacts> framework_facts;
  /// For a connector's tasks, indexes into the system's connectors and workers.
  std::optional<std::size_t> connector;
  std::optional<std::size_t> worker;
};

}  // namespace kafkalint
