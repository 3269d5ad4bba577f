#include "languages/javascript/modules.h"

#include <algorithm>
#include <array>

#include "languages/javascript/evaluator.h"
#include "languages/javascript/forms.h"
#include "languages/javascript/language.h"
#include "languages/javascript/packages.h"
#include "languages/javascript/star_exports.h"
#include "model/memo.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/code/client_api.h"

namespace kafkalint::javascript {
namespace {

constexpr int kLongestExportChain = 64;

/// What imports and exports lead to. All the programs of a repository share it.
struct Links {
  explicit Links(Loader& /*loader*/) {}

  Memo<std::pair<FileId, std::string>, Symbol> imports;
  Memo<FileId, StarExports> stars;
};

bool NamesWholeModule(std::string_view name) { return name == kWholeModule || name == kExports || name == "default"; }

Symbol OfLibrary(std::string_view specifier, std::string_view name) {
  if (specifier.starts_with("node:")) specifier.remove_prefix(std::string_view("node:").size());
  std::string path = specifier.ends_with("/promises") ? ReplaceAll(specifier, "/", ".") : std::string(specifier);
  return {.name = NamesWholeModule(name) ? path : path.append(".").append(name)};
}

}  // namespace

std::unique_ptr<UnitEvaluator> Modules::NewEvaluator(Recorder& recorder) {
  return std::make_unique<ScriptEvaluator>(*this, recorder);
}

std::optional<Symbol> Modules::Local(const CodeFile& file, std::string_view name) {
  if (std::optional<Symbol> own = Declared(file, name)) return own;
  const auto import = std::ranges::find(file.imports, name, &Import::alias);
  return import != file.imports.end() ? std::optional(Imported(file.id, import->path)) : std::nullopt;
}

std::optional<Symbol> Modules::SearchExports(const CodeFile& file, std::string_view name) {
  const auto named = std::ranges::find(file.imports, std::string(kExported).append(name), &Import::alias);
  if (named != file.imports.end()) return Imported(file.id, named->path);
  if (const std::optional<Symbol> exports = Declared(file, kExports)) {
    const std::optional<Symbol> whole = name == kExports ? std::nullopt : Exported(file, kExports);
    if (!whole || NamesWholeModule(name)) return whole ? whole : exports;
    return Member(*whole, file.id, name);
  }
  if (std::optional<Symbol> own = Declared(file, name)) return own;
  const StarExports& stars = loader().Shared<Links>().stars.Of(file.id, [&] { return StarExports(loader(), file); });
  for (const auto [specifier, source] : stars.MayGive(name)) {
    if (source == nullptr) {
      // A wrapper package may pass a client library on.
      if (Symbol passed = OfLibrary(specifier, name); rows().Find("::", passed.name) != nullptr) return passed;
      continue;
    }
    if (!loader().Mentions(source->id, std::array<std::string_view, 2>{name, "export *"})) continue;
    if (std::optional<Symbol> found = Exported(loader().ReadCode(source->id), name)) return found;
  }
  return std::nullopt;
}

std::optional<Symbol> Modules::Exported(const CodeFile& file, std::string_view name) {
  if (file.classes.empty() || !followed_.emplace(file.id, name).second) return std::nullopt;
  if (depth_ > kLongestExportChain) return std::nullopt;
  ++depth_;
  std::optional<Symbol> found = SearchExports(file, name);
  // A search that found nothing is not repeated by another way to the same file.
  if (found) followed_.erase({file.id, std::string(name)});
  if (--depth_ == 0) followed_.clear();
  return found;
}

Symbol Modules::Resolve(FileId from, std::string_view path) {
  const std::string_view specifier = SpecifierOf(path);
  const std::string_view name = AfterLast(path, ':');
  if (specifier.empty()) return Local(loader().ReadCode(from), name).value_or(Symbol{.name = std::string(name)});
  const SourceFile* source = ImportedClient(kLanguage.name, PackageOf(specifier)) != nullptr
                                 ? nullptr
                                 : loader().Shared<Packages>().Resolve(from, specifier);
  if (source != nullptr && Extension(source->path) == "json")
    return {.name =
                std::string(kJsonModule).append(source->path).append(":").append(NamesWholeModule(name) ? "" : name)};
  if (source == nullptr || LanguageOf(source->path) != &kLanguage) return OfLibrary(specifier, name);
  const CodeFile& file = loader().ReadCode(source->id);
  if (file.classes.empty()) return OfLibrary(specifier, name);
  const bool is_namespace = name == kWholeModule || name == kExports;
  return Exported(file, is_namespace ? kExports : name)
      .value_or(is_namespace ? Symbol{Symbol::Kind::kUnit, UnitOf(file)} : Symbol{.name = std::string(name)});
}

Symbol Modules::Imported(FileId from, std::string_view path) {
  // What is found in the middle of a search may lack what that search has passed.
  if (depth_ > 0) return Resolve(from, path);
  return loader().Shared<Links>().imports.Of({from, std::string(path)}, [&] { return Resolve(from, path); });
}

Symbol Modules::Find(ClassRef scope, FileId /*from*/, std::string_view name) {
  std::optional<Symbol> found = scope ? Local(*scope.file, name) : std::nullopt;
  return found ? *std::move(found) : Symbol{.name = std::string(name)};
}

Symbol Modules::Member(const Symbol& whole, FileId /*from*/, std::string_view name) {
  if (whole.kind == Symbol::Kind::kUnit)
    return Exported(*whole.owner.file, name).value_or(Symbol{.name = std::string(name)});
  if (whole.kind == Symbol::Kind::kLibrary)
    return name == "default" ? whole : Symbol{.name = whole.name + "." + std::string(name)};
  // The evaluator reads a variable with dots in its name step by step.
  return {Symbol::Kind::kVariable, UnitOf(*whole.owner.file), whole.name + "." + std::string(name)};
}

Symbol Modules::FindType(ClassRef scope, FileId from, std::string_view name) {
  const std::vector<std::string_view> steps = Split(name, '.');
  Symbol symbol = Find(scope, from, steps[0]);
  for (const std::string_view step : std::span(steps).subspan(1)) symbol = Member(symbol, from, step);
  return symbol;
}

}  // namespace kafkalint::javascript
