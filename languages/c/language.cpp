#include "languages/c/language.h"

#include "resolve/units/codebase.h"

namespace kafkalint::c {
namespace {

constexpr std::string_view kExtensions[] = {"c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx"};
constexpr std::string_view kComments[] = {"//", "/*", "*"};
constexpr std::string_view kProjectFiles[] = {"CMakeLists.txt"};
constexpr std::string_view kMainMarks[] = {"int main("};

}  // namespace

constexpr Language kLanguage = {
    .name = "c",
    .extensions = kExtensions,
    .comment_openers = kComments,
    .is_test = [](std::string_view name) { return name.ends_with("_test.cc") || name.ends_with("_test.cpp"); },
    .project_files = kProjectFiles,
    .main_marks = kMainMarks,
    .read_codebase = ReadCodebase,
};

}  // namespace kafkalint::c
