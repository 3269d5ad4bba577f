#include "resolve/units/codebase.h"

#include <algorithm>
#include <memory>

#include "languages/rust/evaluator.h"
#include "languages/rust/forms.h"
#include "languages/rust/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/code/client_api.h"
#include "resolve/units/importers.h"

// Finds the files that lead to Kafka, and the programs among them.
namespace kafkalint::rust {
namespace {

bool IsBenchmark(std::string_view path) { return Contains("/" + std::string(path), "/benches/"); }

/// What other files call the module.
std::string ModuleName(const Packages& packages, std::string_view path) {
  const Package* package = packages.Of(path);
  if (package != nullptr && FileName(path) == "lib.rs") return package->crate;
  return std::string(FileName(path) == "mod.rs" ? FileName(Folder(path)) : Stem(path));
}

/// The packages without Kafka code of their own that depend on one with some, directly or not.
std::set<const Package*> Dependents(const Packages& packages, const std::set<const Package*>& with_kafka) {
  std::set<const Package*> found;
  const auto leads = [&](const auto& entry) {
    return with_kafka.contains(entry.second) || found.contains(entry.second);
  };
  for (bool grows = true; std::exchange(grows, false);) {
    for (const auto& [folder, package] : packages.by_folder()) {
      if (!with_kafka.contains(&package) && std::ranges::any_of(package.dependencies, leads))
        grows |= found.insert(&package).second;
    }
  }
  return found;
}

void AddProgramsOfDependents(Loader& loader, const Packages& packages, std::set<FileId>& files) {
  std::set<const Package*> with_kafka;
  for (const FileId file : files) with_kafka.insert(packages.Of(loader.Path(file)));
  for (const Package* package : Dependents(packages, with_kafka)) {
    for (const SourceFile& file : loader.Below(package->folder)) {
      const bool may_start = FileName(file.path) == "main.rs" || FileName(Folder(file.path)) == "bin";
      if (may_start && file.path.ends_with(".rs") && packages.Of(file.path) == package) files.insert(file.id);
    }
  }
}

}  // namespace

Codebase ReadCodebase(Loader& loader, const StatedFacts& stated, std::span<const SourceFile* const> mentioning) {
  const Packages& packages = loader.Shared<Packages>();
  const auto crates = std::make_shared<Crates>(loader);
  const ImportRules rules = {.language = kLanguage,
                             .wrappers = stated.wrappers,
                             .imports_library =
                                 [](const SourceFile& file, const CodeFile& code) {
                                   return !IsBenchmark(file.path) &&
                                          std::ranges::any_of(code.imports, [](const Import& import) {
                                            return ImportedClient(kLanguage.name, import.path) != nullptr;
                                          });
                                 },
                             .word_for = [&](std::string_view path) { return ModuleName(packages, path); },
                             .targets =
                                 [&](FileId from, const Import& import) {
                                   if (import.path.starts_with(kModuleFile))
                                     return std::vector{crates->FileOfModule(from, import)};
                                   if (import.path == kInlineModule) return std::vector<FileId>();
                                   const ClassRef owner = crates->Resolve(from, import.path).owner;
                                   return owner ? std::vector{owner.file->id} : std::vector<FileId>();
                                 }};
  Codebase code = {.new_units = [&, crates](const Module& module, std::string_view /*start*/) {
    return std::make_unique<RustUnits>(loader, module, stated, *crates);
  }};
  for (const auto& [file, targets] : FindImporters(loader, mentioning, rules)) {
    if (!IsBenchmark(loader.Path(file))) code.files.insert(file);
  }
  AddProgramsOfDependents(loader, packages, code.files);
  for (const FileId file : code.files) {
    const CodeFile& facts = loader.ReadCode(file);
    if (facts.classes.empty()) continue;
    const ClassRef unit = code.units.emplace_back(UnitOf(facts));
    const auto main = std::ranges::find(unit->functions, "main", &Function::name);
    if (main != unit->functions.end() && main->parameters.empty()) code.starts.push_back({file, unit, &*main});
  }
  return code;
}

}  // namespace kafkalint::rust
