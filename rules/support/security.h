#pragma once

#include <optional>
#include <vector>

#include "rules/support/owner.h"

namespace kafkalint {

/// Whether a JAAS file or Spring's `jaas` properties may serve where sasl.jaas.config is absent.
bool MayHaveJaasFile(const Application& application);

bool SameBrokers(const Owner& one, const Owner& other);

/// Whether nothing gave the client brokers, so that it stays on Spring Boot's localhost:9092.
bool HasDefaultBrokers(const Owner& owner);

/// The security settings that another client of the application has for the same brokers, and an admin client lacks.
struct AdminGap {
  Owner peer;
  std::vector<const Setting*> missing;
  /// It cannot connect without them.
  bool fatal = false;
};

std::optional<AdminGap> FindAdminGap(const Owner& admin);

/// Adds the first thing that starts the admin client to the finding's places.
void AddFirstUse(const Client& admin, Diagnostic& finding);

/// The producers, consumers and Streams clients beside an admin client, the used ones first.
std::vector<Owner> PeersOf(const Owner& admin);

}  // namespace kafkalint
