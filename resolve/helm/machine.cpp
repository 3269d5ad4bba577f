#include "resolve/helm/machine.h"

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "model/value.h"
#include "resolve/helm/functions.h"
#include "resolve/helm/printing.h"

namespace kafkalint::helm {
namespace {

bool IsBlank(const Block& block) {
  return std::ranges::all_of(block, [](const Statement& statement) {
    return statement.kind == Statement::Kind::kText && Trim(statement.text.text).empty();
  });
}

bool AreSame(const Datum& a, const Datum& b) {
  if (a.text != nullptr && b.text != nullptr && a.IsKnown() && !a.is_guess && !b.is_guess)
    return a.Bytes() == b.Bytes();
  return a.kind == b.kind && a.is_guess == b.is_guess && a.integer == b.integer && a.real == b.real &&
         a.text == b.text && a.list == b.list && a.map == b.map;
}

/// What is known of a text that is one of these two.
void AppendEither(const Text& first, const Text& second, std::optional<bool> guess, Text& out) {
  if (first.text == second.text && !HasUnknown(first) && !HasGuess(second)) return Append(out, first);
  if (Contains(first.text, "\n") || Contains(second.text, "\n")) {
    out.text += kEither;
    Append(out, first);
    out.text += kOr;
    Append(out, second);
    out.text += kEndEither;
  } else if (guess && !HasUnknown(*guess ? first : second)) {
    const Text& chosen = *guess ? first : second;
    Append(out, Written(chosen.text, chosen.origins.empty() ? Span() : chosen.origins[0].span, Origin::Kind::kGuess));
  } else {
    auto shared = static_cast<std::size_t>(std::ranges::mismatch(first.text, second.text).in1 - first.text.begin());
    shared = std::min(shared, first.text.find_first_of("\"'[{\x01\x04"));
    if (shared > 0 && !HasGuess(second)) Append(out, first, 0, shared);
    out.text += kHole;
  }
}

}  // namespace

void Machine::Define(const std::string& name, const Template& parsed) {
  templates_[name] = &parsed.body;
  for (const auto& [defined, body] : parsed.definitions) {
    // An empty definition does not replace another.
    if (!IsBlank(body) || !templates_.contains(defined)) templates_[defined] = &body;
  }
}

Datum Machine::Include(std::string_view name, const Datum& dot) {
  const auto found = templates_.find(name);
  if (found != templates_.end()) return heap_.String(Call(*found->second, dot));
  return {};
}

Datum Machine::Expand(const Text& source, const Datum& dot) {
  if (!Contains(source.text, "{{")) return heap_.String(Replace(source, kNoValue, ""));
  heap_.Step(source.text.size() / 8);
  const Template* parsed = expanded_.emplace_back(ParseTemplate(source)).get();
  if (parsed == nullptr) return {};
  if (parsed->definitions.empty()) return heap_.String(Replace(Call(parsed->body, dot), kNoValue, ""));
  heap_.Step(templates_.size());
  auto outer = templates_;
  Define("", *parsed);
  const Text text = Call(parsed->body, dot);
  templates_ = std::move(outer);
  return heap_.String(Replace(text, kNoValue, ""));
}

void Machine::Store(Map& map, const std::string& key, const Map::Entry* entry) {
  heap_.Charge(sizeof(Map::Entry) + key.size());
  const auto before = map.entries.find(key);
  const bool had_it = before != map.entries.end();
  if (entry == nullptr && !had_it) return;
  if (map.age >= doubted_age_) {
    entry != nullptr ? void(map.entries[key] = *entry) : void(map.entries.erase(before));
  } else if (entry == nullptr || !had_it || !AreSame(before->second.value, entry->value)) {
    map.entries[key] = {.key_span = (had_it ? before->second : *entry).key_span,
                        .is_sure = had_it && before->second.is_sure && entry != nullptr};
  }
}

Text Machine::Call(const Block& body, const Datum& dot) {
  Variables outer = std::exchange(variables_, {{"$", dot}});
  const FileId outer_file = file_;
  Text out;
  Run(body, dot, out);
  variables_ = std::move(outer);
  file_ = outer_file;
  return out;
}

Machine::Flow Machine::Run(const Block& block, const Datum& dot, Text& out) {
  const Heap::Level level(heap_);
  const std::size_t visible = variables_.size();
  Flow flow = Flow::kNext;
  for (const Statement& next : block) {
    if (flow == Flow::kNext) {
      flow = Run(next, dot, out);
    } else if (flow == Flow::kUnsure) {
      // After a `break` or `continue` that may have been taken, the rest may run.
      RunPerhaps(next, dot, out);
    }
  }
  variables_.resize(visible);
  return flow;
}

void Machine::RunPerhaps(const Statement& statement, const Datum& dot, Text& out) {
  const Pipeline& pipeline = statement.pipeline;
  // Only the statements after it see a variable that it declares.
  if (statement.kind == Statement::Kind::kAction && !pipeline.variables.empty() && !pipeline.assigns) {
    const std::size_t outer_age = std::exchange(doubted_age_, heap_.maps());
    Run(statement, dot, out);
    doubted_age_ = outer_age;
    return;
  }
  Either([&](Text& text) { return Run(statement, dot, text); }, [](Text&) { return Flow::kNext; }, std::nullopt, out);
}

Machine::Flow Machine::Run(const Statement& statement, const Datum& dot, Text& out) {
  using enum Statement::Kind;
  heap_.Step();
  if (statement.span.InSource()) file_ = statement.span.file;
  switch (statement.kind) {
    case kText:
      heap_.Charge(statement.text.text.size() + statement.text.origins.size() * sizeof(Origin));
      Append(out, statement.text);
      break;
    case kAction: {
      const Datum value = EvaluateAndBind(statement.pipeline, dot);
      if (statement.pipeline.variables.empty()) Write(value, statement, out);
      break;
    }
    case kTemplate:
      Write(Include(statement.text.text, Evaluate(statement.pipeline, dot)), statement, out);
      break;
    case kIf:
    case kWith:
    case kRange: {
      const std::size_t visible = variables_.size();
      const Flow flow = statement.kind == kRange ? Loop(statement, dot, out) : Branch(statement, dot, out);
      variables_.resize(visible);
      return flow;
    }
    case kBreak:
      return Flow::kBreak;
    case kContinue:
      return Flow::kContinue;
  }
  return Flow::kNext;
}

void Machine::Write(const Datum& value, const Statement& action, Text& out) {
  Text text = value.Is(Datum::Kind::kNil)
                  ? Written(kNoValue, value.span, value.is_guess ? Origin::Kind::kGuess : Origin::Kind::kValue)
                  : Print(heap_, value);
  if (text.text.size() == 1 && text.text[0] == kHole && action.starts_line) text.text[0] = kLooseHole;
  if (text.origins.empty() && !text.text.empty())
    text.origins.push_back({0, static_cast<std::uint32_t>(text.text.size()), action.span});
  // An empty value on a line of its own is no part of the line before.
  if (text.text.empty() && action.starts_line && !HasGuess(text)) return;
  heap_.Charge(text.text.size() + text.origins.size() * sizeof(Origin));
  Append(out, text);
}

Machine::Flow Machine::Branch(const Statement& statement, const Datum& dot, Text& out) {
  const Datum subject = EvaluateAndBind(statement.pipeline, dot);
  const std::optional<bool> truth = subject.Truth();
  const Datum& inner = statement.kind == Statement::Kind::kWith ? subject : dot;
  // A text that has characters of its own is true whatever else it holds.
  const bool is_guess =
      subject.is_guess && !(subject.text != nullptr && subject.text->origins.size() > 1 && !subject.Bytes().empty());
  if (truth && !is_guess) return *truth ? Run(statement.body, inner, out) : Run(statement.otherwise, dot, out);
  return Either([&](Text& text) { return Run(statement.body, inner, text); },
                [&](Text& text) { return Run(statement.otherwise, dot, text); }, truth, out);
}

Machine::Flow Machine::Either(const Side& first, const Side& second, std::optional<bool> guess, Text& out) {
  heap_.Step(variables_.size());
  const std::size_t outer_age = std::exchange(doubted_age_, heap_.maps());
  Variables other = variables_;
  Text first_text;
  Text second_text;
  const Flow first_flow = first(first_text);
  std::swap(other, variables_);
  const Flow second_flow = second(second_text);
  doubted_age_ = outer_age;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    Datum& value = variables_[i].second;
    if (!AreSame(value, other[i].second)) value = guess ? heap_.Guessed(*guess ? other[i].second : value) : Datum();
  }
  heap_.Charge(first_text.text.size() + second_text.text.size());
  AppendEither(first_text, second_text, guess, out);
  return first_flow == second_flow ? first_flow : Flow::kUnsure;
}

