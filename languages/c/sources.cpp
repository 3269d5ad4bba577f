#include <algorithm>
#include <array>

#include "languages/c/evaluator.h"
#include "languages/c/includes.h"
#include "languages/c/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/client_api.h"
#include "resolve/units/codebase.h"

namespace kafkalint::c {
namespace {

using Files = std::vector<const SourceFile*>;

/// Of the sources that only call a project's own wrapper, and so may add nothing, no more are compiled.
constexpr std::size_t kMostCallers = 6;
constexpr std::size_t kMostCFilesSearched = 2'000;

/// Everything is linked into one unit, where a name has the file that first declares it.
class LinkedSources final : public Units {
 public:
  LinkedSources(Loader& loader, const Module& module, const StatedFacts& stated, const CodeFile& linked)
      : Units(loader, module, stated, Rows()), linked_(linked) {}

  std::unique_ptr<UnitEvaluator> NewEvaluator(Recorder& recorder) override {
    return std::make_unique<CEvaluator>(*this, recorder);
  }

  Symbol Find(ClassRef scope, FileId from, std::string_view name) override {
    if (std::optional<Symbol> declared = scope ? Declared(*scope.file, name) : std::nullopt)
      return *std::move(declared);
    return Contains(name, "@") ? Imported(from, name) : Symbol{.name = std::string(name)};
  }

  /// A source may declare a function itself, in place of including its header.
  Symbol Imported(FileId /*from*/, std::string_view path) override {
    const auto is_it = [&](const Function& function) { return PlainName(function.name) == PlainName(path); };
    const std::vector<Function>& functions = UnitOf(linked_)->functions;
    if (std::ranges::count_if(functions, is_it) == 1)
      return *Declared(linked_, std::ranges::find_if(functions, is_it)->name);
    return {.name = std::string(PlainName(path).starts_with("rd_kafka_") ? PlainName(path) : path)};
  }

 private:
  const CodeFile& linked_;
};

/// The sources that include one of the headers.
Files CallersOf(Loader& loader, Includes& includes, const std::set<const SourceFile*>& headers) {
  std::vector<std::string_view> names;
  names.reserve(headers.size());
  for (const SourceFile* header : headers) names.push_back(FileName(header->path));
  Files sources;
  for (const SourceFile& file : names.empty() ? std::span<const SourceFile>() : loader.Below("")) {
    if (LanguageOf(file.path) == &kLanguage && !IsHeader(file.path)) sources.push_back(&file);
  }
  if (sources.size() > kMostCFilesSearched)
    std::erase_if(sources, [](const SourceFile* file) { return !file->mentions_kafka; });
  std::erase_if(sources, [&](const SourceFile* file) {
    return !loader.Mentions(file->id, names) || includes.IsOfLibrary(*file) ||
           std::ranges::none_of(includes.Of(*file).headers,
                                [&](const SourceFile* header) { return headers.contains(header); });
  });
  return sources;
}

/// The sources beside headers that only declare their constants.
Files DefiningSources(Loader& loader, Includes& includes, const Files& users) {
  Files sources;
  for (const SourceFile* user : users) {
    for (const SourceFile* header : includes.Of(*user).headers) {
      if (!Contains(loader.Text(header->id), "extern const")) continue;
      for (const std::string_view ending : {".c", ".cc", ".cpp"}) {
        const SourceFile* source =
            loader.Find(std::string(header->path.substr(0, header->path.rfind('.'))).append(ending));
        if (source != nullptr) sources.push_back(source);
      }
    }
  }
  return sources;
}

/// Whether the source calls a Kafka library, as far as can be told without compiling it.
bool UsesLibrary(Includes& includes, const SourceFile& source, const TranslationUnit& unit) {
  const std::string_view text = unit.files[0].text;
  const auto is_own_header = [&](const SourceFile* header) {
    return Stem(header->path) == Stem(source.path) && header->mentions_kafka;
  };
  return !unit.stand_ins.empty() &&
         (!includes.Of(source).stand_ins.empty() || std::ranges::any_of(includes.Of(source).headers, is_own_header) ||
          Contains(text, "rd_kafka_") || Contains(text, "RdKafka") || Contains(text, "kafka::"));
}

std::vector<TranslationUnit> UnitsToCompile(Loader& loader, std::span<const SourceFile* const> mentioning) {
  Includes includes(loader);
  std::vector<TranslationUnit> units;
  std::set<FileId> seen;
  const auto add = [&](TranslationUnit unit) {
    for (UnitFile& part : unit.files) part.is_repeated = !seen.insert(part.id).second && &part != unit.files.data();
    units.push_back(std::move(unit));
  };
  Files users;
  std::set<const SourceFile*> wrappers;
  for (const SourceFile* file : mentioning) {
    if (includes.IsOfLibrary(*file)) continue;
    if (IsHeader(file->path)) {
      if (!includes.Of(*file).stand_ins.empty()) wrappers.insert(file);
    } else if (TranslationUnit unit = includes.UnitFor(*file); UsesLibrary(includes, *file, unit)) {
      add(std::move(unit));
      users.push_back(file);
      // A wrapper's header may hide the library altogether.
      std::ranges::copy_if(includes.Of(*file).headers, std::inserter(wrappers, wrappers.end()),
                           [&](const SourceFile* header) { return Stem(header->path) == Stem(file->path); });
    }
  }
  Files others = DefiningSources(loader, includes, users);
  std::ranges::copy(CallersOf(loader, includes, wrappers), std::back_inserter(others));
  std::ranges::stable_partition(others,
                                [&](const SourceFile* file) { return Contains(loader.Text(file->id), "main("); });
  for (const SourceFile* source : others) {
    if (units.size() < users.size() + kMostCallers && !seen.contains(source->id)) add(includes.UnitFor(*source));
  }
  for (const SourceFile* header : wrappers) {
    if (!seen.contains(header->id)) add(includes.UnitFor(*header));
  }
  return units;
}

}  // namespace

Codebase ReadCodebase(Loader& loader, const StatedFacts& stated, std::span<const SourceFile* const> mentioning) {
  const std::vector<std::string_view> words = ImportWords(kLanguage.name);
  if (std::ranges::none_of(mentioning, [&](const SourceFile* file) { return loader.Mentions(file->id, words); }))
    return {};
  const std::vector<TranslationUnit> units = UnitsToCompile(loader, mentioning);
  if (units.empty()) return {};
  const std::vector<std::shared_ptr<const CodeFile>> facts = loader.Compile(units);
  Codebase code;
  std::vector<const CodeFile*> parts;
  for (std::size_t i = 0; i < units.size(); ++i) {
    parts.push_back(facts[i].get());
    code.files.insert(units[i].files[0].id);
    const SourceFile* source = loader.Find(units[i].files[0].path);
    if (facts[i]->problem && source->mentions_kafka) loader.Report(*facts[i]->problem);
  }
  for (const SourceFile* file : mentioning) code.files.insert(file->id);
  const auto linked = std::make_shared<const CodeFile>(LinkUnit(parts));
  const ClassRef all = code.units.emplace_back(UnitOf(*linked));
  for (const Function& function : all->functions) {
    if (PlainName(function.name) == "main") code.starts.push_back({function.span.file, all, &function});
  }
  code.new_units = [&, linked](const Module& module, std::string_view /*start*/) {
    return std::make_unique<LinkedSources>(loader, module, stated, *linked);
  };
  return code;
}

}  // namespace kafkalint::c
