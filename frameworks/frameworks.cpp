#include <array>

#include "frameworks/micronaut/framework.h"
#include "frameworks/spring/framework.h"

namespace kafkalint {

std::span<const Framework* const> Frameworks() {
  static constexpr std::array kAll = {&spring::kFramework, &micronaut::kFramework};
  return kAll;
}

}  // namespace kafkalint
