#include "libraries/librdkafka/node.h"

#include <fmt/core.h>

#include <algorithm>

#include "libraries/kafkajs/options.h"
#include "libraries/librdkafka/checks.h"
#include "libraries/librdkafka/reading.h"
#include "libraries/librdkafka/settings.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/client_api.h"
#include "resolve/units/unit_clients.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint::librdkafka {
namespace {

struct Bundle {
  Version package;
  Version librdkafka;
};

constexpr Bundle kNodeRdkafkaBundles[] = {
#include "libraries/librdkafka/generated/node_rdkafka_bundles.inc"
};
constexpr Bundle kConfluentBundles[] = {
#include "libraries/librdkafka/generated/confluent_javascript_bundles.inc"
};

/// That of the release, or else of the first one with its minor version.
std::optional<Version> BundledIn(std::span<const Bundle> bundles, Version package) {
  auto found = std::ranges::find(bundles, package, &Bundle::package);
  if (found == bundles.end())
    found = std::ranges::lower_bound(bundles, Version{package.major, package.minor}, {}, &Bundle::package);
  if (found == bundles.end()) return std::nullopt;
  const bool is_its = found->package.major == package.major && found->package.minor == package.minor;
  return is_its || found == bundles.begin() ? std::optional(found->librdkafka) : std::nullopt;
}

/// Rewords the refusals that come from the layer that imitates KafkaJS.
void ExplainForPromises(const Owner& owner, KeyFault& fault) {
  const std::string_view key = fault.line->key;
  const std::string_view site = key.substr(0, key.find('.'));
  const std::string_view name = AfterLast(key, '.');
  const auto reword = [&](std::string problem, std::string remedy) {
    fault = {fault.line, Consequence::kRefused, std::move(problem), fault.outcome, std::move(remedy)};
  };
  if (site != key && IsAmong(site, "subscribe run send")) {
    fault.outcome = fmt::format("{}() fails", site);
    reword("is an option that Confluent's client does not take in this call",
           name == "autoCommitThreshold" ? "remove it"
                                         : fmt::format("give it to {}() in the kafkaJS block", RoleName(owner.role)));
  } else if (site != key && site == "kafkaJS") {
    const kafkajs::Option* meant = kafkajs::MeantOption(kafkajs::SiteOf(owner.role), name);
    reword(fmt::format("is not an option that Confluent's client takes for {}", owner.Name()),
           std::ranges::count(key, '.') > 1 && !key.starts_with("kafkaJS.retry.") ? "move it out of the kafkaJS block"
           : meant != nullptr && meant->name != name ? fmt::format("did you mean {}?", meant->name)
                                                     : "remove it");
  } else if (std::ranges::count(kafkajs::AllOptions(), key, &kafkajs::Option::name) > 0) {
    reword("is an option of KafkaJS among the settings of librdkafka", "move it into the kafkaJS block");
  }
}

std::vector<KeyFault> UnknownKeysOfPromises(const Owner& owner) {
  std::vector<KeyFault> found = UnknownKeys(owner);
  for (KeyFault& fault : found) ExplainForPromises(owner, fault);
  const Setting* store = owner.settings->Find("enable.auto.offset.store");
  if (owner.role == Role::kConsumer && store != nullptr && store->route != Route::kImplied && store->value.IsKnown()) {
    found.push_back({store, Consequence::kRefused, "is for Confluent's client alone to set", owner.Failure(),
                     "remove it; an offset is stored when its handler has returned"});
  }
  return found;
}

/// The constructor's second argument replaces the topic conf on which librdkafka has put such a key.
void ExplainLostLine(const Owner& owner, const Property& property, KeyFault& fault) {
  fault.problem = "is a topic setting, which the constructor's second argument replaces even where that is empty";
  if (WrapperOf(*owner.client) == Wrapper::kNodeRdkafka) fault.problem += " or left out";
  fault.outcome = "it does nothing";
  fault.remedy = "move it to the second argument";
  fault.related.clear();
  const Value wanted = ReadValue(property, fault.line->value, WrapperOf(*owner.client)).value;
  const bool is_default = wanted.Is(property.default_text) ||
                          (property.canonical == "auto.offset.reset" && IsAmong(wanted.text, "latest end"));
  if (is_default) fault.consequence = Consequence::kHarmless;
}

IdleSettings IdleSettingsOfNode(const Owner& owner) {
  IdleSettings idle = IdleSettingsOf(owner);
  const Property::Side other = owner.role == Role::kConsumer ? Property::Side::kProducer : Property::Side::kConsumer;
  std::erase_if(idle.lines, [&](const KeyFault& fault) {
    return PropertyOf(*owner.client, *fault.line, owner.release)->side == other;
  });
  for (KeyFault& fault : idle.lines) {
    if (ReplacingTopicConf(*owner.client, *fault.line, owner.release) != nullptr)
      ExplainLostLine(owner, *PropertyOf(*owner.client, *fault.line, owner.release), fault);
  }
  const Effective legacy = owner.Get("auto.commit.enable");
  if (owner.role != Role::kConsumer || legacy.setting == nullptr || !legacy.setting->on_topic_conf) return idle;
  std::erase_if(idle.cancellations, [](const Cancellation& each) { return each.keys[0] == "auto.commit.enable"; });
  // Every release commits by default, also those before the catalog.
  const Setting* global = owner.Get("enable.auto.commit").setting;
  const std::optional<bool> commits = global != nullptr ? global->value.AsBool() : true;
  const bool is_moot = commits == legacy.AsBool() || !commits || !owner.IsClosed();
  idle.lines.push_back({.line = legacy.setting,
                        .consequence = is_moot ? Consequence::kHarmless : Consequence::kHarmful,
                        .problem = "is among the topic settings, where only librdkafka's legacy consumer reads it",
                        .outcome = "it does nothing",
                        .remedy = "set enable.auto.commit in the first argument"});
  return idle;
}

/// A record stays in the queue until its report is served.
std::vector<Reports> ReportsToNode(const Client& producer) {
  const auto is_on = [](const Setting& line) {
    return (line.key == "dr_cb" || line.key == "dr_msg_cb") &&
           (line.value.Is("true") || line.value.type == ValueType::kObject);
  };
  const auto callback = std::ranges::find_if(producer.settings, is_on);
  if (callback == producer.settings.end() || producer.name == "HighLevelProducer" ||
      producer.settings.Find("delivery.report.only.error") != nullptr)
    return {};
  return {{.span = callback->key_span,
           .capacity = EffectiveValue(producer, "queue.buffering.max.messages").AsInteger(),
           .name = "delivery reports",
           .consequence = "every further produce() throws Queue full",
           .remedy = "call setPollInterval(100) on the producer",
           .are_taken_by_flush = true}};
}

constexpr std::string_view kNodeRdkafkaWords[] = {"node-rdkafka"};
constexpr ClientApi kNodeRdkafkaApi = {.language = "javascript",
                                       .rows = NodeCallbackRows,
                                       .import_words = kNodeRdkafkaWords,
                                       .package = "node-rdkafka",
                                       .distribution = "node-rdkafka"};
constexpr std::string_view kConfluentPackage[] = {"@confluentinc/kafka-javascript"};
constexpr ClientApi kConfluentJavaScriptApi = {.language = "javascript",
                                               .rows = NodePromiseRows,
                                               .import_words = kConfluentPackage,
                                               .package = kConfluentPackage[0],
                                               .distribution = kConfluentPackage[0]};

}  // namespace

