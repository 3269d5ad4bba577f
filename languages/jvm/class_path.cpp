#include "languages/jvm/class_path.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "model/framework.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint::jvm {
namespace {

/// Marks a class of a project whose files have no package.
constexpr std::string_view kNoPackage = ".";

bool IsTrusted(std::string_view full_name) {
  static constexpr auto kPackages = std::to_array<std::string_view>({"java.",
                                                                     "javax.",
                                                                     "jakarta.",
                                                                     "kotlin.",
                                                                     "lombok.",
                                                                     "org.apache.kafka.",
                                                                     "io.confluent.",
                                                                     "com.google.common.",
                                                                     "org.apache.commons.lang",
                                                                     "com.typesafe.config.",
                                                                     "io.ktor.",
                                                                     "io.vertx.core.",
                                                                     "io.vertx.kafka.",
                                                                     "io.vertx.kotlin.",
                                                                     "io.vertx.rxjava",
                                                                     "io.vertx.reactivex.",
                                                                     "io.vertx.mutiny.",
                                                                     "com.google.gson.Gson",
                                                                     "org.koin.",
                                                                     "reactor.kafka.",
                                                                     "org.yaml.snakeyaml.",
                                                                     "com.sksamuel.hoplite.",
                                                                     "com.natpryce.konfig.",
                                                                     "com.fasterxml.jackson.databind.ObjectMapper",
                                                                     "com.fasterxml.jackson.databind.json.",
                                                                     "com.fasterxml.jackson.dataformat.yaml.",
                                                                     "com.fasterxml.jackson.module.kotlin"});
  const auto holds_it = [&](std::string_view package) {
    return full_name.starts_with(package[0]) && full_name.starts_with(package);
  };
  if (std::ranges::any_of(kPackages, holds_it)) return !full_name.starts_with("org.apache.kafka.examples.");
  return std::ranges::any_of(Frameworks(),
                             [&](const Framework* each) { return std::ranges::any_of(each->packages, holds_it); });
}

std::string Qualify(std::string_view package, std::string_view name) {
  return std::string(package).append(kNoPackage).append(name);
}

/// "a.b.Outer.Inner" as "a.b" and "Outer.Inner".
std::pair<std::string_view, std::string_view> SplitPackage(std::string_view name) {
  std::size_t at = 0;
  while (!IsCapitalised(name.substr(at)) && name.find('.', at) != std::string_view::npos) at = name.find('.', at) + 1;
  return {name.substr(0, at == 0 ? 0 : at - 1), name.substr(at)};
}

bool HasStatic(ClassRef type, std::string_view member) {
  return std::ranges::any_of(type->FieldsNamed(member), &Variable::is_static) ||
         std::ranges::any_of(type->FunctionsNamed(member), &Function::is_static);
}

/// Which of a file's `import x.*` a class from a library most likely came by.
std::string_view WildcardFor(const CodeFile& file, std::string_view name) {
  std::string_view found;
  for (const Import& import : file.imports) {
    if (import.alias != "*") continue;
    const std::string_view package = import.path;
    const bool is_serde = name.ends_with("erializer");
    const bool is_json = Contains(name, "Json") || name.starts_with("ErrorHandling");
    if (name.starts_with("Serdes.") && package == "org.apache.kafka.common.serialization") return package;
    if ((is_serde && !is_json && !name.starts_with("Kafka") && package == "org.apache.kafka.common.serialization") ||
        (is_serde && is_json && package == "org.springframework.kafka.support.serializer") ||
        (name.ends_with("Assignor") && package == "org.apache.kafka.clients.consumer") ||
        (name.ends_with("Partitioner") && package == "org.apache.kafka.clients.producer")) {
      return package;
    }
    if (name.starts_with("Kafka") && Contains(package, "kafka")) {
      if (IsTrusted(package)) return {};
      if (package.starts_with("io.") || package.starts_with("reactor.")) found = package;
    }
  }
  return found;
}

}  // namespace

bool IsCapitalised(std::string_view word) {
  return !word.empty() && std::isupper(static_cast<unsigned char>(word[0])) != 0;
}

bool IsSourceCode(std::string_view path) { return path.ends_with(".java") || path.ends_with(".kt"); }

std::string_view ApiNameOf(std::string_view full_name) {
  return IsTrusted(full_name) || SplitPackage(full_name).second == full_name ? AfterLast(full_name, '.') : "";
}

ClassPath::ClassPath(Loader& loader, const Module& module) : Program(loader, module) {
  const auto add = [&](const Module& part) {
    for (const SourceFile* file : part.files) {
      if (!IsSourceCode(file->path)) continue;
      sources_.push_back(file);
      if (!file->mentions_kafka) continue;
      kafka_files_.push_back(file->id);
      if (const auto& problem = Read(*file).problem) loader.Report(*problem);
      std::ranges::copy(ClassesOf(*file), std::back_inserter(kafka_classes_));
    }
  };
  add(module);
  for (const Module* library : module.libraries) add(*library);
  std::ranges::sort(kafka_files_);
}

