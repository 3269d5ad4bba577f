#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/framework_facts.h"
#include "model/infrastructure.h"
#include "model/loader.h"
#include "model/module.h"
#include "model/settings.h"
#include "model/value.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint {

/// Spring's Environment for one module, one set of profiles and one workload. It remembers who reads each line.
/// A value's span is the line of configuration that gives it.
class SpringEnvironment {
 public:
  struct Sources;
  explicit SpringEnvironment(std::unique_ptr<Sources> sources);
  SpringEnvironment(SpringEnvironment&&) noexcept;
  SpringEnvironment& operator=(SpringEnvironment&&) noexcept;
  ~SpringEnvironment();

  const std::vector<std::string>& Profiles() const;
  /// The workload that runs it, if any.
  const Workload* Deployment() const;
  /// Whether an expression of @Profile, such as "prod & !eu", holds.
  bool Accepts(std::string_view profile_expression) const;
  /// Why properties may come from outside the repository, such as from a config server; null where none can.
  const Value* Gap() const;

  /// As `Environment.getProperty`. Nothing where no known source has the key.
  std::optional<Value> Get(std::string_view key, Span reader);
  /// Fills the placeholders of a text in code, as for @Value; `#{...}` is left as it is but for placeholders inside.
  /// Where one placeholder is the whole text, the result stands at its property and `text.span` is in `via`.
  /// `for_kafka` says that the text is known to matter, so that a placeholder that nothing defines is a finding.
  Value Expand(const Value& text, bool for_kafka);
  /// As the binder finds a scalar or a list (ValueType::kList) by its canonical name, under any relaxed spelling.
  std::optional<Value> Bind(std::string_view canonical_name, Span reader);
  /// As the binder fills a map: everything below a canonical prefix, keyed by the rest of its name (`a.b`, `[0].c`).
  Settings BindMap(std::string_view canonical_prefix, Span reader);

  /// Every file that this or another environment of the module has read.
  std::vector<FileId> Files() const;
  /// The version, and the lines that bear on Kafka with their readers so far.
  FrameworkFacts Facts() const;
  PropertyResolver& resolver() const;
  /// For the code that plays Boot's and the binders' part.
  Sources& sources() const { return *sources_; }

 private:
  std::unique_ptr<Sources> sources_;
};

struct SpringInputs {
  /// The workloads that run this module.
  std::span<const Workload* const> workloads;
  /// Profiles that @Profile annotations in the code name.
  std::span<const std::string> code_profiles;
  /// The locations that @PropertySource annotations name.
  std::span<const Value> property_sources;
  /// From --profile: judge this one combination instead of all.
  std::span<const std::string> chosen_profiles;
};

/// Whether the module or one of its libraries has Spring property files that may bear on Kafka.
bool HasSpringKafkaProperties(Loader& loader, const Module& module);
/// Whether Spring loads this file by its name alone, so that it is no plain client file.
bool IsSpringPropertyFile(std::string_view path);

/// One environment for each workload, and one for each other combination of profiles worth judging. Never empty.
std::vector<SpringEnvironment> LoadSpringEnvironments(Loader& loader, const Module& module, const SpringInputs& inputs);

}  // namespace kafkalint
