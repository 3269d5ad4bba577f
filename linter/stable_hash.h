#pragma once

#include <cstdint>
#include <string_view>

namespace kafkalint {

/// FNV-1a, since std::hash may differ between builds and stored files outlive them.
inline std::uint64_t StableHash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace kafkalint
