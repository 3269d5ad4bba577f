#include "frameworks/spring/beans/retry_plan.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "frameworks/spring/settings/binder.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::optional<double> DecimalOf(const Value& value) {
  const std::string_view text = Trim(value.text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole_text = error == std::errc() && end == text.data() + text.size();
  return value.IsKnown() && is_whole_text ? std::optional(number) : std::nullopt;
}

std::optional<bool> IsConstant(const Value& name, std::string_view wanted) {
  return name.IsKnown() ? std::optional(name.text == wanted) : std::nullopt;
}

RetryPlan DefaultPlan(const SpringContext& context, Span span) {
  RetryPlan plan{.span = span,
                 .naming = {.has_core_back_off = context.Since(4, 0) != false,
                            .one_delay_is_fixed = context.Since(3, 1) != false}};
  if (context.Since(3, 0) == false) plan.replication_factor = Value::Number(1, span);
  return plan;
}

void SetSuffix(Value& suffix, const std::optional<Value>& given) {
  if (given && !(given->IsKnown() && Trim(given->text).empty())) suffix = *given;
}

void SetDeadLetterStrategy(const Value& strategy, RetryPlan& plan) {
  if (strategy.Is("NO_DLT")) plan.dead_letter_routes.clear();
  if (!strategy.IsKnown()) plan.dead_letter_routes = {strategy};
}

// @RetryableTopic.

void ReadBackOff(const Attributes& back_off, RetryNaming& naming) {
  const auto read = [&](const std::string& name, std::optional<double>& number) {
    for (const std::string& spelling : {name, name + "Expression", name + "String"}) {
      const std::optional<Value> text = back_off.Text(spelling);
      if (text && (name != "delay" || spelling != name || naming.has_core_back_off || !text->Is("0")))
        number = DecimalOf(*text);
    }
  };
  read("value", naming.delay);
  read("delay", naming.delay);
  read("maxDelay", naming.max_delay);
  read("multiplier", naming.multiplier);
  std::optional<double> jitter = 0;
  read("jitter", jitter);
  const std::optional<Value> random = back_off.Text("random");
  naming.is_random = jitter != 0 || (random && random->AsBool() != false);
}

// RetryTopicConfigurationBuilder keeps its calls in order, each as a list of its arguments with the method's name.

Datum RecordStep(Call& call) {
  Datum step = call.run.NewList({}, call.span);
  step.object->class_name = call.name;
  for (std::size_t i = 0; i < call.size(); ++i) {
    const Object* constant = call[i].As("Enum");
    step.object->items.push_back(constant != nullptr ? (*constant)["<name>"] : call[i]);
  }
  call.self().items.push_back(step);
  call.self().incomplete |= !call.run.IsCertain(call.self().born);
  return call.receiver;
}

Datum CreateConfiguration(Call& call) {
  if (call[0].object != nullptr) call.run.recorder().NoteUse(*call[0].object, {Use::Kind::kSends, call.span});
  Datum made = call.run.NewObject("RetryTopicConfiguration", call.self().span);
  made.object->items = call.self().items;
  made.object->incomplete = call.self().incomplete;
  return made;
}

void ApplyNamingStep(std::string_view name, const std::vector<Value>& given, RetryNaming& naming) {
  if (name == "maxAttempts") naming.attempts = given[0].AsInteger();
  if (name == "noBackoff") naming.delay = 0;
  if (name == "fixedBackOff" || name == "exponentialBackoff") naming.delay = DecimalOf(given[0]);
  if (name == "exponentialBackoff") {
    naming.multiplier = DecimalOf(given[1]);
    naming.max_delay = DecimalOf(given[2]);
    naming.is_random = !given[3].Is("") && !given[3].Is("false") && !given[3].Is("0");
  }
  if (name == "uniformRandomBackoff" || name == "customBackoff") naming.is_random.reset();
  if (name == "suffixTopicsWithIndexValues") naming.by_index = true;
  if (name == "setTopicSuffixingStrategy") naming.by_index = IsConstant(given[0], "SUFFIX_WITH_INDEX_VALUE");
  if (name == "useSingleTopicForSameIntervals") naming.reuses_topics = true;
  if (name == "sameIntervalTopicReuseStrategy") naming.reuses_topics = IsConstant(given[0], "SINGLE_TOPIC");
  if (name == "useSingleTopicForFixedDelays")
    naming.single_if_fixed = given[0].Is("") ? true : IsConstant(given[0], "SINGLE_TOPIC");
}

