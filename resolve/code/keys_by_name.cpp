#include "resolve/code/keys_by_name.h"

#include <algorithm>

#include "model/stage.h"
#include "model/text.h"
#include "resolve/code/evaluator.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;
using KeySteps = std::vector<std::string>;

constexpr std::string_view kWordsOfNames[] = {"topic", "group", "applicationid", "appid"};
constexpr std::string_view kWordsOfProducers[] = {"produc", "output", "outbound", "sink", "publish", "dlq", "dead"};
constexpr std::string_view kWordsOfSettings[] = {"conf", "cfg", "setting", "prop", "env", "opt"};
constexpr std::string_view kWordsOfGetters[] = {"get", "string", "env", "default", "prop"};
/// A key may have one of these before the name that the code has for it.
constexpr std::string_view kWordsOfConsumers[] = {"kafka", "consumer", "kafkaconsumer", "input", "source"};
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
  // A name in a module that was not found is such an object.
  const bool is_mere_name =
      datum.object != nullptr && datum.object->kind == Object::Kind::kStatics && datum.object->incomplete;
  return (datum.object == nullptr || is_mere_name) && datum.value.certainty == Certainty::kUnknown &&
         !datum.result_of &&
         (kind == Cause::kNotFound || kind == Cause::kNotSet || kind == Cause::kCall || kind == Cause::kLookUp ||
          kind == Cause::kUnfollowedSource || kind == Cause::kUnfollowedChange || kind == Cause::kFilledLater ||
          kind == Cause::kNoBean || kind == Cause::kChangedBy || kind == Cause::kNone);
}

/// Any key may be a part of a name, but only where it is read from something that holds settings.
bool IsWorthFilling(const KeySteps& trail) {
  const std::string holder = trail.size() > 1 ? Join(std::span(trail).first(trail.size() - 1), ".") : "";
  return EndsWithName(trail) ||
         std::ranges::any_of(kWordsOfSettings, [&](std::string_view word) { return Contains(holder, word); });
}

/// Zero unless the last steps of both spell the same, as "kafka.topic" and "getKafkaTopic" do.
std::size_t Fit(const KeySteps& trail, const KeySteps& key) {
  std::size_t fit = 0;
  if (key.empty() || !(trail.back().ends_with(key.back()) || key.back().ends_with(trail.back()))) return 0;
  for (std::size_t i = 1; i <= trail.size(); ++i) {
    const std::string end = Join(std::span(trail).last(i), "");
    for (std::size_t j = 1; j <= key.size(); ++j) {
      if (end == Join(std::span(key).last(j), "")) fit = 16 * end.size();
    }
  }
  const auto leads_it = [&](std::string_view word) { return key.back() == std::string(word) + trail.back(); };
  if (fit == 0 && EndsWithName(trail) && std::ranges::any_of(kWordsOfConsumers, leads_it)) fit = 1;
  if (fit == 0) return 0;
  const std::string whole = Join(trail, "");
  const std::string whole_key = Join(key, "");
  for (const std::string_view word : kWordsOfProducers) {
    if (Contains(whole_key, word) && !Contains(whole, word)) return 0;
  }
  return fit + static_cast<std::size_t>(
                   std::ranges::count_if(key, [&](const std::string& step) { return Contains(whole, step); }));
}

}  // namespace

bool NamesTopicOrGroup(std::string_view key) {
  KeySteps steps;
  AddSteps(key, steps);
  return EndsWithName(steps);
}

KeysByName::KeysByName(const Settings& keys) {
  for (const Setting& setting : keys) AddSteps(setting.key, keys_.emplace_back(Steps(), &setting.value).first);
}

/// The names and keys by which the code gets to a value. A variable stands for those that led to it.
void KeysByName::AddTrail(const Expr& access, Scope& scope, Steps& steps) const {
  if (access.kind == Kind::kName) {
    const Slot* local = scope.Find(access.text);
    if (local != nullptr && local->datum.object != nullptr)
      AddSteps(AfterLast(local->datum.object->class_name, '.'), steps);
    const bool has_trail = local != nullptr && local->datum.value.cause.kind == Cause::kLookUp;
    return AddSteps(has_trail ? local->datum.value.cause.name : access.text, steps);
  }
  if (access.kind != Kind::kField && access.kind != Kind::kCall && access.kind != Kind::kIndex) return;
  AddTrail(access[0], scope, steps);
  const std::size_t before = steps.size();
  // A second text is a default, unless the first is only a section.
  for (std::size_t i = 1; i < access.operands.size() && (steps.size() == before || !EndsWithName(steps)); ++i) {
    if (const auto key = texts_.find(&access[i]); key != texts_.end()) AddSteps(key->second, steps);
  }
  const std::vector<std::string> words = WordsOf(access.text);
  if (steps.size() > before || words.empty()) return;
  steps.push_back(Join(std::span(words).subspan(words.size() > 1 && words[0] == "get" ? 1 : 0), ""));
}

