#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libraries/librdkafka/checks.h"
#include "libraries/librdkafka/properties.h"
#include "libraries/librdkafka/reading.h"
#include "libraries/librdkafka/settings.h"
#include "libraries/librdkafka/wrappers.h"
#include "model/text.h"

namespace kafkalint::librdkafka {
namespace {

void CheckSecurity(const Owner& owner, IdleSettings& idle) {
  const Protocol protocol = ProtocolOf(owner);
  if (!protocol.ssl) {
    idle.cancellations.push_back(
        {{"ssl.ca.location", "ssl.ca.pem", "ssl.certificate.location", "ssl.certificate.pem", "ssl.key.location",
          "ssl.key.pem", "ssl.keystore.location"},
         protocol.setting,
         fmt::format("leaves {} without TLS", owner.Name()),
         fmt::format("set security.protocol to {}",
                     protocol.sasl || owner.Find("sasl.username") != nullptr ? "SASL_SSL" : "SSL")});
  }
  if (!protocol.sasl) {
    idle.cancellations.push_back(
        {{"sasl.mechanisms", "sasl.username", "sasl.password"},
         protocol.setting,
         fmt::format("has {} connect without a login", owner.Name()),
         protocol.ssl ? "set security.protocol to SASL_SSL" : "set security.protocol to SASL_SSL or SASL_PLAINTEXT"});
  }
}

void CheckConsumerLines(const Owner& owner, IdleSettings& idle) {
  const Effective commits = owner.Get("enable.auto.commit");
  if (commits.Is("false")) {
    idle.cancellations.push_back(
        {{"auto.commit.interval.ms"}, commits, "turns those commits off", "remove it", Consequence::kHarmless});
  }
  if (const Effective protocol = owner.Get("group.protocol"); protocol.Is("classic")) {
    idle.cancellations.push_back(
        {{"group.remote.assignor"},
         protocol,
         "has the consumers assign partitions",
         "remove it, or set group.protocol to consumer if the brokers run Kafka 4.0 or later"});
  }
  const auto subscribes = [&](const Listener& listener) {
    return owner.Serves(listener) && !listener.assigns_manually;
  };
  const bool may_be_legacy =
      WrapperOf(*owner.client) == Wrapper::kNone && std::ranges::none_of(owner.application->listeners, subscribes);
  if (commits.Is("true") && !may_be_legacy && owner.Get("auto.commit.enable").Is("false")) {
    idle.cancellations.push_back(
        {{"auto.commit.enable"}, commits, "is what a consumer in a group goes by", "set enable.auto.commit instead"});
  }
}

void AddIdleLine(const Setting& line, std::string problem, std::string remedy, Place cause, IdleSettings& idle) {
  idle.lines.push_back(
      {.line = &line, .problem = std::move(problem), .remedy = std::move(remedy), .related = {std::move(cause)}});
}

void CheckAliases(const Owner& owner, const Setting& line, const Property& property, IdleSettings& idle) {
  const Setting* last = owner.Get(line.key).setting;
  if (last == nullptr || last == &line || last->route == Route::kImplied || !line.value.IsKnown() ||
      !last->value.IsKnown() || last->value.text == line.value.text)
    return;
  const auto lines = LinesSetting(*owner.client, *owner.settings, property, owner.release);
  if (std::ranges::count(lines, &line) == 0) return;
  AddIdleLine(line,
              ReordersLines(*owner.client)
                  ? fmt::format("and {} are one setting, and either value may win", last->key)
                  : fmt::format("does nothing, as {} is another name for it and is set later", last->key),
              "keep one of the two", {last->key_span, "the other name"}, idle);
}

/// The handle's conf, where every record goes through a handle whose conf leaves the property at its default.
const TopicConf* HandleWithout(const Owner& owner, const Property& property) {
  const std::vector<TopicConf>& confs = owner.client->topic_confs;
  if (owner.role != Role::kProducer || confs.empty() || property.scope != Property::Scope::kTopic) return nullptr;
  const auto sets_it = [&](const TopicConf& conf) {
    return !LibrdkafkaValue(*owner.client, conf.settings, property.name, owner.release).IsDefault();
  };
  const auto has_no_handle = [&](const Send& send) {
    return std::ranges::none_of(confs, [&](const TopicConf& conf) { return conf.topic.text == send.topic.name.text; });
  };
  return std::ranges::any_of(confs, sets_it) || std::ranges::any_of(owner.application->sends, has_no_handle)
             ? nullptr
             : &confs.front();
}

void CheckTopicScope(const Owner& owner, const Setting& line, const Property& property, IdleSettings& idle) {
  if (const Setting* other = ReplacingTopicConf(*owner.client, line, owner.release)) {
    AddIdleLine(line,
                ReordersLines(*owner.client) ? "is lost whenever the map yields default.topic.config after it"
                                             : "does nothing, as the default topic conf that is set later replaces it",
                "set all of them on the global conf, and drop the topic conf", {other->key_span, "on the topic conf"},
                idle);
    // Where the order is not fixed, the value in force is not known.
    if (!ReordersLines(*owner.client)) idle.lines.back().aim = {line.key};
  } else if (const TopicConf* conf = HandleWithout(owner, property)) {
    AddIdleLine(line, "does nothing, as the topic is opened with a conf of its own",
                "set it on that conf, or open the topic with none", {conf->span, "opened here"}, idle);
    if (line.value.Is(property.default_text)) idle.lines.back().consequence = Consequence::kHarmless;
  }
}

}  // namespace

IdleSettings IdleSettingsOf(const Owner& owner) {
  IdleSettings idle;
  CheckSecurity(owner, idle);
  idle.backoffs.emplace_back("retry.backoff.ms", "retry.backoff.max.ms");
  if (owner.role == Role::kConsumer) CheckConsumerLines(owner, idle);
  if (const Effective codec = owner.Get("compression.type"); owner.role == Role::kProducer && codec.Is("none") &&
                                                             owner.Get("topic.compression.codec").IsDefault() &&
                                                             owner.client->topic_confs.empty()) {
    idle.cancellations.push_back(
        {{"compression.level"}, codec, "compresses nothing", "set compression.type, or remove the level"});
  }
  for (const Setting& line : *owner.settings) {
    const Property* property = PropertyOf(*owner.client, line, owner.release);
    if (property == nullptr || line.route == Route::kImplied) continue;
    CheckAliases(owner, line, *property, idle);
    CheckTopicScope(owner, line, *property, idle);
  }
  return idle;
}

}  // namespace kafkalint::librdkafka
