#include <algorithm>

#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

// What is true of a value that either of two branches may have made.
namespace kafkalint {
namespace {

constexpr std::size_t kMostOptions = 8;
/// Instances may hold each other.
constexpr int kDeepestMerge = 200;

bool AreSame(const Value& one, const Value& other) {
  return one.certainty == other.certainty && one.text == other.text;
}

/// One line made both and they hold the same, as when a getter fills its cache on two paths.
bool AreTwinMaps(const Datum& one, const Datum& other) {
  const Object* a = one.As("Map");
  const Object* b = other.As("Map");
  return a != nullptr && b != nullptr && a->span == b->span && a->settings.visibility() == b->settings.visibility() &&
         a->fields.empty() && b->fields.empty() &&
         std::ranges::equal(a->settings, b->settings, [](const Setting& x, const Setting& y) {
           return x.key == y.key && AreSame(x.value, y.value);
         });
}

bool AreEqualLists(const Datum& one, const Datum& other) {
  const Object* a = one.As("List");
  const Object* b = other.As("List");
  return a != nullptr && b != nullptr && !a->items.empty() && a->incomplete == b->incomplete &&
         std::ranges::equal(a->items, b->items,
                            [](const Datum& x, const Datum& y) { return x.IsScalar() && y.value.Is(x.value.text); });
}

/// A text that is not empty, or a list of such texts.
bool IsWholeName(const Datum& datum) {
  if (const Object* list = datum.As("List"))
    return !list->incomplete && !list->items.empty() && list->items[0].object == nullptr && IsWholeName(list->items[0]);
  return datum.IsScalar() && datum.value.type == ValueType::kText && !datum.value.text.empty();
}

/// As a fallback it only says that nothing was given.
bool IsEmptyContainer(const Datum& datum) {
  const Object* container = datum.As("Map") != nullptr ? datum.object : datum.As("List");
  return container != nullptr && container->items.empty() && container->settings.empty();
}

bool IsOpenName(const Datum& datum) {
  if (const Object* list = datum.As("List"))
    return list->incomplete || (!list->items.empty() && list->items[0].object == nullptr && IsOpenName(list->items[0]));
  return datum.object == nullptr && !datum.value.IsKnown() && datum.one_of == nullptr;
}

}  // namespace

Datum Evaluator::Merge(const Datum& one, const Datum& other) {
  if (one.unassigned || (one.IsNull() && other.object != nullptr)) return other;
  if (other.unassigned || (other.IsNull() && one.object != nullptr)) return one;
  if (one.object != nullptr && (one.object == other.object || AreTwinMaps(one, other) || AreEqualLists(one, other)))
    return one;
  if (one.value.IsKnown() && other.value.Is(one.value.text) && one.value.type == other.value.type) return one;
  if (KeepsDefaults() && IsWholeName(one) && IsOpenName(other)) return one;
  if (KeepsDefaults() && IsWholeName(other) && IsOpenName(one)) return other;
  if (std::optional<Datum> real = WithoutStub(one, other)) return *real;
  if (std::optional<Datum> either = idioms_.reuses_variables ? MergeObjects(one, other) : std::nullopt) return *either;
  if (one.may_be_unset && other.may_be_unset) return one;
  if (!one.may_be_unset && !other.may_be_unset) return Either(one, other);
  const Datum& given = one.may_be_unset ? one : other;
  const Datum& fallback = one.may_be_unset ? other : one;
  if (idioms_.empty_means_unset && IsEmptyContainer(fallback)) return given;
  if (idioms_.empty_means_unset && fallback.value.Is("")) {
    recorder_.alternatives().NoteEmptyDefault(given.value);
    return given;
  }
  if (fallback.IsNull()) return given;
  if (idioms_.empty_means_unset && fallback.As("List") != nullptr && IsWholeName(fallback)) {
    Datum list = NewList(fallback.object->items, fallback.object->span);
    for (Datum& item : list.object->items) item = AsFallback(item, given.value.cause);
    return list;
  }
  if (fallback.object != nullptr) return fallback;
  return fallback.IsScalar() ? AsFallback(fallback, given.value.cause) : Either(one, other);
}

Datum Evaluator::Either(const Datum& one, const Datum& other) {
  Datum either = UnknownDatum({Cause::kCondition}, other.value.span);
  either.type = other.type;
  either.result_of = other.result_of ? other.result_of : one.result_of;
  if (OpenTest().InSource()) either.value.via.push_back(OpenTest());
  NoteOrigin(either.value, one.value);
  NoteOrigin(either.value, other.value);
  Escape(one, one.value.span);
  Escape(other, other.value.span);
  std::vector<Datum> options;
  for (const Datum* side : {&one, &other}) {
    const bool is_text = side->IsScalar() && side->value.type == ValueType::kText;
    if (!is_text && side->one_of == nullptr) return either;
    for (const Datum& option : is_text ? std::vector{*side} : side->one_of->items) {
      const auto is_it = [&](const Datum& each) { return each.value.text == option.value.text; };
      if (std::ranges::none_of(options, is_it)) options.push_back(option);
    }
  }
  if (options.size() <= kMostOptions) either.one_of = NewList(std::move(options), either.value.span).object;
  return either;
}

/// A factory may give a client or something that only looks like one. What Kafka sees is what the client does.
std::optional<Datum> Evaluator::WithoutStub(const Datum& one, const Datum& other) const {
  const auto rank = [&](const Datum& datum) {
    if (HoldsClient(datum.object)) return 2;
    const bool is_instance = datum.object != nullptr && datum.object->kind == Object::Kind::kInstance;
    return is_instance && IsKafkaCode(datum.object->owner) ? 1 : 0;
  };
  const int first = rank(one);
  const int second = rank(other);
  if (first == second) return std::nullopt;
  // A class without methods only holds data, so an unknown of it is no stub: it may hold other data.
  const Datum& lesser = first > second ? other : one;
  const auto is_method = [](const Function& each) { return each.name != kConstructor; };
  if (std::max(first, second) == 1 && lesser.object == nullptr && !lesser.value.IsKnown() &&
      lesser.value.cause.kind != Cause::kUnfollowedSource &&
      std::ranges::none_of((first > second ? one : other).object->owner->functions, is_method))
    return std::nullopt;
  return first > second ? one : other;
}

std::optional<Datum> Evaluator::MergeObjects(const Datum& one, const Datum& other) {
  const Object* a = one.object;
  const Object* b = other.object;
  if (a == nullptr || b == nullptr || a->kind != b->kind || a->api != b->api) return std::nullopt;
  if (a->kind == Object::Kind::kInstance && a->owner == b->owner && depth_ < kDeepestMerge)
    return HoldsClient(b) ? other : MergeInstances(*a, *b);
  if (a->kind != Object::Kind::kLibrary) return std::nullopt;
  // Either client stands for both in what is done with it next.
  if (a->client && b->client) return other;
  if (a->api == "Tuple" && a->items.size() == b->items.size()) {
    Datum tuple = NewObject("Tuple", a->span);
    if (IsFailedResult(one) != IsFailedResult(other)) {
      tuple.object->items = (IsFailedResult(one) ? b : a)->items;
      tuple.object->items.back() = UnknownDatum({Cause::kRunTime}, b->span);
      return tuple;
    }
    for (std::size_t i = 0; i < a->items.size(); ++i) tuple.object->items.push_back(Merge(a->items[i], b->items[i]));
    return tuple;
  }
  if (const ApiRow* row = FindRow(a->api, "<merge>")) {
    Call call{*this, NewScope({}), b->span, "<merge>", one, {other}};
    if (Datum merged = row->run(call); !merged.unassigned) return merged;
  }
  if (a->api != "Map" || a->class_name != b->class_name) return std::nullopt;
  return MergeMaps(one, other);
}

/// Each key of either may be there. The condition may also choose the role, so no key is out of place.
Datum Evaluator::MergeMaps(const Datum& one, const Datum& other) {
  const Object& a = *one.object;
  const Object& b = *other.object;
  Datum either = NewMap(*this, {}, b.span);
  Settings& settings = either.object->settings;
  either.object->class_name = a.class_name;
  for (const Setting& setting : a.settings) {
    if (b.settings.Find(setting.key) != nullptr) settings.Set(setting);
  }
  PutAll(settings, one, false, a.span, OpenTest());
  PutAll(settings, other, false, b.span, OpenTest());
  for (Setting& setting : settings)
    setting.shared |= a.settings.Find(setting.key) == nullptr || b.settings.Find(setting.key) == nullptr;
  depth_ += kDeepestMerge / 4;
  for (const auto& [key, slot] : a.fields) {
    if (b[key].object != nullptr && depth_ < kDeepestMerge) either.object->fields[key] = {Merge(slot.datum, b[key])};
  }
  depth_ -= kDeepestMerge / 4;
  return either;
}

/// A field that only one has touched keeps that value.
Datum Evaluator::MergeInstances(const Object& one, const Object& other) {
  Datum either = NewInstance(one.owner);
  Object& merged = *either.object;
  merged.incomplete = one.incomplete || other.incomplete;
  merged.is_assumed = one.is_assumed || other.is_assumed;
  depth_ += kDeepestMerge / 4;
  for (const Object* side : {&one, &other}) {
    for (const auto& [name, slot] : side->fields) {
      if (!merged.fields.contains(name)) merged.fields[name] = {Merge(one[name], other[name]), merged.born};
    }
  }
  depth_ -= kDeepestMerge / 4;
  return either;
}

}  // namespace kafkalint
