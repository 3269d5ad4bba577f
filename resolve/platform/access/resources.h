#pragma once

#include "model/access.h"
#include "resolve/platform/kubernetes/manifests.h"

// Logins and ACLs in custom resources.
namespace kafkalint {

/// A KafkaUser.
Principal StrimziUser(const Manifest& user);
/// Gives the cluster the listeners, the authorizer and the super users of its Kafka resource.
void AddStrimziSecurity(const Manifest& kafka, Cluster& cluster);
/// Gives the worker the user or the Secret of its KafkaConnect resource.
void AddStrimziLogin(const Manifest& connect, ConnectWorker& worker);

/// A KafkaPrincipalAuthorization, with the ACLs of its roles.
Principal JikkouPrincipal(const Manifest& authorization, const ManifestIndex& index);

}  // namespace kafkalint
