#include "languages/jvm/library_types.h"

#include <algorithm>
#include <string>
#include <utility>

#include "languages/jvm/class_path.h"
#include "model/text.h"

namespace kafkalint::jvm {
namespace {

bool IsAmongNames(std::string_view name, std::string_view names) {
  return !name.empty() && std::ranges::count(Split(names, '|'), name) > 0;
}

constexpr std::pair<std::string_view, std::string_view> kBasicNames[] = {
    {"String", "String"},           {"Long", "Long|long"},       {"Integer", "Integer|int|Int"},
    {"Short", "Short|short"},       {"Double", "Double|double"}, {"Float", "Float|float"},
    {"Boolean", "Boolean|boolean"}, {"byte[]", "ByteArray"},     {"UUID", "UUID"},
    {"ByteBuffer", "ByteBuffer"},   {"Bytes", "Bytes"}};

struct LibraryMember {
  /// Empty for any.
  std::string_view receivers;
  std::string_view members;
  /// A digit stands for that type argument of the receiver.
  std::string_view result;
};

constexpr LibraryMember kLibraryMembers[] = {
    {"", "toString|writeValueAsString|joinToString", "String"},
    {"", "toByteArray|encodeToByteArray|writeValueAsBytes", "byte[]"},
    {"", "toLong|longValue|asLong", "Long"},
    {"", "toInt|intValue|asInt|hashCode", "Integer"},
    {"", "toDouble|doubleValue|asDouble", "Double"},
    {"", "mapOf|mutableMapOf|hashMapOf", "java.util.Map"},
    {"String",
     "valueOf|format|formatted|join|trim|strip|substring|concat|replace|replaceAll|toLowerCase|toUpperCase|lowercase|"
     "uppercase|substringBefore|substringAfter",
     "String"},
    {"String", "length|indexOf", "Integer"},
    {"String", "getBytes", "byte[]"},
    {"String", "isEmpty|isBlank|contains|startsWith|endsWith", "Boolean"},
    {"Long", "valueOf|parseLong|sum|max|min", "Long"},
    {"Integer", "valueOf|parseInt|sum|max|min", "Integer"},
    {"Double", "valueOf|parseDouble|sum|max|min", "Double"},
    {"Float", "valueOf|parseFloat", "Float"},
    {"System", "currentTimeMillis|nanoTime", "Long"},
    {"AtomicLong", "get|incrementAndGet|getAndIncrement", "Long"},
    {"AtomicInteger", "get|incrementAndGet|getAndIncrement", "Integer"},
    {"UUID", "randomUUID|fromString", "UUID"},
    {"Map", "of|ofEntries", "java.util.Map"},
    {"Map|List|Set", "size", "Integer"},
    {"KeyValue|ConsumerRecord|Windowed", "key", "0"},
    {"KeyValue|ConsumerRecord", "value", "1"},
    {"Message", "getPayload|payload", "0"},
};

TypeName NamedResult(std::string_view result, const TypeName& receiver) {
  if (result.size() == 1) return TypeArgumentOf(receiver, static_cast<std::size_t>(result[0] - '0'));
  return result == "byte[]" ? TypeName{"ByteArray"} : TypeName{std::string(result)};
}

TypeName ListOfItems(std::span<const TypeName> items) {
  const TypeName first = items.empty() ? TypeName() : items[0];
  // One argument of an unknown type may be an array too.
  return {"java.util.List", {items.size() == 1 && first.name == "Array" ? TypeArgumentOf(first, 0) : first}};
}

}  // namespace

std::string_view BasicNameOf(const TypeName& type) {
  if (type.name == "Array") return TypeArgumentOf(type, 0).name == "byte" ? "byte[]" : "";
  for (const auto& [name, spellings] : kBasicNames) {
    if (IsAmongNames(ApiNameOf(type.name), spellings)) return name;
  }
  return "";
}

TypeName TypeArgumentOf(const TypeName& type, std::size_t index) {
  return index < type.arguments.size() ? type.arguments[index] : TypeName();
}

TypeName LibraryResultOf(const TypeName& receiver, std::string_view member, std::span<const TypeName> arguments) {
  const std::string_view basic = BasicNameOf(receiver);
  const std::string_view api = basic.empty() ? ApiNameOf(receiver.name) : basic;
  if (api == "KeyValue" && member == "pair") return {receiver.name, {arguments.begin(), arguments.end()}};
  if (api == "String" && member == "split") return {"Array", {{"String"}}};
  if (member == "listOf" ||
      (IsAmongNames(api, "List|Arrays|Collections") && IsAmongNames(member, "of|asList|singletonList")))
    return ListOfItems(arguments);
  for (const LibraryMember& row : kLibraryMembers) {
    if ((row.receivers.empty() || IsAmongNames(api, row.receivers)) && IsAmongNames(member, row.members))
      return NamedResult(row.result, receiver);
  }
  return {};
}

TypeName PromotedTypeOf(const TypeName& left, const TypeName& right) {
  static constexpr std::string_view kNarrowestFirst[] = {"Integer", "Long", "Float", "Double"};
  const auto* widest = std::max(std::ranges::find(kNarrowestFirst, BasicNameOf(left)),
                                std::ranges::find(kNarrowestFirst, BasicNameOf(right)));
  return widest != std::end(kNarrowestFirst) ? TypeName{std::string(*widest)} : TypeName();
}

}  // namespace kafkalint::jvm
