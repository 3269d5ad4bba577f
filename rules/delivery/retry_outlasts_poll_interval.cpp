#include <fmt/core.h>

#include "rules/support/group_wording.h"
#include "rules/support/owner.h"
#include "rules/support/sleeps.h"

namespace kafkalint::retry_outlasts_poll_interval {
namespace {

/// Something that keeps a consumer's thread from polling.
struct Stall {
  Span span;
  std::int64_t milliseconds = 0;
  /// Such as "DefaultErrorHandler waits 120000 ms before it tries a record again".
  std::string description;
  /// Besides a longer poll interval.
  std::string remedy;
  std::vector<Place> places;
};

std::string DescribeWaits(const Retry& retry) {
  if (!retry.waits_add_up)
    return fmt::format("{} waits {} ms before it tries a record again", retry.name, retry.time_without_poll);
  if (retry.time_without_poll == Retry::kEndless) return fmt::format("{} retries a record without end", retry.name);
  return fmt::format("{} waits {} ms in all between its attempts at a record", retry.name, retry.time_without_poll);
}

std::vector<Stall> StallsOf(const Listener& listener) {
  std::vector<Stall> stalls;
  if (!listener.container) return stalls;
  for (const Retry& retry : listener.container->errors.retries) {
    Stall stall{retry.span, retry.time_without_poll, DescribeWaits(retry), std::string(retry.polling_remedy)};
    for (const Span span : retry.via) stall.places.push_back({span, "a part of the back-off"});
    stalls.push_back(std::move(stall));
  }
  return stalls;
}

std::string HelpFor(const Stall& stall, const Effective& interval) {
  std::string other = stall.remedy.empty() ? "wait less" : stall.remedy;
  if (stall.milliseconds == Retry::kEndless) return other;
  return fmt::format("raise {} well above {}, or {}", interval.key, stall.milliseconds, other);
}

void CheckListener(const Application& application, const Listener& listener, Findings& findings) {
  if (!listener.client || listener.assigns_manually || listener.shares_partitions || listener.is_doubted) return;
  for (const Stall& stall : StallsOf(listener)) {
    const Effective interval = EffectiveValue(application.clients[*listener.client], "max.poll.interval.ms");
    const std::optional<std::int64_t> limit = interval.AsInteger();
    if (!limit || *limit <= 0 || stall.milliseconds < *limit) continue;
    Diagnostic finding{.span = stall.span,
                       .subject = std::string(interval.key),
                       .message = fmt::format(
                           "{}, and does not poll within {}, so the consumer loses its partitions and the record is "
                           "delivered again after a rebalance",
                           stall.description, Describe(interval)),
                       .label = "no poll for this long",
                       .help = HelpFor(stall, interval),
                       .related = stall.places,
                       .profiles = application.profiles,
                       .weight = stall.milliseconds,
                       .extent = stall.milliseconds};
    AddPlaces(finding.related, interval.value, "the longest time between two polls");
    finding.related.push_back({listener.span, "for this listener"});
    findings.push_back(std::move(finding));
  }
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (application.is_guess) continue;
    for (const Listener& listener : application.listeners) CheckListener(application, listener, findings);
  }
  CheckSleeps(system, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "retry-outlasts-poll-interval",
    .severity = Severity::kWarning,
    .summary = "A sleep or a back-off keeps the consumer from polling for longer than its group allows.",
    .why = R"(A consumer that does not poll within `max.poll.interval.ms` leaves its group. Another member gets its
partitions and handles the same record, while the first still waits to try it again. Commits of the first then fail.

Spring's error handlers poll between two attempts, so only the longest single wait counts. A `RetryTemplate`,
`@Retryable` and a Cloud Stream binding do not, so their waits add up. `nack` sleeps before Spring Kafka 2.8.

A sleep in the program's own loop or listener counts too. One that runs for every record counts `max.poll.records` times, which
is 500 by default. With aiokafka, a blocking sleep also stops the heartbeats, so the session timeout is the limit.

Retry topics and a `ContainerPausingBackOffHandler` poll while they wait, and are not reported. Nor is a consumer that
assigns itself partitions. [Error handling](../error-handling.md) lists what is read.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=hooks
spring.kafka.consumer.properties.max.poll.interval.ms=60000
-- src/main/java/Hooks.java --
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.stereotype.Component;
import org.springframework.util.backoff.FixedBackOff;

@Component
public class Hooks {
  @Bean
  DefaultErrorHandler errorHandler() {
    return new DefaultErrorHandler(new FixedBackOff(120000, 1));
  }

  @KafkaListener(topics = "calls")
  void call(String status) {
    System.out.println("answered " + status);
    if (status.startsWith("5")) throw new IllegalStateException(status);
  }
}
)",
    .good = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=hooks
spring.kafka.consumer.properties.max.poll.interval.ms=300000
)",
    .check = Check,
};

}  // namespace kafkalint::retry_outlasts_poll_interval
