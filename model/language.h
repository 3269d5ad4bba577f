#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "model/code.h"
#include "model/loader.h"
#include "model/stated_facts.h"

namespace kafkalint {

struct Codebase;
struct ModuleInputs;
struct ModuleApplications;

/// Everything that the rest of the program knows of one language. Each is a folder of `languages/`.
struct Language {
  /// Client libraries and frameworks name their language by it.
  std::string_view name;
  std::span<const std::string_view> extensions;
  /// Null where Clang reads the code.
  CodeFile (*parse)(std::string_view text, FileId file, std::string_view path) = nullptr;
  /// What starts a comment, or a further line of one.
  std::span<const std::string_view> comment_openers;
  /// By a file's name. Null where tests are told by their folder alone.
  bool (*is_test)(std::string_view file_name) = nullptr;

  /// Files that mark the folder of a project.
  std::span<const std::string_view> project_files;
  /// Files that may pin the version of a library, the most exact first.
  std::span<const std::string_view> version_files;
  /// A file that starts a program holds one of these. Empty where any file may.
  std::span<const std::string_view> main_marks;
  /// How many bytes of a program's path a word of a command spells. Null where a program is an executable.
  std::size_t (*names_program)(std::string_view word, std::string_view path) = nullptr;

  /// A language sets one of the next two. With this one, its build modules are resolved one by one.
  void (*resolve_module)(const ModuleInputs& inputs, ModuleApplications& result) = nullptr;
  /// With this one, its programs are found by their imports, from the files that mention Kafka.
  Codebase (*read_codebase)(Loader& loader, const StatedFacts& stated,
                            std::span<const SourceFile* const> mentioning) = nullptr;
};

/// The list is in languages/languages.cpp.
std::span<const Language* const> Languages();
/// By a file's name. Null for a file that is not code that we read.
const Language* LanguageOf(std::string_view path);
/// Whether the file is code in a language whose programs are found by their imports, and not by build files.
bool IsImportedCode(std::string_view path);

}  // namespace kafkalint
