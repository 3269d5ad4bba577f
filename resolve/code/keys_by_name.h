#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "resolve/code/datum.h"

namespace kafkalint {

class Evaluator;

/// Whether the end of a dotted key says that its value is the name of a topic or a group.
bool NamesTopicOrGroup(std::string_view key);

/// For a guess only. A library that is not known may fill `config.kafka.topic` from a file. The key that is spelled
/// like the access is then most likely its value.
class KeysByName {
 public:
  explicit KeysByName(const Settings& keys);

  /// Gets the result of each expression. Gives an unknown access the value of the one key that fits it best.
  void Fill(Evaluator& run, const Expr& expr, Scope& scope, Datum& result);
  /// What a framework that is not known would give a field or a parameter, by the key or the default in its annotation,
  /// else by its own name.
  std::optional<Datum> Injected(Evaluator& run, ClassRef owner, const Variable& point) const;

 private:
  /// In lower case and without punctuation, the outermost first.
  using Steps = std::vector<std::string>;

  void AddTrail(const Expr& access, Scope& scope, Steps& steps) const;
  std::optional<Datum> DefaultIn(const Expr& call, const Steps& trail) const;
  const Value* BestValue(const Steps& trail) const;

  std::vector<std::pair<Steps, const Value*>> keys_;
  /// What each expression gave last, where that was a known text.
  std::map<const Expr*, std::string> texts_;
};

}  // namespace kafkalint
