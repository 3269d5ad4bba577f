#include <toml++/toml.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "model/text.h"
#include "parsers/document/reading.h"

namespace kafkalint {
namespace {

/// Above kMostNesting, because dots in numbers and in strings of several lines are counted too.
constexpr std::size_t kMostKeyParts = 2000;

/// toml++ limits nested brackets but not dotted keys, whose tables it then frees by recursion.
void CheckDottedKeys(const Source& source) {
  std::vector<std::size_t> outer = {0};
  std::size_t parts = 0;
  for (std::size_t at = 0; at < source.text().size(); ++at) {
    const char c = source.At(at);
    if (c == '"' || c == '\'') at = source.Find(c == '"' ? "\"\n" : "'\n", at + 1);
    if (c == '#') at = source.Find("\n", at);
    if (c == '[' || c == '{') outer.push_back(++parts);
    if ((c == ']' || c == '}') && outer.size() > 1) outer.pop_back();
    if (c == ',' || source.At(at) == '\n') parts = outer.back();
    if (c == '.') ++parts;
    if (parts > kMostKeyParts) source.FailNesting(at);
  }
}

/// toml++ counts lines and code points from 1.
class Positions {
 public:
  Positions(std::string_view text, std::size_t start) {
    for (std::size_t at = start; at < text.size(); ++at) {
      if ((static_cast<unsigned char>(text[at]) & 0xC0) != 0x80) code_points_.push_back(static_cast<std::uint32_t>(at));
      if (text[at] == '\n') lines_.push_back(code_points_.size());
    }
    code_points_.push_back(static_cast<std::uint32_t>(text.size()));
  }

  std::size_t Offset(toml::source_position position) const {
    if (!position) return 0;
    const std::size_t line = std::min<std::size_t>(position.line, lines_.size()) - 1;
    return code_points_[std::min(lines_[line] + position.column - 1, code_points_.size() - 1)];
  }

 private:
  std::vector<std::uint32_t> code_points_;
  std::vector<std::size_t> lines_ = {0};
};

Span SpanOf(const toml::source_region& region, const Source& source, const Positions& positions) {
  return source.Between(positions.Offset(region.begin), positions.Offset(region.end));
}

Node Convert(const toml::node& value, Source& source, const Positions& positions, std::size_t depth) {
  Node node = {.kind = Node::Kind::kScalar, .span = SpanOf(value.source(), source, positions)};
  source.Admit(depth, node.span.begin);
  if (const toml::table* table = value.as_table()) {
    node.kind = Node::Kind::kMap;
    for (const auto& [key, child] : *table) {
      Node& entry = node.children.emplace_back(Convert(child, source, positions, depth + 1));
      entry.key = key.str();
      entry.key_span = SpanOf(key.source(), source, positions);
    }
    std::ranges::stable_sort(node.children, {}, &Node::key_span);
  } else if (const toml::array* array = value.as_array()) {
    node.kind = Node::Kind::kList;
    for (const toml::node& child : *array) node.children.push_back(Convert(child, source, positions, depth + 1));
  } else if (const auto* text = value.as_string()) {
    node.text = text->get();
    node.quoted = true;
  } else if (const auto* number = value.as_integer()) {
    node.text = std::to_string(number->get());
  } else {
    node.text = source.text().substr(node.span.begin, node.span.end - node.span.begin);
    if (value.is_floating_point()) std::erase(node.text, '_');
  }
  return node;
}

/// The description reads "Error while parsing X: CAUSE", and the cause may quote the file's text.
std::string ExplainTomlError(std::string_view description) {
  const std::size_t colon = description.find(": ");
  std::string_view cause = colon == std::string_view::npos ? description : description.substr(colon + 2);
  if (cause.starts_with("expected")) {
    if (Contains(cause, "'true'") || Contains(cause, "'false'")) return "a text value needs quotes";
    return std::string(cause.substr(0, cause.find(", saw")));
  }
  if (Contains(cause, "could not determine value type")) return "a text value needs quotes";
  cause = Trim(cause.substr(0, cause.find('\'')));
  return cause.empty() ? "this value cannot be read" : std::string(cause);
}

}  // namespace

void ReadToml(Source& source, std::vector<Node>& roots) {
  CheckDottedKeys(source);
  const std::string text = WithoutStrayBytes(source.text());
  const Positions positions(text, source.Start());
  try {
    roots.push_back(Convert(toml::parse(text), source, positions, 0));
  } catch (const toml::parse_error& error) {
    const std::size_t offset = positions.Offset(error.source().begin);
    if (Contains(error.description(), "nested value depth")) source.FailNesting(offset);
    source.FailSyntax("invalid TOML: " + ExplainTomlError(error.description()), offset);
  }
}

}  // namespace kafkalint
