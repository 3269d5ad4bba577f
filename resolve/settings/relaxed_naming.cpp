#include "resolve/settings/relaxed_naming.h"

#include <algorithm>
#include <array>

#include "model/text.h"

namespace kafkalint {
namespace {

// Stands for a dot inside brackets, which does not part elements.
constexpr char kInnerDot = '\x01';

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsLowerOrDigit(char c) { return (c >= 'a' && c <= 'z') || IsDigit(c); }

constexpr auto kUniformBytes = [] {
  std::array<char, 256> bytes{};
  for (char c = '0'; c <= 'z'; ++c) {
    const char lower = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    if (IsLowerOrDigit(lower)) bytes[static_cast<unsigned char>(c)] = lower;
  }
  return bytes;
}();

/// A letter in lower case, a digit as it is, and zero for any other byte.
char UniformByte(char c) { return kUniformBytes[static_cast<unsigned char>(c)]; }
bool IsAlphanumeric(char c) { return UniformByte(c) != '\0'; }

void AddPlain(std::string_view written, PropertyName& name) {
  if (std::ranges::none_of(written, IsAlphanumeric)) return;
  std::string& text = name.emplace_back(NameElement{std::string(written)}).text;
  std::erase_if(text, [](char c) { return !IsAlphanumeric(c) && c != '_' && c != '-'; });
  if (text.starts_with('-')) text.erase(0, text.find_first_not_of('-'));
}

/// Of a key without brackets. Every look-up comes through here, so it makes no elements on the way.
template <typename Parts>
std::string UniformOfPlain(std::string_view key, Parts parts_elements) {
  std::string uniform(key.size(), '\0');
  char* end = uniform.data();
  for (const char c : key) {
    if (const char kept = UniformByte(c); kept != '\0') {
      *end++ = kept;
    } else if (parts_elements(c) && end != uniform.data() && end[-1] != '.') {
      *end++ = '.';
    }
  }
  if (end != uniform.data() && end[-1] == '.') --end;
  uniform.resize(static_cast<std::size_t>(end - uniform.data()));
  return uniform;
}

}  // namespace

PropertyName ParsePropertyName(std::string_view key) {
  PropertyName name;
  name.reserve(static_cast<std::size_t>(std::ranges::count(key, '.')) + 1);
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < key.size(); ++i) {
    const std::string_view element = key.substr(start, i - start);
    if (depth == 0 && (key[i] == '.' || key[i] == '[')) {
      AddPlain(element, name);
      start = i + 1;
    }
    if (key[i] == '[') ++depth;
    if (key[i] != ']' || depth == 0) continue;
    if (--depth == 0) {
      if (!element.empty()) name.push_back({std::string(element), true});
      start = i + 1;
    }
  }
  AddPlain(key.substr(start), name);
  return name;
}

PropertyName ParseVariableName(std::string_view variable) {
  if (Contains(variable, ".")) return ParsePropertyName(variable);
  PropertyName name;
  for (const std::string_view element : Split(variable, '_')) {
    if (!element.empty()) name.push_back({Lower(element), std::ranges::all_of(element, IsDigit)});
  }
  return name;
}

std::string Uniform(std::span<const NameElement> name) {
  std::string uniform;
  std::size_t longest = 0;
  for (const NameElement& element : name) longest += element.text.size() + 1;
  uniform.reserve(longest);
  for (const NameElement& element : name) {
    if (!uniform.empty()) uniform += '.';
    for (const char c : element.text) {
      if (element.indexed) {
        uniform += c == '.' ? kInnerDot : c;
      } else if (IsAlphanumeric(c)) {
        uniform += UniformByte(c);
      }
    }
  }
  return uniform;
}

std::string Uniform(std::string_view key) {
  return Contains(key, "[") ? Uniform(ParsePropertyName(key)) : UniformOfPlain(key, [](char c) { return c == '.'; });
}

bool IsCanonical(std::string_view key) {
  bool in_brackets = false;
  for (const char c : key) {
    if (c == '[' || c == ']') {
      in_brackets = c == '[';
    } else if (!in_brackets && !IsLowerOrDigit(c) && c != '-' && c != '.') {
      return false;
    }
  }
  return !key.empty() && key.front() != '.' && key.back() != '.';
}

std::string VariableFor(std::string_view key) {
  return Upper(ReplaceAll(ReplaceAll(Dotted(ParsePropertyName(key)), "-", ""), ".", "_"));
}

namespace {

std::string UniformWithDashesSplit(std::string_view canonical_name) {
  if (!Contains(canonical_name, "["))
    return UniformOfPlain(canonical_name, [](char c) { return c == '.' || c == '-' || c == '_'; });
  return Uniform(ReplaceAll(ReplaceAll(canonical_name, "-", "."), "_", "."));
}

}  // namespace

WantedName Want(std::string_view key) {
  const bool has_dashes = Contains(key, "-") || Contains(key, "_");
  return {std::string(key), Uniform(key), has_dashes ? UniformWithDashesSplit(key) : ""};
}

constinit const Naming kRelaxedNaming = {ParsePropertyName, ParseVariableName, Uniform, Uniform, Want, IsCanonical};

}  // namespace kafkalint
