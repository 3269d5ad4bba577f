#include "languages/rust/crates.h"

#include <algorithm>
#include <cctype>

#include "languages/rust/forms.h"
#include "languages/rust/language.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint::rust {
namespace {

constexpr std::size_t kMostLookUps = 400;
constexpr int kDeepestModule = 32;
/// Their types are those of the standard library, or are used alike.
constexpr std::string_view kStandardCrates = "std core alloc tokio once_cell parking_lot indexmap hashbrown secrecy";

std::string Dotted(std::string_view first, std::string_view second) {
  return std::string(first) + (first.empty() || second.empty() ? "" : ".") + std::string(second);
}

/// The first step of a path, and the rest.
std::pair<std::string_view, std::string> FirstStep(std::string_view path) {
  const std::size_t dot = std::min(path.find('.'), path.size());
  return {path.substr(0, dot), std::string(path.substr(std::min(dot + 1, path.size())))};
}

/// A crate exports a type under several paths, so the modules before it are left out.
Symbol LibrarySymbol(std::string_view path) {
  // Another crate may export the client's.
  if (const std::size_t at = path.find(".rdkafka."); at != std::string_view::npos) path.remove_prefix(at + 1);
  const std::string_view crate = FirstStep(path).first;
  for (const std::string_view step : Split(path, '.')) {
    if (step.empty() || std::isupper(static_cast<unsigned char>(step[0])) == 0) continue;
    const std::string_view type = path.substr(static_cast<std::size_t>(step.data() - path.data()));
    return {.name = type == path || IsAmong(crate, kStandardCrates) ? std::string(type) : Dotted(crate, type)};
  }
  return {.name = std::string(path)};
}

bool HasRow(std::string_view name) {
  return std::ranges::any_of(std::array{"::", "=", "<convert>"},
                             [&](const char* kind) { return Rows().Find(kind, name) != nullptr; });
}

std::optional<Symbol> OwnMember(ClassRef type, std::string_view name) {
  if (const auto functions = type->FunctionsNamed(name); !functions.empty())
    return Symbol{Symbol::Kind::kFunction, type, std::string(name), functions[0]};
  if (std::ranges::none_of(type->FieldsNamed(name), &Variable::is_static)) return std::nullopt;
  return Symbol{Symbol::Kind::kVariable, type, std::string(name)};
}

void AddImplWords(std::string_view text, std::set<std::string>& words) {
  for (std::size_t at = text.find("impl"); at != std::string_view::npos; at = text.find("impl", at + 1)) {
    if (at > 0 && text[at - 1] != '\n') continue;
    std::string head(text.substr(at, 400));
    head.resize(std::min(head.find('{'), head.size()));
    std::ranges::replace_if(head, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
    for (const std::string_view word : Split(head, ' ')) words.emplace(word);
  }
}

}  // namespace

FileId Crates::FileOfModule(FileId parent, const Import& declaration) {
  const std::string_view path = loader_.Path(parent);
  const std::string name = declaration.path.substr(kModuleFile.size());
  const std::string below = std::string(Stem(path)) + "/" + name;
  // A crate's root and a mod.rs have their modules beside them.
  for (const std::string& each : {name, below + ".rs", below + "/mod.rs", name + ".rs", name + "/mod.rs"}) {
    const SourceFile* file = loader_.Find(JoinPath(Folder(path), each).value_or(""));
    if (file != nullptr && file->id != parent && each.ends_with(".rs")) return file->id;
  }
  return kNoFile;
}

FileId Crates::Parent(FileId file) {
  const std::string_view path = loader_.Path(file);
  if (IsAmong(FileName(path), "lib.rs main.rs")) return kNoFile;
  const std::string folder(Folder(FileName(path) == "mod.rs" ? Folder(path) : path));
  const auto declares_it = [&](const SourceFile* other) {
    return other != nullptr && other->id != file &&
           std::ranges::any_of(loader_.ReadCode(other->id).imports, [&](const Import& import) {
             return import.path.starts_with(kModuleFile) && FileOfModule(other->id, import) == file;
           });
  };
  if (const SourceFile* above = loader_.Find(folder + ".rs"); declares_it(above)) return above->id;
  for (const char* name : {"mod.rs", "lib.rs", "main.rs"}) {
    if (const SourceFile* beside = loader_.Find(JoinPath(folder, name).value_or("")); declares_it(beside))
      return beside->id;
  }
  return kNoFile;
}

FileId Crates::Root(FileId file) {
  for (int depth = 0; depth < kDeepestModule; ++depth) {
    const FileId parent = Parent(file);
    if (parent == kNoFile) break;
    file = parent;
  }
  return file;
}

std::optional<Symbol> Crates::Declared(const CodeFile& code, std::string_view name, const std::string& rest,
                                       Search& search) {
  const ClassRef type = InFile(code, name);
  if (!type) return rest.empty() ? OwnMember(UnitOf(code), name) : std::nullopt;
  if (rest.empty()) return Symbol{Symbol::Kind::kClass, type, type->name};
  if (!type->supertypes.empty() && type->supertypes[0].name == kAliasOf)
    return FromFile(code.id, Dotted(type->supertypes[0].arguments[0].name, rest), search);
  return search.takes_members ? std::optional(MemberOf(type, rest)) : std::nullopt;
}

std::optional<Symbol> Crates::InModule(FileId file, const std::string& path, Search& search) {
  if (file == kNoFile || search.visited.size() > kMostLookUps || !search.visited.emplace(file, path).second)
    return std::nullopt;
  const CodeFile& code = loader_.ReadCode(file);
  if (code.classes.empty()) return std::nullopt;
  if (path.empty()) return Symbol{Symbol::Kind::kUnit, UnitOf(code)};
  std::string name;
  for (std::string rest = path; !rest.empty();) {
    auto [step, after] = FirstStep(rest);
    if (step == "super" || step == "self") return InModule(step == "self" ? file : Parent(file), after, search);
    name = Dotted(name, step);
    rest = std::move(after);
    if (std::optional<Symbol> own = Declared(code, name, rest, search)) return own;
    std::optional<Symbol> module;
    for (const Import& import : code.imports) {
      // `use dotenv::dotenv` does not hide the crate.
      if (import.alias != name || (!rest.empty() && FirstStep(import.path).first == name)) continue;
      if (import.path == kInlineModule) {
        if (rest.empty()) module = Symbol{Symbol::Kind::kUnit, UnitOf(code), name};
        continue;
      }
      const std::optional<Symbol> found = import.path.starts_with(kModuleFile)
                                              ? InModule(FileOfModule(file, import), rest, search)
                                              : FromFile(file, Dotted(import.path, rest), search);
      if (found && found->kind != Symbol::Kind::kUnit) return found;
      if (found) module = found;
    }
    if (module) return module;
  }
  for (const Import& import : search.takes_globs ? code.imports : std::span<const Import>()) {
    if (import.alias != "*") continue;
    if (std::optional<Symbol> found = ThroughGlob(file, import, path, search)) return found;
  }
  return std::nullopt;
}

/// Of a library's names, only those with a row are known to be in it.
std::optional<Symbol> Crates::ThroughGlob(FileId file, const Import& glob, const std::string& path, Search& search) {
  const Symbol whole = Remembered(file, glob.path, false);
  if (whole.kind == Symbol::Kind::kUnit) return InModule(whole.owner.file->id, Dotted(whole.name, path), search);
  if (whole.kind == Symbol::Kind::kClass) return OwnMember(whole.owner, path);
  Symbol member = LibrarySymbol(Dotted(whole.name, path));
  return HasRow(member.name) ? std::optional(std::move(member)) : std::nullopt;
}

std::optional<Symbol> Crates::FromFile(FileId file, const std::string& path, Search& search) {
  const auto [first, rest] = FirstStep(path);
  if (first == "crate") return InModule(Root(file), rest, search);
  if (first == "std") return LibrarySymbol(path);
  std::optional<Symbol> found = InModule(file, path, search);
  if (found || first == "self" || first == "super") return found;
  if (const Package* package = packages_.Of(loader_.Path(file))) {
    const auto dependency = package->dependencies.find(first);
    if (dependency != package->dependencies.end() && dependency->second->library != kNoFile)
      return InModule(dependency->second->library, rest, search);
  }
  return LibrarySymbol(path);
}

Symbol Crates::Remembered(FileId file, std::string_view path, bool takes_globs) {
  return symbols_.Of({file, takes_globs, std::string(path)}, [&] {
    Search search = {.takes_globs = takes_globs, .takes_members = takes_globs};
    return FromFile(file, std::string(path), search).value_or(Symbol{.name = std::string(path)});
  });
}

Symbol Crates::Resolve(FileId file, std::string_view path) {
  const bool is_built_in = file == kNoFile || path.ends_with('>') || path.ends_with('!');
  return is_built_in ? Symbol{.name = std::string(path)} : Remembered(file, path, true);
}

Symbol Crates::MemberOf(ClassRef type, std::string_view name) {
  if (std::optional<Symbol> own = OwnMember(type, name)) return *std::move(own);
  std::vector<ClassRef> parts = ImplsOf({Symbol::Kind::kClass, type, type->name}, type.file->id);
  for (const ClassRef impl : parts) {
    if (std::optional<Symbol> found = OwnMember(impl, name)) return *std::move(found);
  }
  parts.push_back(type);
  for (const ClassRef part : parts) {
    for (const TypeName& trait : part->supertypes) {
      const Symbol declared = ResolveType(part.file->id, trait.name);
      if (declared.kind != Symbol::Kind::kClass) continue;
      if (std::optional<Symbol> found = OwnMember(declared.owner, name)) return *std::move(found);
    }
  }
  return {.owner = type, .name = Dotted(type.SimpleName(), name)};
}

/// A type is never the member of another, and looking for one would lead back here.
Symbol Crates::ResolveType(FileId file, std::string_view path) {
  Search search = {.takes_members = false};
  return FromFile(file, std::string(path), search).value_or(Symbol());
}

const Crates::Index& Crates::ImplIndex(const Package* package) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = impl_indexes_.try_emplace(package);
  if (!is_new) return entry->second;
  for (const SourceFile& file : loader_.Below(package != nullptr ? package->folder : "")) {
    if (!file.path.ends_with(".rs") || packages_.Of(file.path) != package) continue;
    std::set<std::string> words;
    loader_.Scan(file.id, [&](std::string_view text) { AddImplWords(text, words); });
    for (const std::string& word : words) entry->second[word].push_back(file.id);
  }
  return entry->second;
}

std::vector<ClassRef> Crates::ImplsOf(const Symbol& type, FileId near) {
  const std::string_view name = AfterLast(type.name, '.');
  const Index& index = ImplIndex(packages_.Of(loader_.Path(near)));
  const auto files = index.find(name);
  std::vector<ClassRef> impls;
  for (const FileId file : files != index.end() ? files->second : std::span<const FileId>()) {
    const CodeFile& code = loader_.ReadCode(file);
    for (const Class& each : code.classes) {
      if (!each.name.starts_with(kImplOf) || AfterLast(each.name, '.') != name) continue;
      if (ResolveType(file, each.supertypes[0].arguments[0].name).owner == type.owner) impls.push_back({&code, &each});
    }
  }
  return impls;
}

}  // namespace kafkalint::rust
