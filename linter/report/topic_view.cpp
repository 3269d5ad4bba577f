#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <ostream>

#include "linter/report/json.h"
#include "linter/report/topic_map.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::string PartitionsNote(std::optional<std::int64_t> count) {
  return count ? Counted(*count, "partition") : "? partitions";
}

void WriteTopic(const std::string& name, const TopicUsers& users, bool color, std::ostream& out) {
  out << Styled(Printable(name), Style::kBold, color);
  if (users.Partitions()) out << ": " << PartitionsNote(users.Partitions());
  out << '\n';
  const auto line = [&](const std::string& text, const Location& at) {
    out << "  " << Printable(text);
    if (!at.file.empty()) out << "  " << Styled(Printable(fmt::format("{}:{}", at.file, at.line)), Style::kDim, color);
    out << '\n';
  };
  for (const auto& each : users.declarations) line("declared with " + PartitionsNote(each.partitions), each.location);
  if (users.declarations.empty()) line("no declaration was found", {});
  for (const auto& each : users.producers) line("written by " + each.application, each.location);
  for (const auto& each : users.consumers)
    line("read" + (each.application.empty() ? "" : " by " + each.application) +
             (each.group ? " in group " + *each.group : ""),
         each.location);
}

}  // namespace

void WriteTopicsText(const TopicMap& map, bool color, std::ostream& out) {
  const char* separator = "";
  for (const auto& [name, users] : map.topics) {
    out << std::exchange(separator, "\n");
    WriteTopic(name, users, color, out);
  }
  if (map.topics.empty()) out << "No topics were found.\n";
  if (map.unnamed.empty()) return;
  out << "\nThe topic is not known at " << Counted(std::ssize(map.unnamed), "place")
      << "; `kafkalint config` says why.\n";
}

void WriteTopicsJson(const TopicMap& map, std::ostream& out) {
  Json json = {{"version", 1}, {"topics", Json::array()}, {"unknown", Json::array()}};
  for (const auto& [name, users] : map.topics) {
    Json topic = {{"name", name}, {"partitions", OrNull(users.Partitions())}};
    for (const char* list : {"declarations", "producers", "consumers"}) topic[list] = Json::array();
    for (const auto& each : users.declarations)
      topic["declarations"].push_back(
          {{"partitions", OrNull(each.partitions)}, {"location", LocationJson(each.location)}});
    for (const auto& each : users.producers)
      topic["producers"].push_back({{"application", each.application}, {"location", LocationJson(each.location)}});
    for (const auto& each : users.consumers)
      topic["consumers"].push_back({{"application", each.application},
                                    {"group", OrNull(each.group)},
                                    {"location", LocationJson(each.location)}});
    json["topics"].push_back(std::move(topic));
  }
  for (const Location& at : map.unnamed) json["unknown"].push_back({{"location", LocationJson(at)}});
  PrintJson(json, out);
}

}  // namespace kafkalint
