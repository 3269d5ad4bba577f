#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "model/application.h"
#include "model/client.h"
#include "model/document.h"
#include "model/evidence.h"
#include "model/gap.h"
#include "model/infrastructure.h"
#include "model/stated_facts.h"
#include "model/value.h"

namespace kafkalint {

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

/// Everything that rules see. Its parts point at each other, so they sit in deques and it cannot be copied.
struct System {
  System() = default;
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  std::deque<Application> applications;
  /// Topics declared outside applications.
  std::deque<Topic> topics;
  std::deque<Cluster> clusters;
  /// Each stands for several of `clusters` that a client or a topic may equally be on, and has all their brokers.
  std::deque<Cluster> cluster_choices;
  std::deque<Workload> workloads;
  std::vector<Connector> connectors;
  std::vector<WithheldSetting> withheld;
  std::vector<Group> groups;
  Policy policy;
  std::vector<FileProblem> problems;
  std::vector<Gap> gaps;
};

}  // namespace kafkalint
