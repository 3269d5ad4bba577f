#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frameworks/spring/settings/binder.h"
#include "frameworks/spring/settings/boot.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {

/// A binding of Spring Cloud Stream that one of the Kafka binders serves.
struct Binding {
  std::string name;
  /// Its first line, else its function.
  Span span;
  bool is_input = false;
  bool is_streams = false;
  bool is_reactive = false;
  /// The application is seen to bind it at its start. Any other is bound when it is first used, if ever.
  bool is_bound_at_start = false;
  /// A method with @Input or @Output declares it.
  bool is_channel = false;
  /// The function definition that it belongs to, or the method that reads a channel; empty for a StreamBridge's.
  std::string function;
  /// Its entry under `spring.cloud.stream.binders`, if any.
  std::string binder;
  /// What its function takes or returns.
  ExpectedPayload payload;

  /// A property of the binding itself, such as "consumer.concurrency", else the default for all bindings.
  std::optional<Setting> Core(const Binder& from, const std::string& property) const;
  /// The same for a property that the Kafka binder adds to its side, such as "ack-mode".
  std::optional<Setting> Extended(const Binder& from, const std::string& property) const;
  /// Such a map, laid over the default one.
  Settings ExtendedMap(const Binder& from, const std::string& property) const;
  /// The prefix of the binder's own properties, with its last dot.
  std::string BinderPrefix() const;
};

/// Whether a function of this type takes or gives a KStream or a table.
bool IsStreamsType(const TypeName& type);
std::vector<Binding> FindBindings(const Binder& binder, const std::vector<FunctionBean>& functions);

/// While it lives, the `environment` of a named binder outranks all other properties, as in that binder's context.
class BinderScope {
 public:
  BinderScope(const Binder& binder, const std::string& name);
  BinderScope(const BinderScope&) = delete;
  BinderScope& operator=(const BinderScope&) = delete;
  ~BinderScope();

 private:
  PropertyResolver& resolver_;
  PropertySource environment_{kRelaxedNaming};
  std::vector<const PropertySource*> outer_;
};

}  // namespace kafkalint
