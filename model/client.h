#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/settings.h"
#include "model/span.h"
#include "model/trace.h"
#include "model/version.h"

namespace kafkalint {

struct ClientLibrary;
struct Cluster;

/// Whose settings these are.
enum class Role : std::uint8_t { kProducer, kConsumer, kAdmin, kStreams, kTopic, kBroker };

std::string_view RoleName(Role role);
std::optional<Role> ParseRole(std::string_view name);

/// Java's client, whose keys topics and brokers share. It is the first of the list in libraries/libraries.cpp.
const ClientLibrary& DefaultLibrary();

/// A client library in one version.
struct Library {
  const ClientLibrary* description = &DefaultLibrary();
  /// Where it is absent, an error must hold in every current version.
  /// A binding is numbered as the library that it wraps.
  std::optional<Version> version;

  const ClientLibrary* operator->() const { return description; }
};

enum class Maker : std::uint8_t {
  kFile,           ///< A plain settings file that no code in sight loads.
  kCode,           ///< A constructor call, such as `new KafkaProducer`.
  kSpringBoot,     ///< Boot's auto-configuration.
  kSpringFactory,  ///< A factory or KafkaAdmin that the application builds itself.
  kCloudStream,
  kConnect,
};

/// Boot describes a producer, a consumer and an admin client whether or not the application ever starts them.
enum class Usage : std::uint8_t {
  kUsed,
  kUnknown,  ///< The sources are not at hand, or not all of them.
  kUnused,   ///< The sources show no use.
};

/// A place that takes part in a finding, and what it contributes.
struct Place {
  Span span;
  std::string message;
};

/// librdkafka's settings for one topic handle. There they replace all the client's own settings of topic scope.
struct TopicConf {
  Value topic;
  /// Where the handle is made.
  Span span;
  Settings settings;
};

struct Client {
  Role role = Role::kProducer;
  Library library;
  Maker maker = Maker::kFile;
  /// The bean, binding or file, for messages.
  std::string name;
  /// Where it is made, else its first setting. May be nowhere for one of Boot's.
  Span span;
  /// What the constructor gets. A serializer passed as an object is here too, as ValueType::kObject with its class.
  Settings settings;
  Usage usage = Usage::kUsed;
  /// What starts it: a NewTopic bean, a listener, a send.
  std::vector<Place> uses;
  /// The Streams client's or the framework's own transactions are on: Spring's `transaction-id-prefix`.
  std::optional<Value> transaction_id_prefix;
  /// Set by linking.
  const Cluster* cluster = nullptr;
  std::vector<TopicConf> topic_confs;
  /// What the code does with it, in the order in which each effect first happens.
  std::vector<Effect> trace;
};

}  // namespace kafkalint
