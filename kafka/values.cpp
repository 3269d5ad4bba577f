#include "kafka/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include "kafka/addresses.h"
#include "kafka/catalog/classes.h"
#include "kafka/numbers.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kLongestInstanceId = 249;

bool IsNumeric(KeyType type) {
  return type == KeyType::kShort || type == KeyType::kInt || type == KeyType::kLong || type == KeyType::kDouble;
}

bool Takes(KeyType key, const Value& value) {
  switch (value.type) {
    case ValueType::kShort:
      return key == KeyType::kShort || key == KeyType::kDouble;
    case ValueType::kInt:
      return IsNumeric(key) && key != KeyType::kShort;
    case ValueType::kLong:
      return key == KeyType::kLong || key == KeyType::kDouble;
    case ValueType::kDouble:
      return key == KeyType::kDouble;
    case ValueType::kBool:
      return key == KeyType::kBoolean;
    case ValueType::kClass:
      return key == KeyType::kClass;
    case ValueType::kList:
      return key == KeyType::kList;
    case ValueType::kObject:
      return !value.text.starts_with("java.time.");
    default:
      return true;
  }
}

Refusal WrongType(const KeyDef& key, const Value& value) {
  static constexpr std::string_view kGiven[] = {"a String",  "a Short", "an Integer", "a Long", "a Double",
                                                "a Boolean", "a Class", "a List",     "null",   "an object"};
  static constexpr std::string_view kWanted[] = {"a Boolean or a String",
                                                 "a String",
                                                 "an Integer or a String",
                                                 "a Short or a String",
                                                 "a Long, an Integer or a String",
                                                 "a number or a String",
                                                 "a List or a String",
                                                 "a Class or a String",
                                                 "a String"};
  return {fmt::format("is {} where Kafka takes {}", kGiven[static_cast<int>(value.type)],
                      kWanted[static_cast<int>(key.type)]),
          value.type == ValueType::kClass ? "pass the class's name, from getName()" : "pass it as a String"};
}

/// The words of a key that is checked after its ConfigDef, or by code of its own.
std::string_view AllowedWords(const KeyDef& key, Version release) {
  if (!key.words.empty()) return key.words;
  if (key.name == "auto.offset.reset") return "latest,earliest,none,by_duration:DURATION";
  if (key.name == "share.acknowledgement.mode") return "implicit,explicit";
  if (key.name == "share.acquire.mode") return "batch_optimized,record_limit";
  if (key.name == "security.protocol") return "PLAINTEXT,SASL_PLAINTEXT,SASL_SSL,SSL";
  if (key.name == "compression.type" && key.Serves(Role::kProducer)) {
    return release >= Version{2, 1} ? "none,gzip,snappy,lz4,zstd" : "none,gzip,snappy,lz4";
  }
  return "";
}

std::optional<Refusal> CheckWord(std::string_view word, std::string_view allowed, bool any_case) {
  const std::vector<std::string_view> words = Split(allowed, ',');
  const auto same_letters = std::ranges::find_if(words, [&](auto other) { return EqualsIgnoreCase(word, other); });
  if (same_letters != words.end()) {
    if (any_case || *same_letters == word) return std::nullopt;
    return Refusal{"is in the wrong letter case", fmt::format("write {}", *same_letters), std::string(*same_letters)};
  }
  const auto nearest = word.size() > 2 ? NearestWord(word, words) : std::nullopt;
  return Refusal{"is not a value that Kafka knows",
                 nearest ? fmt::format("did you mean {}?", *nearest)
                         : fmt::format("use one of {}", ReplaceAll(allowed, ",", ", ")),
                 std::optional<std::string>(nearest), true};
}

