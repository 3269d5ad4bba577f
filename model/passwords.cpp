#include "model/passwords.h"

#include <algorithm>

namespace kafkalint {
namespace {

constexpr std::size_t kNotThere = std::string_view::npos;

/// `address` starts after any scheme, and ends before the next address.
std::string_view PasswordIn(std::string_view address, bool has_scheme) {
  const std::size_t end = address.rfind('@');
  if (end == kNotThere || address.substr(end).starts_with("@sha256:")) return {};
  const std::size_t colon = address.substr(0, end).find(':');
  if (colon == kNotThere) return has_scheme && address.find('/') > end ? address.substr(0, end) : "";
  const std::string_view password = address.substr(colon + 1, end - colon - 1);
  // Voters are written 1@a:9093,2@b:9093.
  const std::size_t digits = password.find_first_not_of("-0123456789");
  return !has_scheme && (digits == kNotThere || (digits > 0 && password[digits] == ',')) ? "" : password;
}

}  // namespace

std::vector<std::string_view> AddressPasswords(std::string_view text) {
  std::vector<std::string_view> found;
  if (text.find('@') == kNotThere) return found;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \t\r\n\"'`", begin), text.size());
    std::string_view word = text.substr(begin, end - begin);
    for (bool has_scheme = false;; has_scheme = true) {
      const std::size_t next = word.find("://");
      if (const auto password = PasswordIn(word.substr(0, next), has_scheme); !password.empty())
        found.push_back(password);
      if (next == kNotThere) break;
      word.remove_prefix(next + 3);
    }
    begin = end + 1;
  }
  return found;
}

}  // namespace kafkalint
