#pragma once

#include <string>
#include <vector>

#include "languages/jvm/class_path.h"

namespace kafkalint {

class SpringContext;

/// A component class or a @Bean method whose conditions do not rule it out.
struct BeanDefinition {
  std::string name;
  /// Aliases and its @Qualifier.
  std::vector<std::string> other_names;
  /// With full names; a method's result.
  TypeName type;
  ClassRef owner;
  /// Null for a class.
  const Function* method = nullptr;
  bool is_primary = false;
  /// A condition that cannot be decided stands on it.
  bool is_doubtful = false;

  bool IsNamed(std::string_view wanted) const;
  Span span() const { return method != nullptr ? method->span : owner->span; }
};

/// Whether Spring would make a bean of a class that it scans.
bool IsComponent(jvm::ClassPath& program, ClassRef type);
/// The classes with @SpringBootApplication in the module itself.
std::vector<ClassRef> FindBootApplications(jvm::ClassPath& program);

/// The beans among `classes` that exist in the context's environment. `root` is the application class, if any.
std::vector<BeanDefinition> DefineBeans(SpringContext& context, ClassRef root, const std::vector<ClassRef>& classes);

}  // namespace kafkalint
