#include "frameworks/spring/errors/handlers.h"

#include <algorithm>
#include <array>

#include "frameworks/spring/errors/back_off.h"
#include "frameworks/spring/errors/dead_letters.h"
#include "frameworks/spring/errors/error_rows.h"
#include "frameworks/spring/errors/failing_code.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using Recovery = ErrorHandling::Recovery;

constexpr std::int64_t kDefaultAttempts = 10;

/// What a retrying handler is made with.
struct HandlerParts {
  BackOff back_off = {.attempts = Value::Number(kDefaultAttempts)};
  Datum recoverer = {.unassigned = true};
  Datum back_off_handler = {.unassigned = true};
};

bool IsBackOff(const Datum& argument) {
  return Contains(argument.type.name, "BackOff") ||
         (argument.object != nullptr && Contains(argument.object->api, "BackOff"));
}

/// Before 2.3 a number of attempts stands in the place of the back-off.
BackOff BackOffIn(const Datum& argument) {
  if (!argument.value.AsInteger()) return ReadBackOffObject(argument);
  return {.span = argument.value.span,
          .attempts = *argument.value.AsInteger() < 0 ? Value::Number(Retry::kEndless) : argument.value};
}

HandlerParts PartsOf(const Object& handler) {
  std::vector<Datum> arguments = ArgumentsOf(handler);
  HandlerParts parts;
  if (handler.api == "RetryingBatchErrorHandler") {
    parts.back_off = {.first = Value::Number(5000)};
    std::ranges::reverse(arguments);
  }
  if (arguments.size() == 1 && (IsBackOff(arguments[0]) || arguments[0].value.AsInteger())) {
    parts.back_off = BackOffIn(arguments[0]);
  } else if (!arguments.empty()) {
    parts.recoverer = arguments[0];
    if (arguments.size() > 1) parts.back_off = BackOffIn(arguments[1]);
    if (arguments.size() == 1 && arguments[0].object == nullptr && arguments[0].type.name.empty())
      parts.back_off = UnknownBackOff(handler.span);
  }
  if (arguments.size() == 3 || arguments.size() == 5) parts.back_off_handler = arguments[2];
  if (!handler["setBackOff"].unassigned) parts.back_off = ReadBackOffObject(handler["setBackOff"]);
  if (!handler["setBackOffFunction"].unassigned) parts.back_off = UnknownBackOff(handler.span);
  return parts;
}

std::string_view RemedyForHandler(const SpringContext& context, bool for_batch) {
  if (for_batch || context.Since(2, 7) == false) return "";
  return context.Since(2, 9) != false ? "give the handler a ContainerPausingBackOffHandler, which polls while it waits"
                                      : "use @RetryableTopic, whose listeners poll while they wait";
}

std::string_view DefaultHandlerClass(const SpringContext& context, bool is_batch) {
  if (context.Since(2, 8) != false) return "DefaultErrorHandler";
  if (context.Since(2, 5) == true) return is_batch ? "RecoveringBatchErrorHandler" : "SeekToCurrentErrorHandler";
  return is_batch ? "BatchLoggingErrorHandler" : "LoggingErrorHandler";
}

class HandlerReader {
 public:
  HandlerReader(SpringContext& context, const Listener& listener)
      : context_(context),
        listener_(listener),
        is_batch_(listener.container->batch ? listener.container->batch->AsBool() : false) {}

  ErrorHandling Read(const Datum& given) && {
    const Object fallback{.api = std::string(DefaultHandlerClass(context_, is_batch_ == true))};
    const Object* handler = given.unassigned ? &fallback : Followed(given);
    errors_.span = given.object != nullptr ? given.object->span : given.value.span;
    if (handler != nullptr && ErrorHandlingFamily(handler->api) != handler->api) {
      ReadLibraryHandler(*handler);
    } else {
      ReadOwnHandler(given);
    }
    return std::move(errors_);
  }

 private:
  void ReadLibraryHandler(const Object& handler) {
    errors_.handler = handler.api;
    errors_.repeats_failed_poll = !Contains(handler.api, "Stopping");
    if (Contains(handler.api, "Stopping")) return errors_.RecoverBy(Recovery::kStop);
    if (Contains(handler.api, "Logging")) {
      errors_.recovers_whole_batch = is_batch_ == true;
      return errors_.RecoverBy(Recovery::kLog);
    }
    if (is_batch_) ReadRetryingHandler(handler);
  }

