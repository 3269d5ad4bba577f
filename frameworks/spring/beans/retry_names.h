#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kafkalint {

/// What decides how many retry topics there are, and how their names end. An absent value is not known.
struct RetryNaming {
  std::optional<std::int64_t> attempts = 3;
  std::optional<double> delay = 1000;
  /// 0 for a fixed delay.
  std::optional<double> multiplier = 0;
  /// 0 where it is not given.
  std::optional<double> max_delay = 0;
  std::optional<bool> is_random = false;
  /// The back-off is Spring Framework's, as from Spring Kafka 4, and not Spring Retry's.
  bool has_core_back_off = false;
  std::optional<bool> by_index = false;
  /// Equal delays share a topic.
  std::optional<bool> reuses_topics = false;
  /// Before 3.1: one topic serves where there are several delays, and all are equal.
  std::optional<bool> single_if_fixed = false;
  /// From 3.1 on, one retry with reuse counts as a fixed delay too.
  bool one_delay_is_fixed = true;
};

/// What follows the retry suffix in the name of each retry topic: "", "-0" or "-1000". Nothing where it cannot be told.
std::optional<std::vector<std::string>> RetryEndings(const RetryNaming& naming);

}  // namespace kafkalint
