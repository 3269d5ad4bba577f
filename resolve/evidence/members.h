#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/evidence.h"
#include "model/system.h"
#include "resolve/evidence/site.h"

namespace kafkalint {

/// The consumers that one way of running a program, or one workload whose code is not in the repository, adds to a
/// group.
struct Membership {
  Value id;
  /// Tells one program from another.
  std::string program;
  /// Null where nothing deploys the program, or where its replicas are stated.
  const Workload* workload = nullptr;
  std::vector<std::string> profiles;
  Site site;
  /// A connector, or taken from a workload's trigger or command: it may well be another of these under a second name.
  bool is_inferred = false;
  std::vector<MemberSet> members;
};

/// An id that more programs than this share was copied from sample to sample, unless they are deployed together.
inline constexpr std::size_t kMostProgramsByName = 4;

bool AreDeployedTogether(const Membership& a, const Membership& b);

/// Whether two memberships with the same id are in one group.
Evidence JudgeMembers(const Membership& a, const Membership& b);

}  // namespace kafkalint
