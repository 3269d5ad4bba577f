#include "resolve/platform/terraform/scope.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "model/expression.h"
#include "model/text.h"
#include "resolve/platform/terraform/files.h"
#include "resolve/platform/terraform/functions.h"

namespace kafkalint::terraform {
namespace {

using enum Term::Type;

constexpr int kDeepestEvaluation = 200;
constexpr int kDeepestModule = 8;
constexpr std::int64_t kMostInstances = 10'000;

std::string_view VariableName(const Node& expression) {
  return form::Is(expression, form::kVariable) ? std::string_view(expression.children[0].text) : "";
}

bool IsMetaArgument(std::string_view name) {
  return name == "for_each" || name == "count" || name == "depends_on" || name == "providers" || name == "provider" ||
         name == "lifecycle";
}

Term KeyOf(const Term& collection, const Term& item, std::size_t position) {
  if (collection.Is(kMap)) return Term::String(item.key, item.key_span);
  return collection.Is(kSet) ? item : Term::Number(static_cast<double>(position), item.span);
}

/// The entries of a map from a `for`. Without grouping, a key may come only once.
Term MapOfEntries(std::vector<Term> entries, bool groups, Span span) {
  if (std::ranges::count(entries, kError, &Term::type) > 0) return Term::Error(span);
  std::map<std::string, Term> by_key;
  for (Term& entry : entries) {
    if (Contains(entry.key, {&kHole, 1}) && groups) return Term::Unknown(span);
    const auto [group, is_new] =
        by_key.try_emplace(entry.key, Term::Collection(kList, {}, entry.span).Keyed(entry.key, entry.key_span));
    if (!is_new && !groups && !Contains(entry.key, {&kHole, 1})) return Term::Error(span);
    if (groups) group->second.items.push_back(std::move(entry));
  }
  if (groups) entries.clear();
  for (auto& [key, group] : by_key) {
    if (groups) entries.push_back(std::move(group));
  }
  return Term::Collection(kMap, std::move(entries), span);
}

}  // namespace

Scope::Scope(Plan& plan, const Module& module, std::string path, Named inputs, int nesting)
    : plan_(plan), module_(module), path_(std::move(path)), inputs_(std::move(inputs)), nesting_(nesting) {}

void Scope::Charge(const Term& value, int depth) {
  plan_.steps += depth > kDeepestEvaluation ? Plan::kMostSteps : 1 + value.text.size() / 64;
  for (const Term& item : value.items) Charge(item, depth + 1);
}

Term Scope::Evaluate(const Node& expression) {
  if (plan_.steps > Plan::kMostSteps || plan_.depth > kDeepestEvaluation) return Term::Unknown(expression.span);
  ++plan_.depth;
  Term storage;
  Term value = Resolve(expression, storage);
  --plan_.depth;
  Charge(value, 0);
  return std::move(value).Keyed("", {});
}

Term Scope::Variable(const Node& declaration) {
  const auto input = inputs_.find(declaration.key);
  const bool is_given = input != inputs_.end() && !(input->second.Is(kNull) && declaration["nullable"].text == "false");
  if (!is_given && declaration.Find("default") == nullptr) return Term::Unknown(declaration.key_span);
  Term value = Constrained(is_given ? input->second : Evaluate(declaration["default"]), declaration["type"]);
  return value.Is(kError) ? Term::Unknown(value.span) : value;
}

/// What other blocks see of a resource or a module: one object, or a list or a map of them.
Term Scope::Attributes(std::string_view type, const Node& block) {
  Instances instances = InstancesOf(block);
  if (!instances.is_counted) return Term::Unknown(block.key_span);
  std::vector<Term> objects;
  for (Named& names : instances.names) {
    const Term* key = names.contains("each") ? names["each"].Find("key") : nullptr;
    Term& object = objects.emplace_back(
        Term::Collection(kMap, {}, block.key_span).Keyed(key != nullptr ? key->text : "", block.key_span));
    Enter(std::move(names));
    std::optional<Scope> callee = type == "module" ? Callee(block) : std::nullopt;
    if (callee) {
      for (const Block& output : callee->module_.blocks) {
        if (output.type == "output")
          object.items.push_back(
              callee->Entry(Term::String(output.body.key, {}), output.body.key_span, output.body["value"]));
      }
      continue;
    }
    // The provider computes the rest, and may change all but a name.
    for (const Node& argument : block.children) {
      if (type != "module" && argument.key.ends_with("name"))
        object.items.push_back(Evaluate(argument).Keyed(argument.key, argument.key_span));
    }
    object.items.push_back(Term::Unknown(block.key_span).Keyed({kHole}, block.key_span));
  }
  if (!block["for_each"] && !block["count"]) return objects[0];
  return Term::Collection(block["count"] ? kList : kMap, std::move(objects), block.key_span);
}

const Term& Scope::Remembered(std::string_view root, const Node& name) {
  // It is unknown while it is being worked out, which ends a cycle.
  const auto [entry, is_new] = values_.try_emplace({root, name.text}, Term::Unknown(name.span));
  const Node* source = is_new ? module_.Find(root == "var"     ? "variable"
                                             : root == "local" ? "locals"
                                                               : root,
                                             name.text)
                              : nullptr;
  if (source == nullptr) return entry->second;
  Named outer = std::exchange(bound_, {});
  entry->second = root == "var" ? Variable(*source) : root == "local" ? Evaluate(*source) : Attributes(root, *source);
  bound_ = std::move(outer);
  return entry->second;
}

/// Follows a chain of selections without copying the collections on the way.
const Term& Scope::Resolve(const Node& expression, Term& storage) {
  if (const auto bound = bound_.find(VariableName(expression)); bound != bound_.end()) return bound->second;
  if (!form::Is(expression, form::kSelect)) return storage = Compute(expression);
  const Node& selector = expression.children[1];
  if (const std::string_view root = VariableName(expression.children[0]); !root.empty() && !bound_.contains(root)) {
    if (root != "path")
      return selector.IsScalar() ? Remembered(root, selector) : storage = Term::Unknown(expression.span);
    return storage = selector.text == "cwd" ? Term::Unknown(expression.span)
                                            : Term::String(selector.text == "root" ? "." : path_, expression.span);
  }
  const Term index = Converted(Evaluate(selector), kString);
  const Term& collection = Resolve(expression.children[0], storage);
  const std::int64_t position = ParseInteger(index.text).value_or(-1);
  if (collection.Is(kList) && position >= 0 && position < std::ssize(collection.items))
    return collection.items[static_cast<std::size_t>(position)];
  const bool is_told = index.IsKnown() && !collection.Is(kUnknown);
  if (const Term* entry = is_told && index.Is(kString) ? collection.Find(index.text) : nullptr) return *entry;
  return storage = is_told && !collection.IsOpen() ? Term::Error(expression.span) : Term::Unknown(expression.span);
}

Term Scope::Entry(const Term& key, Span key_span, const Node& value) {
  Term name = Converted(key, kString);
  if (name.Is(kError)) return name;
  Term entry = Evaluate(value).Keyed(name.Is(kString) ? name.text : std::string(1, kHole), key_span);
  entry.reference = value.span;
  return entry;
}

Term Scope::Compute(const Node& expression) {
  if (!expression.IsList() && !expression.IsMap()) return Term::Literal(expression);
  if (form::Is(expression, form::kJoin)) return Join(expression);
  if (form::Is(expression, form::kCall)) return Invoke(expression);
  if (form::Is(expression, form::kComprehension)) return Comprehend(expression);
  const std::vector<Node>& parts = expression.children;
  std::vector<Term> items;
  if (form::Is(expression, form::kObject)) {
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2)
      items.push_back(Entry(Evaluate(parts[i]), parts[i].span, parts[i + 1]));
  } else if (expression.text.empty()) {
    for (const Node& part : parts) items.push_back(Entry(Term::String(part.key, {}), part.key_span, part));
  } else {
    return Term::Unknown(expression.span);
  }
  return Term::Collection(form::Is(expression, "") ? kList : kMap, std::move(items), expression.span);
}

