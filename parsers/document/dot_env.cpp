#include <utility>

#include "model/text.h"
#include "parsers/document/reading.h"

namespace kafkalint {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kLineEnds = "\r\n";

Node ReadQuoted(const Source& source, std::size_t begin) {
  const char quote = source.At(begin);
  std::string text;
  std::size_t at = begin + 1;
  for (; source.At(at) != quote; ++at) {
    if (at >= source.text().size()) source.FailSyntax("this quote is never closed", begin);
    const std::string_view letters = quote == '"' ? "\"\\nrt" : "'";
    const std::size_t escape = source.At(at) == '\\' ? letters.find(source.At(at + 1)) : std::string_view::npos;
    if (escape != std::string_view::npos) ++at;
    text += escape == std::string_view::npos || quote != '"' ? source.At(at) : "\"\\\n\r\t"[escape];
  }
  return source.Scalar(std::move(text), begin, at + 1, quote == '\'');
}

Node ReadBare(const Source& source, std::size_t begin) {
  std::string_view text = source.text().substr(begin, source.Find(kLineEnds, begin) - begin);
  text = text.substr(0, text.find(" #"));
  const std::string_view trimmed = Trim(text);
  const std::size_t first = trimmed.empty() ? begin : begin + static_cast<std::size_t>(trimmed.data() - text.data());
  return source.Scalar(std::string(trimmed), first, first + trimmed.size());
}

/// A name alone is a null: its value comes from the surrounding environment.
Node ReadEntry(const Source& source, std::size_t at) {
  if (source.text().substr(at).starts_with("export ")) at = source.Skip(kBlanks, at + 7);
  const std::size_t key_end = source.Find("=: \t\r\n", at);
  const std::size_t separator = source.Skip(kBlanks, key_end);
  Node entry = {.span = source.Between(key_end, key_end)};
  if (source.At(separator) == '=' || source.At(separator) == ':') {
    const std::size_t value = source.Skip(kBlanks, separator + 1);
    const bool quoted = source.At(value) == '"' || source.At(value) == '\'';
    entry = quoted ? ReadQuoted(source, value) : ReadBare(source, separator + 1);
  }
  entry.key = source.text().substr(at, key_end - at);
  entry.key_span = source.Between(at, key_end);
  return entry;
}

}  // namespace

void ReadDotEnv(Source& source, std::vector<Node>& roots) {
  Node map = {.kind = Node::Kind::kMap, .span = source.Between(0, source.text().size())};
  for (std::size_t at = source.Start(); (at = source.Skip(" \t\r\n", at)) < source.text().size();) {
    if (source.At(at) != '#') {
      source.Admit(1, at);
      map.children.push_back(ReadEntry(source, at));
      at = map.children.back().span.end;
    }
    at = source.Find(kLineEnds, at);
  }
  roots.push_back(std::move(map));
}

}  // namespace kafkalint
