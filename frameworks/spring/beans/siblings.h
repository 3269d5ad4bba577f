#pragma once

#include <span>
#include <string>
#include <vector>

#include "languages/jvm/class_path.h"

namespace kafkalint {

/// The Boot applications of one module, which share its classes and property files but seldom mean all of them.
class Siblings {
 public:
  Siblings(Loader& loader, std::span<const ClassRef> roots) : loader_(loader), roots_(roots) {}

  /// Whether the class lies in a sibling's package and outside the application's own.
  bool IsAnothers(ClassRef type, ClassRef root) const;
  /// Whether a sibling names the profile or is named after it, and the application is not.
  bool IsAnothers(const std::string& profile, ClassRef root) const;
  /// Those among `profiles` that the application's own source turns on.
  std::vector<std::string> TurnedOn(const std::vector<std::string>& profiles, ClassRef root) const;

 private:
  bool Claims(ClassRef root, const std::string& profile) const;

  Loader& loader_;
  std::span<const ClassRef> roots_;
};

}  // namespace kafkalint
