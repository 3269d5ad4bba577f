#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kafka/assign/assignor.h"
#include "kafka/library/broker_need.h"
#include "kafka/library/codec_support.h"
#include "kafka/library/delivery.h"
#include "kafka/library/faults.h"
#include "kafka/library/known_key.h"
#include "model/client.h"
#include "model/stated_facts.h"

namespace kafkalint {

struct ClientApi;
struct Owner;

/// The keys of a library, by release. Without one, only what groups and partitioning depend on is judged.
struct KeyCatalog {
  /// Oldest first. Empty for Java's, which is in kafka/catalog.
  std::span<const Version> releases;
  /// Where the version is unknown, older releases than this are not considered.
  Version oldest_current;
  bool (*knows)(const Client& client, const Setting& setting, Version release) = nullptr;
  /// The key is given by Kafka's name for it. The line may have an alias or a keyword instead.
  Effective (*value)(const Client& client, std::string_view key, Version release) = nullptr;
  /// For an editor, without the internal ones.
  std::vector<KnownKey> (*keys)(Role role, Version release) = nullptr;
  /// Kafka's dotted keys are written with underscores, as keyword arguments.
  bool has_keywords = false;
};

/// What one release of a library finds wrong with a client's settings. Each may be null.
struct SettingChecks {
  std::vector<KeyFault> (*unknown_keys)(const Owner& owner) = nullptr;
  std::vector<KeyFault> (*misplaced_keys)(const Owner& owner) = nullptr;
  std::vector<KeyFault> (*outdated_keys)(const Owner& owner) = nullptr;
  std::vector<ValueFault> (*invalid_values)(const Owner& owner) = nullptr;
  std::vector<ValueFault> (*misread_values)(const Owner& owner) = nullptr;
  std::vector<Constraint> (*constraints)(const Owner& owner) = nullptr;
  std::vector<IdempotenceObstacle> (*idempotence_obstacles)(const Owner& owner) = nullptr;
  /// Asked only of a client whose settings are all known.
  std::vector<MissingKey> (*missing_keys)(const Owner& owner) = nullptr;
  IdleSettings (*idle_settings)(const Owner& owner) = nullptr;
};

struct NamedAssignor {
  std::string_view name;
  Assignor assignor;
  /// The first release in which it works under this name.
  Version since;
};

/// How its consumers take part in a group.
struct GroupBehaviour {
  /// As `partition.assignment.strategy` names them.
  std::span<const NamedAssignor> assignors;
  /// Empty where the catalog has the default.
  std::span<const Assignor> default_assignors;
  /// The program passes a class or a function, of which the last part of the name counts. No text can choose one.
  bool assignors_are_code = false;
  bool skips_empty_names = false;
  /// It refuses a list with both eager and cooperative assignors.
  bool refuses_mixed_protocols = false;
  /// Every current release can rebalance cooperatively.
  bool can_cooperate = false;
  /// Its round robin is none of Kafka's, so the result is not computed.
  bool has_own_round_robin = false;
  /// A consumer without a group can subscribe, and then joins none.
  bool subscribes_without_group = false;
  /// Older releases ignore `group.protocol`.
  Version consumer_protocol_since;
  /// From this release on, its Range and sticky assignors match `client.rack` with the racks of replicas.
  std::optional<Version> matches_racks_since;
  /// Its cooperative assignor leaves data in the assignment, so the broker cannot convert a running group.
  bool blocks_conversion_when_cooperative = false;
  /// What takes the list, where the assignors are code.
  std::string_view assignors_option;
  /// Older releases take only one assignor, in `single_assignor_option`. In later ones that overrides the list.
  Version lists_assignors_since;
  std::string_view single_assignor_option;
  /// The switch without which automatic commits take only the offsets that the program stores.
  std::string_view auto_store_key;

