#pragma once

#include <string>

#include "kafka/access/acls.h"

namespace kafkalint {

/// `topic "orders"`, `transactional ids that start with "pay-"`, or "any group".
std::string ResourceTitle(AclResource resource, const Value& name, bool is_prefix = false);

/// `user "billing"`.
std::string UserTitle(const Value& name);

/// How to give the user the smallest ACL that allows these operations, in the syntax of the tool that has its others.
std::string SmallestAcl(const Principal& principal, AclResource resource, const Value& name,
                        std::span<const AclOperation> operations);

}  // namespace kafkalint
