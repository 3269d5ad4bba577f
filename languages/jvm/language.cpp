#include "languages/jvm/language.h"

#include "languages/jvm/java.h"
#include "languages/jvm/kotlin.h"
#include "model/path.h"

namespace kafkalint::jvm {
namespace {

constexpr std::string_view kExtensions[] = {"java", "kt"};
constexpr std::string_view kComments[] = {"//", "/*", "*"};

CodeFile Parse(std::string_view text, FileId file, std::string_view path) {
  if (Extension(path) == "java") return java::ParseJava(text, file);
  return kotlin::ParseKotlin(text, file, std::string(Stem(path)) + "Kt");
}

}  // namespace

constexpr Language kLanguage = {
    .name = "jvm",
    .extensions = kExtensions,
    .parse = Parse,
    .comment_openers = kComments,
    .resolve_module = ResolveModule,
};

}  // namespace kafkalint::jvm