Term Scope::Join(const Node& expression) {
  if (expression.children.size() == 1) return Evaluate(expression.children[0]);
  std::string text;
  std::vector<Term> inserted;
  for (const Node& part : expression.children) {
    Term piece = Converted(Evaluate(part), kString);
    if (piece.Is(kError)) return piece;
    if (!piece.Is(kString)) piece.text = kHole;
    text += piece.text;
    if (part.key_span.InSource())
      inserted.push_back({.type = kString, .text = std::move(piece.text), .key_span = part.key_span});
  }
  Term joined = Term::String(std::move(text), expression.span);
  joined.is_written = true;
  if (joined.Is(kString)) joined.items = std::move(inserted);
  return joined;
}

Term Scope::Choose(const Node& condition, const Node& yes, const Node& no) {
  const Term holds = Converted(Evaluate(condition), kBool);
  if (!holds.Is(kBool)) return holds.Is(kError) ? holds : Term::Unknown(condition.span);
  Term chosen = Evaluate(holds.IsTrue() ? yes : no);
  Term other = Evaluate(holds.IsTrue() ? no : yes);
  if (!other.Is(kError)) Unify(std::array{&chosen, &other});
  return chosen;
}

Term Scope::Invoke(const Node& expression) {
  std::string_view name = expression.children[0].text;
  const std::span<const Node> operands = std::span(expression.children).subspan(1);
  if (name == "?") return Choose(operands[0], operands[1], operands[2]);
  if (operands.size() == 1 && (name == "file" || name == "yamldecode" || name == "jsondecode")) {
    const Node& inner = operands[0];
    const bool wraps_file =
        form::Is(inner, form::kCall) && inner.children.size() == 2 && inner.children[0].text == "file";
    if (name != "file" && !wraps_file) return Term::Unknown(expression.span);
    return ReadFile(loader(), plan_.root_folder, Evaluate(name == "file" ? inner : inner.children[1]),
                    name == "file" ? "" : name, plan_.read_files);
  }
  std::vector<Term> arguments;
  for (const Node& operand : operands) {
    Term& argument = arguments.emplace_back(Evaluate(operand));
    if (name == "try" && !argument.Is(kError)) return argument;
    if (name == "can")
      return argument.IsKnown() ? Term::Bool(!argument.Is(kError), expression.span) : Term::Unknown(expression.span);
    if (name != "&&" && name != "||") continue;
    argument = Converted(std::move(argument), kBool);
    if (argument.Is(kBool) && argument.IsTrue() == (name == "||")) return Term::Bool(name == "||", expression.span);
  }
  if (name == "&&" || name == "||") return arguments[0].Is(kBool) ? arguments.back() : arguments[0];
  if (name == "fileset" && arguments.size() == 2) {
    plan_.steps += loader().Below(plan_.root_folder).size();
    return FileSet(loader(), plan_.root_folder, arguments[0], arguments[1]);
  }
  if (name.ends_with(form::kSpread)) {
    name.remove_suffix(form::kSpread.size());
    Term last = std::move(arguments.back());
    if (!last.IsSequence()) return last.Is(kError) ? last : Term::Unknown(expression.span);
    arguments.pop_back();
    std::ranges::move(last.items, std::back_inserter(arguments));
  }
  return CallFunction({name, arguments, expression.span});
}

