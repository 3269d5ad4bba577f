#include "model/indexes.h"

#include <map>
#include <mutex>

namespace kafkalint {

struct Indexes::Built {
  struct One {
    std::mutex mutex;
    std::shared_ptr<const void> index;
  };

  std::mutex mutex;
  std::map<Builder, One> by_builder;
};

Indexes::Indexes() : built_(std::make_unique<Built>()) {}

Indexes::~Indexes() = default;

const void* Indexes::Of(Builder build, void* source) const {
  std::unique_lock all(built_->mutex);
  Built::One& one = built_->by_builder[build];
  all.unlock();
  const std::lock_guard lock(one.mutex);
  if (!one.index) one.index = build(source);
  return one.index.get();
}

}  // namespace kafkalint
