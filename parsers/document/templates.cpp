#include "parsers/document/templates.h"

#include <algorithm>

#include "model/text.h"
#include "model/value.h"

namespace kafkalint {
namespace {

void Fill(std::string& text, const TemplateAction& action, char first, char rest) {
  text.replace(action.begin, action.end - action.begin, action.end - action.begin, rest);
  text[action.begin] = first;
}

void PunchHoles(std::string& text) {
  for (const TemplateAction& action : FindTemplateActions(text)) Fill(text, action, kActionStart, kActionRest);
  std::erase(text, kActionRest);
  std::ranges::replace(text, kActionStart, kHole);
}

/// Whether the action stands between `key:` and the lines that are indented below it, and so only adds to them.
bool OpensBlock(std::string_view blanked, const TemplateAction& action) {
  const std::size_t line = blanked.rfind('\n', action.begin) + 1;
  const std::size_t next = blanked.find_first_not_of(" \r\n", action.end);
  if (next == std::string_view::npos || !Trim(blanked.substr(line, action.begin - line)).ends_with(':')) return false;
  const std::size_t next_line = blanked.rfind('\n', next) + 1;
  return next_line > action.end && blanked[next] != '#' &&
         next - next_line > blanked.find_first_not_of(" -", line) - line;
}

}  // namespace

bool IsTemplate(std::string_view text, std::span<const TemplateAction> actions) {
  return std::ranges::any_of(actions, [text](const TemplateAction& action) {
    const std::string_view written = text.substr(action.begin, action.end - action.begin);
    const std::string_view before = Trim(text.substr(0, action.begin));
    const bool starts_value = before.empty() || std::string_view(":=-[,").find(before.back()) != std::string_view::npos;
    return action.alone || starts_value || Contains(written, ".Values") || Contains(written, ".Release");
  });
}

std::string MaskActions(std::string_view text, std::span<const TemplateAction> actions) {
  std::string blanked(text);
  for (const TemplateAction& action : actions) Fill(blanked, action, ' ', ' ');
  for (std::size_t i = 1; i < actions.size(); ++i) {
    // The empty side of a condition cannot stand beside the full one.
    const TemplateAction& before = actions[i - 1];
    const std::string_view content = Trim(text.substr(before.end, actions[i].begin - before.end));
    if ((content == "{}" || content == "[]") && Contains(text.substr(before.begin, before.end - before.begin), "else"))
      blanked.replace(static_cast<std::size_t>(content.data() - text.data()), 2, "  ");
  }
  std::string masked = blanked;
  bool is_no_value = false;
  std::size_t line_end = 0;
  for (const TemplateAction& action : actions) {
    // The first action of a line speaks for the others, which keeps a long line linear.
    if (action.begin >= line_end) {
      const std::size_t line = blanked.rfind('\n', action.begin) + 1;
      line_end = blanked.find('\n', action.begin);
      is_no_value =
          Trim(std::string_view(blanked).substr(line, line_end - line)).empty() || OpensBlock(blanked, action);
    }
    if (!action.alone && !is_no_value) Fill(masked, action, kActionStart, kActionRest);
  }
  return masked;
}

void PunchHoles(Node& node) {
  PunchHoles(node.key);
  if (node.IsScalar()) PunchHoles(node.text);
  for (Node& child : node.children) PunchHoles(child);
}

}  // namespace kafkalint
