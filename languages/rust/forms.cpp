#include "languages/rust/forms.h"

#include <vector>

#include "model/stage.h"
#include "model/text.h"

namespace kafkalint::rust {

const Expr& AttributeArgument(std::span<const Annotation> attributes, std::string_view names, std::string_view key) {
  static const Annotation kNone;
  for (const Annotation& attribute : attributes) {
    if (IsAmong(attribute.name, names) && attribute[key]) return attribute[key];
  }
  return kNone[key];
}

std::string Restyled(std::string_view name, std::string_view style) {
  if (style.empty() || style == "verbatim") return std::string(name);
  if (style == "lowercase") return Lower(name);
  if (style == "UPPERCASE") return Upper(name);
  std::vector<std::string> words = WordsOf(name);
  const bool is_pascal = style == "PascalCase";
  if (is_pascal || style == "camelCase") {
    for (std::size_t i = is_pascal ? 0 : 1; i < words.size(); ++i) words[i].replace(0, 1, Upper(words[i].substr(0, 1)));
    return Join(words, "");
  }
  const std::string joined = Join(words, ContainsIgnoreCase(style, "kebab") ? "-" : "_");
  return ContainsIgnoreCase(style, "screaming") ? Upper(joined) : joined;
}

bool IsSpawn(std::string_view path) { return IsAmong(AfterLast(path, '.'), "spawn spawn_local spawn_blocking"); }

}  // namespace kafkalint::rust