/// An ISO 8601 duration as java.time.Duration reads it. One with a minus sign within is given the benefit of the doubt.
bool IsDuration(std::string_view text) {
  std::string shape = Upper(text.substr(text.starts_with('+') ? 1 : 0));
  if (shape.find('-', 1) != std::string::npos) return true;
  if (shape.find_first_of("0123456789") == std::string::npos || shape.ends_with('T')) return false;
  std::erase_if(shape, [](char c) { return Contains("0123456789+.,", {&c, 1}); });
  if (shape.starts_with("PD")) shape.erase(1, 1);
  static constexpr std::string_view kShapes[] = {"P", "PTH", "PTM", "PTS", "PTHM", "PTHS", "PTMS", "PTHMS"};
  return std::ranges::find(kShapes, shape) != std::end(kShapes) &&
         std::isalpha(static_cast<unsigned char>(text.back())) != 0;
}

std::optional<Refusal> CheckInstanceId(std::string_view id) {
  const auto legal = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '_' || c == '-'; };
  if (!id.empty() && id != "." && id != ".." && id.size() <= kLongestInstanceId && std::ranges::all_of(id, legal)) {
    return std::nullopt;
  }
  return Refusal{"is not a legal id", "use up to 249 ASCII letters, digits, dots, underscores and hyphens"};
}

std::optional<Refusal> CheckString(const KeyDef& key, std::string_view text, Version release) {
  if (key.name == "group.instance.id") return CheckInstanceId(text);
  if (constexpr std::string_view kPrefix = "by_duration:";
      key.name == "auto.offset.reset" && key.Is(KeyDef::kOwnCheck) && text.starts_with(kPrefix)) {
    if (IsDuration(text.substr(kPrefix.size()))) return std::nullopt;
    return Refusal{"has no ISO 8601 duration in days, hours, minutes and seconds", "write it like by_duration:PT12H"};
  }
  const std::string_view words = AllowedWords(key, release);
  if (words.empty()) return std::nullopt;
  const bool any_case = key.words.empty() ? key.name == "security.protocol" || key.name == "share.acquire.mode"
                                          : key.Is(KeyDef::kAnyCase);
  return CheckWord(text, words, any_case);
}

std::optional<Refusal> CheckItem(const KeyDef& key, std::string_view item, Version release) {
  if (item.empty() && key.Is(KeyDef::kNoEmptyItem)) return Refusal{"has an empty item", "remove the stray comma"};
  if (!key.words.empty()) return CheckWord(item, key.words, false);
  if (key.name.starts_with("bootstrap.") && !item.empty()) return CheckBootstrapAddress(item, release);
  // The assignors are loaded only under the classic protocol, which is for the caller to see.
  return ClassKindOf(key) == ClassKind::kOther ? CheckClassName(item, ClassKind::kOther, release) : std::nullopt;
}

std::optional<Refusal> CheckList(const KeyDef& key, std::string_view text, Version release) {
  if (text.empty()) return std::nullopt;
  for (const std::string_view item : Split(text, ',')) {
    if (item.find(kHole) != std::string_view::npos) continue;
    if (auto refusal = CheckItem(key, Trim(item), release)) return InList(*refusal, text, Trim(item));
  }
  return std::nullopt;
}

std::optional<Refusal> CheckText(const KeyDef& key, std::string_view text, Version release) {
  if (IsNumeric(key.type)) return CheckNumber(key, text);
  if (text.empty() && key.Is(KeyDef::kNotEmpty) && key.name != "bootstrap.servers") {
    return Refusal{"may not be empty", "give it a value, or remove it"};
  }
  if (key.type == KeyType::kList) return CheckList(key, text, release);
  if (text.find(kHole) != std::string_view::npos) return std::nullopt;
  if (key.type == KeyType::kClass) return CheckClassName(text, *ClassKindOf(key), release);
  if (key.type != KeyType::kBoolean) return CheckString(key, text, release);
  if (EqualsIgnoreCase(text, "true") || EqualsIgnoreCase(text, "false")) return std::nullopt;
  return Refusal{"is neither true nor false", "write true or false"};
}

