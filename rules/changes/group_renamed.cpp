#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/changes.h"
#include "rules/support/client_life.h"
#include "rules/support/group_wording.h"

namespace kafkalint::group_renamed {
namespace {

bool HasNamedTopics(const Joiner& joiner) {
  return joiner.listener != nullptr && !joiner.listener->topics.empty() &&
         std::ranges::all_of(joiner.listener->topics, &Value::IsKnown, &TopicRef::name);
}

/// The topics on which the new id lacks the old one's offsets. Absent where there is surely none.
std::optional<std::vector<std::string_view>> TopicsWithoutOffsets(const JoinerChange& change) {
  std::vector<std::string_view> names;
  if (!HasNamedTopics(change.before) || !HasNamedTopics(change.after)) return names;
  const auto reads = [](const Listener& listener, const Value& name) {
    return std::ranges::any_of(listener.topics, [&](const TopicRef& topic) { return topic.name.Is(name.text); });
  };
  for (const TopicRef& topic : change.after.listener->topics) {
    const auto has_offsets = [&](const Listener& other) {
      return other.group && other.group->Is(change.after.group.text) && reads(other, topic.name);
    };
    if (reads(*change.before.listener, topic.name) &&
        std::ranges::none_of(change.before.application->listeners, has_offsets))
      names.push_back(topic.name.text);
  }
  return names.empty() ? std::nullopt : std::optional(names);
}

/// Two patterns may well have no topic in common.
bool ChangesPattern(const JoinerChange& change) {
  const auto pattern = [](const Joiner& one) {
    return one.listener != nullptr && one.listener->pattern ? one.listener->pattern->text : "";
  };
  return pattern(change.before) != pattern(change.after);
}

Effective ResetPolicyOf(const Joiner& joiner) {
  if (joiner.client == nullptr) return {};
  const Client& client = *joiner.client;
  if (client.role != Role::kStreams) return EffectiveValue(client, "auto.offset.reset");
  for (const std::string_view key :
       {"main.consumer.auto.offset.reset", "consumer.auto.offset.reset", "auto.offset.reset"}) {
    if (client.settings.Find(key) != nullptr) return EffectiveValue(client, key);
  }
  if (client.settings.visibility() == Visibility::kOpen) return {};
  return {"auto.offset.reset", Value::Known("earliest")};
}

std::string Consequence(const Joiner& joiner, const Effective& reset, const std::string& topics) {
  if (joiner.listener != nullptr && joiner.listener->shares_partitions)
    return "its share.auto.offset.reset on the broker decides whether it skips records or repeats them";
  if (reset.value.IsKnown()) {
    const ReadingBehaviour& reading = joiner.client->library->reading;
    const auto is = [&](std::string_view words) { return IsAmong(Lower(reset.value.text), words); };
    Effective shown = reset;
    if (reset.setting != nullptr) shown.key = reset.setting->key;
    if (reset.Is(reading.earliest) || is("earliest smallest beginning"))
      return fmt::format("with {} it replays all that is kept in {}", Describe(shown), topics);
    if (reset.Is(reading.latest) || is("latest largest end"))
      return fmt::format("with {} it skips what the old one has not yet read in {}", Describe(shown), topics);
    if (is("none error")) return fmt::format("with {} it fails and reads nothing", Describe(shown));
  }
  return fmt::format("it skips records of {} or replays them, by an auto.offset.reset that is not known", topics);
}

void CheckJoiner(const Transition& transition, const JoinerChange& change, Findings& findings) {
  const auto& [application, client, listener, id] = change.after;
  const Value& earlier = change.before.group;
  if (!id.IsKnown() || !earlier.IsKnown() || Trim(id.text) == Trim(earlier.text) || id.text.empty() ||
      earlier.text.empty() || (listener != nullptr && listener->retries))
    return;
  const std::optional<std::vector<std::string_view>> topics = TopicsWithoutOffsets(change);
  if (!topics) return;
  const bool is_streams =
      (client != nullptr && client->role == Role::kStreams) || (listener != nullptr && listener->topology);
  const Effective reset = ResetPolicyOf(change.after);
  const bool seeks = client != nullptr && FirstEffect(client->trace, Effect::Kind::kSought) != nullptr;
  Diagnostic finding = {
      .severity = seeks || (topics->empty() && ChangesPattern(change)) ? Severity::kInfo : Severity::kWarning,
      .span = id.span.Or(PlaceNow(transition, earlier.span)).Or(listener != nullptr ? listener->span : client->span),
      .subject = earlier.text + " " + id.text,
      .message = fmt::format(
          R"({} "{}" becomes "{}", which has no offsets{}, so {})", is_streams ? "Streams application" : "group",
          Display(earlier), Display(id), is_streams ? " and no state" : "",
          seeks ? "it starts where its code seeks to"
                : Consequence(change.after, reset, topics->empty() ? "its topics" : QuotedNames(*topics))),
      .label = fmt::format(R"(it is "{}" {})", Display(earlier), transition.when),
      .help = is_streams
                  ? "keep the old application.id: the new one also gets new, empty changelog and repartition topics"
              : application->connector
                  ? fmt::format("keep the old name, or set consumer.override.group.id to {}", Display(earlier))
                  : "keep the old id; or stop the old members, copy their offsets to the new id, and only then deploy",
      .profiles = application->profiles,
      .spans_files = true};
  AddPlaces(finding.related, id, "the new id");
  finding.related.push_back({reset.value.span, "where it starts"});
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  if (system.transition == nullptr) return;
  for (const JoinerChange& change : JoinerChanges(*system.transition))
    CheckJoiner(*system.transition, change, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "group-renamed",
    .severity = Severity::kWarning,
    .needs = Compared::kRef,
    .summary = "A group id, a Streams application id or a sink connector's name changes.",
    .why =
        R"(Offsets belong to the group's id. Under a new id there are none, so `auto.offset.reset` decides where it starts.

| `auto.offset.reset` | The new group |
| --- | --- |
| `earliest`, also the default of Streams and of sinks | Handles again every record that the topics still hold |
| `latest`, the default of consumers | Skips what the old group had not read when it stopped |
| `none` | Fails |

While old and new pods run together, both handle each new record. A Streams application also starts with empty state.

The rule is silent where the topics change too, and where the program already read them under the new id. It is an info where
the code seeks to offsets of its own, and where a pattern of topics changes too.)",
    .earlier = R"(-- consumer.properties --
group.id=billing
auto.offset.reset=earliest
)",
    .bad = R"(-- consumer.properties --
group.id=billing-service
auto.offset.reset=earliest
)",
    .good = R"(-- consumer.properties --
group.id=billing
client.id=billing-service
auto.offset.reset=earliest
)",
    .check = Check,
};

}  // namespace kafkalint::group_renamed
