#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "resolve/helm/functions.h"
#include "resolve/helm/printing.h"

namespace kafkalint::helm {
namespace {

using Items = std::vector<Datum>;

/// The list without its first `head` and its last `tail` items.
Datum Middle(const Arguments& a, std::int64_t head, std::int64_t tail) {
  const Items& items = a[0].list->items;
  if (head < 0 || tail < 0 || a[0].list->is_unordered) return {};
  return a.heap.NewList(head > std::ssize(items) - tail ? Items() : Items(items.begin() + head, items.end() - tail));
}

Datum End(const Arguments& a, bool is_first) {
  const Items& items = a[0].list->items;
  if (a[0].list->is_unordered) return {};
  return items.empty() ? Datum::Nil() : is_first ? items.front() : items.back();
}

Datum Inserted(const Arguments& a, bool at_end) {
  Items items = a[0].list->items;
  items.insert(at_end ? items.end() : items.begin(), a[1]);
  return a.heap.NewList(std::move(items), a[0].list->is_unordered);
}

bool Holds(Heap& heap, std::span<const Datum> items, const Datum& wanted) {
  return std::ranges::any_of(items, [&](const Datum& item) { return AreEqual(heap, item, wanted); });
}

template <typename Keeps>
Datum Filtered(const Arguments& a, Keeps keeps) {
  if (a[0].list == nullptr) return {};
  Items kept;
  for (const Datum& item : a[0].list->items) {
    if (keeps(item, kept)) kept.push_back(item);
  }
  return a.heap.NewList(std::move(kept), a[0].list->is_unordered);
}

Datum Strings(const Arguments& a, bool sorts) {
  if (a[0].list == nullptr) return {};
  Items items;
  for (const Datum& item : a[0].list->items) {
    if (!item.Is(Datum::Kind::kNil)) items.push_back(a.heap.String(Print(a.heap, item)));
  }
  if (sorts) std::ranges::stable_sort(items, {}, &Datum::Bytes);
  return a.heap.NewTypedList(std::move(items), !sorts && a[0].list->is_unordered);
}

Datum Concat(const Arguments& a) {
  Items items;
  bool is_unordered = false;
  for (const Datum& each : a.all) {
    a.heap.Charge(each.list->items.size() * sizeof(Datum));
    items.insert(items.end(), each.list->items.begin(), each.list->items.end());
    is_unordered = is_unordered || each.list->is_unordered;
  }
  return a.heap.NewList(std::move(items), is_unordered);
}

Datum Steps(Heap& heap, std::int64_t start, std::int64_t stop, std::int64_t step) {
  constexpr std::int64_t kLargest = 1LL << 40;
  if (std::max({start, stop, step}) > kLargest || std::min({start, stop, step}) < -kLargest) return {};
  Items items;
  for (std::int64_t i = start; step > 0 ? i < stop : step < 0 && i > stop; i += step) {
    heap.Charge(sizeof(Datum));
    items.push_back(Datum::Int(i));
  }
  return heap.NewTypedList(std::move(items));
}

Datum Index(const Arguments& a) {
  Datum value = a[0];
  for (const Datum& key : a.all.subspan(1)) {
    const bool is_guess = value.is_guess;
    if (value.map != nullptr && key.text != nullptr) {
      value = value.map->At(key.Bytes());
    } else if (value.list != nullptr && key.IsInteger() && key.integer >= 0 &&
               key.integer < std::ssize(value.list->items) && !value.list->is_unordered) {
      value = value.list->items[static_cast<std::size_t>(key.integer)];
    } else {
      return {};
    }
    if (is_guess) value = a.heap.Guessed(value);
  }
  return value;
}

Datum Length(const Arguments& a) {
  if (a[0].text != nullptr) return Datum::Int(std::ssize(a.Bytes(0)));
  if (a[0].list != nullptr) return Datum::Int(std::ssize(a[0].list->items));
  return a[0].map != nullptr && a[0].map->HasSureKeys() ? Datum::Int(std::ssize(a[0].map->entries)) : Datum();
}

Datum Dict(const Arguments& a) {
  const Datum result = a.heap.NewMap();
  for (std::size_t i = 0; i < a.all.size(); i += 2) {
    if (!a[i].IsKnown() || a[i].is_guess) {
      result.map->is_open = true;
      continue;
    }
    const Map::Entry entry = {i + 1 < a.all.size() ? a[i + 1] : a.heap.String(""), a[i].span};
    a.machine.Store(*result.map, Print(a.heap, a[i]).text, &entry);
  }
  return result;
}

/// An unknown key may be any.
void ForgetAll(Heap& heap, Map& map) {
  heap.Step(map.entries.size());
  for (auto& [key, entry] : map.entries) entry = {.key_span = entry.key_span, .is_sure = false};
  map.is_open = true;
}

Datum Change(const Arguments& a) {
  const Map::Entry entry = {a.all.back(), a[1].span};
  if (a[1].text != nullptr && a[1].IsKnown() && !a[1].is_guess) {
    a.machine.Store(*a[0].map, a.Bytes(1), a.all.size() == 3 ? &entry : nullptr);
  } else {
    ForgetAll(a.heap, *a[0].map);
  }
  return a[0];
}

Datum Selected(const Arguments& a, bool picks) {
  const Datum result = a.heap.NewMap();
  result.map->is_open = a[0].map->is_open;
  a.heap.Step(a[0].map->entries.size() * a.all.size());
  for (const auto& [key, entry] : a[0].map->entries) {
    if ((std::ranges::count(a.all.subspan(1), key, &Datum::Bytes) > 0) == picks)
      a.machine.Store(*result.map, key, &entry);
  }
  return result;
}

Datum Entries(const Arguments& a, bool gives_keys) {
  Items items;
  for (const Datum& each : a.all) {
    a.heap.Step(each.map->entries.size());
    if (!each.map->HasSureKeys()) return {};
    for (const auto& [key, entry] : each.map->entries)
      items.push_back(gives_keys ? a.heap.String(key, entry.key_span) : entry.value);
  }
  const bool is_unordered = items.size() > 1;
  return gives_keys ? a.heap.NewTypedList(std::move(items), is_unordered)
                    : a.heap.NewList(std::move(items), is_unordered);
}

Datum Pluck(const Arguments& a) {
  Items items;
  for (const Datum& each : a.all.subspan(1)) {
    const std::optional<bool> has_it = each.map->Has(a.Bytes(0));
    if (!has_it) return {};
    if (*has_it) items.push_back(each.map->At(a.Bytes(0)));
  }
  return a.heap.NewList(std::move(items));
}

Datum Dig(const Arguments& a) {
  Datum value = a.all.back();
  for (const Datum& key : a.all.first(a.all.size() - 2)) {
    if (value.map == nullptr || value.is_guess || key.text == nullptr || !key.IsKnown() || key.is_guess) return {};
    const std::optional<bool> has_it = value.map->Has(key.Bytes());
    if (has_it != true) return has_it ? a[a.all.size() - 2] : Datum();
    value = value.map->At(key.Bytes());
  }
  return value;
}

/// As Sprig merges: without `overwrites`, only an empty value such as false or 0 gives way.
void MergeInto(const Arguments& a, Map& target, const Map& source, bool overwrites) {
  const Heap::Level level(a.heap);
  if (&target == &source) return;
  a.heap.Step(source.entries.size() + (source.is_open ? target.entries.size() : 0));
  for (auto& [key, own] : target.entries) {
    if (!source.is_open) break;
    if (source.entries.contains(key)) continue;
    if (own.value.map != nullptr && !overwrites) MergeInto(a, *own.value.map, {.is_open = true}, false);
    if (overwrites || own.value.Truth() != true) own.value = {};
  }
  for (auto [key, entry] : decltype(Map::entries)(source.entries)) {
    const Datum own = target.At(key);
    const bool is_nil = entry.value.Is(Datum::Kind::kNil);
    if (is_nil && !overwrites) continue;
    if (own.map != nullptr && entry.value.map != nullptr && !entry.value.is_guess && !own.is_guess) {
      MergeInto(a, *own.map, *entry.value.map, overwrites);
      continue;
    }
    const bool may_be_map = entry.value.Is(Datum::Kind::kUnknown) || entry.value.map != nullptr;
    if (!overwrites && own.Truth() == true && !own.is_guess) {
      if (own.map != nullptr && may_be_map) MergeInto(a, *own.map, {.is_open = true}, false);
      continue;
    }
    const bool is_decided = own.Truth() && !own.is_guess;
    if ((!is_decided && (!overwrites || may_be_map)) || (!entry.is_sure && !own.Is(Datum::Kind::kNil)) ||
        (entry.value.list != nullptr && own.list == nullptr && !own.Is(Datum::Kind::kNil)))
      entry.value = {};
    a.machine.Store(target, key, &entry);
  }
  target.is_open = target.is_open || source.is_open;
}

Datum Merge(const Arguments& a, bool overwrites) {
  const Map anything = {.is_open = true};
  for (const Datum& source : a.all.subspan(1)) {
    if (source.Is(Datum::Kind::kNil)) continue;
    MergeInto(a, *a[0].map, source.map != nullptr && !source.is_guess ? *source.map : anything, overwrites);
  }
  return a[0];
}

constexpr Function kCollectionFunctions[] = {
    {"list tuple", "A*", [](const Arguments& a) { return a.heap.NewList({a.all.begin(), a.all.end()}); }},
    {"first", "l", [](const Arguments& a) { return End(a, true); }},
    {"last", "l", [](const Arguments& a) { return End(a, false); }},
    {"rest", "l", [](const Arguments& a) { return Middle(a, 1, 0); }},
    {"initial", "l", [](const Arguments& a) { return Middle(a, 0, 1); }},
    {"slice", "lii*",
     [](const Arguments& a) {
       const std::int64_t size = std::ssize(a[0].list->items);
       const Datum part =
           Middle(a, a[1].integer, a.all.size() > 2 ? size - std::max<std::int64_t>(a[2].integer, 0) : 0);
       return part.list != nullptr && a[0].list->is_typed ? a.heap.NewTypedList(part.list->items) : part;
     }},
    {"append push", "lA", [](const Arguments& a) { return Inserted(a, true); }},
    {"prepend", "lA", [](const Arguments& a) { return Inserted(a, false); }},
    {"concat", "l*", Concat},
    {"reverse", "l",
     [](const Arguments& a) {
       return a.heap.NewList({a[0].list->items.rbegin(), a[0].list->items.rend()}, a[0].list->is_unordered);
     }},
    {"has", "ww",
     [](const Arguments& a) {
       if (a[1].list == nullptr) return a[1].Is(Datum::Kind::kNil) ? Datum::Bool(false) : Datum();
       return Datum::Bool(Holds(a.heap, a[1].list->items, a[0]));
     }},
    {"uniq", "w",
     [](const Arguments& a) {
       return Filtered(a, [&](const Datum& item, const Items& kept) { return !Holds(a.heap, kept, item); });
     }},
    {"without", "ww*",
     [](const Arguments& a) {
       return Filtered(a, [&](const Datum& item, const Items&) { return !Holds(a.heap, a.all.subspan(1), item); });
     }},
    {"compact", "l",
     [](const Arguments& a) {
       if (!std::ranges::all_of(a[0].list->items, [](const Datum& item) { return item.Truth().has_value(); }))
         return Datum();
       return Filtered(a, [](const Datum& item, const Items&) { return *item.Truth(); });
     }},
    {"sortAlpha", "w", [](const Arguments& a) { return Strings(a, true); }},
    {"toStrings", "w", [](const Arguments& a) { return Strings(a, false); }},
    {"until", "i", [](const Arguments& a) { return Steps(a.heap, 0, a[0].integer, a[0].integer < 0 ? -1 : 1); }},
    {"untilStep", "iii", [](const Arguments& a) { return Steps(a.heap, a[0].integer, a[1].integer, a[2].integer); }},
    {"index", "Av*", Index},
    {"len", "v", Length},
    {"dict", "A*", Dict},
    {"get", "ms",
     [](const Arguments& a) {
       const std::optional<bool> has_it = a[0].map->Has(a.Bytes(1));
       return has_it == false ? a.heap.String("") : a[0].map->At(a.Bytes(1));
     }},
    {"set", "mAA", Change},
    {"unset", "mA", Change},
    {"hasKey", "ms", [](const Arguments& a) { return Datum::Maybe(a[0].map->Has(a.Bytes(1))); }},
    {"pick", "ms*", [](const Arguments& a) { return Selected(a, true); }},
    {"omit", "ms*", [](const Arguments& a) { return Selected(a, false); }},
    {"keys", "m*", [](const Arguments& a) { return Entries(a, true); }},
    {"values", "m", [](const Arguments& a) { return Entries(a, false); }},
    {"pluck", "sm*", Pluck},
    {"dig", "AAAA*", Dig},
    {"merge", "mA*", [](const Arguments& a) { return Merge(a, false); }},
    {"mergeOverwrite", "mA*", [](const Arguments& a) { return Merge(a, true); }},
    {"deepCopy", "A", [](const Arguments& a) { return a.heap.DeepCopy(a[0]); }},
    {"deepEqual", "ww", [](const Arguments& a) { return Datum::Bool(AreEqual(a.heap, a[0], a[1])); }},
};

}  // namespace

std::span<const Function> CollectionFunctions() { return kCollectionFunctions; }

}  // namespace kafkalint::helm
