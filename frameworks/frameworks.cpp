#include <array>

#include "frameworks/micronaut/framework.h"
#include "frameworks/quarkus/framework.h"
#include "frameworks/spring/framework.h"

namespace kafkalint {

std::span<const Framework* const> Frameworks() {
  static constexpr std::array kAll = {&spring::kFramework, &micronaut::kFramework, &quarkus::kFramework};
  return kAll;
}

}  // namespace kafkalint
