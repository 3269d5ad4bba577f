#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

/// A key of any library's catalog, as an editor shows it.
struct KnownKey {
  std::string name;
  /// With its bounds, as in "long, at least 0". Empty where the catalog has none.
  std::string type;
  std::optional<std::string> default_text;
  /// Words or classes that it takes; it may take others too.
  std::vector<std::string> choices;
  bool deprecated = false;
  /// The address of its documentation; may be empty.
  std::string link;
};

/// The words of a catalog's list, each without the "=number" that it may stand for.
std::vector<std::string> ChoicesIn(std::string_view text, char separator);
/// "long, at least 0"
std::string Bounded(std::string_view type, double min, double max);

}  // namespace kafkalint