void ApplyStep(SpringContext& context, const Object& step, RetryPlan& plan) {
  const std::string_view name = step.class_name;
  std::vector<Value> given;
  given.reserve(step.items.size());
  for (const Datum& argument : step.items) given.push_back(argument.IsNull() ? Value::Known("") : argument.value);
  given.resize(4, Value::Known(""));
  const auto stated = [&](std::size_t i) { return given[i].Is("") ? std::nullopt : std::optional(given[i]); };
  ApplyNamingStep(name, given, plan.naming);
  if (name == "retryTopicSuffix") SetSuffix(plan.retry_suffix, given[0]);
  if (name == "dltSuffix") SetSuffix(plan.dead_letter_suffix, given[0]);
  if (name == "doNotConfigureDlt") plan.dead_letter_routes.clear();
  if (name == "dltProcessingFailureStrategy") SetDeadLetterStrategy(given[0], plan);
  if (name == "dltRoutingRules" && !plan.dead_letter_routes.empty())
    plan.dead_letter_routes.insert(plan.dead_letter_routes.begin(), Value::Unknown({Cause::kRunTime}, step.span));
  if (name == "autoStartDltHandler") plan.starts_dead_letters = stated(0);
  if (name == "concurrency") plan.concurrency = stated(0);
  if (name == "doNotAutoCreateRetryTopics") plan.creates_topics = Value::Known("false");
  if (name == "autoCreateTopics" || name == "autoCreateTopicsWith") {
    const std::size_t first = name == "autoCreateTopics" ? 1 : 0;
    plan.creates_topics = first == 1 && stated(0) ? given[0] : Value::Known("true");
    plan.partitions = stated(first);
    plan.replication_factor = stated(first + 1);
  }
  if (name == "listenerFactory" && stated(0))
    plan.factory = given[0].IsKnown() ? context.Named(given[0].text, step.span).value_or(Datum()) : step.items[0];
  if ((name.starts_with("includeTopic") || name.starts_with("excludeTopic")) && !step.items.empty()) {
    for (const Datum& topic : ItemsOf(step.items[0]))
      (name.starts_with("include") ? plan.included : plan.excluded).push_back(topic.value);
  }
}

RetryPlan BuiltPlan(SpringContext& context, const BeanDefinition& bean) {
  const Object* built = context.Instance(bean).As("RetryTopicConfiguration");
  RetryPlan plan = DefaultPlan(context, built != nullptr ? built->span : bean.span());
  plan.naming.reuses_topics = context.Since(4, 1) != false;
  if (built == nullptr || built->incomplete) {
    plan.gap = Value::Unknown({Cause::kUnfollowedSource, bean.name}, bean.span());
    return plan;
  }
  for (const Datum& step : built->items) ApplyStep(context, *step.object, plan);
  if (bean.is_doubtful) plan.gap = Value::Unknown({Cause::kCondition, bean.name}, bean.span());
  return plan;
}

/// Whether the plan is for a listener on these topics.
std::optional<bool> Covers(const RetryPlan& plan, const Datum& topics) {
  if (plan.included.empty() && plan.excluded.empty()) return true;
  bool is_sure = true;
  for (const Datum& item : ItemsOf(topics)) {
    const Value& topic = item.object != nullptr ? (*item.object)["topic"].value : item.value;
    const auto has = [&](const std::vector<Value>& names) -> std::optional<bool> {
      if (topic.IsKnown() && std::ranges::any_of(names, [&](auto& name) { return name.Is(topic.text); })) return true;
      const bool is_absent = names.empty() || (topic.IsKnown() && std::ranges::all_of(names, &Value::IsKnown));
      return is_absent ? std::optional(false) : std::nullopt;
    };
    const std::optional<bool> is_included = plan.included.empty() ? true : has(plan.included);
    if (is_included == false || has(plan.excluded) == true) return false;
    is_sure = is_sure && is_included && has(plan.excluded);
  }
  return is_sure ? std::optional(true) : std::nullopt;
}

// Boot's spring.kafka.retry.topic.

std::optional<RetryPlan> BootPlan(SpringContext& context) {
  const Binder binder(context.environment());
  const auto bind = [&](const std::string& name) { return binder.ValueOf("spring.kafka.retry.topic." + name); };
  const std::optional<Value> enabled = context.has_boot() ? bind("enabled") : std::nullopt;
  const std::vector<const BeanDefinition*> templates = context.BeansOf("KafkaTemplate");
  if (!enabled || enabled->AsBool() == false ||
      (templates.size() > 1 && std::ranges::none_of(templates, &BeanDefinition::is_primary))) {
    return std::nullopt;
  }
  RetryPlan plan = DefaultPlan(context, enabled->span);
  plan.creates_topics = Value::Known("false");
  RetryNaming& naming = plan.naming;
  naming.by_index = true;
  (binder.Since(3, 1) ? naming.reuses_topics : naming.single_if_fixed) = true;
  if (binder.Since(4, 0)) naming.max_delay = 30'000;
  if (const std::optional<Value> attempts = bind("attempts")) naming.attempts = attempts->AsInteger();
  for (const std::string prefix : {"", "backoff."}) {
    if (const auto delay = bind(prefix + "delay")) naming.delay = DecimalOf(*delay);
    if (const auto multiplier = bind(prefix + "multiplier")) naming.multiplier = DecimalOf(*multiplier);
    if (const auto ceiling = bind(prefix + "max-delay")) naming.max_delay = DecimalOf(*ceiling);
  }
  for (const char* name : {"random-back-off", "backoff.random", "backoff.jitter"}) {
    if (const auto random = bind(name); random && !random->Is("false") && !random->Is("0")) naming.is_random = true;
  }
  if (binder.resolver().gap) naming.attempts.reset();
  if (!enabled->IsKnown()) plan.gap = enabled;
  if (const Object* sender = context.Only("KafkaTemplate", {}).value_or(Datum()).object)
    context.recorder().NoteUse(*sender, {Use::Kind::kSends, plan.span});
  return plan;
}

