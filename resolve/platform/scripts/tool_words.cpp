#include "resolve/platform/scripts/tool_words.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {

bool Runs(const Value& word, std::string_view tool) {
  const std::string_view name = FileName(word.text);
  return name == tool || (name.starts_with(tool) && name.substr(tool.size()) == ".sh");
}

std::vector<Value> ValuesOf(ToolWords words, std::string_view flag) {
  std::vector<Value> values;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i].text == flag && i + 1 < words.size()) values.push_back(words[i + 1]);
    if (!words[i].text.starts_with(flag) || !words[i].text.substr(flag.size()).starts_with('=')) continue;
    Value value = Substring({.text = words[i].text, .span = words[i].span}, flag.size() + 1).ToValue();
    value.via = words[i].via;
    values.push_back(std::move(value));
  }
  return values;
}

std::optional<Value> FlagValue(ToolWords words, std::string_view flag) {
  std::vector<Value> values = ValuesOf(words, flag);
  if (values.size() > 1) return Value::Unknown({Cause::kGivenTwice}, values[0].span);
  return values.empty() ? std::nullopt : std::optional(std::move(values[0]));
}

bool Has(ToolWords words, std::string_view flag) { return std::ranges::find(words, flag, &Value::text) != words.end(); }

const Value* UnknownFlags(ToolWords arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view before = i == 0 ? "" : std::string_view(arguments[i - 1].text);
    const bool is_value =
        before.starts_with("--") &&
        !IsAmong(before, "--create --if-not-exists --add --consumer --producer --cluster --force --idempotent") &&
        !Contains(before, "=");
    if (arguments[i].certainty == Certainty::kUnknown && !is_value) return &arguments[i];
  }
  return nullptr;
}

}  // namespace kafkalint
