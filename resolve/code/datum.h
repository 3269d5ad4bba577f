#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/settings.h"
#include "model/value.h"
#include "resolve/code/program.h"

namespace kafkalint {

struct Object;
struct Scope;
struct Slot;

/// The effect that a value is the result of: the records of a poll, or the future of a send.
struct EffectResult {
  /// For an effect in the application's own trace.
  static constexpr std::uint32_t kNoClient = UINT32_MAX;

  std::uint32_t client = 0;
  std::uint32_t effect = 0;
  /// How often the value must still be awaited until the effect is done.
  std::uint8_t awaits = 0;
  /// The value is a record's own offset, which is read here.
  Span own_offset;
  /// It was an argument where it was read.
  bool is_offset_in_place = false;
};

/// What an expression evaluates to.
struct Datum {
  /// A scalar. For an object it is unknown, and only says where the object was made.
  Value value;
  Object* object = nullptr;
  /// The declared type with full names, where one was seen.
  TypeName type;
  /// The highest number that an unknown integer reaches, as `counter % n` does.
  std::optional<std::int64_t> highest;
  /// It is unknown only because a deployment may set it, so a fallback beside it is worth judging.
  bool may_be_unset = false;
  /// A variable that nothing has assigned yet.
  bool unassigned = false;
  /// It is the address of this variable, and otherwise holds what the variable held when that was taken.
  Slot* place = nullptr;
  std::optional<EffectResult> result_of;
  /// It is unknown, but one of the items of this list.
  const Object* one_of = nullptr;

  bool IsNull() const { return value.IsKnown() && value.type == ValueType::kNull; }
  bool IsScalar() const { return value.IsKnown() && !IsNull(); }
  bool IsFunction() const;
  /// The object, if it is of this library type.
  Object* As(std::string_view api) const;
};

Datum UnknownDatum(Cause cause, Span span);
Datum KnownDatum(std::string text, Span span, ValueType type = ValueType::kText);
Datum BoolDatum(bool truth, Span span);
Datum NullDatum(Span span);

/// A variable. `born` orders it against the branches that the evaluator enters; see Evaluator::IsCertain.
struct Slot {
  Datum datum;
  std::size_t born = 0;
};

/// The `class_name` of a "Range" that stands for the lines of a file or a stream.
inline constexpr std::string_view kInputRange = "input";

struct Object {
  enum class Kind : std::uint8_t {
    kLibrary,   ///< Of the library type `api`. Maps are "Map", and lists, sets, arrays and streams "List".
    kInstance,  ///< Of the project's class `owner`.
    kStatics,   ///< A class as the owner of its static members: the project's `owner`, or the library's `api`.
    kLambda,
  };

  Kind kind = Kind::kLibrary;
  std::string api;
  /// The full name of its class, where it has one.
  std::string class_name;
  ClassRef owner;
  Span span;
  std::size_t born = 0;
  std::map<std::string, Slot, std::less<>> fields;

  /// A map's entries; `fields` holds those whose values are objects.
  Settings settings;
  /// The call that put each key, since a client last copied the map. A key that one call puts twice is a duplicate.
  std::map<std::string, const Scope*, std::less<>> put_by;
  /// A list's items, or those keys of a map that are constants of an enum.
  std::vector<Datum> items;
  /// Code that was not read made or got it: a list may have more items, and an unset field may be set.
  bool incomplete = false;
  /// It stands for an unknown of its class, which may also be null.
  bool is_assumed = false;
  /// The test under which a list got further items.
  Span grown_under;
  /// The program changed it after it was made, or ran it.
  bool touched = false;
  /// The framework made it, and so supplies its fields.
  bool is_bean = false;

  const Expr* lambda = nullptr;
  Scope* closure = nullptr;
  /// In place of `lambda`, a function of `owner` as a value, and the instance that it is bound to.
  const Function* function = nullptr;
  Object* bound = nullptr;

  /// The Kafka client behind it, as an index into the application's.
  std::optional<std::size_t> client;
  /// The poll whose record it holds, or is made of.
  std::optional<EffectResult> carries;

  bool MayBeNull() const { return kind == Kind::kInstance ? is_assumed : incomplete; }
  /// An unassigned datum where there is no such field.
  const Datum& operator[](std::string_view field) const;
};

struct Scope {
  Scope* parent = nullptr;
  ClassRef owner;
  /// Null in a static function.
  Object* self = nullptr;
  /// What unqualified calls go to first, as inside Kotlin's `apply` or Java's double braces.
  std::optional<Datum> receiver;
  /// A list, as pointers lead to them.
  std::list<std::pair<std::string_view, Slot>> variables;
  /// The caller does not look at the function's result.
  bool drops_result = false;
  /// Of a long list of variables, the last with each name among the first `count`.
  struct Index {
    std::unordered_map<std::string_view, Slot*> slots;
    std::size_t count = 0;
  };
  std::unique_ptr<Index> index;

  Slot* Find(std::string_view name);
  /// The scope of the function that this one lies in.
  const Scope& Frame() const { return parent == nullptr ? *this : parent->Frame(); }
};

/// Whether it is a client, or an instance with one in its fields or theirs.
bool HoldsClient(const Object* object, int levels = 3);
/// As Kafka would get it: a list of scalars is joined, and another object is a ValueType::kObject or unknown.
Value SettingValue(const Datum& datum);
/// The items of a list, an unknown one last where it may have more; anything else is its own only item.
std::vector<Datum> ItemsOf(const Datum& datum);
/// The text that string concatenation gives it.
Value TextOf(const Datum& datum);

}  // namespace kafkalint