/// As in `config.getString("topic", "orders")`.
std::optional<Datum> KeysByName::DefaultIn(const Expr& call, const Steps& trail) const {
  if (call.kind != Kind::kCall || call.operands.size() < 3 || !EndsWithName(trail)) return std::nullopt;
  const auto says = [&](std::string_view word) { return ContainsIgnoreCase(call.text, word); };
  const auto key = texts_.find(&call[call.operands.size() - 2]);
  const auto fallback = texts_.find(&call.operands.back());
  if (key == texts_.end() || fallback == texts_.end() || !NamesTopicOrGroup(key->second) || fallback->second.empty() ||
      std::ranges::none_of(kWordsOfGetters, says))
    return std::nullopt;
  return KnownDatum(fallback->second, call.operands.back().span);
}

std::optional<Datum> KeysByName::Injected(Evaluator& run, ClassRef owner, const Variable& point) const {
  for (const Annotation& annotation : point.annotations) {
    const Expr& name = annotation["name"] ? annotation["name"] : annotation["value"];
    Steps trail;
    if (name) AddSteps(run.EvaluateIn(owner, name).value.text, trail);
    if (const Value* value = trail.empty() ? nullptr : BestValue(trail)) return Datum{*value};
    Datum fallback = run.EvaluateIn(owner, annotation["defaultValue"]);
    if (fallback.IsScalar() && !Contains(fallback.value.text, "${")) return fallback;
  }
  // A mere "topic" says too little about which one a caller gives.
  Steps own;
  if (WordsOf(point.name).size() > 1 && !point.initial) AddSteps(point.name, own);
  const Value* value = EndsWithName(own) ? BestValue(own) : nullptr;
  return value != nullptr ? std::optional(Datum{*value}) : std::nullopt;
}

const Value* KeysByName::BestValue(const Steps& trail) const {
  const Value* best = nullptr;
  std::size_t best_fit = 0;
  for (const auto& [key, value] : keys_) {
    const std::size_t fit = Fit(trail, key);
    if (fit > best_fit) best = value;
    if (fit == best_fit && best != nullptr && !best->Is(value->text)) best = nullptr;
    best_fit = std::max(best_fit, fit);
  }
  return best != nullptr && best->IsKnown() ? best : nullptr;
}

void KeysByName::Fill(Evaluator& run, const Expr& expr, Scope& scope, Datum& result) {
  if (result.IsScalar() && result.value.type == ValueType::kText) {
    texts_[&expr] = result.value.text;
    return;
  }
  texts_.erase(&expr);
  const bool is_access = expr.kind == Kind::kField || expr.kind == Kind::kCall || expr.kind == Kind::kIndex ||
                         (expr.kind == Kind::kName && scope.Find(expr.text) == nullptr);
  if (!is_access || !MayComeFromFile(result)) return;
  Steps trail;
  AddTrail(expr, scope, trail);
  if (trail.size() > kLongestTrail) trail.erase(trail.begin(), trail.end() - kLongestTrail);
  const Value* value = IsWorthFilling(trail) ? BestValue(trail) : nullptr;
  if (std::optional<Datum> fallback = value == nullptr ? DefaultIn(expr, trail) : std::nullopt) {
    result = *std::move(fallback);
  } else if (value == nullptr) {
    if (result.object == nullptr) result.value.cause = {Cause::kLookUp, Join(trail, ".")};
  } else if (value->type == ValueType::kList) {
    std::vector<Datum> items;
    for (Value& item : value->AsList()) {
      item.type = ValueType::kText;
      items.push_back({std::move(item)});
    }
    result = run.NewList(std::move(items), value->span);
  } else {
    result = {*value};
    // A switch that the file turns off must not hide the consumer.
    if (value->AsBool()) result.value = Value::Unknown({Cause::kLookUp, Join(trail, ".")}, value->span);
  }
}

}  // namespace kafkalint
