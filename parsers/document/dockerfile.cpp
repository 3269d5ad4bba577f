#include <algorithm>

#include "model/text.h"
#include "parsers/document/reading.h"

namespace kafkalint {
namespace {

/// `NAME=value NAME="two words"`, or the older `NAME the value`.
void ReadAssignments(const Source& source, Node& instruction) {
  const std::string& text = instruction.text;
  const std::size_t offset = instruction.span.begin;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t", at)) != std::string::npos;) {
    const std::size_t separator = text.find_first_of("= \t", at);
    if (separator == std::string::npos) return;
    const std::size_t begin = text[separator] == '=' ? separator + 1 : text.find_first_not_of(" \t", separator);
    if (begin >= text.size()) return;
    const bool quoted = text[begin] == '"' || text[begin] == '\'';
    const std::size_t first = begin + (quoted ? 1 : 0);
    const std::size_t end = std::min(text.size(), quoted                   ? text.find(text[begin], first)
                                                  : text[separator] == '=' ? text.find_first_of(" \t", begin)
                                                                           : text.size());
    Node& entry =
        instruction.children.emplace_back(source.Scalar(text.substr(first, end - first), offset + first, offset + end));
    entry.key = text.substr(at, separator - at);
    entry.key_span = source.Between(offset + at, offset + separator);
    at = end + 1;
  }
}

}  // namespace

void ReadDockerfile(Source& source, std::vector<Node>& roots) {
  // Blanks in place of the continuations keep every offset.
  const std::string text = ReplaceAll(ReplaceAll(source.text(), "\\\r\n", "   "), "\\\n", "  ");
  Node instructions = {.kind = Node::Kind::kList, .span = source.Between(0, text.size())};
  for (std::string_view line : Split(std::string_view(text).substr(source.Start()), '\n')) {
    line = Trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    const auto begin = static_cast<std::size_t>(line.data() - text.data());
    const std::size_t space = std::min(line.find_first_of(" \t"), line.size());
    source.Admit(1, begin);
    Node& instruction = instructions.children.emplace_back(
        source.Scalar(std::string(line.substr(space)), begin + space, begin + line.size()));
    instruction.key = Upper(line.substr(0, space));
    instruction.key_span = source.Between(begin, begin + space);
    if (instruction.key == "ENV") ReadAssignments(source, instruction);
  }
  roots.push_back(std::move(instructions));
}

}  // namespace kafkalint
