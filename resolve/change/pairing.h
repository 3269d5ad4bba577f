#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/transition.h"

namespace kafkalint {

/// Finds which things of two states are the same, by keys from the closest likeness to the loosest.
template <typename Thing>
class Pairing {
 public:
  template <typename List>
  Pairing(const List& before, const List& after) {
    for (const Thing& thing : before) before_.push_back(&thing);
    for (const Thing& thing : after) after_.push_back(&thing);
  }

  /// Pairs those that are left and have equal keys. `key_of(thing, is_earlier)` is empty for one that takes no part.
  /// Where several have one key, they are paired in order if both states have as many.
  template <typename KeyOf>
  void By(KeyOf key_of) {
    if (pairs_.size() == before_.size() || pairs_.size() == after_.size()) return;
    std::map<std::string, std::pair<std::vector<const Thing**>, std::vector<const Thing**>>> alike;
    for (const Thing*& thing : before_) {
      if (thing != nullptr) alike[key_of(*thing, true)].first.push_back(&thing);
    }
    for (const Thing*& thing : after_) {
      if (thing != nullptr) alike[key_of(*thing, false)].second.push_back(&thing);
    }
    alike.erase("");
    for (const auto& [key, sides] : alike) {
      if (sides.first.size() != sides.second.size() || (sides.first.size() > 1 && !in_order_)) continue;
      for (std::size_t i = 0; i < sides.first.size(); ++i)
        pairs_.push_back({std::exchange(*sides.first[i], nullptr), std::exchange(*sides.second[i], nullptr)});
    }
  }

  /// From here on, a key pairs only what is alone with it.
  void RequireUnique() { in_order_ = false; }
  std::size_t paired() const { return pairs_.size(); }

  /// The pairs in the order in which they were found, then what goes, then what comes.
  std::vector<Counterparts<Thing>> Finish() && {
    for (const Thing* thing : before_) {
      if (thing != nullptr) pairs_.push_back({thing, nullptr});
    }
    for (const Thing* thing : after_) {
      if (thing != nullptr) pairs_.push_back({nullptr, thing});
    }
    return std::move(pairs_);
  }

 private:
  std::vector<const Thing*> before_;
  std::vector<const Thing*> after_;
  std::vector<Counterparts<Thing>> pairs_;
  bool in_order_ = true;
};

/// Words for keys, in which a place of the earlier state is named as it is today.
class KeyParts {
 public:
  explicit KeyParts(const Moves& moves) : moves_(&moves) {}

  std::string Path(std::string_view path, bool is_earlier) const {
    return is_earlier ? moves_->PathNow(path) : std::string(path);
  }
  std::string Environment(std::string_view name, bool is_earlier) const {
    const std::size_t variant = std::min(name.find('#'), name.size());
    if (!is_earlier || name.empty()) return std::string(name);
    const std::string path = moves_->PathNow(name.substr(0, variant) == "." ? "" : name.substr(0, variant));
    return (path.empty() ? "." : path) + std::string(name.substr(variant));
  }
  /// Empty for what no line states.
  std::string Line(Span span, bool is_earlier) const {
    const Span now = is_earlier && span.InSource() ? moves_->SpanNow(span) : span;
    return now.InSource() ? moves_->LineOf(now) : "";
  }

 private:
  const Moves* moves_;
};

/// The parts as one key. It is empty where the first part is.
template <typename... Parts>
std::string KeyOf(std::string first, const Parts&... others) {
  if (!first.empty()) (first.append(1, '\0').append(others), ...);
  return first;
}

}  // namespace kafkalint
