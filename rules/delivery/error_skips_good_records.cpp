#include <fmt/core.h>

#include "kafka/catalog/effective.h"
#include "rules/rule.h"

namespace kafkalint::error_skips_good_records {
namespace {

std::string_view RemedyFor(const ErrorHandling& errors) {
  if (!errors.batch_remedy.empty()) return errors.batch_remedy;
  return errors.handler == "DefaultErrorHandler"
             ? "catch the failure in the loop, and throw a BatchListenerFailedException with the record's index"
             : "catch the failure in the loop, and go on with the next record";
}

void CheckListener(const Application& application, const Listener& listener, Findings& findings) {
  if (!listener.client || !listener.container || listener.is_doubted) return;
  const ErrorHandling& errors = listener.container->errors;
  const bool is_skipped = errors.recovery == ErrorHandling::Recovery::kLog;
  if (!errors.recovers_whole_batch || !errors.fails_in_loop.InSource() ||
      !listener.container->is_transactional.Is("false") ||
      (!is_skipped && errors.recovery != ErrorHandling::Recovery::kDeadLetters))
    return;
  const Effective size = EffectiveValue(application.clients[*listener.client], "max.poll.records");
  if (size.AsInteger().value_or(0) <= 1) return;
  const Value batch = listener.container->batch.value_or(Value::Known("false"));
  const bool is_one_by_one = batch.Is("false");
  findings.push_back(
      {.span = listener.span,
       .subject = listener.name,
       .message = fmt::format("when one record fails in {}, {}{} {} the {} of up to {} records, so the good ones after "
                              "it are never handled",
                              listener.name, errors.span.InSource() ? "" : "the default ",
                              errors.handler.empty() ? "the error handler" : errors.handler,
                              is_skipped ? "skips" : "dead-letters",
                              is_one_by_one ? "rest of its partition's batch" : "whole batch", size.value.text),
       .label = is_one_by_one ? "one failure drops the records behind it" : "does not say which record failed",
       .help = std::string(RemedyFor(errors)),
       .related = {{errors.fails_in_loop, is_one_by_one ? "this may throw" : "a failure here ends the loop"},
                   {errors.span, "this handler gives the batch up"},
                   {is_one_by_one ? Span() : batch.span, "batches are turned on here"}},
       .profiles = application.profiles});
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (application.is_guess) continue;
    for (const Listener& listener : application.listeners) CheckListener(application, listener, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "error-skips-good-records",
    .severity = Severity::kWarning,
    .summary = "The error handler gives up a whole batch for one record that fails.",
    .why = R"(Spring cannot tell which record made a batch listener throw, unless the exception is a
`BatchListenerFailedException`. `DefaultErrorHandler` then calls the listener again with the whole batch, and after the
last attempt logs it and commits past it. The records before the bad one are handled many times, and those after it never.
A dead-letter recoverer gets every record of the batch. The logging handlers, which are the default before Spring Kafka
2.5, skip the batch at once.

It is reported where the listener loops, and something in the loop may throw with no `catch` to end it: a `throw`, a
parser, or a call to a repository or to a library's client. It is not reported where the module names
`BatchListenerFailedException`, in a transaction, or for the default of Spring Kafka 2.5 to 2.7, which retries for ever.

Micronaut's default error strategy, `NONE`, does the same to a method that takes one record. It logs the failure and drops
the records of that partition which the poll has already returned. Its batch listeners skip the batch under any strategy.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=meter
spring.kafka.listener.type=batch
-- src/main/java/Readings.java --
import java.util.List;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Readings {
  @KafkaListener(topics = "readings")
  void store(List<String> readings) {
    for (String reading : readings) {
      System.out.println("stored " + Long.parseLong(reading));
    }
  }
}
)",
    .good = R"(-- src/main/java/Readings.java --
import java.util.List;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.listener.BatchListenerFailedException;
import org.springframework.stereotype.Component;

@Component
public class Readings {
  @KafkaListener(topics = "readings")
  void store(List<String> readings) {
    for (int i = 0; i < readings.size(); i++) {
      try {
        System.out.println("stored " + Long.parseLong(readings.get(i)));
      } catch (RuntimeException e) {
        throw new BatchListenerFailedException("not a reading", e, i);
      }
    }
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::error_skips_good_records
