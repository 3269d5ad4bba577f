#include "frameworks/spring/settings/build_tokens.h"

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;
constexpr std::string_view kNameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";

Value PomProperty(std::string_view name, Span site, Loader& loader, const Module& module) {
  Value unknown = Value::Unknown({Cause::kSuppliedBy, "the build"}, site);
  if (!module.build_file || FileName(loader.Path(*module.build_file)) != "pom.xml") return unknown;
  const Document& pom = loader.ReadDocument(*module.build_file, Syntax::kXml);
  if (pom.roots.empty()) return unknown;
  const Node& project = pom.roots.front();
  for (const Node& profile : project["profiles"].children) {
    if (profile["properties"].Find(name) != nullptr) return unknown;
  }
  const Node& found = name == "project.artifactId" ? project["artifactId"] : project["properties"][name];
  if (!found.IsScalar() || Contains(found.text, "${")) return unknown;
  Value value = Value::Known(found.text, found.span);
  value.certainty = Certainty::kReplaceable;
  return value;
}

// The length of the token at the start of the text, or 0.
std::size_t TokenLength(std::string_view text) {
  if (text.starts_with("{{")) return text.find("}}") == kNotFound ? 0 : text.find("}}") + 2;
  const std::size_t end = text.find_first_not_of(kNameCharacters, 1);
  return text.starts_with('@') && end != kNotFound && end > 1 && text[end] == '@' ? end + 1 : 0;
}

}  // namespace

void FillBuildTokens(Value& value, Loader& loader, const Module& module) {
  if (value.text.starts_with("{cipher}") || (value.text.starts_with("ENC(") && value.text.ends_with(')'))) {
    value = Value::Unknown({Cause::kSecret}, value.span);
  }
  constexpr int kMostTokens = 1000;
  std::string_view rest = value.text;
  Value filled = Value::Known("", value.span);
  int tokens = 0;
  for (std::size_t at = rest.find_first_of("@{"); at != kNotFound && tokens++ < kMostTokens;) {
    const std::size_t length = TokenLength(rest.substr(at));
    if (length == 0) {
      at = rest.find_first_of("@{", at + 1);
      continue;
    }
    const Value token = rest[at] == '@' ? PomProperty(rest.substr(at + 1, length - 2), value.span, loader, module)
                                        : Value::Unknown({Cause::kTemplate}, value.span);
    filled = Concatenate(filled, Value::Known(std::string(rest.substr(0, at))), value.span);
    filled = Concatenate(filled, token, value.span);
    rest.remove_prefix(at + length);
    at = rest.find_first_of("@{");
  }
  if (rest.size() != value.text.size()) value = Concatenate(filled, Value::Known(std::string(rest)), value.span);
}

}  // namespace kafkalint
