#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "kafka/connect/connector_keys.h"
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

void Refuse(const Connector& connector, Span span, std::string_view problem, std::string help,
            std::vector<Place> related, Findings& findings) {
  related.push_back({connector.span, "the connector"});
  findings.push_back({.severity = Severity::kError,
                      .span = span,
                      .subject = connector.name,
                      .message = fmt::format("{} \"{}\" {}, so Connect refuses it",
                                             connector.is_sink ? "sink" : "source", connector.name, problem),
                      .help = std::move(help),
                      .related = std::move(related)});
}

void CheckDebezium(const Connector& source, Findings& findings) {
  const auto is_given = [&](std::string_view key) { return Given(source, key) != nullptr; };
  if (source.settings.visibility() != Visibility::kOpen && !is_given("topic.prefix") &&
      !is_given("database.server.name") && !is_given("mongodb.name"))
    Refuse(source, source.span, "has no topic.prefix", "set topic.prefix to a name that no other connector has", {},
           findings);
  for (const Setting& setting : source.settings) {
    const ConnectorKey* key = FindConnectorKey(source, setting.key);
    const std::string word = Lower(Trim(setting.value.text));
    if (key == nullptr || key->words.empty() || key->is_removed || !setting.value.IsKnown() || word.empty() ||
        IsAmong(word, Lower(key->words)))
      continue;
    // A release that the catalog lacks may have further words, so only a slip is reported.
    const std::optional<std::string_view> meant = NearestWord(word, Split(key->words, ' '));
    if (!meant) continue;
    Refuse(source, setting.value.span, fmt::format("has an unknown {} ({})", setting.key, Display(setting)),
           fmt::format("did you mean {}?", *meant), {}, findings);
    findings.back().severity = Severity::kWarning;
  }
}

void CheckOverrides(const System& system, const Connector& connector, Findings& findings) {
  const auto policy_of = [&](std::size_t worker) {
    return system.workers[worker].settings.Find("connector.client.config.override.policy");
  };
  const auto forbids = [&](std::size_t worker) {
    return policy_of(worker) != nullptr && policy_of(worker)->value.Is("None");
  };
  const auto overrides = [&](const Setting& setting) {
    return setting.key.starts_with(connector.is_sink ? "consumer.override." : "producer.override.");
  };
  const auto line = std::ranges::find_if(connector.settings, overrides);
  if (line == connector.settings.end() || connector.workers.empty() || !std::ranges::all_of(connector.workers, forbids))
    return;
  Refuse(connector, line->key_span, "overrides a client's setting where its worker allows none",
         "set it in the worker, or change the worker's policy to All",
         {{policy_of(connector.workers[0])->value.span, "the worker's policy"}}, findings);
}

void CheckSink(const Connector& sink, Findings& findings) {
  const auto report = [&](Span span, std::string_view problem, std::string help, std::vector<Place> related) {
    Refuse(sink, span, problem, std::move(help), std::move(related), findings);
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
    if (DatabaseOf(connector)) CheckDebezium(connector, findings);
    CheckOverrides(system, connector, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "invalid-connector",
    .severity = Severity::kError,
    .summary = "Connect refuses a connector's settings.",
    .why =
        R"(A sink needs exactly one of `topics` and `topics.regex`. Neither may cover its dead-letter topic, where a record
that failed would be read and fail again without end. Connect refuses the connector when it is submitted.

A Debezium connector needs `topic.prefix`. A slip in a value such as `snapshot.mode` is a warning. No connector may
override a client's setting where its worker's `connector.client.config.override.policy` is `None`.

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
