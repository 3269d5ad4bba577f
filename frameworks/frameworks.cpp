#include <array>

#include "frameworks/spring/framework.h"

namespace kafkalint {

std::span<const Framework* const> Frameworks() {
  static constexpr std::array kAll = {&spring::kFramework};
  return kAll;
}

}  // namespace kafkalint
