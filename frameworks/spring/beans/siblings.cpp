#include "frameworks/spring/beans/siblings.h"

#include <algorithm>
#include <array>

#include "model/text.h"

namespace kafkalint {
namespace {

bool IsInPackageOf(ClassRef type, ClassRef root) {
  const std::string& package = root.file->package;
  return package.empty() || (type.file->package + ".").starts_with(package + ".");
}

std::string Squeezed(std::string_view name) { return ReplaceAll(ReplaceAll(Lower(name), "-", ""), "_", ""); }

bool StartsWithProfile(Loader& loader, ClassRef root, const std::string& profile) {
  const std::string call = "rofiles(\"" + profile + '"';
  return loader.Mentions(root.file->id, std::array<std::string_view, 1>{call});
}

}  // namespace

bool Siblings::IsAnothers(ClassRef type, ClassRef root) const {
  return roots_.size() > 1 && !IsInPackageOf(type, root) &&
         std::ranges::any_of(roots_, [&](ClassRef sibling) { return IsInPackageOf(type, sibling); });
}

bool Siblings::IsAnothers(const std::string& profile, ClassRef root) const {
  return roots_.size() > 1 && !Claims(root, profile) &&
         std::ranges::any_of(roots_, [&](ClassRef sibling) { return Claims(sibling, profile); });
}

std::vector<std::string> Siblings::TurnedOn(const std::vector<std::string>& profiles, ClassRef root) const {
  std::vector<std::string> own;
  if (roots_.size() < 2) return own;
  std::ranges::copy_if(profiles, std::back_inserter(own),
                       [&](const std::string& profile) { return StartsWithProfile(loader_, root, profile); });
  return own;
}

bool Siblings::Claims(ClassRef root, const std::string& profile) const {
  const std::string name = Squeezed(profile);
  const std::string file = "application-" + profile + ".";
  return StartsWithProfile(loader_, root, profile) ||
         loader_.Mentions(root.file->id, std::array<std::string_view, 1>{file}) ||
         Squeezed(AfterLast(root.file->package, '.')) == name ||
         ReplaceAll(ReplaceAll(Squeezed(root.SimpleName()), "application", ""), "kafka", "") == name;
}

}  // namespace kafkalint
