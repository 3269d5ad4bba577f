#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "resolve/helm/text.h"

// The values that a Go template works with.
namespace kafkalint::helm {

struct List;
struct Map;

struct Datum {
  enum class Kind : std::uint8_t { kUnknown, kNil, kBool, kInt, kInt64, kFloat, kString, kList, kMap };

  Kind kind = Kind::kUnknown;
  /// It depends on a stand-in, such as that for the name of the release.
  bool is_guess = false;
  /// Also a truth.
  std::int64_t integer = 0;
  double real = 0;
  const Text* text = nullptr;
  const List* list = nullptr;
  /// Shared and changed in place, as in Go.
  Map* map = nullptr;
  Span span;

  static Datum Nil() { return {.kind = Kind::kNil}; }
  static Datum Bool(bool truth) { return {.kind = Kind::kBool, .integer = truth ? 1 : 0}; }
  static Datum Maybe(std::optional<bool> truth) { return truth ? Bool(*truth) : Datum(); }
  static Datum Int(std::int64_t number, Kind width = Kind::kInt) { return {.kind = width, .integer = number}; }
  static Datum Float(double number) { return {.kind = Kind::kFloat, .real = number}; }

  bool Is(Kind other) const { return kind == other; }
  bool IsInteger() const { return Is(Kind::kInt) || Is(Kind::kInt64); }
  /// For a string.
  const std::string& Bytes() const { return text->text; }
  /// Its own kind and text are known. What it holds may not be.
  bool IsKnown() const { return !Is(Kind::kUnknown) && (text == nullptr || !HasUnknown(*text)); }
  /// As `if` takes it.
  std::optional<bool> Truth() const;
};

struct List {
  std::vector<Datum> items;
  /// Go gives a map's keys in a random order.
  bool is_unordered = false;
  /// Go has it as a list of strings or of integers, which equals no list from YAML.
  bool is_typed = false;
};

struct Map {
  struct Entry {
    Datum value;
    Span key_span;
    /// False where the key may be absent.
    bool is_sure = true;
  };

  std::map<std::string, Entry, std::less<>> entries;
  /// It may have further keys.
  bool is_open = false;
  /// It is a chart's `.Files`. Each value is unknown, and its span names the file.
  bool holds_files = false;
  /// How many maps were made before it.
  std::size_t age = 0;

  /// Nil for a key that is surely absent.
  Datum At(std::string_view key) const;
  std::optional<bool> Has(std::string_view key) const;
  bool HasSureKeys() const;
};

/// Thrown where a chart takes more than its limits allow.
struct LimitPassed {};

/// Owns all that one rendering makes, so that maps may hold each other. It counts the work too.
class Heap {
 public:
  static constexpr std::size_t kMostSteps = 3'000'000;
  static constexpr std::size_t kMostMegabytes = 64;
  static constexpr int kDeepest = 200;

  /// Counts a step of a recursion, for as long as it lives.
  class Level {
   public:
    explicit Level(Heap& heap);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --heap_.depth_; }

   private:
    Heap& heap_;
  };

  Datum String(Text text);
  Datum String(std::string_view bytes, Span span = {});
  Datum NewList(std::vector<Datum> items, bool is_unordered = false);
  Datum NewTypedList(std::vector<Datum> items, bool is_unordered = false);
  Datum NewMap();
  /// The same value, all of which depends on a stand-in.
  Datum Guessed(Datum value);
  Datum DeepCopy(const Datum& value);

  void Step(std::size_t steps = 1);
  /// Call it before so many bytes are made.
  void Charge(std::size_t bytes);
  std::size_t maps() const { return maps_.size(); }

 private:
  std::deque<Text> texts_;
  std::deque<List> lists_;
  std::deque<Map> maps_;
  std::size_t steps_ = 0;
  std::size_t bytes_ = 0;
  int depth_ = 0;
};

/// Whether all that it holds is known. Sets `is_guess` where a part is a guess.
bool IsWhollyKnown(Heap& heap, const Datum& value, bool& is_guess);
/// Go's reflect.DeepEqual, for values that are wholly known.
bool AreEqual(Heap& heap, const Datum& a, const Datum& b);

}  // namespace kafkalint::helm
