#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "model/settings.h"

// The variables that a platform gives a program, which no file of the repository states.
namespace kafkalint {

enum class Injection : std::uint8_t {
  kKubernetes,
  kNais,
  kNaisKafka,
  kNaisStreams,
  kKnative,
  kClowder,
  kCloudFoundry,
  kHeroku,
};

/// Sets each to an unknown, unless it is set already. `where` is the line that asks for them, if one does.
void Inject(Injection injection, Span where, Settings& variables);

/// Why a variable or a property may be set though no file shows it, so that its fallback does not hold. Empty where
/// nothing speaks for that. `gap` is why the variables are open, and `is_set` tells whether another one is set.
Cause WhyItMayBeSet(std::string_view name, const Cause& gap, const std::function<bool(std::string_view)>& is_set);

}  // namespace kafkalint
