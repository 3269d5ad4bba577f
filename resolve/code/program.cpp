#include "resolve/code/program.h"

#include <algorithm>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostSupertypes = 64;

}  // namespace

ClassRef InFile(const CodeFile& file, std::string_view name) {
  for (const Class* type : file.ClassesNamed(AfterLast(name, '.'))) {
    if (type->name == name) return {&file, type};
  }
  return {};
}

std::string_view ClassRef::SimpleName() const { return AfterLast(decl->name, '.'); }

std::string ClassRef::BinaryName() const {
  return (file->package.empty() ? "" : file->package + ".") + ReplaceAll(decl->name, ".", "$");
}

ClassRef ClassRef::Outer() const {
  const std::size_t dot = decl->name.rfind('.');
  return dot == std::string::npos ? ClassRef{} : InFile(*file, std::string_view(decl->name).substr(0, dot));
}

const std::vector<ClassRef>& Program::Lineage(ClassRef type) {
  std::vector<ClassRef>& lineage = lineages_[type.decl];
  if (!lineage.empty()) return lineage;
  lineage.push_back(type);
  for (std::size_t i = 0; i < lineage.size() && lineage.size() < kMostSupertypes; ++i) {
    for (const TypeName& supertype : lineage[i]->supertypes) {
      const ClassRef found = FindClass(lineage[i], supertype.name);
      if (found && std::ranges::find(lineage, found) == lineage.end()) lineage.push_back(found);
    }
  }
  return lineage;
}

FieldRef Program::FindField(ClassRef type, std::string_view name) {
  const auto own = [name](ClassRef owner) {
    const std::vector<const Variable*> found = owner->FieldsNamed(name);
    return found.empty() ? FieldRef{} : FieldRef{owner, found[0]};
  };
  if (const FieldRef field = own(type); field.variable != nullptr || type->supertypes.empty()) return field;
  for (const ClassRef owner : Lineage(type)) {
    if (const FieldRef field = own(owner); field.variable != nullptr) return field;
  }
  return {};
}

}  // namespace kafkalint
