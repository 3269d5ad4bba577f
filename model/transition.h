#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/system.h"

namespace kafkalint {

/// Where what an earlier state of the repository held is today.
class Moves {
 public:
  virtual ~Moves() = default;

  /// For a file or a folder.
  virtual std::string PathNow(std::string_view earlier) const = 0;
  /// For lines that are gone, the place where they were.
  virtual Span SpanNow(Span earlier) const = 0;
  /// Equal for the places of today that start on one line.
  virtual std::string LineOf(Span today) const = 0;
};

/// One thing in both states. A side is null where it comes or goes.
template <typename Thing>
struct Counterparts {
  const Thing* before = nullptr;
  const Thing* after = nullptr;

  bool Stays() const { return before != nullptr && after != nullptr; }
};

struct ProgramTransition : Counterparts<Application> {
  /// Both run in the same place. Otherwise a value may differ only because another deployment gives it.
  bool is_firm = false;
  std::vector<Counterparts<Client>> clients;
  std::vector<Counterparts<Listener>> listeners;
};

/// The step from a git ref to today, or from today to an upgrade. The spans of `earlier` must go through `moves`.
struct Transition {
  const System* earlier = nullptr;
  const Moves* moves = nullptr;
  /// For a message: "at main", or "today".
  std::string when;
  bool is_upgrade = false;
  std::vector<ProgramTransition> programs;
  /// A declaration that was copied to several places comes once for each.
  std::vector<Counterparts<Topic>> topics;
  std::vector<Counterparts<Cluster>> clusters;
  std::vector<Counterparts<Connector>> connectors;
  std::vector<Counterparts<Group>> groups;
};

}  // namespace kafkalint
