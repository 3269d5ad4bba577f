#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "model/access.h"
#include "model/application.h"
#include "model/client.h"
#include "model/document.h"
#include "model/evidence.h"
#include "model/gap.h"
#include "model/indexes.h"
#include "model/infrastructure.h"
#include "model/stated_facts.h"
#include "model/value.h"

namespace kafkalint {

struct Transition;

/// Members of a group that are alike: `replicas` times `threads` consumers with one subscription.
struct MemberSet {
  /// Any of the three is null for members that kafkalint.toml states and no file shows.
  const Application* application = nullptr;
  const Listener* listener = nullptr;
  const Client* client = nullptr;
  /// Where the subscription is made.
  Span span;
  Replicas replicas;
  /// For a group whose size kafkalint.toml states, this is that size and there is one replica.
  Value threads;
  std::vector<TopicRef> topics;
  /// Why they are in one group with another program's members. kNone for the group's first program.
  Evidence evidence = Evidence::kNone;
};

/// Consumers that have a group's id and are still not counted in it.
struct DeclinedMembers {
  /// Null where a workload or too many programs are meant.
  const Application* application = nullptr;
  Span span;
  Evidence evidence = Evidence::kNone;
};

/// One consumer group in one environment. The same id comes again for each alternative way to run it.
struct Group {
  Value id;
  /// Tells this group from an unrelated one with the same id. The same in all its alternatives.
  std::string identity;
  std::vector<std::string> profiles;
  std::vector<MemberSet> members;
  std::vector<DeclinedMembers> declined;
  /// From kafkalint.toml; else the members' own settings decide.
  std::optional<Value> strategy;
  const Cluster* cluster = nullptr;
};

/// A send whose records a listener gets.
struct Feed {
  const Application* writer = nullptr;
  const Send* send = nullptr;
  Evidence evidence = Evidence::kNone;
  /// More than the topic's name and a developer's own machine links the two.
  bool is_firm = false;
  /// The classes that its records name in a header, and that the reader cannot load.
  std::vector<std::string> lacking_classes;
};

/// One topic of one listener. It has a feed for each way to run a writer.
struct FedTopic {
  const Application* reader = nullptr;
  const Listener* listener = nullptr;
  const TopicRef* topic = nullptr;
  std::vector<Feed> feeds;
};

/// Everything that rules see. Its parts point at each other, so they sit in deques and it cannot be copied.
struct System {
  System() = default;
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  /// The one `Index(system)`, for what several rules need. The system must be complete.
  template <typename Index>
  const Index& Shared() const {
    return *static_cast<const Index*>(indexes.Of(Indexes::Build<Index, const System>, const_cast<System*>(this)));
  }

  std::deque<Application> applications;
  /// Topics declared outside applications.
  std::deque<Topic> topics;
  std::deque<Cluster> clusters;
  /// Each stands for several of `clusters` that a client or a topic may equally be on, and has all their brokers.
  std::deque<Cluster> cluster_choices;
  std::deque<Workload> workloads;
  /// Values that may be those of a workload, for a program that is not in view.
  std::vector<Workload> possible_workloads;
  std::vector<ConnectWorker> workers;
  std::vector<Connector> connectors;
  std::deque<Principal> principals;
  std::vector<OrphanResource> orphans;
  std::vector<WithheldSetting> withheld;
  std::vector<Group> groups;
  /// Their members read the same partitions together, so no rule on a group's load applies.
  std::vector<Group> share_groups;
  std::vector<FedTopic> fed_topics;
  Policy policy;
  std::vector<FileProblem> problems;
  std::vector<Gap> gaps;
  /// That of the brokers which no file shows.
  std::optional<Version> broker_version;
  /// How an earlier state becomes this one. Null unless the two are compared.
  const Transition* transition = nullptr;
  Indexes indexes;
};

}  // namespace kafkalint