Machine::Flow Machine::Turn(const Statement& loop, const Datum& key, const Datum& item, Text& out) {
  const std::vector<std::string>& names = loop.pipeline.variables;
  const std::size_t visible = variables_.size();
  if (names.size() > 1) Bind(names[0], key, loop.pipeline.assigns);
  if (!names.empty()) Bind(names.back(), item, loop.pipeline.assigns);
  const Flow flow = Run(loop.body, item, out);
  variables_.resize(visible);
  return flow == Flow::kContinue ? Flow::kNext : flow;
}

/// The first turn finds the variables that any turn changes.
void Machine::UnknownTurns(const Statement& loop, Text& out) {
  const Side turn = [&](Text& text) { return Turn(loop, {}, {}, text); };
  const Side none = [](Text&) { return Flow::kNext; };
  Text ignored;
  Either(turn, none, std::nullopt, ignored);
  Either(turn, none, std::nullopt, out);
}

Machine::Flow Machine::Loop(const Statement& statement, const Datum& dot, Text& out) {
  const Datum subject = Evaluate(statement.pipeline, dot);
  const std::optional<bool> truth = subject.is_guess ? std::nullopt : subject.Truth();
  const Side otherwise = [&](Text& text) { return Run(statement.otherwise, dot, text); };
  const Side nothing = [](Text&) { return Flow::kNext; };
  if (truth == false) return otherwise(out);
  Flow flow = subject.is_guess || (subject.map == nullptr && subject.list == nullptr && !subject.IsInteger())
                  ? Flow::kUnsure
                  : Flow::kNext;
  const auto count = subject.list != nullptr ? std::ssize(subject.list->items) : subject.integer;
  for (std::int64_t i = 0; i < count && flow == Flow::kNext; ++i) {
    const Datum item = subject.list != nullptr ? subject.list->items[static_cast<std::size_t>(i)] : Datum::Int(i);
    flow = Turn(statement, Datum::Int(i), item, out);
  }
  if (subject.map != nullptr) {
    heap_.Step(subject.map->entries.size());
    // The body may change the map.
    for (const auto& each : decltype(Map::entries)(subject.map->entries)) {
      if (flow != Flow::kNext) break;
      const Side turn = [&](Text& text) {
        return Turn(statement, heap_.String(each.first, each.second.key_span), each.second.value, text);
      };
      flow = each.second.is_sure ? turn(out) : Either(turn, nothing, std::nullopt, out);
    }
    if (subject.map->is_open && flow == Flow::kNext) flow = Flow::kUnsure;
  }
  if (flow == Flow::kUnsure) UnknownTurns(statement, out);
  return truth || statement.otherwise.empty() ? Flow::kNext : Either(otherwise, nothing, std::nullopt, out);
}

