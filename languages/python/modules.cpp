#include <algorithm>
#include <array>

#include "languages/python/evaluator.h"
#include "languages/python/language.h"
#include "model/memo.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/client_api.h"
#include "resolve/units/codebase.h"
#include "resolve/units/importers.h"

namespace kafkalint::python {
namespace {

std::string_view TopOf(std::string_view dotted) { return dotted.substr(0, dotted.find('.')); }

bool IsKafkaPackage(std::string_view name) { return ImportedClient(kLanguage.name, name) != nullptr; }

std::string Below(std::string_view folder, std::string_view name) {
  return folder.empty() ? std::string(name) : std::string(folder).append("/").append(name);
}

/// Whether the folder is a copy of a Kafka library, and not a package of the project with such a name.
bool IsLibraryFolder(const Loader& loader, std::string_view folder) {
  return IsKafkaPackage(FileName(folder)) && (loader.Find(Below(folder, "structs.py")) != nullptr ||
                                              loader.Find(Below(folder, "serializing_producer.py")) != nullptr);
}

/// "kafka.KafkaConsumer" for "kafka.consumer.group.KafkaConsumer", where the table has such a row.
std::string ShortName(std::string path) {
  if (!IsKafkaPackage(TopOf(path)) || Rows().Find("::", path) != nullptr) return path;
  std::string brief = std::string(TopOf(path)).append(".").append(AfterLast(path, '.'));
  return Rows().Find("::", brief) != nullptr ? brief : path;
}

/// The module or package at a path without its extension.
const SourceFile* ModuleAt(const Loader& loader, const std::string& path) {
  const SourceFile* file = loader.Find(path + ".py");
  return file != nullptr ? file : loader.Find(Below(path, "__init__.py"));
}

bool IsThere(const Loader& loader, const std::string& path) {
  const auto is_python = [](const SourceFile& file) { return file.path.ends_with(".py"); };
  return ModuleAt(loader, path) != nullptr || std::ranges::any_of(loader.Below(path), is_python);
}

/// The deepest module or folder of the project that an import names, and the names that are left.
struct Target {
  std::string path;
  std::vector<std::string> rest;
};

Target Descend(const Loader& loader, std::string_view folder, std::string_view dotted) {
  Target target = {std::string(folder)};
  for (const std::string_view name : dotted.empty() ? std::vector<std::string_view>() : Split(dotted, '.'))
    target.rest.emplace_back(name);
  while (!target.rest.empty() && IsThere(loader, Below(target.path, target.rest[0]))) {
    target.path = Below(target.path, target.rest[0]);
    target.rest.erase(target.rest.begin());
  }
  return target;
}

/// Whether the module may have what is imported from it.
bool HasName(Loader& loader, const Target& target) {
  const SourceFile* file = ModuleAt(loader, target.path);
  return target.rest.empty() ||
         (file != nullptr && loader.Mentions(file->id, std::array<std::string_view, 1>{target.rest[0]}));
}

/// The repository's outermost packages, each with the folder that holds it.
struct TopPackages {
  explicit TopPackages(const Loader& loader) {
    for (const SourceFile& file : loader.Below("")) {
      if (file.path.ends_with(".py") && loader.Find(Below(Folder(file.path), "__init__.py")) == nullptr)
        modules.emplace(Stem(file.path), Folder(file.path));
      if (FileName(file.path) != "__init__.py" || Folder(file.path).empty()) continue;
      const std::string_view above = Folder(Folder(file.path));
      const std::string_view project = FileName(above) == "src" ? Folder(above) : above;
      if (loader.Find(Below(project, "setup.py")) != nullptr ||
          loader.Find(Below(project, "pyproject.toml")) != nullptr)
        installed.emplace(FileName(Folder(file.path)), above);
      else if (loader.Find(Below(above, "__init__.py")) == nullptr)
        loose.emplace(FileName(Folder(file.path)), above);
    }
  }

