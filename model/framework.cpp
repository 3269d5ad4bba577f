#include "model/framework.h"

#include <algorithm>

namespace kafkalint {

const Framework* FrameworkLoading(std::string_view path) {
  const auto found =
      std::ranges::find_if(Frameworks(), [path](const Framework* each) { return each->loads_file(path); });
  return found == Frameworks().end() ? nullptr : *found;
}

}  // namespace kafkalint
