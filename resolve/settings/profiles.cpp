#include "resolve/settings/profiles.h"

#include <algorithm>
#include <optional>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::string_view kOperators = "()&|!";
constexpr std::size_t kMostTokens = 512;

std::vector<std::string_view> Tokens(std::string_view expression) {
  std::vector<std::string_view> tokens;
  while (!expression.empty()) {
    const std::size_t length = std::clamp<std::size_t>(expression.find_first_of(kOperators), 1, expression.size());
    const std::string_view token = Trim(expression.substr(0, length));
    // Spring takes `&&` for `&`, and `||` for `|`.
    const bool repeats = (token == "&" || token == "|") && !tokens.empty() && tokens.back() == token;
    if (!token.empty() && !repeats) tokens.push_back(token);
    expression.remove_prefix(length);
  }
  return tokens;
}

bool IsName(std::string_view token) { return !Contains(kOperators, token); }

class Matcher {
 public:
  Matcher(std::span<const std::string_view> tokens, std::span<const std::string> active)
      : tokens_(tokens), active_(active) {}

  bool Matches() { return Chain().value_or(false) && tokens_.empty(); }

 private:
  bool Take(std::string_view token) {
    if (tokens_.empty() || tokens_.front() != token) return false;
    tokens_ = tokens_.subspan(1);
    return true;
  }

  // There is no precedence: one chain uses one operator.
  std::optional<bool> Chain() {
    std::optional<bool> result = Operand();
    const bool all = !tokens_.empty() && tokens_.front() == "&";
    while (result && Take(all ? "&" : "|")) {
      const std::optional<bool> next = Operand();
      if (!next) return std::nullopt;
      result = all ? *result && *next : *result || *next;
    }
    return result;
  }

  std::optional<bool> Operand() {
    if (Take("!")) {
      const std::optional<bool> inner = Operand();
      return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (Take("(")) {
      const std::optional<bool> inner = Chain();
      return Take(")") ? inner : std::nullopt;
    }
    if (tokens_.empty() || !IsName(tokens_.front())) return std::nullopt;
    const std::string_view name = tokens_.front();
    Take(name);
    return std::ranges::find(active_, name) != active_.end();
  }

  std::span<const std::string_view> tokens_;
  std::span<const std::string> active_;
};

}  // namespace

bool MatchesProfiles(std::string_view expression, std::span<const std::string> active) {
  const std::vector<std::string_view> tokens = Tokens(expression);
  return tokens.size() <= kMostTokens && Matcher(tokens, active).Matches();
}

std::vector<std::string> ProfilesIn(std::string_view expression) {
  std::vector<std::string> names;
  for (const std::string_view token : Tokens(expression)) {
    if (IsName(token) && std::ranges::find(names, token) == names.end()) names.emplace_back(token);
  }
  return names;
}

}  // namespace kafkalint
