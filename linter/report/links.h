#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/system.h"

namespace kafkalint {

/// One decision of linking, in words.
struct LinkNote {
  Span span;
  /// Such as "topic orders is linked to its declaration".
  std::string what;
  bool is_linked = false;
  /// A fixed name for programs to read, such as "same-address".
  std::string_view evidence;
  std::string_view reason;
  /// The other end of the link, if there is one.
  Span target;
};

/// Each once, whatever the number of profiles, in the order of their places.
std::vector<LinkNote> ListLinks(const System& system);

}  // namespace kafkalint
