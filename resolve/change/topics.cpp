#include "resolve/change/topics.h"

#include <set>

#include "model/stage.h"
#include "resolve/change/pairing.h"

namespace kafkalint {
namespace {

struct Declared {
  const Topic* topic = nullptr;
  /// The environment and the cluster, or the way to run the program, by today's names.
  std::string owner;
  Stage stage = Stage::kAny;
};

using DeclaredByName = std::map<std::string_view, std::vector<Declared>>;

DeclaredByName DeclarationsIn(const System& system, const Transition& transition, bool is_earlier) {
  DeclaredByName all;
  const auto add = [&](const Topic& topic, std::string owner, Stage stage) {
    if (topic.name.IsKnown() && !topic.observed && !topic.if_absent)
      all[topic.name.text].push_back({&topic, std::move(owner), stage});
  };
  const KeyParts parts(*transition.moves);
  for (const Topic& topic : system.topics)
    add(topic, parts.Environment(topic.environment, is_earlier) + " " + topic.hint.name, StageOf(topic.environment));
  for (const ProgramTransition& program : transition.programs) {
    const Application* own = is_earlier ? program.before : program.after;
    if (own == nullptr || own->is_guess) continue;
    for (const Topic& topic : own->topics) {
      add(topic, program.after != nullptr ? program.after->id : "gone " + own->id,
          StageOf(own->profiles.empty() ? "" : own->profiles.back()));
    }
  }
  return all;
}

/// Those of the same owner. A declaration whose owner is new has moved there from those that are gone.
std::vector<Declared> Candidates(const Declared& now, const std::vector<Declared>& today,
                                 std::vector<Declared> before) {
  const bool owner_stays = std::ranges::count(before, now.owner, &Declared::owner) > 0;
  std::erase_if(before, [&](const Declared& old) {
    if (owner_stays) return old.owner != now.owner;
    return StagesClash(old.stage, now.stage) || std::ranges::count(today, old.owner, &Declared::owner) > 0;
  });
  return before;
}

const Topic* Forerunner(const Declared& now, const std::vector<Declared>& before, const KeyParts& parts) {
  if (before.size() < 2) return before.empty() ? nullptr : before[0].topic;
  const auto in_place = std::ranges::find(before, parts.Line(now.topic->span, false),
                                          [&](const Declared& old) { return parts.Line(old.topic->span, true); });
  if (in_place != before.end()) return in_place->topic;
  const auto count = [](const Declared& one) { return one.topic->partitions.value_or(Value()).text; };
  return std::ranges::count(before, count(before[0]), count) == std::ssize(before) ? before[0].topic : nullptr;
}

/// The files in which a declaration may stand unseen today.
std::set<FileId> UnclearFiles(const System& system) {
  std::set<FileId> files;
  for (const FileProblem& problem : system.problems) files.insert(problem.span.file);
  const auto add = [&](const Topic& topic) {
    if (!topic.name.IsKnown()) files.insert({topic.span.file, topic.name.span.file});
  };
  std::ranges::for_each(system.topics, add);
  for (const Application& application : system.applications) std::ranges::for_each(application.topics, add);
  for (const Gap& gap : system.gaps) {
    for (const Span place : gap.places) files.insert(place.file);
  }
  return files;
}

void NoteEarlierCounts(const std::map<const Topic*, const Topic*>& forerunners, std::string_view when, System& system) {
  const auto note = [&](Topic& topic) {
    const auto found = forerunners.find(&topic);
    if (found == forerunners.end() || !topic.partitions || !found->second->partitions) return;
    const std::optional<std::int64_t> count = found->second->partitions->AsInteger();
    if (!count || count == topic.partitions->AsInteger()) return;
    topic.earlier_partitions = Value::Number(*count);
    topic.earlier_source = when;
  };
  std::ranges::for_each(system.topics, note);
  for (Application& application : system.applications) std::ranges::for_each(application.topics, note);
}

}  // namespace

void PairTopics(System& system, Transition& transition) {
  constexpr std::size_t kMostOfOneName = 1000;
  const KeyParts parts(*transition.moves);
  DeclaredByName before = DeclarationsIn(*transition.earlier, transition, true);
  std::map<const Topic*, const Topic*> forerunners;
  std::set<const Topic*> continued;
  for (const auto& [name, today] : DeclarationsIn(system, transition, false)) {
    if (today.size() > kMostOfOneName || before[name].size() > kMostOfOneName) {
      before.erase(name);
      continue;
    }
    for (const Declared& now : today) {
      const std::vector<Declared> candidates = Candidates(now, today, before[name]);
      const Topic* forerunner = Forerunner(now, candidates, parts);
      for (const Declared& old : candidates) {
        if (old.topic->resource == now.topic->resource) continued.insert(old.topic);
      }
      if (forerunner != nullptr || candidates.empty()) transition.topics.push_back({forerunner, now.topic});
      if (forerunner != nullptr) forerunners.emplace(now.topic, forerunner);
      continued.insert(forerunner);
    }
  }
  const std::set<FileId> unclear = UnclearFiles(system);
  for (const auto& [name, declarations] : before) {
    for (const Declared& old : declarations) {
      if (!continued.contains(old.topic) && !unclear.contains(transition.moves->SpanNow(old.topic->span).file))
        transition.topics.push_back({old.topic, nullptr});
    }
  }
  NoteEarlierCounts(forerunners, transition.when, system);
}

}  // namespace kafkalint
