#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kafka/access/acls.h"
#include "model/system.h"

// The permissions that each kind of client needs. tests/conformance holds them against a broker.
namespace kafkalint {

struct Need {
  enum class Lack : std::uint8_t {
    kFails,
    kMayFail,   ///< As where the topic may exist already.
    kHarmless,  ///< The client has a use for it, and works without it.
  };

  Access access;
  /// What needs it.
  Span span;
  /// For a sentence, such as "its dead letters". Empty where the resource says it all.
  std::string purpose;
  Lack lack = Lack::kFails;
};

/// `index` is that of one of the application's clients.
std::vector<Need> NeedsOf(const System& system, const Application& application, std::size_t index);
/// A distributed worker's own, without those of its connectors.
std::vector<Need> NeedsOf(const System& system, const ConnectWorker& worker);

}  // namespace kafkalint
