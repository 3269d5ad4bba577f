#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "kafka/broker/cluster_settings.h"
#include "kafka/catalog/catalog.h"
#include "model/text.h"
#include "rules/support/changes.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::retention_shortened {
namespace {

constexpr std::int64_t kMinute = 60'000;
constexpr std::int64_t kHour = 60 * kMinute;
constexpr std::int64_t kDay = 24 * kHour;
constexpr std::int64_t kUnlimited = INT64_MAX;

/// A topic's value of one key.
struct Term {
  Value value;
  /// The topic leaves it to brokers that are not in view, and this is Kafka's default.
  bool is_assumed = false;
  bool is_own = false;
};

Term TermOf(const Topic& topic, std::string_view key) {
  if (topic.settings.Find(key) != nullptr || topic.settings.visibility() == Visibility::kOpen)
    return {.value = TopicValue(topic, nullptr, key).value, .is_own = true};
  Value inherited = TopicValue(topic, topic.cluster, key).value;
  if (inherited.IsKnown() || inherited.span.InSource()) return {std::move(inherited)};
  return {EffectiveValue(Settings(), Role::kTopic, std::nullopt, key).value, true};
}

std::optional<std::int64_t> LimitOf(const Term& term) {
  const std::optional<std::int64_t> limit = term.value.AsInteger();
  return limit && *limit < 0 ? kUnlimited : limit;
}

std::string Amount(std::string_view key, std::int64_t limit) {
  using Unit = std::pair<std::int64_t, std::string_view>;
  static constexpr std::array<Unit, 5> kTimes = {
      {{kDay, "day"}, {kHour, "hour"}, {kMinute, "minute"}, {1000, "second"}, {1, "millisecond"}}};
  if (limit == kUnlimited) return "no limit";
  if (key == "retention.bytes") return Counted(limit, "byte");
  const Unit& unit = *std::ranges::find_if(kTimes, [&](const Unit& one) { return limit % one.first == 0; });
  return Counted(limit / unit.first, unit.second);
}

struct Loss {
  std::string_view key;
  Term before;
  Term after;
  std::string from;
  std::string to;
  std::string outcome;
};

bool Has(const Term& policy, std::string_view word) { return Contains(policy.value.text, word); }

std::optional<Loss> LossByPolicy(const Topic& before, const Topic& after) {
  Loss loss = {"cleanup.policy", TermOf(before, "cleanup.policy"), TermOf(after, "cleanup.policy")};
  if (!loss.before.value.IsKnown() || !loss.after.value.IsKnown()) return std::nullopt;
  loss.from = Display(loss.before.value);
  loss.to = Display(loss.after.value);
  const Term time = TermOf(after, "retention.ms");
  const std::optional<std::int64_t> limit = LimitOf(time);
  const bool keeps_all = limit == kUnlimited && LimitOf(TermOf(after, "retention.bytes")) == kUnlimited;
  if (Has(loss.after, "delete") && !Has(loss.before, "delete") && !keeps_all) {
    loss.outcome = limit && *limit != kUnlimited && !time.is_assumed
                       ? fmt::format("records older than {} are deleted, even the last of a key", Amount("", *limit))
                       : "records past its retention are deleted, even the last of a key";
  } else if (Has(loss.after, "compact") && !Has(loss.before, "compact")) {
    loss.outcome = "all records but the last of each key are deleted";
  }
  return loss.outcome.empty() ? std::nullopt : std::optional(loss);
}

std::optional<Loss> LossByLimit(const Topic& before, const Topic& after, std::string_view key) {
  const Term policy = TermOf(after, "cleanup.policy");
  Loss loss = {key, TermOf(before, key), TermOf(after, key)};
  const std::optional<std::int64_t> from = LimitOf(loss.before);
  const std::optional<std::int64_t> to = LimitOf(loss.after);
  if (!from || !to || *to >= *from || !policy.value.IsKnown() || !Has(policy, "delete")) return std::nullopt;
  loss.from = Amount(key, *from);
  loss.to = Amount(key, *to);
  loss.outcome = key == "retention.ms" ? "the records between the two ages are deleted, read or not"
                                       : "the oldest records of each larger partition are deleted, read or not";
  return loss;
}

/// `title` is that of the topic, or of all those that inherit from a cluster.
void Compare(const Transition& transition, const Topic& before, const Topic& after, const std::string& title,
             bool wants_inherited, Findings& findings) {
  std::optional<Loss> by_policy = LossByPolicy(before, after);
  // Under a policy that deleted nothing, the earlier limits had no effect.
  const bool starts_deleting = by_policy && !Has(by_policy->before, "delete");
  for (const std::optional<Loss>& loss :
       {by_policy, LossByLimit(before, after, "retention.ms"), LossByLimit(before, after, "retention.bytes")}) {
    if (!loss || (starts_deleting && loss->key != "cleanup.policy")) continue;
    if (!loss->before.is_own && !loss->after.is_own &&
        (!wants_inherited || loss->before.is_assumed || loss->after.is_assumed))
      continue;
    const auto shown = [](const Term& term, const std::string& text) {
      return term.is_assumed ? fmt::format("the brokers' default ({} unless they set another)", text) : text;
    };
    const bool is_applied = !after.created_once || after.updates_settings;
    findings.push_back(
        {.severity = is_applied && !loss->before.is_assumed ? Severity::kWarning : Severity::kInfo,
         .span = (loss->after.is_own || !loss->before.is_own ? loss->after.value.span : Span())
                     .Or(PlaceNow(transition, loss->before.value.span))
                     .Or(after.span),
         .subject = fmt::format("{} {}", after.name.text, loss->key),
         .message = fmt::format("{} of {} goes from {} to {}, {}", loss->key, title, shown(loss->before, loss->from),
                                shown(loss->after, loss->to),
                                is_applied ? "so " + loss->outcome : "but only where the topic is created anew"),
         .label = fmt::format("{} {}", loss->from, transition.when),
         .help = is_applied ? "first check that no group lags that far, and that nothing rebuilds state from the "
                              "topic; undoing this brings nothing back"
                            : "what creates it does not change a topic that exists; use kafka-configs for that",
         .related = {{after.span, "the topic"}}});
  }
}

void Check(const System& system, Findings& findings) {
  if (system.transition == nullptr) return;
  const Transition& transition = *system.transition;
  for (const Counterparts<Topic>& topic : transition.topics) {
    if (topic.Stays()) Compare(transition, *topic.before, *topic.after, TopicName(*topic.after), false, findings);
  }
  for (const auto& [before, after] : transition.clusters) {
    if (before == nullptr || after == nullptr) continue;
    Compare(transition, {.cluster = before}, {.name = Value::Known(after->name), .cluster = after},
            fmt::format(R"(the topics of cluster "{}" that do not set it)", after->name), true, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "retention-shortened",
    .severity = Severity::kWarning,
    .needs = Compared::kRef,
    .summary = "Less retention, or another cleanup policy, deletes records that exist.",
    .why =
        R"(Retention applies to the records that a topic already holds. Within minutes of the change, the broker deletes what
is past the new limit, whether or not a group has read it.

The rule compares `retention.ms`, `retention.bytes` and `cleanup.policy`. A topic that leaves one out has the brokers'
value, so removing a line is a change too. `delete` beside or in place of `compact` ends the promise that each key keeps
its last value. Adding `compact` deletes the older values of each key.

It is an info where the earlier value was that of brokers which are not in view. It is also an info for a script or a
`NewTopic`, which leave an existing topic's settings alone, unless Spring's `modify-topic-configs` is on.)",
    .earlier = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      retention.ms: 604800000
)",
    .bad = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      retention.ms: 604800
)",
    .good = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      retention.ms: 1209600000
)",
    .check = Check,
};

}  // namespace kafkalint::retention_shortened
