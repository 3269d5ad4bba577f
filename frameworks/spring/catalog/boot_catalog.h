#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/version.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {

enum class BootType : std::uint8_t {
  kString,
  kBoolean,
  kInteger,
  kLong,
  kDecimal,
  kDuration,
  kDataSize,
  kEnum,
  kClass,
  kResource,
  kList,
  kMap,
  kRemoved,  ///< Boot remembers the name but no longer binds it.
};

/// A property of `spring.kafka` or `spring.cloud.stream` over a run of Boot releases.
struct BootProperty {
  /// Canonical, with `*` for the name of a binding, a binder or a function.
  std::string_view name;
  BootType type;
  /// The first and last release, as 305 for 3.5.
  int first;
  int last;
  /// An enum's constants, with spaces between them.
  std::string_view choices;
  std::string_view replacement;
  /// Its Java type cannot be null, so an empty text is refused.
  bool primitive;

  /// Without a version, whether any release has it.
  bool BindsIn(std::optional<Version> boot) const;
};

/// The last patch of one line of Boot, and the libraries that it manages.
struct BootRelease {
  int line;
  std::string_view kafka;
  std::string_view spring_kafka;
};

std::span<const BootProperty> AllBootProperties();
std::span<const BootRelease> AllBootReleases();
/// The nearest one that the catalog knows; the newest without a version.
const BootRelease& NearestBootRelease(std::optional<Version> boot);
/// "3.5" for 305.
std::string BootLineName(int line);

/// The property that a line of this name sets, which for an entry of a map or a list is the map or the list.
/// A variable may also have an underscore for each dash.
const BootProperty* FindBootProperty(const PropertyName& name, std::optional<Version> boot, bool is_variable = false);

/// The property under `spring.kafka` or `spring.cloud.stream` that a name would set but for a slip in its first
/// elements, as in `spring.kakfa.client-id` or `server.spring.kafka.client-id`.
std::optional<std::string> WithPrefixMended(const PropertyName& name, std::optional<Version> boot);

}  // namespace kafkalint
