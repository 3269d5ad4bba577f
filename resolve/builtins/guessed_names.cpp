#include "resolve/builtins/guessed_names.h"

#include <algorithm>
#include <map>

#include "model/framework.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/likely_files.h"
#include "resolve/code/alternatives.h"

namespace kafkalint {
namespace {

constexpr std::string_view kSwitchesOn = "switches on";
constexpr std::string_view kWordsOfVariables[] = {"TOPIC", "GROUP", "QUEUE", "SUBSCRI", "APPLICATION_ID"};

template <typename Visit>
void ForEachUnknownName(const Listener& listener, const Visit& visit) {
  for (const TopicRef& topic : listener.topics) {
    if (!topic.name.IsKnown()) visit(topic.name);
  }
  for (const std::optional<Value>* name : {&listener.pattern, &listener.group}) {
    if (*name && !(*name)->IsKnown()) visit(**name);
  }
}

int UnknownNames(const Listener& listener) {
  int count = 0;
  ForEachUnknownName(listener, [&](const Value& /*name*/) { ++count; });
  return count;
}

bool IsNamedForNames(std::string_view variable) {
  return std::ranges::any_of(kWordsOfVariables, [&](std::string_view word) { return Contains(variable, word); });
}

std::string AsVariable(std::string_view key) { return ReplaceAll(ReplaceAll(Upper(key), ".", "_"), "-", "_"); }

/// A framework's property may be given as a variable, in capitals.
VariableNames AwaitedVariables(const Application& application) {
  VariableNames names;
  // A value may lose its cause on the way to the client.
  for (const std::string& name : application.unset_variables) {
    if (IsNamedForNames(name)) names.insert(name);
  }
  for (const Listener& listener : application.listeners) {
    ForEachUnknownName(listener, [&](const Value& name) {
      if (name.cause.kind == Cause::kVariable) names.insert(name.cause.name);
      if (name.cause.kind != Cause::kVariablePlaceholder && name.cause.kind != Cause::kUndefinedPlaceholder) return;
      names.insert({name.cause.name, AsVariable(name.cause.name), AsVariable(ReplaceAll(name.cause.name, "-", ""))});
    });
  }
  return names;
}

/// The key of a placeholder, or the last step of what a name with holes waits for: the "STAGE" of `settings.STAGE`.
VariableNames AwaitedKeys(const Application& application) {
  VariableNames keys;
  for (const Listener& listener : application.listeners) {
    ForEachUnknownName(listener, [&](const Value& name) {
      const std::string_view key = AfterLast(name.cause.name, '.');
      if (name.cause.kind == Cause::kUndefinedPlaceholder) {
        keys.insert(name.cause.name);
      } else if (name.certainty == Certainty::kHoles && key.size() > 2) {
        keys.emplace(key);
      }
    });
  }
  return keys;
}

/// The workload as if it set only the variables that are seen.
Workload AsSeen(const Application& application) {
  Workload workload = application.workload != nullptr ? *application.workload : Workload();
  workload.is_guess = true;
  const Settings stated = std::exchange(workload.variables, {});
  for (const Setting& variable : stated) workload.variables.Set(variable);
  workload.variables.Open({Cause::kAddedBy, "the deployment"}, stated.gap().span);
  return workload;
}

/// A workload may build a variable around one of the same name, as in `GROUP: ${GROUP}-public`.
Setting FilledIn(const Setting& deployed, Setting given) {
  const std::string& around = deployed.value.text;
  if (deployed.value.cause.name == given.key && std::ranges::count(around, kHole) == 1 && given.value.IsKnown())
    given.value.text = ReplaceAll(around, {&kHole, 1}, given.value.text);
  return given;
}

bool IsSwitchedOn(const Setting& variable) { return Lower(variable.value.text) == "true"; }

Workload WithoutSwitches(Workload workload) {
  for (Setting& variable : workload.variables) {
    if (IsSwitchedOn(variable)) variable.value.text = "false";
  }
  return workload;
}

bool HaveSameNames(const Listener& one, const Listener& other) {
  const auto text = [](const std::optional<Value>& name) { return name.value_or(Value()).text; };
  const auto name = [](const TopicRef& topic) { return topic.name.text; };
  return one.span == other.span && text(one.group) == text(other.group) && text(one.pattern) == text(other.pattern) &&
         std::ranges::equal(one.topics, other.topics, {}, name, name);
}

class Guesser {
 public:
  Guesser(Loader& loader, const Module& module, const Application& stated, const GuessRun& run)
      : loader_(loader), module_(module), stated_(stated), run_(run), as_seen_(AsSeen(stated)) {}

