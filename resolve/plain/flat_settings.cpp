#include "resolve/plain/flat_settings.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

void Flatten(const Node& map, const std::string& above, std::string_view prefix, Settings& settings) {
  for (const Node& entry : map.children) {
    const std::string key = above + entry.key;
    if (entry.IsMap()) {
      Flatten(entry, key + ".", prefix, settings);
    } else if (key.starts_with(prefix) && key.find(kHole) == std::string::npos) {
      settings.SetAgain({.key = key.substr(prefix.size()), .key_span = entry.key_span, .value = entry.ToValue()});
    }
  }
}

}  // namespace

const Document& ReadSettingsFile(Loader& loader, FileId file) {
  return loader.ReadDocument(file, SyntaxOf(loader.Path(file)).value_or(Syntax::kProperties));
}

Settings FlatSettings(const Node& map, std::string_view prefix) {
  Settings settings;
  if (map.IsMap()) Flatten(map, "", prefix, settings);
  return settings;
}

void MarkBlanks(Settings& settings) {
  for (Setting& setting : settings) {
    Value& value = setting.value;
    if (!value.IsKnown() || value.text.find_first_of("$<@{") == std::string::npos) continue;
    static const RE2 kBlank(
        R"(\$?\{\{.*?\}\}|\$\{[^}]*\}|\$[A-Z][A-Z0-9_]+|<+[\w .:-]+>+|@[\w.-]+@|\{[A-Z][\w .:-]+\})", RE2::Latin1);
    if (RE2::GlobalReplace(&value.text, kBlank, std::string(1, kHole)) == 0) continue;
    // A blank may stand for the quotes or the list around it too, so only a login's frame is still judged.
    const bool has_frame =
        setting.key.ends_with("jaas.config") && value.text.find_first_not_of(kHole) != std::string::npos;
    value.certainty = has_frame ? Certainty::kHoles : Certainty::kUnknown;
    value.cause = {Cause::kFilledLater};
  }
}

void MarkUnfilledForm(Settings& settings) {
  const auto is_empty = [](const Setting& setting) { return setting.value.Is(""); };
  const Setting* brokers = settings.Find("bootstrap.servers");
  if (brokers == nullptr || !is_empty(*brokers) || std::ranges::count_if(settings, is_empty) < 2) return;
  for (Setting& setting : settings) {
    if (is_empty(setting)) setting.value = Value::Unknown({Cause::kFilledLater, "the file"}, setting.value.span);
  }
}

void AddPlainOwner(std::string_view path, std::string_view table, Span span, Role role, const Library& library,
                   Settings settings, System& system) {
  const std::string name = table.empty() ? std::string(FileName(path)) : fmt::format("{} [{}]", FileName(path), table);
  if (role == Role::kTopic) {
    system.topics.push_back({.name = Value::Unknown({Cause::kNotSet, "the topic's name"}, span),
                             .span = span,
                             .settings = std::move(settings)});
    if (library.version) {
      system.topics.back().cluster =
          &system.clusters.emplace_back(Cluster{.name = name, .span = span, .version = library.version});
    }
  } else if (role == Role::kBroker) {
    system.clusters.push_back({.name = name,
                               .span = span,
                               .environment = std::string(path),
                               .version = library.version,
                               .broker_count = Value::Unknown({Cause::kMoreBrokers}, span),
                               .brokers = {{name, span, std::move(settings)}}});
  } else {
    system.applications.push_back(
        {.name = name,
         .folder = std::string(Folder(path)),
         .clients = {{.role = role, .library = library, .name = name, .span = span, .settings = std::move(settings)}}});
  }
}

}  // namespace kafkalint
