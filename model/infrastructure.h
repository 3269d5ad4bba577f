#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/evidence.h"
#include "model/login.h"
#include "model/settings.h"
#include "model/span.h"
#include "model/value.h"
#include "model/version.h"

namespace kafkalint {

/// Names the things that run together: one compose file with its overrides, one overlay, one chart.
/// Different environments are alternatives and are never summed. It is the path of that file or folder, with any
/// variant after a '#'. Empty where nothing says.
using EnvironmentName = std::string;

/// How a compose service is wired.
struct Wiring {
  struct Port {
    int published = 0;
    int target = 0;
  };

  /// The names by which other containers reach it.
  std::vector<std::string> hosts;
  std::vector<std::string> networks;
  std::vector<Port> ports;
  /// It has a network of its own and no extra hosts, so `localhost` is the container itself.
  bool isolated = true;
};

/// Where a declaration or a tool says its cluster is; a part that is not said is empty.
struct ClusterHint {
  /// The name of a cluster resource.
  std::string name;
  /// Unknown but in source where something outside the repository gives it.
  Value bootstrap;
};

/// What an image's own start script is given. See kafka/broker/image_start.h.
struct ImageStart;

class Loader;
struct Document;
struct Node;
enum class Syntax : std::uint8_t;

struct Broker {
  std::string name;
  Span span;
  Settings settings;
  std::optional<Wiring> wiring;
  /// Null unless the script of a known image starts it.
  std::shared_ptr<const ImageStart> start;
};

/// A listener that an operator sets up for clients.
struct Endpoint {
  std::string name;
  Span span;
  /// Where clients dial it: "host:port", with globs for the parts that may be anything.
  std::vector<std::string> addresses;
  /// "true" or "false".
  Value tls;
  /// Such as "tls" or "scram-sha-512". Known and empty where it asks for no login.
  Value authentication;
};

struct Cluster {
  std::string name;
  Span span;
  EnvironmentName environment;
  std::optional<Version> version;
  Value broker_count;
  /// Each distinct configuration; a Strimzi cluster has one for all its brokers.
  std::vector<Broker> brokers;
  /// Where clients can dial it: "host:port", or a glob of hosts such as "main-kafka-bootstrap.*".
  std::vector<std::string> addresses;
  /// An operator or a cloud service writes the brokers' listeners and roles.
  bool managed = false;
  /// Where it asks its operator for ZooKeeper.
  std::optional<Span> zookeeper;
  std::vector<Endpoint> endpoints;
  /// The type of an operator's authorizer, such as "simple". Known and empty where there is none.
  Value authorization;
  std::vector<Value> super_users;
  /// For one of System::cluster_choices, the clusters that it stands for.
  std::vector<const Cluster*> alternatives;
  /// Set by linking: all that uses it is known, and none of it is a consumer group.
  bool lacks_groups = false;
};

/// One declaration of a topic.
struct Topic {
  Value name;
  Span span;
  /// Absent where the declaration leaves it to the broker.
  std::optional<Value> partitions;
  std::optional<Value> replication_factor;
  /// For a topic that a program creates for itself, the setting or variable that gives the replication factor.
  std::string replication_key;
  /// A Cloud Stream binding creates the topic only if nothing else has. Any other declaration outranks it, of several
  /// such the largest counts, and none conflicts with another.
  bool if_absent = false;
  /// Its maker raises the topic to this count where another declaration gives it fewer partitions.
  std::optional<Value> grows_to;
  /// Its maker changes the settings of a topic that exists, even if it is `created_once`.
  bool updates_settings = false;
  /// The topic stays when this declaration goes, although a tool applies it.
  bool is_retained = false;
  /// What a tool knows it by, such as `KafkaTopic orders`. The tool deletes the topic when that changes.
  std::string resource;
  Settings settings;
  EnvironmentName environment;
  ClusterHint hint;
  /// A command creates it, and nothing brings a topic that exists into line with it.
  bool created_once = false;
  /// It is what a tool saw on the cluster, and so has no settings or name to find fault with.
  bool observed = false;
  /// Set by linking.
  const Cluster* cluster = nullptr;
  /// Set by linking: the earlier declarations of this topic on the same cluster.
  std::vector<const Topic*> twins;
  /// Set by linking: an earlier topic of the same cluster, whose name differs only in dots and underscores.
  const Topic* collides_with = nullptr;
  /// The count that it has already: on the cluster by a saved listing, or at the git ref of `--since`.
  std::optional<Value> earlier_partitions;
  /// For a message: "at main", or "on the cluster".
  std::string earlier_source;
};

/// What one repository's kafkalint.toml states of a topic is, for the others, a topic on a real cluster that gives way
/// to any declaration.
inline void MarkAsHearsay(Topic& topic) {
  topic.if_absent = true;
  topic.hint.bootstrap = Value::Unknown({}, topic.span);
}

/// A use of a topic by its name. Linking fills in the rest.
struct TopicRef {
  Value name;
  /// The count in force, with the line that decides it.
  Value partitions;
  const Topic* declaration = nullptr;
  /// Nothing declares it, so `partitions` is the known broker's `num.partitions`.
  bool auto_created = false;
  /// Why it has that declaration, or none. kNone where nothing declares a topic of its name.
  Evidence evidence = Evidence::kNone;
};

/// An autoscaler's trigger that asks for a limited number of copies. KEDA's Kafka scalers ask for at most one for each
/// partition.
struct PartitionCap {
  /// Where the trigger does not state it, linking works it out from the rest.
  std::optional<Value> copies;
  /// Empty for all the topics that `group` reads.
  std::vector<Value> topics;
  Value group;
  /// The partitions of each topic that count, as first and last of a range. Empty for all.
  std::vector<std::pair<std::int64_t, std::int64_t>> ranges;
};

/// How many copies of a program run.
struct Replicas {
  /// The fixed count, or an autoscaler's floor. One, from no line, where nothing deploys the program.
  Value count = Value::Number(1);
  std::optional<Value> ceiling;
  /// The autoscaler stops at the largest of these, even below its ceiling. Empty where any trigger has no cap.
  std::vector<PartitionCap> caps;
  /// What a copy is called in a message.
  std::string noun = "replica";
};

/// A group that a workload is in by what deploys it: a KEDA trigger, or a console consumer's command.
struct Subscription {
  Value group;
  std::vector<Value> topics;
  Value bootstrap;
};

/// A file that a workload is given from outside its image.
struct MountedFile {
  /// In the container. For content that is not known it may be a folder.
  std::string path;
  /// The file of the repository, or the manifest that holds `text`. kNoFile where the content is not known.
  FileId file = kNoFile;
  /// A ConfigMap's entry.
  std::shared_ptr<const Node> text;

