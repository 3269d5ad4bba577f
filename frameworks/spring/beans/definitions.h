#pragma once

#include <string>
#include <vector>

#include "languages/jvm/annotations.h"
#include "languages/jvm/bean_container.h"

namespace kafkalint {

class SpringContext;
using jvm::Annotated;
using jvm::BeanDefinition;
using jvm::Hierarchy;
using jvm::MergedAnnotation;

/// Whether Spring would make a bean of a class that it scans.
bool IsComponent(jvm::ClassPath& program, ClassRef type);
/// The classes with @SpringBootApplication in the module itself.
std::vector<ClassRef> FindBootApplications(jvm::ClassPath& program);

/// The beans among `classes` that exist in the context's environment. `root` is the application class, if any.
std::vector<BeanDefinition> DefineBeans(SpringContext& context, ClassRef root, const std::vector<ClassRef>& classes);

}  // namespace kafkalint
