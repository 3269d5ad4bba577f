#include <algorithm>
#include <map>

#include "model/expression.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/likely_files.h"
#include "resolve/plain/flat_settings.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostVariableSets = 8;

/// The variables of a file, each with the list or the map that it stands in.
class FileVariables {
 public:
  FileVariables(Loader& loader, std::span<const Node> roots) : loader_(loader) {
    for (const Node& root : roots) Gather(root, root);
  }

  /// A variable with several values is for several programs, so each block that has one is a set of its own.
  std::vector<Settings> Sets() const {
    std::map<Span, Settings> blocks;
    for (const auto& [name, variable] : found_) {
      if (OnlyValue(name) == nullptr) blocks[variable.block];
    }
    Settings common;
    for (const auto& [name, variable] : found_) {
      const auto own = blocks.find(variable.block);
      Setting setting = Filled(variable.setting);
      if (setting.value.IsKnown() && !setting.value.text.empty())
        (own != blocks.end() ? own->second : common).Set(std::move(setting));
    }
    std::vector<Settings> sets;
    for (const auto& [place, own] : blocks) sets.emplace_back(common).Overlay(own);
    if (sets.empty()) sets.push_back(std::move(common));
    std::ranges::for_each(sets, MarkBlanks);
    return sets;
  }

 private:
  struct Variable {
    Setting setting;
    Span block;
  };

  void Add(const Node& name, std::string key, Value value, const Node& block) {
    // A template passes its parameter on as `${NAME}`, and gives the value elsewhere.
    if (key.empty() || key != Upper(key) || value.text == "${" + key + "}" || value.text == "${{" + key + "}}") return;
    found_.emplace(key,
                   Variable{{key, name.key_span.InSource() ? name.key_span : name.span, std::move(value)}, block.span});
  }

  static const Node& Member(const Node& node, std::string_view name) {
    for (std::size_t i = 0; form::Is(node, form::kObject) && i + 1 < node.children.size(); i += 2) {
      if (node.children[i].text == name) return node.children[i + 1];
    }
    return node[name];
  }

  /// Variables are written as `NAME: value`, as `NAME=value`, or as a map with `name` and `value`.
  void Gather(const Node& node, const Node& block) {
    const Node& name = Member(node, "name");
    if (const Node& value = Member(node, "value"); name.IsScalar() && value.IsScalar())
      Add(name, name.text, value.ToValue(), block);
    const bool has_pairs = form::Is(node, form::kObject) || form::Is(node, form::kAssign);
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      const Node& child = node.children[i];
      const std::size_t equals = child.text.find('=');
      if (!child.IsScalar()) {
        Gather(child, node);
      } else if (has_pairs) {
        const Node& key = node.children[i - i % 2];
        if (i % 2 == 1) Add(key, key.text, child.ToValue(), form::Is(node, form::kAssign) ? block : node);
      } else if (equals != std::string::npos && Contains(Trim(child.text), "\n") &&
                 ContainsIgnoreCase(child.key, "env")) {
        // A ConfigMap may hold a whole file of variables.
        for (const Node& file : loader_.ReadEmbedded(child, Syntax::kDotEnv).roots) Gather(file, file);
      } else if (!child.key.empty()) {
        Add(child, child.key, child.ToValue(), node);
      } else if (equals != std::string::npos && child.ToValue().IsKnown()) {
        Add(child, child.text.substr(0, equals), Value::Known(child.text.substr(equals + 1), child.span), node);
      }
    }
  }

  const Value* OnlyValue(const std::string& name) const {
    const auto [first, end] = found_.equal_range(name);
    const auto is_same = [&, one = first](const auto& each) {
      return each.second.setting.value.text == one->second.setting.value.text;
    };
    return first != end && std::all_of(first, end, is_same) ? &first->second.setting.value : nullptr;
  }

  /// `${NAME}` is another variable of the file, and `${NAME:-text}` has a default.
  Setting Filled(Setting setting) const {
    std::string& text = setting.value.text;
    for (std::size_t open = text.find("${"); open != std::string::npos; open = text.find("${", open)) {
      const std::size_t close = text.find('}', open);
      const std::string inside = text.substr(open + 2, close - open - 2);
      const std::size_t dash = inside.find(":-");
      const Value* other = OnlyValue(inside);
      if (close == std::string::npos || (other == nullptr && dash == std::string::npos)) break;
      const std::string piece = other != nullptr ? other->text : inside.substr(dash + 2);
      if (Contains(piece, "${")) break;
      text.replace(open, close - open + 1, piece);
      open += piece.size();
    }
    if (Contains(text, "${") || Contains(text, "{{") || Contains(text, "$(")) setting.value = {};
    return setting;
  }

  Loader& loader_;
  std::multimap<std::string, Variable> found_;
};

std::optional<Syntax> SyntaxOfVariables(std::string_view path) {
  if (FileName(path).starts_with("Dockerfile")) return Syntax::kDockerfile;
  const std::optional<Syntax> syntax = SyntaxOfSample(path);
  return syntax == Syntax::kXml || syntax == Syntax::kIni ? std::nullopt : syntax;
}

}  // namespace

std::vector<LikelyFile> FindLikelyVariables(Loader& loader, const Module& module, const Application& application,
                                            const VariableNames& awaited) {
  if (awaited.empty()) return {};
  const auto read = [&](const SourceFile& file) {
    return FileVariables(loader, loader.ReadDocument(file.id, *SyntaxOfVariables(file.path)).roots).Sets();
  };
  return FindLikelyFiles(loader, module, application,
                         {.words = {awaited.begin(), awaited.end()},
                          .may_hold = [](std::string_view path) { return SyntaxOfVariables(path).has_value(); },
                          .read = read,
                          .is_wanted = [&](std::string_view key) { return awaited.contains(key); },
                          .most = kMostVariableSets,
                          .goes_far = true,
                          .takes_workloads = true});
}

}  // namespace kafkalint
