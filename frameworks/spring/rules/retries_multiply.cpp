#include <fmt/core.h>

#include "rules/rule.h"

namespace kafkalint::retries_multiply {
namespace {

void CheckListener(const Application& application, const Listener& listener, Findings& findings) {
  const std::vector<Retry>& retries = listener.container->errors.retries;
  if (retries.size() != 2 || listener.container->errors.outcome != ErrorHandling::Outcome::kSkipped) return;
  const Retry& inner = retries[0];
  const Retry& outer = retries[1];
  const auto is_counted = [](const Retry& retry) { return retry.attempts > 1 && retry.attempts < INT32_MAX; };
  // Who sets both layers up knows of both.
  if (!inner.span.InSource() || outer.span.InSource() || listener.container->errors.span.InSource() ||
      !is_counted(inner) || !is_counted(outer))
    return;
  findings.push_back(
      {.span = inner.span,
       .subject = "attempts",
       .message = fmt::format(
           "{} makes {} attempts, and the default {} repeats them {} times, so a failing record is handled {} times",
           inner.name, *inner.attempts, outer.name, *outer.attempts, *inner.attempts * *outer.attempts),
       .help = "end the failure after these attempts, with a dead-letter topic or a recovery callback; or retry in the "
               "container's error handler alone",
       .related = {{listener.span, "this listener gets the records"}},
       .profiles = application.profiles});
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Listener& listener : application.listeners) {
      if (listener.container && !application.is_guess) CheckListener(application, listener, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "retries-multiply",
    .severity = Severity::kWarning,
    .summary = "A listener's own retries are repeated by the container's default error handler.",
    .why =
        R"(A container factory's `RetryTemplate` and `@Retryable` try a record again inside the listener. When they give up, the failure
reaches the container. Its default error handler then delivers the record ten times, and each delivery starts the inner attempts anew.

The rule is silent where the project sets up an error handler of its own. [Error handling](../error-handling.md) lists what is read.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=billing
-- kafkalint.toml --
[versions]
spring-boot = "2.7"
-- src/main/java/Charges.java --
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.retry.support.RetryTemplate;
import org.springframework.stereotype.Component;

@Component
public class Charges {
  @Bean
  static ConcurrentKafkaListenerContainerFactory<Object, Object> retrying(ConsumerFactory<Object, Object> consumers) {
    var factory = new ConcurrentKafkaListenerContainerFactory<Object, Object>();
    factory.setConsumerFactory(consumers);
    factory.setRetryTemplate(RetryTemplate.builder().maxAttempts(2).noBackoff().build());
    return factory;
  }

  @KafkaListener(topics = "rentals", containerFactory = "retrying")
  public void charge(String rental) {
    System.out.println("charging " + rental);
    throw new IllegalStateException("the card is refused");
  }
}
)",
    .good = R"(-- src/main/java/Charges.java --
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.retry.support.RetryTemplate;
import org.springframework.stereotype.Component;

@Component
public class Charges {
  @Bean
  static ConcurrentKafkaListenerContainerFactory<Object, Object> retrying(ConsumerFactory<Object, Object> consumers) {
    var factory = new ConcurrentKafkaListenerContainerFactory<Object, Object>();
    factory.setConsumerFactory(consumers);
    factory.setRetryTemplate(RetryTemplate.builder().maxAttempts(2).noBackoff().build());
    factory.setRecoveryCallback(context -> null);
    return factory;
  }

  @KafkaListener(topics = "rentals", containerFactory = "retrying")
  public void charge(String rental) {
    System.out.println("charging " + rental);
    throw new IllegalStateException("the card is refused");
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::retries_multiply
