#include "languages/go/language.h"

#include "languages/go/syntax.h"
#include "resolve/units/codebase.h"

namespace kafkalint::go {
namespace {

constexpr std::string_view kExtensions[] = {"go"};
constexpr std::string_view kComments[] = {"//", "/*", "*"};
constexpr std::string_view kModuleFiles[] = {"go.mod"};
constexpr std::string_view kMainMarks[] = {"func main("};

}  // namespace

constexpr Language kLanguage = {
    .name = "go",
    .extensions = kExtensions,
    .parse = [](std::string_view text, FileId file, std::string_view /*path*/) { return ParseGo(text, file); },
    .comment_openers = kComments,
    .is_test = [](std::string_view name) { return name.ends_with("_test.go"); },
    .project_files = kModuleFiles,
    .version_files = kModuleFiles,
    .main_marks = kMainMarks,
    .read_codebase = ReadCodebase,
};

}  // namespace kafkalint::go
