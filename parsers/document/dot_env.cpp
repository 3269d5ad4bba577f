#include <string>
#include <utility>

#include "model/text.h"
#include "parsers/document/reading.h"

namespace kafkalint {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kLineEnds = "\r\n";

/// Appends what the escape after the backslash at `at` stands for in double quotes, and gives its length.
std::size_t AppendEscape(const Source& source, std::size_t at, std::string& text) {
  const char letter = source.At(at + 1);
  const std::size_t simple = std::string_view("\"\\abfnrtv").find(letter);
  const bool is_octal = letter == '0' && source.At(at + 2) <= '3' && source.Skip("01234567", at + 2) >= at + 5;
  if (is_octal) {
    AppendCodePoint(text, static_cast<char32_t>(std::stoi(std::string(source.text().substr(at + 2, 3)), nullptr, 8)));
    return 5;
  }
  if (simple != std::string_view::npos) {
    text += "\"\\\a\b\f\n\r\t\v"[simple];
  } else {
    // Expansion comes next, and takes two dollar signs for one.
    text += {letter == '$' ? '$' : '\\', letter};
  }
  return 2;
}

Node ReadQuoted(const Source& source, std::size_t begin) {
  const char quote = source.At(begin);
  std::string text;
  std::size_t at = begin + 1;
  while (source.At(at) != quote) {
    if (at >= source.text().size()) source.FailSyntax("this quote is never closed", begin);
    if (source.At(at) != '\\') {
      text += source.At(at++);
    } else if (quote == '"') {
      at += AppendEscape(source, at, text);
    } else {
      text += source.At(at + 1) == quote ? "'" : source.text().substr(at, 2);
      at += 2;
    }
  }
  return source.Scalar(std::move(text), begin, at + 1, quote == '\'');
}

/// Only a blank inside the value starts a comment, so `A= #b` is "#b".
Node ReadBare(const Source& source, std::size_t begin) {
  std::string_view text = source.text().substr(begin, source.Find(kLineEnds, begin) - begin);
  text = Trim(text.substr(0, text.find(" #")));
  return source.Scalar(std::string(text), begin, begin + text.size());
}

/// A name alone is a null: its value comes from the surrounding environment.
Node ReadEntry(const Source& source, std::size_t at) {
  if (source.text().substr(at).starts_with("export") && source.Skip(kBlanks, at + 6) > at + 6)
    at = source.Skip(kBlanks, at + 6);
  const std::size_t key_end = source.Find("=: \t\r\n", at);
  const std::size_t separator = source.Skip(kBlanks, key_end);
  Node entry = {.span = source.Between(key_end, key_end)};
  if (source.At(separator) == '=' || source.At(separator) == ':') {
    const std::size_t value = source.Skip(kBlanks, separator + 1);
    const bool quoted = source.At(value) == '"' || source.At(value) == '\'';
    entry = quoted ? ReadQuoted(source, value) : ReadBare(source, value);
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
