#include "resolve/platform/scripts/kafka_tools.h"

#include <algorithm>
#include <span>

#include "kafka/broker/address.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/access/kafka_acls.h"
#include "resolve/platform/nodes.h"
#include "resolve/platform/scripts/shell_run.h"
#include "resolve/platform/scripts/tool_words.h"

namespace kafkalint {
namespace {

/// The container of `docker exec -e A=1 -it NAME ...`, of compose's `exec` or of kubectl's.
std::string ContainerOf(ToolWords wrapper) {
  auto word = std::ranges::find(wrapper, "exec", &Value::text);
  if (word == wrapper.end() || word == wrapper.begin()) return "";
  for (++word; word < wrapper.end() && word->text.starts_with('-'); ++word) {
    const bool takes_value = Contains(" -e -u -w -n -c --env --user --workdir --namespace ", " " + word->text + " ");
    if (takes_value && word + 1 != wrapper.end()) ++word;
  }
  return word < wrapper.end() && word->IsKnown() ? Lower(AfterLast(word->text, '/')) : "";
}

void AddConfig(const Value& assignment, Settings& settings) {
  const Node entry = EntryOf({.text = assignment.text, .span = assignment.span});
  if (!entry || entry.key.find(kHole) != std::string::npos)
    return settings.Open({Cause::kAddedBy, "an unknown --config"}, assignment.span);
  Value value = entry.ToValue();
  value.via = assignment.via;
  settings.SetAgain({.key = entry.key, .key_span = entry.key_span, .value = std::move(value)});
}

Topic CreatedTopic(ToolWords arguments, const Value& name) {
  Topic topic = {.name = name,
                 .span = name.via.empty() ? name.span : name.via.back(),
                 .partitions = FlagValue(arguments, "--partitions"),
                 .replication_factor = FlagValue(arguments, "--replication-factor")};
  for (const Value& assignment : ValuesOf(arguments, "--config")) AddConfig(assignment, topic.settings);
  const Value* unknown = UnknownFlags(arguments);
  if (unknown != nullptr) topic.settings.Open({Cause::kAddedBy, "an unknown argument"}, unknown->span);
  if (unknown != nullptr || Has(arguments, "--replica-assignment")) {
    const Value unseen = Value::Unknown({Cause::kChangedBy, "another argument"}, topic.span);
    topic.partitions = topic.partitions.value_or(unseen);
    topic.replication_factor = topic.replication_factor.value_or(unseen);
  }
  return topic;
}

/// A later `--alter` or `kafka-configs` in the same script decides what the topic ends up as.
void Alter(ToolWords arguments, const Value& name, std::vector<Topic>& topics) {
  for (Topic& topic : topics) {
    if (!topic.name.Is(name.text)) continue;
    if (const std::optional<Value> partitions = FlagValue(arguments, "--partitions")) topic.partitions = partitions;
    if (const std::optional<Value> added = FlagValue(arguments, "--add-config")) {
      topic.settings.Open({Cause::kChangedBy, "kafka-configs"}, added->span);
      for (const Value& item : added->AsList()) topic.settings.Remove(item.text.substr(0, item.text.find('=')));
    }
  }
}

void ReadServerStart(ToolWords words, ToolUses& uses) {
  if (std::ranges::none_of(words, [](const Value& word) { return Runs(word, "kafka-server-start"); })) return;
  Settings overrides;
  for (const Value& assignment : ValuesOf(words, "--override")) AddConfig(assignment, overrides);
  uses.server_starts.push_back(std::move(overrides));
}

void ReadToolCommand(ToolWords words, const std::string& branch, ToolUses& uses) {
  ReadServerStart(words, uses);
  ReadAclCommand(words, uses.principals);
  const auto is_tool = [](const Value& word) {
    return Runs(word, "kafka-topics") || Runs(word, "kafka-configs") || Runs(word, "kafka-console-consumer") ||
           Runs(word, "kafka-console-producer");
  };
  auto tool = std::ranges::find_if(words, is_tool);
  // The tool's path may be in a variable that is not known.
  if (tool == words.end() && !words[0].IsKnown() && Has(words, "--create") && Has(words, "--topic"))
    tool = words.begin();
  if (tool == words.end() || words[0].Is("echo") || words[0].Is("printf")) return;
  const ToolWords arguments(tool + 1, words.end());
  const Value bootstrap =
      FlagValue(arguments, "--bootstrap-server").value_or(FlagValue(arguments, "--broker-list").value_or(Value()));
  const std::string container = ContainerOf({words.begin(), tool});
  if (container.empty() && bootstrap.span.InSource()) uses.bootstraps.push_back(bootstrap);
  std::optional<Value> name = FlagValue(arguments, "--topic");
  if (!name) name = FlagValue(arguments, "--entity-name");
  if (!name) return;
  if (Runs(*tool, "kafka-console-consumer")) {
    const Value group = FlagValue(arguments, "--group").value_or(Value::Unknown({Cause::kGenerated}));
    uses.subscriptions.push_back({.group = group, .topics = {*name}, .bootstrap = bootstrap});
  } else if (Has(arguments, "--create")) {
    Topic& topic = uses.topics.emplace_back(CreatedTopic(arguments, *name));
    topic.environment = branch;
    topic.created_once = true;
    const bool is_inside = !container.empty() && std::ranges::all_of(ParseAddresses(bootstrap), &Address::IsLoopback);
    topic.hint.bootstrap = is_inside ? Value::Known(container + ":0", bootstrap.span) : bootstrap;
  } else if (Has(arguments, "--alter")) {
    Alter(arguments, *name, uses.topics);
  } else if (Has(arguments, "--delete")) {
    std::erase_if(uses.topics, [&](const Topic& topic) { return topic.name.Is(name->text); });
  }
}

void Follow(Loader& loader, const Document& script, const Settings& variables, ToolUses& uses) {
  for (const Node& root : script.roots) {
    FollowScript(loader, root, variables,
                 [&](ToolWords words, const std::string& branch) { ReadToolCommand(words, branch, uses); });
  }
}

}  // namespace

ToolUses ReadScript(Loader& loader, FileId file, const Settings& variables) {
  ToolUses uses;
  const Document& script = loader.ReadDocument(file, Syntax::kShell);
  if (script.problem) loader.Report(*script.problem);
  Follow(loader, script, variables, uses);
  return uses;
}

ToolUses ReadContainerCommand(Loader& loader, const std::vector<Node>& command, const Settings& variables,
                              const Settings* outer_variables) {
  ToolUses uses;
  std::vector<Value> words;
  for (const Node& item : command) {
    if (!Contains(item.text, "--") || Trim(item.text).find_first_of(" \n") == std::string::npos) {
      words.push_back(Contains(item.text, "$") ? Value::Unknown({Cause::kVariable}, item.span) : item.ToValue());
    } else if (Contains(item.text, "kafka-")) {
      Settings visible = outer_variables != nullptr ? *outer_variables : Settings();
      visible.Overlay(variables);
      Follow(loader, loader.ReadEmbedded(item, Syntax::kShell), visible, uses);
    }
  }
  if (!words.empty()) ReadToolCommand(words, "", uses);
  return uses;
}

}  // namespace kafkalint
