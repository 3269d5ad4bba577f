#include "linter/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace kafkalint {

void ParallelFor(std::size_t count, std::size_t jobs, std::size_t grain, const std::function<void(std::size_t)>& task) {
  static const std::size_t kCores = std::thread::hardware_concurrency();
  // Small tasks go in batches, as neighbours share their folder in the kernel and their slots in a cache line.
  const std::size_t batch = std::max<std::size_t>(grain / 2, 1);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
      for (std::size_t index = first; index < std::min(first + batch, count); ++index) task(index);
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t n = 1; n < std::min(jobs == 0 ? kCores : jobs, count / grain); ++n) {
    others.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace kafkalint