void Machine::Bind(std::string_view name, const Datum& value, bool assigns) {
  const auto found =
      !assigns ? variables_.rend()
               : std::find_if(variables_.rbegin(), variables_.rend(), [&](auto& each) { return each.first == name; });
  heap_.Step(variables_.size() / 16);
  if (found != variables_.rend()) found->second = value;
  if (!assigns) variables_.emplace_back(name, value);
}

Datum Machine::EvaluateAndBind(const Pipeline& pipeline, const Datum& dot) {
  const Datum value = Evaluate(pipeline, dot);
  for (const std::string& name : pipeline.variables) Bind(name, value, pipeline.assigns);
  return value;
}

Datum Machine::Evaluate(const Pipeline& pipeline, const Datum& dot) {
  const Heap::Level level(heap_);
  Datum value = Datum::Nil();
  for (const std::vector<Term>& command : pipeline.commands)
    value = Command(command, dot, &command == pipeline.commands.data() ? nullptr : &value);
  return value;
}

Datum Machine::Command(std::span<const Term> command, const Datum& dot, const Datum* piped) {
  const Term& head = command[0];
  const bool is_call = head.kind == Term::Kind::kFunction;
  if (is_call && (head.name == "and" || head.name == "or")) return ShortCircuit(command, dot, piped);
  heap_.Step(1 + head.fields.size());
  std::vector<Datum> arguments;
  for (const Term& term : command.subspan(1)) arguments.push_back(Command({&term, 1}, dot, nullptr));
  if (piped != nullptr) arguments.push_back(*piped);
  Datum value = head.kind == Term::Kind::kDot ? dot : head.literal;
  if (is_call) value = CallFunction(*this, head.name, arguments);
  if (head.kind == Term::Kind::kPipeline) value = EvaluateAndBind(head.inner[0], dot);
  if (head.kind == Term::Kind::kVariable) {
    heap_.Step(variables_.size() / 16);
    const auto found =
        std::find_if(variables_.rbegin(), variables_.rend(), [&](auto& each) { return each.first == head.name; });
    if (found != variables_.rend()) value = found->second;
  }
  for (const std::string& name : head.fields) {
    const bool takes_arguments = !is_call && &name == &head.fields.back();
    value = Field(value, name, takes_arguments ? arguments : std::span<const Datum>());
  }
  return value;
}