  /// Those that a project of the repository can install.
  std::multimap<std::string_view, std::string_view> installed;
  /// The others, which a program may add to its path.
  std::multimap<std::string_view, std::string_view> loose;
  /// Modules that lie in no package.
  std::multimap<std::string_view, std::string_view> modules;
};

/// What is on `sys.path` is unknown, so any folder above the file or the script will do, the nearest first.
std::optional<Target> FindImport(Loader& loader, std::string_view from, std::string_view program_folder,
                                 std::string_view dotted) {
  if (const std::size_t dots = std::min(dotted.find_first_not_of('.'), dotted.size()); dots > 0) {
    for (std::size_t i = 0; i < dots; ++i) from = Folder(from);
    return Descend(loader, from, dotted.substr(dots));
  }
  const bool may_be_library = IsKafkaPackage(TopOf(dotted));
  if (dotted.empty() || TopOf(dotted) == "os" ||
      (may_be_library && (!Contains(dotted, ".") || Rows().Find("::", ShortName(std::string(dotted))) != nullptr)))
    return std::nullopt;
  std::optional<Target> best;
  for (std::string_view folder : {from, program_folder}) {
    while (!folder.empty()) {
      folder = Folder(folder);
      for (const std::string& base : {std::string(folder), Below(folder, "src")}) {
        const std::string top = Below(base, TopOf(dotted));
        if (top + ".py" == from || !IsThere(loader, top) || IsLibraryFolder(loader, top)) continue;
        Target target = Descend(loader, base, dotted);
        if (target.path != top) return target;
        // A mere folder that is named like a library is not what is meant.
        if (may_be_library || (!target.rest.empty() && ModuleAt(loader, top) == nullptr)) continue;
        // A module may have the name of a package further up, as Django's `apps.py` often has.
        if (target.rest.empty() && FileName(base) != TopOf(dotted)) return best ? best : target;
        if (!best || (!HasName(loader, *best) && HasName(loader, target))) best = std::move(target);
      }
    }
  }
  if (best) return best;
  if (may_be_library) return std::nullopt;
  const TopPackages& packages = loader.Shared<TopPackages>();
  if (packages.installed.count(TopOf(dotted)) == 1)
    return Descend(loader, packages.installed.find(TopOf(dotted))->second, dotted);
  const SourceFile* importer = loader.Find(from);
  if (packages.modules.count(TopOf(dotted)) == 1 && importer != nullptr &&
      loader.Mentions(importer->id, std::array<std::string_view, 1>{"sys.path"}))
    return Descend(loader, packages.modules.find(TopOf(dotted))->second, dotted);
  if (packages.loose.count(TopOf(dotted)) != 1) return std::nullopt;
  // A library may have the same name, but hardly the same modules.
  const std::string_view base = packages.loose.find(TopOf(dotted))->second;
  Target target = Descend(loader, base, dotted);
  return target.path != Below(base, TopOf(dotted)) ? std::optional(std::move(target)) : std::nullopt;
}

/// By the importing file, the folder of the program and the import. All runs share it.
struct ImportTargets : Memo<std::tuple<FileId, std::string, std::string>, std::optional<Target>> {
  explicit ImportTargets(Loader& /*loader*/) {}
};

class PythonModules final : public Units {
 public:
  PythonModules(Loader& loader, const Module& module, const StatedFacts& stated, std::string_view program_folder)
      : Units(loader, module, stated, Rows()), program_folder_(program_folder) {}

  std::unique_ptr<UnitEvaluator> NewEvaluator(Recorder& recorder) override {
    return std::make_unique<PythonEvaluator>(*this, recorder);
  }

  Symbol FindType(ClassRef scope, FileId from, std::string_view name) override {
    const std::vector<std::string_view> steps = Split(name, '.');
    Symbol symbol = Find(scope, from, steps[0]);
    for (const std::string_view step : std::span(steps).subspan(1)) symbol = Member(symbol, from, step);
    return symbol;
  }

  Symbol Imported(FileId from, std::string_view path) override {
    const std::optional<Target>& target = loader().Shared<ImportTargets>().Of(
        {from, std::string(Folder(program_folder_)), std::string(path)},
        [&] { return FindImport(loader(), loader().Path(from), program_folder_, path); });
    if (!target) return {.name = ShortName(std::string(path))};
    Symbol symbol = At(target->path);
    for (const std::string_view name : target->rest) symbol = Member(symbol, from, name);
    // A package may give a submodule's name to something in it.
    const bool is_submodule = target->rest.empty() && Contains(path, ".") && symbol.kind == Symbol::Kind::kUnit;
    const SourceFile* package = is_submodule ? loader().Find(Below(Folder(target->path), "__init__.py")) : nullptr;
    if (package != nullptr && package->id != from) {
      const std::string name(AfterLast(path, '.'));
      const std::vector<Import>& imports = loader().ReadCode(package->id).imports;
      const auto renames = [&](const Import& import) {
        return import.alias == name && import.path.ends_with(name + "." + name);
      };
      if (std::ranges::any_of(imports, renames)) return Member(symbol, from, name);
    }
    return symbol;
  }

