#include "resolve/builtins/variable_sets.h"

#include <algorithm>
#include <map>

#include "model/expression.h"
#include "model/framework.h"
#include "model/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/plain/flat_settings.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostVariableSets = 8;
/// A larger repository is searched only near the module.
constexpr std::size_t kMostFilesSearchedForVariables = 10'000;

enum class Nearness : std::uint8_t { kElsewhere, kAboveModule, kNamedAfterModule, kInModule, kNamedAfterProgram };

/// The variables of a file, each with the list or the map that it stands in.
class FileVariables {
 public:
  explicit FileVariables(std::span<const Node> roots) {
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

  std::multimap<std::string, Variable> found_;
};

std::optional<Syntax> SyntaxOfVariables(std::string_view path) {
  if (FileName(path).starts_with("Dockerfile")) return Syntax::kDockerfile;
  const std::optional<Syntax> syntax = SyntaxOfSample(path);
  return syntax == Syntax::kXml || syntax == Syntax::kIni ? std::nullopt : syntax;
}

class SetFinder {
 public:
  SetFinder(Loader& loader, const Module& module, const Application& application, const VariableNames& awaited)
      : loader_(loader),
        module_(module),
        application_(application),
        awaited_(awaited),
        words_(awaited.begin(), awaited.end()) {}

  /// Those in the module, else the nearest others.
  std::vector<VariableSet> Find() {
    std::map<Nearness, std::vector<const SourceFile*>> files;
    const bool is_small = loader_.Below("").size() <= kMostFilesSearchedForVariables;
    for (const SourceFile& file : loader_.Below("")) {
      const Nearness nearness = NearnessOf(file.path);
      if ((is_small || nearness > Nearness::kElsewhere) && SyntaxOfVariables(file.path))
        files[nearness].push_back(&file);
    }
    for (auto tier = files.rbegin(); tier != files.rend(); ++tier) {
      if (!sets_.empty() && tier->first < Nearness::kInModule) break;
      std::ranges::stable_sort(tier->second, {}, [](const SourceFile* file) { return file->path.size(); });
      for (const SourceFile* file : tier->second) AddFile(*file);
      AddWorkloads(tier->first);
      if (tier->first == Nearness::kElsewhere && !sets_.empty() && OthersReadThem()) return {};
    }
    return std::move(sets_);
  }

 private:
  Nearness NearnessOf(std::string_view path) const {
    const std::string_view program =
        Stem(application_.name) == "main" ? FileName(Folder(application_.name)) : Stem(application_.name);
    if (IsInside(path, module_.folder)) {
      const bool is_named = !program.empty() && Contains(path.substr(module_.folder.size()), program);
      return is_named ? Nearness::kNamedAfterProgram : Nearness::kInModule;
    }
    if (Contains(path, FileName(module_.folder))) return Nearness::kNamedAfterModule;
    return IsInside(module_.folder, Folder(path)) ? Nearness::kAboveModule : Nearness::kElsewhere;
  }

  void AddFile(const SourceFile& file) {
    if (sets_.size() == kMostVariableSets || !loader_.Mentions(file.id, words_)) return;
    for (Settings& set : FileVariables(loader_.ReadDocument(file.id, *SyntaxOfVariables(file.path)).roots).Sets())
      Add({file.id, std::move(set)});
  }

  /// A workload has its chart's values and its ConfigMaps filled in.
  void AddWorkloads(Nearness nearness) {
    for (const Workload* workload : module_.all_workloads) {
      const bool is_free = workload->module.value_or(module_.folder) == module_.folder &&
                           application_.workload == nullptr && workload->span.InSource();
      if (!is_free || NearnessOf(loader_.Path(workload->span.file)) != nearness) continue;
      VariableSet set = {workload->span.file};
      for (const Setting& variable : workload->variables) {
        if (variable.value.IsKnown()) set.variables.Set(variable);
      }
      Add(std::move(set));
    }
  }

  void Add(VariableSet set) {
    std::vector<std::string> values;
    for (const Setting& variable : set.variables) {
      if (variable.value.IsKnown() && awaited_.contains(variable.key))
        values.push_back(variable.key + "=" + variable.value.text);
    }
    std::ranges::sort(values);
    if (!values.empty() && sets_.size() < kMostVariableSets && seen_.insert(std::move(values)).second)
      sets_.push_back(std::move(set));
  }

  /// A file far away is for this module only if no other module knows the variables.
  bool OthersReadThem() const {
    return std::ranges::any_of(loader_.Below(""), [&](const SourceFile& file) {
      const auto holds_it = [&](const Module* part) { return IsInside(file.path, part->folder); };
      return (LanguageOf(file.path) != nullptr || IsFrameworkFile(file.path)) && !holds_it(&module_) &&
             std::ranges::none_of(module_.libraries, holds_it) && loader_.Mentions(file.id, words_);
    });
  }

  Loader& loader_;
  const Module& module_;
  const Application& application_;
  const VariableNames& awaited_;
  std::vector<std::string_view> words_;
  std::vector<VariableSet> sets_;
  std::set<std::vector<std::string>> seen_;
};

}  // namespace

std::vector<VariableSet> FindVariableSets(Loader& loader, const Module& module, const Application& application,
                                          const VariableNames& awaited) {
  return awaited.empty() ? std::vector<VariableSet>() : SetFinder(loader, module, application, awaited).Find();
}

}  // namespace kafkalint
