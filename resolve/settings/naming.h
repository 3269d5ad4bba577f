#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

/// One step of a property's name.
struct NameElement {
  /// As a map's key gets it.
  std::string text;
  /// It was written in brackets, so it is compared as it stands.
  bool indexed = false;

  bool IsIndex() const;
};

using PropertyName = std::vector<NameElement>;

/// A name to look up, in the forms that sources are searched by.
struct WantedName {
  std::string key;
  std::string uniform;
  /// A further uniform name, under which only a variable is found. May be empty.
  std::string variable_alias;
};

/// Which spellings a framework takes for one name. In Spring, `a.b-c`, `a.bC` and the variable `A_BC` are one.
struct Naming {
  PropertyName (*parse_key)(std::string_view key) = nullptr;
  PropertyName (*parse_variable)(std::string_view variable) = nullptr;
  /// What all spellings of a name share, with dots between its elements.
  std::string (*uniform)(std::span<const NameElement> name) = nullptr;
  std::string (*uniform_of_key)(std::string_view key) = nullptr;
  WantedName (*want)(std::string_view key) = nullptr;
  /// Whether a placeholder with this key finds other spellings too.
  bool (*is_relaxed)(std::string_view key) = nullptr;
};

/// Whether one uniform name lies below another.
bool IsBelow(std::string_view uniform_name, std::string_view uniform_prefix);

/// The elements joined by dots, as in a map's key.
std::string Dotted(std::span<const NameElement> name);

}  // namespace kafkalint