  Symbol Member(const Symbol& whole, FileId from, std::string_view name) override {
    if (whole.kind == Symbol::Kind::kLibrary && whole.name.starts_with('/')) {
      const std::string path = Below(whole.name.substr(1), name);
      return IsThere(loader(), path) ? At(path) : Symbol{.name = std::string(name)};
    }
    Symbol member = Units::Member(whole, from, name);
    if (member.kind != Symbol::Kind::kLibrary) return member;
    if (whole.kind == Symbol::Kind::kUnit && member.name.starts_with('.')) {
      const std::string_view file = loader().Path(whole.owner.file->id);
      const std::string path = Below(Folder(file), name);
      if (FileName(file) == "__init__.py" && IsThere(loader(), path)) return At(path);
    }
    return {.name = ShortName(member.name)};
  }

 private:
  /// A folder without an `__init__.py` is a name that starts with '/'.
  Symbol At(const std::string& path) {
    const SourceFile* file = ModuleAt(loader(), path);
    return file != nullptr ? Symbol{Symbol::Kind::kUnit, UnitOf(loader().ReadCode(file->id))}
                           : Symbol{.name = "/" + path};
  }

  std::string_view program_folder_;
};

bool ImportsLibrary(const Loader& loader, const SourceFile& file, const CodeFile& code) {
  for (std::string_view folder = Folder(file.path); !folder.empty(); folder = Folder(folder)) {
    if (IsLibraryFolder(loader, folder)) return false;
  }
  return std::ranges::any_of(code.imports, [](const Import& import) { return IsKafkaPackage(TopOf(import.path)); });
}

void AddImported(const std::map<FileId, std::set<FileId>>& imports, FileId file, std::set<FileId>& reached) {
  for (std::vector<FileId> left = {file}; !left.empty();) {
    const std::set<FileId>& targets = imports.at(left.back());
    left.pop_back();
    std::ranges::copy_if(targets, std::back_inserter(left),
                         [&](FileId target) { return reached.insert(target).second; });
  }
}

}  // namespace

Codebase ReadCodebase(Loader& loader, const StatedFacts& stated, std::span<const SourceFile* const> mentioning) {
  const ImportRules rules = {
      .language = kLanguage,
      .wrappers = stated.wrappers,
      .imports_library = [&](const SourceFile& file,
                             const CodeFile& code) { return ImportsLibrary(loader, file, code); },
      .word_for =
          [](std::string_view path) {
            return std::string(Stem(path) == "__init__" ? FileName(Folder(path)) : Stem(path));
          },
      .targets =
          [&](FileId from, const Import& import) {
            const std::optional<Target> target = FindImport(loader, loader.Path(from), "", import.path);
            const SourceFile* file = target ? ModuleAt(loader, target->path) : nullptr;
            return file != nullptr && file->id != from ? std::vector{file->id} : std::vector<FileId>();
          }};
  const std::map<FileId, std::set<FileId>> imports = FindImporters(loader, mentioning, rules);
  std::set<FileId> imported;
  for (const auto& [file, targets] : imports) imported.insert(targets.begin(), targets.end());
  Codebase code = {.new_units = [&](const Module& module, std::string_view program_folder) {
    return std::make_unique<PythonModules>(loader, module, stated, program_folder);
  }};
  for (const auto& [file, targets] : imports) {
    const ClassRef unit = code.units.emplace_back(UnitOf(loader.ReadCode(file)));
    code.files.insert(file);
    if (imported.contains(file) && !Contains(loader.Text(file), "__main__")) continue;
    Start& start = code.starts.emplace_back(Start{file, unit});
    std::set<FileId> reached;
    AddImported(imports, file, reached);
    for (const FileId each : reached) start.imported.push_back(UnitOf(loader.ReadCode(each)));
  }
  return code;
}

}  // namespace kafkalint::python
