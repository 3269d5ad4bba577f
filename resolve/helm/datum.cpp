#include "resolve/helm/datum.h"

#include <algorithm>
#include <utility>

#include "model/value.h"

namespace kafkalint::helm {

std::optional<bool> Datum::Truth() const {
  switch (kind) {
    case Kind::kUnknown:
      return std::nullopt;
    case Kind::kFloat:
      return real != 0;
    case Kind::kString:
      if (!IsKnown() && Bytes().find_first_not_of("\x04\xFF") >= Bytes().find(kEither)) return std::nullopt;
      return !Bytes().empty();
    case Kind::kList:
      return !list->items.empty();
    case Kind::kMap:
      if (std::ranges::any_of(map->entries, [](const auto& entry) { return entry.second.is_sure; })) return true;
      return map->HasSureKeys() ? std::optional(false) : std::nullopt;
    default:
      return integer != 0;
  }
}

Datum Map::At(std::string_view key) const {
  const auto found = entries.find(key);
  return found != entries.end() ? found->second.value : is_open ? Datum() : Datum::Nil();
}

std::optional<bool> Map::Has(std::string_view key) const {
  const auto found = entries.find(key);
  if (found == entries.end() ? is_open : !found->second.is_sure) return std::nullopt;
  return found != entries.end();
}

bool Map::HasSureKeys() const {
  return !is_open && std::ranges::all_of(entries, [](const auto& entry) { return entry.second.is_sure; });
}

Heap::Level::Level(Heap& heap) : heap_(heap) {
  heap.Step();
  if (heap.depth_ == kDeepest) throw LimitPassed();
  ++heap.depth_;
}

void Heap::Step(std::size_t steps) {
  steps_ += std::min(steps, kMostSteps + 1);
  if (steps_ > kMostSteps) throw LimitPassed();
}

void Heap::Charge(std::size_t bytes) {
  constexpr std::size_t kMostBytes = kMostMegabytes << 20U;
  bytes_ += std::min(bytes, kMostBytes + 1);
  if (bytes_ > kMostBytes) throw LimitPassed();
}

Datum Heap::String(Text text) {
  Charge(text.text.size() + text.origins.size() * sizeof(Origin));
  const Text& kept = texts_.emplace_back(std::move(text));
  return {.kind = Datum::Kind::kString,
          .is_guess = HasGuess(kept),
          .text = &kept,
          .span = kept.origins.empty() ? Span() : kept.origins.back().span};
}

Datum Heap::String(std::string_view bytes, Span span) {
  Text text = Written(bytes, span, Origin::Kind::kValue);
  if (bytes.empty() && !span.InSource()) text.origins.clear();
  return String(std::move(text));
}

Datum Heap::NewList(std::vector<Datum> items, bool is_unordered) {
  Charge(items.size() * sizeof(Datum));
  return {.kind = Datum::Kind::kList, .list = &lists_.emplace_back(List{std::move(items), is_unordered})};
}

Datum Heap::NewTypedList(std::vector<Datum> items, bool is_unordered) {
  const Datum list = NewList(std::move(items), is_unordered);
  lists_.back().is_typed = true;
  return list;
}

Datum Heap::NewMap() {
  Charge(sizeof(Map));
  return {.kind = Datum::Kind::kMap, .map = &maps_.emplace_back(Map{.age = maps_.size()})};
}

Datum Heap::Guessed(Datum value) {
  if (value.text != nullptr) {
    if (!value.IsKnown()) return {};
    return String(Written(value.Bytes(), value.span, Origin::Kind::kGuess));
  }
  value.is_guess = true;
  return value;
}

Datum Heap::DeepCopy(const Datum& value) {
  const Level level(*this);
  Datum copy = value;
  if (value.list != nullptr) {
    std::vector<Datum> items = value.list->items;
    for (Datum& item : items) item = DeepCopy(item);
    copy.list = NewList(std::move(items), value.list->is_unordered).list;
    lists_.back().is_typed = value.list->is_typed;
  }
  if (value.map != nullptr) {
    copy.map = NewMap().map;
    Charge(value.map->entries.size() * sizeof(Map::Entry));
    copy.map->entries = value.map->entries;
    copy.map->is_open = value.map->is_open;
    copy.map->holds_files = value.map->holds_files;
    for (auto& [key, entry] : copy.map->entries) entry.value = DeepCopy(entry.value);
  }
  return copy;
}

bool IsWhollyKnown(Heap& heap, const Datum& value, bool& is_guess) {
  const Heap::Level level(heap);
  is_guess = is_guess || value.is_guess;
  const auto is_known = [&](const Datum& part) { return IsWhollyKnown(heap, part, is_guess); };
  if (value.list != nullptr) return std::ranges::all_of(value.list->items, is_known);
  if (value.map == nullptr) return value.IsKnown();
  return value.map->HasSureKeys() &&
         std::ranges::all_of(value.map->entries, [&](const auto& entry) { return is_known(entry.second.value); });
}

bool AreEqual(Heap& heap, const Datum& a, const Datum& b) {
  const Heap::Level level(heap);
  if (a.kind != b.kind) return false;
  if (a.text != nullptr) return a.Bytes() == b.Bytes();
  if (a.list != nullptr) {
    return a.list->is_typed == b.list->is_typed &&
           std::ranges::equal(a.list->items, b.list->items,
                              [&](const Datum& x, const Datum& y) { return AreEqual(heap, x, y); });
  }
  if (a.map == nullptr) return a.integer == b.integer && a.real == b.real;
  return std::ranges::equal(a.map->entries, b.map->entries, [&](const auto& x, const auto& y) {
    return x.first == y.first && AreEqual(heap, x.second.value, y.second.value);
  });
}

}  // namespace kafkalint::helm
