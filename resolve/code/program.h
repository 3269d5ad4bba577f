#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/code.h"
#include "model/loader.h"
#include "model/module.h"

namespace kafkalint {

/// A class of the project, or none. It is also the scope in which names are looked up.
struct ClassRef {
  const CodeFile* file = nullptr;
  const Class* decl = nullptr;

  explicit operator bool() const { return decl != nullptr; }
  const Class* operator->() const { return decl; }
  bool operator==(const ClassRef&) const = default;
  std::string_view SimpleName() const;
  /// As a class loader knows it: "com.example.Outer$Inner".
  std::string BinaryName() const;
  ClassRef Outer() const;
};

struct MethodRef {
  ClassRef owner;
  /// Null for none.
  const Function* function = nullptr;
};

struct FieldRef {
  ClassRef owner;
  /// Null for none.
  const Variable* variable = nullptr;
};

/// The code that the evaluator runs. Each language says how a name leads to a class.
class Program {
 public:
  Program(Loader& loader, const Module& module) : loader_(loader), module_(module) {}
  virtual ~Program() = default;

  Loader& loader() const { return loader_; }
  const Module& module() const { return module_; }

  /// None for a class of a library.
  virtual ClassRef FindClass(ClassRef scope, std::string_view name) = 0;
  /// The class, then those of its supertypes that are in the project, nearest first.
  const std::vector<ClassRef>& Lineage(ClassRef type);
  FieldRef FindField(ClassRef type, std::string_view name);

 private:
  Loader& loader_;
  const Module& module_;
  std::map<const Class*, std::vector<ClassRef>> lineages_;
};

/// The class of this name in the file, if any.
ClassRef InFile(const CodeFile& file, std::string_view name);

}  // namespace kafkalint
