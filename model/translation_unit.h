#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/code.h"
#include "model/span.h"

// What kafkalint and kafkalint-clang say to each other. The latter opens no file of the project itself.
namespace kafkalint {

/// All that is taken from a compile command.
struct CompileFlags {
  /// Relative to the root of the analysis.
  std::vector<std::string> include_folders;
  /// Headers that `-include` puts before the source, as the command names them.
  std::vector<std::string> forced_includes;
  /// Each starts with -D, -U, -std= or -x.
  std::vector<std::string> options;
};

struct UnitFile {
  FileId id = kNoFile;
  /// Relative to the root of the analysis.
  std::string path;
  std::string text;
  /// Another unit has the header too, and gives the bodies of its functions.
  bool is_repeated = false;
};

struct TranslationUnit {
  /// The source, then the project's headers that it leads to.
  std::vector<UnitFile> files;
  CompileFlags flags;
  /// The Kafka libraries that it uses, by the names of kafkalint-clang's own headers for them.
  std::vector<std::string> stand_ins;
  /// Includes of other libraries, which are taken as empty whether or not the machine has them.
  std::vector<std::string> skipped_headers;
  /// Clang's options for the language and standard that the code shows. Those among `flags` come after them.
  std::vector<std::string> language;
  /// The headers of C++'s standard library that its files include.
  std::vector<std::string> standard_headers;
  /// What kafkalint-clang answered for the standard headers of several units: a unit without files asks for that.
  std::string precompiled;
};

/// kafkalint-clang is given this much processor time and memory for a translation unit.
inline constexpr int kClangSeconds = 8;
inline constexpr std::uint64_t kClangBytes = std::uint64_t{1} << 30U;
/// Its exit statuses, besides zero.
inline constexpr int kClangOtherVersion = 2;
inline constexpr int kClangOutOfMemory = 3;

std::string Encode(const TranslationUnit& unit);
std::string Encode(const CodeFile& facts);
/// Nothing for bytes that are cut short or come from another version.
std::optional<TranslationUnit> DecodeUnit(std::string_view bytes);
std::optional<CodeFile> DecodeFacts(std::string_view bytes);

}  // namespace kafkalint