/// `and` and `or` give the first argument that decides, or the last.
Datum Machine::ShortCircuit(std::span<const Term> command, const Datum& dot, const Datum* piped) {
  const bool deciding = command[0].name == "or";
  const std::size_t count = command.size() - (piped == nullptr ? 1 : 0);
  const std::size_t outer_age = doubted_age_;
  bool is_unsure = false;
  bool is_guess = false;
  Datum value;
  for (std::size_t i = 1; i <= count; ++i) {
    value = i < command.size() ? Command(command.subspan(i, 1), dot, nullptr) : *piped;
    if (value.Truth() == deciding) break;
    if (i < count) is_guess = is_guess || value.is_guess;
    if (i < count && !value.Truth()) {
      is_unsure = true;
      doubted_age_ = heap_.maps();
    }
  }
  doubted_age_ = outer_age;
  if (!is_unsure && !is_guess) return value;
  // One false argument makes `and` false, whatever those before it are.
  if (!deciding && value.Truth() == false && !value.is_guess) return Datum::Bool(false);
  return is_unsure ? Datum() : heap_.Guessed(value);
}

Datum Machine::Field(const Datum& owner, std::string_view name, std::span<const Datum> arguments) {
  if (owner.Is(Datum::Kind::kNil)) return owner;
  if (owner.map == nullptr) return {};
  Datum value;
  if (owner.map->holds_files) {
    std::vector<Datum> all(arguments.begin(), arguments.end());
    all.push_back(owner);
    value = CallFunction(*this, "Files." + std::string(name), all);
  } else if (arguments.empty()) {
    value = name == "AsMap" ? owner : owner.map->At(name);
  }
  return owner.is_guess ? heap_.Guessed(value) : value;
}

}  // namespace kafkalint::helm