Datum NewRetryBuilder(Call& call) { return call.run.NewObject("RetryTopicConfigurationBuilder", call.span); }

constexpr auto kRetryBuilderRows = std::to_array<ApiRow>({
    {"RetryTopicConfigurationBuilder::", "newInstance", NewRetryBuilder},
    {"RetryTopicConfigurationBuilder", "<init>", NewRetryBuilder},
    {"RetryTopicConfigurationBuilder", "create", CreateConfiguration},
    {"RetryTopicConfigurationBuilder", "*", RecordStep},
});

}  // namespace

std::span<const ApiRow> RetryBuilderRows() { return kRetryBuilderRows; }

RetryPlan AnnotatedRetryPlan(SpringContext& context, const Attributes& retryable) {
  RetryPlan plan = DefaultPlan(context, retryable.span());
  RetryNaming& naming = plan.naming;
  if (const auto attempts = retryable.Text("attempts")) naming.attempts = attempts->AsInteger();
  // The attribute changed its name with the back-off, which tells the release where no build file does.
  const std::vector<Attributes> current = retryable.Nested("backOff");
  const std::vector<Attributes> former = retryable.Nested("backoff");
  if (!context.Since(4, 0).has_value() && !former.empty()) naming.has_core_back_off = false;
  for (const Attributes& back_off : naming.has_core_back_off ? current : former) ReadBackOff(back_off, naming);
  naming.reuses_topics = context.Since(3, 2) != false;
  if (const auto name = retryable.Constant("sameIntervalTopicReuseStrategy"))
    naming.reuses_topics = IsConstant(*name, "SINGLE_TOPIC");
  if (const auto name = retryable.Constant("fixedDelayTopicStrategy"))
    naming.single_if_fixed = IsConstant(*name, "SINGLE_TOPIC");
  if (const auto name = retryable.Constant("topicSuffixingStrategy"))
    naming.by_index = IsConstant(*name, "SUFFIX_WITH_INDEX_VALUE");
  SetSuffix(plan.retry_suffix, retryable.Text("retryTopicSuffix"));
  SetSuffix(plan.dead_letter_suffix, retryable.Text("dltTopicSuffix"));
  for (const Attributes& route : retryable.Nested("exceptionBasedDltRouting"))
    plan.dead_letter_routes.insert(plan.dead_letter_routes.end() - 1, route.Written("suffix").value);
  if (const auto strategy = retryable.Constant("dltStrategy")) SetDeadLetterStrategy(*strategy, plan);
  plan.starts_dead_letters = retryable.Text("autoStartDltHandler");
  if (const auto threads = retryable.Text("concurrency"); threads && !threads->Is("")) plan.concurrency = threads;
  plan.factory = retryable.Bean("listenerContainerFactory");
  plan.creates_topics = retryable.Text("autoCreateTopics").value_or(plan.creates_topics);
  plan.partitions = retryable.Text("numPartitions");
  if (const auto factor = retryable.Text("replicationFactor")) plan.replication_factor = factor;
  Datum sender = retryable.Bean("kafkaTemplate");
  if (sender.unassigned) sender = context.Only("KafkaTemplate", {}).value_or(Datum());
  if (sender.object != nullptr) context.recorder().NoteUse(*sender.object, {Use::Kind::kSends, plan.span});
  return plan;
}

std::optional<RetryPlan> ConfiguredRetryPlan(SpringContext& context, const Object& endpoint) {
  std::optional<RetryPlan> first;
  ClassRef owner;
  for (const BeanDefinition* bean : context.BeansOf("RetryTopicConfiguration")) {
    RetryPlan plan = BuiltPlan(context, *bean);
    const std::optional<bool> covers = Covers(plan, endpoint["topics"]);
    if (covers == false) continue;
    // The order of beans is known only inside one class.
    const bool is_in_doubt = first ? bean->owner != owner : !covers;
    if (!first) {
      first = std::move(plan);
      owner = bean->owner;
    }
    if (is_in_doubt)
      first->gap = Value::Unknown({Cause::kRunTime, "the choice of a RetryTopicConfiguration"}, bean->span());
  }
  return first ? first : BootPlan(context);
}

}  // namespace kafkalint
