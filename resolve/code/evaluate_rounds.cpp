#include <algorithm>
#include <set>
#include <utility>

#include "model/text.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/handler_forms.h"

// Code that repeats: what kind of loop or handler it is, and which clients outlive a round of it.
namespace kafkalint {
namespace {

using Kind = Expr::Kind;

/// How many objects may stand between a client and what keeps it.
constexpr int kMostHolders = 4;

bool ReadsInput(const Expr& condition) {
  bool reads = false;
  ForEachExpr(condition, [&](const Expr& part) {
    if (part.kind != Kind::kCall) return;
    const std::string name = Lower(AfterLast(part.text, '.'));
    reads |= name.starts_with("read") || name.starts_with("hasnext") || name.starts_with("hasmore") ||
             IsAmong(name, "next scan fgets getline fetchone fetchmany");
  });
  return reads;
}

/// As in `server.post("/orders", handler)`.
bool AddsRoute(const Call& call) {
  const std::string& path = call[0].value.text;
  if (call.size() < 2 || (!path.starts_with('/') && !Contains(path, " /"))) return false;
  return call[call.size() - 1].object != nullptr && (call.receiver.object == nullptr || !call.receiver.object->owner) &&
         IsAmong(Lower(call.name),
                 "createcontext get post put patch delete any route handle handlefunc add_route add_get add_post "
                 "add_api_route") &&
         (call[call.size() - 1].IsFunction() || call.name == "createContext");
}

bool Names(const std::vector<const Expr*>& tests, std::string_view variable) {
  return std::ranges::any_of(tests, [&](const Expr* test) { return NamesVariable(*test, variable); });
}

}  // namespace

Frame::Kind Evaluator::KindOfLoop(const Expr& condition) {
  if (ReadsInput(condition)) return Frame::Kind::kStream;
  const bool counts = condition.kind == Kind::kBinary && IsAmong(condition.text, "< <= > >=");
  return counts ? Frame::Kind::kItems : Frame::Kind::kService;
}

Frame Evaluator::FrameOver(const Datum& items, Span span) const {
  const Object* range = items.As("Range");
  if ((items.object == nullptr || range != nullptr) && tracer().IsRecord(items)) return {Frame::Kind::kRecords, span};
  if (range != nullptr && range->class_name == kInputRange) return {Frame::Kind::kStream, span};
  const Object* list = items.As("List");
  std::int64_t rounds = list != nullptr && !list->incomplete ? std::ssize(list->items) : 0;
  if (range != nullptr) rounds = (*range)["count"].value.AsInteger().value_or(0);
  return {Frame::Kind::kItems, span, static_cast<std::uint32_t>(std::clamp<std::int64_t>(rounds, 0, UINT32_MAX))};
}

void Evaluator::NoteTestOfRecord(const Expr& branch) {
  // It says nothing of whether a client is there already.
  if (!tests_.empty() && tests_.back() == &branch[0]) tests_.pop_back();
  if (StopsOnAnyError(branch)) tracer().Note(Effect::Kind::kStopped, branch[0].span);
  bool is_of_failure = false;
  ForEachExpr(branch[0], [&](const Expr& part) { is_of_failure |= ContainsIgnoreCase(part.text, "err"); });
  const Expr& last =
      branch[1].kind == Kind::kBlock && !branch[1].operands.empty() ? branch[1].operands.back() : branch[1];
  if (last.kind == Kind::kJump && last.text == "break" && !is_of_failure) NoteEnd(last);
}

void Evaluator::Round(const Frame& frame, const std::function<void()>& action) {
  const InFrame in_round(tracer(), frame);
  const std::size_t clients = recorder_.application().clients.size();
  const std::size_t start = clock_;
  const std::size_t tests = tests_.size();
  ++rounds_open_;
  action();
  for (std::size_t i = clients; i < recorder_.application().clients.size(); ++i) {
    if (recorder_.client(i).role != Role::kProducer) continue;
    const std::vector<const Expr*> since(tests_.begin() + static_cast<std::ptrdiff_t>(tests), tests_.end());
    const Object producer = {.client = i};
    if (OutlivesRound(i, start, since)) tracer().Add(&producer, Effect::Kind::kKept, frame.span);
  }
  if (--rounds_open_ == 0) tests_.clear();
}

/// A field or a variable keeps a client for the next round only where a test can skip making another.
bool Evaluator::OutlivesRound(std::size_t client, std::size_t start, const std::vector<const Expr*>& tests,
                              bool in_any_field) {
  std::set<const Object*> holders;
  const auto is_held = [&](const Datum& datum) { return datum.object != nullptr && holders.contains(datum.object); };
  std::size_t before = SIZE_MAX;
  for (int level = 0; level <= kMostHolders && holders.size() != before; ++level) {
    before = holders.size();
    for (const Object& object : objects_) {
      const bool holds =
          object.client == client ||
          (!holders.empty() &&
           (std::ranges::any_of(object.items, is_held) ||
            std::ranges::any_of(object.fields, [&](const auto& field) { return is_held(field.second.datum); })));
      if (!holds || !holders.insert(&object).second) continue;
      const bool is_older =
          object.born <= start || object.kind == Object::Kind::kStatics || object.is_bean || object.is_assumed;
      if (is_older && (object.kind == Object::Kind::kLibrary || in_any_field || !tests.empty())) return true;
    }
  }
  return !tests.empty() && std::ranges::any_of(scopes_, [&](const Scope& scope) {
    return std::ranges::any_of(scope.variables, [&](const auto& variable) {
      return variable.second.born <= start && is_held(variable.second.datum) && Names(tests, variable.first);
    });
  });
}

Datum Evaluator::RunInFrames(std::span<const Frame::Kind> frames, const Function& function, Scope& scope) {
  if (frames.empty()) return RunBody(function.body, scope);
  const Frame frame = {frames[0], function.span};
  Datum result;
  const auto run = [&] {
    const auto poll = frame.kind == Frame::Kind::kRecord
                          ? std::optional(tracer().Note(Effect::Kind::kPolled, frame.span))
                          : std::nullopt;
    for (auto& [name, slot] : scope.variables) {
      if (poll && slot.datum.object == nullptr && !slot.datum.value.IsKnown()) slot.datum.result_of = poll;
      if (frame.IsSpawned()) tracer().NotePassed({&slot.datum, 1}, frame.span);
    }
    result = RunInFrames(frames.subspan(1), function, scope);
    if (frame.kind == Frame::Kind::kMain) NoteEnd(function.body);
  };
  if (frame.Repeats()) {
    tracer().Note(Effect::Kind::kLingered, frame.span);
    Round(frame, run);
  } else {
    const InFrame inside(tracer(), frame);
    run();
  }
  return result;
}

void Evaluator::HandleRecords(const Datum& function, Span where) {
  tracer().Note(Effect::Kind::kLingered, where);
  Round({Frame::Kind::kRecord, where}, [&] {
    Datum record = UnknownDatum({Cause::kCaller}, where);
    record.result_of = tracer().Note(Effect::Kind::kPolled, where);
    Perhaps([&] { Apply(function, {record}, where); });
  });
}

Datum Evaluator::TraceThrough(Call& call, const std::function<Datum()>& action) {
  tracer().NoteAttributed(call);
  const bool adds_route = AddsRoute(call);
  const auto as_route = [&] {
    Datum made;
    tracer().Note(Effect::Kind::kLingered, call.span);
    Round({Frame::Kind::kRequest, call.span}, [&] { made = action(); });
    return made;
  };
  Datum result = adds_route ? as_route() : action();
  if (!adds_route) tracer().Derive(call, result);
  return result;
}

}  // namespace kafkalint
