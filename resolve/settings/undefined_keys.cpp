#include "resolve/settings/undefined_keys.h"

#include <algorithm>
#include <span>

#include "model/path.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"
#include "resolve/settings/word_index.h"

namespace kafkalint {
namespace {

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool MayStartPrograms(std::string_view path) {
  const std::string_view name = FileName(path);
  return IsOneOf(Extension(path), {"yml", "yaml", "env", "sh", "bat", "json", "tf", "tpl", "gradle", "kts", "conf"}) ||
         name.starts_with(".env") || name.starts_with("Dockerfile") ||
         IsOneOf(name, {"Makefile", "Procfile", "pom.xml"});
}

bool MayLoadFiles(std::string_view path) {
  return MayNameProperties(path) || MayStartPrograms(path) || Extension(path) == "properties";
}

/// Such as application.properties.example, which each developer copies.
bool IsSampleFile(std::string_view path) {
  return FileName(path).starts_with("application") && IsAmong(Lower(Extension(Stem(path))), "properties yml yaml");
}

bool IsModuleSource(std::string_view path) { return Contains(path, "src/main/"); }

using PathTest = bool (*)(std::string_view);

std::vector<const SourceFile*> FilesThatPass(const Loader& loader, PathTest is_wanted) {
  std::vector<const SourceFile*> files;
  for (const SourceFile& file : loader.Below("")) {
    if (is_wanted(file.path)) files.push_back(&file);
  }
  return files;
}

template <PathTest IsWanted>
struct WordsIn : WordIndex {
  explicit WordsIn(Loader& loader) : WordIndex(loader, FilesThatPass(loader, IsWanted)) {}
};

template <PathTest IsWanted>
bool IsOutsideSources(std::string_view path) {
  return !IsModuleSource(path) && IsWanted(path);
}

/// Whether such a file holds any of the phrases. The sources of other modules do not count.
template <PathTest IsWanted>
bool IsWrittenIn(const ModuleText& files, std::span<const std::string> phrases) {
  Loader& loader = files.loader();
  const WordIndex& index = loader.Shared<WordsIn<IsOutsideSources<IsWanted>>>();
  if (std::ranges::any_of(phrases, [&](const std::string& phrase) { return index.Holds(phrase); })) return true;
  const std::vector<std::string_view> words(phrases.begin(), phrases.end());
  const auto has_them = [&](const Module* module) {
    return std::ranges::any_of(loader.Below(module->folder), [&](const SourceFile& file) {
      return IsModuleSource(file.path) && IsWanted(file.path) && loader.Mentions(file.id, words);
    });
  };
  return has_them(&files.module()) || std::ranges::any_of(files.module().libraries, has_them);
}

bool IsInComment(std::string_view text, std::size_t at) {
  const std::size_t line_start = text.rfind('\n', at) + 1;
  const std::string_view before = Trim(text.substr(line_start, at - line_start));
  return before.starts_with("//") || before.starts_with("/*") || before.starts_with('*');
}

/// A dotted name at the start of a string or a placeholder.
struct Mention {
  std::string_view name;
  Span span;
  /// It is a whole string, as for getProperty or @ConfigurationProperties.
  bool is_string;
  std::string_view file_text;
};

// The names in the module's code that start with this word.
std::vector<Mention> FindInCode(const ModuleText& files, std::string_view word) {
  constexpr std::string_view kKeyCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-|";
  std::vector<Mention> found;
  for (const FileId file : files.CodeWith(word)) {
    const std::string_view text = files.loader().Text(file);
    for (std::size_t at = text.find(word, 1); at != std::string_view::npos; at = text.find(word, at + 1)) {
      if (!Contains("{\"'", text.substr(at - 1, 1)) || IsInComment(text, at)) continue;
      const std::size_t end = std::min(text.find_first_not_of(kKeyCharacters, at), text.size());
      const Span span{file, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)};
      found.push_back({text.substr(at, end - at), span, text[at - 1] == '"', text});
    }
  }
  return found;
}

// By its name, by a prefix that code goes on to complete, or by a class bound to a prefix that has such a member.
bool MayRead(const Mention& mention, const Property& line) {
  const PropertyName name = ParsePropertyName(mention.name);
  const std::string uniform = Uniform(name);
  const std::string of_line = Uniform(line.name);
  if (uniform == of_line) return true;
  if (!IsBelow(of_line, uniform) || name.size() >= line.name.size()) return false;
  constexpr std::string_view kBindingAnnotations[] = {"ConfigurationProperties", "ConfigProperties", "ConfigMapping"};
  const auto is_in_file = [&](std::string_view word) { return Contains(mention.file_text, word); };
  const NameElement& member = line.name[name.size()];
  return mention.name.ends_with('.') || member.IsIndex() ||
         (mention.is_string && std::ranges::any_of(kBindingAnnotations, is_in_file) &&
          ContainsIgnoreCase(mention.file_text, Uniform({&member, 1})));
}

bool IsSuppliedAtRunTime(std::string_view key) {
  constexpr std::string_view kPrefixes[] = {"random.",
                                            "java.",
                                            "user.",
                                            "os.",
                                            "file.",
                                            "line.",
                                            "path.",
                                            "vcap.",
                                            "project.",
                                            "env.",
                                            "local.",
                                            "spring.embedded.",
                                            "spring.cloud.client.",
                                            "spring.profiles.",
                                            "spring.application.pid",
                                            "spring.application.version",
                                            "spring-boot.",
                                            "catalina.",
                                            "git.",
                                            "build.",
                                            "embedded."};
  // A single word is a variable's or an argument's name, where an application's own keys have parts.
  const bool is_variable = Contains(key, "_") || key == Upper(key) || key.find_first_of(".-") == std::string_view::npos;
  return is_variable || key.find_first_of("/ ") != std::string_view::npos ||
         std::ranges::any_of(kPrefixes, [key](std::string_view prefix) { return key.starts_with(prefix); });
}

bool IsSetAtLaunch(const ModuleText& files, const std::string& key) {
  const std::string forms[] = {VariableFor(key), VariableFor(ReplaceAll(key, "-", ".")),
                               "-D" + key + "=", "--" + key + "=",
                               "- " + key + "=", "name: " + key,
                               "<" + key + ">"};
  return IsWrittenIn<MayStartPrograms>(files, forms);
}

bool MayBeDefined(const ModuleText& files, std::span<const PropertySource* const> documents, const std::string& key) {
  const auto defines = [&](const PropertySource* document) { return document->FindForPlaceholder(key) != nullptr; };
  // Code that has the bare key as a string may well set it, as with System.setProperty.
  const auto is_bare_key = [&key](const Mention& mention) { return mention.is_string && mention.name == key; };
  return IsSuppliedAtRunTime(key) || std::ranges::any_of(documents, defines) ||
         std::ranges::any_of(FindInCode(files, key), is_bare_key) || IsSetAtLaunch(files, key) ||
         files.loader().Shared<WordsIn<IsSampleFile>>().Holds(std::string(AfterLast(key, '.')));
}

std::size_t SharedTail(const PropertyName& one, const PropertyName& other) {
  std::size_t count = 0;
  while (count < std::min(one.size(), other.size()) &&
         Uniform({&one[one.size() - 1 - count], 1}) == Uniform({&other[other.size() - 1 - count], 1})) {
    ++count;
  }
  return count;
}

// A slip of the keyboard, or else the same key under another prefix.
void NoteNearest(const PropertyResolver& resolver, UnresolvedPlaceholder& placeholder) {
  constexpr std::size_t kFurthest = 2;
  const PropertyName name = ParsePropertyName(placeholder.name);
  const std::string uniform = Uniform(name);
  std::size_t best = 1;
  for (const PropertySource* source : resolver.sources) {
    for (const Property& line : source->properties()) {
      const std::size_t distance = EditDistance(uniform, Uniform(line.name), kFurthest);
      const std::size_t score = distance <= kFurthest ? SIZE_MAX - distance : SharedTail(name, line.name);
      if (score <= best) continue;
      best = score;
      placeholder.nearest = line.key;
      placeholder.nearest_span = line.key_span;
    }
  }
}

}  // namespace

