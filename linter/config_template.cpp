#include "linter/config_template.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "kafka/library/client_library.h"
#include "linter/report/unresolved.h"
#include "linter/terminal.h"
#include "model/framework.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostReasons = 3;

constexpr std::string_view kGeneral = R"(
# Settings that several repositories share. This file is laid over them.
#extends = "../team/kafkalint.toml"

# Files to leave out, as in .gitignore.
#exclude = ["legacy/**"]

# The lowest level that fails a run: "error", "warning", "info" or "never".
#fail-on = "warning"

# Known findings, which are not reported. `kafkalint --write-baseline FILE` records them.
#baseline = "kafkalint-baseline.json"

# Also report what is risky in production, such as weak acks and passwords in files.
#preset = "production"
)";

constexpr std::string_view kOptional = R"(
# Levels for some files only. A later table wins.
#[[overrides]]
#files = ["examples/**"]
#rules = { unknown-setting = "off" }

# A file whose role cannot be told from its name and keys.
#[[clients]]
#files = "conf/out-*.conf"
#role = "producer"

# A call of your own Kafka library, which is kept elsewhere. The numbers are its arguments.
#[[wrappers]]
#library = "com.example.messaging"
#call = "subscribe"
#role = "consumer"
#topic = 1
#group = 2

# A custom resource of your own platform, and where it keeps its topics.
#[[resources]]
#group = "platform.example.com"
#kind = "Service"
#topics = { path = "spec.topics", name = "name", partitions = "partitions" }

# Facts that hold for some Spring profiles only: cluster, topics, groups and applications.
#[environments.prod]
#profiles = ["prod"]
#cluster = { brokers = 6 }

# Your own conventions.
#[policy]
#topic-name = '^[a-z][a-z0-9.-]*$'
#min-replication-factor = 3
#require = { producer = { acks = "all" } }

# One condition on one setting.
#[[policy.rules]]
#id = "rack"
#applies-to = "consumer"
#setting = "client.rack"
#required = true
)";

std::string Prose(const std::string& line) { return "# " + Printable(line) + "\n"; }
std::string Option(const std::string& line) { return "#" + Printable(line) + "\n"; }

std::string Heading(const Report& report) {
  const Summary& summary = report.summary;
  const auto number = [](std::size_t count, std::string_view noun) {
    return Counted(static_cast<std::int64_t>(count), noun);
  };
  return Prose(fmt::format("Settings for kafkalint, which found {}, {} and {} here.", number(summary.clients, "client"),
                           number(summary.topics, "topic"), number(summary.groups, "group"))) +
         Prose(
             "All of it is optional. To use a line, remove its # and put in your own value: a stated fact wins over") +
         Prose("what the repository shows. `kafkalint schema` prints a JSON Schema for editors.");
}

std::string Versions(const System& system) {
  struct Seen {
    std::string_view example;
    std::set<Version> versions;
    bool unknown = false;
  };
  std::map<std::string_view, Seen> seen;
  const auto note = [&](std::string_view key, std::string_view example, std::optional<Version> version) {
    Seen& entry = seen.try_emplace(key, example).first->second;
    if (version) entry.versions.insert({version->major, version->minor});
    entry.unknown = entry.unknown || !version;
  };
  for (const Application& application : system.applications) {
    if (const std::optional<FrameworkFacts>& facts = application.framework_facts)
      note(facts->framework->name, facts->framework->example_version, facts->version);
    for (const Client& client : application.clients) {
      const Library& library = client.library;
      if (!library->example_version.empty()) note(library->Core(), library->example_version, library.version);
    }
  }
  for (const Cluster& cluster : system.clusters) note("broker", "3.9", cluster.version);
  if (system.clusters.empty()) note("broker", "3.9", std::nullopt);

  std::string text = "\n" + Prose("Where a version is unknown, only what holds in every current one is reported.") +
                     Option("[versions]");
  for (const auto& [key, entry] : seen) {
    std::vector<std::string> found;
    found.reserve(entry.versions.size());
    for (const Version version : entry.versions) found.push_back(MinorRelease(version));
    const std::string note_text =
        found.empty() ? "unknown" : "found " + Join(found, ", ") + (entry.unknown ? "; unknown for some" : "");
    text += Option(fmt::format(R"({} = "{}"  # {})", key, found.empty() ? entry.example : found.back(), note_text));
  }
  return text;
}