ClientLibrary ForNode(ClientLibrary binding, Wrapper wrapper) {
  binding.api = wrapper == Wrapper::kNodeRdkafka ? &kNodeRdkafkaApi : &kConfluentJavaScriptApi;
  binding.checks.idle_settings = IdleSettingsOfNode;
  binding.sending = {.flush_call = "flush()", .closing_flushes = true, .outlives_its_variable = true};
  if (wrapper == Wrapper::kConfluentPromises) {
    binding.checks.unknown_keys = UnknownKeysOfPromises;
    binding.reading.auto_commit = [](const Client& consumer) {
      return AutoCommitBySwitch(consumer, AutoCommit::Kind::kPreviousPoll);
    };
    binding.reading.commit_call = "commitOffsets()";
    binding.reading.manual_remedy = "await the work in the handler; or set autoCommit to false";
    // It doubles the interval, and so no sleep is surely too long.
    binding.reading.poll_interval_key = "";
    return binding;
  }
  binding.producers.murmur2_remedy = "set partitioner to murmur2_random in the constructor's second argument";
  binding.sending.check_remedy = "set dr_cb to true, and act on the error of each delivery-report";
  binding.sending.reports = ReportsToNode;
  binding.reading.commit_call = "commitMessage(message)";
  binding.reading.store_call = "offsetsStore()";
  // A thread of its own polls while the handlers run.
  binding.reading.poll_interval_key = "";
  return binding;
}

bool IsNodeKey(const Client& client, const Setting& setting) {
  const Wrapper wrapper = WrapperOf(client);
  const std::string& key = setting.key;
  if (key == kNodeTopicConf || key == "event_cb") return true;
  // node-rdkafka drops a function under any name that it does not know.
  const bool is_function = setting.value.type == ValueType::kObject;
  if (is_function && (wrapper == Wrapper::kNodeRdkafka || key.ends_with("_cb"))) return true;
  if (key.ends_with("_cb") && !setting.value.IsKnown()) return true;
  if (wrapper == Wrapper::kConfluentPromises && key.starts_with("js.")) return true;
  if (client.role == Role::kProducer) return IsAmong(key, "dr_cb dr_msg_cb topic partition");
  return client.role == Role::kConsumer && IsAmong(key, "rebalance_cb offset_commit_cb queue_non_empty_cb");
}

Datum NewNodeClient(Call& call, std::string api, Role role, Wrapper wrapper, Settings settings, const Datum& source) {
  for (Setting& line : settings) {
    // Undefined reaches librdkafka as a word. More often it stands for a value that was not followed.
    if (line.value.IsKnown() && line.value.type == ValueType::kNull)
      line.value = Value::Unknown({Cause::kNotSet, line.key}, line.value.span);
  }
  const Datum map = NewMap(call.run, std::move(settings), call.span);
  if (source.object != nullptr) map.object->born = source.object->born;
  Datum made = NewUnitClient(call, std::move(api), role, Description(wrapper), map);
  Client& client = call.run.recorder().client(*made.object->client);
  client.name = RoleName(role);
  if (client.library.version && !StatedVersion(UnitRun(call).units().stated(), Description(wrapper))) {
    client.library.version = wrapper == Wrapper::kNodeRdkafka ? BundledIn(kNodeRdkafkaBundles, *client.library.version)
                                                              : BundledIn(kConfluentBundles, *client.library.version);
  }
  return made;
}

}  // namespace kafkalint::librdkafka
