#include "linter/project_config.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <initializer_list>

#include "kafka/library/client_library.h"
#include "linter/files/discovery.h"
#include "linter/files/workspace.h"
#include "linter/rule_page.h"
#include "linter/tables/tables.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/reuse/digest.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

constexpr int kDeepestExtends = 16;

template <typename Item, typename Name>
Item& FindOrAdd(std::vector<Item>& items, std::string_view name, Name name_of) {
  const auto found = std::ranges::find_if(items, [&](const Item& item) { return name_of(item) == name; });
  return found != items.end() ? *found : items.emplace_back();
}

/// Lays one file over a configuration. Paths in an extended file count from the folder of the one that extends it.
class ConfigReader : TableReader {
 public:
  ConfigReader(Workspace& workspace, std::string_view folder) : TableReader(workspace), folder_(folder) {}

  void Read(FileId file, ProjectConfig& config, int depth) {
    const Document& document = workspace().ReadDocument(file, Syntax::kToml);
    if (const auto problem = workspace().ReadProblem(file)) Refuse(problem->span, problem->message);
    if (document.problem) Refuse(document.problem->span, document.problem->message);
    if (document.roots.empty()) return;
    config.digest = DigestOf(config.digest, file, workspace().Path(file), workspace().Text(file));
    const Node& root = document.roots.front();
    Allow(root, {"extends", "exclude", "fail-on", "preset", "baseline", "versions", "rules", "overrides", "cluster",
                 "topics", "groups", "applications", "environments", "clients", "wrappers", "resources", "policy"});
    if (root["extends"]) Extend(root["extends"], config, depth);
    for (const Value& pattern : Texts(root["exclude"])) config.exclude.push_back(pattern.text);
    if (root["fail-on"]) config.fail_on = Word(root["fail-on"], {"error", "warning", "info", "never"}).text;
    if (root["preset"]) config.preset = Word(root["preset"], {"production"}).text;
    if (root["baseline"]) config.baseline = Value::Known(BaselinePath(Text(root["baseline"])), root["baseline"].span);
    ReadLevels(root["rules"], config.levels);
    for (const Node& table : Tables(root["overrides"])) config.overrides.push_back(Override(table));
    ReadVersions(root["versions"], config.stated);
    ReadFacts(root, config.stated.everywhere);
    for (const Node& table : Entries(root["environments"])) ReadEnvironment(table, config.stated);
    for (const Node& table : Tables(root["clients"])) config.stated.clients.push_back(ClientFiles(table));
    for (const Node& table : Tables(root["wrappers"])) config.stated.wrappers.push_back(Wrapper(table));
    for (const Node& table : Tables(root["resources"]))
      config.stated.resources.push_back(ReadResourceShape(*this, table));
    ReadPolicy(*this, root["policy"], config.stated.policy);
  }

 private:
  std::string Within(const Value& relative) {
    const std::optional<std::string> path = JoinPath(folder_, relative.text);
    if (!path) Refuse(relative.span, fmt::format(R"("{}" is outside the project)", relative.text));
    return *path;
  }

  /// Several projects of one repository may share a baseline.
  std::string BaselinePath(const Value& relative) {
    std::string path = (fs::path(folder_) / relative.text).lexically_normal().generic_string();
    std::error_code ignored;
    if (!IsInside(fs::weakly_canonical(workspace().AbsolutePath(path), ignored).string(), RepositoryRoot()))
      Refuse(relative.span, fmt::format(R"("{}" is outside the repository)", relative.text));
    return path;
  }

  std::string RepositoryRoot() { return GitRootOf(workspace().root()).value_or(workspace().root()); }

  void Extend(const Node& node, ProjectConfig& config, int depth) {
    if (depth == kDeepestExtends) {
      Refuse(node.span, fmt::format("files extend each other in a circle, or more than {} deep", kDeepestExtends));
    }
    const fs::path path = (fs::path(Folder(workspace().Path(node.span.file))) / Text(node).text).lexically_normal();
    std::error_code ignored;
    const fs::path target = fs::weakly_canonical(workspace().AbsolutePath(path.string()), ignored);
    // Checked before the file's existence, which is no business of the repository either.
    if (target.filename() != kProjectFile && !IsInside(target.string(), RepositoryRoot())) {
      Refuse(node.span, fmt::format(R"("{}" is outside the repository, where only a file named {} can be extended)",
                                    node.text, kProjectFile));
    }
    // A listed file may have another text than the disk has, as it does at a git ref.
    const std::optional<FileId> listed = workspace().Find(path.generic_string());
    if (target.extension().string() != ".toml" ||
        !(listed ? workspace().IsAtHand(*listed) : fs::is_regular_file(target, ignored))) {
      Refuse(node.span, fmt::format(R"(there is no TOML file "{}" to extend)", node.text));
    }
    Read(listed ? *listed : workspace().Add(path.generic_string()), config, depth + 1);
  }