  std::vector<Application> Run() {
    if (std::ranges::any_of(stated_.listeners, UnknownNames)) TryVariables();
    // A variable may turn on a branch that asks a platform for the names.
    if (kept_.empty() && HasOpenNames() && std::ranges::any_of(as_seen_.variables, IsSwitchedOn))
      Try(WithoutSwitches(as_seen_), "switches off", Guess::kValues);
    if (HasOpenNames()) TrySettingsFiles();
    if (HasOpenNames()) {
      Workload unchanged = as_seen_;
      unchanged.keeps_defaults = true;
      for (const Setting& variable : as_seen_.variables) {
        if (!variable.value.IsKnown() && IsNamedForNames(variable.key)) unchanged.variables.Remove(variable.key);
      }
      Try(unchanged, "nothing replaces the code's defaults", Guess::kCode);
    }
    if (!stated_.switches.empty() && !is_nested_) TrySwitches();
    return std::move(kept_);
  }

 private:
  /// What is guessed: the values of variables, what code does that is not followed, or which listeners run.
  enum class Guess : std::uint8_t { kValues, kCode, kListeners };

  /// Whether a place in the code has more consumers with an unknown name than the guesses so far have named.
  bool HasOpenNames() const {
    std::map<Span, int> open;
    for (const Listener& listener : stated_.listeners) open[listener.span] += UnknownNames(listener) > 0 ? 1 : 0;
    for (const Application& guessed : kept_) {
      for (const Listener& listener : guessed.listeners) open[listener.span] -= UnknownNames(listener) == 0 ? 1 : 0;
    }
    return std::ranges::any_of(open, [](const auto& place) { return place.second > 0; });
  }

  /// A guess takes about two runs.
  bool MayTryFile() { return 2 * ++files_tried_ <= AffordableRuns(stated_); }

  void TryVariables() {
    awaited_ = AwaitedVariables(stated_);
    if (stated_.workload != nullptr && MaySetAnyVariable(stated_.workload->variables.gap().cause)) {
      for (const Application& guessed : Try(as_seen_, "defaults", Guess::kValues))
        awaited_.merge(AwaitedVariables(guessed));
    }
    for (const LikelyFile& file : FindLikelyVariables(loader_, module_, stated_, awaited_)) {
      Workload with_file = as_seen_;
      // What the workload's own file sets elsewhere is for other workloads.
      const bool is_own_file = stated_.workload != nullptr && stated_.workload->span.file == file.file;
      bool adds = false;
      for (const Setting& variable : file.entries) {
        const Setting* deployed = with_file.variables.Find(variable.key);
        if (deployed == nullptr ? is_own_file : deployed->value.IsKnown()) continue;
        with_file.variables.Set(deployed != nullptr ? FilledIn(*deployed, variable) : variable);
        adds = adds || awaited_.contains(variable.key);
      }
      if (adds && MayTryFile()) Try(with_file, FileName(loader_.Path(file.file)), Guess::kValues);
    }
  }

  void TrySettingsFiles() {
    for (LikelyFile& file : FindLikelySettings(loader_, module_, stated_, AwaitedKeys(stated_))) {
      if (!MayTryFile()) break;
      Workload with_file = as_seen_;
      for (const Setting& entry : file.entries) {
        const std::string name = AsVariable(entry.key);
        const std::string_view prefix =
            stated_.framework_facts ? stated_.framework_facts->framework->variable_prefix : "";
        const bool is_property =
            stated_.framework_facts && (awaited_.contains(entry.key) || (!prefix.empty() && name.starts_with(prefix)));
        // A template of the workload may take its values from the file.
        const Setting* deployed = with_file.variables.Find(name);
        if (entry.value.IsKnown() && entry.value.AsBool() != false &&
            (deployed != nullptr ? !deployed->value.IsKnown() : is_property))
          with_file.variables.Set({.key = name, .key_span = entry.key_span, .value = entry.value});
      }
      with_file.likely_settings = std::move(file.entries);
      with_file.keeps_defaults = true;
      Try(with_file, "keys like those of " + std::string(FileName(loader_.Path(file.file))), Guess::kCode);
    }
  }

