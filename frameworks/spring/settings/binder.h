#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "frameworks/spring/settings/environment_sources.h"
#include "model/settings.h"

namespace kafkalint {

/// Binds Boot's and Cloud Stream's own properties, by their types in the module's release.
class Binder {
 public:
  explicit Binder(const SpringEnvironment& environment) : sources_(environment.sources()) {}

  /// Keyed by the property's name. Nothing where it is not set, or where this release has no such property.
  /// A value that Boot refuses is unknown here, and is reported with the facts.
  std::optional<Setting> Bind(const std::string& name) const;
  std::optional<Value> ValueOf(const std::string& name) const;
  /// Whether a boolean is known to be set to `wanted`.
  bool Is(const std::string& name, bool wanted) const;
  Settings Map(const std::string& name) const { return resolver().BindMap(name); }

  /// Whether the release is at least this one. Where it cannot be told, it is taken for the newest.
  bool Since(int major, int minor) const;
  /// Sets a key to what the framework supplies where no line does; where an unread source may set it, to nothing.
  void Imply(Settings& settings, const std::string& key, std::string text, ValueType type = ValueType::kText) const;
  void Refuse(RefusedProperty refused) const;
  void Drop(DroppedProperty dropped) const;

  PropertyResolver& resolver() const { return sources_.data.resolver; }
  const Module& module() const { return sources_.files->module(); }
  SpringEnvironment::Sources& sources() const { return sources_; }

 private:
  SpringEnvironment::Sources& sources_;
};

/// Sets Kafka's key from a bound property, if there is one.
void SetConverted(Settings& settings, const std::string& key, std::optional<Setting> bound);
/// Whether the Kafka binder, or the Kafka Streams one, is on the class path, as far as can be told.
bool HasKafkaBinder(const Binder& binder);
/// Which of the two that is: the one with listener containers, or the one on Reactor Kafka. Both read the same keys.
bool HasContainerBinder(const Binder& binder);
bool HasReactiveBinder(const Binder& binder);
bool HasStreamsBinder(const Binder& binder);

}  // namespace kafkalint
