#include "frameworks/spring/errors/binding_errors.h"

#include <algorithm>

#include "frameworks/spring/errors/back_off.h"
#include "frameworks/spring/errors/failing_code.h"
#include "frameworks/spring/errors/handlers.h"
#include "frameworks/spring/framework.h"
#include "frameworks/spring/settings/stream_bindings.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr const char* kBeyondTheHandler[] = {"setErrorHandler",
                                             "setBatchErrorHandler",
                                             "setAfterRollbackProcessor",
                                             "setTransactionManager",
                                             "setKafkaAwareTransactionManager",
                                             "consumerProperties"};

/// Which of Cloud Stream's hooks the module's code names.
struct StreamHooks {
  bool customizer = false;
  bool retry_template = false;
  bool error_subscriber = false;
  bool queue_name = false;
  bool queue_partition = false;
};

StreamHooks FindStreamHooks(jvm::ClassPath& program) {
  StreamHooks hooks;
  for (const SourceFile* file : program.sources()) {
    program.loader().Scan(file->id, [&](std::string_view text) {
      hooks.customizer |= Contains(text, "ListenerContainerCustomizer") || Contains(text, "WithDlqAndRetryCustomizer");
      hooks.retry_template |= Contains(text, "@StreamRetryTemplate");
      hooks.error_subscriber |= Contains(text, "@ServiceActivator");
      hooks.queue_name |= Contains(text, "DlqDestinationResolver");
      hooks.queue_partition |= Contains(text, "DlqPartitionFunction");
    });
  }
  return hooks;
}

class BindingErrors {
 public:
  BindingErrors(SpringContext& context, const Binding& binding, const FunctionBean* function, const StreamHooks& hooks)
      : context_(context),
        binder_(context.environment()),
        scope_(binder_, binding.binder),
        binding_(binding),
        function_(function),
        hooks_(hooks) {}

  void Describe(Listener& listener) {
    const std::optional<Datum> handler = binder_.resolver().gap ? std::nullopt : HandlerOf(listener);
    if (!handler) return;
    Container& container = *listener.container;
    container.is_transactional = IsTransactional();
    ErrorHandling& errors = container.errors;
    errors = DescribeHandler(context_, *handler, listener);
    const bool is_batch = container.batch && container.batch->AsBool() != false;
    // A reactive function only takes the record, and its failures never reach the container.
    if (IsReactive() || !container.is_transactional.IsKnown() || (is_batch && container.is_transactional.Is("true"))) {
      errors = {.repeats_failed_poll = errors.repeats_failed_poll};
      return;
    }
    if (!is_batch) AddRetries(container.is_transactional.Is("true"), !handler->unassigned, errors);
    AddRecovery(listener, is_batch, errors);
    if (errors.recovers_whole_batch) errors.fails_in_loop = FailureInFunction();
  }

 private:
  /// Unassigned for the binder's own. Nothing where a customizer may change more than that.
  std::optional<Datum> HandlerOf(const Listener& listener) const {
    if (hooks_.customizer) {
      const std::vector<const BeanDefinition*> beans = context_.Implementers("ListenerContainerCustomizer");
      if (beans.size() != 1 || beans[0]->is_doubtful || listener.topics.size() != 1) return std::nullopt;
      const Datum container = context_.run().NewObject("ContainerFactory", {});
      const Datum customizer = context_.Instance(*beans[0]);
      context_.run().CallBack(customizer, "configure",
                              {container, {listener.topics[0].name}, {listener.group.value_or(Value())}},
                              beans[0]->span());
      const Object& customized = *container.object;
      const auto is_set = [&](const char* part) { return !customized[part].unassigned; };
      if (customized.incomplete || std::ranges::any_of(kBeyondTheHandler, is_set)) return std::nullopt;
      if (is_set("setCommonErrorHandler")) return customized["setCommonErrorHandler"];
    }
    const std::optional<Setting> named = binding_.Extended(binder_, "common-error-handler-bean-name");
    return named ? context_.Named(named->value.text, named->value.span).value_or(Datum()) : Datum{.unassigned = true};
  }

  Value IsTransactional() const {
    if (const std::optional<Setting> own = binding_.Extended(binder_, "transaction-manager"))
      return Value::Known("true", own->value.span);
    const std::optional<Value> prefix = binder_.ValueOf(binding_.BinderPrefix() + "transaction.transaction-id-prefix");
    if (!prefix || prefix->Is("")) return Value::Known("false");
    return prefix->certainty == Certainty::kUnknown ? *prefix : Value::Known("true", prefix->span);
  }

  bool IsReactive() const {
    if (function_ == nullptr) return !binding_.is_channel;
    const std::vector<TypeName>& types = function_->type.arguments;
    const std::string_view input = types.empty() ? "" : AfterLast(types[0].name, '.');
    return input == "Flux" || input == "Mono" || input == "Flow" || input.starts_with("Tuple");
  }

  Value Stated(const std::string& property, std::int64_t fallback) const {
    const std::optional<Setting> setting = binding_.Core(binder_, "consumer." + property);
    return setting ? setting->value : Value::Number(fallback);
  }

