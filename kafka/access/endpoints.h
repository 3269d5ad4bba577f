#pragma once

#include <optional>
#include <string>

#include "kafka/broker/address.h"
#include "model/infrastructure.h"

namespace kafkalint {

/// The listener that answers at the address, where the operator's resource or the brokers' settings tell.
std::optional<Endpoint> FindEndpoint(const Cluster& cluster, const Address& address);

/// The `security.protocol` that a client needs. Empty where that is not known.
std::string ProtocolOf(const Endpoint& endpoint);

/// Whether the brokers ask an authorizer that goes by ACLs.
std::optional<bool> EnforcesAcls(const Cluster& cluster);
/// Whether a user may get past the authorizer without an ACL of its own.
bool MayPassWithoutAcl(const Cluster& cluster, std::string_view user);

}  // namespace kafkalint