void ClassPath::TakeAsKafkaCode(std::span<const std::string_view> words) {
  for (const SourceFile* file : sources_) {
    const auto at = std::ranges::lower_bound(kafka_files_, file->id);
    if ((at != kafka_files_.end() && *at == file->id) || !loader().Mentions(file->id, words)) continue;
    kafka_files_.insert(at, file->id);
    if (const auto& problem = Read(*file).problem) loader().Report(*problem);
    std::ranges::copy(ClassesOf(*file), std::back_inserter(kafka_classes_));
  }
}

const CodeFile& ClassPath::Read(const SourceFile& file) { return loader().ReadCode(file.id); }

bool ClassPath::MentionsKafka(ClassRef type) const { return std::ranges::binary_search(kafka_files_, type.file->id); }

bool ClassPath::IsOwn(ClassRef type) const {
  return std::ranges::binary_search(module().files, type.file->id, {}, &SourceFile::id);
}

std::vector<ClassRef> ClassPath::ClassesOf(const SourceFile& file) {
  const CodeFile& code = Read(file);
  std::vector<ClassRef> classes;
  classes.reserve(code.classes.size());
  for (const Class& decl : code.classes) classes.push_back({&code, &decl});
  return classes;
}

std::vector<ClassRef> ClassPath::ClassesMentioning(std::span<const std::string_view> words) {
  std::vector<ClassRef> classes;
  for (const SourceFile* file : sources_) {
    if (loader().Mentions(file->id, words)) std::ranges::copy(ClassesOf(*file), std::back_inserter(classes));
  }
  return classes;
}

/// The file that a class's name and package point to by convention.
const SourceFile* ClassPath::FileOf(std::string_view full_name) {
  if (by_stem_.empty()) {
    for (const SourceFile* file : sources_) by_stem_.emplace(Stem(file->path), file);
  }
  const auto [package, name] = SplitPackage(full_name);
  const std::string folder = ReplaceAll(package, ".", "/");
  const SourceFile* best = nullptr;
  const auto rank = [&](const SourceFile* file) { return std::pair(!IsInside(file->path, module().folder), file->id); };
  for (auto [each, end] = by_stem_.equal_range(name.substr(0, name.find('.'))); each != end; ++each) {
    const SourceFile* file = each->second;
    const bool fits = (!folder.empty() && Folder(file->path).ends_with(folder)) || Read(*file).package == package;
    if (fits && (best == nullptr || rank(file) < rank(best))) best = file;
  }
  return best;
}

/// Kotlin puts a class, a constant or a function in any file of its package.
ClassRef ClassPath::FindAtTop(std::string_view package, std::string_view member) {
  const auto [entry, is_new] = kotlin_files_by_word_.try_emplace(Qualify(package, member));
  if (!kotlin_files_) kotlin_files_ = KotlinFilesByPackage(loader(), sources_);
  if (const auto files = kotlin_files_->find(std::string(package)); is_new && files != kotlin_files_->end()) {
    const WordIndex& words = kotlin_words_.try_emplace(files->first, loader(), files->second).first->second;
    for (const FileId file : words.Candidates(member)) {
      if (loader().Mentions(file, std::array{member}))
        std::ranges::copy(ClassesOf(*loader().Find(loader().Path(file))), std::back_inserter(entry->second));
    }
  }
  for (const ClassRef type : entry->second) {
    if (type.file->package == package && (type->is_file ? HasStatic(type, member) : type->name == member)) return type;
  }
  return {};
}

ClassRef ClassPath::FindByFullName(std::string_view name) {
  if (const auto known = classes_.find(name); known != classes_.end()) return known->second;
  ClassRef found;
  if (!IsTrusted(name)) {
    const auto [package, nested] = SplitPackage(name);
    if (const SourceFile* file = FileOf(name)) found = InFile(Read(*file), nested);
    if (!found) {
      const ClassRef top = FindAtTop(package, nested.substr(0, nested.find('.')));
      if (top && !top->is_file) found = InFile(*top.file, nested);
    }
  }
  return classes_[std::string(name)] = found;
}

