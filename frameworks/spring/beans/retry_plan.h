#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frameworks/spring/beans/attributes.h"
#include "frameworks/spring/beans/retry_names.h"

namespace kafkalint {

/// What a RetryTopicConfiguration holds, however it was written.
struct RetryPlan {
  Span span;
  RetryNaming naming;
  Value retry_suffix = Value::Known("-retry");
  Value dead_letter_suffix = Value::Known("-dlt");
  /// What each dead-letter topic has before that suffix. The usual one has nothing, and comes last.
  std::vector<Value> dead_letter_routes = {Value::Known("")};
  std::optional<Value> starts_dead_letters;
  bool dead_letters_reply_later = false;
  std::optional<Value> concurrency;
  /// Unassigned where the listener's own factory serves.
  Datum factory = {.unassigned = true};
  Value creates_topics = Value::Known("true");
  std::optional<Value> partitions;
  std::optional<Value> replication_factor;
  /// The topics that it is for, if not all, and those that it is not for.
  std::vector<Value> included;
  std::vector<Value> excluded;
  /// Why it is not known what it holds, or whether it applies.
  std::optional<Value> gap;
};

/// That of a @RetryableTopic.
RetryPlan AnnotatedRetryPlan(SpringContext& context, const Attributes& retryable);
/// That of the first RetryTopicConfiguration bean which takes all the endpoint's topics, else Boot's own, if any.
std::optional<RetryPlan> ConfiguredRetryPlan(SpringContext& context, const Object& endpoint);

/// RetryTopicConfigurationBuilder.
std::span<const ApiRow> RetryBuilderRows();

}  // namespace kafkalint