std::string RuleLevels(const Report& report) {
  std::map<std::string_view, std::int64_t> counts;
  for (const ReportedFinding& finding : report.findings) ++counts[finding.diagnostic.rule];
  std::string text = "\n" +
                     Prose(R"(A rule's level: "off", "info", "warning" or "error". `kafkalint rules` lists them.)") +
                     Option("[rules]");
  if (counts.empty()) text += Option(R"(uneven-partitions = "off")");
  for (const auto& [id, count] : counts) {
    text += Option(
        fmt::format(R"({} = "{}"  # {} today)", id, SeverityName(FindRule(id)->severity), Counted(count, "finding")));
  }
  return text;
}

std::string ClusterFacts(const System& system) {
  return "\n" +
         Prose(system.clusters.empty() ? "No broker was found, so nothing is checked against a cluster."
                                       : "The cluster, where it is not one of those that the repository describes.") +
         Option("[cluster]") + Option("brokers = 3") + Option(R"(config = { "num.partitions" = 1 })");
}

/// One table for each topic and group with something unknown, under the reasons.
std::string UnseenFacts(const Project& project) {
  struct Table {
    std::vector<std::string> reasons;
    std::set<std::string> lines;
  };
  std::map<std::string, Table> tables;
  std::int64_t without_place = 0;
  for (const Unresolved& item : ListUnresolved(project.system)) {
    if (item.remedy.empty()) {
      ++without_place;
      continue;
    }
    const std::size_t heading_end = item.remedy.rfind("]\n") + 1;
    Table& table = tables[Printable(item.remedy.substr(0, heading_end))];
    for (const std::string_view line : Split(std::string_view(item.remedy).substr(heading_end + 1), '\n')) {
      table.lines.insert(ReplaceAll(line, "= N", "= 1"));
    }
    if (table.reasons.size() == kMostReasons) continue;
    table.reasons.push_back(fmt::format("Unknown: {}; {}", item.what, item.reason));
    if (!item.span.InSource()) continue;
    table.reasons.back() +=
        fmt::format(" ({}:{})", project.workspace->Path(item.span.file), project.workspace->Locate(item.span).line);
  }
  std::string text;
  for (const auto& [heading, table] : tables) {
    text += "\n";
    for (const std::string& reason : table.reasons) text += Prose(reason);
    text += Option(heading);
    for (const std::string& line : table.lines) text += Option(line);
  }
  if (without_place == 0) return text;
  return text + "\n" +
         Prose(fmt::format("{} stayed unknown with no place here; `kafkalint config` says why.",
                           Counted(without_place, "more value")));
}

/// Programs that consume and that no Deployment or service in the repository runs.
std::string UnseenDeployments(const System& system) {
  std::map<std::string_view, bool> deployed;
  for (const Application& application : system.applications) {
    if (!application.listeners.empty()) deployed[application.folder] |= application.workload != nullptr;
  }
  std::string text;
  for (const auto& [folder, is_deployed] : deployed) {
    if (is_deployed) continue;
    text += "\n" +
            Prose(R"(Nothing in the repository runs this program. Give its replicas, or workloads = ["NAME"].)") +
            Option(fmt::format(R"([applications."{}"])",
                               folder.empty() ? "." : ReplaceAll(ReplaceAll(folder, "\\", "\\\\"), "\"", "\\\""))) +
            Option("replicas = 1");
  }
  return text;
}

}  // namespace

std::string ConfigTemplate(const Report& report) {
  const Project& project = report.projects->front();
  return Heading(report).append(kGeneral) + Versions(project.system) + RuleLevels(report) +
         ClusterFacts(project.system) + UnseenFacts(project) + UnseenDeployments(project.system).append(kOptional);
}

}  // namespace kafkalint
