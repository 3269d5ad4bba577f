#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace kafkalint {

/// Answers that depend on their key alone. Any thread may ask, and two may work out the same answer at once.
template <typename Key, typename Answer>
class Memo {
 public:
  template <typename Work>
  const Answer& Of(Key key, const Work& work) const {
    std::unique_lock lock(mutex_);
    if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
    lock.unlock();
    Answer answer = work();
    lock.lock();
    return answers_.try_emplace(std::move(key), std::move(answer)).first->second;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<Key, Answer> answers_;
};

}  // namespace kafkalint
