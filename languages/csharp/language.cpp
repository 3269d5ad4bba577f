#include "languages/csharp/language.h"

#include <algorithm>

#include "languages/csharp/syntax.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/client_api.h"
#include "resolve/units/codebase.h"

namespace kafkalint::csharp {
namespace {

constexpr std::string_view kExtensions[] = {"cs"};
constexpr std::string_view kComments[] = {"//", "/*", "*"};
constexpr std::string_view kMainMarks[] = {" Main("};
constexpr std::string_view kSkippedEndings[] = {"Tests.cs", ".g.cs", ".g.i.cs", ".Designer.cs", ".generated.cs"};

}  // namespace

const ApiTable& Rows() {
  static const ApiTable kTable(WithClientRows(
      kLanguage.name, {ContainerRows(), TextRows(), CollectionRows(), RuntimeRows(), ConfigurationRows(), HostRows()}));
  return kTable;
}

constexpr Language kLanguage = {
    .name = "csharp",
    .extensions = kExtensions,
    .parse = [](std::string_view text, FileId file, std::string_view /*path*/) { return ParseCSharp(text, file); },
    .comment_openers = kComments,
    .is_test =
        [](std::string_view name) {
          return std::ranges::any_of(kSkippedEndings, [name](std::string_view end) { return name.ends_with(end); });
        },
    .main_marks = kMainMarks,
    .read_codebase = ReadCodebase,
};

}  // namespace kafkalint::csharp