  void ReadLevels(const Node& table, Levels& levels) {
    for (const Node& level : Entries(table)) {
      if (FindRule(level.key) == nullptr) Refuse(level.key_span, UnknownRuleMessage(level.key));
      levels[level.key] = ParseSeverity(Word(level, {"off", "info", "warning", "error"}).text);
    }
  }

  PathLevels Override(const Node& table) {
    Allow(table, {"files", "rules"});
    if (!table["files"] || !table["rules"]) Refuse(table.span, R"([[overrides]] needs "files" and "rules")");
    PathLevels result;
    for (const Value& pattern : Texts(table["files"])) result.files.Add(folder_, pattern.text);
    ReadLevels(table["rules"], result.levels);
    return result;
  }

  void ReadVersions(const Node& table, StatedFacts& stated) {
    const std::vector<std::string_view> names = VersionedNames();
    std::vector<std::string_view> keys = names;
    keys.emplace_back("broker");
    Allow(table, keys);
    const auto read = [&](std::string_view key, std::optional<Version>& version) {
      if (!table[key]) return;
      // An unquoted 3.10 is the number 3.1.
      version = table[key].quoted ? ParseVersion(table[key].text) : std::nullopt;
      if (!version) Refuse(table[key].span, R"(write the version in quotes, such as "3.9")");
    };
    for (const std::string_view name : names) {
      std::optional<Version> version;
      read(name, version);
      if (version) stated.versions[std::string(name)] = *version;
    }
    read("broker", stated.broker_version);
  }

  void ReadEnvironment(const Node& table, StatedFacts& stated) {
    Allow(table, {"profiles", "cluster", "topics", "groups", "applications"});
    StatedEnvironment& environment = FindOrAdd(stated.environments, table.key, [](auto& e) { return e.name; });
    environment.name = table.key;
    if (table["profiles"]) environment.profiles.clear();
    for (const Value& profile : Texts(table["profiles"])) environment.profiles.push_back(profile.text);
    if (environment.profiles.empty()) environment.profiles = {table.key};
    ReadFacts(table, environment);
  }

  void ReadFacts(const Node& table, StatedEnvironment& facts) {
    if (const Node& cluster = table["cluster"]) {
      Allow(cluster, {"brokers", "config"});
      if (!facts.cluster) facts.cluster.emplace();
      facts.cluster->span = cluster.key_span;
      ReadCount(cluster["brokers"], facts.cluster->brokers);
      ReadSettings(cluster["config"], facts.cluster->settings);
    }
    for (const Node& entry : Entries(table["topics"])) ReadTopic(entry, facts);
    for (const Node& entry : Entries(table["groups"])) ReadGroup(entry, facts);
    for (const Node& entry : Entries(table["applications"])) {
      Allow(entry, {"workloads", "replicas"});
      const std::string folder = Within(Value::Known(entry.key, entry.key_span));
      StatedApplication& application = FindOrAdd(facts.applications, folder, [](auto& a) { return a.folder.text; });
      application.folder = Value::Known(folder, entry.key_span);
      if (entry["workloads"]) application.workloads = Texts(entry["workloads"]);
      ReadCount(entry["replicas"], application.replicas);
    }
  }

  /// `[topics.shop.orders]` is nested tables to TOML, where its writer means the name "shop.orders".
  void RefuseUnquotedDots(const Node& entry) {
    for (const Node& child : Entries(entry)) {
      if (!child.IsMap() || EditDistance(child.key, "config", 2) <= 2) continue;
      Refuse(child.key_span, fmt::format(R"(put a name with dots in quotes: "{}.{}")", entry.key, child.key));
    }
  }