/// Sample files say where the reader's own brokers go.
bool AsksForAddress(std::string_view text) {
  static constexpr std::string_view kWords[] = {"xxx",  "your",  "changeme", "change_me", "replace",
                                                "todo", ":port", "...",      ",etc"};
  const std::string lower = Lower(text);
  return std::ranges::any_of(kWords, [&](std::string_view word) { return Contains(lower, word); });
}

bool HasPair(std::string_view text, char open, char close) {
  const std::size_t at = text.find(open);
  return at != std::string_view::npos && text.find(close, at + 1) != std::string_view::npos;
}

}  // namespace

bool IsQuoted(std::string_view text) {
  return text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
}

std::optional<std::string> Unquoted(std::string_view quoted) {
  const std::string_view inner = quoted.substr(1, quoted.size() - 2);
  const bool is_several = inner.find(quoted[0]) != std::string_view::npos && !Contains(inner, "LoginModule");
  if (is_several || inner != Trim(inner) || inner.ends_with('\\') || FindInlineComment(inner) != std::string_view::npos)
    return std::nullopt;
  return std::string(inner);
}

Refusal InList(Refusal refusal, std::string_view list, std::string_view item) {
  if (refusal.meant) refusal.meant = std::string(list).replace(item.data() - list.data(), item.size(), *refusal.meant);
  return refusal;
}

std::size_t FindInlineComment(std::string_view text) {
  if (std::ranges::none_of(text, [](char c) { return c == ' ' || c == '\t'; })) return std::string_view::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at + 1);
    if ((text[at] == ' ' || text[at] == '\t') && (rest.starts_with('#') || rest.starts_with("//"))) return at;
    const bool opens = (text[at] == '"' || text[at] == '\'') && (at == 0 || Contains(" ,=", text.substr(at - 1, 1)));
    if (opens && rest.find(text[at]) != std::string_view::npos) at += rest.find(text[at]) + 1;
  }
  return std::string_view::npos;
}

bool IsStandIn(const Value& value) {
  const std::string_view whole = Trim(value.text);
  if (whole.empty()) return value.certainty == Certainty::kReplaceable;
  // Every value that a rule reads comes through here, and few have any of the marks.
  const auto is_mark = [](char c) {
    return c == '{' || c == '<' || c == '$' || c == '@' || c == '%' || c == '_' || c == '(';
  };
  if (std::ranges::none_of(whole, is_mark)) return false;
  const std::string_view text = whole.substr(0, FindInlineComment(whole));
  const auto between = [&](std::string_view mark) { return text.starts_with(mark) && text.ends_with(mark); };
  return HasPair(text, '{', '}') || HasPair(text, '<', '>') || text.starts_with('$') || Contains(text, ":$") ||
         Contains(text, "$(") || between("@") || between("%") || between("__") ||
         (text.starts_with("ENC(") && text.ends_with(')'));
}

std::optional<Refusal> CheckValue(const KeyDef& key, const Setting& setting, Version release) {
  const Value& value = setting.value;
  if (setting.route == Route::kCode && !Takes(key.type, value)) return WrongType(key, value);
  const bool is_text =
      value.type != ValueType::kNull && value.type != ValueType::kObject && value.type != ValueType::kClass;
  if (!is_text || value.certainty == Certainty::kUnknown || IsStandIn(value)) return std::nullopt;
  const std::string_view text = Trim(value.text);
  if (key.name.starts_with("bootstrap.") && AsksForAddress(text)) return std::nullopt;
  auto refusal = CheckText(key, text, release);
  if (!refusal) return std::nullopt;
  if (const std::size_t comment = FindInlineComment(text); comment != std::string_view::npos) {
    return Refusal{"has a comment in its value", "move the comment to a line of its own",
                   std::string(Trim(text.substr(0, comment)))};
  }
  if (IsQuoted(text)) return Refusal{"has quotes in its value", "remove the quotes", Unquoted(text)};
  return refusal;
}

}  // namespace kafkalint
