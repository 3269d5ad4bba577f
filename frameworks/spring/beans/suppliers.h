#pragma once

#include <vector>

#include "languages/jvm/class_path.h"

namespace kafkalint {

/// The one component or class of properties that implements an interface for settings; none for any other type.
ClassRef OnlySettingsClass(jvm::ClassPath& program, ClassRef wanted);

/// The classes that say nothing of Kafka and make beans for those that do: settings under a qualifier, a bean that SpEL
/// names, or a listener that is no component.
std::vector<ClassRef> FindBeanSuppliers(jvm::ClassPath& program);

}  // namespace kafkalint