  void ReadRetryingHandler(const Object& handler) {
    const HandlerParts parts = PartsOf(handler);
    const bool is_rollback = handler.api == "DefaultAfterRollbackProcessor";
    const bool finds_record =
        !*is_batch_ || (!is_rollback && handler.api != "RetryingBatchErrorHandler" &&
                        handler.api != "SeekToCurrentBatchErrorHandler" && NamesFailedRecord(context_.program()));
    // These two call the listener again themselves. The others seek back, and then never give a whole batch up.
    const bool replays_batch =
        !finds_record && (handler.api == "DefaultErrorHandler" || handler.api == "RetryingBatchErrorHandler");
    const bool pauses = replays_batch ? context_.Since(3, 2) != false
                                      : !parts.back_off_handler.unassigned && !parts.back_off_handler.IsNull();
    Retry& retry = errors_.retries.emplace_back(RetryWith(handler.api, parts.back_off,
                                                          pauses ? Polling::kThroughout : Polling::kBetweenAttempts,
                                                          RemedyForHandler(context_, !finds_record)));
    if (!finds_record && !replays_batch) {
      retry.attempts = Retry::kEndless;
      // It may be told to recover the batch after all.
      if (is_rollback && context_.Since(3, 2) != false && !parts.recoverer.unassigned) retry.attempts.reset();
    }
    errors_.recovers_whole_batch = replays_batch;
    ReadRecoverer(parts.recoverer, !replays_batch || context_.Since(4, 0) != false);
    if (retry.attempts != Retry::kEndless) {
      if (!retry.attempts && errors_.recovery == Recovery::kLog) errors_.RecoverBy(Recovery::kUnknown);
    } else if (errors_.outcome != ErrorHandling::Outcome::kKept) {
      errors_.RecoverBy(SortsExceptions(handler) ? Recovery::kUnknown : Recovery::kNever);
    }
  }

  static bool SortsExceptions(const Object& handler) {
    return std::ranges::any_of(
        std::array{"addNotRetryableExceptions", "addNotRetryableException", "setClassifications", "defaultFalse"},
        [&](const char* method) { return !handler[method].unassigned; });
  }

  void ReadRecoverer(const Datum& recoverer, bool lends_consumer) {
    if (recoverer.unassigned || recoverer.IsNull() || OnlyLogs(recoverer)) return errors_.RecoverBy(Recovery::kLog);
    const Object* publisher = Followed(recoverer);
    if (publisher == nullptr || publisher->api != "DeadLetterPublishingRecoverer") return;
    errors_.RecoverBy(Recovery::kDeadLetters);
    errors_.dead_letters = ReadDeadLetters(context_, *publisher, listener_, lends_consumer);
  }

  /// The library's handler that an instance amounts to, where its class only passes arguments to `super` and sorts
  /// exceptions.
  const Object* InheritedHandler(Object& instance) const {
    const ClassRef type = instance.owner;
    static constexpr auto kWords = std::to_array<std::string_view>({"setBackOff", "setRecoverer"});
    const std::string base = type->supertypes.empty() ? "" : context_.program().ApiName(type, type->supertypes[0].name);
    if ((base != "DefaultErrorHandler" && base != "SeekToCurrentErrorHandler") || type->functions.size() != 1 ||
        type->functions[0].name != kConstructor || context_.program().loader().Mentions(type.file->id, kWords))
      return nullptr;
    const Expr& constructs = type->functions[0].body[0];
    if (constructs.text != kConstructor || constructs[0].text != "super") return nullptr;
    Scope& scope = context_.run().NewScope({.owner = type, .self = &instance});
    for (const Variable& parameter : type->functions[0].parameters) {
      const Datum argument = instance.is_bean ? context_.Inject(type, parameter) : Datum{.type = parameter.type};
      scope.variables.emplace_back(parameter.name, Slot{argument});
    }
    Call call{context_.run(), scope, constructs.span, kConstructor, context_.run().NewObject(base, constructs.span)};
    for (const Expr& argument : std::span(constructs.operands).subspan(1))
      call.arguments.push_back(context_.run().Evaluate(argument, scope));
    Object* made = context_.run().FindRow(base, kConstructor)->run(call).object;
    if (type->functions[0].body.operands.size() > 1) made->fields["setClassifications"] = {};
    return made;
  }

  /// Only code that seeks, or that stops the container, ends a poll that keeps failing.
  void ReadOwnHandler(const Datum& given) {
    static constexpr auto kWords =
        std::to_array<std::string_view>({"seek", "stop(", "Stopping", "handleOtherException", "SerializationException",
                                         "DeserializationException", "ConsumerAware", "ContainerAware"});
    jvm::ClassPath& program = context_.program();
    if (OnlyLogs(given)) {
      errors_.recovers_whole_batch = is_batch_ == true;
      errors_.repeats_failed_poll = true;
      return errors_.RecoverBy(Recovery::kLog);
    }
    if (given.object == nullptr || given.object->kind != Object::Kind::kInstance) return;
    if (const Object* base = InheritedHandler(*given.object)) ReadLibraryHandler(*base);
    errors_.handler = given.object->owner.SimpleName();
    errors_.repeats_failed_poll = std::ranges::all_of(program.Lineage(given.object->owner), [&](ClassRef type) {
      const auto is_known = [&](const TypeName& above) {
        return !program.ApiName(type, above.name).empty() || program.FindClass(type, above.name);
      };
      return std::ranges::all_of(type->supertypes, is_known) && !program.loader().Mentions(type.file->id, kWords);
    });
  }

