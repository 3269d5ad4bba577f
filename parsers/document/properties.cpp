#include <fmt/core.h>

#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>

#include "model/text.h"
#include "parsers/document/reading.h"

namespace kafkalint {
namespace {

constexpr std::string_view kPropertyBlanks = " \t\f";
constexpr std::string_view kBreaks = "\r\n";

/// Walks one logical line, through continuations and escapes.
class Line {
 public:
  Line(const Source& source, std::size_t offset) : source_(source), at_(offset) { JoinContinuations(); }

  std::size_t offset() const { return at_; }
  bool AtEnd() const { return at_ >= source_.text().size() || IsAny(kBreaks); }
  /// Whether the next character is one of these, and not escaped.
  bool IsAny(std::string_view characters) const { return characters.find(source_.At(at_)) != std::string_view::npos; }

  void SkipCharacter() {
    at_ += IsAny("\\") ? 2 : 1;
    JoinContinuations();
  }

  void SkipBlanks() {
    while (IsAny(kPropertyBlanks)) SkipCharacter();
  }

  Node ReadUntil(std::string_view stops) {
    const std::size_t begin = at_;
    std::size_t end = at_;
    std::string text;
    while (!AtEnd() && !IsAny(stops)) {
      if (IsAny("\\")) {
        ReadEscape(text);
      } else {
        text += source_.At(at_++);
      }
      end = at_;
      JoinContinuations();
    }
    return source_.Scalar(std::move(text), begin, end);
  }

 private:
  void JoinContinuations();
  void ReadEscape(std::string& text);
  std::optional<char32_t> CodeUnitAt(std::size_t offset) const;

