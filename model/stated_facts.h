#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/client.h"
#include "model/infrastructure.h"
#include "model/settings.h"
#include "model/span.h"
#include "model/value.h"
#include "model/version.h"

// What kafkalint.toml says that the repository does not show. A stated fact wins.
namespace kafkalint {

struct StatedCluster {
  Span span;
  std::optional<Value> brokers;
  Settings settings;
};

struct StatedGroup {
  Value id;
  std::optional<Value> members;
  std::vector<Value> topics;
  Span topics_span;
  /// A name that `kafkalint assign --strategy` takes.
  std::optional<Value> strategy;
};

struct StatedApplication {
  /// Relative to the root of the analysis.
  Value folder;
  std::vector<Value> workloads;
  std::optional<Value> replicas;
};

struct StatedEnvironment {
  std::string name;
  /// Empty for the facts at the top of the file, which hold for every profile.
  std::vector<std::string> profiles;
  std::optional<StatedCluster> cluster;
  /// An absent count is left to other declarations of the topic.
  std::vector<Topic> topics;
  std::vector<StatedGroup> groups;
  std::vector<StatedApplication> applications;
};

struct StatedClientFiles {
  /// Globs relative to the root of the analysis.
  std::vector<std::string> files;
  Role role = Role::kProducer;
  std::optional<Library> library;
  std::string prefix;
};

/// A call or an annotation of a library that is not in the repository, which consumes or sends.
struct StatedWrapper {
  /// How the library's imports start.
  std::string library;
  /// The simple name of the function, method, class or annotation.
  std::string name;
  bool is_annotation = false;
  Role role = Role::kConsumer;
  /// Each names an argument, such as "2.Topic", or is a text after '='. Empty where it is not stated.
  Value topic;
  Value group;
  Value settings;
  std::optional<Library> client;
};

struct RequiredSettings {
  Role role = Role::kProducer;
  Settings settings;
};

/// One `[[policy.rules]]` table.
struct PolicyRule {
  std::string id;
  /// Absent for connectors.
  std::optional<Role> role;
  /// A regular expression for the name of the topic, group or application.
  std::optional<Value> name;
  std::string setting;
  std::optional<double> min;
  std::optional<double> max;
  std::vector<std::string> one_of;
  std::optional<Value> matches;
  bool required = false;
  bool forbidden = false;
  std::string message;
  /// The name of a level.
  std::string level = "warning";
  std::vector<std::string> profiles;
};

/// Where a custom resource keeps its programs and its topics. A path has dots between its keys. One that starts with a
/// dot counts from the resource, and any other from the item of `workloads` or `topics`.
struct ResourceShape {
  struct Workloads {
    /// A list or one map.
    std::string path;
    /// What an item adds to the resource's name.
    std::string name;
    /// The map that is shaped like a container. `image` and `env` replace its keys of those names.
    std::string container;
    std::string image;
    std::string env;
    std::string replicas;
    std::string max_replicas;
    /// What the platform takes where a count is left out. Unknown where these are absent.
    std::optional<std::int64_t> default_replicas;
    std::optional<std::int64_t> default_max_replicas;
    /// A switch that turns the autoscaler off.
    std::string fixed_by;
    /// The variables that the platform sets.
    std::vector<std::string> variables;
  };

  struct Topics {
    std::string path;
    /// The parts of the name, which dots join.
    std::vector<std::string> name;
    std::string partitions;
    std::string replication_factor;
    std::string config;
    std::string cluster;
    std::optional<std::int64_t> default_partitions;
    std::optional<std::int64_t> default_replication_factor;
    /// Several programs may ask for one topic, and the platform gives it the largest counts.
    bool is_request = false;
  };

  std::string group;
  std::string kind;
  std::optional<Workloads> workloads;
  std::optional<Topics> topics;
};

struct Policy {
  std::optional<Value> topic_name;
  std::optional<Value> min_replication_factor;
  std::optional<Value> max_partitions;
  std::vector<RequiredSettings> require;
  std::vector<PolicyRule> rules;
};

/// The releases of `--upgrade-to`, by the name of a library or a framework, or "broker".
struct Upgrades {
  std::map<std::string, Version, std::less<>> targets;

  /// What is on a later release already stays there.
  std::optional<Version> Raised(std::string_view name, std::optional<Version> present) const {
    const auto target = targets.find(name);
    return target != targets.end() && present < target->second ? target->second : present;
  }
};

struct StatedFacts {
  Upgrades upgrades;
  /// By the name of a library or a framework.
  std::map<std::string, Version, std::less<>> versions;
  std::optional<Version> broker_version;
  StatedEnvironment everywhere;
  std::vector<StatedEnvironment> environments;
  std::vector<StatedClientFiles> clients;
  std::vector<StatedWrapper> wrappers;
  std::vector<ResourceShape> resources;
  Policy policy;
};

}  // namespace kafkalint