std::string ClassPath::WorkOutFullName(ClassRef scope, std::string_view name) {
  const std::string_view first = name.substr(0, name.find('.'));
  const CodeFile& file = *scope.file;
  if (!IsCapitalised(first)) return std::string(name);
  const auto declared_here = [&](const std::string& nested) {
    const ClassRef type = InFile(file, nested);
    if (type) classes_[Qualify(file.package, nested)] = type;
    return static_cast<bool>(type);
  };
  for (ClassRef outer = scope; outer; outer = outer.Outer()) {
    const std::string nested = outer->name + "." + std::string(name);
    if (declared_here(nested)) return Qualify(file.package, nested);
  }
  if (declared_here(std::string(name))) return Qualify(file.package, name);
  if (const auto import = std::ranges::find(file.imports, first, &Import::alias); import != file.imports.end()) {
    return import->path + std::string(name.substr(first.size()));
  }
  const bool is_kotlin = loader().Path(file.id).ends_with(".kt");
  const auto exists = [&](const std::string& full) {
    return FileOf(full) != nullptr || (is_kotlin && FindByFullName(full));
  };
  if (exists(Qualify(file.package, name))) return Qualify(file.package, name);
  for (const Import& import : file.imports) {
    if (import.alias != "*" || IsTrusted(import.path)) continue;
    const std::string full = Qualify(import.path, name);
    // The members of a class have no files of their own.
    if (IsCapitalised(AfterLast(import.path, '.')) ? static_cast<bool>(FindByFullName(full)) : exists(full))
      return full;
  }
  const std::string_view package = WildcardFor(file, name);
  return package.empty() ? std::string(name) : Qualify(package, name);
}

std::string ClassPath::FullName(ClassRef scope, std::string_view name) {
  if (name.empty() || !scope) return std::string(name);
  const auto [entry, is_new] = full_names_.try_emplace({scope.decl, std::string(name)});
  if (is_new) entry->second = WorkOutFullName(scope, name);
  return entry->second;
}

TypeName ClassPath::FullType(ClassRef scope, const TypeName& type) {
  TypeName full{FullName(scope, type.name)};
  for (const TypeName& argument : type.arguments) full.arguments.push_back(FullType(scope, argument));
  return full;
}

ClassRef ClassPath::FindClass(ClassRef scope, std::string_view name) {
  const std::string full = FullName(scope, name);
  return Contains(full, ".") ? FindByFullName(full) : ClassRef{};
}

std::string ClassPath::ApiName(ClassRef scope, std::string_view name) {
  return std::string(ApiNameOf(FullName(scope, name)));
}

bool ClassPath::Implements(ClassRef type, std::string_view api) {
  return std::ranges::any_of(Lineage(type), [&](ClassRef each) {
    return std::ranges::any_of(each->supertypes,
                               [&](const TypeName& above) { return ApiName(each, above.name) == api; });
  });
}

ClassRef ClassPath::FindStaticOwner(ClassRef scope, std::string_view member) {
  const CodeFile& file = *scope.file;
  for (const Class& decl : file.classes) {
    if (decl.is_file && HasStatic({&file, &decl}, member)) return {&file, &decl};
  }
  const bool is_kotlin = loader().Path(file.id).ends_with(".kt");
  const auto at_top = [&](std::string_view package) {
    const ClassRef top = is_kotlin ? FindAtTop(package, member) : ClassRef{};
    return top && top->is_file ? top : ClassRef{};
  };
  for (const Import& import : file.imports) {
    if ((import.alias != member && import.alias != "*") || IsTrusted(import.path)) continue;
    const std::string above =
        ReplaceAll(import.alias == "*" ? import.path : import.path.substr(0, import.path.rfind('.')), ".Companion", "");
    const ClassRef owner = IsCapitalised(AfterLast(above, '.'))
                               ? FindByFullName(Contains(above, ".") ? above : Qualify("", above))
                               : at_top(above);
    if (owner && HasStatic(owner, member)) return owner;
  }
  return at_top(file.package);
}

const Annotation* ClassPath::Annotated(ClassRef scope, const std::vector<Annotation>& annotations,
                                       std::string_view api) {
  const auto found = std::ranges::find_if(annotations, [&](const Annotation& annotation) {
    return AfterLast(annotation.name, '.') == api && ApiName(scope, annotation.name) == api;
  });
  return found == annotations.end() ? nullptr : &*found;
}

ClassRef ClassPath::FindFileClass(std::string_view name, std::string_view member) {
  const ClassRef type = FindByFullName(Contains(name, ".") ? std::string(name) : Qualify("", name));
  return type ? type : FindAtTop(SplitPackage(name).first, member);
}

const SourceFile* ClassPath::FindResource(std::string_view name) const {
  const std::vector<const SourceFile*> all = FindResources(name);
  return all.empty() ? nullptr : all[0];
}

std::vector<const SourceFile*> ClassPath::FindResources(std::string_view name) const {
  std::vector<const SourceFile*> files;
  while (name.starts_with('/')) name.remove_prefix(1);
  std::vector<const Module*> parts = module().libraries;
  parts.insert(parts.begin(), &module());
  for (const Module* part : parts) {
    for (const char* folder : {"src/main/resources/", "resources/", "src/"}) {
      const std::optional<std::string> path = JoinPath(part->folder, folder + std::string(name));
      if (const SourceFile* file = path ? loader().Find(*path) : nullptr) files.push_back(file);
    }
  }
  return files;
}

}  // namespace kafkalint::jvm
