#include "frameworks/micronaut/beans/error_strategy.h"

#include <algorithm>

#include "languages/jvm/failure_search.h"
#include "model/text.h"

namespace kafkalint::micronaut {
namespace {

/// The listener's own exception handler, or one that replaces Micronaut's.
std::vector<FileId> FilesOfHandlers(jvm::ClassPath& program, ClassRef listener) {
  std::vector<FileId> files;
  for (const ClassRef type : program.kafka_classes()) {
    const bool is_handler =
        !type->supertypes.empty() && (program.Implements(type, "KafkaListenerExceptionHandler") ||
                                      program.Implements(type, "DefaultKafkaListenerExceptionHandler"));
    const bool serves_it = std::ranges::count(program.Lineage(listener), type) > 0 ||
                           jvm::AnyAnnotation(program, type, type->annotations, "Replaces Primary") != nullptr;
    if (!is_handler || !serves_it) continue;
    for (const ClassRef each : program.Lineage(type)) files.push_back(each.file->id);
  }
  return files;
}

/// It pauses the partition between the attempts, and polls on.
Retry RetryOf(const Attributes& strategy, const Value& kind) {
  constexpr std::int64_t kMostDoublings = 30;
  const std::optional<std::int64_t> retries =
      strategy.Text("retryCountValue", "retryCount").value_or(Value::Number(1)).AsInteger();
  const std::optional<std::int64_t> delay = strategy.Millis("retryDelay").value_or(Value::Number(1000)).AsInteger();
  Retry retry = {.name = "@ErrorStrategy", .span = strategy.span()};
  if (retries && *retries <= INT32_MAX) retry.attempts = std::max<std::int64_t>(*retries, 0) + 1;
  if (!Contains(kind.text, "EXPONENTIALLY")) {
    retry.longest_wait = delay;
  } else if (delay && *delay <= INT32_MAX && retries > 0 && retries <= kMostDoublings) {
    retry.longest_wait = *delay << (*retries - 1);
  }
  return retry;
}

}  // namespace

ErrorHandling ErrorsOf(Context& context, const ListeningMethod& listening, bool is_batch) {
  jvm::ClassPath& program = context.program();
  const KafkaRelease& release = context.properties().release();
  const Attributes strategy = listening.listener.Nested("errorStrategy");
  const Value kind = strategy.Constant("value", "NONE");
  ErrorHandling errors = {.span = strategy.span()};
  if (kind.text.starts_with("RETRY")) errors.retries.push_back(RetryOf(strategy, kind));
  const bool is_known = kind.IsKnown() && (IsAmong(kind.text, "NONE RESUME_AT_NEXT_RECORD") || !errors.retries.empty());
  const std::vector<FileId> handlers = FilesOfHandlers(program, listening.type);
  // A handler may go back to the record, or stop the application.
  static constexpr std::string_view kSteers[] = {"seek",    "exit(",    "exitProcess", ".stop(",
                                                 ".close(", ".wakeup(", ".pause("};
  const auto steers = [&](FileId file) { return program.loader().Mentions(file, kSteers); };
  const bool has_fallback = std::ranges::any_of(listening.method[0].method->annotations, [](const Annotation& each) {
    return IsAmong(AfterLast(each.name, '.'), "Recoverable Async");
  });
  if (!is_known || !release.Since(3, 0) || has_fallback || std::ranges::any_of(handlers, steers) ||
      (release.IsBeyondCatalog() && (is_batch || kind.Is("NONE"))))
    return errors;
  errors.handler = release.Since(4, 1) ? "error strategy " + kind.text : "error handling";
  errors.RecoverBy(ErrorHandling::Recovery::kLog);
  // What a handler of the application does with the failed record is not followed.
  if (!handlers.empty()) errors.outcome = ErrorHandling::Outcome::kUnknown;
  errors.record_remedy = "write the record to a dead-letter topic in a KafkaListenerExceptionHandler";
  const MethodRef method = {listening.method[0].owner, listening.method[0].method};
  if (is_batch && handlers.empty()) {
    errors.recovers_whole_batch = true;
    errors.fails_in_loop = FindFailureInLoop(program, method);
  } else if (!is_batch && kind.Is("NONE")) {
    errors.recovers_whole_batch = true;
    errors.fails_in_loop = FindFailure(program, method);
    errors.batch_remedy = release.Since(4, 1)
                              ? "set errorStrategy = @ErrorStrategy(RESUME_AT_NEXT_RECORD), or a strategy that retries"
                              : "catch the failure in the method, or upgrade to Micronaut Kafka 4.1 for @ErrorStrategy";
  }
  return errors;
}

}  // namespace kafkalint::micronaut
