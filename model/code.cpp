#include "model/code.h"

#include <algorithm>
#include <numeric>

namespace kafkalint {
namespace {

std::string_view KeyOf(const Class& type) { return AfterLast(type.name, '.'); }
std::string_view KeyOf(const auto& member) { return member.name; }

template <typename Item>
NameOrder OrderOf(const std::vector<Item>& items) {
  constexpr std::size_t kShortList = 16;
  NameOrder order(items.size() > kShortList ? items.size() : 0);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t at) { return KeyOf(items[at]); });
  return order;
}

template <typename Item>
std::vector<const Item*> ItemsNamed(const std::vector<Item>& items, const NameOrder& order, std::string_view name) {
  std::vector<const Item*> found;
  if (order.size() == items.size()) {
    const auto key_at = [&](std::uint32_t at) { return KeyOf(items[at]); };
    for (const std::uint32_t at : std::ranges::equal_range(order, name, {}, key_at)) found.push_back(&items[at]);
    return found;
  }
  for (const Item& item : items) {
    if (KeyOf(item) == name) found.push_back(&item);
  }
  return found;
}

}  // namespace

const Expr& Expr::Absent() {
  static const Expr kAbsent;
  return kAbsent;
}

std::vector<const Variable*> Class::FieldsNamed(std::string_view wanted) const {
  return ItemsNamed(fields, field_order, wanted);
}

std::vector<const Function*> Class::FunctionsNamed(std::string_view wanted) const {
  return ItemsNamed(functions, function_order, wanted);
}

std::vector<const Class*> CodeFile::ClassesNamed(std::string_view simple_name) const {
  return ItemsNamed(classes, class_order, simple_name);
}

void CodeFile::OrderNames() {
  class_order = OrderOf(classes);
  for (Class& type : classes) {
    type.field_order = OrderOf(type.fields);
    type.function_order = OrderOf(type.functions);
  }
}

const Expr& Annotation::operator[](std::string_view argument) const {
  const auto found = std::ranges::find(arguments, argument, &Expr::text);
  return found == arguments.end() ? Expr::Absent() : (*found)[0];
}

std::vector<Annotation> NestedAnnotations(const Expr& value) {
  std::vector<Annotation> annotations;
  if (!value) return annotations;
  const bool is_list = value.kind == Expr::Kind::kList || value.text == "arrayOf";
  for (const Expr& item : is_list ? value.operands : std::vector{value}) {
    if (!item) continue;
    Annotation& annotation = annotations.emplace_back(Annotation{item.text, item.span});
    // Kotlin writes one as a call, whose first operand is an absent receiver.
    for (const Expr& argument : item.operands) {
      if (!argument) continue;
      annotation.arguments.push_back(argument.kind == Expr::Kind::kNamed
                                         ? argument
                                         : Expr{.kind = Expr::Kind::kNamed, .text = "value", .operands = {argument}});
    }
  }
  return annotations;
}

bool NamesVariable(const Expr& code, std::string_view variable) {
  bool found = false;
  ForEachExpr(code, [&](const Expr& part) { found |= part.kind == Expr::Kind::kName && part.text == variable; });
  return found;
}

}  // namespace kafkalint
