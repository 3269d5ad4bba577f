#pragma once

#include <cstdint>
#include <deque>
#include <iosfwd>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "linter/analysis.h"
#include "linter/files/workspace.h"

namespace kafkalint {

/// Who declares, writes and reads the topics of one name. What several profiles share stands once.
struct TopicUsers {
  struct Declaration {
    Location location;
    std::optional<std::int64_t> partitions;
    /// Another declaration outranks it.
    bool gives_way = false;

    auto operator<=>(const Declaration&) const = default;
  };
  struct User {
    std::string application;
    /// Absent for a producer, and for a consumer whose group is none or is not known.
    std::optional<std::string> group;
    Location location;

    auto operator<=>(const User&) const = default;
  };

  std::set<Declaration> declarations;
  std::set<User> producers;
  std::set<User> consumers;

  /// Absent unless the declarations agree.
  std::optional<std::int64_t> Partitions() const;
};

struct TopicMap {
  std::map<std::string, TopicUsers> topics;
  /// Where a topic is declared, written or read whose name is not known.
  std::set<Location> unnamed;
};

/// Its name, or else its folder's.
std::string ShownName(const Workspace& workspace, const Application& application);

TopicMap MapTopics(const std::deque<Project>& projects);

void WriteTopicsText(const TopicMap& map, bool color, std::ostream& out);
void WriteTopicsJson(const TopicMap& map, std::ostream& out);

}  // namespace kafkalint
