#include "languages/csharp/names.h"

#include <algorithm>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/forms.h"
#include "languages/csharp/language.h"
#include "model/path.h"

namespace kafkalint::csharp {
namespace {

std::string Qualified(ClassRef type) {
  return (type.file->package.empty() ? "" : type.file->package + ".") + type->name;
}

/// Whether code in the namespace `inner` sees the names of `outer` without a `using`.
bool Encloses(std::string_view outer, std::string_view inner) {
  return outer.empty() || (inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '.'));
}

}  // namespace

Names::Names(Loader& loader, const Module& module, const StatedFacts& stated, std::shared_ptr<const Solution> solution,
             std::string_view start)
    : Units(loader, module, stated, Rows()), solution_(std::move(solution)), project_(solution_->projects().Of(start)) {
  built_.insert(project_);
  if (project_ == nullptr) return;
  for (const MsBuildProject* each : solution_->projects().WithReferences(*project_)) built_.insert(each);
}

std::unique_ptr<UnitEvaluator> Names::NewEvaluator(Recorder& recorder) {
  return std::make_unique<CSharpEvaluator>(*this, recorder);
}

const std::vector<Import>& Names::ImportsOf(const CodeFile& file) {
  const auto [imports, is_new] = imports_.try_emplace(&file, file.imports);
  if (!is_new) return imports->second;
  const MsBuildProject* project = solution_->projects().Of(loader().Path(file.id));
  const auto [global, is_first] = global_imports_.try_emplace(project);
  for (const FileOutline& each : is_first ? solution_->files() : std::span<const FileOutline>()) {
    if (each.project != project || !each.has_global_using) continue;
    for (const Import& import : loader().ReadCode(each.file->id).imports) {
      if (import.alias.starts_with(kGlobalImport))
        global->second.push_back({import.path, import.alias.substr(kGlobalImport.size())});
    }
  }
  for (const std::string& name : is_first&& project != nullptr ? project->usings : std::span<const std::string>())
    global->second.push_back({name, "*"});
  imports->second.insert(imports->second.end(), global->second.begin(), global->second.end());
  return imports->second;
}

std::optional<std::size_t> Names::Distance(const CodeFile& from, std::string_view written, ClassRef type) {
  const std::string full = "." + Qualified(type);
  if (!full.ends_with("." + std::string(written))) return std::nullopt;
  std::string_view space = std::string_view(full).substr(0, full.size() - written.size() - 1);
  if (!space.empty()) space.remove_prefix(1);
  if (Encloses(space, from.package)) return from.package.size() - space.size();
  // A `using` inside a namespace may leave that namespace out.
  const auto imports = [&](const Import& import) {
    const std::string_view above = space.substr(0, space.size() - std::min(space.size(), import.path.size() + 1));
    return (import.alias == "*" || import.alias == kStaticImport) &&
           (import.path == space || (space.ends_with("." + import.path) && Encloses(above, from.package)));
  };
  // The SDK imports many of these by itself.
  const bool is_imported =
      space.starts_with("Microsoft.") || space.starts_with("System") || std::ranges::any_of(ImportsOf(from), imports);
  return is_imported ? std::optional(from.package.size() + 1) : std::nullopt;
}

std::vector<ClassRef> Names::TypesNamed(std::string_view name) {
  std::vector<ClassRef> types;
  for (const FileOutline* outline : solution_->Declaring(BareName(name))) {
    if (!IsBuilt(*outline)) continue;
    const CodeFile& file = loader().ReadCode(outline->file->id);
    for (const Class* type : file.ClassesNamed(AfterLast(name, '.'))) types.push_back({&file, type});
  }
  return types;
}

