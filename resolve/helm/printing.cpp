#include "resolve/helm/printing.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "model/text.h"
#include "model/value.h"
#include "resolve/helm/scalars.h"

namespace kafkalint::helm {
namespace {

Text Hole() { return {std::string(1, kHole), {}}; }

Text From(std::string_view bytes, const Datum& value) {
  return Written(bytes, value.span, value.is_guess ? Origin::Kind::kGuess : Origin::Kind::kValue);
}

/// What a condition left undecided cannot be kept inside quotes.
Text Flattened(const Text& text) {
  const std::size_t first = text.text.find_first_of("\x01\x02\x03\x04");
  if (first == std::string::npos) return text;
  Text known = Slice(text, 0, first);
  known.text += kHole;
  return known;
}

Text Between(char quote, const Text& inside) {
  Text text = {std::string(1, quote), {}};
  Append(text, inside);
  text.text += quote;
  return text;
}

Text Padded(Text text, std::string_view flags, std::size_t width) {
  if (text.text.size() >= width) return text;
  if (HasUnknown(text) || HasGuess(text) || std::ranges::any_of(text.text, [](char c) { return c < 0 || c == '-'; }))
    return Hole();
  const std::size_t lacking = width - text.text.size();
  Text padded = {std::string(Contains(flags, "-") ? 0 : lacking, Contains(flags, "0") ? '0' : ' '), {}};
  Append(padded, text);
  padded.text.resize(width, ' ');
  return padded;
}

/// A verb that does not suit its argument prints an error, which no chart means.
Text Formatted(Heap& heap, char verb, const std::string& precision, const Datum& value) {
  const bool is_string = value.text != nullptr;
  if (verb == 'f' && value.Is(Datum::Kind::kFloat) && std::abs(value.real) < 1e21) {
    const auto digits = precision.empty() ? 6 : ParseInteger(precision.substr(1)).value_or(0);
    return From(fmt::format("{:.{}f}", value.real, digits), value);
  }
  if (!precision.empty() || value.Is(Datum::Kind::kNil)) return Hole();
  if (verb == 'q' && is_string) return Quoted(*value.text);
  const bool suits = verb == 'v' || (verb == 's' && is_string) || (verb == 'd' && value.IsInteger()) ||
                     (verb == 'g' && value.Is(Datum::Kind::kFloat)) || (verb == 't' && value.Is(Datum::Kind::kBool));
  return suits ? Print(heap, value) : Hole();
}

Text YamlString(const Text& whole, std::size_t indent) {
  static const RE2 kOtherType(R"(\d{4}-\d\d?-\d\d?([Tt ].*)?|[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?)", RE2::Latin1);
  static const RE2 kNotPlain(R"(^[ #,\[\]{}&*!|>'"%@`]|^[-?:]( |$)|^---|^\.\.\.|:( |$)| #| $)", RE2::Latin1);
  Text text = Flattened(whole);
  const std::string& bytes = text.text;
  const bool has_lines = Contains(bytes, "\n");
  if (bytes.empty() || PlainScalar(bytes) || bytes.find_first_of("\t\r") != std::string::npos ||
      (bytes[0] <= '9' && RE2::FullMatch(bytes, kOtherType)) ||
      (has_lines && (Contains(bytes, " \n") || bytes.back() == ' ' || bytes[0] <= ' ' || bytes.ends_with("\n\n"))))
    return Quoted(text);
  if (!has_lines) return RE2::PartialMatch(bytes, kNotPlain) ? Between('\'', Replace(text, "'", "''")) : text;
  const std::string line = "\n" + std::string(indent, ' ');
  Text block = {(bytes.back() == '\n' ? "|" : "|-") + line, {}};
  const Text lines = Replace(Slice(text, 0, bytes.size() - (bytes.back() == '\n' ? 1 : 0)), "\n", line);
  Append(block, Replace(lines, line + "\n", "\n\n"));
  return block;
}

Text ScalarText(Heap& heap, const Datum& value) {
  if (value.Is(Datum::Kind::kNil)) return From("null", value);
  return value.Is(Datum::Kind::kFloat) ? From(JsonFloat(value.real), value) : Print(heap, value);
}

bool IsBlock(const Datum& value) {
  return !value.is_guess && ((value.list != nullptr && !value.list->items.empty()) ||
                             (value.map != nullptr && (!value.map->entries.empty() || value.map->is_open)));
}

/// The first line goes on from what `out` ends with.
void WriteYaml(Heap& heap, const Datum& value, std::size_t indent, Text& out) {
  const Heap::Level level(heap);
  const std::size_t start = out.text.size();
  const auto begin_line = [&] {
    heap.Charge(indent);
    if (out.text.size() > start) out.text.append("\n").append(indent, ' ');
  };
  if (value.text != nullptr) {
    heap.Charge(value.Bytes().size() + static_cast<std::size_t>(std::ranges::count(value.Bytes(), '\n')) * indent);
    Append(out, YamlString(*value.text, std::max<std::size_t>(indent, 2)));
  } else if (value.list == nullptr && value.map == nullptr) {
    Append(out, ScalarText(heap, value));
  } else if (!IsBlock(value)) {
    Append(out, value.is_guess ? Hole() : From(value.list != nullptr ? "[]" : "{}", value));
  } else if (value.list != nullptr) {
    for (const Datum& item : value.list->items) {
      begin_line();
      out.text += "- ";
      WriteYaml(heap, item, indent + 2, out);
    }
  } else {
    for (const auto& [key, entry] : value.map->entries) {
      begin_line();
      heap.Charge(key.size());
      Append(out, YamlString(Written(key, entry.key_span, Origin::Kind::kValue), indent));
      const std::size_t inner = entry.value.list != nullptr ? indent : indent + 2;
      out.text += IsBlock(entry.value) ? ":\n" + std::string(inner, ' ') : ": ";
      WriteYaml(heap, entry.value, inner, out);
    }
    if (value.map->is_open) begin_line();
    if (value.map->is_open) out.text += kHole;
  }
}

Text JsonString(const Text& text, JsonStyle style) {
  Text quoted = Quoted(text);
  for (const char c : std::string_view(style.escapes_html ? "<>&" : ""))
    quoted = Replace(quoted, std::string(1, c), fmt::format("\\u{:04x}", static_cast<int>(c)));
  return quoted;
}

void WriteJson(Heap& heap, const Datum& value, JsonStyle style, std::size_t indent, Text& out) {
  const Heap::Level level(heap);
  heap.Charge(indent + (value.text != nullptr ? value.Bytes().size() : 0));
  if (value.text != nullptr) return Append(out, JsonString(*value.text, style));
  if (value.list == nullptr && value.map == nullptr) return Append(out, ScalarText(heap, value));
  if (value.is_guess || (value.map != nullptr && !value.map->HasSureKeys())) return Append(out, Hole());
  out.text += value.list != nullptr ? '[' : '{';
  const std::size_t start = out.text.size();
  const auto begin_item = [&] {
    if (out.text.size() > start) out.text += ',';
    if (style.is_indented) out.text.append("\n").append(indent + 2, ' ');
  };
  if (value.list != nullptr) {
    for (const Datum& item : value.list->items) {
      begin_item();
      WriteJson(heap, item, style, indent + 2, out);
    }
  } else {
    for (const auto& [key, entry] : value.map->entries) {
      begin_item();
      heap.Charge(key.size());
      Append(out, JsonString(Written(key, entry.key_span, Origin::Kind::kValue), style));
      out.text += style.is_indented ? ": " : ":";
      WriteJson(heap, entry.value, style, indent + 2, out);
    }
  }
  if (style.is_indented && out.text.size() > start) out.text.append("\n").append(indent, ' ');
  out.text += value.list != nullptr ? ']' : '}';
}

Text PrintCollection(Heap& heap, const Datum& value) {
  if (value.is_guess || (value.map != nullptr && !value.map->HasSureKeys())) return Hole();
  Text text = From(value.list != nullptr ? "[" : "map[", value);
  const std::size_t start = text.text.size();
  const auto add = [&](const std::string& label, const Datum& item) {
    text.text.append(label);
    Append(text, Print(heap, item));
    text.text += ' ';
  };
  for (const Datum& item : value.list != nullptr ? value.list->items : std::vector<Datum>()) add("", item);
  if (value.map != nullptr) {
    for (const auto& [key, entry] : value.map->entries) add(key + ":", entry.value);
  }
  if (text.text.size() > start) text.text.pop_back();
  text.text += ']';
  heap.Charge(text.text.size());
  return text;
}

}  // namespace

Text Print(Heap& heap, const Datum& value) {
  using enum Datum::Kind;
  const Heap::Level level(heap);
  switch (value.kind) {
    case kUnknown:
      return Hole();
    case kNil:
      return From("<nil>", value);
    case kBool:
      return From(value.integer != 0 ? "true" : "false", value);
    case kInt:
    case kInt64:
      return From(std::to_string(value.integer), value);
    case kFloat:
      return From(PrintFloat(value.real), value);
    case kString:
      heap.Charge(value.Bytes().size() + value.text->origins.size() * sizeof(Origin));
      return *value.text;
    default:
      return PrintCollection(heap, value);
  }
}

Text Quoted(const Text& text) {
  Text escaped = Flattened(text);
  for (const auto& [from, to] :
       {std::pair("\\", "\\\\"), {"\"", "\\\""}, {"\n", "\\n"}, {"\t", "\\t"}, {"\r", "\\r"}}) {
    if (Contains(escaped.text, from)) escaped = Replace(escaped, from, to);
  }
  std::ranges::replace_if(escaped.text, [](char c) { return c >= '\0' && c < ' '; }, kHole);
  return Between('"', escaped);
}

Text Printf(Heap& heap, const Text& format, std::span<const Datum> arguments) {
  static const RE2 kVerb(R"(%([-0]*)(\d{0,3})(\.\d{0,2})?([a-zA-Z%]))", RE2::Latin1);
  if (HasUnknown(format)) return Hole();
  Text text;
  std::size_t copied = 0;
  for (std::size_t at = format.text.find('%'); at != std::string::npos; at = format.text.find('%', copied)) {
    if (at > copied) Append(text, format, copied, at);
    re2::StringPiece rest(format.text.data() + at, format.text.size() - at);
    std::string flags;
    std::string width;
    std::string precision;
    char verb = 0;
    if (!RE2::Consume(&rest, kVerb, &flags, &width, &precision, &verb)) return Hole();
    copied = format.text.size() - rest.size();
    if (verb == '%') {
      text.text += '%';
      continue;
    }
    if (arguments.empty()) return Hole();
    Append(text, Padded(Formatted(heap, verb, precision, arguments[0]), flags,
                        static_cast<std::size_t>(ParseInteger(width).value_or(0))));
    arguments = arguments.subspan(1);
  }
  if (copied < format.text.size()) Append(text, format, copied, format.text.size());
  if (!arguments.empty()) text.text += kHole;
  return text;
}

Text ToYaml(Heap& heap, const Datum& value) {
  Text text;
  WriteYaml(heap, value, 0, text);
  return text;
}

Text ToJson(Heap& heap, const Datum& value, JsonStyle style) {
  Text text;
  WriteJson(heap, value, style, 0, text);
  return text;
}

}  // namespace kafkalint::helm