  /// The listeners that come to life may wait for names in their turn.
  void TrySwitches() {
    // A key that nothing defines must still show as such.
    Workload switched_on = stated_.workload != nullptr ? as_seen_ : Workload{.is_guess = true};
    for (const Setting& each : stated_.switches) {
      for (const Setting& variable : as_seen_.variables) {
        if (AsVariable(variable.key) == AsVariable(each.key)) switched_on.variables.Remove(variable.key);
      }
      switched_on.variables.Set({.key = AsVariable(each.key), .value = each.value});
    }
    for (Application& switched : Try(switched_on, kSwitchesOn, Guess::kListeners)) {
      std::erase_if(switched.listeners, [&](const Listener& listener) {
        return std::ranges::count(stated_.listeners, listener.span, &Listener::span) > 0;
      });
      Guesser nested(loader_, module_, switched, run_);
      nested.is_nested_ = true;
      for (Application& named : nested.Run()) {
        named.profiles.insert(named.profiles.end() - 1, std::string(kSwitchesOn));
        for (Listener& listener : named.listeners) listener.is_doubted = true;
        kept_.push_back(std::move(named));
      }
    }
  }

  std::vector<Application> Try(const Workload& workload, std::string_view profile, Guess guess) {
    std::vector<Application> results = run_(workload);
    for (const Application& guessed : results) {
      Application names = {
          .name = guessed.name, .folder = guessed.folder, .profiles = guessed.profiles, .is_guess = true};
      names.profiles.emplace_back(profile);
      for (const Listener& listener : guessed.listeners) {
        if (IsNew(listener, guess)) names.listeners.push_back(NamesOf(listener, guess != Guess::kValues));
      }
      if (!names.listeners.empty()) kept_.push_back(std::move(names));
    }
    return results;
  }

  bool IsNew(const Listener& listener, Guess guess) const {
    const auto is_here = [&](const Listener& other) { return other.span == listener.span; };
    const auto knows_less = [&](const Listener& other) {
      return is_here(other) && UnknownNames(other) > UnknownNames(listener);
    };
    const auto has_it = [&](const Application& other) {
      return std::ranges::any_of(other.listeners, [&](const Listener& each) { return HaveSameNames(each, listener); });
    };
    const bool adds = guess == Guess::kListeners ? std::ranges::none_of(stated_.listeners, is_here)
                                                 : std::ranges::any_of(stated_.listeners, knows_less);
    const bool reads = !listener.topics.empty() || listener.pattern;
    return adds && reads && !listener.retries && !has_it(stated_) && std::ranges::none_of(kept_, has_it);
  }

  static Listener NamesOf(const Listener& listener, bool is_doubted) {
    return {.name = listener.name,
            .span = listener.span,
            .group = listener.group,
            .topics = listener.topics,
            .topics_span = listener.topics_span,
            .pattern = listener.pattern,
            .assigns_manually = listener.assigns_manually,
            .shares_partitions = listener.shares_partitions,
            .is_doubted = is_doubted,
            .threads = Value::Unknown({Cause::kChangedBy, "the deployment"}, listener.span)};
  }

  Loader& loader_;
  const Module& module_;
  const Application& stated_;
  const GuessRun& run_;
  Workload as_seen_;
  VariableNames awaited_;
  std::size_t files_tried_ = 0;
  bool is_nested_ = false;
  std::vector<Application> kept_;
};

}  // namespace

std::vector<Application> GuessNames(Loader& loader, const Module& module, const Application& stated,
                                    const GuessRun& run) {
  if (stated.switches.empty() && std::ranges::none_of(stated.listeners, UnknownNames)) return {};
  return Guesser(loader, module, stated, run).Run();
}

}  // namespace kafkalint