  void AddRetries(bool is_transactional, bool has_own_handler, ErrorHandling& errors) const {
    BackOff back_off{.first = Stated("back-off-initial-interval", 1000),
                     .multiplier = Stated("back-off-multiplier", 2),
                     .ceiling = Stated("back-off-max-interval", 10'000),
                     .attempts = Stated("max-attempts", 3)};
    if (back_off.attempts.AsInteger().value_or(2) <= 1 && !is_transactional) return;
    for (const Value* part : {&back_off.attempts, &back_off.ceiling, &back_off.first}) {
      if (part->span.InSource()) back_off.span = part->span;
    }
    if (hooks_.retry_template || binding_.Core(binder_, "consumer.retry-template-name")) back_off = UnknownBackOff({});
    // The binder then leaves the container's handler no retries of its own.
    if (!has_own_handler) errors.retries.clear();
    errors.retries.insert(
        errors.retries.begin(),
        RetryWith("the binding", back_off, is_transactional ? Polling::kBetweenAttempts : Polling::kNever,
                  is_transactional ? "" : "lower maxAttempts"));
  }

  void AddRecovery(const Listener& listener, bool is_batch, ErrorHandling& errors) const {
    using Recovery = ErrorHandling::Recovery;
    const std::optional<Setting> has_queue = binding_.Extended(binder_, "enable-dlq");
    if (has_queue && has_queue->value.AsBool() != false) {
      // The dead-letter queue ends the failure, so the container's handler never sees it.
      std::erase_if(errors.retries, [&](const Retry& retry) { return retry.name == errors.handler; });
      errors.span = has_queue->key_span;
      errors.handler.clear();
      errors.dead_letters.clear();
      errors.RecoverBy(has_queue->value.IsKnown() && !is_batch ? Recovery::kDeadLetters : Recovery::kUnknown);
      if (errors.recovery == Recovery::kDeadLetters) AddDeadLetters(listener, errors);
    } else if (binding_.Core(binder_, "error-handler-definition") || !binder_.Since(2, 6) || hooks_.error_subscriber) {
      errors.RecoverBy(Recovery::kUnknown);
    }
  }

  void AddDeadLetters(const Listener& listener, ErrorHandling& errors) const {
    const std::optional<Setting> name = binding_.Extended(binder_, "dlq-name");
    const std::optional<Setting> count = binding_.Extended(binder_, "dlq-partitions");
    for (const TopicRef& source : listener.topics) {
      DeadLetters letters{.writer = DeadLetters::Writer::kChannel,
                          .span = count ? count->value.span : errors.span,
                          .source = errors.dead_letters.size(),
                          .has_default_name = !name,
                          .skips_on_failure = true};
      const Value stem = Concatenate(Concatenate(Value::Known("error."), source.name, {}), Value::Known("."), {});
      letters.topic.name = name ? name->value : Concatenate(stem, listener.group.value_or(Value()), errors.span);
      if (hooks_.queue_name)
        letters.topic.name = Value::Unknown({Cause::kChangedBy, "a DlqDestinationResolver"}, errors.span);
      if (count && !binder_.Is(binding_.BinderPrefix() + "auto-create-topics", false))
        letters.creates_partitions = count->value;
      const std::optional<Value> grows = binder_.ValueOf(binding_.BinderPrefix() + "auto-add-partitions");
      if (count && count->value.Is("1")) {
        letters.partition = DeadLetters::Partition::kFixed;
        letters.fixed_partition = Value::Number(0, count->value.span);
      } else if ((!count || count->value.IsKnown()) && (!grows || grows->AsBool() == false)) {
        letters.partition = DeadLetters::Partition::kSame;
      }
      if (hooks_.queue_partition) letters.partition = DeadLetters::Partition::kUnknown;
      errors.dead_letters.push_back(std::move(letters));
    }
  }

  Span FailureInFunction() const {
    const auto bean = std::ranges::find(context_.beans(), binding_.function, &BeanDefinition::name);
    if (bean == context_.beans().end()) return {};
    if (bean->method != nullptr) return FindFailureInLoop(context_.program(), {bean->owner, bean->method});
    for (const Function& method : bean->owner->functions) {
      if (method.name == "accept" || method.name == "apply")
        return FindFailureInLoop(context_.program(), {bean->owner, &method});
    }
    return {};
  }

  SpringContext& context_;
  Binder binder_;
  BinderScope scope_;
  const Binding& binding_;
  const FunctionBean* function_;
  const StreamHooks& hooks_;
};

}  // namespace

void AddBindingErrors(SpringContext& context, const std::vector<FunctionBean>& functions) {
  Application& application = context.recorder().application();
  std::optional<StreamHooks> hooks;
  for (const Binding& binding : FindBindings(Binder(context.environment()), functions)) {
    if (binding.is_reactive) continue;
    const auto function = std::ranges::find(functions, binding.function, &FunctionBean::name);
    // A recoverer's code may add listeners as it is run.
    for (std::size_t i = 0; i < application.listeners.size(); ++i) {  // NOLINT(modernize-loop-convert)
      const Listener& found = application.listeners[i];
      if (found.name != binding.name || !found.container || !found.client ||
          application.clients[*found.client].maker != &spring::kStreamMaker)
        continue;
      Listener listener = found;
      if (!hooks) hooks = FindStreamHooks(context.program());
      BindingErrors(context, binding, function == functions.end() ? nullptr : &*function, *hooks).Describe(listener);
      application.listeners[i] = std::move(listener);
    }
  }
}

}  // namespace kafkalint
