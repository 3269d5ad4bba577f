#include "languages/rust/language.h"

#include "languages/rust/syntax.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/units/codebase.h"

namespace kafkalint::rust {
namespace {

constexpr std::string_view kExtensions[] = {"rs"};
constexpr std::string_view kComments[] = {"//", "/*", "*"};
constexpr std::string_view kManifests[] = {"Cargo.toml"};
constexpr std::string_view kMainMarks[] = {"fn main("};

/// A build script is no more a part of the program than a test is.
bool IsTest(std::string_view name) {
  return IsAmong(name, "build.rs test.rs tests.rs testing.rs testutil.rs testutils.rs") || name.starts_with("test_") ||
         name.ends_with("_test.rs") || name.ends_with("_tests.rs");
}

/// Cargo names an executable after its file, or for a `main.rs` after the folder of the program or the package.
std::size_t NamesExecutable(std::string_view word, std::string_view path) {
  std::string_view name = Stem(path);
  if (name == "main") name = FileName(FileName(Folder(path)) == "src" ? Folder(Folder(path)) : Folder(path));
  return ReplaceAll(FileName(word), "-", "_") == ReplaceAll(name, "-", "_") ? name.size() : 0;
}

}  // namespace

constexpr Language kLanguage = {
    .name = "rust",
    .extensions = kExtensions,
    .parse = [](std::string_view text, FileId file, std::string_view /*path*/) { return ParseRust(text, file); },
    .comment_openers = kComments,
    .is_test = IsTest,
    .project_files = kManifests,
    .main_marks = kMainMarks,
    .names_program = NamesExecutable,
    .read_codebase = ReadCodebase,
};

}  // namespace kafkalint::rust
