#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace kafkalint {

/// The passwords in a text's addresses, as views into it: `scheme://user:PASSWORD@host`, `user:PASSWORD@host` and
/// `scheme://TOKEN@host`. People do not encode them, so one may have any of `/`, `@` and `:` in it.
std::vector<std::string_view> AddressPasswords(std::string_view text);

}  // namespace kafkalint