  SpringContext& context_;
  const Listener& listener_;
  const std::optional<bool> is_batch_;
  ErrorHandling errors_;
};

/// The first that is set to something; unassigned if none is.
Datum FirstSet(const Object& container, std::initializer_list<std::string_view> setters) {
  for (const std::string_view setter : setters) {
    if (!container[setter].unassigned && !container[setter].IsNull()) return container[setter];
  }
  return {.unassigned = true};
}

Value IsTransactional(const Object& container) {
  const Datum manager = FirstSet(container, {"setKafkaAwareTransactionManager", "setTransactionManager"});
  if (manager.unassigned && !container.incomplete) return Value::Known("false");
  if (manager.object != nullptr && ErrorHandlingFamily(manager.object->api) == "KafkaAwareTransactionManager")
    return Value::Known("true", manager.object->span);
  return Value::Unknown({Cause::kUnfollowedSource, "the transaction manager"}, manager.value.span);
}

/// Without a handler, a failure rolls the transaction back and goes to the after-rollback processor.
ErrorHandling DescribeRollback(SpringContext& context, const Object& container, const Listener& listener) {
  Datum processor = FirstSet(container, {"setAfterRollbackProcessor"});
  if (processor.unassigned) processor = context.run().NewObject("DefaultAfterRollbackProcessor", {});
  ErrorHandling errors = DescribeHandler(context, processor, listener);
  errors.repeats_failed_poll = true;
  return errors;
}

void AddRetryTemplate(const Object& container, ErrorHandling& errors) {
  const Datum retry_template = FirstSet(container, {"setRetryTemplate"});
  if (retry_template.unassigned) return;
  const Datum& is_stateful = container["setStatefulRetry"];
  const bool loops = is_stateful.unassigned || is_stateful.value.AsBool() == false;
  const Retry retry =
      RetryWith("RetryTemplate", ReadRetryTemplate(retry_template), loops ? Polling::kNever : Polling::kBetweenAttempts,
                loops ? "move the back-off to the error handler, which polls between the attempts" : "");
  errors.retries.insert(errors.retries.begin(), retry);
  if (retry.attempts == Retry::kEndless || !retry.attempts || !container["setRecoveryCallback"].unassigned)
    errors.RecoverBy(Recovery::kUnknown);
}

}  // namespace

ErrorHandling DescribeHandler(SpringContext& context, const Datum& handler, const Listener& listener) {
  return HandlerReader(context, listener).Read(handler);
}

void ReadErrorHandling(SpringContext& context, const Object& container, Listener& listener) {
  Container& described = *listener.container;
  if (listener.shares_partitions || !container["<gap>"].unassigned) return;
  described.is_transactional = IsTransactional(container);
  const std::optional<bool> is_transactional = described.is_transactional.AsBool();
  const bool is_batch = described.batch && described.batch->AsBool() != false;
  const Datum handler = FirstSet(container, {"setCommonErrorHandler", "setGenericErrorHandler",
                                             is_batch ? "setBatchErrorHandler" : "setErrorHandler"});
  ErrorHandling& errors = described.errors;
  if (!handler.unassigned) {
    errors = DescribeHandler(context, handler, listener);
    // Each retry rolls a transaction back, and the after-rollback processor counts those by itself.
    const auto outlasts_rollbacks = [](const Retry& retry) { return retry.attempts > kDefaultAttempts; };
    if (is_transactional != false && std::ranges::any_of(errors.retries, outlasts_rollbacks))
      errors.RecoverBy(Recovery::kUnknown);
  } else if (is_transactional) {
    errors = *is_transactional ? DescribeRollback(context, container, listener)
                               : DescribeHandler(context, handler, listener);
  } else {
    errors.repeats_failed_poll = !container.incomplete;
  }
  if (!is_batch) AddRetryTemplate(container, errors);
  // The container does not wait for such a listener, and its failures take another way.
  if (!container["<replies later>"].unassigned)
    errors = {.span = errors.span, .repeats_failed_poll = errors.repeats_failed_poll};
}

}  // namespace kafkalint
