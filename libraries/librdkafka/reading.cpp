#include "libraries/librdkafka/reading.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "kafka/numbers.h"
#include "kafka/values.h"
#include "model/text.h"

namespace kafkalint::librdkafka {
namespace {

constexpr std::string_view kPartitionerNames =
    "random,consistent,consistent_random,murmur2,murmur2_random,fnv1a,fnv1a_random";

std::string_view TrimStart(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size()));
}

Reading Taken(std::string text) { return {.value = Value::Known(std::move(text))}; }

Reading Refused(std::string problem, std::string remedy) {
  return {.refusal = Refusal{std::move(problem), std::move(remedy)}};
}

/// What Java's users write, where librdkafka has another word.
std::optional<std::string_view> OwnWordFor(const Property& property, std::string_view word) {
  if (property.canonical == "auto.offset.reset" && EqualsIgnoreCase(word, "none")) return "error";
  if (property.canonical == "ssl.endpoint.identification.algorithm" && word.empty()) return "none";
  if (property.canonical == "partitioner" && word.ends_with("DefaultPartitioner")) return "murmur2_random";
  return std::nullopt;
}

Reading UnknownWord(const Property& property, std::string_view word, std::string_view allowed) {
  const std::string lower = Lower(Trim(word));
  std::optional<std::string_view> meant = OwnWordFor(property, word);
  if (!meant && lower.size() > 2) meant = NearestWord(lower, Split(allowed, ','));
  const std::string problem = word.empty() ? "may not be empty" : "is not a value that librdkafka knows";
  if (!meant) return Refused(problem, fmt::format("use one of {}", ReplaceAll(allowed, ",", ", ")));
  Reading reading = Refused(problem, fmt::format("did you mean {}?", *meant));
  // One flag of several is not the whole value.
  if (property.type != Property::Type::kFlags) reading.refusal->meant = *meant;
  reading.refusal->is_guess = true;
  return reading;
}

Reading ReadWord(const Property& property, std::string_view word) {
  for (const std::string_view allowed : Split(property.words, ',')) {
    if (EqualsIgnoreCase(word, allowed)) return Taken(std::string(allowed));
  }
  return UnknownWord(property, word, property.words);
}

Reading ReadFlags(const Property& property, std::string_view text) {
  for (std::string_view flag : Split(text, ',')) {
    flag = TrimStart(flag);
    if (flag.starts_with('+') || flag.starts_with('-')) flag.remove_prefix(1);
    if (Reading reading = ReadWord(property, flag); reading.refusal && !flag.empty()) return reading;
  }
  return Taken(std::string(text));
}

Reading ReadBoolean(std::string_view text) {
  const std::string word = Lower(text);
  if (word == "true" || word == "t" || word == "1") return Taken("true");
  if (word == "false" || word == "f" || word == "0") return Taken("false");
  return Refused("is neither true nor false", "write true or false");
}

Reading ReadString(const Property& property, std::string_view text) {
  const std::string_view word = TrimStart(text);
  const std::vector<std::string_view> partitioners = Split(kPartitionerNames, ',');
  if (property.canonical == "partitioner" && std::ranges::find(partitioners, word) == partitioners.end())
    return UnknownWord(property, word, kPartitionerNames);
  if (property.canonical == "sasl.mechanisms" && (text.empty() || word.find_first_of(", ") != std::string_view::npos))
    return Refused("is not the name of one mechanism", "name one mechanism, such as PLAIN or SCRAM-SHA-512");
  if (property.canonical == "broker.version.fallback" &&
      (text.empty() || word.starts_with("0.6.") || word.starts_with("0.7.")))
    return Refused("is not a version that librdkafka can talk to", "remove it");
  return text.empty() ? Reading{DefaultOf(property)} : Taken(std::string(word));
}

/// Why a number of which strtol or strtod left `rest` unread is not what it looks like.
std::optional<Refusal> Misreading(const Property& property, std::string_view text, std::string_view rest,
                                  double number) {
  const std::string problem = fmt::format("is read as {}", number);
  if (const auto plain = WithoutUnit(property.canonical, Trim(text))) {
    if (static_cast<double>(*plain) == number) return std::nullopt;
    return Refusal{problem + ", since librdkafka knows no units", fmt::format("write {}", *plain),
                   std::to_string(*plain)};
  }
  rest = Trim(rest.substr(0, FindInlineComment(rest)));
  const bool is_whole = rest.starts_with('.') && rest.find_first_not_of('0', 1) == std::string_view::npos;
  if (!rest.empty() && !is_whole && rest != "L")
    return Refusal{problem + ", and the rest is dropped", "write digits alone, with no unit, separator or arithmetic"};
  const std::string_view digits = Trim(text.substr(0, text.find_first_of(".L#/")));
  const std::optional<std::int64_t> meant = ParseInteger(digits);
  if (property.type == Property::Type::kFloat || ContainsIgnoreCase(digits, "x") ||
      (meant && static_cast<double>(*meant) == number))
    return std::nullopt;
  if (meant && *meant >= INT32_MIN && *meant <= INT32_MAX)
    return Refusal{problem + ", since a leading zero makes it octal", fmt::format("write {}", *meant),
                   std::to_string(*meant)};
  return Refusal{problem + ", since it does not fit in 32 bits", fmt::format("use at most {}", property.max)};
}