std::vector<Span> FindMentions(const ModuleText& files, const Property& line) {
  std::vector<Span> readers;
  for (const Mention& mention : FindInCode(files, Lower(line.name.front().text))) {
    if (MayRead(mention, line)) readers.push_back(mention.span);
  }
  return readers;
}

bool IsFileNamedElsewhere(const ModuleText& files, const std::string& stem) {
  // A name such as kafka-prod.yml may be put together from its parts.
  const std::string base = stem.substr(0, stem.find_first_of("-_"));
  const std::string forms[] = {stem + ".yml", stem + ".yaml",     stem + ".properties", base + "-$",
                               base + "_$",   '"' + base + "-\"", "spring.config.name", "SPRING_CONFIG_"};
  return IsWrittenIn<MayLoadFiles>(files, forms);
}

std::vector<UnresolvedPlaceholder> CertainlyUnresolved(const ModuleText& files,
                                                       std::span<const PropertySource* const> documents,
                                                       const PropertyResolver& resolver) {
  std::vector<UnresolvedPlaceholder> certain;
  for (UnresolvedPlaceholder placeholder : resolver.unresolved()) {
    if (placeholder.kind != UnresolvedPlaceholder::Kind::kLostDollar && resolver.gap) continue;
    if (placeholder.kind == UnresolvedPlaceholder::Kind::kUndefined) {
      // A library leaves its keys to the applications that use it.
      if (files.module().is_library || MayBeDefined(files, documents, placeholder.name)) continue;
      NoteNearest(resolver, placeholder);
    }
    certain.push_back(std::move(placeholder));
  }
  return certain;
}

}  // namespace kafkalint
