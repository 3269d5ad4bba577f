#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/evidence.h"
#include "model/login.h"
#include "model/payload.h"
#include "model/settings.h"
#include "model/span.h"
#include "model/trace.h"
#include "model/version.h"

namespace kafkalint {

struct ClientLibrary;
struct Cluster;
struct Framework;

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

/// Who builds a client from its settings. A framework adds its own.
struct Maker {
  /// For reports.
  std::string_view name;
  /// It adds settings of its own when it makes the real client, such as the group.
  bool completes_settings = false;
  /// Code in the repository runs the client, and not a worker or a program from elsewhere.
  bool is_program = true;
  /// False where it gives each client another client.id than the one that is set.
  bool keeps_client_id = true;
  /// It makes several producers, and adds a number to the client.id of each.
  bool numbers_producers = false;
  /// What it calls one consumer of several.
  std::string_view thread_noun = "thread";
  /// Where a consumer's key is set.
  std::string_view consumer_key_prefix;
  /// The framework of which it is a part, if any.
  const Framework* framework = nullptr;
};

/// A plain settings file that no code is seen to load.
inline constexpr Maker kFileMaker = {.name = "file", .is_program = false};
/// A constructor call, such as `new KafkaProducer`.
inline constexpr Maker kCodeMaker = {.name = "code"};
inline constexpr Maker kConnectMaker = {.name = "connect",
                                        .completes_settings = true,
                                        .is_program = false,
                                        .thread_noun = "task",
                                        .consumer_key_prefix = "consumer.override."};

/// Something that starts a client, or that needs one.
struct Use {
  enum class Kind : std::uint8_t {
    kMade,
    kReads,
    kSends,
    kWrapped,   ///< A template or another client is made of it.
    kInjected,  ///< As the type `name`.
    kHandedOn,
    kAsksForClusterId,
    kCreatesTopic,
    kCreatesTopicAtStartUp,
    kCreatesRetryTopics,
    kCreatesChannelTopic,
  };

  Kind kind = Kind::kMade;
  Span span;
  std::string name;
};

/// A framework may describe a producer, a consumer and an admin client whether or not the application ever starts them.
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
  const Maker* maker = &kFileMaker;
  /// The bean, binding or file, for messages.
  std::string name;
  /// Where it is made, else its first setting. May be nowhere for one of Boot's.
  Span span;
  /// What the constructor gets. A serializer passed as an object is here too, as ValueType::kObject with its class.
  Settings settings;
  Usage usage = Usage::kUsed;
  /// What starts it: a NewTopic bean, a listener, a send.
  std::vector<Use> uses;
  /// The Streams client's or the framework's own transactions are on: Spring's `transaction-id-prefix`.
  std::optional<Value> transaction_id_prefix;
  /// Set by linking.
  const Cluster* cluster = nullptr;
  Evidence cluster_evidence = Evidence::kNone;
  Login login;
  /// For a connector's client: `key.converter`, `value.converter` and the settings under them that are in force.
  Settings converters;
  std::vector<TopicConf> topic_confs;
  /// Absent where its library needs none, or no list of dependencies tells.
  std::optional<OptionalPackages> packages;
  /// What the code does with it, in the order in which each effect first happens.
  std::vector<Effect> trace;
};

}  // namespace kafkalint
