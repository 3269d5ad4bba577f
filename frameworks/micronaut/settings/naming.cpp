#include "frameworks/micronaut/settings/naming.h"

#include "model/text.h"

namespace kafkalint::micronaut {
namespace {

bool IsCapital(char c) { return c >= 'A' && c <= 'Z'; }

PropertyName ElementsOf(std::string_view key) {
  PropertyName name;
  for (const std::string_view step : Split(key, '.')) {
    for (const std::string_view part : Split(step, '[')) {
      const bool is_indexed = part.ends_with(']');
      name.push_back({std::string(part.substr(0, part.size() - (is_indexed ? 1 : 0))), is_indexed});
    }
  }
  return name;
}

std::string UniformOf(std::span<const NameElement> name) { return Hyphenate(Dotted(name)); }

std::string UniformOfKey(std::string_view key) { return UniformOf(ElementsOf(key)); }

WantedName WantedAs(std::string_view key) {
  std::string uniform = UniformOfKey(key);
  std::string dotted = Contains(uniform, "-") ? ReplaceAll(uniform, "-", ".") : "";
  return {std::string(key), std::move(uniform), std::move(dotted)};
}

}  // namespace

std::string Hyphenate(std::string_view name) {
  std::string hyphenated;
  char last = '0';
  char second_last = '-';
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i] == '_' || name[i] == ' ' ? '-' : name[i];
    if (IsCapital(c)) {
      const bool follows_number = last >= '0' && last <= '9' && (IsCapital(second_last) || second_last == '-');
      if (i > 0 && !IsCapital(last) && last != '.' && !follows_number) hyphenated += '-';
      hyphenated += static_cast<char>(c - 'A' + 'a');
    } else if (c != '-') {
      if (last == '-') hyphenated += '-';
      hyphenated += c;
    }
    if (i > 1) second_last = last;
    last = c;
  }
  return hyphenated;
}

constexpr Naming kNaming = {
    .parse_key = ElementsOf,
    .parse_variable = [](std::string_view variable) { return ElementsOf(ReplaceAll(Lower(variable), "_", ".")); },
    .uniform = UniformOf,
    .uniform_of_key = UniformOfKey,
    .want = WantedAs,
    .is_relaxed = [](std::string_view key) { return key == Hyphenate(key); }};

}  // namespace kafkalint::micronaut
