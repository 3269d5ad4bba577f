#include <fmt/core.h>

#include <algorithm>

#include "resolve/code/alternatives.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostRuns = 12;
/// A program has many guesses, so each gets little more than the usual answers.
constexpr std::size_t kMostRunsOfGuess = 3;

constexpr std::size_t kStepsForRuns = 600'000;

using Facts = std::set<std::string>;

struct Outcome {
  std::size_t run = 0;
  Application* application = nullptr;
  Choices choices;
  Facts facts;
};

/// What is known of the application. A fact that starts with '!' only says that something exists.
Facts FactsOf(const Application& application) {
  Facts facts;
  const auto add = [&](Span place, std::string_view what, const Value& value) {
    if (value.IsKnown()) facts.insert(fmt::format("{} {} {} {}", what, place.file, place.begin, value.text));
  };
  for (const Listener& listener : application.listeners) {
    add(listener.span, "!", Value::Known(""));
    for (const TopicRef& topic : listener.topics) add(listener.span, "topic", topic.name);
    add(listener.span, "pattern", listener.pattern.value_or(Value()));
    add(listener.span, "group", listener.group.value_or(Value()));
  }
  for (const Send& send : application.sends) add(send.span, "send", send.topic.name);
  for (const Client& client : application.clients) {
    add(client.span, "!", Value::Known(""));
    for (const Setting& setting : client.settings) add(client.span, "=" + setting.key, setting.value);
  }
  return facts;
}

/// A variable that is taken as unset may be one that the program cannot do without.
void ForgetWhatIsUnset(Application& application, const Facts& sure) {
  const auto forget = [](Value& value) {
    if (value.Is("")) value = Value::Unknown({Cause::kNotSet}, value.span);
  };
  for (Listener& listener : application.listeners) {
    for (TopicRef& topic : listener.topics) forget(topic.name);
    if (listener.group) forget(*listener.group);
  }
  for (Send& send : application.sends) forget(send.topic.name);
  for (Client& client : application.clients) {
    client.settings.MarkPartial();
    for (Setting& setting : client.settings) {
      if (!sure.contains(fmt::format("={} {} {} ", setting.key, client.span.file, client.span.begin)))
        forget(setting.value);
    }
  }
}

class Explorer {
 public:
  Explorer(const Explored& first, const std::function<Explored(const Choices&)>& run)
      : run_(run), merged_{.application = first.application, .facts = FactsOf(*first.application)} {
    const Workload* workload = first.application->workload;
    most_runs_ = workload != nullptr && workload->is_guess ? kMostRunsOfGuess : kMostRuns;
    most_runs_ = std::min(most_runs_, AffordableRuns(*first.application));
    Answer({}, first.questions);
  }

  std::vector<std::size_t> Keep() {
    DropRunsWithoutFile();
    Facts all;
    for (const Outcome& outcome : outcomes_) all.insert(outcome.facts.begin(), outcome.facts.end());
    const auto splits_sends = [&](const Outcome& outcome) {
      return outcome.application->sends.size() < merged_.application->sends.size();
    };
    if (std::ranges::includes(merged_.facts, all) && std::ranges::none_of(outcomes_, splits_sends)) return {0};
    const auto is_lost = [&](const std::string& fact) { return fact.starts_with('!') && !all.contains(fact); };
    if (is_cut_short_ || std::ranges::any_of(merged_.facts, is_lost)) {
      merged_.choices = {{.label = "other settings"}};
      outcomes_.push_back(merged_);
    }
    std::vector<std::size_t> kept;
    for (const Outcome& outcome : outcomes_) {
      for (const Choice& choice : outcome.choices) {
        if (!choice.label.empty() && (outcomes_.size() > 1 || choice.kind == Choice::Kind::kFile))
          outcome.application->profiles.push_back(choice.label);
      }
      kept.push_back(outcome.run);
    }
    return kept;
  }

 private:
  /// One run with the usual answers, and one for each other answer alone.
  void Answer(Choices choices, const std::vector<Choices>& questions) {
    const std::size_t first = choices.size();
    for (const Choices& answers : questions) choices.push_back(answers[0]);
    Try(choices);
    for (std::size_t i = 0; i < questions.size(); ++i) {
      Choices changed = choices;
      for (const Choice& answer : std::span(questions[i]).subspan(1)) {
        changed[first + i] = answer;
        Try(changed);
      }
    }
  }

  void Try(const Choices& choices) {
    is_cut_short_ = runs_ == most_runs_;
    if (is_cut_short_) return;
    const std::size_t number = ++runs_;
    const Explored result = run_(choices);
    if (!result.questions.empty() && runs_ < most_runs_) return Answer(choices, result.questions);
    ForgetWhatIsUnset(*result.application, merged_.facts);
    Facts facts = FactsOf(*result.application);
    if (!facts.empty() && std::ranges::count(outcomes_, facts, &Outcome::facts) == 0)
      outcomes_.push_back({number, result.application, choices, std::move(facts)});
  }

  /// A program that needs its file does not run without one.
  void DropRunsWithoutFile() {
    const std::vector<Outcome> all = outcomes_;
    std::erase_if(outcomes_, [&](const Outcome& outcome) {
      const auto is_no_file = [](const Choice& each) {
        return each.kind == Choice::Kind::kFile && each.answer.empty();
      };
      const auto knows_more = [&](const Outcome& other) {
        return other.run != outcome.run && std::ranges::includes(other.facts, outcome.facts);
      };
      return std::ranges::any_of(outcome.choices, is_no_file) && std::ranges::any_of(all, knows_more);
    });
  }

  const std::function<Explored(const Choices&)>& run_;
  Outcome merged_;
  std::vector<Outcome> outcomes_;
  std::size_t runs_ = 0;
  std::size_t most_runs_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace

std::size_t AffordableRuns(const Application& application) {
  return std::max<std::size_t>(kStepsForRuns / (application.steps + 1), 2);
}

std::vector<std::size_t> Explore(const Explored& first, const std::function<Explored(const Choices&)>& run) {
  if (first.questions.empty()) return {0};
  return Explorer(first, run).Keep();
}

}  // namespace kafkalint
