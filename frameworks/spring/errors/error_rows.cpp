#include "frameworks/spring/errors/error_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "frameworks/spring/beans/container_rows.h"
#include "frameworks/spring/errors/dead_letters.h"
#include "resolve/code/evaluator.h"

namespace kafkalint {
namespace {

constexpr std::pair<std::string_view, std::string_view> kFamilies[] = {
    {"DefaultErrorHandler", "CommonErrorHandler"},
    {"CommonLoggingErrorHandler", "CommonErrorHandler"},
    {"CommonContainerStoppingErrorHandler", "CommonErrorHandler"},
    {"CommonDelegatingErrorHandler", "CommonErrorHandler"},
    {"CommonMixedErrorHandler", "CommonErrorHandler"},
    {"SeekToCurrentErrorHandler", "ErrorHandler"},
    {"LoggingErrorHandler", "ErrorHandler"},
    {"ContainerStoppingErrorHandler", "ErrorHandler"},
    {"ConditionalDelegatingErrorHandler", "ErrorHandler"},
    {"ConsumerAwareErrorHandler", "ErrorHandler"},
    {"ContainerAwareErrorHandler", "ErrorHandler"},
    {"RemainingRecordsErrorHandler", "ErrorHandler"},
    {"SeekToCurrentBatchErrorHandler", "BatchErrorHandler"},
    {"RecoveringBatchErrorHandler", "BatchErrorHandler"},
    {"RetryingBatchErrorHandler", "BatchErrorHandler"},
    {"BatchLoggingErrorHandler", "BatchErrorHandler"},
    {"ContainerStoppingBatchErrorHandler", "BatchErrorHandler"},
    {"ConditionalDelegatingBatchErrorHandler", "BatchErrorHandler"},
    {"ConsumerAwareBatchErrorHandler", "BatchErrorHandler"},
    {"ContainerAwareBatchErrorHandler", "BatchErrorHandler"},
    {"DefaultAfterRollbackProcessor", "AfterRollbackProcessor"},
    {"DeadLetterPublishingRecoverer", "ConsumerRecordRecoverer"},
    {"ConsumerAwareRecordRecoverer", "ConsumerRecordRecoverer"},
    {"FixedBackOff", "BackOff"},
    {"ExponentialBackOff", "BackOff"},
    {"ExponentialBackOffWithMaxRetries", "BackOff"},
    {"KafkaTransactionManager", "KafkaAwareTransactionManager"},
    {"ChainedKafkaTransactionManager", "KafkaAwareTransactionManager"}};

std::string ArgumentField(std::string_view method, std::size_t index) {
  return index == 0 ? std::string(method) : fmt::format("{} {}", method, index);
}

Datum RememberCall(Call& call) {
  for (std::size_t i = 0; i < std::max<std::size_t>(call.size(), call.name == kConstructor ? 0 : 1); ++i) {
    Datum argument = call[i];
    if (argument.object == nullptr) argument.value = call.Passed(i);
    argument.unassigned = false;
    call.run.WriteField(call.self(), ArgumentField(call.name, i), std::move(argument));
  }
  return call.receiver;
}

/// What a recoverer does with its templates is not followed.
Datum NewSender(Call& call) {
  for (const Datum& argument : call.arguments) {
    if (argument.As("KafkaTemplate") != nullptr || argument.As("Map") != nullptr) call.run.Escape(argument, call.span);
  }
  return RememberCall(call);
}

Datum RememberSetter(Call& call) {
  if (call.name.starts_with("get") || call.name.starts_with("is")) return call.Unknown();
  RememberCall(call);
  return call.Unknown();
}

constexpr std::string_view kRemembering =
    "DefaultErrorHandler|CommonLoggingErrorHandler|CommonContainerStoppingErrorHandler|SeekToCurrentErrorHandler|"
    "LoggingErrorHandler|ContainerStoppingErrorHandler|SeekToCurrentBatchErrorHandler|RecoveringBatchErrorHandler|"
    "RetryingBatchErrorHandler|BatchLoggingErrorHandler|ContainerStoppingBatchErrorHandler|"
    "DefaultAfterRollbackProcessor|DeadLetterPublishingRecoverer|ContainerPausingBackOffHandler|"
    "KafkaTransactionManager|ChainedKafkaTransactionManager|FixedBackOff|ExponentialBackOff|"
    "ExponentialBackOffWithMaxRetries|RetryTemplate|SimpleRetryPolicy|MaxAttemptsRetryPolicy|AlwaysRetryPolicy|"
    "FixedBackOffPolicy|ExponentialBackOffPolicy";

constexpr auto kErrorHandlingRows = std::to_array<ApiRow>({
    {kRemembering, "<init>", NewSender},
    {kRemembering, "*", RememberSetter},
    // Code that retries by itself runs its callback.
    {"RetryTemplate", "execute", ReturnUnknown},
    {"RetryTemplate::", "builder", [](Call& call) { return call.run.NewObject("RetryTemplateBuilder", call.span); }},
    {"RetryTemplateBuilder", "<init>|build", ReturnReceiver},
    {"RetryTemplateBuilder", "*", RememberCall},
    {"=", "FixedBackOff",
     [](Call& call) {
       if (call.name == "DEFAULT_INTERVAL") return KnownDatum("5000", call.span, ValueType::kLong);
       return call.name == "UNLIMITED_ATTEMPTS" ? KnownDatum(std::to_string(INT64_MAX), call.span, ValueType::kLong)
                                                : Datum{.unassigned = true};
     }},
    // An anonymous subclass may do anything.
    {"<callback>",
     "ListenerContainerCustomizer|CommonErrorHandler|DefaultErrorHandler|CommonLoggingErrorHandler|ErrorHandler|"
     "BatchErrorHandler|"
     "SeekToCurrentErrorHandler|SeekToCurrentBatchErrorHandler|DefaultAfterRollbackProcessor|"
     "DeadLetterPublishingRecoverer",
     ReturnUnknown},
    {"ContainerFactory",
     "setCommonErrorHandler|setErrorHandler|setBatchErrorHandler|setGenericErrorHandler|setAfterRollbackProcessor|"
     "setTransactionManager|setKafkaAwareTransactionManager|setRetryTemplate|setStatefulRetry|setRecoveryCallback",
     StoreSetter},
    {kFailedRecord, "topic|getTopic", [](Call& call) { return call.self()["topic"]; }},
    {kFailedRecord, "partition|getPartition", [](Call& call) { return call.self()["partition"]; }},
    {kFailedRecord, "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> ErrorHandlingRows() { return kErrorHandlingRows; }

std::string_view ErrorHandlingFamily(std::string_view api) {
  const auto* found = std::ranges::find_if(kFamilies, [&](const auto& entry) { return entry.first == api; });
  return found == std::end(kFamilies) ? api : found->second;
}

std::vector<Datum> ArgumentsOf(const Object& object, std::string_view method) {
  std::vector<Datum> arguments;
  while (!object[ArgumentField(method, arguments.size())].unassigned)
    arguments.push_back(object[ArgumentField(method, arguments.size())]);
  return arguments;
}

const Object* Followed(const Datum& datum) {
  const Object* object = datum.object;
  return object != nullptr && object->kind == Object::Kind::kLibrary && !object->incomplete ? object : nullptr;
}

}  // namespace kafkalint