  /// The first row for the assignor that the version has, which is any where it is unknown. Null where there is none.
  const NamedAssignor* Find(Assignor assignor, std::optional<Version> version) const;
};

struct NamedPartitioner {
  /// The last part of its name.
  std::string_view name;
  /// One of those in kafka/partition/client_partitioner.h; empty for a partitioner that ignores the key.
  std::string_view hash;
};

/// How its producers send.
struct ProducerBehaviour {
  /// The default comes first.
  std::span<const NamedPartitioner> partitioners;
  /// The setting that chooses among them; without a key where something else has the last word. Null for "partitioner".
  Effective (*partitioner_choice)(const Client& producer, const Value& topic) = nullptr;
  /// How to make it hash keys as Java does. Empty where it does so by default.
  std::string_view murmur2_remedy;
  /// The first release in which that works, and what does the same before it, if anything does.
  Version murmur2_since;
  std::string_view older_murmur2_remedy;
  /// How to make any release hash keys in some way. Empty where `murmur2_remedy` does.
  std::string_view any_hash_remedy;
  /// Before this release an idempotent producer may have only one request in flight.
  Version pipelines_idempotently_since;
  std::string_view size_limit_key = "max.request.size";
  std::string_view key_serializer_key = "key.serializer";
  /// From this release on it has no pool of `buffer.memory` bytes, though it may still take the key.
  std::optional<Version> buffer_removed_in;
  /// What a send to a partition that the topic lacks does.
  std::string_view on_missing_partition = "fails";
  /// The value of `acks` that waits for all replicas.
  std::string_view all_acks = "all";
};

/// A setting that turns off a check of the broker's certificate.
struct VerificationSwitch {
  std::string_view key;
  std::string_view off;
  /// What then passes for a broker's certificate.
  std::string_view passes = "any trusted certificate";
};

struct SecurityKeys {
  /// A client with this key logs in.
  std::string_view login = "sasl.username";
  /// A client with this key uses TLS.
  std::string_view trust = "ssl.ca.location";
  std::span<const VerificationSwitch> verification;
  /// How to encrypt the connections of a client that logs in.
  std::string_view tls_remedy = "set security.protocol to SASL_SSL";
};

/// What it calls the settings of transactions.
struct TransactionKeys {
  std::string_view id = "transactional.id";
  /// Empty where no setting keeps aborted records from its consumers.
  std::string_view isolation = "isolation.level";
  std::string_view uncommitted = "read_uncommitted";
  std::string_view committed = "read_committed";
};

/// For a library besides Java's whose settings people keep in plain files that no code is seen to load.
struct SettingsFiles {
  /// A file with this in its name is for the library.
  std::string_view name_mark;
  /// So is one that is named by code which holds one of these.
  std::span<const std::string_view> loader_words;
  std::vector<std::string_view> (*all_keys)() = nullptr;
  /// Without a role, whether any client has the key.
  bool (*has_key)(std::string_view key, std::optional<Role> role) = nullptr;
};

/// Everything that the rest of the program knows of one client library. Each is described in a folder of `libraries/`.
struct ClientLibrary {
  /// For --client, kafkalint.toml and reports.
  std::string_view name;
  /// For a binding, the name of the library that it wraps.
  std::string_view wraps;
  /// For a sentence, where the name alone would not do.
  std::string_view title;
  /// Set where `[versions]` in kafkalint.toml takes its version.
  std::string_view example_version;
  /// Apache Kafka's own ConfigDef parses its settings, as it does those of topics and brokers.
  bool uses_config_def = false;
  /// Two clients of one process clash where they have the same client.id.
  bool registers_client_id = false;
  KeyCatalog catalog;
  SettingChecks checks;
  GroupBehaviour groups;
  ProducerBehaviour producers;
  SendingBehaviour sending;
  ReadingBehaviour reading;
  SecurityKeys security;
  TransactionKeys transactions;
  /// Of several for one key, the first that a broker does not meet counts.
  std::span<const BrokerNeed> broker_needs;
  /// The codecs that it does not always have. The newest row of each comes first.
  std::span<const CodecSupport> codecs;
  /// Null where no plain file is taken to be for it.
  const SettingsFiles* files = nullptr;
  /// What calls to it mean; see resolve/code/client_api.h. Null where no code is read.
  const ClientApi* api = nullptr;

  /// Its own name, or that of the library that it wraps.
  std::string_view Core() const { return wraps.empty() ? name : wraps; }
};

/// The list is in libraries/libraries.cpp.
std::span<const ClientLibrary* const> ClientLibraries();

/// Reads "java", "java-3.9", "librdkafka-2.14", "confluent-kafka-go" or "kafka-python-2.0".
std::optional<Library> ParseLibrary(std::string_view name);
std::string LibraryName(const Library& library);
/// The libraries and frameworks that `[versions]` in kafkalint.toml takes.
std::vector<std::string_view> VersionedNames();
/// From kafkalint.toml or --client.
std::optional<Version> StatedVersion(const StatedFacts& stated, const ClientLibrary& library);

}  // namespace kafkalint
