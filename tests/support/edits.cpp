#include "support/edits.h"

#include <nlohmann/json.hpp>

namespace kafkalint {
namespace {

std::size_t OffsetOf(const std::string& text, int line, int column) {
  std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  while (--line > 0) at = text.find('\n', at) + 1;
  while (--column > 0) {
    for (++at; at < text.size() && (text[at] & 0xC0) == 0x80;) ++at;
  }
  return at;
}

}  // namespace

ProjectFiles WithEdits(ProjectFiles files, const nlohmann::json& edits) {
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
    const nlohmann::json& at = (*edit)["location"];
    std::string& text = files.at(at["file"].get<std::string>());
    const std::size_t begin = OffsetOf(text, at["line"], at["column"]);
    text.replace(begin, OffsetOf(text, at["end_line"], at["end_column"]) - begin, (*edit)["text"].get<std::string>());
  }
  return files;
}

}  // namespace kafkalint