  /// Null where the content is not known.
  const Document* Read(Loader& loader, Syntax syntax) const;
};

/// A deployed program: a Deployment, a compose service, a chart.
struct Workload {
  /// Its environment and its name, such as "k8s/prod:billing". Other files do not change it.
  std::string id;
  std::string name;
  Span span;
  EnvironmentName environment;
  Replicas replicas;
  std::string image;
  /// The other names that it goes by, such as its container's.
  std::vector<std::string> aliases;
  /// It runs beside a pod's first container, so only its own image and name say what it is.
  bool is_sidecar = false;
  /// An update stops all the old copies before it starts a new one.
  bool stops_for_update = false;
  /// The names of the Secrets that it mounts or takes variables from.
  std::vector<Value> secrets;
  /// Its environment variables; open where some come from a source that cannot be read. Those that the platform
  /// injects have Route::kImplied, such as KUBERNETES_SERVICE_HOST in every pod.
  Settings variables;
  /// Its command and arguments, which may name a main class or set properties.
  std::vector<Value> command;
  /// It states no command, and has that of its Dockerfile.
  bool has_command_of_image = false;
  std::vector<MountedFile> files;
  /// It is made up, to see which names a program would get with it.
  bool is_guess = false;
  /// Only in a guess: the keys of a file that the program may read in a way that is not followed.
  Settings likely_settings;
  /// Only in a guess: a known value stays where something unknown may replace it.
  bool keeps_defaults = false;
  /// The folder of the module that it runs, where there is evidence for one.
  std::optional<std::string> module;
  Evidence module_evidence = Evidence::kNone;
  /// Why it runs one of the module's scripts or executables, or none.
  Evidence program_evidence = Evidence::kNone;
  std::optional<Wiring> wiring;
  /// The brokers that its variables and its command name.
  std::vector<Value> bootstraps;
  std::vector<Subscription> subscriptions;
  /// Null unless the script of a known image starts it.
  std::shared_ptr<const ImageStart> start;
};

/// Whether variables that are open for this cause may have any name, so that no fallback such as `${X:5}` holds.
/// Other gaps, such as a Secret, are taken to hold addresses and logins only.
inline bool MaySetAnyVariable(const Cause& gap) { return gap.kind == Cause::kChangedBy; }

/// A line of a custom resource that its operator does not pass on to Kafka.
struct WithheldSetting {
  Setting line;
  /// Such as "Strimzi".
  std::string operator_name;
  /// The resource's kind and name.
  std::string kind;
  std::string resource;
  /// The field of the resource that has this job. Empty where only the operator decides.
  std::string field;
};

/// A Connect worker, which gives the connectors near it their brokers and their clients' settings.
struct ConnectWorker {
  std::string name;
  Span span;
  Settings settings;
  EnvironmentName environment;
  std::optional<Version> version;
  /// An operator gives the worker and its connectors their security settings.
  bool managed = false;
  /// The user or the Secret that the operator logs them in with.
  Value user;
  Value secret;
  /// Set by linking.
  const Cluster* cluster = nullptr;
  Login login;
};

/// A Kafka Connect connector. Its clients are an application of their own.
struct Connector {
  std::string name;
  Span span;
  Settings settings;
  /// By its class's name; false too where that does not tell.
  bool is_sink = false;
  EnvironmentName environment;
  /// An operator or Terraform creates it, together with the others of its environment.
  bool is_applied = false;
  /// The name of its worker's resource, where it gives one.
  std::string worker;
  /// Indexes into System::workers. There are several where the repository has alternatives.
  std::vector<std::size_t> workers;
  /// Equal for connectors that are taken to run at the same time.
  std::string company;
};

}  // namespace kafkalint
