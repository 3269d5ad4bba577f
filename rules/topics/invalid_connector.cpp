#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::invalid_connector {
namespace {

/// Connect takes a blank value for none.
const Setting* Given(const Connector& connector, std::string_view key) {
  const Setting* setting = connector.settings.Find(key);
  return setting != nullptr && !(setting->value.IsKnown() && Trim(setting->value.text).empty()) ? setting : nullptr;
}

bool Reads(const Setting& subscription, std::string_view topic) {
  if (!subscription.value.IsKnown()) return false;
  if (subscription.key == "topics") return std::ranges::count(subscription.value.AsList(), topic, &Value::text) > 0;
  return RE2::FullMatch(topic, RE2(std::string(Trim(subscription.value.text)), RE2::Quiet));
}

void CheckSink(const Connector& sink, Findings& findings) {
  const auto report = [&](Span span, std::string_view problem, std::string help, std::vector<Place> related) {
    related.push_back({sink.span, "the connector"});
    findings.push_back({.severity = Severity::kError,
                        .span = span,
                        .subject = sink.name,
                        .message = fmt::format("sink \"{}\" {}, so Connect refuses it", sink.name, problem),
                        .help = std::move(help),
                        .related = std::move(related)});
  };
  const Setting* topics = Given(sink, "topics");
  const Setting* pattern = Given(sink, "topics.regex");
  const Setting* dead_letters = Given(sink, "errors.deadletterqueue.topic.name");
  const Setting* subscription = topics != nullptr ? topics : pattern;
  if (topics != nullptr && pattern != nullptr) {
    if (topics->value.text.empty() || pattern->value.text.empty()) return;
    report(pattern->key_span, "has both topics and topics.regex", "keep one of the two",
           {{topics->key_span, "topics"}});
  } else if (subscription == nullptr) {
    if (sink.settings.visibility() == Visibility::kOpen) return;
    const Setting* slip = sink.settings.Find("topic");
    report(slip != nullptr ? slip->key_span : sink.settings.Find("connector.class")->value.span,
           "has neither topics nor topics.regex",
           slip != nullptr ? "rename topic to topics" : "list what it reads under topics", {});
  } else if (dead_letters != nullptr && dead_letters->value.IsKnown() &&
             Reads(*subscription, Trim(dead_letters->value.text))) {
    report(dead_letters->value.span, fmt::format("reads its own dead-letter topic \"{}\"", dead_letters->value.text),
           fmt::format("name a dead-letter topic that {} does not cover", subscription->key),
           {{subscription->value.span, "what it reads"}});
  }
}

void Check(const System& system, Findings& findings) {
  for (const Connector& connector : system.connectors) {
    if (connector.is_sink) CheckSink(connector, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "invalid-connector",
    .severity = Severity::kError,
    .summary = "A sink connector names its topics twice or not at all, or reads its own dead-letter topic.",
    .why =
        R"(A sink needs exactly one of `topics` and `topics.regex`. Neither may cover its dead-letter topic, where a record
that failed would be read and fail again without end. Connect refuses the connector when it is submitted.

A connector counts as a sink where its class has "Sink" in its name, or where it lists topics and is no source.)",
    .exception =
        "org.apache.kafka.common.config.ConfigException: Invalid value orders for configuration topics: topics and "
        "topics.regex are mutually exclusive options, but "
        "both are set.",
    .bad = R"(-- archive.json --
{
  "name": "archive",
  "config": {
    "connector.class": "org.apache.kafka.connect.file.FileStreamSinkConnector",
    "topics": "orders",
    "topics.regex": "orders-.*"
  }
}
)",
    .good = R"(-- archive.json --
{
  "name": "archive",
  "config": {
    "connector.class": "org.apache.kafka.connect.file.FileStreamSinkConnector",
    "topics.regex": "orders(-.*)?"
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::invalid_connector