Term Scope::Comprehend(const Node& expression) {
  const std::vector<Node>& parts = expression.children;
  const Term collection = Evaluate(parts[2]);
  if (collection.Is(kError) || collection.Is(kNull)) return Term::Error(expression.span);
  if ((!collection.IsSequence() && !collection.Is(kMap)) || collection.IsOpen()) return Term::Unknown(expression.span);
  const bool makes_map = parts.size() > 5;
  const Named outer = bound_;
  std::vector<Term> results;
  bool is_told = true;
  std::size_t position = 0;
  for (const Term* item : collection.InOrder()) {
    if (parts[0]) bound_[parts[0].text] = KeyOf(collection, *item, position++);
    bound_[parts[1].text] = *item;
    const Term is_kept = Converted(Evaluate(parts[3]), kBool);
    is_told = is_kept.Is(kBool);
    if (!is_told) break;
    if (!is_kept.IsTrue()) continue;
    const Term key = makes_map ? Evaluate(parts[5]) : Term::String("", {});
    results.push_back(Entry(key, key.span, parts[4]));
  }
  bound_ = outer;
  if (!is_told) return Term::Unknown(expression.span);
  return makes_map ? MapOfEntries(std::move(results), parts.size() > 6, expression.span)
                   : Term::Collection(kList, std::move(results), expression.span);
}

Instances Scope::InstancesOf(const Node& block) {
  Enter({});
  const auto object = [](std::vector<Term> entries) { return Term::Collection(kMap, std::move(entries), {}); };
  Instances instances;
  if (block["for_each"]) {
    const Term collection = Evaluate(block["for_each"]);
    if ((!collection.Is(kMap) && !collection.Is(kSet)) || collection.IsOpen())
      return {{{{"each", Term::Unknown(collection.span)}}}, false};
    for (const Term* entry : collection.InOrder())
      instances.names.push_back(
          {{"each", object({KeyOf(collection, *entry, 0).Keyed("key", {}), Term(*entry).Keyed("value", {})})}});
    return instances;
  }
  const std::optional<std::int64_t> count = block["count"] ? ParseInteger(Evaluate(block["count"]).text) : 1;
  if (!count || *count > kMostInstances) return {{{{"count", Term::Unknown(block["count"].span)}}}, false};
  for (std::int64_t i = 0; i < *count; ++i)
    instances.names.push_back(
        {{"count", object({Term::Number(static_cast<double>(i), block.span).Keyed("index", {})})}});
  plan_.steps += instances.names.size();
  return instances;
}

std::optional<Scope> Scope::Callee(const Node& call) {
  const Module* callee =
      nesting_ < kDeepestModule && plan_.steps <= Plan::kMostSteps ? plan_.modules.Callee(module_, call) : nullptr;
  if (callee == nullptr) return std::nullopt;
  plan_.steps += callee->blocks.size();
  Named inputs;
  for (const Node& argument : call.children) {
    if (!IsMetaArgument(argument.key)) inputs[argument.key] = Evaluate(argument);
  }
  std::string path = (std::filesystem::path(path_) / call["source"].text).lexically_normal();
  if (path.ends_with('/')) path.pop_back();
  return Scope(plan_, *callee, std::move(path), std::move(inputs), nesting_ + 1);
}

}  // namespace kafkalint::terraform
