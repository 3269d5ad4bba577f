#include "resolve/platform/inventory.h"

#include <algorithm>
#include <iterator>

namespace kafkalint {

void Inventory::Take(Inventory other) {
  std::ranges::move(other.clusters, std::back_inserter(clusters));
  std::ranges::move(other.topics, std::back_inserter(topics));
  std::ranges::move(other.workloads, std::back_inserter(workloads));
  std::ranges::move(other.workers, std::back_inserter(workers));
  std::ranges::move(other.connectors, std::back_inserter(connectors));
  std::ranges::move(other.principals, std::back_inserter(principals));
  std::ranges::move(other.operated, std::back_inserter(operated));
  std::ranges::move(other.rendered_values, std::back_inserter(rendered_values));
  std::ranges::move(other.withheld, std::back_inserter(withheld));
  std::ranges::move(other.files, std::back_inserter(files));
}

}  // namespace kafkalint