  void ReadTopic(const Node& entry, StatedEnvironment& facts) {
    RefuseUnquotedDots(entry);
    Allow(entry, {"partitions", "replication-factor", "config"});
    Topic& topic = FindOrAdd(facts.topics, entry.key, [](auto& t) { return t.name.text; });
    topic.name = Value::Known(entry.key, entry.key_span);
    topic.span = entry.key_span;
    ReadCount(entry["partitions"], topic.partitions);
    ReadCount(entry["replication-factor"], topic.replication_factor);
    ReadSettings(entry["config"], topic.settings);
  }

  void ReadGroup(const Node& entry, StatedEnvironment& facts) {
    RefuseUnquotedDots(entry);
    Allow(entry, {"members", "topics", "strategy"});
    StatedGroup& group = FindOrAdd(facts.groups, entry.key, [](auto& g) { return g.id.text; });
    group.id = Value::Known(entry.key, entry.key_span);
    ReadCount(entry["members"], group.members);
    if (entry["topics"]) {
      group.topics = Texts(entry["topics"]);
      group.topics_span = entry["topics"].span;
    }
    if (!entry["strategy"]) return;
    group.strategy = Word(entry["strategy"], {"range", "roundrobin", "sticky", "cooperative-sticky", "uniform",
                                              "server-range", "kafkajs"});
  }

  StatedClientFiles ClientFiles(const Node& table) {
    Allow(table, {"files", "role", "client", "prefix"});
    if (!table["files"] || !table["role"]) Refuse(table.span, R"([[clients]] needs "files" and "role")");
    StatedClientFiles clients;
    for (const Value& glob : Texts(table["files"])) clients.files.push_back(Within(glob));
    clients.role =
        *ParseRole(Word(table["role"], {"producer", "consumer", "admin", "streams", "topic", "broker"}).text);
    if (table["prefix"]) clients.prefix = Text(table["prefix"]).text;
    clients.library = LibraryIn(table);
    return clients;
  }

  std::optional<Library> LibraryIn(const Node& table) {
    if (!table["client"]) return std::nullopt;
    const std::optional<Library> library = ParseLibrary(Text(table["client"]).text);
    if (!library) Refuse(table["client"].span, R"(use "java" or "librdkafka", or with a version: "java-3.9")");
    return library;
  }

  Value Argument(const Node& node) {
    static const RE2 kArgument(R"(=.+|([1-9]\d?|[\pL_]\w*)(\.\w+)*(\|([1-9]\d?|[\pL_]\w*)(\.\w+)*)*)");
    if (!node) return {};
    // A position is as clear without quotes.
    Value argument = node.IsScalar() ? node.ToValue() : Text(node);
    if (RE2::FullMatch(argument.text, kArgument)) return argument;
    Refuse(node.span,
           fmt::format(R"("{}" must name an argument, as in "1", "name" or "2.Field", or be "=text")", node.key));
  }

  StatedWrapper Wrapper(const Node& table) {
    Allow(table, {"library", "call", "annotation", "role", "topic", "group", "settings", "client"});
    if (!table["library"] || !table["role"] || !table["call"] == !table["annotation"])
      Refuse(table.span, R"([[wrappers]] needs "library", "role", and either "call" or "annotation")");
    const Value name = Text(table[table["call"] ? "call" : "annotation"]);
    StatedWrapper wrapper = {.library = Text(table["library"]).text,
                             .name = ReplaceAll(AfterLast(name.text, '.'), "@", ""),
                             .is_annotation = static_cast<bool>(table["annotation"]),
                             .role = *ParseRole(Word(table["role"], {"consumer", "producer"}).text),
                             .topic = Argument(table["topic"]),
                             .group = Argument(table["group"]),
                             .settings = Argument(table["settings"]),
                             .client = LibraryIn(table)};
    if (wrapper.library.size() < 2) Refuse(table["library"].span, "give the library as its imports name it");
    if (!table["topic"] && (wrapper.role == Role::kProducer || (!table["group"] && !table["settings"])))
      Refuse(table.span, R"(say which argument is the "topic", or for a consumer the "group")");
    if (table["settings"] && table["topic"] && !wrapper.client)
      Refuse(table["settings"].key_span,
             R"(say with "client" whose settings these are, such as "java" or "librdkafka")");
    return wrapper;
  }

  std::string_view folder_;
};

}  // namespace

ProjectConfig ReadProjectConfig(Workspace& workspace, FileId file) {
  ProjectConfig config;
  ConfigReader(workspace, Folder(workspace.Path(file))).Read(file, config, 0);
  return config;
}

}  // namespace kafkalint
