#include "resolve/code/keys_by_name.h"

#include <algorithm>

#include "model/stage.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;
/// In lower case and without punctuation, the outermost first.
using KeySteps = std::vector<std::string>;

constexpr std::string_view kWordsOfNames[] = {"topic", "group", "applicationid", "appid"};
constexpr std::string_view kWordsOfProducers[] = {"produc", "output", "outbound", "sink", "publish", "dlq", "dead"};
constexpr std::size_t kLongestTrail = 12;

void AddSteps(std::string_view dotted, KeySteps& steps) {
  const std::string text = ReplaceAll(ReplaceAll(dotted, "/", "."), ":", ".");
  for (const std::string_view piece : Split(text, '.')) {
    if (std::string step = Join(WordsOf(piece), ""); !step.empty()) steps.push_back(std::move(step));
  }
}

bool EndsWithName(const KeySteps& steps) {
  const auto says_it = [](const std::string& step) {
    return std::ranges::any_of(kWordsOfNames, [&](std::string_view word) { return Contains(step, word); });
  };
  const std::size_t size = steps.size();
  return size > 0 && (says_it(steps.back()) || (size > 1 && says_it(steps[size - 2] + steps.back())));
}

/// What a reader of settings gives, as opposed to what a variable, a condition or a loop decides.
bool MayComeFromFile(const Datum& datum) {
  const Cause::Kind kind = datum.value.cause.kind;
  return datum.object == nullptr && datum.value.certainty == Certainty::kUnknown && !datum.result_of &&
         (kind == Cause::kNotFound || kind == Cause::kNotSet || kind == Cause::kCall || kind == Cause::kLookUp ||
          kind == Cause::kUnfollowedSource || kind == Cause::kUnfollowedChange || kind == Cause::kFilledLater ||
          kind == Cause::kNoBean || kind == Cause::kChangedBy || kind == Cause::kNone);
}

/// The names and keys by which the code gets to a value. A variable stands for those that led to it.
void AddTrail(Evaluator& run, const Expr& access, Scope& scope, KeySteps& steps) {
  if (access.kind == Kind::kName) {
    const Slot* local = scope.Find(access.text);
    const bool has_trail = local != nullptr && local->datum.value.cause.kind == Cause::kLookUp;
    if (local != nullptr && local->datum.object != nullptr)
      AddSteps(AfterLast(local->datum.object->class_name, '.'), steps);
    return AddSteps(has_trail ? local->datum.value.cause.name : access.text, steps);
  }
  if (access.kind != Kind::kField && access.kind != Kind::kCall && access.kind != Kind::kIndex) return;
  AddTrail(run, access[0], scope, steps);
  const std::size_t before = steps.size();
  const std::vector<std::string> words = WordsOf(access.text);
  for (const Expr& argument : std::span(access.operands).subspan(std::min<std::size_t>(1, access.operands.size()))) {
    // Such an argument can be run again, as it changes nothing.
    const bool is_plain = argument.kind == Kind::kLiteral || argument.kind == Kind::kName ||
                          (argument.kind == Kind::kField && argument[0].kind == Kind::kName);
    const Value key = is_plain ? run.Evaluate(argument, scope).value : Value();
    if (key.IsKnown() && key.type == ValueType::kText) AddSteps(key.text, steps);
  }
  if (steps.size() > before || words.empty()) return;
  steps.push_back(Join(std::span(words).subspan(words.size() > 1 && words[0] == "get" ? 1 : 0), ""));
}

/// Zero unless the last steps of both spell the same, as "kafka.topic" and "getKafkaTopic" do.
std::size_t Fit(const KeySteps& trail, const KeySteps& key) {
  std::size_t fit = 0;
  for (std::size_t i = 1; i <= trail.size(); ++i) {
    const std::string end = Join(std::span(trail).last(i), "");
    for (std::size_t j = 1; j <= key.size(); ++j) {
      if (end == Join(std::span(key).last(j), "")) fit = 16 * end.size();
    }
  }
  if (fit == 0) return 0;
  const std::string whole = Join(trail, "");
  const std::string whole_key = Join(key, "");
  for (const std::string_view word : kWordsOfProducers) {
    if (Contains(whole_key, word) && !Contains(whole, word)) return 0;
  }
  return fit + static_cast<std::size_t>(
                   std::ranges::count_if(key, [&](const std::string& step) { return Contains(whole, step); }));
}

const Value* BestValue(const KeySteps& trail, const Settings& keys) {
  const Value* best = nullptr;
  std::size_t best_fit = 0;
  for (const Setting& setting : keys) {
    KeySteps key;
    AddSteps(setting.key, key);
    const std::size_t fit = Fit(trail, key);
    if (fit > best_fit) best = &setting.value;
    if (fit == best_fit && best != nullptr && !best->Is(setting.value.text)) best = nullptr;
    best_fit = std::max(best_fit, fit);
  }
  return best != nullptr && best->IsKnown() ? best : nullptr;
}

}  // namespace

bool NamesTopicOrGroup(std::string_view key) {
  KeySteps steps;
  AddSteps(key, steps);
  return EndsWithName(steps);
}

void FillByName(Evaluator& run, const Expr& access, Scope& scope, const Settings& keys, Datum& result) {
  const bool is_access = access.kind == Kind::kField || access.kind == Kind::kCall || access.kind == Kind::kIndex ||
                         (access.kind == Kind::kName && scope.Find(access.text) == nullptr);
  if (!is_access || !MayComeFromFile(result)) return;
  KeySteps trail;
  AddTrail(run, access, scope, trail);
  if (trail.size() > kLongestTrail) trail.erase(trail.begin(), trail.end() - kLongestTrail);
  const Value* value = EndsWithName(trail) ? BestValue(trail, keys) : nullptr;
  if (value == nullptr) {
    result.value.cause = {Cause::kLookUp, Join(trail, ".")};
  } else if (value->type == ValueType::kList) {
    std::vector<Datum> items;
    for (Value& item : value->AsList()) {
      item.type = ValueType::kText;
      items.push_back({std::move(item)});
    }
    result = run.NewList(std::move(items), value->span);
  } else {
    result = {*value};
  }
}

}  // namespace kafkalint
