#include <algorithm>
#include <array>

#include "rules/rule.h"

namespace kafkalint {

// The build lists one KAFKALINT_RULE for each rule's file.
#define KAFKALINT_RULE(name) \
  namespace name {           \
  extern const Rule kRule;   \
  }
#include "rule_list.inc"
#undef KAFKALINT_RULE

std::span<const Rule* const> AllRules() {
  static constexpr std::array kRules = {
#define KAFKALINT_RULE(name) &name::kRule,
#include "rule_list.inc"
#undef KAFKALINT_RULE
  };
  return kRules;
}

const Rule* FindRule(std::string_view id) {
  const auto rules = AllRules();
  const auto found = std::ranges::find(rules, id, &Rule::id);
  return found == rules.end() ? nullptr : *found;
}

}  // namespace kafkalint
