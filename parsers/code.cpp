#include "parsers/code.h"

#include "model/path.h"
#include "parsers/code/go.h"
#include "parsers/code/java.h"
#include "parsers/code/kotlin.h"
#include "parsers/code/python.h"

namespace kafkalint {

CodeFile ParseCode(std::string_view text, FileId file, std::string_view path) {
  if (Extension(path) == "java") return java::ParseJava(text, file);
  if (Extension(path) == "kt") return kotlin::ParseKotlin(text, file, std::string(Stem(path)) + "Kt");
  if (Extension(path) == "py") return python::ParsePython(text, file);
  if (Extension(path) == "go") return go::ParseGo(text, file);
  return {.id = file};
}

}  // namespace kafkalint
