#include "resolve/platform/containers/interpolation.h"

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr int kDeepestDefault = 16;
constexpr std::size_t kLongestValue = 65'536;

std::size_t NameLength(std::string_view text) {
  if (!text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0) return 0;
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

/// The first of the two that has a name gives its value.
struct VisibleVariables {
  const Settings& first;
  const Settings& second;

  const Value* Find(std::string_view name) const {
    for (const Settings* variables : {&first, &second}) {
      if (const Setting* variable = variables->Find(name)) return &variable->value;
      if (variables->gap().cause.kind == Cause::kUnreadable) return &variables->gap();
    }
    return nullptr;
  }
};

Value Expand(std::string_view text, Span span, const VisibleVariables& variables, int depth);

Value Lookup(std::string_view reference, Span span, const VisibleVariables& variables, int depth) {
  const std::string_view inside =
      reference.starts_with("${") ? reference.substr(2, reference.size() - 3) : reference.substr(1);
  const std::string_view name = inside.substr(0, NameLength(inside));
  const bool counts_empty = inside.substr(name.size()).starts_with(':');
  const std::string_view modifier = inside.substr(name.size() + (counts_empty ? 1 : 0));
  const bool is_valid = (!reference.starts_with("${") || reference.ends_with('}')) &&
                        (modifier.empty() ? !counts_empty : Contains("-+?", modifier.substr(0, 1)));
  const Value* variable = variables.Find(name);
  const bool is_set = variable != nullptr && !(counts_empty && variable->Is(""));
  if (!is_valid || depth > kDeepestDefault || (variable == nullptr && !modifier.starts_with('-')))
    return Value::Unknown({Cause::kVariablePlaceholder, std::string(name)}, span);
  const bool takes_word = is_set ? modifier.starts_with('+') : modifier.starts_with('-');
  if (!takes_word || (variable != nullptr && variable->certainty == Certainty::kUnknown)) return *variable;
  Value word = Expand(modifier.substr(1), span, variables, depth + 1);
  word.certainty = std::max(word.certainty, Certainty::kReplaceable);
  return word;
}

Value Expand(std::string_view text, Span span, const VisibleVariables& variables, int depth) {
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

Value Interpolated(const Node& scalar, const VisibleVariables& variables) {
  Value written = scalar.ToValue();
  if (written.certainty == Certainty::kUnknown || !Contains(written.text, "$")) return written;
  Value value = Expand(written.text, scalar.span, variables, 0);
  if (written.IsKnown()) return value;
  value.certainty = std::max(value.certainty, Certainty::kHoles);
  value.cause = written.cause;
  return value;
}

/// A name alone takes its value from outside the file.
void SetVariable(const Node& entry, const Value& value, const Settings& outer, Settings& variables) {
  if (entry.key.find(kHole) != std::string::npos) return DoubtVariables(variables, {Cause::kTemplate}, entry.key_span);
  const Setting* passed = entry ? nullptr : outer.Find(entry.key);
  variables.Set({.key = entry.key, .key_span = entry.key_span, .value = passed != nullptr ? passed->value : value});
}

const Node* EnvFileEntries(Loader& loader, FileId file, Settings& variables) {
  const Document& document = loader.ReadDocument(file, Syntax::kDotEnv);
  if (document.roots.empty()) DoubtVariables(variables, {Cause::kUnreadable, "an environment file"}, {file});
  return document.roots.empty() ? nullptr : document.roots.data();
}

}  // namespace

Value Interpolate(const Node& scalar, const Settings& variables) {
  return Interpolated(scalar, {variables, variables});
}

void ReadEnvFile(Loader& loader, FileId file, const Settings& outer, Settings& variables) {
  const Node* entries = EnvFileEntries(loader, file, variables);
  if (entries == nullptr) return;
  for (const Node& entry : entries->children)
    SetVariable(entry, entry.quoted ? entry.ToValue() : Interpolated(entry, {outer, variables}), outer, variables);
}

void ReadRawEnvFile(Loader& loader, FileId file, const Settings& outer, Settings& variables) {
  const Node* entries = EnvFileEntries(loader, file, variables);
  if (entries == nullptr) return;
  for (const Node& entry : entries->children) {
    std::string_view rest = loader.Text(file).substr(entry.key_span.end);
    rest = rest.substr(0, rest.find_first_of("\r\n"));
    const Span span = {file, entry.key_span.end + 1, entry.key_span.end + static_cast<std::uint32_t>(rest.size())};
    if (entry && (!rest.starts_with('=') || entry.span.end > span.end || !entry.ToValue().IsKnown()))
      return DoubtVariables(variables, {Cause::kUnreadable, "an environment file"}, entry.span);
    SetVariable(entry, entry ? Value::Known(std::string(rest.substr(1)), span) : entry.ToValue(), outer, variables);
  }
}

void DoubtVariables(Settings& variables, const Cause& cause, Span where) {
  for (Setting& variable : variables) variable.value = Value::Unknown(cause, where);
  variables.Open(cause, where);
}

}  // namespace kafkalint
