#include "resolve/platform/containers/interpolation.h"

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr int kDeepestDefault = 16;
constexpr std::size_t kLongestValue = 65'536;

std::size_t NameLength(std::string_view text) {
  const auto in_name = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
  return static_cast<std::size_t>(std::ranges::find_if_not(text, in_name) - text.begin());
}

/// The length of the `${...}` or `$NAME` that `text` starts with, or zero.
std::size_t ReferenceLength(std::string_view text) {
  if (!text.starts_with("${")) return NameLength(text.substr(1)) == 0 ? 0 : NameLength(text.substr(1)) + 1;
  int depth = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    depth += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
    if (depth == 0) return at + 1;
  }
  return text.size();
}

Value Expand(std::string_view text, Span span, const Settings& variables, int depth);

Value Lookup(std::string_view reference, Span span, const Settings& variables, int depth) {
  const std::string_view inside =
      reference.starts_with("${") ? reference.substr(2, reference.size() - 3) : reference.substr(1);
  const std::string_view name = inside.substr(0, NameLength(inside));
  std::string_view modifier = inside.substr(name.size());
  const Setting* variable = variables.Find(name);
  const bool is_set = variable != nullptr && !(modifier.starts_with(':') && variable->value.Is(""));
  if (modifier.starts_with(':')) modifier.remove_prefix(1);
  if (is_set && !modifier.starts_with('+')) return variable->value;
  if (!modifier.starts_with('-') || depth > kDeepestDefault) {
    return Value::Unknown({Cause::kVariablePlaceholder, std::string(name)}, span);
  }
  Value fallback = Expand(modifier.substr(1), span, variables, depth + 1);
  fallback.certainty = std::max(fallback.certainty, Certainty::kReplaceable);
  return fallback;
}

Value Expand(std::string_view text, Span span, const Settings& variables, int depth) {
  if (text.starts_with('$') && ReferenceLength(text) == text.size()) {
    Value whole = Lookup(text, span, variables, depth);
    NoteOrigin(whole, Value::Known("", span));
    return whole;
  }
  Value result = Value::Known("", span);
  while (!text.empty()) {
    if (result.text.size() + text.size() > kLongestValue)
      return Value::Unknown({Cause::kLimit, "the value's length"}, span);
    const std::size_t reference = text.starts_with('$') ? ReferenceLength(text) : 0;
    const std::size_t literal = text.starts_with('$') ? 1 : std::min(text.find('$'), text.size());
    result = Concatenate(result,
                         reference > 0 ? Lookup(text.substr(0, reference), span, variables, depth)
                                       : Value::Known(std::string(text.substr(0, literal))),
                         span);
    text.remove_prefix(reference > 0 ? reference : text.starts_with("$$") ? 2 : literal);
  }
  return result;
}

}  // namespace

Value Interpolate(const Node& scalar, const Settings& variables) {
  Value written = scalar.ToValue();
  return written.IsKnown() && Contains(written.text, "$") ? Expand(written.text, scalar.span, variables, 0) : written;
}

void ReadEnvFile(Loader& loader, FileId file, const Settings& outer, Settings& variables) {
  const Document& document = loader.ReadDocument(file, Syntax::kDotEnv);
  if (document.roots.empty()) return variables.Open({Cause::kUnreadable, "an environment file"}, {file});
  Settings visible = outer;
  for (const Node& entry : document.roots[0].children) {
    const Setting variable = {.key = entry.key,
                              .key_span = entry.key_span,
                              .value = entry.quoted ? entry.ToValue() : Interpolate(entry, visible)};
    visible.Set(variable);
    variables.Set(variable);
  }
}

}  // namespace kafkalint