  const Source& source_;
  std::size_t at_;
};

std::size_t AfterBreak(const Source& source, std::size_t offset) {
  return offset + (source.At(offset) == '\r' && source.At(offset + 1) == '\n' ? 2 : 1);
}

void Line::JoinContinuations() {
  while (IsAny("\\") && (at_ + 1 == source_.text().size() || kBreaks.find(source_.At(at_ + 1)) != std::string::npos)) {
    at_ = source_.Skip(kPropertyBlanks, AfterBreak(source_, at_ + 1));
  }
}

std::optional<char32_t> Line::CodeUnitAt(std::size_t offset) const {
  const std::string_view escape = source_.text().substr(offset, 6);
  if (escape.size() < 6 || !escape.starts_with("\\u")) return std::nullopt;
  std::uint32_t unit = 0;
  if (std::from_chars(escape.data() + 2, escape.data() + 6, unit, 16).ptr != escape.data() + 6) return std::nullopt;
  return unit;
}

void Line::ReadEscape(std::string& text) {
  const char letter = source_.At(at_ + 1);
  if (letter != 'u') {
    const std::size_t control = std::string_view("trnf").find(letter);
    text += control == std::string_view::npos ? letter : "\t\r\n\f"[control];
    at_ += 2;
    return;
  }
  std::optional<char32_t> unit = CodeUnitAt(at_);
  if (!unit) source_.FailSyntax(R"(\u needs four hexadecimal digits; a backslash in a path is written \\)", at_);
  at_ += 6;
  const std::optional<char32_t> low = CodeUnitAt(at_);
  if (*unit >> 10 == 0xD800 >> 10 && low && *low >> 10 == 0xDC00 >> 10) {
    unit = 0x10000 + ((*unit & 0x3FF) << 10) + (*low & 0x3FF);
    at_ += 6;
  }
  AppendCodePoint(text, *unit);
}

Node ReadKey(const Source& source, Line& line) {
  const bool on_first_line = line.offset() == source.Skip(kPropertyBlanks, source.Start());
  Node key = line.ReadUntil("=: \t\f");
  line.SkipBlanks();
  if (line.IsAny("=:")) line.SkipCharacter();
  line.SkipBlanks();
  // Neither Java nor Spring knows the mark, so it spoils a key on the first line. A comment that it spoils is harmless.
  if (on_first_line && source.Start() > 0 && !key.text.empty()) key.text.insert(0, kByteOrderMark);
  return key;
}

void Put(Source& source, Node& map, std::string key, Span key_span, Node value) {
  source.Admit(1, key_span.begin);
  value.key = std::move(key);
  value.key_span = key_span;
  if (map.children.empty()) map.span = key_span;
  map.span.end = value.span.end;
  map.children.push_back(std::move(value));
}

Node EmptyMap(const Source& source) { return {.kind = Node::Kind::kMap, .span = source.Between(0, 0)}; }

/// Spring trims keys, drops empty ones, and spreads `key[]=a,b` over `key[0]` and `key[1]`.
void ReadSpringEntry(Source& source, Line& line, Node& map) {
  const Node written = ReadKey(source, line);
  const std::string_view key = Trim(written.text);
  if (!key.ends_with("[]")) {
    Node value = line.ReadUntil("");
    if (!key.empty()) Put(source, map, std::string(key), written.span, std::move(value));
    return;
  }
  for (int index = 0; index == 0 || !line.AtEnd(); ++index) {
    line.SkipBlanks();
    Put(source, map, fmt::format("{}[{}]", key.substr(0, key.size() - 2), index), written.span, line.ReadUntil(","));
    if (!line.AtEnd()) line.SkipCharacter();
  }
}

bool IsDocumentSeparator(const Source& source, std::size_t offset) {
  const std::string_view line = source.text().substr(offset, source.Find(kBreaks, offset) - offset);
  return line.size() >= 4 && line.substr(1, 3) == "---" &&
         line.find_first_not_of(kPropertyBlanks, 4) == std::string_view::npos;
}

/// Spring looks for the hyphens through continuations, so a backslash early in a comment takes the next line with it.
void SkipWhereHyphensWouldBe(Line& line, bool at_margin) {
  for (int hyphens = 0; at_margin && hyphens < 3; ++hyphens) {
    line.SkipCharacter();
    if (!line.IsAny("-")) break;
  }
  if (!line.AtEnd()) line.SkipCharacter();
}

}  // namespace

void ReadJavaProperties(Source& source, std::vector<Node>& roots) {
  Node map = EmptyMap(source);
  for (std::size_t at = source.Start(); at < source.text().size();) {
    Line line(source, at);
    line.SkipBlanks();
    if (!line.AtEnd() && !line.IsAny("#!")) {
      Node key = ReadKey(source, line);
      Put(source, map, std::move(key.text), key.span, line.ReadUntil(""));
    }
    at = AfterBreak(source, source.Find(kBreaks, line.offset()));
  }
  roots.push_back(std::move(map));
}

void ReadSpringProperties(Source& source, std::vector<Node>& roots) {
  Node map = EmptyMap(source);
  char comment_above = '\0';
  for (std::size_t at = source.Start(); at < source.text().size();) {
    Line line(source, at);
    line.SkipBlanks();
    const char first = source.At(line.offset() + (line.IsAny("\\") ? 1 : 0));
    if (first != '#' && first != '!') {
      comment_above = '\0';
      ReadSpringEntry(source, line, map);
    } else if (first != comment_above && line.offset() == at && IsDocumentSeparator(source, at)) {
      if (!map.children.empty()) roots.push_back(std::exchange(map, EmptyMap(source)));
    } else {
      // A comment between a separator and the next key cancels the separator.
      if (map.children.empty() && !roots.empty()) {
        map = std::move(roots.back());
        roots.pop_back();
      }
      if (first != comment_above) SkipWhereHyphensWouldBe(line, line.offset() == at);
      comment_above = first;
    }
    at = AfterBreak(source, source.Find(kBreaks, line.offset()));
  }
  if (!map.children.empty() || roots.empty()) roots.push_back(std::move(map));
}

}  // namespace kafkalint
