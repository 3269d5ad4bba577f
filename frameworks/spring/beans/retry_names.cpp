#include "frameworks/spring/beans/retry_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace kafkalint {
namespace {

constexpr std::int64_t kMostAttempts = 10'000;
constexpr std::size_t kMostRetryTopics = 100;
/// Past it a double no longer holds each whole number.
constexpr double kLongestDelay = 1e15;
constexpr double kSpringRetryMaxDelay = 30'000;

/// The delay before each retry, in milliseconds.
std::optional<std::vector<std::int64_t>> DelaysOf(const RetryNaming& naming) {
  if (!naming.delay || !naming.multiplier || !naming.max_delay || naming.is_random != false) return std::nullopt;
  double delay = *naming.delay;
  double ceiling = *naming.max_delay;
  if (naming.has_core_back_off) {
    if (ceiling == 0) ceiling = HUGE_VAL;
  } else {
    // Without a multiplier, each delay is a random one up to the maximum.
    if (*naming.multiplier <= 0 && ceiling > delay) return std::nullopt;
    if (ceiling <= delay) ceiling = *naming.multiplier > 0 ? kSpringRetryMaxDelay : HUGE_VAL;
  }
  std::vector<std::int64_t> delays;
  while (std::ssize(delays) < *naming.attempts - 1) {
    delay = std::min(delay, ceiling);
    if (!(delay >= 0 && delay < kLongestDelay)) return std::nullopt;
    delays.push_back(static_cast<std::int64_t>(delay));
    delay = std::trunc(delay * std::max(*naming.multiplier, 1.0));
  }
  return delays;
}

std::vector<std::string> EndingsOf(const std::vector<std::int64_t>& delays, const RetryNaming& naming) {
  const auto is_repeated = [&](std::int64_t delay) { return std::ranges::count(delays, delay) > 1; };
  const bool is_fixed = delays.size() > 1 && delays.front() == delays.back();
  const bool reuses = *naming.reuses_topics;
  if (is_fixed ? reuses || *naming.single_if_fixed : delays.size() == 1 && reuses && naming.one_delay_is_fixed)
    return {""};
  std::vector<std::string> endings;
  for (auto delay = delays.begin(); delay != delays.end() && endings.size() <= kMostRetryTopics; ++delay) {
    const auto first = std::ranges::find(delays, *delay);
    if (reuses && *delay == delays.back() && delay != first) break;
    endings.push_back(*naming.by_index || is_fixed     ? fmt::format("-{}", delay - delays.begin())
                      : !reuses && is_repeated(*delay) ? fmt::format("-{}-{}", *delay, delay - first)
                                                       : fmt::format("-{}", *delay));
  }
  return endings;
}

}  // namespace

std::optional<std::vector<std::string>> RetryEndings(const RetryNaming& naming) {
  if (!naming.attempts || *naming.attempts < 1 || *naming.attempts > kMostAttempts || !naming.by_index ||
      !naming.reuses_topics || !naming.single_if_fixed) {
    return std::nullopt;
  }
  std::optional<std::vector<std::int64_t>> delays = DelaysOf(naming);
  // A topic for each attempt, named by its index, is the same whatever the delays are.
  if (!delays && *naming.by_index && !*naming.reuses_topics && !*naming.single_if_fixed)
    delays.emplace(*naming.attempts - 1, 0);
  if (!delays) return std::nullopt;
  std::vector<std::string> endings = EndingsOf(*delays, naming);
  return endings.size() > kMostRetryTopics ? std::nullopt : std::optional(std::move(endings));
}

}  // namespace kafkalint
