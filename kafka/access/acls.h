#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/access.h"

// How Kafka's standard authorizer reads ACLs.
namespace kafkalint {

enum class AclResource : std::uint8_t { kTopic, kGroup, kCluster, kTransactionalId, kDelegationToken, kUser };
enum class AclOperation : std::uint8_t {
  kRead,
  kWrite,
  kCreate,
  kDelete,
  kAlter,
  kDescribe,
  kClusterAction,
  kAlterConfigs,
  kDescribeConfigs,
  kIdempotentWrite,
  kAll,
  kCreateTokens,
  kDescribeTokens,
  kTwoPhaseCommit,
};

/// In Kafka's own order, and spelt as in "TransactionalId" and "DescribeConfigs".
std::span<const std::string_view> AclResourceNames();
std::span<const std::string_view> AclOperationNames();
std::string_view NameOf(AclResource resource);
std::string_view NameOf(AclOperation operation);
/// Whether two words differ at most in letter case, underscores and hyphens.
bool IsSameAclWord(std::string_view one, std::string_view other);

/// An ACL in Kafka's terms. A part is absent where it is unknown, or is no word of Kafka's.
struct Grant {
  const Principal* principal = nullptr;
  const Acl* acl = nullptr;
  std::optional<AclResource> resource;
  std::optional<AclOperation> operation;
  std::optional<bool> is_prefix;
  std::optional<bool> allows;
};

std::vector<Grant> GrantsOf(const Principal& principal);

/// One operation on the resources that a client uses. A hole in the name stands for any text.
struct Access {
  AclResource resource = AclResource::kTopic;
  AclOperation operation = AclOperation::kRead;
  Value name;
};

enum class Match : std::uint8_t { kNo, kPerhaps, kYes };

/// Whether the ACL speaks of this access, be it to allow or to deny it.
Match Covers(const Grant& grant, const Access& access);

struct Verdict {
  /// False also where that cannot be told.
  bool is_refused = false;
  /// Null where no ACL allows it.
  const Grant* denied_by = nullptr;
};

Verdict Authorize(std::span<const Grant> grants, const Access& access);

}  // namespace kafkalint
