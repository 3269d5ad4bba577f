#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "languages/csharp/solution.h"
#include "resolve/units/units.h"

namespace kafkalint::csharp {

/// Finds types and extension methods by namespace, in one project and in those that it references.
class Names final : public Units {
 public:
  Names(Loader& loader, const Module& module, const StatedFacts& stated, std::shared_ptr<const Solution> solution,
        std::string_view start);

  const Solution& solution() const { return *solution_; }
  /// That of the program; null for code outside any project.
  const MsBuildProject* project() const { return project_; }
  /// Whether the file is compiled into the program.
  bool IsBuilt(const FileOutline& file) const { return built_.contains(file.project); }

  std::unique_ptr<UnitEvaluator> NewEvaluator(Recorder& recorder) override;
  Symbol Imported(FileId from, std::string_view path) override;
  Symbol Find(ClassRef scope, FileId from, std::string_view name) override;
  Symbol Member(const Symbol& whole, FileId from, std::string_view name) override;
  /// A name that FullName gave needs no scope.
  Symbol FindType(ClassRef scope, FileId from, std::string_view name) override;

  /// It starts with a dot, which no library's name does.
  std::string FullName(ClassRef type);
  /// Those of this name that code in the scope can call.
  std::vector<MethodRef> ExtensionMethods(ClassRef scope, std::string_view name);
  /// The classes of the scope's `using static` lines.
  std::vector<ClassRef> StaticImports(ClassRef scope);

 private:
  const std::vector<Import>& ImportsOf(const CodeFile& file);
  /// Lower for a nearer namespace; nothing where the name, as it is written in `from`, cannot mean the type.
  std::optional<std::size_t> Distance(const CodeFile& from, std::string_view written, ClassRef type);
  std::vector<ClassRef> TypesNamed(std::string_view name);
  ClassRef Search(ClassRef scope, std::string_view written);

  std::shared_ptr<const Solution> solution_;
  const MsBuildProject* project_ = nullptr;
  std::set<const MsBuildProject*> built_;
  std::map<const CodeFile*, std::vector<Import>> imports_;
  std::map<const MsBuildProject*, std::vector<Import>> global_imports_;
  std::map<std::pair<const Class*, std::string>, ClassRef> found_;
  std::map<std::string, ClassRef, std::less<>> by_full_name_;
};

}  // namespace kafkalint::csharp