ClassRef Names::Search(ClassRef scope, std::string_view written) {
  if (written == kNextPart) {
    std::vector<ClassRef> parts = TypesNamed(scope->name);
    const auto project_of = [&](ClassRef type) { return solution_->projects().Of(loader().Path(type.file->id)); };
    std::erase_if(parts, [&](ClassRef part) {
      return Qualified(part) != Qualified(scope) || project_of(part) != project_of(scope);
    });
    const auto own = std::ranges::find(parts, scope);
    return own == parts.end() ? ClassRef() : own + 1 == parts.end() ? parts.front() : *(own + 1);
  }
  std::string name(written);
  const std::string_view first = written.substr(0, written.find('.'));
  for (const Import& import : ImportsOf(*scope.file)) {
    if (import.alias == first) name = import.path + std::string(written.substr(first.size()));
  }
  ClassRef best;
  std::pair<std::size_t, bool> least = {SIZE_MAX, true};
  const std::string_view folder = Folder(loader().Path(scope.file->id));
  for (const ClassRef type : TypesNamed(name)) {
    for (ClassRef outer = scope; outer; outer = outer.Outer()) {
      if (Qualified(type) == Qualified(outer) + "." + name) return type;
    }
    // Samples without a project may each have a type of one name.
    const std::pair distance(Distance(*scope.file, name, type).value_or(SIZE_MAX),
                             !IsInside(loader().Path(type.file->id), folder));
    if (distance.first == SIZE_MAX || distance >= least ||
        (best && Qualified(best) == Qualified(type) && project_ != nullptr))
      continue;
    best = type;
    least = distance;
  }
  return best;
}

Symbol Names::FindType(ClassRef scope, FileId /*from*/, std::string_view name) {
  ClassRef type;
  if (const auto full = by_full_name_.find(name); full != by_full_name_.end()) {
    type = full->second;
  } else if (scope && !name.empty() && name != "[]" && name != "map") {
    const auto [found, is_new] = found_.try_emplace({scope.decl, std::string(name)});
    if (is_new) found->second = Search(scope, name);
    type = found->second;
  }
  return type ? Symbol{Symbol::Kind::kClass, type, type->name} : Symbol{.name = std::string(BareName(name))};
}

Symbol Names::Find(ClassRef scope, FileId from, std::string_view name) { return FindType(scope, from, name); }

Symbol Names::Imported(FileId /*from*/, std::string_view path) { return {.name = std::string(path)}; }

/// A library's member is known by its type's name and its own, whatever namespace stands before them.
Symbol Names::Member(const Symbol& whole, FileId from, std::string_view name) {
  const std::string path = whole.name + "." + std::string(name);
  if (from != kNoFile && !solution_->Declaring(name).empty()) {
    if (Symbol type = FindType(UnitOf(loader().ReadCode(from)), from, path); type.kind == Symbol::Kind::kClass)
      return type;
  }
  const std::string brief = std::string(AfterLast(whole.name, '.')) + "." + std::string(name);
  return {.name = rows().Find("::", brief) != nullptr || rows().Find("=", brief) != nullptr ? brief : path};
}

std::string Names::FullName(ClassRef type) {
  return by_full_name_.try_emplace("." + Qualified(type), type).first->first;
}

std::vector<MethodRef> Names::ExtensionMethods(ClassRef scope, std::string_view name) {
  std::vector<MethodRef> methods;
  for (const FileOutline* outline : solution_->Extending(name)) {
    if (!scope || !IsBuilt(*outline)) continue;
    const CodeFile& file = loader().ReadCode(outline->file->id);
    for (const Class& type : file.classes) {
      for (const Function& method : type.functions) {
        if (method.is_extension && method.name == name && Distance(*scope.file, type.name, {&file, &type}))
          methods.push_back({{&file, &type}, &method});
      }
    }
  }
  return methods;
}

std::vector<ClassRef> Names::StaticImports(ClassRef scope) {
  std::vector<ClassRef> types;
  for (const Import& import : ImportsOf(*scope.file)) {
    if (const ClassRef type = import.alias == kStaticImport ? FindClass(scope, import.path) : ClassRef())
      types.push_back(type);
  }
  return types;
}

}  // namespace kafkalint::csharp