/// librdkafka hands the text to strtol with base 0, or to strtod, and only asks whether they read anything.
Reading ReadNumber(const Property& property, const std::string& text) {
  char* end = nullptr;
  const double number = property.type == Property::Type::kFloat
                            ? std::strtod(text.c_str(), &end)
                            : static_cast<std::int32_t>(std::strtoll(text.c_str(), &end, 0));
  if (end == text.c_str()) {
    const std::vector<std::string_view> word = Split(property.words, '=');
    if (word.size() == 2 && EqualsIgnoreCase(text, word[0])) return Taken(std::string(word[1]));
    return Refused("is not a number", word.size() == 2 ? fmt::format("write a number or {}", word[0]) : "write digits");
  }
  const std::optional<Refusal> misreading = Misreading(property, text, end, number);
  if (!(number < property.min) && !(number > property.max))
    return {.value = Value::Known(fmt::format("{}", number)), .misreading = misreading};
  const std::string bound = number < property.min ? fmt::format("below the minimum of {}", property.min)
                                                  : fmt::format("above the maximum of {}", property.max);
  if (misreading)
    return {.refusal = Refusal{fmt::format("is read as {}, which is {}", number, bound), misreading->remedy,
                               misreading->meant}};
  return Refused("is " + bound, fmt::format("use {} to {}", property.min, property.max));
}

Reading ReadText(const Property& property, const std::string& text) {
  switch (property.type) {
    case Property::Type::kString:
      return ReadString(property, text);
    case Property::Type::kBoolean:
      return ReadBoolean(text);
    case Property::Type::kWord:
      if (!text.empty() && TrimStart(text).empty()) return {DefaultOf(property)};
      return ReadWord(property, TrimStart(text));
    case Property::Type::kFlags:
      return text.empty() ? UnknownWord(property, text, property.words) : ReadFlags(property, text);
    case Property::Type::kPointer:
      return Refused("cannot be set from text", "set it with the function that librdkafka has for it");
    default:
      return ReadNumber(property, text);
  }
}

/// Python calls str() on every value.
std::string TextFor(const Value& value, Wrapper wrapper) {
  if (value.type == ValueType::kNull) return "";
  if (wrapper != Wrapper::kPython) return value.text;
  if (value.type == ValueType::kDouble) return fmt::format("{}", std::strtod(value.text.c_str(), nullptr));
  return value.type == ValueType::kList ? fmt::format("['{}']", ReplaceAll(value.text, ",", "', '")) : value.text;
}

Reading Read(const Property& property, const Value& value, Wrapper wrapper) {
  const bool is_foreign_to_go = value.type == ValueType::kDouble || value.type == ValueType::kList;
  if (wrapper == Wrapper::kGo && value.IsKnown() && is_foreign_to_go)
    return Refused("has a type that a ConfigMap does not take", "pass a string, an int or a bool");
  if (value.type == ValueType::kObject || value.type == ValueType::kClass || IsStandIn(value)) return {};
  if (!value.IsKnown()) return {.value = property.type == Property::Type::kString ? value : Value()};
  const std::string text = TextFor(value, wrapper);
  Reading reading = ReadText(property, text);
  if (!reading.refusal) return reading;
  if (FindInlineComment(text) != std::string_view::npos)
    return Refused("has a comment in its value", "move the comment to a line of its own");
  if (IsQuoted(text)) return Refused("has quotes in its value", "remove the quotes");
  if (Trim(text) != text && !ReadText(property, std::string(Trim(text))).refusal)
    return Refused("has a blank beside its value", "remove the blank");
  return reading;
}

}  // namespace

Reading ReadValue(const Property& property, const Value& value, Wrapper wrapper) {
  Reading reading = Read(property, value, wrapper);
  if (reading.value.IsKnown()) reading.value.certainty = value.certainty;
  reading.value.span = value.span;
  reading.value.via = value.via;
  reading.value.cause = value.cause;
  return reading;
}

Value DefaultOf(const Property& property) {
  const std::string text(property.default_text);
  return Value::Known(text, {}, text.empty() ? ValueType::kNull : ValueType::kText);
}

}  // namespace kafkalint::librdkafka
