#include "resolve/units/units.h"

#include <algorithm>
#include <array>

#include "model/text.h"
#include "resolve/code/call.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

constexpr std::size_t kDeepestReExport = 16;

void NoteCounters(const Expr& code, std::set<std::string_view>& counters) {
  ForEachExpr(code, [&](const Expr& assignment) {
    if (assignment.kind != Kind::kAssign) return;
    ForEachExpr(assignment[1], [&](const Expr& part) {
      const bool is_arithmetic = part.kind == Kind::kBinary && (part.text == "+" || part.text == "-");
      if (is_arithmetic && part[0].text == assignment[0].text) counters.insert(assignment[0].text);
    });
  });
}

void AddMembers(const Class& part, Class& whole, std::map<std::string, std::size_t>& fields,
                std::set<std::pair<std::string, Span>>& functions) {
  for (const Variable& field : part.fields) {
    const auto [entry, is_new] = fields.try_emplace(whole.name + " " + field.name, whole.fields.size());
    if (is_new) whole.fields.push_back(field);
    if (!is_new && field.initial) whole.fields[entry->second] = field;
  }
  for (const Function& function : part.functions) {
    if (functions.emplace(function.name, function.span).second) whole.functions.push_back(function);
  }
  if (whole.supertypes.empty()) whole.supertypes = part.supertypes;
  whole.static_blocks.insert(whole.static_blocks.end(), part.static_blocks.begin(), part.static_blocks.end());
  whole.is_abstract = whole.is_abstract || part.is_abstract;
  whole.is_interface = whole.is_interface || part.is_interface;
}

}  // namespace

std::optional<Symbol> Units::Declared(const CodeFile& unit, std::string_view name) {
  const ClassRef top = UnitOf(unit);
  if (const auto functions = top->FunctionsNamed(name); !functions.empty())
    return Symbol{Symbol::Kind::kFunction, top, std::string(name), functions.back()};
  if (!top->FieldsNamed(name).empty()) return Symbol{Symbol::Kind::kVariable, top, std::string(name)};
  std::optional<Symbol> last;
  for (const Class* type : unit.ClassesNamed(AfterLast(name, '.'))) {
    if (type->name == name) last = {Symbol::Kind::kClass, {&unit, type}, type->name};
  }
  return last;
}

std::optional<Symbol> Units::Visible(const CodeFile& unit, FileId from, std::string_view name) {
  if (!searching_.empty()) return Search(unit, from, name);
  auto& symbols = visible_[{&unit, from}];
  if (const auto known = symbols.find(name); known != symbols.end()) return known->second;
  return symbols[std::string(name)] = Search(unit, from, name);
}

std::optional<Symbol> Units::Search(const CodeFile& unit, FileId from, std::string_view name) {
  std::optional<Symbol> found = Declared(unit, name);
  if (from == kNoFile || (found && found->kind != Symbol::Kind::kVariable)) return found;
  const auto [search, is_new] = searching_.emplace(&unit, name);
  if (!is_new) return found;
  // An import comes before a variable, which `except ImportError` sets to None.
  for (const Import& import : loader().ReadCode(from).imports) {
    if (searching_.size() > kDeepestReExport) break;
    if (import.alias == name) {
      found = Imported(from, import.path);
      break;
    }
    if (import.alias != "*" || found) continue;
    const Symbol whole = Imported(from, import.path);
    if (whole.kind == Symbol::Kind::kUnit) found = Visible(*whole.owner.file, whole.owner->span.file, name);
    if (whole.kind == Symbol::Kind::kLibrary && rows_.Find("::", whole.name + "." + std::string(name)) != nullptr)
      found = Member(whole, from, name);
  }
  searching_.erase(search);
  return found;
}

Symbol Units::Find(ClassRef scope, FileId from, std::string_view name) {
  std::optional<Symbol> found = scope ? Visible(*scope.file, from, name) : std::nullopt;
  return found ? *std::move(found) : Symbol{.name = std::string(name)};
}

Symbol Units::Member(const Symbol& whole, FileId /*from*/, std::string_view name) {
  std::optional<Symbol> found;
  if (whole.kind == Symbol::Kind::kUnit) found = Visible(*whole.owner.file, whole.owner->span.file, name);
  if (whole.kind == Symbol::Kind::kClass) found = Declared(*whole.owner.file, whole.name + "." + std::string(name));
  return found ? *std::move(found) : Symbol{.name = whole.name + "." + std::string(name)};
}

Symbol Units::FindType(ClassRef scope, FileId from, std::string_view name) {
  if (const std::size_t colon = name.find(':'); colon != std::string_view::npos)
    return Member(Imported(from, name.substr(0, colon)), from, name.substr(colon + 1));
  return Find(scope, from, name);
}

ClassRef Units::FindClass(ClassRef scope, std::string_view name) {
  for (std::size_t aliases = 0; aliases < kDeepestReExport; ++aliases) {
    const Symbol symbol = FindType(scope, scope ? scope->span.file : kNoFile, name);
    if (symbol.kind != Symbol::Kind::kClass) break;
    scope = symbol.owner;
    if (scope->supertypes.empty() || scope->supertypes[0].name != kAliasOf) return scope;
    name = scope->supertypes[0].arguments[0].name;
  }
  return {};
}

bool Units::LeadsToKafka(FileId file) const { return ways_to_kafka_ != nullptr && ways_to_kafka_->contains(file); }

bool Units::IsCounter(const CodeFile& unit, std::string_view name) {
  const auto [entry, is_new] = counters_.try_emplace(&unit);
  for (const Class& type : is_new ? unit.classes : std::span<const Class>()) {
    for (const Function& function : type.functions) NoteCounters(function.body, entry->second);
  }
  return entry->second.contains(name);
}

CodeFile LinkUnit(std::span<const CodeFile* const> parts) {
  std::map<std::string_view, Class> classes;
  Class top{.is_file = true};
  std::map<std::string, std::size_t> fields;
  std::set<std::pair<std::string, Span>> functions;
  for (const CodeFile* part : parts) {
    for (const Class& type : part->classes) {
      Class& whole = type.is_file
                         ? top
                         : classes.try_emplace(type.name, Class{.name = type.name, .span = type.span}).first->second;
      AddMembers(type, whole, fields, functions);
    }
  }
  CodeFile unit;
  for (auto& [name, type] : classes) unit.classes.push_back(std::move(type));
  unit.classes.push_back(std::move(top));
  unit.OrderNames();
  return unit;
}

bool IsSpawner(std::string_view name) {
  return IsAmong(AfterLast(name, '.'),
                 "Go Thread Process submit apply_async run_in_executor create_task ensure_future gather to_thread "
                 "thread jthread async pthread_create");
}

}  // namespace kafkalint
