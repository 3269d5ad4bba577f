#include "frameworks/spring/beans/retry_topics.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "frameworks/spring/beans/containers.h"

namespace kafkalint {
namespace {

/// The code that may rename retry topics, or change their containers, for all listeners at once.
std::optional<Value> FindOwnRetrySupport(SpringContext& context) {
  static constexpr auto kWords =
      std::to_array<std::string_view>({"RetryTopicNamesProvider", "customizeListenerContainer"});
  jvm::ClassPath& program = context.program();
  for (const char* api :
       {"RetryTopicConfigurationSupport", "RetryTopicComponentFactory", "RetryTopicNamesProviderFactory"}) {
    for (const BeanDefinition* bean : context.Implementers(api)) {
      if (bean->method != nullptr || program.loader().Mentions(bean->owner.file->id, kWords))
        return Value::Unknown({Cause::kCustomizer, bean->name}, bean->span());
    }
  }
  return std::nullopt;
}

class RetryChain {
 public:
  RetryChain(SpringContext& context, const RetryPlan& plan, const Object* factory, const Object& endpoint,
             const Listener& main)
      : context_(context),
        application_(context.recorder().application()),
        plan_(plan),
        factory_(plan.factory.unassigned ? factory : plan.factory.As("ContainerFactory")),
        endpoint_(endpoint),
        main_(main),
        main_index_(application_.listeners.size() - 1) {}

  void Run() {
    if (const std::optional<Value> gap = plan_.gap ? plan_.gap : FindOwnRetrySupport(context_)) {
      const Listener unknown{.name = main_.name + " (retries)",
                             .span = plan_.span,
                             .group = gap,
                             .topics = {{*gap}},
                             .threads = *gap,
                             .retries = main_index_};
      return application_.listeners.push_back(unknown);
    }
    if (plan_.creates_topics.AsBool() == true) context_.UseAdmin({Use::Kind::kCreatesRetryTopics, plan_.span});
    if (const std::optional<std::vector<std::string>> endings = RetryEndings(plan_.naming)) {
      for (std::size_t i = 0; i < endings->size(); ++i)
        AddStage(fmt::format("retry {}", i + 1), Join(plan_.retry_suffix, Value::Known((*endings)[i])), false);
    } else {
      AddStage("retries", Join(plan_.retry_suffix, Value::Unknown({Cause::kRunTime, "the back-off"}, plan_.span)),
               false);
    }
    for (const Value& route : plan_.dead_letter_routes)
      AddStage("dead letters", Join(route, plan_.dead_letter_suffix), true);
    // The listener's own topics are created too, but whoever owns them has most likely done that already.
    if (!plan_.partitions || plan_.partitions->AsInteger().value_or(2) <= 1) return;
    for (const TopicRef& topic : application_.listeners[main_index_].topics)
      Declare(topic.name, Value::Unknown({Cause::kChangedBy, "an earlier creator of the topic"}, plan_.span), {});
  }

 private:
  Value Join(const Value& left, const Value& right) const { return Concatenate(left, right, plan_.span); }

  Datum Suffixed(const Datum& item, const Value& suffix) {
    const Object* partitions = item.As("TopicPartitionOffset");
    if (partitions == nullptr) return {Join(item.value, suffix)};
    Object& renamed = CopyOf(context_.run(), *partitions, plan_.span);
    renamed.fields["topic"].datum = Suffixed(renamed["topic"], suffix);
    return {.object = &renamed};
  }

  void AddStage(std::string_view name, const Value& suffix, bool is_dead_letters) {
    Object& endpoint = CopyOf(context_.run(), endpoint_, plan_.span);
    // A group or a client id that comes from the factory gets no suffix.
    for (const char* setter : {"setId", "setGroupId", "setClientIdPrefix"}) {
      if (!endpoint[setter].unassigned && !endpoint[setter].value.Is(""))
        endpoint.fields[setter].datum = Suffixed(endpoint[setter], suffix);
    }
    std::vector<Datum> topics = ItemsOf(endpoint["topics"]);
    for (Datum& topic : topics) topic = Suffixed(topic, suffix);
    endpoint.fields["topics"].datum = context_.run().NewList(std::move(topics), plan_.span);
    if (plan_.concurrency) endpoint.fields["setConcurrency"].datum = {*plan_.concurrency};
    if (is_dead_letters) {
      if (plan_.starts_dead_letters) endpoint.fields["setAutoStartup"].datum = {*plan_.starts_dead_letters};
      endpoint.fields.erase("<replies later>");
      if (plan_.dead_letters_reply_later) endpoint.fields["<replies later>"].datum = BoolDatum(true, plan_.span);
    }
    AddContainer(context_, MakeContainer(context_, factory_, endpoint),
                 {.name = fmt::format("{} ({})", main_.name, name),
                  .span = plan_.span,
                  .topics_span = plan_.span,
                  .threads = main_.threads,
                  .retries = main_index_});
    for (const TopicRef& topic : application_.listeners.back().topics)
      Declare(topic.name, plan_.partitions.value_or(Value::Number(1, plan_.span)), plan_.replication_factor);
  }

  /// KafkaAdmin also raises a topic that has fewer partitions, unless a NewTopic bean declares it.
  void Declare(const Value& name, const Value& partitions, const std::optional<Value>& replication_factor) {
    if (plan_.creates_topics.AsBool() == false) return;
    Topic topic{.name = name, .span = plan_.span, .partitions = partitions, .if_absent = true};
    if (replication_factor && !replication_factor->Is("-1")) topic.replication_factor = replication_factor;
    if (partitions.Is("-1")) topic.partitions.reset();
    const auto declares_it = [&](const BeanDefinition& bean) {
      const Datum made = context_.Instance(bean);
      return std::ranges::any_of(
          made.As("NewTopics") != nullptr ? made.object->items : std::vector{made},
          [&](auto& one) { return one.As("NewTopic") != nullptr && (*one.object)["name"].value.Is(name.text); });
    };
    if (plan_.partitions && std::ranges::none_of(context_.beans(), declares_it)) topic.grows_to = plan_.partitions;
    if (!plan_.creates_topics.IsKnown()) {
      topic.partitions = plan_.creates_topics;
      topic.replication_factor.reset();
      if (topic.grows_to) topic.grows_to = plan_.creates_topics;
    }
    application_.topics.push_back(std::move(topic));
  }

  SpringContext& context_;
  Application& application_;
  const RetryPlan& plan_;
  const Object* factory_;
  const Object& endpoint_;
  const Listener& main_;
  const std::size_t main_index_;
};

}  // namespace

void AddRetryTopics(SpringContext& context, const RetryPlan& plan, const Object* factory, const Object& endpoint,
                    const Listener& main) {
  RetryChain(context, plan, factory, endpoint, main).Run();
}

}  // namespace kafkalint
