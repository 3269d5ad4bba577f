#include "kafka/library/faults.h"

#include <fmt/core.h>

namespace kafkalint {

MissingKey NeededBy(const Effective& missing, const Effective& cause, bool is_security) {
  return {.key = std::string(missing.key),
          .remedy = fmt::format("set {}", missing.key),
          .needed_by = cause,
          .is_security = is_security};
}

Constraint ClassicKeyConflict(const Effective& classic, const Effective& protocol, bool is_refused,
                              std::string_view refused_from) {
  return {.settings = {classic, protocol},
          .problem = fmt::format("{} is for the broker to decide under {}", classic.key, Describe(protocol)),
          .remedy = classic.key.starts_with("partition")
                        ? "remove it; group.remote.assignor chooses among the broker's assignors"
                        : "remove it",
          .consequence = is_refused ? Consequence::kRefused : Consequence::kHarmful,
          .outcome = fmt::format("it is ignored, and refused from {} on", refused_from)};
}

}  // namespace kafkalint
