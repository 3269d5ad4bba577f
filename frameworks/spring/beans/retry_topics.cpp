#include "frameworks/spring/beans/retry_topics.h"

namespace kafkalint {

void AddRetryTopics(SpringContext& context, ClassRef scope, const Annotation& retryable) {
  const auto text = [&](std::string_view attribute, Value fallback) {
    if (!retryable[attribute]) return fallback;
    const Value given =
        context.ResolveText(context.run().EvaluateIn(scope, retryable[attribute]).value, scope, true).value;
    return given.Is("") ? fallback : given;
  };
  Application& application = context.recorder().application();
  const Listener main = application.listeners.back();
  const Value named = text("kafkaTemplate", {});
  const std::optional<Datum> sender =
      named.IsKnown() ? context.Named(named.text, retryable.span) : context.Only("KafkaTemplate", {});
  if (sender && sender->object != nullptr)
    context.recorder().NoteUse(*sender->object, {Use::Kind::kSends, retryable.span});
  const bool creates_topics = text("autoCreateTopics", Value::Known("true")).AsBool() == true;
  if (creates_topics) context.UseAdmin({Use::Kind::kCreatesRetryTopics, retryable.span});

  const Object* strategy = context.run().EvaluateIn(scope, retryable["dltStrategy"]).As("Enum");
  const bool has_dead_letters =
      !retryable["dltStrategy"] || (strategy != nullptr && !(*strategy)["<name>"].value.Is("NO_DLT"));
  if (!has_dead_letters || main.assigns_manually || main.pattern) return;
  const Value suffix = text("dltTopicSuffix", Value::Known("-dlt"));
  Listener dead_letters{.name = main.name + " (dead letters)",
                        .span = retryable.span,
                        .client = main.client,
                        .topics_span = retryable.span};
  dead_letters.group = Concatenate(main.group.value_or(Value()), suffix, retryable.span);
  // Spring adds a suffix of its own to the client id.
  dead_letters.client_id_prefix = Value();
  dead_letters.threads = main.threads.IsKnown() ? text("concurrency", main.threads) : main.threads;
  for (const TopicRef& topic : main.topics) {
    const Value name = Concatenate(topic.name, suffix, retryable.span);
    dead_letters.topics.push_back({name});
    if (!creates_topics) continue;
    Topic declared{.name = name,
                   .span = retryable.span,
                   .partitions = text("numPartitions", Value::Number(1, retryable.span)),
                   .if_absent = true};
    if (declared.partitions->Is("-1")) declared.partitions.reset();
    if (const Value factor = text("replicationFactor", Value::Number(-1)); !factor.Is("-1"))
      declared.replication_factor = factor;
    application.topics.push_back(std::move(declared));
  }
  application.listeners.push_back(std::move(dead_letters));
}

}  // namespace kafkalint
