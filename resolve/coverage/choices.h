#pragma once

#include <string_view>

// The tables of this folder write a list of words as one text: "import |require(".
namespace kafkalint {

template <typename Test>
bool AnyChoice(std::string_view choices, Test test) {
  while (!choices.empty()) {
    const std::string_view choice = choices.substr(0, choices.find('|'));
    if (test(choice)) return true;
    choices.remove_prefix(choice.size() + (choice.size() < choices.size() ? 1 : 0));
  }
  return false;
}

inline bool IsChoice(std::string_view text, std::string_view choices) {
  return AnyChoice(choices, [text](std::string_view choice) { return text == choice; });
}

inline bool HasChoice(std::string_view text, std::string_view choices) {
  return AnyChoice(choices, [text](std::string_view choice) { return text.find(choice) != std::string_view::npos; });
}

inline bool StartsWithChoice(std::string_view text, std::string_view choices) {
  return AnyChoice(choices, [text](std::string_view choice) { return text.starts_with(choice); });
}

}  // namespace kafkalint
