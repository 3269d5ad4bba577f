#include "rules/support/rival_handlers.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>

#include "kafka/catalog/effective.h"
#include "model/text.h"
#include "rules/support/client_life.h"
#include "rules/support/group_load.h"

namespace kafkalint {
namespace {

using NameWords = std::set<std::string>;

constexpr std::size_t kMostRivals = 8;
constexpr auto kCountingWords = std::to_array<std::string_view>(
    {"one", "two", "three", "four", "five", "first", "second", "third", "fourth", "other", "another", "copy", "replica",
     "instance", "backup", "primary", "secondary"});
/// A program with such a word in its name does the same work in another way.
constexpr auto kVariantWords = std::to_array<std::string_view>(
    {"async",    "sync",      "batch",    "manual",  "auto",     "commit", "simple", "basic",  "advanced", "old",
     "new",      "legacy",    "avro",     "json",    "protobuf", "string", "java",   "kotlin", "python",   "go",
     "golang",   "cpp",       "spring",   "plain",   "reactive", "test",   "debug",  "replay", "demo",     "example",
     "examples", "sample",    "samples",  "thread",  "threaded", "ssl",    "sasl",   "local",  "dev",      "prod",
     "sarama",   "confluent", "aiokafka", "asyncio", "console",  "cli",    "blue",   "green",  "canary",   "solution"});

/// "billing/OrderMailer2" as billing, order and mailer.
NameWords WordsOfName(std::string_view name) {
  NameWords words;
  std::string word;
  const auto finish = [&] {
    if (word.size() > 1 && std::ranges::count(kCountingWords, word) == 0) words.insert(word);
    word.clear();
  };
  bool after_small = false;
  for (const char c : name) {
    const auto letter = static_cast<unsigned char>(c);
    if (std::isalpha(letter) == 0 || (after_small && std::isupper(letter) != 0)) finish();
    if (std::isalpha(letter) != 0) word += static_cast<char>(std::tolower(letter));
    after_small = std::islower(letter) != 0;
  }
  finish();
  return words;
}

bool AreVariantPrograms(const Application& one, const Application& other) {
  const NameWords ours = WordsOfName(one.folder + "/" + one.name);
  const NameWords theirs = WordsOfName(other.folder + "/" + other.name);
  if (ours == theirs) return true;
  if (one.workload != nullptr && other.workload != nullptr) return false;
  NameWords differing;
  std::ranges::set_symmetric_difference(ours, theirs, std::inserter(differing, differing.end()));
  return std::ranges::includes(ours, theirs) || std::ranges::includes(theirs, ours) ||
         std::ranges::any_of(differing,
                             [](const std::string& word) { return std::ranges::count(kVariantWords, word) > 0; });
}

const Effect* FirstEffectOf(const MemberSet& set, Effect::Kind kind) {
  return set.client != nullptr ? FirstEffect(set.client->trace, kind) : nullptr;
}

/// Where the records are taken: the listener of a container, else the poll.
Span HandlingPlace(const MemberSet& set) {
  const Effect* poll = set.listener->container ? nullptr : FirstEffectOf(set, Effect::Kind::kPolled);
  return poll != nullptr ? poll->span : set.listener->span;
}

/// One consumer is closed before the same thread starts the other.
bool ComesBefore(const MemberSet& one, const MemberSet& other) {
  const Effect* closing = FirstEffectOf(one, Effect::Kind::kClosed);
  const Effect* start = FirstEffectOf(other, Effect::Kind::kSubscribed);
  return closing != nullptr && start != nullptr && closing->thread() == start->thread() && closing->step < start->step;
}

bool AreRivals(const MemberSet& one, const MemberSet& other) {
  const Listener& ours = *one.listener;
  const Listener& theirs = *other.listener;
  if (HandlingPlace(one) == HandlingPlace(other) || (ours.code_digest != 0 && ours.code_digest == theirs.code_digest))
    return false;
  if (one.application->folder != other.application->folder || one.application->name != other.application->name)
    return !AreVariantPrograms(*one.application, *other.application);
  if (ours.container && theirs.container) return WordsOfName(ours.name) != WordsOfName(theirs.name);
  if (ours.code_digest != 0 && theirs.code_digest != 0) return true;
  const bool have_own_loops = HandlingPlace(one) != ours.span || HandlingPlace(other) != theirs.span;
  const bool differ = ours.name == theirs.name ? have_own_loops : WordsOfName(ours.name) != WordsOfName(theirs.name);
  return differ && !ComesBefore(one, other) && !ComesBefore(other, one);
}

/// One thread makes both, and then each polls in a thread of its own.
bool PollSideBySide(const MemberSet& one, const MemberSet& other) {
  const auto have_one_thread = [&](Effect::Kind kind) -> std::optional<bool> {
    const Effect* ours = FirstEffectOf(one, kind);
    const Effect* theirs = FirstEffectOf(other, kind);
    if (ours == nullptr || theirs == nullptr) return std::nullopt;
    return ours->thread() == theirs->thread();
  };
  return have_one_thread(Effect::Kind::kMade) == true && have_one_thread(Effect::Kind::kPolled) == false;
}

bool IsRunningHandler(const MemberSet* set) {
  return set->listener != nullptr && set->application != nullptr && !set->application->is_guess &&
         !set->listener->retries && (set->client == nullptr || set->client->maker->is_program) && SurelyRuns(set);
}

}  // namespace

std::vector<MemberSet> TwinsOfMembers(const Group& group) {
  std::vector<MemberSet> twins;
  for (const MemberSet& member : group.members) {
    if (member.application == nullptr || member.listener == nullptr || member.listener->container) continue;
    for (const Listener& listener : member.application->listeners) {
      if (!listener.group || listener.group->cause.kind != Cause::kMayTakeTurns || !listener.client) continue;
      const MemberSet twin{.application = member.application,
                           .listener = &listener,
                           .client = &member.application->clients[*listener.client],
                           .span = listener.span,
                           .threads = listener.threads,
                           .topics = listener.topics};
      const Setting* id = FindSetting(*twin.client, "group.id");
      if (id != nullptr && id->value.Is(group.id.text) && PollSideBySide(member, twin)) twins.push_back(twin);
    }
  }
  return twins;
}

std::vector<RivalHandlers> FindRivalHandlers(std::span<const MemberSet* const> sets) {
  if (sets.size() < 2) return {};
  std::map<std::string_view, std::vector<const MemberSet*>> by_topic;
  for (const MemberSet* set : sets) {
    if (!IsRunningHandler(set)) continue;
    for (const TopicRef& topic : set->topics) {
      if (!topic.name.IsKnown() || topic.name.text.empty()) continue;
      std::vector<const MemberSet*>& handlers = by_topic[topic.name.text];
      const auto is_rival = [&](const MemberSet* other) { return AreRivals(*set, *other); };
      if (handlers.size() < kMostRivals && std::ranges::all_of(handlers, is_rival)) handlers.push_back(set);
    }
  }
  std::vector<RivalHandlers> found;
  for (auto& [topic, handlers] : by_topic) {
    if (handlers.size() > 1) found.push_back({topic, std::move(handlers)});
  }
  return found;
}

}  // namespace kafkalint
