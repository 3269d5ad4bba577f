#include <algorithm>

#include "model/framework.h"
#include "model/path.h"
#include "model/stage.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/likely_files.h"
#include "resolve/code/keys_by_name.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostSettingsFiles = 4;
/// The top-level keys of files that describe an interface, a pipeline or a cluster's topics.
constexpr std::string_view kKeysOfOtherFiles[] = {"openapi",  "asyncapi", "swagger", "jobs",
                                                  "services", "$schema",  "panels"};

std::optional<Syntax> SyntaxOfSettings(std::string_view path) {
  const bool is_template = Extension(path) == "j2";
  if (is_template) path.remove_suffix(3);
  // The sample of a Python module of settings mostly has lines like those of an environment file.
  if (Contains(FileName(path), ".py.") || (is_template && Extension(path) == "py")) return Syntax::kDotEnv;
  if (Extension(path) == "conf") return Syntax::kHocon;
  if (Extension(path) == "cfg") return Syntax::kIni;
  const std::optional<Syntax> syntax = SyntaxOfSample(path);
  return syntax == Syntax::kXml || syntax == Syntax::kHcl || syntax == Syntax::kShell ? std::nullopt : syntax;
}

/// `${NAME:text}` gives its default. Any other blank, and any text that is no name, is unknown.
Value NameIn(const Node& node) {
  Value value = node.IsScalar() || node.text.empty() ? node.ToValue() : Value();
  std::string& text = value.text;
  for (std::size_t open = text.find("${"); open != std::string::npos; open = text.find("${")) {
    const std::size_t close = text.find('}', open);
    const std::size_t colon = text.find(':', open);
    if (close == std::string::npos || colon > close) break;
    text.erase(close, 1).erase(open, colon - open + (text[colon + 1] == '-' ? 2 : 1));
  }
  const bool is_name = !text.empty() && !Contains(text, "{{") && text.find('$') >= text.size() - 1 &&
                       ReplaceAll(text, ", ", ",").find_first_of(" <@%\n") == std::string::npos;
  return is_name ? value : Value();
}

void AddLeaves(Loader& loader, const Node& map, const std::string& above, Settings& leaves) {
  // Its `groupId` is Maven's.
  if (map["artifactId"]) return;
  for (const Node& entry : map.children) {
    const std::string key = above + entry.key;
    const std::optional<Syntax> embedded =
        above == "data." && entry.IsScalar() ? SyntaxOfSettings(entry.key) : std::nullopt;
    if (embedded) {
      for (const Node& root : loader.ReadEmbedded(entry, *embedded).roots) AddLeaves(loader, root, "", leaves);
    } else if (entry.IsMap()) {
      AddLeaves(loader, entry, key + ".", leaves);
    } else if (Value value = NameIn(entry); value.IsKnown() || leaves.Find(key) == nullptr) {
      // HOCON repeats a key to let a variable replace it.
      if (entry.IsList() && value.IsKnown()) value.type = ValueType::kList;
      leaves.Set({.key = key, .key_span = entry.key_span, .value = std::move(value)});
    }
  }
}

/// A file may have a section for each stage, laid over one with the defaults.
std::vector<Settings> LeavesOf(Loader& loader, const SourceFile& file) {
  std::vector<Settings> documents;
  for (const Node& root : loader.ReadDocument(file.id, *SyntaxOfSettings(file.path)).roots) {
    const auto has = [&](std::string_view key) { return static_cast<bool>(root[key]); };
    if (!root.IsMap() || std::ranges::any_of(kKeysOfOtherFiles, has) ||
        (has("apiVersion") && root["kind"].text != "ConfigMap"))
      continue;
    Settings common;
    std::vector<const Node*> stages;
    Node rest = {.kind = Node::Kind::kMap};
    for (const Node& section : root.children) {
      if (section.IsMap() && Lower(section.key).starts_with("default")) {
        AddLeaves(loader, section, "", common);
      } else if (section.IsMap() && WordsOf(section.key).size() == 1 && StageOf(section.key) != Stage::kAny) {
        stages.push_back(&section);
      } else {
        rest.children.push_back(section);
      }
    }
    AddLeaves(loader, rest, "", common);
    for (const Node* stage : stages) AddLeaves(loader, *stage, "", documents.emplace_back(common));
    if (stages.empty()) documents.push_back(std::move(common));
  }
  return documents;
}

}  // namespace

std::vector<LikelyFile> FindLikelySettings(Loader& loader, const Module& module, const Application& application,
                                           const VariableNames& awaited) {
  std::vector<std::string_view> words = {"opic", "TOPIC", "afka", "KAFKA"};
  words.insert(words.end(), awaited.begin(), awaited.end());
  const auto is_wanted = [&](std::string_view key) {
    return NamesTopicOrGroup(key) || awaited.contains(key) || awaited.contains(AfterLast(key, '.'));
  };
  const auto may_hold = [&](std::string_view path) {
    // These are for the framework's program alone, which has read them already.
    const bool is_read = IsFrameworkFile(path) && Contains(path, "src/main/resources/") &&
                         (application.framework_facts || !IsInside(path, JoinPath(module.folder, "src").value_or("")));
    return !is_read && SyntaxOfSettings(path) && !ContainsIgnoreCase(Folder(path), "tests");
  };
  FileSearch search = {.words = words,
                       .may_hold = may_hold,
                       .read = [&](const SourceFile& file) { return LeavesOf(loader, file); },
                       .is_wanted = is_wanted,
                       .most = kMostSettingsFiles};
  std::vector<LikelyFile> found = FindLikelyFiles(loader, module, application, search);
  // A whole key is telling enough to be looked for anywhere.
  std::erase_if(search.words, [](std::string_view word) { return !Contains(word, "."); });
  search.is_wanted = [&](std::string_view key) { return awaited.contains(key); };
  search.goes_far = true;
  return found.empty() && !search.words.empty() ? FindLikelyFiles(loader, module, application, search) : found;
}

}  // namespace kafkalint
