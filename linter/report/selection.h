#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "linter/analysis.h"

namespace kafkalint {

/// Each list that is not empty must match.
struct Filter {
  /// By name or by folder.
  std::vector<std::string> applications;
  std::vector<std::string> topics;
  std::vector<std::string> groups;

  bool empty() const { return applications.empty() && topics.empty() && groups.empty(); }
};

/// The parts of a system that a view shows. Without a filter they are the project's own, and those of its contexts that
/// it is linked with.
class Selection {
 public:
  Selection(const Project& project, const Filter& filter);

  /// For an application, a client, a listener, a send, a topology, a topic, a group, a cluster or a workload.
  template <typename Part>
  bool Has(const Part& part) const {
    return is_everything_ || parts_.contains(&part);
  }
  /// Whether a note at this place is about a part that is shown.
  bool HasPlace(Span span) const;

 private:
  bool IsOwn(Span span) const;
  bool Matches(const Application& application) const;
  bool Matches(const Value& group, const std::vector<TopicRef>& topics) const;
  void Add(const Application& application);
  void Add(const Application& application, std::optional<std::size_t> client);
  void Add(const TopicRef& topic);
  void Add(const Group& group);

  const Project& project_;
  const Filter& filter_;
  bool is_everything_;
  std::set<const void*> parts_;
  std::set<Span> places_;
};

}  // namespace kafkalint
